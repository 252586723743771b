"""Recognises `reprolint compare`, and the copy of it that `reprolint fix` puts in a repository."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from reprolint.checks.verification.tables import table
from reprolint.commands.model import Command
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project
from reprolint.project.paths import name_of

VALUED = ("--rev", "--relative", "--absolute", "--ignore", "--format", "--output")
_FIRST_USAGE = "THIS_FILE [--relative 1e-6] [--absolute 1e-12] BASELINE NEW"


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()


def comparer_arguments(project: Project, command: Command) -> Sequence[str] | None:
    """None for any other command."""
    words = command.words
    if command.name == "reprolint" and words[1:2] == ("compare",):
        return words[2:]
    if command.name.startswith("python") and words[1:4] == ("-m", "reprolint", "compare"):
        return words[4:]
    if (path := _script_of(command)) and is_unedited_copy(project, path):
        script = next((at for at, word in enumerate(words) if name_of(word) == name_of(path)), None)
        return words[script + 1 :] if script else None
    return None


def outdated_copies(project: Project, commands: Iterable[Command]) -> Iterator[Finding]:
    """Edited or not. They still count as a comparison."""
    callers = {path: command for command in commands if (path := _script_of(command))}
    for path, command in callers.items():
        if _FIRST_USAGE in (project.text(path) or ""):
            message = f"{path} is an old copy of `reprolint compare`, which can call different results the same"
            yield Finding("comparer-outdated", message, Location(path, 1), related=(command.location,))


def is_unedited_copy(project: Project, path: str) -> bool:
    known = project.remembered("comparer fingerprint", path, lambda: fingerprint(project.text(path) or ""))
    return known in table("commands")["comparer-copies"]


def _script_of(command: Command) -> str | None:
    return command.programs[0].path if command.programs and command.name.startswith("python") else None
