"""What an audit has looked at, and so which changes could alter its report."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from reprolint.readers.formats import Format
from reprolint.snapshot.base import History, Snapshot
from reprolint.snapshot.names import ARCHIVE
from reprolint.support.errors import UnreadableError


@dataclass(slots=True)
class Footprint:
    bytes_of: set[str] = field(default_factory=set)
    """Files in which any change may matter."""
    facts_of: dict[tuple[str, str], Format[Any]] = field(default_factory=dict)
    """By path and reader. A change to these matters only if the reader then gives other facts."""
    searched: set[str] = field(default_factory=set)
    words: set[str] = field(default_factory=set)
    """A change to a file that was searched matters only if one of these then stands there more or less often."""
    is_whole: bool = True
    """False once the audit rests on more than the files: on the history, or on a failure that may not recur."""

    def add(self, other: Footprint) -> None:
        self.bytes_of |= other.bytes_of
        self.facts_of |= other.facts_of
        self.searched |= other.searched
        self.words |= other.words
        self.is_whole &= other.is_whole


class Watched(Snapshot):
    """Leaves a footprint of whatever is taken from the snapshot."""

    def __init__(self, snapshot: Snapshot, footprint: Footprint) -> None:
        self.origin, self.entries = snapshot.origin, snapshot.entries
        self._snapshot, self._footprint = snapshot, footprint
        footprint.bytes_of.update(filter(ARCHIVE.search, self.entries))

    @property
    def history(self) -> History | None:  # type: ignore[override]
        self._footprint.is_whole = False
        return self._snapshot.history

    def chunks(self, path: str) -> Iterator[bytes]:
        self._footprint.bytes_of.add(path)
        try:
            yield from self._snapshot.chunks(path)
        except UnreadableError:
            self._footprint.is_whole &= path not in self.entries or self.entries[path].kind == "submodule"
            raise
