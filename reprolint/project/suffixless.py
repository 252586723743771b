"""Scripts with no suffix, whose first line names their language."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from reprolint.readers.formats import MEGABYTE
from reprolint.support.errors import UnreadableError
from reprolint.support.patterns import deferred

if TYPE_CHECKING:
    from reprolint.project import Project

_PLACE = deferred(r"(?:(?:.*/)?(?:bin|exec|scripts?|src|code|analysis|R)/)?[^./]+")
_FEW = 200
"""Where more files than this have no suffix, they are data, and only the usual places for scripts are searched."""
_INTERPRETER = deferred(rb"#![^\n]*[/ ](python|uv run|Rscript|r|julia)[\d.]*\s")
_SUFFIXES = {b"python": ".py", b"uv run": ".py", b"Rscript": ".R", b"r": ".R", b"julia": ".jl"}


def implied_suffixes(project: Project) -> dict[str, str]:
    paths = [path for path in project.paths if "." not in path.rpartition("/")[2]]
    found = {}
    for path in paths if len(paths) <= _FEW else filter(_PLACE.fullmatch, paths):
        with suppress(UnreadableError):
            found[path] = project.remembered("implied-suffix", path, partial(_suffix, project, path))
    return found


def _suffix(project: Project, path: str) -> str:
    first_line = _INTERPRETER.match(project.data(path, MEGABYTE))
    return _SUFFIXES[first_line[1]] if first_line else ""
