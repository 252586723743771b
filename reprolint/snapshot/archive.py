"""Zip and tar archives, read without unpacking a file. A `.git` inside one is never used."""

from __future__ import annotations

import bz2
import gzip
import lzma
import re
import stat
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any, NamedTuple

from reprolint.snapshot.base import CHUNK, Entry, Kind, Origin, Snapshot
from reprolint.snapshot.names import by_printable_name, printable
from reprolint.support.errors import UnreadableError, UsageError

MOST_MEMBERS = 500_000
# An archive may expand to ALWAYS_ALLOWED bytes, or to MOST_EXPANSION times its own size if that is more.
ALWAYS_ALLOWED = 2**30
MOST_EXPANSION = 100

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zX": lzma.open,
}
_SUFFIX = re.compile(r"\.(zip|tgz|tbz2?|txz|tar(\.(gz|bz2|xz))?)$", re.IGNORECASE)
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
_OTHER_COMMANDS = {
    ".csv": " For a list of submissions, use `reprolint screen`.",
    ".json": " For a claim or another record, use `reprolint validate`.",
}
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.git(/|$)|\._[^/]*$|\.DS_Store$)")
# zipfile raises RuntimeError for a compression method that it lacks, and ValueError for a bad offset or name.
_DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)
_ZIP_ENCRYPTED, _ZIP_UTF8 = 0x1, 0x800


class Member(NamedTuple):
    name: str
    kind: Kind
    size: int
    open: Callable[[], IO[bytes]]


class ArchiveSnapshot(Snapshot):
    def __init__(self, name: str, members: Iterable[Member], resources: ExitStack) -> None:
        inside, outside = {}, []
        for member in members:
            # macOS stores accents apart from their letters, unlike the code that names the file.
            path = unicodedata.normalize("NFC", member.name).replace("\\", "/")
            if _OUTSIDE.search(path):
                outside.append(printable(path))
            elif not _LITTER.search(path):
                inside["/".join(part for part in path.split("/") if part not in ("", "."))] = member
        inside.pop("", None)
        self._members, _ = by_printable_name(_without_top_folder(inside))
        self.entries = {path: Entry(member.kind) for path, member in self._members.items()}
        self.origin = Origin(printable(name), "archive", left_out=tuple(sorted(outside)))
        self._resources = resources.pop_all()

    def chunks(self, path: str) -> Iterator[bytes]:
        self.readable(path)
        try:
            with self._members[path].open() as file:
                while piece := file.read(CHUNK):
                    yield piece
        except _DAMAGE as error:
            raise UnreadableError(f"cannot be read from the archive ({printable(str(error))})") from None

    def close(self) -> None:
        self._resources.close()


def open_archive(path: Path, shown: str) -> Snapshot:
    advice = _OTHER_COMMANDS.get(path.suffix.lower(), "")
    not_an_archive = UsageError(
        f"{shown} is a single file; give its folder, a zip or tar archive, or a git URL.{advice}"
    )
    if not path.is_file():
        raise not_an_archive
    allowed = max(ALWAYS_ALLOWED, MOST_EXPANSION * path.stat().st_size)
    with ExitStack() as resources:
        file = resources.enter_context(path.open("rb"))
        try:
            members = _members(file, shown, allowed, resources)
            if members is None and not _SUFFIX.search(path.name):
                raise not_an_archive
            if members is None:
                raise UsageError(f"{shown} is damaged or is not a zip or tar archive.")
            return ArchiveSnapshot(_SUFFIX.sub("", path.name), _within_limits(members, shown, allowed), resources)
        except _DAMAGE as error:
            raise UsageError(f"{shown} is damaged or incomplete ({printable(str(error))}).") from None


def _members(file: IO[bytes], shown: str, allowed: int, resources: ExitStack) -> Iterator[Member] | None:
    start = file.read(tarfile.BLOCKSIZE)
    file.seek(0)
    if _starts_tar(start):
        return _tar_members(file)
    if start.startswith(b"PK"):
        return _zip_members(resources.enter_context(zipfile.ZipFile(file)))
    decompress = next((opener for magic, opener in _DECOMPRESSORS.items() if start.startswith(magic)), None)
    if decompress is None:
        return None
    # A compressed stream can only be read from its start, so it is decompressed once, into a nameless file.
    with decompress(file) as stream:
        if not _starts_tar(start := stream.read(tarfile.BLOCKSIZE)):
            return None
        plain = resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        plain.write(start)
        while piece := stream.read(CHUNK):
            if plain.tell() + len(piece) > allowed:
                raise _too_large(shown, allowed)
            plain.write(piece)
    plain.seek(0)
    return _tar_members(plain)


def _starts_tar(block: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(block, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return False
    return True


def _within_limits(members: Iterable[Member], shown: str, allowed: int) -> Iterator[Member]:
    size = 0
    for count, member in enumerate(members, 1):
        size += member.size
        if count > MOST_MEMBERS:
            raise UsageError(f"{shown} holds over {MOST_MEMBERS:,} files; unpack it and audit the folder.")
        if size > allowed:
            raise _too_large(shown, allowed)
        yield member


def _too_large(shown: str, allowed: int) -> UsageError:
    return UsageError(
        f"{shown} expands to over {allowed // 2**20:,} MB, more than {MOST_EXPANSION} times its size; "
        "if you trust it, unpack it and audit the folder."
    )


def _without_top_folder(members: dict[str, Member]) -> dict[str, Member]:
    top = next(iter(members), "").partition("/")[0] + "/"
    if all(path.startswith(top) for path in members):
        return {path.removeprefix(top): member for path, member in members.items()}
    return members


def _refusal(reason: str) -> Callable[[], IO[bytes]]:
    def refuse() -> IO[bytes]:
        raise UnreadableError(reason)

    return refuse


def _zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    for info in archive.infolist():
        if not info.filename.endswith(("/", "\\")):
            kind: Kind = "link" if stat.S_ISLNK(info.external_attr >> 16) else "file"
            locked = info.flag_bits & _ZIP_ENCRYPTED
            opener = _refusal("is protected by a password") if locked else partial(archive.open, info)
            yield Member(_zip_name(info), kind, info.file_size, opener)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without saying so, which zipfile takes for the DOS code page."""
    try:
        return info.filename if info.flag_bits & _ZIP_UTF8 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _tar_members(file: IO[bytes]) -> Iterator[Member]:
    archive = tarfile.TarFile(fileobj=file, encoding="utf-8")
    files: dict[str, Member] = {}
    for info in archive:
        if info.isreg():
            files[info.name] = Member(info.name, "file", info.size, partial(archive.fileobject, archive, info))
            yield files[info.name]
        elif info.islnk() and info.linkname in files:
            yield files[info.linkname]._replace(name=info.name)
        elif info.issym() or info.islnk():
            yield Member(info.name, "link", 0, partial(BytesIO, info.linkname.encode("utf-8", "surrogateescape")))
        elif not info.isdir():
            yield Member(info.name, "file", 0, _refusal("is a pipe, socket or device, not a file"))
    # tarfile takes a damaged or missing header for the end, which would hide the remaining files.
    file.seek(archive.offset)
    if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("it breaks off before its end")
