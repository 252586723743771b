"""A snapshot with the members of its archives among its files: `code.zip` also gives `code.zip/model.py`."""

import os
import re
import weakref
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from msgspec.structs import replace

from reprolint.snapshot import archive
from reprolint.snapshot.archive import ArchiveSnapshot, copied, read_archive
from reprolint.snapshot.base import Entry, Snapshot
from reprolint.snapshot.names import ARCHIVE
from reprolint.support.errors import LimitError, UnreadableError, UsageError

DEEPEST = 3
_KEPT_OPEN = 8
_OTHER_FORMAT = re.compile(r"\.(rar|tar\.zst)$", re.IGNORECASE)


class WithInnerArchives(Snapshot):
    """It needs no closing: an archive is open only while it is among the last few that were read."""

    def __init__(self, base: Snapshot, archives: list[str], most_copied: Callable[[str], int]) -> None:
        """`most_copied` gives the bytes of temporary space that an archive is worth."""
        self._base, self._most_copied = base, most_copied
        self.history = base.history
        self._room = archive.ALWAYS_ALLOWED
        """The bytes to which archives may still expand, beyond what their own size allows them."""
        self._allowed: dict[str, int] = {}
        # A forked process would share its position in each file with its parent.
        self._open_in: dict[int, dict[str, ArchiveSnapshot]] = defaultdict(dict)
        self._members: dict[str, Entry] = {}
        self.origin = base.origin
        waiting, unopened = deque((path, 1) for path in archives), []
        while waiting:
            path, depth = waiting.popleft()
            try:
                added = self._add(path, depth)
            except UnreadableError as error:
                unopened.append((path, str(error)))
            else:
                waiting += ((name, depth + 1) for name in added if ARCHIVE.search(name))
        self.entries = dict(sorted({**base.entries, **self._members}.items()))
        self.origin = replace(self.origin, unopened=(*self.origin.unopened, *unopened))

    def chunks(self, path: str) -> Iterator[bytes]:
        if path not in self._members:
            return self._base.chunks(path)
        holder = self._members[path].archive or ""
        try:
            return self._opened(holder).chunks(path.removeprefix(f"{holder}/"))
        except UsageError as error:
            raise UnreadableError(f"cannot be read ({error})") from None

    def _add(self, path: str, depth: int) -> list[str]:
        entry = self._members.get(path) or self._base.entries[path]
        if entry.kind != "file":
            raise UnreadableError("is a link, which an audit does not follow")
        if depth > DEEPEST:
            raise LimitError(f"lies within {DEEPEST} other archives, which is the limit")
        if other := _OTHER_FORMAT.search(path):
            raise UnreadableError(f"is a {other[1].lower()} archive, and only zip, tar and 7z archives are opened")
        opened = self._opened(path)
        if len(self._members) + len(opened.entries) > archive.MOST_MEMBERS:
            raise LimitError(f"brings the files in archives to over {archive.MOST_MEMBERS:,}, which is the limit")
        added = {f"{path}/{name}": Entry(each.kind, None, entry.state, path) for name, each in opened.entries.items()}
        if any(name in self._base.entries or name in self._members for name in added):
            raise UnreadableError("has the name of a folder")
        self._members |= added
        self.origin = replace(
            self.origin,
            left_out=(*self.origin.left_out, *(f"{path}/{name}" for name in opened.origin.left_out)),
            empty_folders=(*self.origin.empty_folders, *(f"{path}/{name}" for name in opened.origin.empty_folders)),
            guessed_encoding=self.origin.guessed_encoding or opened.origin.guessed_encoding,
        )
        return list(added)

    def _opened(self, path: str) -> ArchiveSnapshot:
        kept = self._open_in[os.getpid()]
        kept[path] = opened = kept.pop(path, None) or self._open(path)
        if len(kept) > _KEPT_OPEN:
            del kept[next(iter(kept))]
        return opened

    def _open(self, path: str) -> ArchiveSnapshot:
        is_outermost, most_copied = path not in self._members, self._most_copied(path)
        with ExitStack() as resources:
            on_disk = self._base.open_on_disk(path) if is_outermost else None
            file = resources.enter_context(on_disk) if on_disk else copied(self.chunks(path), most_copied, resources)
            if is_new := path not in self._allowed:
                self._room += archive.MOST_EXPANSION * file.seek(0, os.SEEK_END) if is_outermost else 0
                self._allowed[path] = self._room
            try:
                opened = read_archive(file, resources, self._allowed[path], most_copied)
            except LimitError:
                self._room = max(self._room - most_copied, 0)
                raise
            if opened is None:
                raise UnreadableError("is not a zip, tar or 7z archive, or is only a pointer to one")
            self._room -= opened.size if is_new else 0
            weakref.finalize(opened, resources.pop_all().close)
            return opened
