"""Runs uv so that it builds nothing, fetches no interpreter, and sees no file of the repository."""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from reprolint.model.wording import clipped
from reprolint.tables.spelling import folded

SECONDS = 600

_IMAGE_PLATFORM = "x86_64-manylinux_2_36"
_FLAGS = (
    "pip compile - --no-config --no-build --no-sources --no-python-downloads --keyring-provider disabled "
    "--no-header --no-annotate --no-progress --color never --output-file lock.txt --constraints constraints.txt "
    "--overrides barred.txt"
)
# The user's own way to an index. Any other variable of uv's could change what is resolved or written.
_KEPT = re.compile(
    r"UV_(DEFAULT_INDEX|INDEX.*|EXTRA_INDEX_URL|CACHE_DIR|HTTP_.*|NATIVE_TLS|SYSTEM_CERTS|INSECURE_HOST)"
)
_PIN = re.compile(r"^[\w.-]+==[^\s;]+", re.MULTILINE)
_STAND_IN = "+standin"
"""A local version, which satisfies the same pins and is preferred to the index's own files."""
_PYPI = "https://pypi.org/simple"
_ADDRESS = re.compile(r"`?\w+://[^\s)]*")


class ResolverError(Exception):
    """The message is a clause."""


class NoSolutionError(ResolverError):
    """The index answered, and another Python may do."""

    whole = ""


class UndatedIndexError(ResolverError):
    pass


class Unbuilt(Struct, frozen=True):
    """A pinned version with no wheel that uv can read, and what it is known to need. A blank wheel stands in for it."""

    name: str
    version: str
    needs: tuple[str, ...]

    def write(self, folder: Path) -> None:
        stem = f"{re.sub(r'[-.]+', '_', self.name)}-{self.version}{_STAND_IN}"
        fields = ["Metadata-Version: 2.1", f"Name: {self.name}", f"Version: {self.version}{_STAND_IN}"]
        fields += [f"Requires-Dist: {need}" for need in self.needs]
        with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{stem}.dist-info/METADATA", "\n".join([*fields, ""]))


class Wanted(Struct, frozen=True):
    requirements: tuple[str, ...]
    constraints: tuple[str, ...]
    date: str | None
    earlier: str = ""
    """A lock whose versions are kept where they still fit."""
    unbuilt: tuple[Unbuilt, ...] = ()
    barred: tuple[str, ...] = ()
    """Names that are not asked for, even if a package needs them."""
    for_linux: bool = False


def resolve(uv: str, wanted: Wanted, python: str) -> tuple[str, bool]:
    """The pins with their hashes, and whether they cover every platform. Raises ResolverError.

    Only a resolution for one platform makes sure that there are wheels for it, so that of the image comes first.
    """
    for_image = _compile(uv, wanted, (), "--python-version", python, "--python-platform", _IMAGE_PLATFORM)
    if wanted.for_linux:
        return for_image.replace(_STAND_IN, ""), False
    try:
        universal = _compile(uv, wanted, _PIN.findall(for_image), "--python-version", python, "--universal")
    except NoSolutionError:
        return for_image.replace(_STAND_IN, ""), False
    return universal.replace(_STAND_IN, ""), True


def _compile(uv: str, wanted: Wanted, pins: Iterable[str], *target: str) -> str:
    dated = ("--exclude-newer", f"{wanted.date}T23:59:59Z") if wanted.date else ()
    # A stand-in's hash would be false, and pip wants a hash for every package or for none.
    sources = ("--find-links", ".") if wanted.unbuilt else ("--generate-hashes",)
    command = [uv, *_FLAGS.split(), *sources, "--python", sys.executable, *target, *dated]
    with tempfile.TemporaryDirectory(prefix="reprolint-") as folder:
        for package in wanted.unbuilt:
            package.write(Path(folder))
        Path(folder, "constraints.txt").write_text("\n".join((*wanted.constraints, *pins)), encoding="utf-8")
        never = (f"{name}; python_version < '0'\n" for name in wanted.barred)
        Path(folder, "barred.txt").write_text("".join(never), encoding="utf-8")
        (output := Path(folder, "lock.txt")).write_text(wanted.earlier, encoding="utf-8")
        try:
            feed = "\n".join(wanted.requirements).encode()
            done = subprocess.run(
                command, input=feed, cwd=folder, env=_variables(), capture_output=True, timeout=SECONDS
            )
        except subprocess.TimeoutExpired:
            raise ResolverError(f"uv did not finish in {SECONDS} seconds") from None
        except OSError as error:
            raise ResolverError(f"uv cannot be started ({error.strerror})") from None
        _judge(done.returncode, " ".join(done.stderr.decode(errors="replace").split()), bool(wanted.date))
        return output.read_text(encoding="utf-8")


def _judge(status: int, said: str, dated: bool) -> None:
    """uv passes over a file that has no date, so a date that it is given always holds."""
    if not status:
        return
    reason = re.sub(r"[×╰├│─▶]+ ?", "", re.split(r"error: |× ", said, maxsplit=1)[-1]).partition(" hint: ")[0]
    undated = {folded(name) for name in re.findall(r"([\w.]+)-\d\S* is missing an upload date", said)}
    lacking = {folded(name) for name in re.findall(r"(?:no versions? of |Because )([\w.-]+)", reason)}
    if dated and undated & lacking and re.search("no publish time|no versions? of", reason):
        raise UndatedIndexError("the package index does not tell when its files were uploaded")
    reason = re.sub("^No solution found.*?(?=Because)", "", _ADDRESS.sub("the index", reason))
    message = f'uv says "{clipped(reason.rstrip(". "), 500)}"'
    if "No solution found" not in said:
        raise ResolverError(message)
    error = NoSolutionError(message)
    error.whole = reason
    raise error


def _variables() -> dict[str, str]:
    kept = {name: text for name, text in os.environ.items() if not name.startswith("UV_") or _KEPT.fullmatch(name)}
    if "PIP_INDEX_URL" in kept and "UV_INDEX_URL" not in kept:
        kept.setdefault("UV_DEFAULT_INDEX", kept["PIP_INDEX_URL"])
    return kept


def index_address() -> str:
    return _variables().get("UV_DEFAULT_INDEX") or _variables().get("UV_INDEX_URL") or _PYPI
