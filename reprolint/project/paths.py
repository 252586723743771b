"""Arithmetic on repository paths, which always use `/` and never leave the repository. The root is ""."""

import posixpath
from collections.abc import Iterator

from reprolint.support.patterns import deferred

_ABSOLUTE = deferred(r"[/~]|[A-Za-z]:/")


def join(folder: str, written: str) -> str | None:
    """The path that `written` names from `folder`, or None when that lies outside the repository."""
    written = written.replace("\\", "/")
    if _ABSOLUTE.match(written):
        return None
    path = posixpath.normpath(posixpath.join(folder, written))
    if path == ".." or path.startswith("../"):
        return None
    return "" if path == "." else path


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def parents(path: str) -> Iterator[str]:
    """The folders above a path, nearest first and the root last."""
    while path:
        path = folder_of(path)
        yield path


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")
