"""What has not happened yet, or will not happen twice: a worker's task, a lazy or remembered result, an open file.

Only the verdict on a comparison turns on these, so other hosts take all work for done at once.
"""

from collections.abc import Callable
from typing import Literal

from reprolint.interpreter.events import Condition
from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    ABSENT,
    Arguments,
    Function,
    Items,
    Made,
    Scalar,
    Source,
    Term,
    Unknown,
    Value,
    derived_from,
    either,
    known_text,
    made_from,
    operands_of,
    operator_of,
    options,
    plain,
    throughout,
)

Asking = Literal["items", "method", "await", "nothing"]
"""What raises a task's error: going through its items, a method such as `result()`, or waiting for it."""
_COROUTINE = "<coroutine>"


def as_a_task(m: State, line: int, work: Callable[[], Value], awaited_by: Asking) -> Value:
    """Its events are in doubt until the code asks for its result, which would raise its error."""
    if not m.host.follows_comparisons:
        return work()
    condition, source = Condition("callback", m.at(line), tag="task"), Source("task", awaited_by, time=m.store.tick())
    m.memory[source] = condition, m.conditions
    with m.under(condition):
        result = work()
    if awaited_by == "await":
        return Unknown(Term(_COROUTINE, (result,)), sources=plain(result).sources | {source})
    future = result if isinstance(result, (Items, Unknown)) else Unknown(sources=result.sources)
    return derived_from(future, frozenset({source}))


def await_(m: State, value: Value, by: Asking) -> None:
    for source in (each for each in made_from(value, "task") if each.subject == by):
        condition, around = m.memory[source]
        condition.is_void |= all(each in around or each.is_void or each.kind == "loop" for each in m.conditions)


def awaited(m: State, value: Value) -> Value:
    await_(m, plain(value), "await")
    return operands_of(value)[0] if operator_of(value) == _COROUTINE else value


def remembered(m: State, function: Function, arguments: Arguments, work: Callable[[], Value]) -> Value:
    """A second call with the same arguments gives the first result, whatever has changed since."""
    given = tuple(each if type(each) is Scalar else known_text(each) for each in arguments.values)
    if None in given:
        return work()
    key = "remembered", function.node, given
    earlier = options(m.process.cell.values.get(key, ABSENT))
    result = either([work() if each is ABSENT else each for each in earlier])
    m.store.set(m.process.cell, key, result)
    return result


def once_only(m: State, value: Value) -> Value:
    """Notes that these very items can be gone through only once."""
    if m.host.follows_comparisons and type(listing := plain(value)) is Items and listing.sources:
        # Keeping the list keeps its id its own.
        m.memory[Items, id(listing)] = listing
    return value


def drained(m: State, value: Value) -> Value:
    """Of an open file or a lazy result that is gone through to its end. The second time it gives nothing."""
    if (key := _stream_of(m, value)) is None:
        return value
    # One call may come here more than once.
    if m.process.cell.values.get(("drained", key), now := Scalar(m.steps)) != now:
        return throughout(plain(value), frozenset({Source("drained")}))
    m.store.set(m.process.cell, ("drained", key), now)
    return value


def rewind(m: State, value: Value) -> None:
    m.store.set(m.process.cell, ("drained", _stream_of(m, value)), ABSENT)


def _stream_of(m: State, value: Value) -> object:
    if (key := (Items, id(plain(value)))) in m.memory:
        return key
    if type(value) is Unknown and value.term and value.term.operator in m.frame.unit.table.words("lazy"):
        return _stream_of(m, value.term.operands[0]) or value.term
    return value.sources or None if type(value) is Made and value.kind == "file" else None
