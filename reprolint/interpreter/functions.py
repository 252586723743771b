"""Calls of the repository's own functions and classes."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from reprolint.interpreter.events import IS_VOID, Condition, Event, Seed
from reprolint.interpreter.forks import ending_errors, enter, leave, perhaps
from reprolint.interpreter.hooks import call_hooks
from reprolint.interpreter.laziness import promise, run_the_unused
from reprolint.interpreter.modules import DEEPEST
from reprolint.interpreter.pending import as_a_task, remembered
from reprolint.interpreter.rounds import compares_rows
from reprolint.interpreter.state import Frame, State
from reprolint.interpreter.store import Changes
from reprolint.interpreter.values import (
    ABSENT,
    NOTHING,
    UNKNOWN,
    Arguments,
    Bound,
    Cell,
    Class,
    Deferred,
    Function,
    Instance,
    Items,
    Library,
    Made,
    OneOf,
    Record,
    Scalar,
    Scope,
    Shared,
    Source,
    Text,
    Value,
    derived_from,
    either,
    items,
    known_text,
    options,
    plain,
    record,
    unknown,
)
from reprolint.interpreter.variables import class_member
from reprolint.ir import nodes
from reprolint.ir.listing import descendants
from reprolint.support.patterns import deferred

_FILE_NAME = deferred(r"\.[A-Za-z]\w{0,6}$")
_STEPS_FOR_A_CALL = 100
"""Once calls with like arguments have cost this much and touched no file, their summary stands in for them."""
_STEPS_FOR_A_FUNCTION = 1000
"""The same for all the calls of one function in one process, whatever their arguments."""


_AT_LEISURE = 15_000
_HASTE = 20
"""After so many steps in all, both are smaller by this factor for a function that gives no text and sets no seed."""
_CODE = (Instance, Function, Class)


class _Summary(NamedTuple):
    spent: int
    is_whole: bool
    """Until it is due, only what was spent is kept."""
    events: list[Event]
    via: int
    conditions: int
    changes: Changes
    result: Value
    globals: Scope
    """Where the code in its result looks for variables."""


def shared(m: State, contents: Value) -> Shared:
    cell = m.store.new(Cell())
    cell.values[""] = contents
    return Shared(cell)


def _shape(value: Value) -> object:
    if type(value) is Text:
        return value.text
    if type(value) is Scalar:
        return float if type(value.value) is float else (value.value, type(value.value))
    if type(contents := plain(value)) is Items:
        return Items, *(each.text for each in contents.values[:8] if type(each) is Text)
    if type(contents) is Record:
        return Record, *((key, _shape(each)) for key, each in contents.entries[:16] if type(each) in (Text, Scalar))
    if type(value) is OneOf:
        return tuple(map(_shape, value.options))
    if type(value) is Instance:
        return value.kind.cell
    return value.node if type(value) is Function else value if type(value) in (Made, Library) else type(value)


def call_function(
    m: State, function: Function, arguments: Arguments, line: int, on_yield: Callable[[Value], Value] | None = None
) -> Value:
    node = function.node
    if function.kind == "context" and on_yield is None:
        return Made("context", Bound(function, arguments))
    if function.kind == "remembering" and m.host.follows_comparisons:
        return remembered(m, function, arguments, lambda: m.call(replace(function, kind=""), arguments, line))
    if function.kind == "generic":
        m.give_up(f"which form of {node.name}() is called cannot be worked out", line)
        perhaps(m, "namesake", line, lambda: m.call(replace(function, kind=""), arguments, line))
        return unknown(arguments.values)
    if function.unit.semantics.lazy_arguments and Deferred in map(type, arguments.values):
        result = _run(m, function, arguments, line, None) if _has_room(m, function, line) else UNKNOWN
        run_the_unused(m, arguments, line)
        return result
    if function.kind == "command":
        return m.call(Library("<command>"), Arguments((function,)), line)
    if node.waits and not node.yields and not function.marks:
        return as_a_task(m, line, lambda: _summarised(m, function, arguments, line, None), "await")
    if node.yields and on_yield is None and function.kind != "fixture":
        return perhaps(m, "callback", line, lambda: _summarised(m, function, arguments, line, None), "generator")
    return _summarised(m, function, arguments, line, on_yield)


def _summarised(
    m: State, function: Function, arguments: Arguments, line: int, on_yield: Callable[[Value], Value] | None
) -> Value:
    node = function.node
    key = (
        _Summary,
        node,
        None,
        *map(_shape, arguments.positional),
        *[(name, _shape(value)) for name, value in arguments.named],
    )
    is_own = on_yield or (m.host.follows_comparisons and compares_rows(arguments.values))
    known, last = (None, None) if is_own else (_summary(m, key, function), _summary(m, (_Summary, node), function))
    haste = _HASTE if m.steps > _AT_LEISURE and node not in m.telling else 1
    if known and known.is_whole and known.spent * haste > _STEPS_FOR_A_CALL:
        return _replayed(m, known, arguments, line, None)
    if last and m.process.spent.get(node, 0) * haste > _STEPS_FOR_A_FUNCTION:
        return _replayed(m, last, arguments, line, Condition("namesake", m.at(line)))
    if not _has_room(m, function, line):
        return unknown(arguments.values)
    steps, outside, progress, first, mark = m.steps, m.outside, m.progress, len(m.events), len(m.store.journal)
    via, conditions = len(m.via) + 1, len(m.conditions)
    result = _run(m, function, arguments, line, on_yield)
    if haste > 1 and (m.progress != progress or _holds_text(result) or Seed in map(type, m.events[first:])):
        haste = 1
        m.telling.add(node)
    cost = m.steps - steps
    if m.progress == progress and type(result) is not Text:
        m.process.spent[node] = m.process.spent.get(node, 0) + cost
    if m.progress == progress and m.live and len(m.conditions) == conditions:
        spent = (known.spent if known else 0) + cost
        is_due = spent * haste > _STEPS_FOR_A_CALL or m.process.spent.get(node, 0) * haste > _STEPS_FOR_A_FUNCTION
        events, changes = (_distinct(m.events[first:], conditions), m.store.changes(mark)) if is_due else ([], {})
        # A closure or an object may keep the code that it was given.
        home = m.process.scope if any(type(each) in _CODE for each in arguments.values) else function.scope.globals
        summary = _Summary(spent, is_due, events, via, conditions, changes, result, home)
        if m.outside == outside and type(result) is not Text:
            m.memory[key] = summary
        if is_due:
            m.memory[_Summary, node] = summary
    return result


def _summary(m: State, key: object, function: Function) -> _Summary | None:
    """The code in a result would look for its variables among those of a process that has ended."""
    known: _Summary | None = m.memory.get(key)
    is_stale = known and known.globals not in (function.scope.globals, m.process.scope) and type(known.result) in _CODE
    return None if is_stale else known


def _holds_text(value: Value) -> bool:
    value = plain(value)
    if type(value) is Record:
        return any(_holds_text(each) for _, each in value.entries[:8] if type(each) is not Shared)
    parts = value.values if type(value) is Items else options(value)
    return Text in map(type, parts)


def _has_room(m: State, function: Function, line: int) -> bool:
    """A function is followed into itself once."""
    if len(m.via) > DEEPEST:
        m.give_up("calls are nested too deeply to be followed", line, is_limit=True, hides_code=True)
        return False
    frames = m.frame.outwards() if function.node in m.followed else ()
    active = [frame for frame in frames if frame.function and frame.function.node is function.node]
    if len(active) > 1 and (m.memory.get((function.node, "progress")) != m.progress or _names_a_file(m, function)):
        m.give_up(f"{function.node.name}() calls itself", line)
    elif not active:
        m.memory[function.node, "progress"] = m.progress
    return len(active) < 2


def _names_a_file(m: State, function: Function) -> bool:
    texts = (each.value for each in descendants(m.body_of(function)) if type(each) is nodes.Constant)
    return any(isinstance(text, str) and _FILE_NAME.search(text) for text in texts)


def _distinct(events: list[Event], conditions: int) -> list[Event]:
    """The first of each kind at each line, and the last seeds, so that a summary does not grow with the calls in it."""
    first: dict[object, Event] = {}
    for event in events:
        is_sure = all(map(IS_VOID, event.conditions[conditions:]))
        first.setdefault((type(event), event.place, event.function, is_sure, getattr(event, "stream", "")), event)
    last_seeds = {event.stream: event for event in events if type(event) is Seed}
    return [*first.values(), *(last_seeds.values() if len(first) < len(events) else ())]


def _replayed(m: State, summary: _Summary, arguments: Arguments, line: int, doubt: Condition | None) -> Value:
    via, m.via = m.via, (*m.via, m.at(line))
    with m.under(doubt):
        m.replay(summary.events, summary.via, summary.conditions)
    m.via = via
    m.steps += len(summary.changes) // 4
    for (cell, key), value in summary.changes.items():
        if cell is not m.files.cell and (now := cell.values.get(key, ABSENT)) is not value:
            m.store.set(cell, key, either((now, value, UNKNOWN)))
    if isinstance(summary.result, (Instance, Made, Function, Class)):
        return summary.result
    return derived_from(unknown(arguments.values), summary.result.sources)


def _run(
    m: State, function: Function, arguments: Arguments, line: int, on_yield: Callable[[Value], Value] | None
) -> Value:
    node, caller, via, quoting, mark = function.node, m.frame, m.via, m.quoting, len(m.store.journal)
    m.followed.add(node)
    m.via, m.quoting = (*via, m.at(line)), 0
    scope, target, first = m.store.new(Scope(function.scope)), enter(m), len(m.events)
    m.frame = frame = Frame(function.unit, scope, target, caller)
    frame.function, frame.arguments, frame.on_yield = function, arguments, on_yield
    _bind(m, function, arguments, scope)
    value = m.evaluate(m.body_of(function))
    value = leave(m, target, value if node.returns_last else NOTHING, frame.ending)
    for action in frame.at_exit if m.live else ():
        with ending_errors(m, first, len(target.conditions)):
            action()
    m.frame, m.via, m.quoting = caller, via, quoting
    m.store.forget(mark, scope.born)
    if frame.yielded:
        return frame.yielded[0] if function.kind == "fixture" else items(frame.yielded, open=True)
    return _computed(m, value, function) if m.host.follows_comparisons and node.name else value


def _computed(m: State, value: Value, function: Function) -> Value:
    source = frozenset({Source("code", function.unit.program.path)})
    if type(value) is Shared:
        m.store.set(value.cell, "", derived_from(plain(value), source))
    return derived_from(value, source)


def _bind(m: State, function: Function, arguments: Arguments, scope: Scope) -> None:
    parameters, bound = function.node.parameters, scope.values
    spare = _bind_named(function, arguments, bound)
    positional = list(arguments.positional)
    for parameter in parameters:
        if parameter.takes == "one":
            if positional and parameter.name not in bound:
                bound[parameter.name] = positional.pop(0)
        elif parameter.takes == "keywords":
            bound[parameter.name] = shared(m, record(spare, arguments.partial))
        else:
            rest: list[tuple[str | int, Value]] = [*enumerate(positional), *spare]
            is_plain = parameter.takes == "rest" or not spare
            more = [*positional, *[UNKNOWN] * arguments.partial]
            bound[parameter.name] = items(more, arguments.partial) if is_plain else record(rest, arguments.partial)
            positional = []
    is_swept = bool(m.conditions) and m.conditions[-1].kind == "uncalled" and m.conditions[-1].place == m.via[-1]
    unused = frozenset({Source("unused-default")} if is_swept else ())
    for at, parameter in enumerate(parameters):
        if parameter.name not in bound:
            if arguments.partial or parameter.default is None:
                bound[parameter.name] = UNKNOWN
            elif function.unit.semantics.lazy_arguments and type(parameter.default) is nodes.Call and not is_swept:
                bound[parameter.name] = promise(m, parameter.default)
            else:
                default = function.defaults[at] if function.defaults else None
                bound[parameter.name] = derived_from(default or m.evaluate(parameter.default), unused)
    if arguments.partial:
        bound[""] = UNKNOWN


def _bind_named(function: Function, arguments: Arguments, bound: dict[str, Value]) -> list[tuple[str, Value]]:
    """Gives those that no parameter takes."""
    names = [parameter.name for parameter in function.node.parameters if parameter.takes == "one"]
    early = takewhile(lambda each: each.takes == "one", function.node.parameters)
    shortened = [each.name for each in early] if arguments.named and function.unit.semantics.partial_keywords else []
    spare = []
    for key, value in arguments.named:
        starts = [name for name in shortened if name.startswith(key)]
        if key in names or len(starts) == 1:
            bound[key if key in names else starts[0]] = value
        else:
            spare.append((key, value))
    return spare


def takes(function: Function, arguments: Arguments) -> bool:
    """Whether the number of arguments fits."""
    plain = [each for each in function.node.parameters if each.takes == "one"]
    has_rest = any(each.takes == "rest" for each in function.node.parameters)
    least = sum(each.default is None for each in plain) - len(arguments.named)
    return arguments.partial or (
        least <= len(arguments.positional) and (has_rest or len(arguments.positional) <= len(plain))
    )


def instantiate(m: State, kind: Class, arguments: Arguments, line: int) -> Value:
    instance = Instance(kind, m.store.new(Cell()))
    if (constructor := class_member(kind, "__init__")) is not None:
        m.call(constructor, replace(arguments, positional=(instance, *arguments.positional)), line)
    else:
        _fill_fields(m, instance, arguments, line)
    call_hooks(m, instance, line)
    return instance


def _fill_fields(m: State, instance: Instance, arguments: Arguments, line: int) -> None:
    """As a data class does."""
    members = {name: value for cell in reversed(instance.kind.lineage) for name, value in cell.values.items()}
    arguments = Arguments(partial=True) if "__new__" in members else arguments
    annotated = (known_text(cell.values.get("__annotations__")) or "" for cell in reversed(instance.kind.lineage))
    fields = list(dict.fromkeys(" ".join(annotated).split())) or [
        name for name, value in members.items() if type(value) is not Function and not name.startswith("_")
    ]
    instance.cell.values |= dict.fromkeys(fields if arguments.partial else (), UNKNOWN)
    instance.cell.values |= dict([*zip(fields, arguments.positional, strict=False), *arguments.named])
    if type(finish := members.get("__post_init__")) is Function:
        m.call(finish, Arguments((instance,)), line)


def spread_out(value: Value, positional: list[Value], named: list[tuple[str, Value]]) -> bool:
    """Adds the items of `*items`, `**options` or `...`. Says whether there may be more."""
    if type(value) is Items:
        positional += () if value.open else value.values
        return value.open
    if type(value) is Record:
        positional += [entry for key, entry in value.entries if isinstance(key, int)]
        named += [(key, entry) for key, entry in value.entries if isinstance(key, str)]
        return value.open
    return True


def call_uncalled(m: State, function: Function) -> None:
    """With its defaults, and other arguments that are not known."""
    caller, node = m.frame, function.node
    m.frame = Frame(function.unit, caller.scope, caller.target, caller)
    arguments = Arguments(partial=function.unit.semantics.closed_scopes)
    name = "" if (node, Class) in m.memory or node.decorators else node.name
    perhaps(m, "uncalled", node.line, lambda: m.call(replace(function, kind=""), arguments, node.line), name)
    m.frame = caller
