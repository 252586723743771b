"""Programs that run the command in their words: `sudo`, `timeout`, `conda run`, `uv run` ..."""

from __future__ import annotations

import re
from functools import cache
from itertools import dropwhile, takewhile
from typing import Any

from msgspec.structs import replace

from reprolint.commands.model import Cause, Command
from reprolint.commands.options import Options, pairs, read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import absolute
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.commands.tasks import task_named
from reprolint.model.holes import HOLE
from reprolint.project.paths import name_of
from reprolint.readers.locks import SCRIPT_HEADER
from reprolint.support.resources import library_table

_HOME_OPTIONS = ("-d", "--home", "--home-dir")
_Entry = dict[str, Any]

AS_SCRIPT = "--script"
"""Ends the words of a launcher that goes by the header of the file that it runs."""


@cache
def _table() -> dict[str, list[tuple[list[str], _Entry]]]:
    table: dict[str, list[tuple[list[str], _Entry]]] = {}
    for entry in library_table("command-wrappers.yaml")["wrappers"]:
        for name in entry["names"]:
            program, *subcommand = name.split()
            table.setdefault(program, []).append((subcommand, entry))
    return table


def run(session: Session, command: Command) -> Outcome | None:
    """None when the command wraps no other."""
    if command.name == "find":
        return _run_for_each(session, command)
    for subcommand, entry in _table().get(command.name, ()):
        valued = [*entry.get("valued", ()), *entry.get("folder", ()), *entry.get("script", ())]
        words = read_options(command.words[1:], valued).operands if subcommand else command.words[1:]
        if list(words[: len(subcommand)]) != subcommand:
            continue
        before = command.words[1 : len(command.words) - len(words)]
        options = read_options((*before, *words[len(subcommand) :]), valued, anywhere="script" in entry)
        if not options.has(*entry.get("unless", ())) and (inner := _inner(entry, options)):
            return _follow(session, command, entry, options, inner)
    return None


def launcher_is(words: tuple[str, ...], quality: str) -> bool:
    """Whether the table says so of a command's launcher."""
    entries = _table().get(name_of(words[0]), ())
    return any(entry.get(quality) and set(subcommand) <= set(words) for subcommand, entry in entries)


def _run_for_each(session: Session, command: Command) -> Outcome | None:
    """`find ... -exec COMMAND {} ;`"""
    after = tuple(dropwhile(lambda word: word not in ("-exec", "-execdir"), command.words))[1:]
    words = tuple(word.replace("{}", HOLE) for word in takewhile(lambda word: word not in (";", "+"), after))
    if not words:
        return None
    inner = replace(command, words=words, cwd=HOLE if "-execdir" in command.words else command.cwd)
    outcome = session.execute(inner)
    outcome = session.ledger.optional(outcome, Cause("`find` may find nothing to run it on", command.location))
    if after[len(words) :][:1] == ("+",):
        return outcome
    return session.ledger.ignored(
        outcome,
        Cause(
            "`find -exec ... ;` succeeds when its command fails",
            command.location,
            "Use a `for` loop under `set -e` in place of `find`.",
        ),
    )


def _inner(entry: _Entry, options: Options) -> tuple[str, ...]:
    if script := options.last(*entry.get("script", ())):
        return "bash", "-c", script
    words = options.operands[entry.get("operands", 0) :] if entry.get("operands") != "all" else ()
    if "items" in entry and words:
        if mark := options.last(*entry["items"]):
            return tuple(word.replace(mark, HOLE) for word in words)
        return *words, HOLE
    return words


def _home_of(session: Session, command: Command, user: str) -> str:
    earlier = (*(command.container.image.build if command.container else ()), *session.ledger.commands)
    for words in (each.words[1:] for each in earlier if each.name in ("useradd", "adduser") and user in each.words):
        if home := read_options(words, _HOME_OPTIONS, anywhere=True).last(*_HOME_OPTIONS):
            return home
    return "/root" if user == "root" else f"/home/{user}"


def _as_another_user(session: Session, command: Command, entry: _Entry, options: Options) -> Command:
    named = [each for each in options.operands if each != "-"] if entry.get("operands") else []
    user = options.last(*entry["user"]) or next(iter(named), "root").partition(":")[0]
    is_login = not set(entry.get("login", ())).isdisjoint(command.words)
    if not is_login and (command.container is None or options.has(*entry.get("keeps-home", ()))):
        return replace(command, user=user)
    home = _home_of(session, command, user)
    return replace(
        command, user=user, cwd=home if is_login else command.cwd, variables={**command.variables, "HOME": home}
    )


def _follow(session: Session, command: Command, entry: _Entry, options: Options, words: tuple[str, ...]) -> Outcome:
    inner = replace(command, cwd=absolute(options.last(*entry.get("folder", ())) or ".", command.cwd))
    inner = _as_another_user(session, inner, entry, options) if "user" in entry else inner
    own = Outcome()
    if entry.get("launcher"):
        cut = len(command.words) - len(words)
        launcher = command.words[:cut] if command.words[cut:] == words else command.words
        if entry.get("headers") and _has_header(session, inner, words[0]):
            launcher = (*launcher, AS_SCRIPT)
        own = session.record(replace(command, words=launcher))
        inner = replace(inner, launchers=(*command.launchers, launcher))
    while words and re.match(r"\w+=", words[0]):
        inner, words = replace(inner, variables={**inner.variables, **pairs(words[:1])}), words[1:]
    if not words:
        return own if entry.get("launcher") else session.record(command)
    commands, first = session.ledger.commands, len(session.ledger.commands)
    outcome = _run_inner(session, replace(inner, words=words), entry, options)
    if entry.get("runs-files"):
        commands[first : first + 1] = [replace(each, started_file=None) for each in commands[first : first + 1]]
    if "detached" in entry and not options.has(*entry["detached"]):
        reason = f"`{command.name}` does not wait for it, so its exit status is lost"
        outcome = session.ledger.ignored(outcome, Cause(reason, command.location))
    # Where the launcher fails, its command does too.
    return own.then(outcome)


def _has_header(session: Session, command: Command, word: str) -> bool:
    path = session.find(command, word)
    return bool(path and SCRIPT_HEADER.matches(path) and session.project.read(path, SCRIPT_HEADER))


def _run_inner(session: Session, command: Command, entry: _Entry, options: Options) -> Outcome:
    if "tasks" in entry and (task := task_named(session, command, entry["tasks"])):
        script, location, cwd = task
        setting = replace(scripts.inside(command, location), cwd=cwd)
        return scripts.run_text(session, setting, script, ("sh", "-e"), command.words)
    words = command.words
    if options.has(*entry.get("module", ())):
        words = ("python", "-m", *words)
    elif options.has(*entry.get("python", ())) or (entry.get("runs-files") and words[0].endswith(".py")):
        words = ("python", *words)
    elif entry.get("runs-files") and "/" not in words[0][:2] and session.find(command, words[0]):
        words = (f"./{words[0]}", *words[1:])
    return session.execute(replace(command, words=words))
