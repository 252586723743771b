"""Zip, tar and 7z archives, read without unpacking a file. A `.git` inside one is never used."""

from __future__ import annotations

import bz2
import errno
import gzip
import lzma
import re
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from reprolint.snapshot.base import CHUNK, Entry, Origin, Snapshot
from reprolint.snapshot.members import Member, folder, pieces_of, refusal
from reprolint.snapshot.names import ARCHIVE, LITTER, by_printable_name, printable, without_files
from reprolint.snapshot.zips import zip_members
from reprolint.support.errors import LimitError, TargetError, UnreadableError, UsageError

MOST_MEMBERS = 500_000
# An archive may expand to ALWAYS_ALLOWED bytes, or to MOST_EXPANSION times its own size if that is more.
ALWAYS_ALLOWED = 2**30
MOST_EXPANSION = 100
_MOST_IN_MEMORY = 2**21

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zX": lzma.open,
}
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
_OTHER_COMMANDS = {
    ".csv": " For a list of submissions, use `reprolint screen`.",
    ".json": " For a claim or another record, use `reprolint validate`.",
}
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


class _NoReaderError(UnreadableError):
    """No fault of the archive's."""


class ArchiveSnapshot(Snapshot):
    on_close: Callable[[], None] | None = None

    def __init__(self, members: Iterable[Member], name: str | None) -> None:
        """With a `name` it is the target of an audit, and loses a single top folder."""
        inside, outside, folders = {}, [], set()
        for member in members:
            # macOS stores accents apart from their letters, unlike the code that names the file.
            path = unicodedata.normalize("NFC", member.name).replace("\\", "/")
            tidied = "/".join(part for part in path.split("/") if part not in ("", "."))
            if _OUTSIDE.search(path):
                outside += [printable(path)] * (not path.endswith("/"))
            elif LITTER.search(path) or not tidied:
                continue
            elif path.endswith("/"):
                folders.add(tidied)
            else:
                inside[tidied] = member
        top = "" if name is None else _top_folder([*inside, *(f"{path}/" for path in folders)])
        self._members, _ = by_printable_name({path.removeprefix(top): member for path, member in inside.items()})
        self.entries = {path: Entry(member.kind) for path, member in self._members.items()}
        self.size = sum(member.size for member in inside.values())
        guessed = next(filter(None, (member.guessed_encoding for member in inside.values())), None)
        below = (printable(path.removeprefix(top)) for path in folders if path.startswith(top))
        self.origin = Origin(
            printable(name or ""),
            "archive",
            left_out=tuple(sorted(outside)),
            empty_folders=without_files(below, self.entries),
            guessed_encoding=guessed,
        )

    def chunks(self, path: str) -> Iterator[bytes]:
        self.readable(path)
        try:
            yield from self._members[path].chunks()
        except _DAMAGE as error:
            raise UnreadableError(f"cannot be read from the archive ({printable(str(error))})") from None

    def close(self) -> None:
        if self.on_close:
            self.on_close()


def open_archive(path: Path, shown: str) -> Snapshot:
    advice = _OTHER_COMMANDS.get(path.suffix.lower(), "")
    not_an_archive = TargetError(
        f"{shown} is a single file; give its folder, a zip or tar archive, or a git URL.{advice}"
    )
    if not path.is_file():
        raise not_an_archive
    allowed = max(ALWAYS_ALLOWED, MOST_EXPANSION * path.stat().st_size)
    with ExitStack() as resources:
        file = resources.enter_context(path.open("rb"))
        try:
            snapshot = read_archive(file, resources, allowed, allowed, ARCHIVE.sub("", path.name))
        except LimitError as error:
            raise TargetError(f"{shown} {error}; if you trust it, unpack it and audit the folder.") from None
        except UnreadableError as error:
            raise (UsageError if isinstance(error, _NoReaderError) else TargetError)(f"{shown} {error}.") from None
        if snapshot is None and not ARCHIVE.search(path.name):
            raise not_an_archive
        if snapshot is None:
            raise TargetError(f"{shown} is damaged or is not a zip, tar or 7z archive.")
        snapshot.on_close = resources.pop_all().close
        return snapshot


def read_archive(
    file: IO[bytes], resources: ExitStack, allowed: int, most_copied: int, name: str | None = None
) -> ArchiveSnapshot | None:
    """None for another kind of file. Raises UnreadableError for the archive's faults, UsageError for the computer's."""
    try:
        members = _members(file, min(allowed, most_copied), resources)
        return None if members is None else ArchiveSnapshot(_within_limits(members, allowed), name)
    except _DAMAGE as error:
        # Decompressors raise OSError with no number, and a damaged offset makes a seek invalid.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise UsageError(f"This computer could not read an archive: {error.strerror}.") from None
        raise UnreadableError(f"is damaged or incomplete ({printable(str(error))})") from None


def _members(file: IO[bytes], most_copied: int, resources: ExitStack) -> Iterator[Member] | None:
    file.seek(0)
    start = file.read(tarfile.BLOCKSIZE)
    file.seek(0)
    if _starts_tar(start):
        return _tar_members(file)
    if start.startswith(b"PK"):
        return zip_members(resources.enter_context(zipfile.ZipFile(file)))
    if start.startswith(b"7z\xbc\xaf\x27\x1c"):
        return _seven_zip_members(file, most_copied, resources)
    decompress = next((opener for magic, opener in _DECOMPRESSORS.items() if start.startswith(magic)), None)
    if decompress is None:
        return None
    # A compressed stream can only be read from its start, so it is decompressed once.
    with decompress(file) as stream:
        if not _starts_tar(start := stream.read(tarfile.BLOCKSIZE)):
            return None
        return _tar_members(copied(chain([start], iter(partial(stream.read, CHUNK), b"")), most_copied, resources))


def copied(chunks: Iterable[bytes], most: int, resources: ExitStack) -> IO[bytes]:
    """A nameless file with these bytes, which is on disk only if it is large."""
    file = tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
    resources.callback(_discard, file)
    for piece in chunks:
        _append(file, most, piece)
    file.seek(0)
    return file


def _append(file: IO[bytes], most: int, piece: bytes) -> int:
    """Gives where the piece starts."""
    if (start := file.tell()) + len(piece) > most:
        raise _too_large(most)
    try:
        file.write(piece)
        file.flush()
    except OSError as error:
        raise UsageError(
            f"This computer's temporary folder cannot take an unpacked archive ({error.strerror}); "
            "make room there, or name another folder in the variable TMPDIR."
        ) from None
    return start


def _seven_zip_members(file: IO[bytes], most_copied: int, resources: ExitStack) -> Iterator[Member]:
    try:
        from reprolint.snapshot.seven_zip import seven_zip_members
    except ImportError:
        raise _NoReaderError("is a 7z archive, which takes reprolint's extra `editors` to open") from None
    store = copied((), most_copied, resources)
    return seven_zip_members(file, store, partial(_append, store, most_copied))


def _discard(file: IO[bytes]) -> None:
    # On a full disk, closing tries the failed write again.
    with suppress(OSError):
        file.close()


def _starts_tar(block: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(block, "utf-8", "surrogateescape")
    except tarfile.HeaderError:
        return False
    return True


def _within_limits(members: Iterable[Member], allowed: int) -> Iterator[Member]:
    size = 0
    for count, member in enumerate(members, 1):
        size += member.size
        if count > MOST_MEMBERS:
            raise LimitError(f"holds over {MOST_MEMBERS:,} files")
        if size > allowed:
            raise _too_large(allowed)
        yield member


def _too_large(allowed: int) -> LimitError:
    if allowed < 2**20:
        return LimitError("expands past what the other archives have left of the limit")
    return LimitError(f"expands to over {allowed // 2**20:,} MB, which is the limit")


def _top_folder(paths: Collection[str]) -> str:
    """With its slash. Empty unless it holds them all."""
    top = next(iter(paths), "").partition("/")[0] + "/"
    return top if all(path.startswith(top) for path in paths) else ""


def _tar_members(file: IO[bytes]) -> Iterator[Member]:
    archive = tarfile.TarFile(fileobj=file, encoding="utf-8")
    files: dict[str, Member] = {}
    for info in archive:
        if info.isreg():
            opened = partial(archive.fileobject, archive, info)
            files[info.name] = Member(info.name, "file", info.size, partial(pieces_of, opened))
            yield files[info.name]
        elif info.islnk() and info.linkname in files:
            yield files[info.linkname]._replace(name=info.name)
        elif info.issym() or info.islnk():
            yield Member(info.name, "link", 0, [info.linkname.encode("utf-8", "surrogateescape")].__iter__)
        elif info.isdir():
            yield folder(info.name)
        else:
            yield Member(info.name, "file", 0, refusal("is a pipe, socket or device, not a file"))
    # tarfile takes a damaged or missing header for the end, which would hide the remaining files.
    file.seek(archive.offset)
    if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("it breaks off before its end")
