"""The files in which Stata finds a command, and whether each was installed or written for the project."""

import re
from collections import defaultdict

from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, name_of
from reprolint.support.patterns import deferred
from reprolint.tables.stata import package_of

_SUFFIXES = (".ado", ".scheme", ".mlib")
_IN_LETTER_FOLDER = deferred(r"(?:^|/)([a-z_])/\1[^/]*$", re.IGNORECASE)


def stem_of(path: str) -> str:
    """The name under which Stata finds the file. A scheme's file may do without its prefix."""
    stem, _, suffix = name_of(path).rpartition(".")
    return f"scheme-{stem.removeprefix('scheme-')}" if suffix == "scheme" else stem


@derived
def ado_files(project: Project) -> dict[str, list[str]]:
    """By the name that a need has."""
    found = defaultdict(list)
    for path in project.paths:
        if path.endswith(_SUFFIXES):
            found[stem_of(path)].append(path)
    return dict(found)


def homes_of(path: str) -> tuple[str, ...]:
    """The folders whose place on the search path makes Stata find the file: it also looks in `w/` for winsor2.ado."""
    folder = folder_of(path)
    return (folder, folder_of(folder)) if _IN_LETTER_FOLDER.search(path) else (folder,)


def is_installed(project: Project, path: str) -> bool:
    """Whether a Stata file belongs to a community package."""
    if not path.endswith((*_SUFFIXES, ".mata", ".do")):
        return False
    if path.endswith(".do"):
        return bool(_IN_LETTER_FOLDER.search(path)) and project.exists(_beside(folder_of(path), "stata.trk"))
    stem = stem_of(path)
    family = stem.partition("_")[0]
    return bool(
        package_of(stem)
        or (package_of(family) and family in ado_files(project))
        or stem.endswith("_maptile")
        or _IN_LETTER_FOLDER.search(path)
        or any(project.exists(_beside(path, stem + suffix)) for suffix in (".sthlp", ".hlp"))
    )


def _beside(path: str, name: str) -> str:
    return f"{folder_of(path)}/{name}".lstrip("/")
