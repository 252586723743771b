"""The commands that act on the shell itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.commands.model import Command
from reprolint.commands.options import read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import absolute
from reprolint.commands.session import DEEPEST
from reprolint.commands.shell.conditions import arithmetic
from reprolint.commands.shell.programs import run_program
from reprolint.commands.shell.scope import ARGUMENTS, BACKGROUND, ERREXIT, INHERIT_ERREXIT, PIPEFAIL
from reprolint.commands.shell.states import State, States, Status, Value
from reprolint.facts import shell as sh
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.shell import parse
from reprolint.support.patterns import deferred

if TYPE_CHECKING:
    from reprolint.commands.shell.flow import Shell

BY_STATE = ("exit", "return", "true", "false", ":")
"""Those whose operands, or whose very name (`if $failed`), often depend on an earlier failure."""

_FOLDERS = "-folders"
_COUNTER = deferred(r"\s*(?:(\w+)\s*(\+\+|--|[+|-]?=(?!=))(.*)|(\+\+|--)(\w+)\s*)", re.DOTALL)
_PROFILES = deferred(r"(activate|conda\.sh|mamba\.sh|rc|profile|/env|os-release|/etc/environment|aliases)$")


def shell_options(words: Sequence[str]) -> tuple[dict[str, Value], str, tuple[str, ...]]:
    """The settings that the options of `set` or `sh` make, their letters, and the operands."""
    settings: dict[str, Value] = {}
    letters, rest = "", list(words)
    while rest and re.fullmatch(r"[-+][-\w]+", rest[0]) and rest[0] != "--":
        word = rest.pop(0)
        value = "on" if word[0] == "-" else ""
        for letter in "" if word.startswith("--") else word[1:]:
            letters += letter
            if letter == "e":
                settings[ERREXIT] = value
            elif letter in "oO" and rest and (name := "-" + rest.pop(0)) in (ERREXIT, PIPEFAIL, INHERIT_ERREXIT):
                settings[name] = value
    return settings, letters, tuple(rest)


def by_state(shell: Shell, words: Mapping[State, tuple[str, ...]]) -> None:
    states = shell.scope.states
    name = words[states.usual[0]][0]
    codes = {state: _code(words[state], state) for state in words}
    is_usual = any(state.plain and code != 0 for state, code in codes.items())
    entries = []
    for state, bits in states:
        if codes[state] in (0, None):
            entries.append((state.ending(Status.OK), bits))
            shell.ledger.lose(bits if state.status is Status.FAILED else 0, shell.excuse)
        if codes[state] != 0:
            # Where the script may fail here in any case, only the conditions that led here are to blame.
            blamed = 0 if state.plain else bits & shell.deciding if is_usual and codes[state] else bits
            entries.append((state.ending(Status.FALSE), bits & ~blamed))
            entries += [(state.ending(Status.FAILED), blamed)] if blamed else []
    shell.scope.states = States(entries)
    if name == "exit":
        shell.exited += shell.scope.states
    elif name == "return":
        shell.jumps.returned += shell.scope.states
    if name in ("exit", "return"):
        shell.scope.states = States()


def _code(words: tuple[str, ...], state: State) -> int | None:
    match words:
        case ["exit" | "return"]:
            return state.status.value
        case ["exit" | "return", code, *_]:
            return int(code) % 256 if re.fullmatch(r"-?[0-9]{1,9}", code) else None
        case ["true" | ":", *_]:
            return 0
        case ["false", *_]:
            return 1
    return None


def call_function(shell: Shell, command: Command) -> None:
    body, location = shell.functions[command.words[0]]
    shell.locals.append({})
    _enter(shell, command, body, location, {ARGUMENTS: command.words[1:]})
    for name, value in shell.locals.pop().items():
        shell.scope.set(name, value)


def _enter(shell: Shell, command: Command, body: sh.Node, start: Location, values: Mapping[str, Value]) -> None:
    """Run a function or a sourced file, with some variables changed for its duration."""
    if len(command.via) >= DEEPEST:
        shell.take(shell.session.stop_at_limit(command, f"calls are nested more than {DEEPEST} deep"))
        return
    scope = shell.scope
    outer = {name: scope.value(name) or () for name in values}
    returned, shell.jumps.returned = shell.jumps.returned, States()
    setting = replace(command, location=start, via=(*command.via, command.location), substituted=())
    with shell.within(setting), shell.branch():
        for name, value in values.items():
            scope.set(name, value)
        shell.run(body)
    scope.states += shell.jumps.returned
    shell.jumps.returned = returned
    for name, value in outer.items():
        scope.set(name, value)


def _source(shell: Shell, command: Command) -> None:
    word = "".join(command.words[1:2])
    path = shell.session.find(command, word)
    text = shell.session.project.text(path) if path else None
    if path is None or text is None or word.endswith("bin/activate"):
        if word.endswith("bin/activate"):
            shell.scope.set("VIRTUAL_ENV", absolute(f"{word}/../..", command.cwd))
            shell.scope.exported.add("VIRTUAL_ENV")
        reason = None if _PROFILES.search(word) else "it reads a script that is not in the repository"
        shell.take(shell.session.record(command, reason))
        return
    outcome = shell.session.record(command)
    shell.take(Outcome(outcome.ran))
    values: dict[str, Value] = {ARGUMENTS: command.words[2:]} if command.words[2:] else {}
    _enter(shell, command, parse(text), Location(path, 1), {**values, "BASH_SOURCE": word})
    shell.scope.states += States(
        (State(False, Status.FAILED, state.values), outcome.fails) for state in shell.scope.states.usual
    )


def _eval(shell: Shell, command: Command) -> None:
    text = " ".join(command.words[1:])
    if not text.startswith(HOLE):
        _enter(shell, command, parse(text), command.location, {})
    elif any({"hook", "shell.bash", "init"} & set(source.words) for source in command.substituted):
        shell.succeed()
    else:
        shell.take(shell.session.record(command, "`eval` runs text that is only known when it runs"))


def _exec(shell: Shell, command: Command) -> None:
    if len(command.words) == 1:
        shell.succeed()
        return
    run_program(shell, replace(command, words=command.words[1:]))
    shell.exited += shell.scope.states
    shell.scope.states = States()


def _set(shell: Shell, command: Command) -> None:
    settings, letters, operands = shell_options(command.words[1:])
    if operands:
        settings[ARGUMENTS] = operands[operands[0] == "--" :]
    if "a" in letters:
        shell.scope.exported.update(name for name in shell.scope.shared if name.isupper())
    _assign(shell, settings)


def _shopt(shell: Shell, command: Command) -> None:
    _assign(shell, {INHERIT_ERREXIT: "on"} if {"-s", "inherit_errexit"} <= set(command.words) else {})


def _assign(shell: Shell, values: Mapping[str, Value]) -> None:
    for name, value in values.items():
        shell.scope.set(name, value)
    shell.succeed()


def _cd(shell: Shell, command: Command) -> None:
    word = next(iter(read_options(command.words[1:], ()).operands), "~")
    folder = shell.scope.text("OLDPWD") if word == "-" else HOLE if word[:1] == "~" else word
    if word.partition("/")[0] == "~" and (home := shell.scope.text("HOME")).startswith("/"):
        folder = home + word[1:]
    stack = tuple(shell.scope.value(_FOLDERS) or ())
    if command.name == "popd":
        folder, stack = (stack or (HOLE,))[-1], stack[:-1]
    elif command.name == "pushd":
        stack = (*stack, command.cwd)
    if (
        (file := command.file(folder))
        and (entry := shell.session.project.snapshot.entries.get(file.path))
        and entry.kind == "file"
    ):
        # `cd "${0%/*}"`, in a script that is started by its bare name, means the folder that it is in already.
        folder = "."
    _assign(shell, {"PWD": absolute(folder, command.cwd), "OLDPWD": command.cwd, _FOLDERS: stack})


def _shift(shell: Shell, command: Command) -> None:
    count = arithmetic("".join(command.words[1:]) or "1", shell.scope.value)
    arguments = tuple(shell.scope.value(ARGUMENTS) or ())
    is_open = count is None or arguments[-1:] == (HOLE,)
    _assign(shell, {ARGUMENTS: (count is not None and arguments[count:]) or ((HOLE,) if is_open else ())})


def _unset(shell: Shell, command: Command) -> None:
    shell.scope.exported.difference_update(command.words)
    _assign(shell, {name: () for name in command.words[1:] if name.isidentifier()})


def _read(shell: Shell, command: Command) -> None:
    if command.name == "getopts" and not shell.scope.value(ARGUMENTS):
        shell.succeed()
        shell.scope.states = shell.scope.states.map(lambda state: state.ending(Status.FALSE))
        return
    for name in command.words[1:]:
        if name.isidentifier():
            shell.scope.set(name, HOLE)
    shell.take(Outcome(), either_way=shell.asking)


def _let(shell: Shell, command: Command) -> None:
    expression, result = " ".join(command.words[1:]), "({})"
    name = ""
    if match := _COUNTER.fullmatch(expression):
        name, operator = match[1] or match[5], match[2] or match[4]
        expression = match[3] if operator == "=" else f"{name} {operator[0]} ({(match[3] or '').strip() or 1})"
        # `n++` gives the old value, and so fails when that was 0.
        result = name if match[2] in ("++", "--") else result
    shell.drop_status()
    entries = []
    for state, bits in shell.scope.states:
        lookup = partial(shell.scope.value_in, state)
        number, truth = arithmetic(expression, lookup), arithmetic(result.format(expression), lookup)
        changed = state.setting(name, HOLE if number is None else str(number)) if name else state
        statuses = (Status.OK, Status.FALSE) if truth is None else (Status.OK if truth else Status.FALSE,)
        entries += [(changed.ending(status), bits) for status in statuses]
    shell.scope.states = States(entries)


def _trap(shell: Shell, command: Command) -> None:
    for signal in command.words[2:]:
        signal = "EXIT" if signal == "0" else signal.upper()
        if command.words[1] in ("", "-"):
            shell.traps.pop(signal, None)
        else:
            shell.traps[signal] = parse(command.words[1]), command.location
    shell.succeed()


def _wait(shell: Shell, command: Command) -> None:
    shell.succeed()
    if len(command.words) > 1:
        waiting, others = shell.scope.states.split(lambda state: state.value(BACKGROUND) is not None)
        shell.scope.states = others + waiting.undecided()


def _leave_loop(shell: Shell, command: Command) -> None:
    shell.succeed()
    if command.name == "break":
        shell.jumps.broken += shell.scope.states
    else:
        shell.jumps.continued += shell.scope.states
    shell.scope.states = States()


BUILTINS: dict[str, Callable[[Shell, Command], None]] = {
    **dict.fromkeys(("source", "."), _source),
    **dict.fromkeys(("cd", "pushd", "popd"), _cd),
    **dict.fromkeys(("read", "mapfile", "readarray", "getopts"), _read),
    **dict.fromkeys(("break", "continue"), _leave_loop),
    "eval": _eval,
    "exec": _exec,
    "let": _let,
    "set": _set,
    "shift": _shift,
    "shopt": _shopt,
    "trap": _trap,
    "unset": _unset,
    "wait": _wait,
}
