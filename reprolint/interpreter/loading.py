"""Running a file: as a process, as a module, or in the scope of the code that includes it."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Sequence
from typing import NamedTuple

from reprolint.facts.code import Program
from reprolint.interpreter.events import Begin, End, Event, Include, LoadPackage
from reprolint.interpreter.forks import enter, leave, perhaps
from reprolint.interpreter.host import Start
from reprolint.interpreter.state import NOWHERE, Frame, OutOfFuelError, Process, State
from reprolint.interpreter.values import (
    NOTHING,
    UNKNOWN,
    Arguments,
    Cell,
    Function,
    Library,
    Made,
    Module,
    Scope,
    Text,
    Unit,
    Value,
    as_text,
    options,
)
from reprolint.ir import nodes

DEEPEST = 48
"""Calls, includes and commands within one another."""


def run_process(
    m: State,
    unit: Unit,
    start: Start,
    then: Callable[[], object] | None = None,
    outer: Scope | None = None,
    *,
    is_tolerant: bool = False,
) -> None:
    """Only its files outlast it. `then` runs at its end, and `outer` holds variables that it inherits."""
    saved = getattr(m, "process", None), getattr(m, "frame", None), m.conditions, m.via, m.forks, m.depth, m.escaped
    mark, place = len(m.store.journal), unit.at(1)
    scope, cell = m.store.new(Scope(outer)), m.store.new(Cell())
    scope.globals, scope.values["__name__"], cell.values["folder"] = scope, Text("__main__"), Text(start.folder)
    m.emit(Begin, place, unit.program, start.folder, is_tolerant)
    m.process = process = Process(unit, start, scope, cell, enter(m))
    m.frame, m.quoting = Frame(unit, scope, process.target, None), 0
    process.attached, process.has_unseen_names = unit.table.attached_with(()), m.host.looks_everywhere
    try:
        _run_whole(m, unit, then)
        leave(m, process.target, NOTHING)
    except (OutOfFuelError, RecursionError) as error:
        m.conditions, m.via = saved[2:4]
        what = "too long" if isinstance(error, OutOfFuelError) else "nested too deeply"
        m.give_up(f"{unit.program.path} is {what} to be followed to its end", place, is_limit=True, hides_code=True)
    changes = m.store.take_back(mark)
    m.store.apply({slot: value for slot, value in changes.items() if slot[0] is m.files.cell})
    m.conditions, m.via, m.forks, m.depth, m.escaped = saved[2:]
    m.live, m.outside = True, m.outside + 1
    m.emit(End, place, tuple(each.program.path for each in process.loaded))
    if saved[0] and saved[1]:
        m.process, m.frame = saved[0], saved[1]


def _run_whole(m: State, unit: Unit, then: Callable[[], object] | None) -> None:
    process = m.process
    for other in filter(None, map(m.unit, process.start.preloads)):
        if unit.semantics.has_modules:
            process.scope.values |= {
                key: value for key, value in load(m, other, 1).scope.values.items() if key[0] != "_"
            }
        else:
            folder, process.cell.values["folder"] = process.cell.values["folder"], Text(posixpath.dirname(other.file))
            run_file(m, other, process.scope)
            process.cell.values["folder"] = folder
    run_file(m, unit, process.scope, Arguments(tuple(map(Text, process.start.arguments))))
    first = next(iter(unit.program.code.body), None) if unit.program.code else None
    own = process.scope.values.get(getattr(getattr(first, "target", None), "id", ""))
    if m.live and unit.semantics.brackets_call and type(own) is Function:
        m.call(own, Arguments(partial=bool(own.node.parameters)), own.node.line)
    m.live = m.live or m.host.looks_everywhere
    if m.live and then:
        then()
    for command in list(process.commands) if m.live else ():
        perhaps(m, "callback", 1, lambda: m.call(Library("<command>"), Arguments((command,)), 1), "command")  # noqa: B023


def run_file(m: State, unit: Unit, scope: Scope, arguments: Arguments = Arguments()) -> Value:  # noqa: B008
    caller, target = m.frame, enter(m)
    m.process.loaded[unit] = None
    m.frame = frame = Frame(unit, scope, target, caller)
    frame.arguments = arguments
    value = leave(m, target, m.evaluate(unit.program.code or nodes.Block(1)))
    m.frame = caller
    return value


def include(m: State, unit: Unit, scope: Scope, line: int, arguments: Arguments = Arguments()) -> Value:  # noqa: B008
    if len(m.via) > DEEPEST or sum(frame.unit is unit and not frame.function for frame in m.frame.outwards()) > 2:
        m.give_up(f"{unit.program.path} is run within itself", line, is_limit=True, hides_code=True)
        return UNKNOWN
    via, quoting = m.via, m.quoting
    m.via, m.quoting = (*via, m.at(line)), 0
    value = run_file(m, unit, scope, arguments)
    m.via, m.quoting = via, quoting
    return value


def units_in(m: State, programs: Sequence[Program], file: str = "") -> list[Unit]:
    return [unit for program in programs if (unit := m.unit(program, file))]


class _Loading(NamedTuple):
    """What an import did, so that another process need not follow the module again."""

    steps: list[Event | tuple[Unit, int]]
    via: int
    conditions: int


def load(m: State, unit: Unit, line: int) -> Module:
    """A module keeps its variables from one process to the next, unless its top level depends on the process."""
    if (module := m.memory.get(unit)) is None:
        module = m.memory[unit] = Module(Scope(), unit, ".")
    open_: list[tuple[_Loading, int]] = m.memory.setdefault("loading", [])
    if open_:
        open_[-1][0].steps.extend((*m.events[open_[-1][1] :], (unit, line)))
    if unit not in m.process.loaded and len(m.via) < 2 * DEEPEST:
        m.process.loaded[unit] = None
        via, m.via = m.via, (*m.via, m.at(line))
        open_.append((_Loading([], len(m.via), len(m.conditions)), len(m.events)))
        first = m.steps
        try:
            _load_anew(m, unit, module, open_)
        except OutOfFuelError:
            m.memory[unit, OutOfFuelError] = max(m.steps - first, m.memory.get((unit, OutOfFuelError), 0))
            raise
        finally:
            open_.pop()
            m.via = via
    if open_:
        open_[-1] = open_[-1][0], len(m.events)
    return module


def _load_anew(m: State, unit: Unit, module: Module, open_: list[tuple[_Loading, int]]) -> None:
    if known := m.memory.get((unit, _Loading)):
        caller, m.frame = m.frame, Frame(unit, module.scope, m.frame.target, m.frame)
        for step in known.steps:
            if isinstance(step, tuple):
                load(m, *step)
            else:
                m.replay([step], known.via, known.conditions)
        m.frame = caller
        return
    if m.memory.get((unit, OutOfFuelError), 0) > (m.last_step - m.steps) // 2 and len(open_) == 1:
        # Another try would use up this program's fuel too, before any of its own code.
        m.give_up(f"{unit.program.path} is too long to be followed", unit.at(1), is_limit=True, hides_code=True)
        return
    outside, mark, quoting = m.outside, len(m.store.journal), m.quoting
    module.scope.values = {"__name__": Text(unit.program.path.removesuffix(".py").replace("/", "."))}
    module.scope.born, m.quoting = m.store.tick(), 0
    run_file(m, unit, module.scope)
    m.quoting = quoting
    if m.outside == outside and m.live and m.escaped == NOWHERE:
        loading, done = open_[-1]
        loading.steps.extend(m.events[done:])
        m.memory[unit, _Loading] = loading
        del m.store.journal[mark:]


def own_module(m: State, importer: Unit, name: str, line: int) -> Module | None:
    """Loads the packages around it too. A folder with no code of its own is a module with no variables."""
    if (key := (importer, name)) not in m.memory:
        files = m.host.module(importer.program, name)
        found = (m.host.programs(f"{m.host.top}/{file}", importer.program.language) for file in files or ())
        m.memory[key] = None if files is None else [unit for programs in found for unit in units_in(m, programs[:1])]
    if (units := m.memory[key]) is None:
        return None
    modules = [load(m, unit, line) for unit in units if m.live]
    stem = units[-1].program.path.removesuffix(".py").removesuffix("/__init__") if modules else None
    if stem is not None and (name.endswith(".") or stem.rpartition("/")[2] == name.rpartition(".")[2]):
        return modules[-1]
    return Module(Scope(), importer, name if name.endswith(".") else f"{name}.")


def submodule(m: State, owner: Module, name: str, line: int) -> Value | None:
    is_package = owner.prefix != "." or not owner.scope.values or "__init__" in owner.importer.file
    found = own_module(m, owner.importer, owner.prefix + name, line) if is_package else None
    return found if found and (found.scope.values or not owner.scope.values) else None


def import_(m: State, node: nodes.Import) -> Value:
    unit, scope = m.frame.unit, m.frame.scope
    if not unit.semantics.has_modules:
        return _attach(m, node)
    module = own_module(m, unit, node.module, node.line)
    if not node.members:
        name = node.module if node.alias else node.module.partition(".")[0]
        found = module if name == node.module or module is None else own_module(m, unit, name, node.line)
        m.store.set(scope, node.alias or name, found or Library(name))
    for name, alias in node.members:
        if name == "*":
            _import_all(m, module, node.module)
        elif module is None:
            m.store.set(scope, alias, m.library(whole := f"{node.module}.{name}", node.line) or Library(whole))
        else:
            m.store.set(scope, alias, module.scope.values.get(name) or submodule(m, module, name, node.line) or UNKNOWN)
    return NOTHING


def _import_all(m: State, module: Module | None, name: str) -> None:
    if module is None or not module.scope.values:
        m.process.open_libraries.append(name)
        m.outside += 1
    for key, value in list(module.scope.values.items()) if module else ():
        if not key.startswith("_"):
            m.store.set(m.frame.scope, key, value)


def _attach(m: State, node: nodes.Import) -> Value:
    """Where all of a process's code shares its names, the repository's own package is simply run, once."""
    is_own = attach(m, node.module, node.line) or node.module.startswith(".")
    if is_own:
        m.store.set(
            m.frame.scope, node.alias or node.module.rpartition(".")[2], Module(m.process.scope, m.frame.unit, "")
        )
    elif node.alias:
        m.store.set(m.frame.scope, node.alias, Library(node.module))
    for name, alias in () if is_own else node.members:
        m.store.set(m.frame.scope, alias, Library(f"{node.module}.{name}"))
    m.emit(LoadPackage, node.line, "import", name=node.module)
    return NOTHING


def attach(m: State, package: str, line: int) -> bool:
    """Whether the package is the repository's own."""
    unit = m.frame.unit
    m.process.attached |= unit.table.attached_with([package])
    files = m.host.module(unit.program, package)
    for file in files or ():
        for other in units_in(m, m.host.programs(f"{m.host.top}/{file}", unit.program.language)):
            if other not in m.process.loaded and m.live:
                include(m, other, m.process.scope, line)
    return files is not None


def search_path(m: State) -> list[str]:
    """The working folder, and those that the code has added."""
    added = [key[1] for key in m.process.cell.values if isinstance(key, tuple) and key[0] == "search"]
    return [*map(as_text, options(m.folder)), *added]


def load_function_file(m: State, name: str, line: int) -> Value | None:
    """Readers are often told to add folders to the path by hand, so a file that lies elsewhere counts too."""
    unit = m.frame.unit
    file = name + unit.semantics.function_suffix
    if not (named := m.host.named(file)):
        return None
    near = [posixpath.dirname(unit.file) + "/private", *search_path(m), posixpath.dirname(unit.file)]
    exact = [path for path in named if path.endswith(f"/{file}")]
    path = next((path for folder in near if (path := f"{folder}/{file}") in exact), None)
    if path is None and not exact:
        # Within an expression it is more likely a variable that another script sets.
        is_statement = getattr(getattr(m.frame.statement, "callee", m.frame.statement), "id", "") == name
        if unit.table.rows(name) or not is_statement or posixpath.dirname(named[0]) not in near:
            return None
        written = m.files.resolve(Text(file), Text(posixpath.dirname(named[0])), unit.file)
        m.emit(Include, line, written, "absent")
    elif path is None and unit.table.rows(name):
        return None
    return _function_in(m, path or (exact or named)[0], name, line)


def _function_in(m: State, path: str, name: str, line: int) -> Value | None:
    for unit in units_in(m, m.host.programs(path, m.frame.unit.program.language), path):
        first = next(iter(unit.program.code.body), None) if unit.program.code else None
        if unit.semantics.brackets_call and type(first) is nodes.Opaque:
            return Made("script", Text(path))
        if not unit.semantics.brackets_call:
            include(m, unit, m.store.new(Scope(m.process.scope)), line)
            return m.process.scope.values.get(name)
        if (key := (unit, "functions")) not in m.memory:
            mark, m.memory[key] = len(m.store.journal), Scope()
            include(m, unit, m.memory[key], line)
            del m.store.journal[mark:]
        m.process.loaded[unit] = None
        functions: list[Value] = [each for each in m.memory[key].values.values() if type(each) is Function]
        return m.memory[key].values.get(name) or next(iter(functions), None)
    return None
