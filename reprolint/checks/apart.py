"""Runs checks on other cores while the rest go on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

from reprolint.checks.codebase import codebase
from reprolint.checks.guard import Guarded
from reprolint.model.results import Result
from reprolint.project import Problem, Project
from reprolint.project.footprint import Footprint

_WORTH_A_PROCESS = 15_000
"""Lines of analysis code."""


class _Outcome(NamedTuple):
    results: list[Result]
    consulted: set[str]
    problems: dict[str, Problem]
    footprint: Footprint


@contextmanager
def started(checks: Sequence[Guarded], project: Project) -> Iterator[Callable[[], list[list[Result]]]]:
    """Gives the function that gives each check's results. It runs a check itself if no other process has.

    Checks hear of each other through `project.problems`, so those of another process count only if nobody changed it.
    """
    problems = dict(project.problems)
    elsewhere: dict[Guarded, Callable[[], _Outcome | None]] = {}

    def results_of(check: Guarded) -> list[Result]:
        outcome = elsewhere[check]() if check in elsewhere and project.problems == problems else None
        if outcome is None or outcome.problems != problems:
            return check(project)
        project.consulted |= outcome.consulted
        project.footprint.add(outcome.footprint)
        return outcome.results

    with ExitStack() as stack:
        # Two processes would share one position in an archive's file.
        is_shareable = project.snapshot.origin.kind != "archive"
        if is_shareable and sum(program.size for program in codebase(project).analysis) > _WORTH_A_PROCESS:
            from reprolint.support.forks import aside, cores

            for check in checks if cores() > 1 else ():
                elsewhere[check] = stack.enter_context(aside(partial(_run, check, project)))
        yield lambda: [results_of(check) for check in checks]


def _run(check: Guarded, project: Project) -> _Outcome:
    return _Outcome(check(project), project.consulted, project.problems, project.footprint)
