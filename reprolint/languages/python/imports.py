"""Lists the import statements of Python code, wherever they stand, each with what its surroundings make of it."""

import ast
from collections.abc import Iterator, Sequence

from reprolint.facts.code import Need, Snippet, Use, weakest

_CATCH_IMPORTS = frozenset({"ImportError", "ModuleNotFoundError", "Exception", "BaseException"})
_EXITS = frozenset({"exit", "quit", "_exit"})
_PLAIN = (ast.Expr, ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Return)

Part = tuple[Sequence[ast.stmt], Use]


def imports_in(statements: Sequence[ast.stmt], snippet: Snippet) -> Iterator[Need]:
    pending: list[Part] = [(statements, snippet.use)]
    exits = set(_EXITS)
    while pending:
        body, use = pending.pop()
        for node in body:
            if isinstance(node, ast.Import):
                yield from (Need(alias.name, snippet.line_of(alias.lineno - 1), use) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                members = tuple((alias.name, alias.asname or alias.name) for alias in node.names)
                exits.update(alias for name, alias in members if name in _EXITS)
                yield Need("." * node.level + (node.module or ""), snippet.line_of(node.lineno - 1), use, members)
            elif not isinstance(node, _PLAIN):
                pending += [(inner, weakest(use, own)) for inner, own in _parts(node, exits) if inner]


def _parts(node: ast.stmt, exits: set[str]) -> list[Part]:
    if isinstance(node, ast.If):
        if _last_name(node.test) == "TYPE_CHECKING":
            return [(node.body, "type-only"), (node.orelse, "required")]
        return [(node.body, "required" if _always_holds(node.test) else "conditional"), (node.orelse, "conditional")]
    if isinstance(node, (ast.Try, ast.TryStar)):
        handler = next((each for each in node.handlers if _catches_imports(each.type)), None)
        use: Use = "guarded" if handler and not _ends(handler.body, exits) else "required"
        handlers: list[Part] = [(each.body, weakest(use, "conditional")) for each in node.handlers]
        return [(node.body, use), (node.orelse, use), (node.finalbody, "required"), *handlers]
    if isinstance(node, ast.Match):
        return [(case.body, "conditional") for case in node.cases]
    managers = (item.context_expr for item in getattr(node, "items", ()))
    is_guarded = any(
        _last_name(getattr(each, "func", each)) == "suppress" and _catches_imports(each) for each in managers
    )
    return [
        (getattr(node, "body", ()), "guarded" if is_guarded else "required"),
        (getattr(node, "orelse", ()), "required"),
    ]


def _last_name(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _catches_imports(errors: ast.expr | None) -> bool:
    return errors is None or not _CATCH_IMPORTS.isdisjoint(map(_last_name, ast.walk(errors)))


def _ends(body: list[ast.stmt], exits: set[str]) -> bool:
    calls = (node.value for node in body if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call))
    return ast.Raise in map(type, body) or any(_last_name(call.func) in exits for call in calls)


def _always_holds(test: ast.expr) -> bool:
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq):
        sides = {getattr(side, "id", None) or getattr(side, "value", None) for side in (test.left, *test.comparators)}
        return sides == {"__name__", "__main__"}
    return isinstance(test, ast.Constant) and bool(test.value)
