"""Tables of results that code reads if they are there, and then fills in where they stop."""

from collections.abc import Collection, Iterator, Sequence

from reprolint.analysis.runs import Study, study
from reprolint.analysis.steps import wants
from reprolint.analysis.stores import Writes, may_be_by_hand, waits_for_itself
from reprolint.interpreter.events import Download, Event, Exit, Probe, Write
from reprolint.project import Project

_MOST_TRIED = 8
"""The study is followed again for each."""


def resumed(project: Project, events: Sequence[Event], inputs: Collection[str]) -> Iterator[str]:
    """Those of the `inputs` that the run changes, and would write from nothing just as well."""
    asked = {each.path.inside for each in events if type(each) is Probe}
    # One that is written only where it is absent may stand in for data, and is a matter for `stores`.
    changed = {each.path.inside for each in events if type(each) is Write and not waits_for_itself(each)}
    tables = (each for each in inputs if each in asked and each in changed and not may_be_by_hand(project, each))
    for path in sorted(tables)[:_MOST_TRIED]:
        run = Study(project, without=path).run
        afresh = [event for step in run for event in step.events]
        writes = Writes(afresh)
        own = (each for each in afresh if type(each) is Write and each.path.inside == path)
        is_written = any(not each.under("other-settings") and writes.may_happen(each) for each in own)
        stops = any(type(each) is Exit and each.fails and each.always for each in afresh)
        if (
            is_written
            and not (stops or _holds_downloads(afresh, path))
            and sum(map(wants, run)) <= sum(map(wants, study(project).run))
        ):
            yield path


def _holds_downloads(events: Sequence[Event], path: str) -> bool:
    """The code downloads something between its look for the file and a write of it, as for a cache of answers."""
    places = [at for at, each in enumerate(events) if isinstance(each, (Probe, Write)) and each.path.inside == path]
    return Download in map(type, events[places[0] : places[-1]])
