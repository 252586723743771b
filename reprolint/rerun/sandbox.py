"""Runs a command on this machine: confined by bubblewrap, or as it is."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, field

from reprolint.rerun.process import Launch, answer
from reprolint.support.errors import UsageError

_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "libx32", "nix/store", "gnu/store")
_SYSTEM_DATA = ("var/lib/texmf", "var/lib/ghostscript", "var/cache/fontconfig", "sys/devices/system/cpu")
# The rest of /etc holds passwords and keys.
_SETTINGS = (
    "ld.so.* alternatives fonts localtime timezone locale.alias passwd group nsswitch.conf os-release "
    "mime.types papersize R texmf octave* julia java-* ImageMagick-* ghostscript matplotlibrc python3* libblas* "
    "ssl/certs ssl/openssl.cnf ca-certificates pki/tls/certs pki/ca-trust hosts resolv.conf"
)
_PASSED_ON = ("LANG", "LANGUAGE", "TZ", "TERM", "MLM_LICENSE_FILE", "PYTHONHASHSEED")
_CONFINED = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")


class View(Struct):
    """What a command may see and change, besides the system's own folders."""

    folder: Path
    """Where it starts."""
    temporary: Path
    """Its /tmp, and its home folder."""
    writable: list[Path] = field(default_factory=list)
    readable: list[Path] = field(default_factory=list)
    laid_in: list[tuple[Path, Path]] = field(default_factory=list)
    """What is seen read-only at another place, inside a writable folder."""
    variables: dict[str, str] = field(default_factory=dict)
    network: bool = False


def find_bubblewrap() -> str:
    """Raises UsageError, which says how to get a sandbox."""
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    if program and answer(Launch([program, *_CONFINED, *_system(), "true"], {"PATH": os.defpath})) is not None:
        return program
    how = (
        "bubblewrap is installed, but this system denies it user namespaces; allow them (on Ubuntu, with "
        "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`)"
        if program
        else "Install bubblewrap (`apt install bubblewrap`)"
        if sys.platform == "linux"
        else "bubblewrap needs Linux; use WSL or a virtual machine"
    )
    raise UsageError(
        f"There is no sandbox here to run the study in. {how}, or install Docker or Podman for a study that has an "
        "image. For code that you trust, add --no-sandbox."
    )


def launched(words: Sequence[str], view: View, bubblewrap: str | None) -> Launch:
    """With no `bubblewrap` the command sees all that the user does."""
    if bubblewrap is None:
        return Launch(list(words), {**os.environ, **view.variables}, view.folder)
    (view.temporary / "home").mkdir(parents=True, exist_ok=True)
    mounts = [*_system(), "--bind", str(view.temporary), "/tmp"]
    # A folder within another must be mounted after it.
    rights = {**dict.fromkeys(view.readable, "--ro-bind-try"), **dict.fromkeys(view.writable, "--bind")}
    for path in sorted(rights, key=lambda path: len(path.parts)):
        mounts += [rights[path], str(path), str(path)]
    for source, target in view.laid_in:
        mounts += ["--ro-bind", str(source), str(target)]
    network = ["--share-net"] * view.network
    options = [*_CONFINED, *network, *mounts, "--remount-ro", "/", "--chdir", str(view.folder), "--"]
    return Launch([bubblewrap, *options, *words], {**_harmless(os.environ), **view.variables})


def _harmless(variables: Mapping[str, str]) -> dict[str, str]:
    kept = (name for name in variables if name in _PASSED_ON or name.startswith("LC_") or name.endswith("_NUM_THREADS"))
    return {"LANG": "C.UTF-8", "PATH": os.defpath, "HOME": "/tmp/home", **{name: variables[name] for name in kept}}


def _system() -> Iterator[str]:
    for path in (Path("/", name) for name in (*_SYSTEM, *_SYSTEM_DATA)):
        if path.is_symlink():
            yield from ("--symlink", str(path.readlink()), str(path))
        elif path.is_dir():
            yield from ("--ro-bind", str(path), str(path))
    for path in (path for pattern in _SETTINGS.split() for path in Path("/etc").glob(pattern)):
        yield from ("--ro-bind-try", str(path), str(path))
    yield from ("--proc", "/proc", "--dev", "/dev")
