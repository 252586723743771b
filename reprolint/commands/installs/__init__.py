"""Reads what a command installs, by the table in rules/libraries/installers.yaml."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from reprolint.commands.installs.code import installations_in_code
from reprolint.commands.installs.model import Installation, Requested, Selection, absolute, files_at, is_on
from reprolint.commands.model import Command
from reprolint.commands.options import options_in
from reprolint.facts.locks import PartKind
from reprolint.model.git import COMMIT
from reprolint.model.holes import HOLE
from reprolint.project import Project
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table
from reprolint.tables.spelling import folded

__all__ = ["Installation", "Requested", "installations"]

Entry = Mapping[str, Any]

_VALUED = (
    "valued",
    "project",
    "lock_option",
    "lists",
    "constraints",
    "packages",
    "upgraded",
    "into",
    "output",
    "omits",
    "with_extras",
    "with_groups",
    "without_extras",
    "without_groups",
)
_GROUPS: set[PartKind] = {"default", "group", "optional"}
_LOCAL = deferred(r"[./~]|file:|[^:@]*(\.whl|\.tar\.gz|\.zip|\.deb|/)(\[.*\])?$")
_NAMED = deferred(r"(?:[\w-]+::)?([A-Za-z0-9][\w.+-]*)(?:\[.*?\])?\s*((?:[=<>!~@].*?)?)\s*(?:;.*)?")
_EXACT = deferred(r"===?\s*[^*,]+|=[^=]+=.+|@.*\b[0-9a-f]{40}\b.*|@\d[\w.]*")
_VIRTUAL_PROGRAMS = deferred(r"(.*env[^/]*)/bin/?")


def installations(command: Command, project: Project | None = None) -> tuple[Installation, ...]:
    """With the project, sourced files are followed and a lock is also looked for in the folders above."""
    name = re.sub(r"[\d.]*(\.exe)?$", "", command.name)
    for program, subcommand, action in _actions().get(name, ()):
        line = _read_line(command, subcommand, {**program, **action})
        if line:
            lasting = () if line.has("unless") else (_installation(command, line, project),)
            return *lasting, *_passing(command, line, project)
    return tuple(installations_in_code(command, project))


@cache
def _actions() -> Mapping[str, list[tuple[Entry, list[str], Entry]]]:
    actions: dict[str, list[tuple[Entry, list[str], Entry]]] = defaultdict(list)
    for program in library_table("installers.yaml")["programs"]:
        for name in program["names"]:
            actions[name] += [(program, words.split(), action) for words, action in program["actions"].items()]
    return dict(actions)


class _Line(Struct, frozen=True):
    """A command line, read by one entry of the table."""

    entry: Entry
    options: list[tuple[str, str]]
    operands: list[str]

    def values(self, role: str) -> list[str]:
        given = self.operands if self.entry.get("operands") == role else []
        return [*given, *(value for option, value in self.options if option in self.entry.get(role, ()))]

    def has(self, role: str) -> bool:
        if self.entry.get(role) is True or self.values(role):
            return True
        return any(f"{option}={value}" in self.entry.get(role, ()) for option, value in self.options)


def _read_line(command: Command, subcommand: list[str], entry: Entry) -> _Line | None:
    valued = {option for role in _VALUED for option in entry.get(role, ())}
    preset = ((option, command.variables.get(name, "")) for name, option in entry.get("variables", {}).items())
    options = [(option, value) for option, value in preset if (value if option in valued else is_on(value))]
    operands: list[str] = []
    rest = iter(command.words[1:])
    for word in rest:
        if word.startswith("-") and word != "-":
            options += options_in(word, rest, valued)
        elif entry.get("operands") == "command" and len(operands) == len(subcommand):
            break
        elif word:
            operands.append(word)
    return _Line(entry, options, operands[len(subcommand) :]) if operands[: len(subcommand)] == subcommand else None


def _installation(command: Command, line: _Line, project: Project | None) -> Installation:
    entry = line.entry
    home = _project_folder(command, line, project)
    paths = [absolute(command, home, path) for path in line.values("lists")]
    if entry.get("locked") and not (entry.get("alone") and line.operands):
        named = [*line.values("lock_option"), *(line.operands if entry.get("operands") == "lock" else ())]
        paths += [absolute(command, path) for path in named] or [absolute(command, home, entry["lock"])]
    words = [*line.values("packages"), *line.values("upgraded")]
    if entry["ecosystem"] == "pypi" and HOLE in words and (listed := _read_out(command)):
        words, paths = [word for word in words if word != HOLE], [*paths, *listed]
    upgrades = line.has("upgrade") or line.has("upgraded") or (line.has("replace") and not line.has("keep"))
    output = next(iter(line.values("output")), entry.get("writes", command.stdout))
    return Installation(
        entry["tool"],
        entry["ecosystem"],
        command,
        command.location,
        files=files_at(command, paths, project),
        paths=tuple(paths),
        constraints=files_at(command, line.values("constraints"), project),
        packages=tuple(_requested(word, entry["ecosystem"]) for word in words if not _LOCAL.match(word)),
        omits=tuple(line.values("omits")),
        selection=_selection(line) if "usual_parts" in entry else None,
        is_exact=line.has("exact") and not line.has("inexact"),
        projects=tuple(word for word in words if _LOCAL.match(word)),
        upgrades=upgrades,
        resolves=(line.has("resolve") and not line.has("keep")) or (upgrades and not words and not paths),
        resolves_before=0 if line.has("keep") else entry.get("resolve_before", 0),
        apart=line.has("apart"),
        folder=_folder(command, line, home),
        exported_to=(absolute(command, output) if output else "-") if line.has("exports") else None,
    )


def _passing(command: Command, line: _Line, project: Project | None) -> tuple[Installation, ...]:
    entry = {key: line.entry[key] for key in ("tool", "ecosystem")} | line.entry.get("passing", {})
    own = _Line(entry, line.options, [])
    is_asked = own.has("packages") or own.has("lists")
    return (replace(_installation(command, own, project), is_passing=True),) if is_asked else ()


def _selection(line: _Line) -> Selection:
    def names(role: str) -> frozenset[str]:
        return frozenset(folded(name) for value in line.values(role) for name in re.split("[ ,]+", value))

    kinds: set[PartKind] = set(line.entry["usual_parts"]) - (_GROUPS if line.has("no_groups") else set())
    kinds |= _GROUPS if line.has("all_groups") else set()
    kinds |= set() if line.has("no_main") else {"main"}
    kinds |= {"extra"} if line.has("all_extras") else set()
    refused_groups = names("without_groups") | ({"dev"} if line.has("no_dev") else set())
    return Selection(
        frozenset(kinds), names("with_extras"), names("with_groups"), names("without_extras"), refused_groups
    )


def _read_out(command: Command) -> list[str]:
    """The lists whose lines become its arguments, through `xargs` or `$(cat ...)`."""
    source = command.piped_from
    if source and source.name == "cat":
        return [absolute(source, word) for word in source.words[1:]]
    return [absolute(command, command.stdin)] if command.stdin else []


def _requested(word: str, ecosystem: str) -> Requested:
    named = _NAMED.fullmatch(word)
    if not named or HOLE in named[1]:
        egg = re.search(r"#egg=([\w.-]+)|/([\w.-]+?)(?:\.git)?(?:@[^/]*)?$", word)
        return Requested(egg and (egg[1] or egg[2]), word, f"@{word}", bool(COMMIT.search(word)))
    if ecosystem == "system":
        return Requested(named[1], word, named[2], bool(re.match(r"=[^*]+$", named[2]) or re.search(r"-\d+\.", word)))
    return Requested(named[1], word, named[2], bool(_EXACT.fullmatch(named[2])))


def _project_folder(command: Command, line: _Line, project: Project | None) -> str:
    active = command.variables.get(line.entry.get("project_variable", ""), ".")
    start = absolute(command, (line.values("project") or [active])[-1])
    folder = start = posixpath.dirname(start) if start.endswith(".toml") else start
    while project and line.entry.get("upward") and folder.strip("/"):
        if (lock := command.file(f"{folder}/{line.entry['lock']}")) and project.exists(lock.path):
            return folder
        folder = posixpath.dirname(folder)
    return start


def _folder(command: Command, line: _Line, home: str) -> str | None:
    entry, variables = line.entry, command.variables
    if into := line.values("into"):
        return absolute(command, into[-1])
    if entry.get("virtual"):
        return _virtual_environment(command, {option for option, _ in line.options})
    if "library" not in entry or ("library_if" in entry and not is_on(variables.get(entry["library_if"]))):
        return None
    return absolute(command, home, variables.get(entry.get("library_variable", "")) or entry["library"])


def _virtual_environment(command: Command, options: set[str]) -> str | None:
    variables = command.variables
    if "--user" in options:
        return absolute(command, "~/.local")
    if "--system" in options:
        return None
    own, _, _ = (command.interpreter or command.words[0]).rpartition("/bin/")
    first = _VIRTUAL_PROGRAMS.fullmatch(variables.get("PATH", "").partition(":")[0])
    for folder in (own if command.name != "uv" else None, variables.get("VIRTUAL_ENV"), first and first[1]):
        if folder:
            return None if folder.startswith("/usr") and "env" not in folder else absolute(command, folder)
    return absolute(command, ".venv") if command.name == "uv" else None
