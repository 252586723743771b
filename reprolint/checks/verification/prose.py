"""Whether two commits differ in nothing but prose, so that a run on one speaks for the other."""

import re
from collections.abc import Collection

from reprolint.project.paths import name_of
from reprolint.readers.formats import MEGABYTE
from reprolint.readers.text import decode
from reprolint.snapshot.base import History, Snapshot
from reprolint.support.errors import UnreadableError

_NAME = re.compile(
    r"((readme|licen[cs]e)([-_][\w-]+|\.[a-z]{2}(?=\.))?|copying|notice|citation|authors|changelog|news|contributing"
    r"|code_of_conduct)(\.(md|markdown|txt|rst|cff|bib))?",
    re.IGNORECASE,
)
# A script, a chunk that knitr, Quarto or MyST would run, or the header of a notebook kept as text.
_CODE = re.compile(
    r"\A#!|^[ \t]*(`{3,}|:{3,})\s*\{(r|python|julia|bash|code-cell)\b|^(jupytext|kernelspec):", re.MULTILINE
)


def only_prose_differs(history: History, ancestor: str, commit: str, in_use: Collection[str]) -> bool:
    """`in_use` holds the files that the job reads, writes or compares, which are never prose."""
    changed = history.changed_between(ancestor, commit)
    if changed is None or any(path in in_use or not _NAME.fullmatch(name_of(path)) for path in changed):
        return False
    return all(_is_text(history.at(side), path) for side in (ancestor, commit) for path in changed)


def _is_text(snapshot: Snapshot, path: str) -> bool:
    if path not in snapshot.entries:
        return True
    try:
        return snapshot.entries[path].kind == "file" and not _CODE.search(decode(snapshot.read(path, 4 * MEGABYTE)))
    except UnreadableError:
        return False
