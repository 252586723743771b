"""Git's index: what the next commit will hold, and what git last saw of each file on disk."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from reprolint.snapshot.base import Entry, Kind, State
from reprolint.snapshot.names import decoded, printable
from reprolint.snapshot.repository import (
    EXECUTABLE,
    Repository,
    Stored,
    StoredSnapshot,
    kind_of,
    stays_inside,
    with_deleted,
)
from reprolint.support.errors import UsageError
from reprolint.support.patterns import deferred

# Git does not promise the lines that --debug adds. Without them every file is hashed, which is only slower.
_LINE = deferred(
    rb"(?P<tag>\S) (?P<mode>\d{6}) (?P<id>\w+) (?P<stage>\d)\t(?P<path>[^\0]+)\0"
    rb"(?:  ctime: (?P<ctime>\d+:\d+)\n  mtime: (?P<mtime>\d+:\d+)\n"
    rb".*\n.*\n  size: (?P<size>\d+)\tflags: (?P<flags>\w+)\n)?"
)
_INTENT_TO_ADD = 1 << 29


class Indexed(NamedTuple):
    path: str
    kind: Kind
    id: str
    conflicted: bool
    sparse: bool
    """Git does not expect it on disk."""
    announced: bool
    """Added with `git add -N`, so without contents."""
    stamp: tuple[bytes, ...]
    executable: bool

    def entry(self, blob: str | None, state: State, kind: Kind | None = None) -> Entry:
        return Entry(kind or self.kind, blob, state, executable=self.executable)

    def state(self, committed: Stored | None) -> State:
        return "committed" if committed and (committed.kind, committed.id) == (self.kind, self.id) else "staged"


def stamp_of(status: os.stat_result) -> tuple[bytes, ...]:
    """A file's times and size as the index records them."""
    times = (b"%d:%d" % divmod(time, 10**9) for time in (status.st_ctime_ns, status.st_mtime_ns))
    return (*times, b"%d" % (status.st_size % 2**32))


def read_index(repository: Repository, index: Path | None = None) -> Iterator[Indexed]:
    for line in _LINE.finditer(repository.git.output("ls-files", "-zst", "--debug", index=index)):
        path = decoded(line["path"])
        if stays_inside(path):
            yield Indexed(
                path,
                kind_of(line["mode"]),
                line["id"].decode(),
                conflicted=line["stage"] != b"0",
                sparse=line["tag"] == b"S",
                announced=bool(int(line["flags"] or b"0", 16) & _INTENT_TO_ADD),
                stamp=line.group("ctime", "mtime", "size"),
                executable=line["mode"] == EXECUTABLE,
            )


def index_snapshot(repository: Repository) -> StoredSnapshot | None:
    committed = repository.tree(repository.head)
    entries = {}
    for file in read_index(repository, _index_of_running_commit(repository)):
        if file.conflicted:
            raise UsageError(f"{printable(file.path)} has a merge conflict; resolve it before using --staged.")
        if not file.announced:
            entries[file.path] = file.entry(file.id, file.state(committed.get(file.path)))
    if repository.prefix and not entries and not committed:
        return None
    origin = with_deleted(repository.origin("index", repository.head), committed, entries)
    snapshot = StoredSnapshot(repository, replace(origin, versioned=origin.versioned or bool(entries)), entries)
    snapshot.on_close = repository.blobs.close
    return snapshot


def _index_of_running_commit(repository: Repository) -> Path | None:
    """`git commit -a` and `git commit PATH` name a temporary index to their hooks. Another repository's is no use."""
    named = Path(os.environ.get("GIT_INDEX_FILE", "")).resolve()
    ours = named.is_file() and named.parent == repository.git_dir.resolve()
    return named if ours else None
