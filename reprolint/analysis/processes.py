"""A run's events, process by process."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reprolint.analysis.utilities import SHELL
from reprolint.facts.code import Program
from reprolint.interpreter.events import Begin, End, Enter, Event, Leave


class Process(NamedTuple):
    program: Program
    events: list[Event]
    """Without those of the processes that it starts."""


def processes(events: Iterable[Event]) -> Iterator[Process]:
    """Each as it ends. Commands that run none of the repository's code are left out."""
    open_: list[Process] = []
    regions: list[Enter] = []
    for event in events:
        if type(event) is Begin:
            # A pipeline seeds the documents that it renders, as it does its other steps.
            open_.append(Process(event.program, [each for each in regions if each.mark == "seeded"]))
        elif type(event) is End:
            if (process := open_.pop()).program.language != SHELL:
                yield process
            del regions[len(regions) * bool(open_) :]
        elif open_:
            open_[-1].events.append(event)
            if type(event) is Enter:
                regions.append(event)
            elif type(event) is Leave:
                del regions[-1:]
