"""The files on disk that git tracks or does not ignore, and how each stands to HEAD.

Files are compared here and not by `git status`, which would run the repository's filters and would believe
`assume-unchanged`.
"""

from __future__ import annotations

import stat
from collections.abc import Iterator
from typing import IO

from msgspec.structs import replace

from reprolint.snapshot.base import Entry, Snapshot, State
from reprolint.snapshot.conversions import blob_id, converted_only
from reprolint.snapshot.folder import Disk
from reprolint.snapshot.names import by_printable_name, decoded, printable
from reprolint.snapshot.repository import Repository, Stored, with_deleted
from reprolint.snapshot.staging import Indexed, read_index, stamp_of
from reprolint.support.errors import UnreadableError


def work_tree_snapshot(repository: Repository) -> Snapshot | None:
    committed = repository.tree(repository.head, sizes=True)
    index = read_index(repository)
    if repository.prefix and not committed:
        index = iter(listed := list(index))
        if not listed:
            return None
    return WorkTreeSnapshot(repository, committed, index)


class WorkTreeSnapshot(Snapshot):
    def __init__(self, repository: Repository, committed: dict[str, Stored], index: Iterator[Indexed]) -> None:
        self.history = self._repository = repository
        self._disk = Disk(repository.git.folder)
        self._not_checked_out: dict[str, str] = {}
        entries = self._tracked(committed, index)
        untracked, closed = ({}, ("./",)) if self._has_pipe(entries, ".gitignore") else self._untracked(committed)
        entries |= untracked
        origin = with_deleted(repository.origin("work tree", repository.head), committed, entries)
        self.origin = replace(origin, left_out=closed)
        self.entries, self._true_names = by_printable_name(entries)

    def chunks(self, path: str) -> Iterator[bytes]:
        self.readable(path)
        path = self._true_names.get(path, path)
        if path in self._not_checked_out:
            return self._repository.blobs.chunks(self._not_checked_out[path])
        return self._disk.chunks(path)

    def open_on_disk(self, path: str) -> IO[bytes] | None:
        return self._disk.open(self._true_names.get(path, path))

    def close(self) -> None:
        self._repository.blobs.close()

    def _tracked(self, committed: dict[str, Stored], index: Iterator[Indexed]) -> dict[str, Entry]:
        index_file = self._repository.git_dir / "index"
        written = index_file.stat().st_mtime_ns if index_file.exists() else 0
        entries, differing = {}, []
        for file in index:
            try:
                entry = self._entry(file, committed.get(file.path), written)
            except (OSError, UnreadableError):
                entry = file.entry(None, "modified")
            if entry:
                entries[file.path] = entry
                if entry.state == "modified" and entry.blob and entry.kind == file.kind == "file":
                    differing.append(file)
        if differing and self._has_pipe(entries, ".gitattributes"):
            return entries
        for file in converted_only(self._repository, self._disk, differing):
            entries[file.path] = replace(entries[file.path], state=file.state(committed.get(file.path)))
        return entries

    def _entry(self, file: Indexed, committed: Stored | None, index_written: int) -> Entry | None:
        """None for a file that was deleted."""
        status, state = self._disk.status(file.path), file.state(committed)
        if status is None:
            if not file.sparse:
                return None
            self._not_checked_out[file.path] = file.id
            return file.entry(file.id, state)
        if stat.S_ISDIR(status.st_mode):
            return Entry("submodule", file.id, state) if file.kind == "submodule" else None
        is_link = stat.S_ISLNK(status.st_mode)
        if file.conflicted or file.announced or file.kind == "submodule" or (is_link and file.kind != "link"):
            return file.entry(None, "modified", "link" if is_link else "file")
        # A file written in the same instant as the index may have changed again without a new time.
        if stamp_of(status) == file.stamp and status.st_mtime_ns < index_written:
            # Git may have converted it on checkout, and then its size is not that of the blob.
            as_stored = state == "committed" and committed is not None and committed.size == status.st_size
            return file.entry(file.id if as_stored else None, state)
        blob = blob_id(self._disk.chunks(file.path), status.st_size, like=file.id)
        if blob == file.id:
            return file.entry(blob, state)
        return file.entry(blob, "modified", "link" if is_link else "file")

    def _untracked(self, committed: dict[str, Stored]) -> tuple[dict[str, Entry], tuple[str, ...]]:
        """The files, and the folders that git could not list."""
        done = self._repository.git.call("ls-files", "-z", "--others", "--exclude-standard")
        if done.returncode:
            raise self._repository.git.failure(done.stderr)
        entries = {}
        for path in filter(None, decoded(done.stdout).split("\0")):
            if path.endswith("/"):
                entries[path[:-1]] = Entry("submodule", None, "untracked")
            else:
                state: State = "modified" if path in committed else "untracked"
                entries[path] = Entry("link" if stat.S_ISLNK(self._mode(path)) else "file", None, state)
        warnings = (line.partition("could not open directory '")[2] for line in decoded(done.stderr).splitlines())
        closed = (warning.rpartition("': ")[0].removeprefix(self._repository.prefix) for warning in warnings if warning)
        return entries, tuple(sorted(map(printable, closed)))

    def _has_pipe(self, tracked: dict[str, Entry], name: str) -> bool:
        """Git would wait for ever on a pipe of this name. In an untracked folder its time limit ends the wait."""
        paths = {path[: path.rfind("/") + 1] + name for path in tracked} | {name}
        return any(stat.S_ISFIFO(self._mode(path)) for path in paths)

    def _mode(self, path: str) -> int:
        try:
            status = self._disk.status(path)
        except OSError:
            return 0
        return status.st_mode if status else 0
