"""Comments that are meant to waive a rule, and cannot."""

from collections.abc import Iterator, Sequence

from reprolint.languages import FORMATS
from reprolint.model.location import Location
from reprolint.model.results import Finding, Result
from reprolint.model.rules import why_not_waivable
from reprolint.project import Problem, Project
from reprolint.readers.formats import Format

_WAIVERS: Format[tuple[tuple[str, int], ...]] = Format("readers.waivers:read_waivers")


def waivers_in(project: Project, path: str) -> tuple[tuple[str, int], ...]:
    """That a file holds none is a fact like any other, so the cache knows it."""
    found = project.peek(path, _WAIVERS)
    return () if found is None or isinstance(found, Problem) else found


def check(results: Sequence[Result], project: Project) -> Iterator[Finding]:
    """In the code that was read, and in each other file with a finding on one of its lines."""
    places = (place for each in results if isinstance(each, Finding) for place in (each.location, *each.repeats))
    paths = {place.path for place in places if place and place.line}
    for path in sorted(paths | project.consulted.intersection(project.matching(FORMATS))):
        for rule, line in waivers_in(project, path):
            if fault := why_not_waivable(rule):
                yield Finding("waiver-unusable", f"the comment {fault}", Location(path, line), subject=rule)
