"""A study that has no git history, as it was when the attempt began."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from reprolint.attempts import Json
from reprolint.attempts.sources import is_code
from reprolint.attempts.writer import SCRATCH
from reprolint.records.hashing import sha256
from reprolint.rerun.copies import stamps
from reprolint.snapshot.folder import Disk
from reprolint.support.errors import UnreadableError, UsageError

_KEPT = f"{SCRATCH}/folder.json"


class SealedFolder(msgspec.Struct, frozen=True):
    path: str
    files: dict[str, str | None]
    version: int = 1

    @classmethod
    def seal(cls, root: Path, attempt: Path) -> "SealedFolder":
        if Path.home().resolve().is_relative_to(root):
            raise UsageError(f"{root} holds your home folder; start in the study's own folder.")
        sealed = cls(str(root), _hashes(root, attempt))
        (attempt / SCRATCH).mkdir(parents=True, exist_ok=True)
        (attempt / _KEPT).write_bytes(msgspec.json.encode(sealed))
        return sealed

    @classmethod
    def kept_in(cls, attempt: Path) -> "SealedFolder | None":
        with suppress(FileNotFoundError, msgspec.DecodeError):
            return msgspec.json.decode((attempt / _KEPT).read_bytes(), type=cls)
        return None

    @property
    def root(self) -> Path:
        return Path(self.path)

    @property
    def id(self) -> str:
        """The SHA-256 of what `sha256sum` prints for the files, in the order of their names."""
        return sha256(os.fsencode(f"{digest}  {name}\n") for name, digest in sorted(self.files.items()) if digest)

    def state(self, attempt: Path) -> Json:
        now = _hashes(self.root, attempt)
        return {
            "commit": self.id,
            "changed": {name: now.get(name) for name, digest in self.files.items() if now.get(name) != digest},
            "untracked": {name: digest for name, digest in now.items() if name not in self.files and is_code(name)},
        }


def _hashes(root: Path, attempt: Path) -> dict[str, str | None]:
    names = (name for name in stamps(root) if not (root / name).is_relative_to(attempt))
    return {name: hash_of(Disk(root).chunks, name) for name in names}


def hash_of(read: Callable[[Any], Iterable[bytes]], path: str | Path) -> str | None:
    with suppress(UnreadableError):
        return sha256(read(path))
    return None
