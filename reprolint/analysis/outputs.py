"""The files that the code writes, and the lines that write each."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator

from reprolint.analysis.runs import study
from reprolint.analysis.steps import Step
from reprolint.interpreter.events import Begin, Event, Include, Write
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.support.wildcards import Haystack

RENDERED = (".md", ".html", ".tex", ".pdf", ".docx")
_MOST_CALLERS = 3


@derived
def outputs(project: Project) -> dict[str, tuple[Location, ...]]:
    """By path. One whose name cannot be worked out, and that fits no committed file, keeps a `*`."""
    return outputs_of(project, study(project).steps)


def outputs_of(project: Project, steps: Iterable[Step], *, really: bool = False) -> dict[str, tuple[Location, ...]]:
    """With `really`, without what would be written only under other settings."""
    found: dict[str, dict[Location, None]] = defaultdict(dict)
    for step in steps:
        for path, places in _written(project, step.events, really):
            found[path] |= dict.fromkeys(places)
    exact = {path for path in found if HOLE not in path}
    haystack = Haystack(names := list(exact), HOLE)
    for pattern in sorted(found.keys() - exact):
        writers = found.pop(pattern)
        if not any(writers.keys() <= found[names[number]].keys() for number in haystack.fitting(pattern)):
            for path in committed_like(project, pattern) or [pattern.replace(HOLE, "*")]:
                found[path] |= writers if path not in exact else {}
    return {path: tuple(found[path]) for path in sorted(found)}


def _written(project: Project, events: list[Event], really: bool) -> Iterator[tuple[str, list[Location]]]:
    starts: set[Location] = set()
    """The lines that run whole files. Those that call a helper share in its writes, and these do not."""
    for event in events:
        if type(event) is Include:
            starts.add(event.place)
        elif type(event) is Begin:
            starts.update(event.via)
            yield from _rendered(project, event)
        elif type(event) is Write and event.path.inside and not event.under("namesake"):
            if really and event.under("other-settings"):
                continue
            path = event.path.inside
            if not event.is_guess or "." in posixpath.basename(path):
                last = max((at for at, place in enumerate(event.via) if place in starts), default=-1)
                yield path, [event.place, *event.via[last + 1 :][::-1][:_MOST_CALLERS]]


def _rendered(project: Project, begin: Begin) -> Iterator[tuple[str, list[Location]]]:
    """A document's header chooses among the formats, so only a committed one is known to be its output."""
    stem = posixpath.splitext(begin.program.path)[0]
    for suffix in RENDERED if begin.program.kind == "document" else ():
        if project.exists(stem + suffix) and stem + suffix != begin.program.path:
            yield stem + suffix, [Location(begin.program.path, 1)]


def committed_like(project: Project, pattern: str) -> list[str]:
    """Only where enough is known for a likeness to be more than chance: a folder and a suffix, or part of a name."""
    folder, name = posixpath.split(pattern)
    stem, suffix = posixpath.splitext(name)
    if not (stem.strip(f"{HOLE}_-.") or (folder.strip(f"{HOLE}/") and suffix)):
        return []
    depth = pattern.count("/")
    paths = (project.paths[number] for number in _searchable(project).fitting(pattern))
    return [path for path in paths if path.count("/") == depth]


@derived
def _searchable(project: Project) -> Haystack:
    return Haystack(project.paths, HOLE)
