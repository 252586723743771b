"""Which line of the repository's `.gitignore` files keeps a path out of git."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import join, parents

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_MOST_STARS = 4
"""Each multiplies the time that a match can take."""


def ignored_by(project: Project, path: str) -> Location | None:
    for folder in parents(path):
        spec = _spec(project, file := join(folder, ".gitignore") or "")
        if spec and (found := spec.check_file(path.removeprefix(f"{folder}/"))).index is not None:
            return Location(file, found.index + 1) if found.include else None
    return None


@derived
def _spec(project: Project, file: str) -> GitIgnoreSpec | None:
    if text := project.text(file):
        from pathspec import GitIgnoreSpec

        # A comment stands in for each line that is left out, so that the others keep their numbers.
        lines = (line if line and line.count("*") <= _MOST_STARS else "#" for line in text.splitlines())
        with suppress(ValueError, re.error):
            return GitIgnoreSpec.from_lines(lines)
    return None
