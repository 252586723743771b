"""What a test runner does with the tests that a file has defined."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from msgspec.structs import replace

from reprolint.interpreter.events import Condition, Enter, Leave
from reprolint.interpreter.loops import items_of
from reprolint.interpreter.operators import listed
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    UNKNOWN,
    Arguments,
    Bound,
    Cell,
    Class,
    Function,
    Instance,
    Library,
    Text,
    Value,
    either,
    items,
    texts_in,
)
from reprolint.interpreter.variables import class_member, member
from reprolint.ir import nodes
from reprolint.ir.listing import spelling

_MOST_CASES = 32
_DEEPEST_FIXTURE = 4


def _run_tests(site: Site) -> None:
    """A runner that does not end the program leaves it to the code to look at the result."""
    with site.m.under(None if site.flag("exits") else Condition("callback", site.m.at(site.line))):
        _run_each(site.m)


def _run_each(m: State) -> None:
    scope = m.process.scope
    statements = m.process.unit.program.code.body if m.process.unit.program.code else ()
    of_the_file = (
        each.value for each in statements if type(each) is nodes.Assign and spelling(each.target) == "pytestmark"
    )
    marks = _marks(*(item for value in of_the_file for item in getattr(value, "items", (value,))))
    for name, value in list(scope.values.items()):
        if type(value) is Function and name.startswith("test") and not _is_fixture(value):
            _run_test(m, value, None, marks)
        elif type(value) is Class and (name.startswith("Test") or value.bases):
            of_the_class = (
                each.value for each in statements if type(each) is nodes.Assign and spelling(each.target) == name
            )
            more = _marks(*(mark for each in of_the_class for mark in getattr(each, "decorators", ())))
            for method in _methods(value):
                _run_test(m, method, Instance(value, m.store.new(Cell())), [*marks, *more])


def _marks(*decorators: nodes.Node) -> list[str]:
    return [spelling(getattr(node, "callee", node)).rpartition(".")[2] for node in decorators]


def _methods(kind: Class) -> list[Function]:
    names = dict.fromkeys(name for cell in kind.lineage for name in cell.values)
    found = (class_member(kind, name) for name in names if name.startswith("test"))
    return [method for method in found if type(method) is Function]


def _is_fixture(function: Function) -> bool:
    return "fixture" in _marks(*function.node.decorators)


def _run_test(m: State, test: Function, itself: Instance | None, marks: list[str]) -> None:
    """One that fails does not keep the others from running."""
    line = test.node.line
    given = (("name", Text(test.node.name)), ("marks", items(map(Text, [*marks, *_marks(*test.node.decorators)]))))
    for case in islice(product(*_cases(m, test)), _MOST_CASES):
        m.emit(Enter, test.unit.at(line), "test", given=given)
        conditions, made = m.conditions, {name: value for part in case for name, value in part}
        for name in ("setUpClass", "setup_class", "setUp", "setup_method") if itself else ():
            if itself and type(prepare := member(m, itself, name, line, is_called=True)) is Bound:
                m.call(prepare, Arguments(), line)
        for name, value in list(m.process.scope.values.items()):
            if type(value) is Function and _is_fixture(value) and _is_used_by_all(value):
                _fixture(m, name, made, 0)
        names = [parameter.name for parameter in test.node.parameters[bool(itself) :] if not parameter.default]
        named = tuple((name, _fixture(m, name, made, 0)) for name in names)
        m.call(test, Arguments((itself,) if itself else (), named), line)
        m.live, m.conditions = True, conditions
        m.emit(Leave, test.unit.at(line))


def _is_used_by_all(fixture: Function) -> bool:
    return any(key == "autouse" for node in fixture.node.decorators for key, _ in getattr(node, "arguments", ()))


def _cases(m: State, test: Function) -> Iterator[list[list[tuple[str, Value]]]]:
    for node in test.node.decorators:
        if type(node) is nodes.Call and _marks(node) == ["parametrize"] and len(node.arguments) > 1:
            written, values = (m.evaluate(argument) for _, argument in node.arguments[:2])
            names = [name.strip() for text in texts_in(written) for name in text.split(",")]
            rows = items_of(m, values)
            pairs = partial(_paired, names)
            yield list(map(pairs, [either(rows.values)] if rows.open else rows.values))


def _paired(names: list[str], row: Value) -> list[tuple[str, Value]]:
    values = [row] if len(names) == 1 else listed(row).values
    return list(zip(names, values if len(values) == len(names) else [UNKNOWN] * len(names), strict=True))


def _fixture(m: State, name: str, made: dict[str, Value], depth: int) -> Value:
    if name not in made:
        own = m.process.scope.values.get(name)
        if type(own) is Function and _is_fixture(own) and depth < _DEEPEST_FIXTURE:
            named = tuple((each.name, _fixture(m, each.name, made, depth + 1)) for each in own.node.parameters)
            made[name] = m.call(replace(own, kind="fixture"), Arguments((), named), own.node.line)
        else:
            made[name] = m.library(f"<fixture>.{name}", 1) or Library(f"<fixture>.{name}")
    return made[name]


ACTIONS: dict[str, Action] = {"run-tests": _run_tests}
