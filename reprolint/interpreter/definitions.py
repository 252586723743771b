"""Definitions of functions and classes, and what their decorators make of them."""

from msgspec.structs import replace

from reprolint.interpreter.blocks import may_swallow
from reprolint.interpreter.state import Frame, State
from reprolint.interpreter.values import (
    Arguments,
    Bound,
    Class,
    Function,
    Instance,
    Library,
    Made,
    Method,
    Scope,
    Value,
    options,
)
from reprolint.interpreter.variables import class_member
from reprolint.ir import nodes
from reprolint.ir.listing import spelling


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
    # They are evaluated from the top, and applied from the bottom.
    for node, decorator in reversed([(each, m.evaluate(each)) for each in decorators]):
        result = value
        if isinstance(decorator, (Function, Bound, Class, Instance)) or _is_listed(m, decorator):
            result = m.call(decorator, Arguments((value,)), node.line)
        elif type(decorator) is Made:
            result = m.call(Method(decorator, "@"), Arguments((value,)), node.line)
        for manager in (result, decorator) if m.host.follows_comparisons else ():
            result = _managed(m, value, manager, node.line) if may_swallow(m, manager) else result
        value = result if isinstance(options(result)[0], (Function, Bound, Class, Instance)) else value
        if type(value) is Function:
            value = replace(value, marks=(*value.marks, _written(node)))
    return value


def _managed(m: State, function: Value, manager: Value, line: int) -> Value:
    """A manager that decorates a function stands around each of its calls, and may end their errors."""
    if type(function) is not Function:
        return function
    scope = m.store.new(Scope(function.scope))
    scope.values |= {"<function>": function, "<manager>": manager}
    parameters = nodes.Parameter("<rest>", None, "rest"), nodes.Parameter("<keywords>", None, "keywords")
    passed = tuple(("", nodes.Spread(line, nodes.Name(line, each.name))) for each in parameters)
    call = nodes.Return(line, nodes.Call(line, nodes.Name(line, "<function>"), passed))
    body = nodes.Block(line, (nodes.With(line, nodes.Name(line, "<manager>"), None, call),))
    node = nodes.Function(line, function.node.name, parameters, body)
    return Function(node, m.frame.unit, scope, marks=function.marks)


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
    if hook := class_member(kind, "__init_subclass__", kind):
        m.call(hook, Arguments((kind,), partial=True), node.line)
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
