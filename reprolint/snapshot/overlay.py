"""A snapshot as it would be if some files were written and committed."""

from collections.abc import Iterator, Mapping
from typing import IO

from msgspec.structs import replace

from reprolint.snapshot.base import Entry, Snapshot
from reprolint.snapshot.repository import Repository


class Overlay(Snapshot):
    def __init__(self, base: Snapshot, files: Mapping[str, bytes], *, as_root: bool = False) -> None:
        """With `as_root`, a folder inside a repository stands for a repository of its own."""
        self._base, self._files = base, dict(files)
        self.origin = replace(base.origin, prefix="") if as_root else base.origin
        self.history = base.history
        written = {path: Entry(executable=base.entries.get(path, Entry()).executable) for path in files}
        self.entries = dict(sorted({**base.entries, **written}.items()))

    def chunks(self, path: str) -> Iterator[bytes]:
        return iter([self._files[path]]) if path in self._files else self._base.chunks(path)

    def open_on_disk(self, path: str) -> IO[bytes] | None:
        return None if path in self._files else self._base.open_on_disk(path)


def would_be_ignored(snapshot: Snapshot, path: str) -> bool:
    """Whether git would pass over a new file at this path."""
    if not isinstance(snapshot.history, Repository):
        return False
    return snapshot.history.git.call("--no-literal-pathspecs", "check-ignore", "-q", "--", f"./{path}").returncode == 0
