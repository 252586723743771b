"""Definitions, and the statements that wrap others: `try`, `with`, and code that is built from text."""

from functools import partial

from msgspec.structs import replace

from reprolint.interpreter.assignments import assign
from reprolint.interpreter.events import Condition, failure_of
from reprolint.interpreter.forks import followed_by, fork, one_of, perhaps
from reprolint.interpreter.functions import call_function, shared
from reprolint.interpreter.state import NOWHERE, Attempt, Frame, State
from reprolint.interpreter.values import (
    ABSENT,
    NOTHING,
    UNKNOWN,
    Arguments,
    Bound,
    Class,
    Function,
    Instance,
    Items,
    Library,
    Made,
    Method,
    Scope,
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
from reprolint.ir.listing import descendants, spelling

_DEEPEST_EXPANSION = 12


def define_function(m: State, node: nodes.Function) -> Value:
    frame = m.frame
    is_early = not frame.unit.semantics.late_defaults and any(each.default for each in node.parameters)
    defaults = tuple(m.evaluate(each.default) if each.default else None for each in node.parameters if is_early)
    # The body of a class is no scope for its methods.
    scope = frame.scope.parent if "__class__" in frame.scope.values and frame.scope.parent else frame.scope
    function = Function(node, frame.unit, scope, defaults)
    if node.name and frame.function is None:
        m.defined[node] = function
    if m.host.looks_everywhere:
        m.made.setdefault(node, (function, m.conditions))
    return _decorated(m, function, node.decorators) if node.decorators else function


def _decorated(m: State, value: Value, decorators: tuple[nodes.Node, ...]) -> Value:
    """A library's decorator that no table knows is taken to leave what the function does as it is."""
    for node in reversed(decorators):
        decorator, result = m.evaluate(node), value
        if isinstance(decorator, (Function, Bound, Class, Instance)) or _is_listed(m, decorator):
            result = m.call(decorator, Arguments((value,)), node.line)
        elif type(decorator) is Made:
            result = m.call(Method(decorator, "@"), Arguments((value,)), node.line)
        value = result if isinstance(options(result)[0], (Function, Bound, Class, Instance)) else value
        if type(value) is Function:
            value = replace(value, marks=(*value.marks, _written(node)))
    return value


def _is_listed(m: State, decorator: Value) -> bool:
    return type(decorator) is Library and bool(m.frame.unit.table.rows(decorator.name))


def _written(node: nodes.Node) -> str:
    if type(node) is nodes.Call:
        return _written(node.callee)
    return spelling(node)


def define_class(m: State, node: nodes.Class) -> Value:
    caller, bases = m.frame, tuple(options(m.evaluate(base))[0] for base in node.bases)
    scope = m.store.new(Scope(caller.scope))
    kind = scope.values["__class__"] = Class(node.name, scope, bases, _ancestors(bases))
    m.frame = Frame(caller.unit, scope, caller.target, caller)
    m.frame.function = caller.function
    m.evaluate(node.body)
    m.frame = caller
    for name, value in scope.values.items():
        if type(value) is Function:
            m.memory[value.node, Class] = kind
            m.methods.setdefault(name, {})[value.node] = value
    return _decorated(m, kind, node.decorators)


def _ancestors(bases: tuple[Value, ...]) -> tuple[Scope, ...]:
    """In Python's order (C3): each class comes before its bases, and bases keep the order in which they are listed."""
    own = [base for base in bases if type(base) is Class]
    rows, found = [*(base.lineage for base in own), tuple(base.cell for base in own)], []
    while len(own) > 1 and (rows := list(filter(None, rows))):
        later = {cell for row in rows for cell in row[1:]}
        found.append(head := next((row[0] for row in rows if row[0] not in later), rows[0][0]))
        rows = [tuple(cell for cell in row if cell is not head) for row in rows]
    return own[0].lineage if len(own) == 1 else tuple(found)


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
    manager, frame = m.evaluate(node.manager), m.frame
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
        if _may_swallow(m, manager):
            inner = nodes.Try(node.line, node.body, (nodes.Handler((), nodes.Block(node.line)),))
            node = replace(node, body=inner)
        followed_by(m, partial(body, method("__enter__")), partial(method, "__exit__"))
    elif type(manager) is Made and manager.kind == "earlier-folder":
        followed_by(m, partial(body, manager), partial(m.store.set, m.process.cell, "folder", manager.about))
    elif type(manager) is Made and manager.kind == "catcher":
        errors = tuple(as_text(each) for each in getattr(manager.about, "values", ()))
        return _handled(m, nodes.Try(node.line, node.body, (nodes.Handler(errors, nodes.Block(node.line)),)))
    if not results:
        body(manager.about if type(manager) is Made and manager.kind == "folder" else manager)
    return results[0]


def _may_swallow(m: State, manager: Instance) -> bool:
    """An error ends at a manager whose `__exit__` gives something true."""
    method = class_member(manager.kind, "__exit__")
    code = descendants(m.body_of(method) if type(method) is Function else None, into_functions=False)
    return any(each.value and getattr(each.value, "value", True) for each in code if type(each) is nodes.Return)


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
