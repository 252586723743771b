"""The last report on a commit or index, which stands for as long as nothing that it rests on has changed."""

import hashlib
import pickle
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from msgspec.structs import replace

from reprolint.cache.folder import LARGEST_FILE, Folder
from reprolint.model.report import Report
from reprolint.project.footprint import Footprint
from reprolint.project.reading import LARGEST_SHARED, facts_of
from reprolint.readers.formats import Format
from reprolint.readers.text import count_word, decode
from reprolint.snapshot.base import History, Snapshot, joined_within
from reprolint.snapshot.conversions import blob_id
from reprolint.support.errors import UnreadableError

_MOST_CHANGED = 16
"""Files that are read twice over to learn whether their facts differ. Past that, an audit is quicker."""


class _Kept(NamedTuple):
    circumstances: bytes
    bytes_of: dict[str, str | None]
    facts_of: dict[str, tuple[str | None, list[Format[Any]]]]
    """Each path with its blob, and the formats in which it was read."""
    searched: dict[str, str | None]
    words: set[str]
    report: bytes


class LastReport:
    """Only for a snapshot whose files git stores, so that their ids tell for certain which have changed."""

    def __init__(self, folder: Folder, target: str, snapshot: Snapshot, options: object) -> None:
        self._folder, self._name, self._snapshot = folder, f"{target}\0report", snapshot
        self._circumstances = _circumstances(snapshot, options)

    def recall(self) -> Report | None:
        """With the commit of the snapshot at hand."""
        stored = self._folder.read(self._name)
        kept: _Kept | None = pickle.loads(stored) if stored else None
        if kept is None or kept.circumstances != self._circumstances or not self._stands(kept):
            return None
        report: Report = pickle.loads(kept.report)
        return replace(report, subject=replace(report.subject, commit=self._snapshot.origin.commit))

    def keep(self, report: Report, footprint: Footprint) -> None:
        entries = self._snapshot.entries
        if not footprint.is_whole:
            return
        blobs = {path: entries[path].blob for path in footprint.bytes_of if path in entries}
        searched = {path: entries[path].blob for path in footprint.searched if path in entries}
        pickled = pickle.dumps(report, pickle.HIGHEST_PROTOCOL)
        kept = _Kept(self._circumstances, blobs, {}, searched, footprint.words, pickled)
        for (path, _), format in footprint.facts_of.items():
            # The bytes of an inner archive stand for its members.
            if path in entries:
                kept.facts_of.setdefault(path, (entries[path].blob, []))[1].append(format)
        if len(data := pickle.dumps(kept, pickle.HIGHEST_PROTOCOL)) <= LARGEST_FILE:
            self._folder.write(self._name, data)

    def _stands(self, kept: _Kept) -> bool:
        entries, history = self._snapshot.entries, self._snapshot.history
        if history is None or any(entries[path].blob != blob for path, blob in kept.bytes_of.items()):
            return False
        changed = [(path, *earlier) for path, earlier in kept.facts_of.items() if entries[path].blob != earlier[0]]
        searched = [(blob, entries[path].blob) for path, blob in kept.searched.items() if entries[path].blob != blob]
        return (
            max(len(changed), len(searched)) <= _MOST_CHANGED
            and all(_reads_alike(history, path, (blob, entries[path].blob), formats) for path, blob, formats in changed)
            and all(_counts_alike(history, blobs, kept.words) for blobs in searched)
        )


def _circumstances(snapshot: Snapshot, options: object) -> bytes:
    """All that an audit can know without opening a file or the history, but for the ids of commits and blobs."""
    origin, entries = snapshot.origin, snapshot.entries
    is_committed = not origin.deleted and all(entry.state == "committed" for entry in entries.values())
    known = replace(origin, commit=origin.commit and "", deleted=()), is_committed, options, date.today()
    listing = [(path, entry.kind) for path, entry in entries.items()]
    return hashlib.sha256(ascii((known, listing)).encode()).digest()


def _reads_alike(history: History, path: str, blobs: tuple[str | None, ...], formats: list[Format[Any]]) -> bool:
    with suppress(UnreadableError, RecursionError, pickle.PicklingError):
        limit = min(LARGEST_SHARED, *(format.limit for format in formats))
        versions = [_verified(history, blob or "", limit) for blob in blobs]
        # Facts count as equal when they differ in details, such as guards, that checks use. Their pickles do not.
        return all(len({pickle.dumps(facts_of(path, format, data)) for data in versions}) == 1 for format in formats)
    return False


def _counts_alike(history: History, blobs: tuple[str | None, ...], words: set[str]) -> bool:
    with suppress(UnreadableError):
        old, new = (decode(_verified(history, blob or "", LARGEST_SHARED)) for blob in blobs)
        return all(count_word(word, old) == count_word(word, new) for word in words)
    return False


def _verified(history: History, blob: str, limit: int) -> bytes:
    data = joined_within(history.chunks(blob), limit)
    if blob_id((data,), len(data), like=blob) != blob:
        raise UnreadableError("is damaged")
    return data
