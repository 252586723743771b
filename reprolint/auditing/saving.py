"""Keeps the runs that a forge showed, since forges delete them."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from reprolint.auditing.destination import Destination
from reprolint.readers.ci.runs import runs_as_text
from reprolint.remote.source import OnlineRuns


def save_runs(source: OnlineRuns, destination: str | os.PathLike[str], notify: Callable[[str], None]) -> None:
    path = Path(destination)
    # Half an answer could lack the very run that failed, and an empty one would overwrite the evidence.
    if source.failure:
        notify(f"{path} was not written, because {source.failure}.")
    elif not any(run.executions for run in source.seen) and path.exists():
        notify(f"{path} was left as it is, because this audit saw no run.")
    else:
        Destination(str(path), "file of saved runs", _are_saved_runs).write(runs_as_text(source.seen).encode())


def _are_saved_runs(text: str) -> bool:
    return bool(re.match(r'\{\s*"schema_version": \d+,\s*"workflow_runs":', text))
