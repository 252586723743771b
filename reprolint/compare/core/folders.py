"""Which files are held against which."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from reprolint.compare.core.files import Comparison, spooled

_LITTER = re.compile(
    r"\.DS_Store|\._.*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*#|\.ipynb_checkpoints|__pycache__"
    r"|\.Rhistory|\.gitkeep|\.keep|\.gitignore",
    re.IGNORECASE,
)


def is_litter(name: str) -> bool:
    """Whether a path was left by a file manager or an editor, or only keeps a folder in git."""
    return any(_LITTER.fullmatch(part) for part in name.split("/"))


def folder_comparisons(
    baseline: Path, new: Path, compare: Callable[[str, Path, Path], Comparison]
) -> Iterator[Comparison]:
    """Of two folders, two files, or a file and the folder that should hold it. Raises OSError and ValueError."""
    baseline.stat()
    if baseline.resolve() == new.resolve():
        raise ValueError(f"{baseline} would be compared with itself.")
    if baseline.is_dir():
        names = [name for name in files_under(baseline) if not is_litter(name)]
        yield from (compare((new / name).as_posix(), baseline / name, new / name) for name in names)
        yield from without_baseline(new, set(names), baseline)
        return
    new = new / baseline.name if new.is_dir() else new
    if baseline.is_file():
        yield compare(new.as_posix(), baseline, new)
    else:
        # A pipe, as from `<(git show v1:table.csv)`, can be read only once.
        with baseline.open("rb") as pipe, spooled(pipe) as copy:
            yield compare(new.as_posix(), copy, new)


def without_baseline(folder: Path, known: Collection[str], *apart: Path) -> Iterator[Comparison]:
    """A link counts as one name, unless a known file lies behind it."""
    if not folder.is_dir():
        return
    followed = {folder / parent for name in known for parent in Path(name).parents}
    around = [path.resolve() for path in apart]

    def is_entered(path: Path) -> bool:
        return path in followed or (not path.is_symlink() and os.access(path, os.R_OK | os.X_OK))

    for name in files_under(folder, around, is_entered):
        if name not in known and not is_litter(name):
            yield Comparison((folder / name).as_posix(), "new")


def files_under(
    folder: Path, around: Collection[Path] = (), is_entered: Callable[[Path], bool] = lambda _: True
) -> Iterator[str]:
    """Links are followed, but not back into a folder that lies `around` this one, whose files are listed anyway."""
    around = [*around, folder.resolve()]
    for path in sorted(folder.iterdir()):
        if path.name == ".git" or (path.is_dir() and path.resolve() in around):
            continue
        if path.is_dir() and is_entered(path):
            yield from (f"{path.name}/{name}" for name in files_under(path, around, is_entered))
        else:
            yield path.name
