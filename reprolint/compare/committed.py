"""Baselines that a commit holds."""

import os
import posixpath
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from reprolint.compare.core.files import Comparison, lfs_digest
from reprolint.compare.core.folders import is_litter, without_baseline
from reprolint.project.paths import is_within
from reprolint.snapshot import Snapshot, open_snapshot
from reprolint.snapshot.repository import find_repository
from reprolint.support.errors import UnreadableError, UsageError

_MOST_LINKS = 40


def commit_comparisons(
    rev: str, paths: Sequence[Path], compare: Callable[[str, Path, Path], Comparison]
) -> Iterator[Comparison]:
    """Of the files on disk with what the commit holds at the same paths. Raises UsageError."""
    here = Path.cwd().resolve()
    repository = find_repository(here)
    if repository is None:
        raise UsageError("--rev needs a git repository, and the current folder is not part of one.")
    # Links may lead anywhere in the repository.
    top = here.joinpath(*[".."] * repository.prefix.count("/")).resolve()
    git_dir = repository.git.answer("rev-parse", "--git-common-dir") or ".git"
    seen: set[str] = set()
    with open_snapshot(os.path.relpath(top), rev=rev) as snapshot, tempfile.TemporaryDirectory() as folder:
        for path in paths:
            wanted = _from_top(path, top)
            held = {name: source for name, source in _held(snapshot, wanted, ()) if not (name and is_litter(name))}
            if not held:
                raise UsageError(f"{rev} holds no file at {path}, so there is no baseline for it.")
            place = Path(os.path.relpath(top / wanted))
            for name, source in held.items():
                if (shown := (place / name).as_posix()) in seen:
                    continue
                seen.add(shown)
                if source in snapshot.entries and snapshot.entries[source].kind == "file":
                    old = _checked_out(snapshot, source, Path(folder, "baseline"), Path(git_dir.strip()))
                    yield compare(shown, old, place / name)
                else:
                    cause = f"the baseline leads to {source}, whose contents {rev} does not hold"
                    yield Comparison(shown, "differs", (f"{cause}, so nothing was compared",))
            yield from without_baseline(place, held)


def _from_top(path: Path, top: Path) -> str:
    """Links inside the repository stay as they are, since the commit may have had them point elsewhere."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100
    for folder in reversed((whole, *whole.parents)):
        if folder.resolve().is_relative_to(top):
            return "/".join((*folder.resolve().relative_to(top).parts, *whole.relative_to(folder).parts))
    raise UsageError(f"{path} is outside the repository.")


def _held(snapshot: Snapshot, path: str, around: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each file at or below a path, by its name from there, with the path in the commit that its links lead to."""
    target = _followed(snapshot, path)
    if target in around:
        return
    inside = [name for name in snapshot.entries if name != target and is_within(name, target)]
    if not inside and (target in snapshot.entries or target != path):
        yield "", target
    for name in inside:
        below = name[len(target) :].lstrip("/")
        is_link = snapshot.entries[name].kind == "link"
        for rest, source in _held(snapshot, name, (*around, target)) if is_link else [("", name)]:
            yield posixpath.join(below, rest).rstrip("/"), source


def _followed(snapshot: Snapshot, path: str) -> str:
    done, ahead, links = "", path.split("/"), 0
    while ahead:
        step = posixpath.normpath(posixpath.join(done, ahead.pop(0)))
        entry = snapshot.entries.get(step)
        if entry and entry.kind == "link" and links < _MOST_LINKS:
            target = os.fsdecode(b"".join(snapshot.chunks(step)))
            done, ahead, links = "/" if target.startswith("/") else done, [*target.split("/"), *ahead], links + 1
        else:
            done = step
    return "" if done == "." else done


def _checked_out(snapshot: Snapshot, name: str, copy: Path, git_dir: Path) -> Path:
    """For a Git LFS pointer, the file that it stands for if that was fetched."""
    try:
        with copy.open("wb") as file:
            file.writelines(snapshot.chunks(name))
    except UnreadableError as error:
        raise UsageError(f"The baseline of {name} {error}.") from None
    digest = lfs_digest(copy)
    stored = git_dir / "lfs" / "objects" / digest[:2] / digest[2:4] / digest if digest else copy
    return stored if stored.is_file() else copy
