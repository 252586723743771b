"""The statements that wrap others: `try`, `with`, and code that is built from text."""

from functools import partial

from msgspec.structs import replace

from reprolint.interpreter.assignments import assign
from reprolint.interpreter.events import Condition, failure_of
from reprolint.interpreter.forks import followed_by, fork, one_of, perhaps
from reprolint.interpreter.functions import call_function, shared
from reprolint.interpreter.state import NOWHERE, Attempt, State
from reprolint.interpreter.values import (
    ABSENT,
    NOTHING,
    UNKNOWN,
    Arguments,
    Bound,
    Function,
    Instance,
    Items,
    Library,
    Made,
    OneOf,
    Text,
    Value,
    as_text,
    either,
    items,
    operator_of,
    options,
    plain,
    present,
    worked_out,
)
from reprolint.interpreter.variables import class_member, member, set_variable
from reprolint.ir import nodes
from reprolint.ir.listing import descendants

_DEEPEST_EXPANSION = 12


def collected(m: State, results: Items) -> Value:
    """The rounds that a filter may have skipped make the number of items unknown."""
    is_open = results.open or any(present(value) is not value for value in results.values)
    kept = [present(value) for value in results.values if value is not ABSENT]
    if len(kept) > 1 and all(operator_of(each) == "filtered" for each in kept):
        # The list is empty unless one of the filter's tests holds.
        kept = [worked_out("or", tuple(kept))]
    listing = items(kept, is_open)
    listing = replace(listing, sources=listing.sources | results.sources)
    return shared(m, listing) if m.frame.unit.semantics.has_modules else listing


def try_(m: State, node: nodes.Try) -> Value:
    body = partial(_handled, m, node) if node.handlers else partial(m.evaluate, node.body)
    return body() if node.finally_ is None else followed_by(m, body, partial(m.evaluate, node.finally_))


def _handled(m: State, node: nodes.Try) -> Value:
    kinds = {kind for handler in node.handlers for kind in handler.errors or ("",)}
    catches_all = not kinds.isdisjoint(("", *m.frame.unit.semantics.catch_all))
    condition = Condition("try", m.at(node.line), catches=None if catches_all else tuple(sorted(kinds)), tag=node.tag)
    mark, first, partly = len(m.store.journal), len(m.events), {}
    attempt = Attempt(m.store.clock, mark, {})

    def body() -> Value:
        outer, m.attempts = m.attempts, (*m.attempts, attempt)
        try:
            value = m.evaluate(node.body)
        finally:
            m.attempts = outer
        partly.update(m.store.changes(mark))
        if m.host.follows_comparisons and (failures := tuple(filter(None, map(failure_of, m.events[first:])))):
            # What a handler sets or raises then carries the result of the assertions that lead to it.
            for each in (condition, *(own for own, _ in arms)):
                each.test, each.holds = worked_out("or", failures), each is not condition
        if not m.live and m.escaped == NOWHERE:
            # The error is caught, so this arm is no proof that the others are taken.
            m.live, value = True, UNKNOWN
        elif node.otherwise is not None:
            value = m.evaluate(node.otherwise)
        return value

    def cut_short() -> Value:
        m.store.apply(partly | {slot: either(values) for slot, values in attempt.met.items()})
        return NOTHING

    def handle(handler: nodes.Handler) -> Value:
        if partly or attempt.met:
            perhaps(m, "try", node.line, cut_short)
        if handler.name:
            set_variable(m, handler.name, UNKNOWN)
        return m.evaluate(handler.body)

    arms = [
        (Condition("handler", m.at(each.body.line), catches=each.errors), partial(handle, each))
        for each in node.handlers
    ]
    return fork(m, [(condition, body), *arms])


def with_(m: State, node: nodes.With) -> Value:
    manager = m.evaluate(node.manager)
    if type(manager) is OneOf and any(may_swallow(m, each) for each in manager.options):
        place = m.at(node.line)
        return fork(m, [(Condition("branch", place), partial(_within, m, node, each)) for each in manager.options])
    return _within(m, node, manager)


def may_swallow(m: State, manager: Value) -> bool:
    """Whether an error within it may end there: at a handler around its `yield`, or an `__exit__` that gives truth."""
    if type(manager) is Made:
        function = getattr(manager.about, "function", None)
        code = descendants(m.body_of(function) if type(function) is Function else None, into_functions=False)
        return manager.kind == "catcher" or any(type(each) is nodes.Try and each.handlers for each in code)
    if type(manager) is not Instance:
        return False
    if type(method := class_member(manager.kind, "__exit__")) is not Function:
        names = (base.name for base in manager.kind.foreign_bases if type(base) is Library)
        rows = (row for name in names for row in m.frame.unit.table.rows(name))
        return any(row["kind"] == "catcher" for row in rows)
    code = descendants(m.body_of(method), into_functions=False)
    return any(each.value and getattr(each.value, "value", True) for each in code if type(each) is nodes.Return)


def _within(m: State, node: nodes.With, manager: Value) -> Value:
    frame = m.frame
    results: list[Value] = []

    def body(value: Value) -> Value:
        inner, m.frame = m.frame, frame
        if node.target is not None:
            assign(m, node.target, value)
        results.append(m.evaluate(node.body))
        m.frame = inner
        return NOTHING

    def method(name: str) -> Value:
        return m.call(member(m, manager, name, node.line, is_called=True), Arguments(), node.line)

    if type(manager) is Made and type(call := manager.about) is Bound and type(call.function) is Function:
        call_function(m, call.function, call.arguments, node.line, body)
    elif type(manager) is Instance:
        if may_swallow(m, manager):
            inner = nodes.Try(node.line, node.body, (nodes.Handler((), nodes.Block(node.line)),))
            node = replace(node, body=inner)
        followed_by(m, partial(body, method("__enter__")), partial(method, "__exit__"))
    elif type(manager) is Made and manager.kind == "earlier-folder":
        followed_by(m, partial(body, manager), partial(m.store.set, m.process.cell, "folder", manager.about))
    elif type(manager) is Made and manager.kind == "catcher":
        errors = tuple(getattr(each, "name", "").rpartition(".")[2] for each in getattr(manager.about, "values", ()))
        return _handled(m, nodes.Try(node.line, node.body, (nodes.Handler(errors, nodes.Block(node.line)),)))
    if not results:
        body(manager.about if type(manager) is Made and manager.kind == "folder" else manager)
    return results[0]


def expanded(m: State, node: nodes.Expanded) -> Value:
    return run_text(m, plain(m.evaluate(node.text)), node.line)


def run_text(m: State, code: Value, line: int) -> Value:
    frame = m.frame

    def run(written: Value) -> Value:
        if (key := (frame.unit, line, as_text(written))) not in m.memory:
            m.memory[key] = frame.unit.semantics.lower(nodes.Unlowered(line, as_text(written), (line,)))
        outer, depth = frame.ambient, m.memory.get(Text, 0)
        if depth > _DEEPEST_EXPANSION:
            m.give_up("code is built from text too many times over", line, is_limit=True, hides_code=True)
            return UNKNOWN
        frame.ambient, m.memory[Text] = written.sources, depth + 1
        try:
            return m.evaluate(m.memory[key])
        finally:
            frame.ambient, m.memory[Text] = outer, depth

    return one_of(m, line, [partial(run, each) for each in options(code)]) if m.live else UNKNOWN
