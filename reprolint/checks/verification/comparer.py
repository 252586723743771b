"""Recognises `reprolint compare`, and the copy of it that `reprolint fix` puts in a repository."""

import hashlib
from collections.abc import Sequence

from reprolint.checks.verification.tables import table
from reprolint.commands.model import Command
from reprolint.project import Project
from reprolint.project.paths import name_of

VALUED = ("--rev", "--relative", "--absolute")


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()


def _fingerprint_of(project: Project, path: str) -> str:
    return project.remembered("comparer fingerprint", path, lambda: fingerprint(project.text(path) or ""))


def comparer_arguments(project: Project, command: Command) -> Sequence[str] | None:
    """None for any other command."""
    words = command.words
    if command.name == "reprolint" and words[1:2] == ("compare",):
        return words[2:]
    if not command.name.startswith("python"):
        return None
    if words[1:4] == ("-m", "reprolint", "compare"):
        return words[4:]
    for program in command.programs[:1]:
        script = next((at for at, word in enumerate(words) if name_of(word) == name_of(program.path)), None)
        if script and _fingerprint_of(project, program.path) in table("commands")["comparer-copies"]:
            return words[script + 1 :]
    return None
