"""Keeps the runs that a forge showed, since forges delete them."""

import os
from collections.abc import Callable
from pathlib import Path

from reprolint.readers.ci.runs import runs_as_text
from reprolint.remote.source import OnlineRuns
from reprolint.support.errors import UsageError


def save_runs(source: OnlineRuns, destination: str | os.PathLike[str], notify: Callable[[str], None]) -> None:
    path = Path(destination)
    # Half an answer could lack the very run that failed, and an empty one would overwrite the evidence.
    if source.failure:
        notify(f"{path} was not written, because {source.failure}.")
    elif not any(run.executions for run in source.seen) and path.exists():
        notify(f"{path} was left as it is, because this audit saw no run.")
    else:
        try:
            path.write_text(runs_as_text(source.seen), encoding="utf-8", newline="\n")
        except OSError as error:
            raise UsageError(f"{path} cannot be written: {error.strerror}.") from None
