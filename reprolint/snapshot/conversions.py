"""Tells a changed file from one that git itself converted on checkout, without running a filter."""

from __future__ import annotations

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from reprolint.model.git import lfs_hash
from reprolint.snapshot.folder import Disk
from reprolint.snapshot.names import decoded
from reprolint.snapshot.repository import Repository
from reprolint.snapshot.staging import Indexed
from reprolint.support.errors import UnreadableError
from reprolint.support.patterns import deferred

_ANNEXED = deferred(rb"/annex/objects/SHA256E?-s\d+--(\w{64})")


def blob_id(chunks: Iterable[bytes], size: int, *, like: str) -> str:
    digest = hashlib.new("sha256" if len(like) == 64 else "sha1", b"blob %d\0" % size, usedforsecurity=False)
    for piece in chunks:
        digest.update(piece)
    return digest.hexdigest()


def converted_only(repository: Repository, disk: Disk, files: Sequence[Indexed]) -> Iterator[Indexed]:
    """Those of the files that differ from their blob only by line endings, or by being what its pointer names."""
    attributes = _attributes(repository, files) if files else {}
    for file in files:
        own = attributes[file.path]
        with suppress(UnreadableError):
            if ("filter" in own and _matches_pointer(repository, disk, file)) or (
                _converts_line_endings(repository, own) and _matches_with_line_feeds(disk, file)
            ):
                yield file


def _attributes(repository: Repository, files: Sequence[Indexed]) -> Mapping[str, Mapping[str, str]]:
    paths = b"".join(os.fsencode(file.path) + b"\0" for file in files)
    fields = decoded(repository.git.output("check-attr", "-z", "--all", "--stdin", feed=paths)).split("\0")
    attributes: dict[str, dict[str, str]] = defaultdict(dict)
    for path, name, value in zip(fields[0::3], fields[1::3], fields[2::3], strict=False):
        attributes[path][name] = value
    return attributes


def _converts_line_endings(repository: Repository, attributes: Mapping[str, str]) -> bool:
    if "text" in attributes or "eol" in attributes:
        return attributes.get("text") != "unset"
    return repository.settings.get("core.autocrlf", "false").lower() not in ("false", "no", "off", "0")


def _matches_with_line_feeds(disk: Disk, file: Indexed) -> bool:
    size = sum(map(len, with_line_feeds(disk.chunks(file.path))))
    return blob_id(with_line_feeds(disk.chunks(file.path)), size, like=file.id) == file.id


def with_line_feeds(chunks: Iterable[bytes]) -> Iterator[bytes]:
    held = b""
    for piece in chunks:
        text = (held + piece).replace(b"\r\n", b"\n")
        held = b"\r" if text.endswith(b"\r") else b""
        yield text.removesuffix(held)
    yield held


def _matches_pointer(repository: Repository, disk: Disk, file: Indexed) -> bool:
    start = next(repository.blobs.chunks(file.id), b"")
    wanted = annexed[1].decode() if (annexed := _ANNEXED.match(start)) else lfs_hash(start)
    if wanted is None:
        return False
    digest = hashlib.sha256()
    for piece in disk.chunks(file.path):
        digest.update(piece)
    return digest.hexdigest() == wanted
