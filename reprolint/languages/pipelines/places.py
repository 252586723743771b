"""Paths as workflows write them."""

import posixpath

from reprolint.facts.ci import Caveat
from reprolint.facts.pipelines import ROOT
from reprolint.model.holes import HOLE
from reprolint.model.location import Location


def located(folder: str, written: str) -> str:
    """From the repository's root. A URL, an absolute path or one that starts with something unknown is kept."""
    if written.startswith(ROOT):
        folder, written = "", written.removeprefix(ROOT).lstrip("/")
    if "://" in written or written.startswith(("/", "~", HOLE)):
        return written
    path = posixpath.normpath(posixpath.join(folder, written))
    return "" if path == "." else path


def absent(path: str, place: Location) -> Caveat:
    name = "a file that is named only when it runs" if HOLE in path else f"{path}, which is not in the repository"
    return Caveat(f"the workflow takes steps from {name}", place)


def rooted(folder: str) -> str:
    return f"{ROOT}/{folder}" if folder else ROOT
