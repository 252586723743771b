"""Arguments and defaults that run where they are first used, as R's do, and not at the call."""

from functools import partial
from typing import NamedTuple

from reprolint.interpreter.events import Condition
from reprolint.interpreter.forks import one_of, perhaps
from reprolint.interpreter.state import Frame, State
from reprolint.interpreter.values import (
    ABSENT,
    TRUE,
    Arguments,
    Cell,
    Deferred,
    Function,
    Library,
    Value,
    known_text,
    options,
)
from reprolint.ir import nodes
from reprolint.ir.listing import descendants, names_called
from reprolint.support.patterns import deferred

_MAY_STOP = frozenset({"read", "open", "include", "fail", "exit", "assert"})
_SET_THE_SCENE = frozenset({"change-folder", "seed"})

_NAME = deferred(r"[\w.]+")


def promise(m: State, code: nodes.Node) -> Deferred:
    """It runs once at most."""
    return Deferred(code, m.frame.unit, m.frame.scope, m.store.new(Cell()))


def passed_to(m: State, function: Function, argument: nodes.Node, keyword: str, position: int) -> Value:
    """A promise where it can matter when the argument runs. Any other runs at the call, so that summaries apply."""
    if type(argument) is nodes.Name:
        held = m.frame.scope.values.get(argument.id)
        is_handed_on = type(held) is Deferred and _has_a_name(function, keyword, position)
        return held if held and is_handed_on else m.evaluate(argument)
    if type(argument) not in (nodes.Call, nodes.Block):
        return m.evaluate(argument)
    body, own = _traits(m, m.body_of(function)), _traits(m, argument)
    if own.only_computes or not (own.may_stop or body.catches or body.sets_the_scene or m.host.follows_comparisons):
        return m.evaluate(argument)
    if _has_a_name(function, keyword, position):
        return promise(m, argument)
    # What goes into `...` may reach a library as a part of a list, where nothing would run it.
    with m.under(Condition("try", m.at(argument.line)) if body.catches else None):
        return m.evaluate(argument)


def _has_a_name(function: Function, keyword: str, position: int) -> bool:
    kinds = [each.takes for each in function.node.parameters]
    if keyword:
        return "all" not in kinds or any(each.name == keyword for each in function.node.parameters)
    return "all" not in kinds[: position + 1]


class _Traits(NamedTuple):
    catches: bool
    sets_the_scene: bool
    may_stop: bool
    only_computes: bool


def _traits(m: State, code: nodes.Node) -> _Traits:
    if (key := (_Traits, code)) not in m.memory:
        table, names = m.frame.unit.table, names_called(code)
        does = {row.does for name in names for row in table.rows(name, m.process.attached)}
        m.memory[key] = _Traits(
            nodes.Try in map(type, descendants(code)),
            not does.isdisjoint(_SET_THE_SCENE),
            not does.isdisjoint(_MAY_STOP),
            names <= table.words("only-compute"),
        )
    found: _Traits = m.memory[key]
    return found


def forced(m: State, value: Value) -> Value:
    """Runs an argument that was taken as code."""
    if type(value) is not Deferred:
        return value
    if value.cell and ABSENT not in options(known := value.cell.values.get("", ABSENT)):
        return known
    caller = m.frame
    if value.scope is not caller.scope:
        m.frame = Frame(value.unit, value.scope, caller.target, caller)
    result = m.evaluate(value.node)
    m.frame = caller
    if value.cell:
        # No branch takes this back.
        value.cell.values["used"] = TRUE
        m.store.set(value.cell, "", result)
    return result


def called_for(m: State, value: Value, line: int) -> Value:
    """The value of a variable that may hold a promise."""
    if Deferred not in map(type, options(value)):
        return value
    m.quoting += 1
    found = one_of(m, line, [partial(forced, m, each) for each in options(value)])
    m.quoting -= 1
    return found


def run_the_unused(m: State, arguments: Arguments, line: int) -> None:
    """A function may have run them in a way that was not followed."""
    for each in arguments.values:
        is_unused = type(each) is Deferred and each.cell and "used" not in each.cell.values
        if m.live and is_unused and getattr(each, "scope", None) is m.frame.scope:
            perhaps(m, "callback", line, partial(called_for, m, each, line))


def function_name(m: State, given: Value) -> str | None:
    """Of a function that is given as a text, or as a bare name that may have been taken for a column of a table."""
    if type(given) is Library and m.frame.unit.semantics.lazy_arguments and _NAME.fullmatch(given.name):
        return given.name
    return known_text(given)
