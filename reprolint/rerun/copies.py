"""The clean copy in which a study runs, and what the run did to it."""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from reprolint.snapshot import Snapshot
from reprolint.support.errors import UnreadableError, UsageError
from reprolint.support.signals import uninterrupted

Stamp = tuple[int, int, int]

_TOOLS_STORE = re.compile(r"(^|/)(_targets|_freeze|\.jupyter_cache|\.snakemake)/")
_DAY = 86_400


def make_copy(snapshot: Snapshot, copy: Path, original: Path | None) -> None:
    """`original` is the folder on disk, from which submodules and the modes of untracked files are taken."""
    copy.mkdir()
    # Whatever the run writes is then newer, however coarse the clock.
    before = time.time() - _DAY
    for folder in snapshot.origin.empty_folders:
        (copy / folder).mkdir(parents=True, exist_ok=True)
    # Links come last, so that nothing is written through one.
    for name, entry in sorted(snapshot.entries.items(), key=lambda pair: pair[1].kind == "link"):
        path = copy / name
        if not is_inside(path.parent, copy):
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            if entry.kind == "file":
                _write(snapshot, name, path, original)
                os.utime(path, (before, before))
            elif entry.kind == "link" and not os.path.lexists(path):
                path.symlink_to(os.fsdecode(b"".join(snapshot.chunks(name))))
            elif entry.kind == "submodule" and original and (original / name).is_dir():
                shutil.copytree(original / name, path, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        except UnreadableError as error:
            raise UsageError(f"{name} {error}, so no clean copy can be made.") from None
    if snapshot.origin.commit:
        _mark_as_a_checkout(copy / ".git", snapshot.origin.commit)


def _write(snapshot: Snapshot, name: str, path: Path, original: Path | None) -> None:
    with path.open("wb") as file:
        file.writelines(snapshot.chunks(name))
    recorded = snapshot.entries[name].executable
    if recorded or (recorded is None and original and os.access(original / name, os.X_OK)):
        path.chmod(0o755)


def _mark_as_a_checkout(folder: Path, commit: str) -> None:
    """Enough for `here()` to find the top and for `git rev-parse HEAD` to answer, with no history or remote."""
    if not os.path.lexists(folder):
        for name in ("objects", "refs"):
            (folder / name).mkdir(parents=True)
        (folder / "HEAD").write_text(f"{commit}\n", encoding="ascii")


def is_inside(path: Path, copy: Path) -> bool:
    """After its links. One that leads out of the copy would have us read or change the user's own files."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(copy))


def caches_in(snapshot: Snapshot) -> list[str]:
    return [name for name, entry in snapshot.entries.items() if entry.kind == "file" and _TOOLS_STORE.search(name)]


def clear(copy: Path, files: Iterable[str], awaited: Iterable[str]) -> None:
    """Deletes these files, and each of the `awaited` folders that then holds none."""
    for path in (copy / name for name in files):
        if is_inside(path.parent, copy):
            path.unlink(missing_ok=True)
    for folder in (copy / name for name in awaited):
        if is_inside(folder, copy) and folder.is_dir() and not folder.is_symlink() and not stamps(folder):
            shutil.rmtree(folder)
    # make takes a goal that is named like a folder for done, unless the folder is older than what it needs.
    before = time.time() - 2 * _DAY
    for name, _, _ in os.walk(copy):
        os.utime(name, (before, before))


def stamps(copy: Path) -> dict[str, Stamp]:
    """Of each file and link, by its path."""
    return dict(_stamps(copy, ""))


def _stamps(folder: Path, prefix: str) -> Iterator[tuple[str, Stamp]]:
    if not os.access(folder, os.R_OK | os.X_OK):
        return
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not entry.is_dir(follow_symlinks=False):
            status = entry.stat(follow_symlinks=False)
            yield prefix + entry.name, (status.st_mtime_ns, status.st_ino, status.st_size)
        elif entry.name != ".git":
            yield from _stamps(Path(entry.path), f"{prefix}{entry.name}/")


def remove(folder: Path) -> None:
    """Also folders that a program has left read-only."""
    for above, names, _ in os.walk(folder):
        for path in (Path(above, name) for name in names):
            if not path.is_symlink() and not os.access(path, os.R_OK | os.W_OK | os.X_OK):
                path.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = Path(os.path.realpath(tempfile.mkdtemp(prefix="reprolint-rerun-")))
    try:
        yield folder
    finally:
        with uninterrupted():
            remove(folder)
