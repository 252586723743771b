"""The right to execute, where a reader would have to give it before the run."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from reprolint.checks.preflight.other_runs import may_be_made_executable
from reprolint.commands.model import Command
from reprolint.project import Project
from reprolint.readers.compiled import NATIVE
from reprolint.rerun.copies import is_inside


def started_by(project: Project, commands: Sequence[Command]) -> list[str]:
    """The study's files that are started by their paths."""
    files = (each.file(each.words[0]) for each in commands if "/" in "".join(each.words[:1]))
    paths = {*(each.path for each in files if each), *(each.started_file for each in commands)}
    return sorted(path for path in paths if path and project.exists(path))


def allow_execution(project: Project, copy: Path, commands: Sequence[Command]) -> list[str]:
    """As the preflight does: where git has no word on it, or a `chmod` may come first. Gives those that are started."""
    started = started_by(project, commands)
    by_the_run = {file.path for each in commands if each.name == "chmod" for file in map(each.file, each.words) if file}
    allowed = [name for name in _lacking_it(project, copy, started) if name not in by_the_run]
    for name in allowed:
        (copy / name).chmod(0o755)
    return [name for name in allowed if name in started]


def _lacking_it(project: Project, copy: Path, started: Sequence[str]) -> Iterator[str]:
    for name, entry in project.snapshot.entries.items():
        if entry.kind == "file" and (entry.executable is None or may_be_made_executable(project, name)):
            path = copy / name
            is_plain = is_inside(path, copy) and path.is_file() and not os.access(path, os.X_OK)
            if is_plain and (name in started or _can_be_started(path)):
                yield name


def _can_be_started(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4).startswith((b"#!", *NATIVE))
