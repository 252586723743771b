"""Calls of libraries: which rows of the tables apply, and what to make of a function that none knows."""

from collections.abc import Collection
from functools import partial

from msgspec import Struct

from reprolint.interpreter.actions import ACTIONS
from reprolint.interpreter.actions.guesses import guess, may_seed
from reprolint.interpreter.aftermath import as_called, as_passed
from reprolint.interpreter.assignments import change_in_place, opened
from reprolint.interpreter.events import Leave, Mark
from reprolint.interpreter.forks import perhaps
from reprolint.interpreter.functions import shared
from reprolint.interpreter.hooks import call_methods_of
from reprolint.interpreter.laziness import forced
from reprolint.interpreter.operators import listed
from reprolint.interpreter.site import Site
from reprolint.interpreter.state import State
from reprolint.interpreter.table import Argument, Row, described
from reprolint.interpreter.values import (
    UNKNOWN,
    Arguments,
    Bound,
    Deferred,
    Function,
    Instance,
    Items,
    Library,
    Made,
    Method,
    Record,
    Scalar,
    Source,
    Text,
    Unit,
    Unknown,
    Value,
    derived_from,
    either,
    options,
    plain,
    worked_out,
)
from reprolint.interpreter.variables import kind_of
from reprolint.ir import nodes

_UNLISTED = Row("guess", {})
_MOST_NAMESAKES = 4
_NUMBERS = frozenset({Unknown, Scalar})
_SINGLE = _NUMBERS | {Text, Library, Instance}


def _attached(m: State) -> set[str]:
    """A script that is meant to be run after another counts on the packages that the other has loaded."""
    unit = m.frame.unit
    if (key := (unit.table, "attached")) not in m.memory:
        m.memory[key] = unit.table.attached_with(m.host.packages(unit.program.language))
    known: set[str] = m.memory[key]
    known |= m.process.attached
    return known


class Listed(Struct, frozen=True):
    """What the tables say of one function."""

    name: str
    rows: list[Row]
    own_rows: list[Row]
    """Those that do not take it for a method of any object."""
    lazy: Argument | None
    """The arguments that it takes as code."""
    may_quote: bool
    evaluates_first: bool
    only_looks: bool
    may_seed: bool


def listed_as(m: State, callee: Library | Method) -> Listed:
    unit = m.frame.unit
    attached = _attached(m) if unit.table.bare_names and type(callee) is Library else ()
    kind = None if isinstance(callee, Library) else kind_of(plain(callee.owner))
    if kind and m.host.follows_comparisons and ("replaced", f".{callee.name}") in m.process.cell.values:
        return with_rows(m, "", [])
    # Packages are only ever added, so their number tells one set of them from another.
    key = Listed, unit.table, callee.name, kind, len(attached)
    known: Listed | None = m.memory.get(key)
    if known is None:
        name = callee.name if kind is None else f".{callee.name}"
        known = m.memory[key] = with_rows(m, name, _rows_for(unit, callee.name, kind, attached))
    return known


def with_rows(m: State, name: str, rows: list[Row]) -> Listed:
    table, last = m.frame.unit.table, name.removeprefix(".").rpartition(":")[2]
    return Listed(
        name,
        rows,
        table.rows(name, _attached(m)) if rows else rows,
        next((described(row["lazy"]) for row in rows if row["lazy"] is not None), None),
        last not in table.words("evaluate-arguments"),
        last in table.words("evaluate-first"),
        last.rpartition(".")[2] in table.words("only-look"),
        may_seed(m, name),
    )


def _rows_for(unit: Unit, name: str, kind: str | None, attached: Collection[str]) -> list[Row]:
    """The rows of a method of any object apply where none says what this very function does."""
    table, sign = unit.table, unit.semantics.member_sign
    if kind is None:
        found = table.rows(name, attached)
        if sign not in name:
            return found
        found, method = found + table.rows_above(name), name.rpartition(sign)[2]
    else:
        found, method = table.rows(f"<{kind}>.{name}") or table.rows(f"<{kind}>.*"), name
    return found + table.rows(f".{method}") if all(row.only_notes for row in found) else found


def _is_of(site: Site) -> bool:
    """For a method that objects of other packages have too. A keyword or a bare number may give the package away."""
    package, owner, m = site.row["of"], site.owner, site.m
    if getattr(owner, "maker", "") in package.split() or site.name.partition(".")[0] in package.split():
        return True
    if _attached(m).isdisjoint(package.split()):
        return False
    signs = [site.find(sign) for sign in str(site.row["signs"] or "").split()]
    words = str(site.row["signs"] or "").split()
    if not words:
        # It gives way to a package that the object or a keyword does point to.
        rows = m.frame.unit.table.rows(f".{site.name.rpartition('.')[2]}")
        rivals = (row for row in rows if row["signs"] and row.does == site.row.does)
        named = Arguments((), site.arguments.named)
        return not any(_is_of(Site(m, row, site.name, owner, named, site.node)) for row in rivals)
    is_alone = not getattr(owner, "maker", "") and site.name.rpartition(".")[2] not in m.methods
    return any(
        value is not None and (not word.isdecimal() or (is_alone and type(value) is Scalar))
        for word, value in zip(words, signs, strict=True)
    )


def call_library(m: State, callee: Library | Method, arguments: Arguments, node: nodes.Node, known: Listed) -> Value:
    owner, name = callee.owner if type(callee) is Method else None, known.name
    if m.notes_calls:
        m.emit(Mark, node.line, "call", function=name)
    if m.process.classes:
        call_methods_of(m, name, arguments, node.line)
    if m.host.follows_comparisons:
        owner = owner and as_called(m, owner, name, arguments, node, is_listed=bool(known.own_rows))
        arguments = as_passed(m, name, arguments)
    if not (known.rows or known.may_seed) and _is_plain(m, name, owner, arguments):
        return _result(m, name, owner, arguments)
    result, is_listed, regions = None, False, 0
    for row in known.rows:
        is_own = owner is not None or row in known.own_rows
        holder = owner if is_own else Library(name.rpartition(m.frame.unit.semantics.member_sign)[0])
        site = Site(m, row, name, holder, arguments, node)
        if m.live and ("of" not in row.fields or _is_of(site)) and site.applies() is not False:
            result = ACTIONS[row.does](site) or result
            if "shared" in row.fields and result and type(result) in (Items, Record):
                result = shared(m, result)
            is_listed, regions = is_listed or not row.only_notes, regions + (row.does == "enter")
    if result is None and not is_listed:
        arguments = _forced(m, arguments)
        result = _unlisted(Site(m, _UNLISTED, name, owner, arguments, node))
    for _ in range(regions):
        m.emit(Leave, node.line)
    return result or _result(m, name, owner, arguments)


def _is_plain(m: State, name: str, owner: Value | None, arguments: Arguments) -> bool:
    """Most calls are given no name, file or function, and nothing can be guessed of them."""
    is_foreign = owner is None or (type(owner) is Unknown and (owner.maker or name[1:] not in m.methods))
    return bool(is_foreign) and _NUMBERS.issuperset(map(type, arguments.values))


def _forced(m: State, arguments: Arguments) -> Arguments:
    if Deferred not in map(type, arguments.values):
        return arguments
    named = tuple((key, forced(m, value)) for key, value in arguments.named)
    return Arguments(tuple(forced(m, value) for value in arguments.positional), named, arguments.partial)


def _result(m: State, name: str, owner: Value | None, arguments: Arguments) -> Value:
    if type(owner) is Instance:
        # `model.to(device)` and its like give the object back.
        return owner
    is_module = owner is None and m.frame.unit.semantics.has_modules and "." in name
    maker = name.partition(".")[0] if is_module else getattr(owner, "maker", "")
    keywords = tuple([key for key, _ in arguments.named]) if arguments.named else ()
    result = worked_out(name, arguments.values if owner is None else (owner, *arguments.values), maker, keywords)
    unit = m.frame.unit
    if m.host.follows_comparisons and name.rpartition(".")[2] not in unit.table.words("only-write-down"):
        return derived_from(result, frozenset({Source("code", unit.program.path)}))
    return result


def _unlisted(site: Site) -> Value | None:
    m, owner, arguments = site.m, site.owner, site.arguments
    if owner and site.name[1:] not in m.frame.unit.table.words("only-look"):
        change_in_place(m, owner, opened)
    for value in arguments.values:
        for function in () if type(value) in _SINGLE else _functions_in(value):
            # A class is more often passed as a type than to be called.
            tag = "seeded" if site.find("seed") else ""
            perhaps(m, "callback", site.line, partial(m.call, function, Arguments(), site.line), tag)
    results = []
    if (
        type(owner) is Unknown
        and not owner.maker
        and len(namesakes := m.methods.get(site.name[1:], {})) <= _MOST_NAMESAKES
    ):
        given = Arguments((UNKNOWN, *arguments.positional), arguments.named, arguments.partial)
        # Once tells what such a method may do.
        fresh = [method for node, method in namesakes.items() if node not in m.process.met]
        m.process.met.update(namesakes)
        runs = [partial(m.call, method, given, site.line) for method in fresh]
        results = [perhaps(m, "namesake", site.line, run) for run in runs]
    guessed = guess(site)
    return guessed or (either([*results, UNKNOWN]) if any(type(each) in (Instance, Made) for each in results) else None)


def _functions_in(value: Value) -> list[Value]:
    if type(value) in (Function, Bound):
        return [value]
    parts = listed(value).values if type(plain(value)) in (Items, Record) else options(value)
    return [each for each in parts[:16] if type(each) in (Function, Bound)]
