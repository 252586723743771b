"""The tables and figures that the paper includes, and that no code writes."""

import posixpath
import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.analysis.outputs import outputs
from reprolint.analysis.runs import study
from reprolint.interpreter.events import GaveUp, Write
from reprolint.interpreter.files import may_fit
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project
from reprolint.readers.text import line_at
from reprolint.support.patterns import deferred

_INCLUDED = deferred(
    r"(?m)^[^%\n]*?(?:\\(?:includegraphics|input|include|estauto|estwide)\*?(?:\[[^\]\n]*\])?\{([^}#\\\n]+)\}"
    r"""|!\[[^\]\n]*\]\(([^)\s:]+)|include_graphics\(["']([^"'\n]+)["']\s*[,)])"""
)
_EXHIBIT = deferred(r"(?i)(?<![a-z])(fig(ure)?s?|tab(le)?s?|plots?|graphs?|results?|outputs?)(?![a-z])")
_DRAWN_BY_HAND = deferred(r"(?i)logo|diagram|schem|photo|screenshot|flow|dag|design|concept|icon|orcid")
_SOURCES = (".tex", ".qmd", ".rmd", ".rnw")


def unwritten_exhibits(project: Project) -> Iterator[Finding]:
    """Only where all of the code was followed and some of the paper's exhibits are known to be its work."""
    events = [event for step in study(project).steps for event in step.events]
    if any(type(event) is GaveUp for event in events):
        return
    written = {_stem(path) for path in outputs(project)}
    vague = {_stem(event.path.written) for event in events if type(event) is Write and HOLE in event.path.written}
    for path in project.paths:
        if (
            path.lower().endswith(_SOURCES)
            and codebase(project).role(path) != "shelved"
            and path not in outputs(project)
        ):
            included = _included(project.text(path) or "")
            if any(_stem(name) in written for name, _ in included):
                for name, line in included:
                    if _stem(name) not in written and not any(may_fit(_stem(name), each) for each in vague):
                        message = f"{name} is in the paper, and no code was seen to write it"
                        yield Finding("exhibit-without-code", message, Location(path, line), subject=name)


def _included(text: str) -> list[tuple[str, int]]:
    found = ((next(filter(None, each.groups())).strip(), each.end()) for each in _INCLUDED.finditer(text))
    return [
        (name, line_at(text, at)) for name, at in found if _EXHIBIT.search(name) and not _DRAWN_BY_HAND.search(name)
    ]


def _stem(path: str) -> str:
    """Papers are often kept apart from the outputs, and LaTeX adds the suffix."""
    return re.sub(r"\.[a-z]{2,4}$", "", posixpath.basename(path.replace("\\", "/")).lower())
