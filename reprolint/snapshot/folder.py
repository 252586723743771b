"""Files on disk, read without following a link or waiting on a pipe."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from reprolint.snapshot.base import CHUNK, Entry, Origin, Snapshot
from reprolint.snapshot.names import by_printable_name, for_system, from_system, printable
from reprolint.support.errors import UnreadableError

_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_FILE, _LINK = Entry("file"), Entry("link")


def checkout_around(folder: Path) -> Path | None:
    """The top of the git checkout that an absolute path lies in, found without starting git."""
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


class Disk:
    def __init__(self, root: Path) -> None:
        self._root = f"{root}/"
        self._real_folders = {"": True}

    def status(self, path: str) -> os.stat_result | None:
        """None if nothing is there, or if the way there leads through a link. Raises OSError."""
        folder = path.rpartition("/")[0]
        if folder not in self._real_folders:
            above = self.status(folder)
            self._real_folders[folder] = above is not None and stat.S_ISDIR(above.st_mode)
        try:
            return os.lstat(self._root + for_system(path)) if self._real_folders[folder] else None
        except FileNotFoundError:
            return None

    def open(self, path: str) -> IO[bytes] | None:
        """None for anything but a plain file that can be read."""
        try:
            status = self.status(path)
            is_plain = status and stat.S_ISREG(status.st_mode)
            return os.fdopen(os.open(self._root + for_system(path), _FLAGS), "rb") if is_plain else None
        except OSError:
            return None

    def chunks(self, path: str) -> Iterator[bytes]:
        try:
            status = self.status(path)
            if status is None:
                raise UnreadableError("is no longer there")
            if stat.S_ISLNK(status.st_mode):
                yield os.readlink(os.fsencode(self._root + for_system(path)))  # noqa: PTH115
                return
            if stat.S_ISDIR(status.st_mode):
                raise UnreadableError("is a folder, not a file")
            if not stat.S_ISREG(status.st_mode):
                raise UnreadableError("is a pipe, socket or device, not a file")
            with os.fdopen(os.open(self._root + for_system(path), _FLAGS), "rb", buffering=0) as file:
                while piece := file.read(min(CHUNK, status.st_size + 4096)):
                    yield piece
        except OSError as error:
            raise UnreadableError(f"cannot be read ({error.strerror})") from None


class FolderSnapshot(Snapshot):
    def __init__(self, root: Path) -> None:
        entries, closed, empty = _walk(root)
        left_out, empty_folders = (tuple(sorted(map(printable, each))) for each in (closed, empty))
        self.origin = Origin(printable(root.name), "folder", left_out=left_out, empty_folders=empty_folders)
        self.entries, self._true_names = by_printable_name(entries)
        self._disk = Disk(root)

    def chunks(self, path: str) -> Iterator[bytes]:
        self.readable(path)
        return self._disk.chunks(self._true_names.get(path, path))

    def open_on_disk(self, path: str) -> IO[bytes] | None:
        return self._disk.open(self._true_names.get(path, path))


def _walk(root: Path) -> tuple[dict[str, Entry], list[str], list[str]]:
    """The files, the folders that could not be listed, and the empty ones."""
    entries, closed, empty, waiting = {}, [], [], [""]
    while waiting:
        folder = waiting.pop()
        try:
            with os.scandir(root / folder) as listing:
                items = [item for item in listing if item.name != ".git"]
        except OSError:
            if not folder:
                raise
            closed.append(folder)
            continue
        if folder and not items:
            empty.append(from_system(folder[:-1]))
        for item in items:
            if item.is_dir(follow_symlinks=False):
                waiting.append(f"{folder}{item.name}/")
            else:
                entries[from_system(folder + item.name)] = _LINK if item.is_symlink() else _FILE
    return entries, closed, empty
