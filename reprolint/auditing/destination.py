"""A file that the user names for output. It may replace an earlier output of its kind, and nothing else."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from reprolint.snapshot.folder import checkout_around
from reprolint.support.errors import UsageError
from reprolint.support.writing import drafted

_LARGEST_OUTPUT = 2**28


class Destination:
    def __init__(self, name: str, kind: str, is_earlier: Callable[[str], bool], audited: str = "") -> None:
        """Raises UsageError, so that a refusal comes before the work. `audited` may be a stranger's folder."""
        self.name, self._kind, self._is_earlier, self._audited = name, kind, is_earlier, audited
        self._path = Path(name)
        self.earlier()

    def earlier(self) -> str:
        """The text that would be replaced."""
        try:
            self._refuse_links()
            if self._path.is_dir():
                raise self._unwritable("it is a folder; name a file")
            if self._is_stream() or not self._path.exists():
                return ""
            if not os.access(self._path, os.W_OK):
                raise self._unwritable("it is read-only")
            if self._path.stat().st_size <= _LARGEST_OUTPUT:
                text = self._path.read_text(encoding="utf-8-sig", errors="replace")
                if not text.strip() or self._is_earlier(text):
                    return text
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        raise UsageError(
            f"{self.name} is not an earlier {self._kind}, and would be lost; name a new file, or remove this one first."
        )

    def write(self, data: bytes) -> None:
        self.earlier()
        try:
            if self._is_stream():
                with self._path.open("ab") as stream:
                    stream.write(data)
                return
            place = Path(os.path.realpath(self._path))
            with drafted(place.parent, [data], durable=False) as draft:
                if place.exists():
                    shutil.copymode(place, draft)
                draft.replace(place)
        except OSError as error:
            absent = f"the folder {self._path.parent} does not exist"
            raise self._unwritable(error.strerror if os.path.isdir(self._path.parent) else absent) from None  # noqa: PTH112

    def _is_stream(self) -> bool:
        """/dev/stdout is one also when the shell has sent it to a file."""
        is_descriptor = self.name.startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
        return is_descriptor or (self._path.exists() and not self._path.is_file())

    def _refuse_links(self) -> None:
        """A repository's links are its authors', who must not choose where else the user writes."""
        path = self._path.absolute()
        audited = Path(os.path.realpath(self._audited or os.devnull))
        for link in filter(os.path.islink, (path, *path.parents)):
            folder, end = Path(os.path.realpath(link.parent)), Path(os.path.realpath(link))
            root = checkout_around(folder) or (audited if folder.is_relative_to(audited) else None)
            is_within = root is None or (end.is_relative_to(root) and not end.is_relative_to(root / ".git"))
            if not is_within:
                raise self._unwritable(f"{link.name} is a link out of {root}; name the place itself if you mean it")

    def _unwritable(self, cause: str | None) -> UsageError:
        return UsageError(f"{self.name} cannot be written: {cause}.")
