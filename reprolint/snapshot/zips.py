"""The members of a zip file, also as Windows writes it: with Deflate64, and with names in a local code page."""

import copy
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial

from reprolint.snapshot.base import Kind
from reprolint.snapshot.members import Member, folder, pieces_of, refusal
from reprolint.support.encodings import OF_ZIP_NAMES, encoding_of

_ENCRYPTED, _UTF8 = 0x1, 0x800
_DEFLATE64 = 9
_UNICODE_PATH = 0x7075


def zip_members(archive: zipfile.ZipFile) -> Iterator[Member]:
    named = [(info, _name(info)) for info in archive.infolist()]
    # One program wrote all the names, and together they show its code page better than each does.
    raw = b"\n".join(name for _, name in named if isinstance(name, bytes) and not name.isascii())
    encoding = encoding_of(raw, OF_ZIP_NAMES) or "cp437"
    for info, given in named:
        name = given if isinstance(given, str) else given.decode(encoding, "surrogateescape")
        if name.endswith(("/", "\\")):
            yield folder(name[:-1])
            continue
        if info.flag_bits & _ENCRYPTED:
            chunks = refusal("is protected by a password")
        elif info.compress_type == _DEFLATE64:
            chunks = partial(_inflated64, archive, info)
        else:
            chunks = partial(pieces_of, partial(archive.open, info))
        is_guess = isinstance(given, bytes) and not given.isascii() and encoding != "utf-8"
        kind: Kind = "link" if stat.S_ISLNK(info.external_attr >> 16) else "file"
        yield Member(name, kind, info.file_size, chunks, encoding if is_guess else None)


def _name(info: zipfile.ZipInfo) -> str | bytes:
    """Bytes where the archive does not state their encoding."""
    name = info.orig_filename.partition("\0")[0]
    if info.flag_bits & _UTF8:
        return name
    raw, extra = name.encode("cp437"), info.extra
    while len(extra) >= 4:
        tag, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if tag == _UNICODE_PATH and field[5:] and field[:5] == struct.pack("<BL", 1, zlib.crc32(raw)):
            return field[5:].decode(errors="surrogateescape")
    return raw


def _inflated64(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[bytes]:
    from stream_inflate import StreamInflateError, stream_inflate64  # type: ignore[import-untyped]

    # zipfile hands over the compressed bytes of a member that it takes for stored, and checks no absent checksum.
    stored = copy.copy(info)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, info.compress_size
    del stored.CRC
    size = checksum = 0
    try:
        for piece in stream_inflate64()[0](pieces_of(partial(archive.open, stored))):
            size, checksum = size + len(piece), zlib.crc32(piece, checksum)
            if size > info.file_size:
                break
            yield piece
    except (StreamInflateError, LookupError):
        raise zipfile.BadZipFile("its Deflate64 data is damaged") from None
    if (size, checksum) != (info.file_size, info.CRC):
        raise zipfile.BadZipFile("it differs from its checksum")
