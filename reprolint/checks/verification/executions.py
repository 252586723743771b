"""Finds a job among the executions of a run, by the names that the forge displays."""

import re
from collections.abc import Collection
from datetime import UTC, datetime

from msgspec import Struct

from reprolint.facts.ci import Job
from reprolint.facts.runs import FAILURES, SKIPPED, SUCCESS, Execution, Run
from reprolint.model.holes import HOLE

UNLISTED = "unlisted"
_LONGEST_NAME = 100
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Outcome(Struct, frozen=True):
    run: Run
    conclusion: str
    """That of the worst leg, or UNLISTED when the run does not say how its jobs ended."""
    legs: tuple[Execution, ...] = ()

    @property
    def recency(self) -> tuple[datetime, int, str]:
        """A run that was started again can finish after a newer one."""
        finished = max((leg.finished for leg in self.legs if leg.finished), default=self.run.started or _LONG_AGO)
        return finished, len(self.run.id), self.run.id

    def step_ran(self, name: str) -> bool | None:
        """None when the forge lists no such step. Steps that share a name must all have run."""
        legs = [[ended for shown, ended in leg.steps if is_shown_as(name, shown)] for leg in self.legs]
        return any(set(leg) == {SUCCESS} for leg in legs) if any(legs) else None


def outcome_of(job: Job, run: Run, other_names: Collection[str]) -> Outcome | None:
    """None when the job has not finished an execution in this run. `other_names` are those of the other jobs."""
    if run.executions is None:
        return Outcome(run, UNLISTED)
    legs: list[Execution] = []
    complete = True
    for name in job.display_names:
        shown = [execution for execution in run.executions if is_shown_as(name, execution.name)]
        if HOLE in name:
            shown = [execution for execution in shown if execution.name not in other_names]
        latest = _latest_finished(shown)
        complete = complete and bool(latest) and all(leg.conclusion not in (None, SKIPPED) for leg in latest)
        legs += latest
    ends = {leg.conclusion for leg in legs if leg.conclusion} - {SUCCESS, SKIPPED}
    if ends:
        return Outcome(run, min(ends & FAILURES or ends), tuple(legs))
    return Outcome(run, SUCCESS, tuple(legs)) if complete and legs else None


def _latest_finished(executions: list[Execution]) -> list[Execution]:
    """For each name, its last attempt that finished, or else the one that is still going."""
    attempts: dict[str, int] = {}
    for execution in executions:
        if execution.conclusion:
            attempts[execution.name] = max(execution.attempt, attempts.get(execution.name, 0))
    return [each for each in executions if each.attempt == attempts.get(each.name, each.attempt)]


def is_shown_as(name: str, shown: str) -> bool:
    if len(shown) == _LONGEST_NAME and shown.endswith("...") and name.startswith(shown[:-3]):
        return True
    # YAML reads a bare 3.10 as the number 3.1.
    first, *rest = re.sub(r"(?<=\d\.\d)0+\b", "", name).split(HOLE)
    shown = re.sub(r"(?<=\d\.\d)0+\b", "", shown)
    if not rest:
        return shown == first
    position = len(first)
    for part in rest[:-1]:
        if (found := shown.find(part, position)) < 0:
            return False
        position = found + len(part)
    return shown.startswith(first) and shown[position:].endswith(rest[-1])
