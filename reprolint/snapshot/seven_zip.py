"""The members of a 7z file. They are compressed as one stream, so they are unpacked once, into one file."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, BinaryIO, cast

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory

from reprolint.snapshot.base import CHUNK
from reprolint.snapshot.members import Member, folder
from reprolint.support.errors import UnreadableError, UsageError


class _Part(NullIO):
    def __init__(self, add: Callable[[bytes], int]) -> None:
        self._add, self.start, self.length = add, 0, 0

    def write(self, data: bytes | bytearray) -> int:
        start = self._add(bytes(data))
        self.start, self.length = self.start if self.length else start, self.length + len(data)
        return len(data)


class _Parts(WriterFactory):
    def __init__(self, add: Callable[[bytes], int]) -> None:
        self._add, self.by_name = add, dict[str, _Part]()

    def create(self, filename: str) -> Py7zIO:
        self.by_name[filename] = _Part(self._add)
        return self.by_name[filename]


def seven_zip_members(file: IO[bytes], store: IO[bytes], add: Callable[[bytes], int]) -> Iterator[Member]:
    """`add` puts bytes at the end of `store`, and says where they start."""
    parts = _Parts(add)
    try:
        with py7zr.SevenZipFile(cast(BinaryIO, file)) as archive:
            links = {each.filename for each in archive.files if each.is_symlink}
            folders = [each.filename for each in archive.files if each.is_directory]
            archive.extractall(factory=parts)
    except py7zr.PasswordRequired:
        raise UnreadableError("is protected by a password") from None
    except (UnreadableError, UsageError, MemoryError):
        raise
    except Exception as error:
        # A damaged file makes py7zr raise errors of any kind.
        raise ValueError(type(error).__name__) from None
    yield from map(folder, folders)
    for name, part in parts.by_name.items():
        yield Member(name, "link" if name in links else "file", part.length, partial(_pieces, store, part))


def _pieces(store: IO[bytes], part: _Part) -> Iterator[bytes]:
    end = part.start + part.length
    for at in range(part.start, end, CHUNK):
        store.seek(at)
        yield store.read(min(CHUNK, end - at))
