"""Markdown files whose header shows that they are notebooks."""

from collections.abc import Iterator
from contextlib import suppress

from reprolint.analysis.codebase.roles import PathRoles
from reprolint.languages.myst import is_myst
from reprolint.project import Project
from reprolint.support.errors import UnreadableError


def markdown_notebooks(project: Project, roles: PathRoles) -> Iterator[str]:
    """Only where they would be analysis code, so that the pages of a documentation site are not opened."""
    for path in project.paths:
        if path.endswith(".md") and project.snapshot.entries[path].kind == "file" and roles(path) == "analysis":
            with suppress(UnreadableError):
                if _is_notebook(project, path):
                    yield path


def _is_notebook(project: Project, path: str) -> bool:
    return project.remembered("is MyST", path, lambda: is_myst(next(project.snapshot.chunks(path), b"")))
