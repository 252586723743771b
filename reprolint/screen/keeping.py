"""Replaces the files of a screening, and keeps each one that somebody has changed since it was written."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from reprolint.support.errors import UsageError
from reprolint.support.writing import drafted, unused

EDITED = "edited"


class Keeper:
    def __init__(self, root: Path, scratch: Path) -> None:
        self._root, self._scratch, self._journal = root, scratch, scratch / "written-1"
        lines = self._journal.read_text("utf-8", "replace").splitlines() if self._journal.exists() else []
        self._digests = {name: digest for digest, _, name in (line.partition(" ") for line in lines)}
        self.kept: list[Path] = []

    def replace(self, name: str, pieces: Iterable[bytes]) -> None:
        """An edited file stays in its place for as long as there is nothing new to say in it."""
        path = self._root / name
        with drafted(self._scratch, pieces, durable=False) as draft:
            digest = _digest(draft)
            if digest == self._digests.get(name) and path.is_file() and path.stat().st_size and self._is_edited(name):
                return
            if not path.is_file() or _digest(path) != digest:
                self.withdraw(name)
            self._digests[name] = digest
            with self._journal.open("a", encoding="utf-8") as journal:
                journal.write(f"{digest} {name}\n")
            self._move(draft, path, path)

    def withdraw(self, name: str) -> None:
        path = self._root / name
        if not path.is_file():
            return
        if path.stat().st_size and self._is_edited(name):
            aside = unused(self._root / EDITED / name)
            aside.parent.mkdir(parents=True, exist_ok=True)
            self._move(path, aside, path)
            self.kept.append(aside)
        else:
            with drafted(self._scratch, [], durable=False) as bin_:
                self._move(path, bin_, path)

    def _is_edited(self, name: str) -> bool:
        return _digest(self._root / name) != self._digests.get(name)

    @staticmethod
    def _move(source: Path, target: Path, known_as: Path) -> None:
        try:
            source.replace(target)
        except PermissionError:
            advice = "If it is open, close it and run the command again."
            raise UsageError(f"{known_as} cannot be replaced. {advice}") from None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
