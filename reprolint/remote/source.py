"""The runs of any forge, asked for sparingly and remembered."""

from collections.abc import Callable
from functools import cache
from typing import Protocol

from msgspec.structs import replace

from reprolint.facts.runs import CurrentRun, Execution, Run, RunsUnavailableError
from reprolint.remote.http import HttpError
from reprolint.support.errors import MalformedError

MOST_RUNS = 10
"""Each run's jobs cost a request, and a scheduled workflow has hundreds of runs on one commit."""


class Forge(Protocol):
    """Each method may raise HttpError. Runs come without their executions."""

    @property
    def current(self) -> CurrentRun | None: ...

    def runs_on(self, commit: str) -> list[Run]:
        """Those of every workflow, the last to be active first, and the current run if it checked that commit out."""

    def latest_runs(self, workflow: str) -> list[Run]: ...

    def executions(self, run: str) -> tuple[Execution, ...]: ...


class OnlineRuns:
    is_file = False

    def __init__(self, forge: Forge | None, failure: str | None = None) -> None:
        self.current = forge.current if forge else None
        self.failure = failure
        """Once the forge has failed, it is asked nothing more."""
        self._forge = forge
        self._seen: dict[str, Run] = {}
        self._on = cache(lambda commit: self._ask(lambda forge: forge.runs_on(commit)))
        self._latest = cache(lambda workflow: self._ask(lambda forge: forge.latest_runs(workflow)))

    @property
    def seen(self) -> tuple[Run, ...]:
        return tuple(self._seen.values())

    def runs_of(self, workflow: str, commit: str) -> tuple[Run, ...]:
        runs = [run for run in self._on(commit) if run.workflow == workflow]
        bare = [run for run in runs[:MOST_RUNS] if self._seen[run.id].executions is None]
        filled = self._ask(lambda forge: [replace(run, executions=forge.executions(run.id)) for run in bare])
        self._seen |= {run.id: run for run in filled}
        return tuple(self._seen[run.id] for run in runs)

    def recent_runs(self, workflow: str) -> tuple[Run, ...]:
        return tuple(run for run in self._latest(workflow) if run.workflow == workflow)

    def _ask(self, question: Callable[[Forge], list[Run]]) -> list[Run]:
        if self._forge and not self.failure:
            try:
                runs = question(self._forge)
            except HttpError as error:
                self.failure = str(error)
            except MalformedError as error:
                self.failure = f"the forge's answer {error.message}"
            else:
                self._seen = {run.id: run for run in runs} | self._seen
                return runs
        raise RunsUnavailableError(self.failure)
