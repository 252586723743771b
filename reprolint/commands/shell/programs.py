"""Runs a program from a shell, and takes its status and its output."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.commands import effects
from reprolint.commands.model import Command
from reprolint.commands.outcome import success_of

if TYPE_CHECKING:
    from reprolint.commands.shell.flow import Shell

TESTS = ("test", "[", "[[")
_QUESTIONS = (*TESTS, "grep", "egrep", "fgrep", "command", "which", "type", "hash")


def is_question(command: Command | None) -> bool:
    """Whether an exit status other than 0 is an ordinary answer from this command."""
    return command is not None and command.name in _QUESTIONS


def run_program(shell: Shell, command: Command) -> None:
    start = len(shell.ledger.commands)
    outcome = shell.session.execute(command)
    shell.last = _speaker(shell.ledger.commands[start:], command)
    if is_question(command):
        outcome = replace(outcome, passes=outcome.passes | success_of(start))
    shell.take(outcome, either_way=shell.asking or is_question(command))
    if command.stdout is None:
        shell.output.append(effects.output_of(shell.session, shell.last or command))


def _speaker(followed: Sequence[Command], command: Command) -> Command | None:
    """Whose output it is: the wrapped command's, but a script's or a detached container's own."""
    if not followed:
        return None
    is_detached = bool(followed[0].started) and not {"-d", "--detach", "-dit", "-itd", "-dt"}.isdisjoint(command.words)
    return followed[0] if is_detached or followed[-1].location.path != command.location.path else followed[-1]
