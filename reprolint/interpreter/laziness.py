"""Arguments and defaults that run where they are first used, as R's do, and not at the call."""

from functools import partial

from reprolint.interpreter.forks import one_of, perhaps
from reprolint.interpreter.state import Frame, State
from reprolint.interpreter.values import ABSENT, TRUE, Arguments, Cell, Deferred, Function, Value, options
from reprolint.ir import nodes
from reprolint.ir.listing import descendants, names_called

_MAY_STOP = frozenset({"read", "open", "include", "fail", "exit", "assert"})
_SET_THE_SCENE = frozenset({"change-folder", "seed"})


def promise(m: State, code: nodes.Node) -> Deferred:
    """It runs once at most."""
    return Deferred(code, m.frame.unit, m.frame.scope, m.store.new(Cell()))


def runs_late(m: State, function: Function, argument: nodes.Node) -> bool:
    """Whether it can matter when the argument runs. Any other is run at the call, so that summaries can be used."""
    if type(argument) not in (nodes.Call, nodes.Block):
        return False
    if (key := (runs_late, function.node)) not in m.memory:
        body = m.body_of(function)
        m.memory[key] = nodes.Try in map(type, descendants(body)) or _does_any(m, body, _SET_THE_SCENE)
    if (own := (runs_late, argument)) not in m.memory:
        only_computes = names_called(argument) <= m.frame.unit.table.words("only-compute")
        m.memory[own] = only_computes, _does_any(m, argument, _MAY_STOP)
    only_computes, may_stop = m.memory[own]
    return bool(may_stop or (m.memory[key] and not only_computes))


def _does_any(m: State, code: nodes.Node, actions: frozenset[str]) -> bool:
    rows = (row for name in names_called(code) for row in m.frame.unit.table.rows(name, m.process.attached))
    return any(row.does in actions for row in rows)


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
        if m.live and type(each) is Deferred and each.cell and "used" not in each.cell.values:
            perhaps(m, "callback", line, partial(called_for, m, each, line))
