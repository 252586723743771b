"""Writes files so that a reader sees the old contents or the new, never a part."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

DRAFT_SUFFIX = ".part"
DRAFTS = f".reprolint-{'[0-9a-f]' * 16}{DRAFT_SUFFIX}"
"""A glob for those that a killed process left."""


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


def unused(path: Path) -> Path:
    """The path, or if something is there, the first free one of `name-2.txt`, `name-3.txt` ..."""
    paths = (path if number == 1 else path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(each for each in paths if not os.path.lexists(each))
