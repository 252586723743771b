"""Python statements as bodies, definitions and needs."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from reprolint.facts.code import (
    MAIN,
    MAX_GUARDS,
    Assertion,
    Call,
    Computed,
    Constant,
    Definition,
    Name,
    Need,
    Return,
    Statement,
    Use,
    Value,
)
from reprolint.languages.python.effects import Effects
from reprolint.languages.python.expressions import ExpressionReader, combined

_EXITS = frozenset({"sys.exit", "exit", "quit", "os._exit", "SystemExit"})
_IMPORT_ERRORS = frozenset({"ImportError", "ModuleNotFoundError"})
_CATCH_IMPORTS = _IMPORT_ERRORS | {"Exception", "BaseException"}
_NOT_FAILURES = _IMPORT_ERRORS | {"KeyboardInterrupt", "StopIteration"}
_WEAKEST_FIRST: tuple[Use, ...] = ("type-only", "unevaluated", "render", "guarded", "conditional", "required")

Function = ast.FunctionDef | ast.AsyncFunctionDef


class _Waiting(NamedTuple):
    """A function's body is read last, because it sees imports that stand below it."""

    node: Function
    name: str
    parameters: tuple[tuple[str, Value | None], ...]
    decorators: tuple[Value, ...]
    lines: Sequence[int]
    aliases: dict[str, str]
    use: Use


class StatementReader(ExpressionReader):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self._prefix = ""
        self._top: list[ast.stmt] = []
        self._outside_class: dict[str, str] | None = None
        self._definitions: list[Definition] = []
        self._waiting: deque[_Waiting] = deque()

    def read(self, nodes: list[ast.stmt], lines: Sequence[int], use: Use, caught: bool) -> None:
        self.lines, self.use, self.caught, self._top = lines, use, caught, nodes
        self.conditional = use in ("conditional", "unevaluated")
        before = len(self.body)
        self._block(nodes)
        if use == "unevaluated":
            del self.body[before:]

    def finish(self) -> tuple[tuple[Statement, ...], tuple[Definition, ...]]:
        body, assigned = tuple(self.body), self.assigned
        self.conditional = self.caught = False
        while self._waiting:
            node, name, parameters, decorators, self.lines, aliases, self.use = self._waiting.popleft()
            self.body, self.aliases, self.assigned, self._prefix = [], dict(aliases), dict(assigned), f"{name}."
            for parameter, _ in parameters:
                self.aliases.pop(parameter, None)
                self.assigned.pop(parameter, None)
            self._block(node.body)
            self._definitions.append(Definition(name, *self._span(node), parameters, tuple(self.body), decorators))
        return body, tuple(sorted(self._definitions, key=lambda definition: definition.line))

    def _span(self, node: ast.stmt) -> tuple[int, int]:
        return self.lines[node.lineno], self.lines[node.end_lineno or node.lineno]

    def _block(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            if reader := _READERS.get(type(node)):
                reader(self, node)

    def _under(self, nodes: list[ast.stmt], use: Use, conditional: bool = False, caught: bool = False) -> None:
        before = self.use, self.conditional, self.caught
        self.use = min(use, self.use, key=_WEAKEST_FIRST.index)
        self.conditional |= conditional
        self.caught |= caught
        self._block(nodes)
        self.use, self.conditional, self.caught = before

    def _import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.effects.needs.append(Need(alias.name, self.lines[alias.lineno], self.use))
            if alias.asname:
                self.aliases[alias.asname] = alias.name
            else:
                self.aliases.pop(alias.name.partition(".")[0], None)

    def _import_from(self, node: ast.ImportFrom) -> None:
        module = "." * node.level + (node.module or "")
        members = tuple((alias.name, alias.asname or alias.name) for alias in node.names)
        self.effects.needs.append(Need(module, self.lines[node.lineno], self.use, members))
        for name, alias in members:
            self.aliases[alias] = f"{module}.{name}" if node.module else module + name

    def _expression(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):
            self._note_exit(self.value(node.value))

    def _raise(self, node: ast.Raise) -> None:
        if node.exc:
            self._note_exit(self.value(node.exc))

    def _note_exit(self, value: Value) -> None:
        if isinstance(value, Call) and value.function in _EXITS and value.arguments:
            status = value.arguments[0]
            if not isinstance(status, Constant):
                self.body.append(Assertion(status, value.line, self.caught, False, self.guards))

    def _assignment(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def _annotated(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.value(node.value))

    def _augmented(self, node: ast.AugAssign) -> None:
        value = self.value(node.value)
        if isinstance(target := self.value(node.target), Name):
            self.assign(node.target, combined(target, node.op, value))

    def _return(self, node: ast.Return) -> None:
        if node.value:
            self.body.append(Return(self.value(node.value), self.lines[node.lineno], self.guards))
        else:
            self._leave(node)

    def _leave(self, node: ast.Return | ast.Continue) -> None:
        """Listed as a call, as R has it, where a condition skips the rest."""
        if self.conditional:
            self.body.append(
                Call(type(node).__name__.lower(), self.lines[node.lineno], conditional=True, guards=self.guards)
            )

    def _assert(self, node: ast.Assert) -> None:
        self.body.append(Assertion(self.value(node.test), self.lines[node.lineno], self.caught, True, self.guards))

    def _if(self, node: ast.If) -> None:
        before = self.use, self.conditional, self.guards
        # A chain of `elif` nests deeper than recursion allows.
        rest: list[ast.stmt] = [node]
        while len(rest) == 1 and isinstance(rest[0], ast.If):
            node, rest = rest[0], rest[0].orelse
            test, outer = self.value(node.test), self.guards[-MAX_GUARDS:]
            if isinstance(test, Name) and test.dotted.endswith("TYPE_CHECKING"):
                self._under(node.body, "type-only", conditional=True)
                continue
            if _always_holds(node.test):
                self.guards = outer if isinstance(test, Constant) else (*outer, MAIN)
                self._block(node.body)
            else:
                if self._fails(node.body) or self._fails(rest):
                    self.body.append(Assertion(test, self.lines[node.lineno], self.caught, self._fails(rest), outer))
                self.guards = (*outer, test)
                self._under(node.body, "conditional", conditional=True)
            self.guards = (*outer, Computed((test,), "not"))
            self.use, self.conditional = min("conditional", self.use, key=_WEAKEST_FIRST.index), True
        self._block(rest)
        self.use, self.conditional, self.guards = before

    def _match(self, node: ast.Match) -> None:
        self.value(node.subject)
        for case in node.cases:
            self._under(case.body, "conditional", conditional=True)

    def _for(self, node: ast.For | ast.AsyncFor) -> None:
        items, target = self.value(node.iter), node.target
        columns = items.arguments if isinstance(items, Call) and items.function == "zip" else ()
        if columns and isinstance(target, ast.Tuple) and len(target.elts) == len(columns):
            for name, column in zip(target.elts, columns, strict=True):
                self.assign(name, column, each=True)
        else:
            self.assign(target, items, each=True)
        self._block(node.body + node.orelse)

    def _while(self, node: ast.While) -> None:
        self.value(node.test)
        self._block(node.body + node.orelse)

    def _with(self, node: ast.With | ast.AsyncWith) -> None:
        errors: set[str] = set()
        for item in node.items:
            value = self.value(item.context_expr)
            if isinstance(value, Call) and value.function == "contextlib.suppress":
                errors |= _error_names(item.context_expr) - {"contextlib", "suppress"}
            if item.optional_vars:
                self.assign(item.optional_vars, value)
        self._under(
            node.body, "guarded" if errors & _CATCH_IMPORTS else "required", caught=bool(errors - _NOT_FAILURES)
        )

    def _try(self, node: ast.Try | ast.TryStar) -> None:
        handlers = [(_error_names(handler.type), handler.body) for handler in node.handlers]
        on_import = next((body for errors, body in handlers if errors & _CATCH_IMPORTS), None)
        use: Use = "guarded" if on_import and self._exit_of(on_import) is None else "required"
        ignored = {error for errors, body in handlers if not self._fails_in_the_end(errors, body) for error in errors}
        self._under(node.body, use, caught=bool(ignored - _NOT_FAILURES))
        for handler in node.handlers:
            self._under(handler.body, "guarded" if use == "guarded" else "conditional", conditional=True)
        self._under(node.orelse, use)
        self._block(node.finalbody)

    def _exit_of(self, block: list[ast.stmt]) -> ast.expr | None:
        """The status with which the block ends the program, or None if it goes on."""
        for node in block:
            call = node.exc if isinstance(node, ast.Raise) else node.value if isinstance(node, ast.Expr) else None
            if isinstance(call, ast.Call) and self._dotted(call.func) in _EXITS:
                return call.args[0] if call.args else ast.Constant(0)
            if isinstance(node, ast.Raise):
                return ast.Constant(1)
        return None

    def _fails(self, block: list[ast.stmt]) -> bool:
        status = self._exit_of(block)
        return status is not None and not (isinstance(status, ast.Constant) and not status.value)

    def _fails_in_the_end(self, errors: set[str], handler: list[ast.stmt]) -> bool:
        """A handler may only note a failed assertion, in a flag or a list by which the program later ends."""
        if self._fails(handler) or "AssertionError" not in errors:
            return self._fails(handler)
        noted = {name for node in handler if (name := _noted_in(node))}
        later = (node for top in self._top if noted for node in ast.walk(top))
        tests = (
            test for node in later if getattr(node, "lineno", 0) > handler[-1].lineno and (test := self._verdict(node))
        )
        return any(isinstance(part, ast.Name) and part.id in noted for test in tests for part in ast.walk(test))

    def _verdict(self, node: ast.AST) -> ast.expr | None:
        """What decides here whether the program fails."""
        if isinstance(node, ast.Assert) or (isinstance(node, ast.If) and self._fails(node.body)):
            return node.test
        return self._exit_of([node]) if isinstance(node, ast.Expr | ast.Raise) else None

    def _dotted(self, node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self._dotted(node.value)}.{node.attr}"
        return self.aliases.get(node.id, node.id) if isinstance(node, ast.Name) else ""

    def _function(self, node: Function) -> None:
        decorators, arguments = self.values(node.decorator_list), node.args
        positional = arguments.posonlyargs + arguments.args
        defaults = [*[None] * (len(positional) - len(arguments.defaults)), *arguments.defaults, *arguments.kw_defaults]
        parameters = tuple(
            (parameter.arg, self.value(default) if default else None)
            for parameter, default in zip(positional + arguments.kwonlyargs, defaults, strict=True)
        )
        aliases = self._outside_class
        if aliases is None:
            aliases = self.aliases
            if not self.conditional:
                aliases.pop(node.name, None)
        name = self._prefix + node.name
        self._waiting.append(_Waiting(node, name, parameters, decorators, self.lines, aliases, self.use))

    def _class(self, node: ast.ClassDef) -> None:
        decorators = self.values(node.decorator_list)
        bases = tuple(_base_name(base) for base in self.values(node.bases))
        name = self._prefix + node.name
        if not self.conditional:
            self.aliases.pop(node.name, None)
        before = self.body, self.aliases, self._prefix, self._outside_class
        if self._outside_class is None:
            self._outside_class = self.aliases
        self.body, self.aliases, self._prefix = [], dict(self.aliases), f"{name}."
        self._block(node.body)
        self._definitions.append(Definition(name, *self._span(node), (), tuple(self.body), decorators, bases))
        self.body, self.aliases, self._prefix, self._outside_class = before


def _noted_in(node: ast.stmt) -> str | None:
    match node:
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            return name
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"))):
            return name
    return None


_READERS: dict[type, Callable[[StatementReader, Any], None]] = {
    ast.Import: StatementReader._import,
    ast.ImportFrom: StatementReader._import_from,
    ast.Expr: StatementReader._expression,
    ast.Raise: StatementReader._raise,
    ast.Assign: StatementReader._assignment,
    ast.AnnAssign: StatementReader._annotated,
    ast.AugAssign: StatementReader._augmented,
    ast.Return: StatementReader._return,
    ast.Continue: StatementReader._leave,
    ast.Assert: StatementReader._assert,
    ast.If: StatementReader._if,
    ast.Match: StatementReader._match,
    ast.While: StatementReader._while,
    ast.ClassDef: StatementReader._class,
    **dict.fromkeys((ast.For, ast.AsyncFor), StatementReader._for),
    **dict.fromkeys((ast.With, ast.AsyncWith), StatementReader._with),
    **dict.fromkeys((ast.Try, ast.TryStar), StatementReader._try),
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), StatementReader._function),
}


def _always_holds(test: ast.expr) -> bool:
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq):
        sides = {getattr(side, "id", None) or getattr(side, "value", None) for side in (test.left, *test.comparators)}
        return sides == {"__name__", "__main__"}
    return isinstance(test, ast.Constant) and bool(test.value)


def _error_names(node: ast.expr | None) -> set[str]:
    if node is None:
        return {"BaseException"}
    return {getattr(part, "id", None) or getattr(part, "attr", "") for part in ast.walk(node)} - {""}


def _base_name(base: Value) -> str:
    """`Dataset[T]` is a `Dataset`."""
    inner = base.operands[0] if isinstance(base, Computed) and base.operands else base
    return inner.dotted if isinstance(inner, Name) else ""
