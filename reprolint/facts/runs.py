"""Runs of a CI system, as its forge reports them."""

from datetime import datetime
from typing import Protocol

from msgspec import Struct

SUCCESS = "success"
SKIPPED = "skipped"
FAILURES = frozenset({"failure", "timed_out", "startup_failure"})
"""Every source words its conclusions in these terms. Any other one, such as `cancelled`, decides nothing."""


class RunsUnavailableError(Exception):
    """A source cannot say which runs there were. The message is a clause: "the forge's rate limit was reached"."""


class Execution(Struct, frozen=True):
    """One attempt at one job of a run."""

    name: str
    """As the forge displays it."""
    conclusion: str | None
    """None until it has finished."""
    attempt: int = 1
    finished: datetime | None = None
    steps: tuple[tuple[str, str | None], ...] = ()
    """(name, conclusion), where the forge lists them."""


class Run(Struct, frozen=True):
    id: str
    workflow: str
    """The path of the file that defines it, from the root of the repository."""
    commit: str
    """For a pull request, the head of its branch, which is not the commit that was tested."""
    event: str
    """`push`, `pull_request`, `schedule`, or the forge's own word for another cause."""
    started: datetime | None = None
    url: str = ""
    repository: str | None = None
    """`owner/name` of the repository that ran it."""
    source_repository: str | None = None
    """`owner/name` of the repository that the commit came from."""
    executions: tuple[Execution, ...] | None = None
    """None when its jobs were not listed."""


class CurrentRun(Struct, frozen=True):
    """The run that this audit is itself a part of."""

    id: str
    commit: str
    """The commit that it checked out: for a pull request, the merge commit."""


class RunSource(Protocol):
    """Both methods may raise RunsUnavailableError, and return runs in any order."""

    @property
    def is_file(self) -> bool:
        """Whether the runs come from a file that the caller gave, and not from the forge itself."""

    @property
    def current(self) -> CurrentRun | None: ...

    def runs_of(self, workflow: str, commit: str) -> tuple[Run, ...]:
        """The workflow's runs on a commit, and the current run if that is the commit it checked out."""

    def recent_runs(self, workflow: str) -> tuple[Run, ...]:
        """The workflow's latest runs, on any commit."""
