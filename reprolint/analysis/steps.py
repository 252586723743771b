"""A step of a run: how far it got, and where it belongs among the others."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from reprolint.analysis.codebase.scripts import MASTER
from reprolint.analysis.stops import Stop
from reprolint.facts.code import Program
from reprolint.interpreter.events import (
    End,
    Event,
    FileEvent,
    Include,
    Lacking,
    MakeDir,
    Path,
    Probe,
    Read,
    Write,
)
from reprolint.model.holes import HOLE
from reprolint.project.paths import folder_of, name_of
from reprolint.support.patterns import deferred

_NUMBER = deferred(r"(?i)(?:step|part|script|s)?[-_ ]?(\d+(?:[._]\d+)*[a-z]?)(?![\da-z])")


class Step(Struct, frozen=True):
    """A script that is started by hand, or the whole of a command that the repository gives."""

    path: str
    events: list[Event]
    stops: list[Stop]
    folder: str = ""
    """Where it is started, from the top."""
    program: Program | None = None

    @property
    def loaded(self) -> list[str]:
        return list(dict.fromkeys(path for event in self.events if type(event) is End for path in event.loaded))


def wants(step: Step) -> int:
    return len(step.stops) + sum(type(each) is Lacking for each in step.events)


def misses(step: Step) -> tuple[int, ...]:
    """Worst first: lacking scripts, paths out of the repository, stops, those of them at inputs, and new outputs."""
    wanting = [stop.event for stop in step.stops if stop.rule.startswith(("missing", "data-path"))]
    stops = len(wanting) + sum(isinstance(event, FileEvent) and bool(event.path.foreign) for event in wanting)
    scripts = sum(isinstance(event, Include) for event in wanting)
    climbs = sum(isinstance(event, FileEvent) and _climbs_out(event.path) for event in wanting)
    new = sum(type(event) is Write and event.found == "absent" for event in step.events)
    return scripts, climbs, stops, sum(stop.rule == "missing-input" for stop in step.stops), new


def may_find_no_steps(step: Step) -> bool:
    """A master script that runs what a listing gives finds nothing in the wrong folder, and ends quietly."""
    lists = any(type(each) is Probe and "*" in each.path.absolute for each in step.events)
    return lists and bool(MASTER.search(name_of(step.path)))


def _climbs_out(path: Path) -> bool:
    return bool(path.foreign) and path.written.startswith("..")


def depends_on_the_folder(step: Step) -> bool:
    paths = (event.path for event in step.events if isinstance(event, FileEvent))
    return any((not path.foreign or _climbs_out(path)) and not path.written.startswith(HOLE) for path in paths)


def name_order(path: str) -> list[tuple[bool, list[tuple[int, str]], str]]:
    """Numbered names come first, by their numbers."""
    key = []
    for name in path.split("/"):
        number = _NUMBER.match(name)
        parts = (
            [(int(digits[:9]), letter) for digits, letter in re.findall(r"(\d+)([a-z]?)", number[1])] if number else []
        )
        key.append((not number, parts, name.lower()))
    return key


def is_numbered(path: str) -> bool:
    return bool(_NUMBER.match(name_of(path)))


def _is_numbered_after(path: str, other: str) -> bool:
    is_a_series = is_numbered(path) and is_numbered(other) and folder_of(path) == folder_of(other)
    return is_a_series and name_order(path)[-1][1] > name_order(other)[-1][1]


def _remakers(steps: Sequence[Step], writers: Mapping[str, str]) -> dict[str, list[str]]:
    """For each step, those that compute a committed file which it reads, from inputs that owe nothing to it."""
    reads, writes = (
        {step.path: {each.path.absolute for each in step.events if isinstance(each, kind)} for step in steps}
        for kind in (Read, Write)
    )
    return {
        path: [
            writer
            for writer in map(writers.get, sorted(own))
            if writer and reads[writer] and reads[writer].isdisjoint(writes[path] | writes[writer])
        ]
        for path, own in reads.items()
    }


def by_needs(steps: Sequence[Step]) -> list[str]:
    """A script that reads what another writes goes after it, unless the numbers of both say otherwise."""
    writers: dict[str, str] = {}
    for step in reversed(steps):
        paths = [event.path for event in step.events if isinstance(event, (Write, MakeDir))]
        writers |= {name: step.path for path in paths for name in (path.absolute, path.foreign) if name}
    remakers = _remakers(steps, writers)
    needs: dict[str, list[str]] = {step.path: [] for step in steps}
    for step in steps:
        lacking = (stop.detail or stop.subject for stop in step.stops if stop.rule.startswith("missing"))
        wanted = [*map(writers.get, lacking), *remakers[step.path]]
        needs[step.path] += [
            path for path in wanted if path and path != step.path and not _is_numbered_after(path, step.path)
        ]
        made = (
            writers.get(event.path.absolute) for event in step.events if type(event) is Read and event.found == "made"
        )
        needs[step.path] += [path for path in made if path and path != step.path]
    order: dict[str, None] = {}

    def place(path: str, chain: tuple[str, ...]) -> None:
        for other in needs[path] if path not in order and len(chain) < 50 else ():
            if other not in chain:
                place(other, (*chain, path))
        order.setdefault(path)

    for path in needs:
        place(path, ())
    return list(order)
