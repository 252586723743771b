"""Writes files so that a reader sees the old contents or the new, never a part."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

DRAFT_SUFFIX = ".part"


@contextmanager
def drafted(folder: Path, pieces: Iterable[bytes], *, mode: int = 0o666, durable: bool = True) -> Iterator[Path]:
    """A new file in `folder`, which is removed unless the block moves it. A durable one outlasts a power cut."""
    draft = folder / f".reprolint-{os.urandom(8).hex()}{DRAFT_SUFFIX}"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines(pieces)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)
