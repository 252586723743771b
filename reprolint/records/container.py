"""The `docker run` line that re-runs a manifest: no network, and nothing writable but the output folder."""

import os
import posixpath
from pathlib import Path

from reprolint.records.document import Node
from reprolint.records.inputs import image_fault
from reprolint.records.manifests import leaves_its_folder
from reprolint.support.errors import UsageError

_CONFINED = "--rm --init --network none --read-only --cap-drop ALL --security-opt no-new-privileges --tmpfs /tmp"
_PREFIXES = ("DOTLAB", "DOTSCI")


def entrypoint_of(manifest: Node) -> tuple[str, str]:
    """Its command and its folder."""
    command, folder = manifest["entrypoint"]["command"].raw, manifest["entrypoint"]["working_dir"].raw or "."
    if leaves_its_folder(folder):
        raise UsageError(f'The manifest\'s `working_dir` is "{folder}", which leads out of the code folder.')
    if not "".join(f"{command}{folder}".split("\n")).replace("\t", "").isprintable():
        raise UsageError("The manifest's entrypoint holds a character that a terminal would hide; read it in the file.")
    return command, folder


def variables_for(manifest: Node, data: str, out: str) -> dict[str, str]:
    variables = {"DATA_DIR": data, "OUT_DIR": out}
    if (seed := manifest["environment"]["seed"].number) is not None:
        variables["SEED"] = str(int(seed))
    return {f"{prefix}_{name}": value for prefix in _PREFIXES for name, value in variables.items()}


def container_command(manifest: Node, image: str, *, code: Path, data: Path, out: Path) -> list[str]:
    if fault := image_fault(manifest, image):
        raise UsageError(f"The image is refused: {fault}.")
    command, folder = entrypoint_of(manifest)
    if code.resolve().is_relative_to(out.resolve()) or data.resolve().is_relative_to(out.resolve()):
        raise UsageError(f"The output folder {out} holds the code or the data, which a run must not change.")
    words = ["docker", "run", *_CONFINED.split()]
    # Without capabilities, root could not write to the caller's folder.
    words += ["--user", f"{os.getuid()}:{os.getgid()}"] if hasattr(os, "getuid") else []
    for source, target in ((code, "/work/code,readonly"), (data, "/work/data,readonly"), (out, "/work/out")):
        words += ["--mount", f"type=bind,{mount_field(f'src={source.resolve()}')},dst={target}"]
    words += ["--workdir", posixpath.normpath(f"/work/code/{folder}"), "--env", "HOME=/tmp"]
    for name, value in variables_for(manifest, "/work/data", "/work/out").items():
        words += ["--env", f"{name}={value}"]
    return [*words, image.removeprefix("docker://"), "sh", "-c", command]


def mount_field(text: str) -> str:
    """Docker reads a mount as one row of CSV."""
    return '"' + text.replace('"', '""') + '"' if set(text) & set(',"\n') else text
