"""Starts a shell on a script, a `-c` string or its input."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.commands.effects import CHANNELS
from reprolint.commands.model import Command
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import absolute, on_host
from reprolint.commands.session import Session
from reprolint.commands.shell.builtins import shell_options
from reprolint.commands.shell.flow import Shell
from reprolint.commands.shell.scope import ARGUMENTS, Scope
from reprolint.commands.shell.states import Value
from reprolint.facts.ci import Signal
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.shell import parse

SHELLS = ("sh", "bash", "dash", "ash", "zsh", "ksh")
PIPED_IN = "it runs a script that is piped in"


def inside(command: Command, location: Location | None = None) -> Command:
    """The setting for what a command goes on to run."""
    return replace(
        command,
        words=(),
        location=location or command.location,
        via=(*command.via, command.location),
        stdout=_anchored(command, command.stdout),
        stdin=_anchored(command, command.stdin),
        programs=(),
        started_file=None,
        substituted=(),
        unfollowed=None,
        images=(),
        started=(),
    )


def _anchored(command: Command, word: str | None) -> str | None:
    """A redirection as it reads from any folder and any container."""
    file = command.file(word) if word else None
    return on_host(file.path) if file and file.private_to is None else word and absolute(word, command.cwd)


def _started(session: Session, setting: Command, shell: Sequence[str], arguments: Sequence[str]) -> Shell:
    name = arguments[0] if arguments else shell[0]
    values: dict[str, Value] = {**setting.variables, **shell_options(shell[1:])[0]}
    values |= {"PWD": setting.cwd, "0": name, "BASH_SOURCE": name, ARGUMENTS: tuple(arguments[1:])}
    return Shell(session, setting, Scope(values, set(setting.variables)), is_bash=shell[0].endswith("bash"))


def run_text(
    session: Session, setting: Command, text: str, shell: Sequence[str], arguments: Sequence[str] = ()
) -> Outcome:
    """Run text that starts at the setting's location. The arguments begin with `$0`."""
    return _started(session, setting, shell, arguments).finish(parse(text))


def run_step(session: Session, setting: Command, text: str, shell: Sequence[str], signals: Sequence[Signal]) -> Outcome:
    """Run the script of a CI step. It counts as failing where what it reports makes a later step fail."""
    started = _started(session, setting, shell, ())
    started.signals = signals
    started.scope.shared.update(CHANNELS if signals else {})
    return started.finish(parse(text))


def capture(session: Session, setting: Command, text: str) -> tuple[Outcome, str]:
    """Run text for what it prints."""
    shell = _started(session, replace(setting, stdout=None), ("sh",), ())
    return shell.finish(parse(text)), "".join(shell.output)


def run_shell(session: Session, command: Command) -> Outcome:
    _, letters, operands = shell_options(command.words[1:])
    shell = command.words[: len(command.words) - len(operands)]
    operands = operands[1:] if operands[:1] in (("--",), ("-",)) else operands
    if "n" in letters or "--version" in shell:
        return session.record(command)
    if "c" in letters and operands:
        return session.record(command).then(run_text(session, inside(command), operands[0], shell, operands[1:]))
    if operands and "s" not in letters:
        return run_file(session, command, operands, shell)
    return _run_input(session, command, shell, operands)


def _run_input(session: Session, command: Command, shell: Sequence[str], arguments: Sequence[str]) -> Outcome:
    if command.input_text:
        setting = inside(command, replace(command.location, line=command.input_text.line))
        setting = replace(setting, input_text=None, piped_from=None)
        return session.record(command).then(
            run_text(session, setting, command.input_text.text, shell, ("sh", *arguments))
        )
    if path := input_file(command):
        return run_file(session, command, (path, *arguments), shell)
    return session.record(command, PIPED_IN if command.piped_from else None)


def input_file(command: Command) -> str | None:
    """The file that a command reads as its input, by `<` or from `cat`."""
    source = command.piped_from
    return source.words[1] if source and source.name == "cat" and len(source.words) == 2 else command.stdin


def run_file(session: Session, command: Command, arguments: Sequence[str], shell: Sequence[str]) -> Outcome:
    path = session.find(command, arguments[0])
    text = session.project.text(path) if path else None
    if path is None or text is None:
        return session.record(command, missing(arguments[0]))
    setting = inside(command, Location(path, 1))
    return session.record(command).then(run_text(session, setting, text, shell, arguments))


def missing(word: str) -> str:
    if HOLE in word:
        return "the name of what it runs is only known when it runs"
    return f"it runs {word}, which is not among the repository's files there"


def shebang(text: str) -> tuple[str, ...]:
    """The interpreter's name and its options, from a script's first line."""
    return tuple(word if index else word.rpartition("/")[2] for index, word in enumerate(started_with(text)))


def started_with(text: str) -> tuple[str, ...]:
    """The same, with the interpreter's folder where the line gives one."""
    words = text.partition("\n")[0][2:].split() if text.startswith("#!") else []
    if words and words[0].endswith("/env"):
        words = [word for word in words[1:] if word != "-S"]
    return tuple(words)
