"""One file against its baseline."""

from __future__ import annotations

import csv
import hashlib
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import islice, zip_longest
from pathlib import Path
from typing import IO, Literal, NamedTuple

from reprolint.compare.core.delimited import table_differences
from reprolint.compare.core.judge import FormatError, Judge, Picture
from reprolint.compare.core.lines import line_differences
from reprolint.compare.core.trees import json_differences

MOST_NAMED = 5
_CHUNK = 2**18
_MOST_UNPACKED = 8 * 2**30
_DEEPEST = 4
_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
# A short one can pass for text.
_BYTES_ONLY = (".pkl", ".pickle", ".joblib", ".pt", ".pth", ".bin", ".raw")
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")
_LFS_POINTER = re.compile(
    rb"version https://git-lfs\.github\.com/spec/v1\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\r?\nsize \d+\s*"
)


class Comparison(NamedTuple):
    name: str
    status: Literal["same", "differs", "missing", "new"]
    differences: tuple[str, ...] = ()
    """The first few, each a clause. If there are others, the last is "and more"."""
    passed_over: Mapping[str, int] = {}
    """How many of each kind, by a noun in the singular."""
    noise: float | None = None
    """The widest gap among the differences that look like rounding noise around zero."""
    pictures: tuple[Picture, ...] = ()


def judged(name: str, old: Path, new: Path, judge: Judge) -> Comparison:
    """The name's suffix gives the format. Whatever cannot be compared differs, with the reason."""
    try:
        if not new.is_file():
            return Comparison(name, "missing", ("it is not a file" if new.exists() else "it is missing",))
        found = _first(_pair_differences(name, old, new, judge))
    except OSError as error:
        found = [f"{error.filename or 'it'} cannot be read: {error.strerror or error}"]
    found[MOST_NAMED:] = ["and more"] if found[MOST_NAMED:] else []
    if not found:
        return Comparison(name, "same", (), dict(+judge.passed_over))
    return Comparison(name, "differs", tuple(found), dict(+judge.passed_over), judge.noise, tuple(judge.pictures))


def _first(differences: Iterator[str]) -> list[str]:
    return list(islice(differences, MOST_NAMED + 1))


def _pair_differences(name: str, old: Path, new: Path, judge: Judge) -> Iterator[str]:
    if not old.is_file():
        yield f"the baseline is {f'a link to {old.readlink()}, which is ' if old.is_symlink() else ''}not a file"
    elif old.samefile(new):
        yield "it and its baseline are one file, through a link, so nothing was compared"
    elif lfs_digest(new):
        yield "it is a Git LFS pointer and not an output, so nothing was compared"
    elif digest := lfs_digest(old):
        if digest != _sha256(new):
            yield "the bytes differ, and the baseline is a Git LFS pointer; `git lfs pull` gets its values"
    elif log := _unmerged_log(old) or _unmerged_log(new):
        yield f"a part of the database lies in {log}, so nothing was compared; close it after writing"
    else:
        yield from file_differences(name, old, new, judge)


def _unmerged_log(path: Path) -> str | None:
    """While one lies beside an SQLite database, the file's own bytes do not tell its rows."""
    if not next(_chunks(path), b"").startswith(b"SQLite format 3\0"):
        return None
    for ending in ("-wal", "-journal"):
        log = Path(f"{path.resolve()}{ending}")
        # SQLite empties a log that it is done with, or fills its head with zeros.
        if log.is_file() and next(_chunks(log), b"\0")[0]:
            return log.name
    return None


def file_differences(name: str, old: Path, new: Path, judge: Judge) -> Iterator[str]:
    if all(was == now for was, now in zip_longest(_chunks(old), _chunks(new))):
        return
    suffix, failure = Path(name).suffix.lower(), "it is not text"
    try:
        if suffix in _COMPRESSIONS:
            opened = import_module(_COMPRESSIONS[suffix]).open
            with opened(old) as was, opened(new) as now:
                yield from packed_differences(Path(name).stem, was, now, judge)
            return
        if suffix in judge.formats:
            yield from _first(judge.formats[suffix](old, new, judge))
            return
    except FormatError as error:
        failure = str(error)
    if suffix in _BYTES_ONLY:
        yield f"the bytes differ, and a {suffix} file is not opened"
    elif _is_text(old, judge) and _is_text(new, judge):
        yield from _text_differences(suffix, old, new, judge)
    else:
        yield f"the bytes differ, and {failure}"


def packed_differences(name: str, old: IO[bytes], new: IO[bytes], judge: Judge) -> list[str]:
    """Between what two streams unpack to. Raises FormatError."""
    if judge.depth >= _DEEPEST:
        raise FormatError(f"it is packed more than {_DEEPEST} times over")
    judge.depth += 1
    try:
        with spooled(old) as was, spooled(new) as now:
            return _first(file_differences(name, was, now, judge))
    finally:
        judge.depth -= 1


@contextmanager
def spooled(stream: IO[bytes]) -> Iterator[Path]:
    """A temporary file with the stream's bytes. Raises FormatError."""
    with tempfile.TemporaryDirectory(prefix="compare-") as folder:
        path = Path(folder, "contents")
        with path.open("wb") as file:
            while chunk := _next_chunk(stream):
                file.write(chunk)
                if file.tell() > _MOST_UNPACKED:
                    raise FormatError(f"it unpacks to more than the limit of {_MOST_UNPACKED // 2**30} GB")
        yield path


def _next_chunk(stream: IO[bytes]) -> bytes:
    try:
        return stream.read(_CHUNK)
    except Exception as error:
        # Each kind of compression has errors of its own.
        raise FormatError(f"it cannot be unpacked ({error})") from None


def _text_differences(suffix: str, old: Path, new: Path, judge: Judge) -> list[str]:
    try:
        with _as_text(old, judge) as was, _as_text(new, judge) as now:
            # What is not well formed can still be read as lines.
            with suppress(ValueError, RecursionError, csv.Error):
                if suffix in (".json", ".geojson"):
                    return _first(json_differences(was.read(), now.read(), judge))
                if suffix in (".csv", ".tsv", ".tab", ".psv"):
                    return _first(table_differences(was, now, judge))
            was.seek(0)
            now.seek(0)
            return _first(line_differences(was, now, judge))
    except UnicodeError as error:
        return [f"the bytes differ, and its encoding cannot be read ({error})"]


def _as_text(path: Path, judge: Judge) -> IO[str]:
    """Bytes that the encoding lacks stay distinct from one another."""
    head = next(_chunks(path), b"")
    if len(head) == _CHUNK:
        # Not in the middle of a character, and at an even length for UTF-16.
        head = head[: head.rfind(b"\n") + 1 or None]
        head += b"\0" * (len(head) % 2 and b"\0" in head)
    encoding = judge.encoding_of(head)
    return path.open(
        encoding="utf-8-sig" if encoding in (None, "ascii", "utf-8") else encoding, errors="surrogateescape"
    )


def _is_text(path: Path, judge: Judge) -> bool:
    with suppress(UnicodeError), _as_text(path, judge) as file:
        return not _CONTROL.search(file.read(_CHUNK))
    return False


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(_CHUNK), b"")


def _sha256(path: Path) -> str:
    digest = hashlib.sha256()
    for chunk in _chunks(path):
        digest.update(chunk)
    return digest.hexdigest()


def lfs_digest(path: Path) -> str | None:
    """The SHA-256 that a Git LFS pointer names. None for any other file."""
    pointer = _LFS_POINTER.fullmatch(path.read_bytes()) if path.stat().st_size < 1024 else None
    return pointer[1].decode() if pointer else None
