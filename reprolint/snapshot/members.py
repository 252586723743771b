"""A file in an archive of any format."""

from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from reprolint.snapshot.base import CHUNK, Kind
from reprolint.support.errors import UnreadableError


class Member(NamedTuple):
    name: str
    """That of a folder ends in a slash."""
    kind: Kind
    size: int
    chunks: Callable[[], Iterator[bytes]]
    guessed_encoding: str | None = None
    """Of its name."""


def pieces_of(opened: Callable[[], IO[bytes]]) -> Iterator[bytes]:
    with opened() as file:
        while piece := file.read(CHUNK):
            yield piece


def refusal(reason: str) -> Callable[[], Iterator[bytes]]:
    def refuse() -> Iterator[bytes]:
        raise UnreadableError(reason)

    return refuse


def folder(name: str) -> Member:
    return Member(f"{name}/", "file", 0, refusal("is a folder"))
