"""Python to the IR. The body of a function in a sound script stays text until it is called."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from reprolint.facts.code import Snippet
from reprolint.ir import nodes
from reprolint.ir.building import assign, block, branches, builtin, template
from reprolint.ir.semantics import Semantics
from reprolint.languages.outline import refused
from reprolint.languages.python import magics
from reprolint.languages.python.recovery import Source, parsed, refusal

_OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.MatMult: "@", ast.And: "and", ast.Or: "or", ast.Not: "not"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.USub: "neg"},
    **{ast.Is: "is", ast.IsNot: "is", ast.In: "in", ast.NotIn: "in", ast.Invert: "~"},
    **{ast.RShift: ">>", ast.LShift: "<<"},
}
_LONGEST_LITERAL = 1200
_MOST_BODIES = 4096
_Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp


def lower_source(path: str, snippet: Snippet, source: Source) -> nodes.Block:
    is_lazy = source.is_sound and not snippet.lines and "\r" not in snippet.text
    lowering = _Lowering(snippet, snippet.text.split("\n") if is_lazy else None)
    fault = None if source.is_sound else refusal(snippet.text, in_ipython=not path.endswith(".py"))
    first = [refused(snippet, lowering.line_at(fault[0]), fault[1])] if fault else []
    return block(snippet.line, [*first, *lowering.block(source.statements).body])


def _lower(source: nodes.Unlowered) -> nodes.Block:
    if not source.is_function:
        return lower_source("", Snippet(source.text, source.line, source.lines), parsed(source.text))
    return _body_of(source)


@lru_cache(_MOST_BODIES)
def _body_of(source: nodes.Unlowered) -> nodes.Block:
    """The survey, the run and each CI job call the same functions."""
    is_indented = source.text[0].isspace()
    with warnings.catch_warnings(action="ignore"):
        tree: Any = ast.parse("if 1:\n" * is_indented + source.text)
    definition = tree.body[0].body[0] if is_indented else tree.body[0]
    return _Lowering(Snippet("", source.line - is_indented)).function_body(definition)


SEMANTICS = Semantics(
    _lower,
    spell=str,
    has_modules=True,
    keeps_floats=True,
    iterates_keys=True,
    joins_texts="+",
    catch_all=("Exception", "BaseException"),
)


class _Lowering:
    def __init__(self, snippet: Snippet, rows: list[str] | None = None) -> None:
        self._snippet, self._rows = snippet, rows
        self._scopes: dict[str, Any] = {}
        """The names that the function has declared `global` or `nonlocal`."""
        self._yields = False

    def line_at(self, number: int) -> int:
        return self._snippet.line_of(number - 1)

    def line(self, node: Any) -> int:
        return self._snippet.line_of(node.lineno - 1)

    def block(self, statements: Sequence[ast.stmt]) -> nodes.Block:
        kept = [each for each in statements if not (type(each) is ast.Expr and type(each.value) is ast.Constant)]
        return nodes.Block(self.line(statements[0]) if statements else self._snippet.line, self.all(kept))

    def optional(self, statements: Sequence[ast.stmt]) -> nodes.Block | None:
        return self.block(statements) if statements else None

    def all(self, parts: Sequence[ast.AST]) -> tuple[nodes.Node, ...]:
        return tuple([self.node(part) for part in parts])

    def node(self, node: Any) -> nodes.Node:
        snippet, lower = self._snippet, _LOWERINGS.get(type(node))
        line = snippet.line_of(node.lineno - 1) if snippet.lines else snippet.line + node.lineno - 1
        return lower(self, node, line) if lower else nodes.Opaque(line)

    def maybe(self, node: ast.AST | None) -> nodes.Node | None:
        return None if node is None else self.node(node)

    def function_body(self, node: ast.FunctionDef) -> nodes.Block:
        outer, self._scopes, self._rows = (self._scopes, self._rows), {}, None
        body = self.block(node.body)
        self._scopes, self._rows = outer
        return body

    def _parameters(self, listed: ast.arguments) -> tuple[nodes.Parameter, ...]:
        plain = [*listed.posonlyargs, *listed.args]
        defaults = [None] * (len(plain) - len(listed.defaults)) + list(listed.defaults)
        found = [nodes.Parameter(each.arg, self.maybe(d)) for each, d in zip(plain, defaults, strict=True)]
        if listed.vararg or listed.kwonlyargs:
            found.append(nodes.Parameter(listed.vararg.arg if listed.vararg else "*", None, "rest"))
        found += [
            nodes.Parameter(k.arg, self.maybe(d)) for k, d in zip(listed.kwonlyargs, listed.kw_defaults, strict=True)
        ]
        return (*found, *([nodes.Parameter(listed.kwarg.arg, None, "keywords")] if listed.kwarg else ()))

    def _function(self, node: ast.FunctionDef, line: int) -> nodes.Node:
        text = "\n".join(self._rows[node.lineno - 1 : node.end_lineno]) if self._rows else ""
        body: nodes.Block | nodes.Unlowered
        if text and "yield" not in text and text.lstrip().startswith(("def", "async")):
            body, yields = nodes.Unlowered(line, text, is_function=True), False
        else:
            outer, self._yields = self._yields, False
            body, yields, self._yields = self.function_body(node), self._yields, outer
        end, decorators = self.line_at(node.end_lineno or node.lineno), self.all(node.decorator_list)
        function = nodes.Function(
            line,
            node.name,
            self._parameters(node.args),
            body,
            end,
            decorators,
            yields=yields,
            waits=type(node) is not ast.FunctionDef,
        )
        return self._assigned(nodes.Name(line, node.name), function)

    def _lambda(self, node: ast.Lambda, line: int) -> nodes.Node:
        return nodes.Function(
            line, "", self._parameters(node.args), block(line, [self.node(node.body)]), returns_last=True
        )

    def _class(self, node: ast.ClassDef, line: int) -> nodes.Node:
        # A field with no default still has its place among those of a data class.
        members = [
            assign(line, each.target.id, nodes.Opaque(line))
            if isinstance(each, ast.AnnAssign) and each.value is None and isinstance(each.target, ast.Name)
            else self.node(each)
            for each in node.body
        ]
        fields = [name for each in node.body if type(each) is ast.AnnAssign for name in _field_of(each)]
        members += [assign(line, "__annotations__", nodes.Constant(line, " ".join(fields)))] * bool(fields)
        kind = nodes.Class(line, node.name, self.all(node.bases), block(line, members), self.all(node.decorator_list))
        return assign(line, node.name, kind)

    def bound(self, target: nodes.Node, body: nodes.Node) -> tuple[nodes.Node, nodes.Node]:
        """A loop or an unpacking binds local names, so a global one gets its value from a stand-in."""
        if type(target) is nodes.Name and target.id in self._scopes:
            stand_in = nodes.Name(target.line, f"<{target.id}>")
            return stand_in, nodes.Block(body.line, (self._assigned(target, stand_in), body))
        if type(target) is nodes.Sequence and self._scopes:
            parts = []
            for each in target.items:
                part, body = self.bound(each, body)
                parts.append(part)
            return nodes.Sequence(target.line, tuple(parts)), body
        return target, body

    def _assigned(self, target: nodes.Node, value: nodes.Node) -> nodes.Node:
        if type(target) is nodes.Sequence and self._scopes:
            target, rest = self.bound(target, nodes.Block(target.line))
            return nodes.Block(target.line, (nodes.Assign(target.line, target, value), rest))
        return nodes.Assign(target.line, target, value, self._scopes.get(getattr(target, "id", ""), "local"))

    def _assign(self, node: ast.Assign, line: int) -> nodes.Node:
        value = self.node(node.value)
        for target in node.targets:
            value = self._assigned(self.node(target), value)
        return value

    def _augmented(self, node: ast.AugAssign, line: int) -> nodes.Node:
        target = self.node(node.target)
        if isinstance(node.op, ast.Add) and isinstance(node.value, (ast.List, ast.ListComp)):
            return nodes.Call(line, nodes.Member(line, target, "extend"), (("", self.node(node.value)),))
        operator = _OPERATORS.get(type(node.op), "")
        return self._assigned(target, nodes.Operation(line, operator, (target, self.node(node.value)), True))

    def _declare(self, node: ast.Global | ast.Nonlocal, line: int) -> nodes.Node:
        self._scopes |= dict.fromkeys(node.names, "global" if isinstance(node, ast.Global) else "outer")
        return nodes.Block(line)

    def _try(self, node: ast.Try, line: int) -> nodes.Node:
        handlers = tuple(
            nodes.Handler(_names(each.type), self.block(each.body), each.name or "") for each in node.handlers
        )
        return nodes.Try(
            line, self.block(node.body), handlers, self.optional(node.orelse), self.optional(node.finalbody)
        )

    def _with(self, node: ast.With, line: int) -> nodes.Node:
        body: nodes.Node = self.block(node.body)
        for item in reversed(node.items):
            body = nodes.With(line, self.node(item.context_expr), self.maybe(item.optional_vars), body)
        return body

    def _raise(self, node: ast.Raise, line: int) -> nodes.Node:
        kind = "".join(_names(node.exc.func if isinstance(node.exc, ast.Call) else node.exc))
        if kind == "SystemExit":
            return builtin(line, "sys.exit", *self.all(node.exc.args if isinstance(node.exc, ast.Call) else ()))
        return nodes.Raise(line, kind, self.maybe(node.exc))

    def _assert(self, node: ast.Assert, line: int) -> nodes.Node:
        return nodes.Branch(line, self.node(node.test), nodes.Block(line), nodes.Raise(line, "AssertionError"))

    def _import(self, node: ast.Import, line: int) -> nodes.Node:
        return block(line, (nodes.Import(line, alias.name, alias.asname or "") for alias in node.names))

    def _import_from(self, node: ast.ImportFrom, line: int) -> nodes.Node:
        members = tuple((alias.name, alias.asname or alias.name) for alias in node.names)
        return nodes.Import(line, "." * node.level + (node.module or ""), "", members)

    def _match(self, node: ast.Match, line: int) -> nodes.Node:
        subject, arms = nodes.Name(line, "<subject>"), []
        for case in node.cases:
            pattern, bound = case.pattern, (getattr(each, "name", None) for each in ast.walk(case.pattern))
            test: nodes.Node = nodes.Opaque(line)
            if isinstance(pattern, ast.MatchValue) and not case.guard:
                test = nodes.Operation(line, "==", (subject, self.node(pattern.value)))
            elif isinstance(pattern, ast.MatchAs) and not (pattern.pattern or case.guard):
                test = nodes.Constant(line, True)
            names = [assign(line, name, nodes.Opaque(line)) for name in bound if name]
            arms.append((test, block(line, [*names, self.block(case.body)])))
        return block(line, [assign(line, subject.id, self.node(node.subject)), branches(line, arms, None)])

    def _constant(self, node: ast.Constant, line: int) -> nodes.Node:
        is_plain = (
            node.value is None
            or isinstance(node.value, (str, bool, float))
            or (isinstance(node.value, int) and abs(node.value) < 2**63)
        )
        return nodes.Constant(line, node.value) if is_plain else nodes.Opaque(line)  # type: ignore[arg-type]

    def _call(self, node: ast.Call, line: int) -> nodes.Node:
        if magic := magics.lowered(node, line, _lower):
            return block(line, (builtin(line, "get_ipython"), magic))
        named = (
            (each.arg or "", self.node(each.value) if each.arg else nodes.Spread(line, self.node(each.value)))
            for each in node.keywords
        )
        at = self.line_at(node.func.end_lineno or node.lineno)
        return nodes.Call(at, self.node(node.func), (*(("", each) for each in self.all(node.args)), *named))

    def _compare(self, node: ast.Compare, line: int) -> nodes.Node:
        operands, tests = self.all([node.left, *node.comparators]), []
        for at, operator in enumerate(node.ops):
            test = nodes.Operation(line, _OPERATORS[type(operator)], operands[at : at + 2])
            tests.append(
                nodes.Operation(line, "not", (test,)) if isinstance(operator, (ast.IsNot, ast.NotIn)) else test
            )
        return tests[0] if len(tests) == 1 else nodes.Operation(line, "and", tuple(tests))

    def _binary(self, node: ast.BinOp, line: int) -> nodes.Node:
        """A long sum is as deep as it is long, so its left side is unwound."""
        chain = [node]
        while isinstance(chain[-1].left, ast.BinOp):
            chain.append(chain[-1].left)
        if len(chain) > 64:
            return nodes.Opaque(line, self.all([chain[-1].left, *(each.right for each in chain)]))
        return nodes.Operation(line, _OPERATORS.get(type(node.op), ""), (self.node(node.left), self.node(node.right)))

    def _sequence(self, node: ast.List | ast.Tuple | ast.Set, line: int) -> nodes.Node:
        if len(node.elts) > _LONGEST_LITERAL:
            return nodes.Opaque(line, self.all([each for each in node.elts if isinstance(each, ast.Call)]))
        listing = nodes.Sequence(line, self.all(node.elts), isinstance(node, ast.List))
        return builtin(line, "<set>", listing) if isinstance(node, ast.Set) else listing

    def _delete(self, node: ast.Delete, line: int) -> nodes.Node:
        parts = (each for each in self.all(node.targets) if isinstance(each, (nodes.Member, nodes.Index)))
        return block(line, (nodes.Delete(line, each) for each in parts))

    def _dictionary(self, node: ast.Dict, line: int) -> nodes.Node:
        if len(node.keys) > _LONGEST_LITERAL:
            return nodes.Opaque(line)
        entries = zip(node.keys, node.values, strict=True)
        return nodes.Mapping(line, tuple((self.maybe(key), self.node(value)) for key, value in entries), shared=True)

    def _comprehension(self, node: _Comprehension, line: int) -> nodes.Node:
        item = (
            nodes.Sequence(line, self.all([node.key, node.value]))
            if isinstance(node, ast.DictComp)
            else self.node(node.elt)
        )
        for depth, loop in enumerate(reversed(node.generators)):
            for test in reversed(loop.ifs):
                item = nodes.Branch(line, self.node(test), item, nodes.Continue(line))
            item = nodes.Each(line, self.node(loop.target), self.node(loop.iter), item, collects=True)
            item = builtin(line, "<flatten>", item) if depth else item
        # It has a scope of its own.
        found = nodes.Call(line, nodes.Function(line, "", (), block(line, [item]), returns_last=True))
        maker = {ast.DictComp: "dict", ast.SetComp: "set", ast.GeneratorExp: "<generated>"}.get(type(node))
        return builtin(line, maker, found) if maker else found

    def _field(self, node: ast.FormattedValue, line: int) -> nodes.Node:
        value = self.node(node.value)
        value = nodes.Opaque(line, (value,)) if node.conversion == ord("r") else value
        return builtin(line, "format", value, self.node(node.format_spec)) if node.format_spec else value

    def _subscript(self, node: ast.Subscript, line: int) -> nodes.Node:
        keys = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        return nodes.Index(line, self.node(node.value), self.all(keys))

    def _slice(self, node: ast.Slice, line: int) -> nodes.Node:
        bounds = (self.maybe(each) or nodes.Constant(line, None) for each in (node.lower, node.upper, node.step))
        return nodes.Operation(line, "slice", tuple(bounds))

    def _yield(self, node: ast.Yield | ast.YieldFrom, line: int) -> nodes.Node:
        self._yields = True
        if isinstance(node, ast.Yield):
            return nodes.Yield(line, self.maybe(node.value))
        item = nodes.Name(line, "<item>")
        return nodes.Each(line, item, self.node(node.value), nodes.Yield(line, item))


def _names(node: ast.AST | None) -> tuple[str, ...]:
    if isinstance(node, ast.Tuple):
        return tuple(name for each in node.elts for name in _names(each))
    return () if node is None else (getattr(node, "id", None) or getattr(node, "attr", "?"),)


def _field_of(node: ast.AnnAssign) -> tuple[str, ...]:
    kind = node.annotation.value if isinstance(node.annotation, ast.Subscript) else node.annotation
    return () if "ClassVar" in _names(kind) else _names(node.target)


def _for(self: _Lowering, node: ast.For, line: int) -> nodes.Node:
    target, body = self.bound(self.node(node.target), self.block(node.body))
    return nodes.Each(line, target, self.node(node.iter), body, False, self.optional(node.orelse))


_LOWERINGS: dict[type, Callable[[_Lowering, Any, int], nodes.Node]] = {
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), _Lowering._function),
    **dict.fromkeys((ast.For, ast.AsyncFor), _for),
    **dict.fromkeys((ast.With, ast.AsyncWith), _Lowering._with),
    **dict.fromkeys((ast.Try, ast.TryStar), _Lowering._try),
    **dict.fromkeys((ast.Global, ast.Nonlocal), _Lowering._declare),
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), _Lowering._sequence),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp), _Lowering._comprehension),
    **dict.fromkeys((ast.Yield, ast.YieldFrom), _Lowering._yield),
    # A generator that is dropped at once does nothing.
    ast.Expr: lambda self, n, line: nodes.Opaque(line) if type(n.value) is ast.GeneratorExp else self.node(n.value),
    ast.Await: lambda self, node, line: builtin(line, "<await>", self.node(node.value)),
    ast.Delete: _Lowering._delete,
    ast.Lambda: _Lowering._lambda,
    ast.ClassDef: _Lowering._class,
    ast.Assign: _Lowering._assign,
    ast.AugAssign: _Lowering._augmented,
    ast.AnnAssign: lambda self, n, line: (
        self._assigned(self.node(n.target), self.node(n.value)) if n.value else nodes.Block(line)
    ),
    ast.NamedExpr: lambda self, node, _: self._assigned(self.node(node.target), self.node(node.value)),
    ast.If: lambda self, n, line: nodes.Branch(line, self.node(n.test), self.block(n.body), self.optional(n.orelse)),
    ast.IfExp: lambda self, n, line: nodes.Branch(line, self.node(n.test), self.node(n.body), self.node(n.orelse)),
    ast.While: lambda self, n, line: nodes.While(line, self.node(n.test), self.block(n.body), self.optional(n.orelse)),
    ast.Return: lambda self, node, line: nodes.Return(line, self.maybe(node.value)),
    ast.Break: lambda _, __, line: nodes.Break(line),
    ast.Continue: lambda _, __, line: nodes.Continue(line),
    ast.Raise: _Lowering._raise,
    ast.Assert: _Lowering._assert,
    ast.Import: _Lowering._import,
    ast.ImportFrom: _Lowering._import_from,
    ast.Match: _Lowering._match,
    ast.Constant: _Lowering._constant,
    ast.Name: lambda _, node, line: nodes.Name(line, node.id),
    ast.Attribute: lambda self, node, line: nodes.Member(line, self.node(node.value), node.attr),
    ast.Subscript: _Lowering._subscript,
    ast.Slice: _Lowering._slice,
    ast.Starred: lambda self, node, line: nodes.Spread(line, self.node(node.value)),
    ast.Call: _Lowering._call,
    ast.Compare: _Lowering._compare,
    ast.BinOp: _Lowering._binary,
    ast.BoolOp: lambda self, node, line: nodes.Operation(line, _OPERATORS[type(node.op)], self.all(node.values)),
    ast.UnaryOp: lambda self, n, line: nodes.Operation(line, _OPERATORS.get(type(n.op), ""), (self.node(n.operand),)),
    ast.Dict: _Lowering._dictionary,
    ast.JoinedStr: lambda self, node, line: template(line, self.all(node.values)),
    ast.FormattedValue: _Lowering._field,
}
