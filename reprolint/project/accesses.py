"""The files and URLs that a program reads and writes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Literal, TypeVar

from msgspec import Struct

from reprolint.facts.code import Call, Constant, Definition, Joined, Name, Program, Value
from reprolint.facts.texts import owner_of
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.index import index_of
from reprolint.project.values import FindCallers, texts
from reprolint.support.resources import library_table

T = TypeVar("T")
Kind = Literal["read", "write"]

_R_MAPS = dict.fromkeys(("lapply", "sapply", "map", "map_df", "map_dfr", "ldply"), (None,))
_R_FIRST_NAMES = ("x", "object", "obj", "data", "text")


class Access(Struct, frozen=True):
    kind: Kind
    paths: tuple[str, ...]
    """The possible paths or URLs as written, with UNRESOLVED for each part that cannot be worked out."""
    call: Call
    definition: Definition | None
    location: Location


class Argument(Struct, frozen=True):
    """Where a function takes something, as the table says it."""

    position: int | None
    names: tuple[str, ...]
    is_owner: bool

    @classmethod
    def described(cls, description: object) -> Argument:
        words = str(description).split()
        position = next((int(word) for word in words if word.isdecimal()), None)
        return cls(position, tuple(word for word in words if not word.isdecimal()), "self" in words)

    def of(self, call: Call) -> Value | None:
        if self.is_owner:
            return owner_of(call)
        # In R, an argument that is named gives up its position to the next.
        shifted = (
            self.position and call.argument(None, *_R_FIRST_NAMES) is not None and call.argument(self.position) is None
        )
        return call.argument(0 if shifted else self.position, *self.names)


class _Entry(Struct, frozen=True):
    kind: Kind
    path: Argument
    mode: Argument | None
    folder: Argument | None


def accesses(project: Project, program: Program, callers: FindCallers | None = None) -> tuple[Access, ...]:
    """In the order of their lines, whether or not the function that holds them is ever called."""
    known = _known(project)
    key = id(program), callers
    if key not in known:
        table = _entries(program.language)
        found = (
            access
            for definition, call, entry in (*listed_calls(project, program, table), *_mapped(project, program, table))
            for access in _accesses_of(project, program, definition, call, entry, callers)
        )
        # Keeping the program keeps its id its own.
        known[key] = program, tuple(sorted(found, key=lambda access: access.call.line))
    return known[key][1]


def _mapped(
    project: Project, program: Program, table: Mapping[str, Sequence[_Entry]]
) -> Iterator[tuple[Definition | None, Call, _Entry]]:
    """`lapply(files, read.csv)` reads its first argument."""
    for definition, call, _ in listed_calls(project, program, _R_MAPS) if program.language == "r" else ():
        if isinstance(function := call.argument(1, "FUN", ".f"), Name):
            yield from (
                (definition, call, entry)
                for entry in table.get(function.dotted.rpartition("::")[2], ())
                if entry.kind == "read"
            )


@derived
def _known(project: Project) -> dict[tuple[int, FindCallers | None], tuple[Program, tuple[Access, ...]]]:
    return {}


@cache
def _entries(language: str) -> dict[str, list[_Entry]]:
    entries: dict[str, list[_Entry]] = {}
    for group in library_table("files.yaml").get(language, ()):
        kind: Kind = "write" if "writes" in group else "read"
        mode, folder = (Argument.described(group[key]) if key in group else None for key in ("mode", "folder"))
        for function in group[f"{kind}s"].split():
            entries.setdefault(function, []).append(_Entry(kind, Argument.described(group["path"]), mode, folder))
    return entries


def listed_calls(
    project: Project, program: Program, table: Mapping[str, Sequence[T]]
) -> Iterator[tuple[Definition | None, Call, T]]:
    """The calls of the functions that a table names as files.yaml does, each with the table's entry."""
    for function, calls in calls_of(project, program).items() if table else ():
        entries = table.get(function) or table.get(_short(function))
        if entries and not any(definition.name == function for definition in program.definitions):
            yield from ((definition, call, entry) for definition, call in calls for entry in entries)


@cache
def _short(function: str) -> str:
    _, dot, method = function.rpartition(".")
    return function.partition("::")[2] or dot + method


def calls_of(project: Project, program: Program) -> Mapping[str, list[tuple[Definition | None, Call]]]:
    """By function."""
    return index_of(project, program).calls


def _accesses_of(
    project: Project,
    program: Program,
    definition: Definition | None,
    call: Call,
    entry: _Entry,
    callers: FindCallers | None,
) -> Iterator[Access]:
    path = entry.path.of(call)
    if path is None or (isinstance(path, Constant) and not (path.value and isinstance(path.value, str))):
        return
    if entry.folder and (folder := entry.folder.of(call)):
        path = Joined((folder, Constant("/"), path))
    paths = texts(project, program, path, definition, call.line, callers)
    kinds = [entry.kind]
    if entry.mode and (mode := entry.mode.of(call)):
        modes = texts(project, program, mode, definition, call.line)
        if entry.path.is_owner and not all(set(text) <= set("rwaxbt+") for text in modes):
            return  # Some other `open`, which takes a name first.
        kinds = ["write" if text[:1] in ("w", "a", "x") else "read" for text in modes]
    for kind in dict.fromkeys(kinds):
        yield Access(kind, paths, call, definition, program.at(call.line))
