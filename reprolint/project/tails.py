"""Finds a file or folder from the end of its path.

Stata and Julia projects often start their paths from a root that each user sets, so only the end says what is meant.
"""

from collections import defaultdict

from reprolint.model.holes import HOLE
from reprolint.project import Project, derived
from reprolint.project.paths import name_of, parents


def by_tail(project: Project, written: str, near: str) -> list[str]:
    """The files and folders that share the longest end with `written`, and of those the nearest to the file `near`."""
    tail = written.replace("\\", "/").rpartition(HOLE)[2].lower()
    parts = [part for part in tail.split("/") if part not in ("", ".", "..")]
    above = list(parents(near))

    def rank(path: str) -> tuple[int, int]:
        pairs = zip(reversed(path.lower().split("/")), reversed(parts), strict=False)
        shared = next((at for at, (one, other) in enumerate(pairs) if one != other), None)
        length = min(path.count("/") + 1, len(parts)) if shared is None else shared
        return -length, next(above.index(folder) for folder in parents(path) if folder in above)

    ranks = {path: rank(path) for path in (_by_name(project).get(parts[-1], ()) if parts else ())}
    best = min(ranks.values(), default=None)
    return [path for path in ranks if ranks[path] == best]


@derived
def _by_name(project: Project) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in (*project.paths, *sorted(project.folders - {""})):
        found[name_of(path).lower()].append(path)
    return dict(found)
