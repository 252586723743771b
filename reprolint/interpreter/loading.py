"""Running a file: as a process, as a module, or in the scope of the code that includes it."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Sequence

from reprolint.facts.code import Program
from reprolint.interpreter.events import Begin, End, Include, Lacking, LoadPackage
from reprolint.interpreter.forks import enter, leave, perhaps
from reprolint.interpreter.host import Start
from reprolint.interpreter.modules import DEEPEST, load, run_file
from reprolint.interpreter.state import Frame, OutOfFuelError, Process, State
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
from reprolint.ir.listing import descendants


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
    scope.values |= start.parameters
    m.emit(Begin, place, unit.program, start.folder, is_tolerant)
    m.process = process = Process(unit, start, scope, cell, enter(m))
    m.frame, m.quoting = Frame(unit, scope, process.target, None), 0
    process.attached, process.has_unseen_names = unit.table.attached_with(start.attached), m.host.looks_everywhere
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
    m.live = True
    m.single_out()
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
        if own.node.parameters and not (process.start.arguments or _counts_its_arguments(m, own)):
            m.emit(Lacking, own.node.line, f"{own.node.name}() takes arguments, and is given none")
        m.call(own, Arguments(partial=bool(own.node.parameters)), own.node.line)
    m.live = m.live or m.host.looks_everywhere
    if m.live and then:
        then()
    for command in list(process.commands) if m.live else ():
        perhaps(m, "callback", 1, lambda: m.call(Library("<command>"), Arguments((command,)), 1), "command")  # noqa: B023


def _counts_its_arguments(m: State, function: Function) -> bool:
    names = {each.id for each in descendants(m.body_of(function)) if type(each) is nodes.Name}
    names |= {each.name for each in function.node.parameters}
    return not names.isdisjoint(function.unit.table.words("count-arguments"))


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


def imported(m: State, name: str, line: int) -> Module | None:
    """A missing part of an own package may be one that a build makes, so it is no sure stop."""
    module = own_module(m, m.frame.unit, name, line)
    if module and not module.scope.values and m.host.knows_environment and m.host.lacks_module(name):
        m.emit(Lacking, line, f"the module {name.lstrip('.')} is not in the repository")
    return module


def member_of(m: State, owner: Module, name: str, line: int) -> Value | None:
    """A variable of a module, or a module below it."""
    variables, file = owner.scope.values, owner.importer.program.path
    if name in variables:
        return variables[name]
    is_package = owner.prefix != "." or not variables or "__init__" in owner.importer.file
    found = own_module(m, owner.importer, owner.prefix + name, line) if is_package else None
    is_open = m.process.has_unseen_names or m.process.open_libraries or "__getattr__" in variables
    may_be_a_module = is_package and not (variables and m.host.lacks_module(owner.prefix + name))
    is_lacking = not (may_be_a_module or is_open or name.startswith("__")) and m.host.knows_environment
    # A module that is still loading may yet define it.
    if is_lacking and all(frame.scope is not owner.scope for frame in m.frame.outwards()):
        m.emit(Lacking, line, f"{file} was not seen to define {name}")
    return found if found and (found.scope.values or not variables) else None


def import_(m: State, node: nodes.Import) -> Value:
    unit, scope = m.frame.unit, m.frame.scope
    if not unit.semantics.has_modules:
        return _attach(m, node)
    module = imported(m, node.module, node.line)
    if not node.members:
        name = node.module if node.alias else node.module.partition(".")[0]
        found = module if name == node.module or module is None else own_module(m, unit, name, node.line)
        m.store.set(scope, node.alias or name, found or Library(name))
    for name, alias in node.members:
        if name == "*":
            _import_all(m, module, node.module)
        elif module is None:
            m.store.set(scope, alias, m.library(whole := f"{node.module}.{name}", node.line) or m.named(whole))
        else:
            m.store.set(scope, alias, member_of(m, module, name, node.line) or UNKNOWN)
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
        return _package_in(m, search_path(m), name)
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
    elif path is None:
        m.emit(Lacking, line, f"nothing was seen to put the folder of {m.host.inside(exact[0])} on the path")
    return _function_in(m, path or (exact or named)[0], name, line)


def _package_in(m: State, folders: list[str], name: str) -> Value | None:
    sign = m.frame.unit.table.facts.get("package-folder")
    paths = (f"{folder}/{sign}{name}" for folder in folders if sign)
    return next((Made("package", Text(path)) for path in paths if m.files.is_folder(path)), None)


def member_of_package(m: State, package: Made, name: str, line: int) -> Value | None:
    folder = as_text(package.about)
    path = f"{folder}/{name}{m.frame.unit.semantics.function_suffix}"
    return _package_in(m, [folder], name) or _function_in(m, path, name, line)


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
