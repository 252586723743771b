"""Calls: their arguments, what is piped in, and those that catch errors or call a function that they are given."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.facts.code import Assertion, Call, Computed, Constant, Items, Name, Return, Value
from reprolint.languages.r import literals, nodes
from reprolint.languages.r.sites import Context, weakest
from reprolint.languages.r.table import entry_for, lists
from reprolint.readers.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from reprolint.languages.r.walk import Walk

_PLACEHOLDERS = (".", "_")
_HANDLERS = ("error", "condition")
_FUNCTION_KEYS = ("FUN", ".f", "fun")

Given = list[tuple[str, Value]]


def read_pipe(walk: Walk, piped: Value, node: Node, context: Context) -> Value:
    if node.type in ("call", "identifier", "namespace_operator"):
        return read_call(walk, node, context, piped)
    walk.assign(".", piped, walk.line(node), context)
    return Computed((piped, walk.value(node, context)))


def read_foreach(walk: Walk, loop: Value, node: Node, context: Context) -> Value:
    """`foreach(i = items) %dopar% body`. The operator is listed as a call, since it decides where the body runs."""
    for key, items in loop.keywords if isinstance(loop, Call) else ():
        if not key.startswith((".", "*")):
            walk.assign(key, items, walk.line(node), context, each=True)
    before = len(context.scope.body)
    body = walk.value(node.child_by_field_name("rhs"), context)
    call = Call(nodes.operator_of(node), walk.line(node), (loop, body), (), None, *_circumstances(context, before))
    walk.state(call, context)
    return call


def read_call(walk: Walk, node: Node, context: Context, piped: Value | None = None) -> Value:
    line, start = walk.line(node), len(walk.sites)
    function, receiver = _callee(walk, node.child_by_field_name("function") if node.type == "call" else node, context)
    before = len(context.scope.body)
    given = _arguments(walk, function, list(nodes.arguments(node)), context, piped)
    positional = tuple(value for key, value in given if not key)
    keywords = tuple((key, value) for key, value in given if key)
    call = Call(function, line, positional, keywords, receiver, *_circumstances(context, before))
    if function == "return":
        return _return(walk, call, context)
    if function not in walk.functions:
        built = literals.built(call, lambda code: walk.embedded(code, line, context))
        if built is not None:
            return built
    if lists("assertions", function):
        for site in walk.sites[start:]:
            site.demanded = True
    walk.state(call, context)
    walk.note(call, context)
    if indirect := _passed_function(call):
        walk.note(indirect, context, indirect=True)
    status = call.argument(1, "status") if lists("quits", function) else None
    if status is not None and not isinstance(status, Constant):
        walk.state(Assertion(status, line, False, False, context.guards), context)
    return call


def _circumstances(context: Context, before: int) -> tuple[bool, bool, tuple[Value, ...], int]:
    return context.conditional, context.caught, context.guards, len(context.scope.body) - before


def _return(walk: Walk, call: Call, context: Context) -> Value:
    value = call.argument(0) or Constant(None)
    if context.scope.function is not None:
        walk.state(Return(value, call.line, context.guards), context)
    return value


def _callee(walk: Walk, node: Node | None, context: Context) -> tuple[str, Value | None]:
    if node is not None and node.type in ("identifier", "string", "return"):
        return nodes.name_of(node), None
    if node is not None and node.type == "extract_operator":
        owner = walk.value(node.child_by_field_name("lhs"), context)
        method = nodes.name_of(node.child_by_field_name("rhs"))
        return (f"{owner.dotted}.{method}", None) if isinstance(owner, Name) else (f".{method}", owner)
    value = walk.value(node, context)
    return (value.dotted, None) if isinstance(value, Name) else ("", value)


def _arguments(
    walk: Walk, function: str, listed: list[tuple[str, Node | None]], context: Context, piped: Value | None
) -> Given:
    placed = piped is not None and any(_is_placeholder(node) for _, node in listed)
    given: Given = [] if piped is None or placed else [("", piped)]
    catching = _catches(function, listed)
    for key, node in listed:
        inner = context
        if function in ("tryCatch", "withCallingHandlers") and key not in ("", "expr", "finally"):
            tried = tuple(value for _, value in given[:1])
            inner = replace(context, use=weakest(context.use, "guarded"), conditional=True, tests=tried)
        elif catching and key != "finally":
            inner = replace(context, use=weakest(context.use, "guarded"), caught=True)
        elif function == "switch" and given:
            inner = replace(context, use=weakest(context.use, "conditional"), conditional=True)
        if piped is not None and _is_placeholder(node):
            given.append((key, piped))
        elif node is not None and nodes.is_lambda(node):
            items = given[0][1] if given and lists("mappers", function) else None
            given.append((key, walk.anonymous(node, inner, items)))
        elif node is not None:
            given.append(("**" if node.type == "dots" else key, walk.value(node, inner)))
    return given


def _is_placeholder(node: Node | None) -> bool:
    return node is not None and node.type == "identifier" and text_of(node) in _PLACEHOLDERS


def _catches(function: str, listed: list[tuple[str, Node | None]]) -> bool:
    if function != "tryCatch":
        return function == "try"
    handlers = [node for key, node in listed if key in _HANDLERS and node is not None]
    return any(not nodes.fails(handler.child_by_field_name("body")) for handler in handlers)


def _passed_function(call: Call) -> Call | None:
    """The call that `lapply(items, f)` or `do.call(f, arguments)` makes."""
    if call.function == "do.call":
        name, passed = _function_name(call.argument(0, "what")), call.argument(1, "args")
        if name and isinstance(passed, Call) and passed.function == "list":
            return replace(passed, function=name)
        return Call(name, call.line, (passed or Items(()),)) if name else None
    entry = entry_for("mappers", call.function)
    if entry is None:
        return None
    named = call.argument(None, *_FUNCTION_KEYS)
    rest = [value for key, value in call.keywords if key in ("X", ".x")] + list(call.arguments)
    position = entry.get("function", 1)
    if named is None and position < len(rest):
        named = rest.pop(position)
    name = _function_name(named)
    keywords = tuple((key, value) for key, value in call.keywords if key not in (*_FUNCTION_KEYS, "X", ".x"))
    return Call(name, call.line, tuple(rest[: 1 if entry.get("typed") else None]), keywords) if name else None


def _function_name(value: Value | None) -> str | None:
    return value.dotted if isinstance(value, Name) else literals.text_in(value)
