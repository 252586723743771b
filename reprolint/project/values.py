"""The texts that a value may have, followed through variables, parameters, options and files, in any language."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from msgspec import Struct

from reprolint.facts.code import Assignment, Call, Computed, Constant, Definition, Name, Program, Return, Value
from reprolint.facts.texts import MAX_STEPS, NOT_KNOWN, UNRESOLVED, Evaluator, Texts, distinct, owner_of
from reprolint.project import Project, derived
from reprolint.project.configuration import LOADS_SETTINGS, settings_in
from reprolint.project.index import (
    Index,
    index_of,
)
from reprolint.project.modules import included_files, local_modules, programs_at
from reprolint.project.own_code import stata_programs
from reprolint.project.paths import is_within, join, parents
from reprolint.support.patterns import deferred

MAX_DEPTH = 16
_MOST_CALLERS = 12


_WRAPS_SETTINGS = deferred(r"(?:EasyDict|AttrDict|[Mm]unch(?:ify)?|Box|Namespace|DictConfig)$")

CallSite = tuple[Program, Definition | None, Call]
FindCallers = Callable[[Program, Definition], Iterable[CallSite]]


def texts(
    project: Project,
    program: Program,
    value: Value,
    definition: Definition | None = None,
    line: int | None = None,
    callers: FindCallers | None = None,
    read_lists: bool = False,
) -> tuple[str, ...]:
    """At least one text, with UNRESOLVED for each part that cannot be worked out.

    `definition` is the function that the value stands in. With its `line`, assignments that come later or have been
    overwritten are left out. `__file__` and `here()` give paths from the repository's root. With `callers`, a
    parameter is followed into other files too. With `read_lists`, R's `readLines()` and `scan()` give the lines of a
    committed file.
    """
    follower = _ListFollower if read_lists else _Follower
    return follower(project, _Place(index_of(project, program), definition, line), callers).texts(value) or NOT_KNOWN


class _Place(Struct, frozen=True):
    index: Index
    definition: Definition | None = None
    line: int | None = None
    caller: tuple[_Place, Call] | None = None
    """The call by which the definition was entered, where that is known."""


_Binding = tuple[_Place, Value]


class _Follower(Evaluator):
    def __init__(self, project: Project, place: _Place, callers: FindCallers | None = None) -> None:
        super().__init__()
        self._callers = callers
        self._project = project
        self._place = place
        self._open: list[Value] = []

    def name(self, dotted: str) -> Texts:
        if dotted == "__file__":
            return (self._place.index.program.path,)
        return self._follow(list(self._bindings(self._place, dotted, 0)))

    def result(self, call: Call) -> Texts:
        function = call.function.rpartition("::")[2]
        if function in ("glob.glob", "glob.iglob", "Sys.glob"):
            return distinct(text.replace("*", UNRESOLVED) for text in self.texts(call.argument(0)))
        if function.endswith((".glob", ".rglob", ".iterdir")):
            names = [text.replace("*", UNRESOLVED) for text in self.texts(call.argument(0))]
            return distinct(f"{folder}/{name}" for folder in self.texts(owner_of(call)) for name in names)
        if function == "dir_ls" or (function in ("list.files", "dir") and call.argument(None, "full.names")):
            suffix = re.search(r"\.\w+(?=\$?$)", "".join(self.texts(call.argument(1, "pattern", "glob"))))
            folders = self.texts(call.argument(0, "path") or Constant("."))
            return distinct(f"{folder}/{UNRESOLVED}{suffix[0] if suffix else ''}" for folder in folders)
        if function == "file_in":
            return self.any_of(call.arguments)
        return self._follow(self._returned(self._place, call))

    def _returned(self, place: _Place, call: Call) -> list[_Binding]:
        for index, name in ((place.index, call.function), *self._elsewhere(place.index, call.function)):
            if definition := index.definitions.get(name):
                returns = (statement for statement in definition.body if isinstance(statement, Return))
                return [(_Place(index, definition, end.line, (place, call)), end.value) for end in returns]
        return []

    def _follow(self, bindings: list[_Binding]) -> Texts:
        if not bindings or len(self._open) > MAX_DEPTH:
            return NOT_KNOWN
        before = self._place
        found: list[str] = []
        for self._place, value in bindings[:MAX_STEPS]:
            self._open.append(value)
            found += self.texts(value)
            self._open.pop()
        self._place = before
        return distinct(found)

    def _bindings(self, place: _Place, dotted: str, depth: int) -> Iterator[_Binding]:
        """The expressions that a name may stand for."""
        self.steps += 1
        if depth > MAX_DEPTH or self.steps > MAX_STEPS:
            return
        for source in (self._in_scope, self._in_other_files, self._as_member, self._as_option, self._as_target):
            if bindings := list(source(place, dotted, depth + 1)):
                yield from bindings
                return

    def _in_scope(self, place: _Place, dotted: str, depth: int) -> Iterator[_Binding]:
        index, scope = place.index, place.definition
        for assignment in reversed([found for owner, found in index.assignments.get(dotted, ()) if owner is scope]):
            if self._comes_before(assignment, place.line):
                yield _Place(index, scope, assignment.line, place.caller), assignment.value
                if place.line is not None and not assignment.conditional:
                    return
        if scope is None:
            return
        if dotted in dict(scope.parameters):
            sites = self._callers(index.program, scope) if self._callers and not place.caller else ()
            afar = [
                (_Place(index_of(self._project, other), owner, call.line), call)
                for other, owner, call in islice(sites, _MOST_CALLERS)
            ]
            yield from _arguments(place, scope, dotted, afar)
        elif dotted.startswith("self."):
            owner = scope.name.rpartition(".")[0]
            for method, assignment in index.assignments.get(dotted, ()):
                if method and method is not scope and method.name.startswith(f"{owner}."):
                    yield _Place(index, method, assignment.line), assignment.value
            yield from self._in_class(index, f"{owner}.{dotted.removeprefix('self.')}")
        elif not any(owner is scope for owner, _ in index.assignments.get(dotted, ())):
            outer = index.enclosing(scope)
            while outer and outer.bases is not None:
                outer = index.enclosing(outer)
            yield from self._in_scope(_Place(index, outer), dotted, depth)

    def _comes_before(self, assignment: Assignment, line: int | None) -> bool:
        """In `x = x + "a"`, the assignment being followed is not the one that its own `x` means."""
        if line is not None and assignment.line != line:
            return assignment.line < line
        return isinstance(assignment.value, Constant) or not any(assignment.value is value for value in self._open)

    def _in_class(self, index: Index, dotted: str) -> Iterator[_Binding]:
        owner, _, attribute = dotted.rpartition(".")
        for scope, assignment in index.assignments.get(attribute, ()):
            if scope and scope.name == owner and scope.bases is not None:
                yield _Place(index, scope, assignment.line), assignment.value

    def _in_other_files(self, place: _Place, dotted: str, depth: int) -> Iterator[_Binding]:
        if place.definition and dotted.partition(".")[0] in dict(place.definition.parameters):
            return
        for index, name in self._elsewhere(place.index, dotted):
            yield from self._bindings(_Place(index), name, depth)

    def _elsewhere(self, index: Index, dotted: str) -> Iterator[tuple[Index, str]]:
        """The programs that may hold a name, each with what it calls it."""
        program = index.program
        files = [(path, dotted) for path, _ in included_files(self._project, program)]
        for need in index.needs_by_top(dotted):
            prefix = need.name if need.name.endswith(".") else f"{need.name}."
            if dotted.startswith(prefix) or need.members == (("*", "*"),):
                name = dotted.removeprefix(prefix)
                member, _, rest = name.partition(".")
                for path in local_modules(self._project, program, need) or ():
                    is_member = path.endswith((f"/{member}.py", f"/{member}/__init__.py")) and rest
                    files.append((path, rest if is_member else name))
        if program.language == "stata" and dotted.startswith("$"):
            files += ((path, dotted) for path in _setters(self._project, program, dotted))
        for path, name in dict.fromkeys(files):
            for other in programs_at(self._project, path):
                if other.language == program.language:
                    yield index_of(self._project, other), name

    def _as_member(self, place: _Place, dotted: str, depth: int) -> Iterator[_Binding]:
        """An attribute of a class, or an entry of a dictionary, a list or any call with named arguments."""
        owner, _, key = dotted.rpartition(".")
        yield from self._in_class(place.index, dotted)
        for where, value in self._bindings(place, owner, depth) if owner else ():
            yield from self._entry(where, value, key, depth)

    def _entry(self, place: _Place, value: Value | None, key: str, depth: int) -> Iterator[_Binding]:
        if isinstance(value, Name):
            yield from self._bindings(place, f"{value.dotted}.{key}", depth)
        elif isinstance(value, Computed) and value.operator == "dict":
            pairs = zip(value.operands[::2], value.operands[1::2], strict=True)
            yield from ((place, entry) for name, entry in pairs if name == Constant(key))
        elif not isinstance(value, Call) or depth > MAX_DEPTH or self.steps > MAX_STEPS:
            return
        elif LOADS_SETTINGS.search(value.function):
            yield from self._setting(place, value, key, depth)
        elif _WRAPS_SETTINGS.search(value.function) and (inner := value.argument(0, "**")):
            yield from self._entry(place, inner, key, depth + 1)
        elif (entry := value.argument(None, key)) is not None:
            yield place, entry
        else:
            self.steps += 1
            yield from self._in_class(place.index, f"{value.function}.{key}")
            for where, returned in self._returned(place, value):
                yield from self._entry(where, returned, key, depth + 1)

    def _setting(self, place: _Place, call: Call, key: str, depth: int) -> Iterator[_Binding]:
        by_profile = call.function == "config::get"
        file = call.argument(None if by_profile else 0, "file", "path") or Constant("config.yml")
        for written in self._follow([(place, file)]):
            settings = settings_in(self._project, place.index.program.path, written)
            for _, section in self._entry(place, settings, "default", depth) if by_profile else [(place, settings)]:
                yield from self._entry(place, section, key, depth)

    def _as_target(self, place: _Place, dotted: str, depth: int) -> Iterator[_Binding]:
        if place.definition is None and dotted in place.index.targets:
            yield place, place.index.targets[dotted]

    def _as_option(self, place: _Place, dotted: str, depth: int) -> Iterator[_Binding]:
        owner, _, key = dotted.rpartition(".")
        if owner and key in place.index.options:
            scope, default = place.index.options[key]
            yield _Place(place.index, scope), default


class _ListFollower(_Follower):
    def result(self, call: Call) -> Texts:
        if call.function.rpartition("::")[2] not in ("readLines", "read_lines", "scan"):
            return super().result(call)
        written, folders = self.texts(call.argument(0, "con", "file")), parents(self._place.index.program.path)
        paths = (join(folder, written[0]) for folder in folders if len(written) == 1)
        path = next((path for path in paths if path and self._project.exists(path)), None)
        if path is None or call.argument(None, "skip", "n", "nlines", "n_max"):
            return NOT_KNOWN
        self._project.consulted.add(path)
        lines = (line.partition("#")[0].strip() for line in (self._project.text(path) or "").split("\n"))
        return distinct(filter(None, lines)) or NOT_KNOWN


@derived
def _stata_globals(project: Project) -> dict[str, dict[str, None]]:
    files: dict[str, dict[str, None]] = defaultdict(dict)
    for program in stata_programs(project):
        for statement in program.body:
            if isinstance(statement, Assignment) and statement.target.startswith("$"):
                files[statement.target][program.path] = None
    return files


def _setters(project: Project, program: Program, name: str) -> list[str]:
    """A Stata global lasts for the session, so it may come from any file. Those in the nearest folder count."""
    others = [path for path in _stata_globals(project).get(name, ()) if path != program.path]
    nearby = ([path for path in others if is_within(path, folder)] for folder in parents(program.path))
    return next(filter(None, nearby), [])[:4]


def _arguments(place: _Place, definition: Definition, name: str, afar: list[tuple[_Place, Call]]) -> Iterator[_Binding]:
    """What the program's calls and those from `afar` pass for a parameter, or else its default."""
    index = place.index
    names = [parameter for parameter, _ in definition.parameters if parameter not in ("self", "cls")]
    owner, _, short = definition.name.rpartition(".")
    callees = (owner,) if short == "__init__" else (short, f"self.{short}")
    calls = [
        (_Place(index, scope, call.line), call)
        for callee in callees
        for scope, call in index.calls.get(callee, ())[:MAX_STEPS]
        if scope is not definition
    ] + afar
    needs_default = not calls and not place.caller
    for where, call in [place.caller] if place.caller else calls:
        positional = [parameter for parameter in names if parameter not in dict(call.keywords)]
        argument = call.argument(positional.index(name) if name in positional else None, name)
        if argument is None:
            needs_default = True
        else:
            yield where, argument
    default = dict(definition.parameters)[name]
    if default is None and definition.decorators and name in index.options:
        default = index.options[name][1]
    if needs_default and default is not None:
        yield _Place(index, index.enclosing(definition)), default
