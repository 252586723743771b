"""R to the IR."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from reprolint.facts.code import Snippet
from reprolint.interpreter.table import table_for
from reprolint.ir import nodes as ir
from reprolint.ir.building import assign, block, branches, builtin, caught, template
from reprolint.ir.listing import descendants, spelling
from reprolint.ir.semantics import Semantics
from reprolint.languages.outline import refused
from reprolint.languages.r import literals
from reprolint.languages.r.syntax import arguments, expressions, name_of, operator_of, subscripts
from reprolint.readers.syntax import first_error, parse, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

Given = list[tuple[str, ir.Node]]

_PIPES = frozenset({"|>", "%>%", "%<>%", "%T>%", "%$%", "%!>%", "%>>%"})
_LEFTWARD = frozenset({"<-", "<<-", "="})
_OPERATORS = {"&&": "and", "||": "or", "%in%": "in", ":": "range", "%%": "%", "%/%": "//", "^": "**"}
_ABBREVIATED = {"T": True, "F": False}
_BOUND = r"{0}(?<![\w.$]{0})\s*(?:<<?-|=(?!=)|in\b)|function\s*\((?:[^()]{{0,200}},)?\s*{0}\s*[,)]"
"""`T` is often a number of periods."""
_PLACEHOLDER = re.compile(r"(?<![\w.])[._](?![\w.])")
_LONGEST_CHAIN = 24
_LONGEST_LITERAL = 1200


def lower_tree(snippet: Snippet, root: Node) -> ir.Block:
    lowered = _Lowering(snippet).block(root)
    if (fault := first_error(root) if root.has_error else None) is None:
        return lowered
    refusal = refused(snippet, snippet.line_of(fault.start_point.row), "R cannot parse this")
    return block(snippet.line, [refusal, *lowered.body])


SEMANTICS = Semantics(
    lambda source: lower_tree(Snippet(source.text, source.line, source.lines), parse("r", source.text)),
    first_index=1,
    spell=lambda value: str(value).upper() if type(value) is bool else None,
    counts_down=True,
    counts_entries=True,
    functions_apart=True,
    lazy_arguments=True,
    partial_keywords=True,
    members_are_entries=True,
    late_defaults=True,
    vectorised=True,
    member_sign="$",
)


class _Lowering:
    def __init__(self, snippet: Snippet) -> None:
        self._snippet = snippet
        self._truths = {
            name: truth for name, truth in _ABBREVIATED.items() if not re.search(_BOUND.format(name), snippet.text)
        }

    def line(self, node: Node) -> int:
        return self._snippet.line_of(node.start_point.row)

    def node(self, node: Node | None) -> ir.Node:
        if node is None:
            return ir.Opaque(self._snippet.line)
        lower = _LOWERINGS.get(node.type)
        return lower(self, node, self.line(node)) if lower else ir.Opaque(self.line(node))

    def field(self, node: Node, name: str) -> ir.Node:
        return self.node(node.child_by_field_name(name))

    def block(self, node: Node, line: int = 0) -> ir.Block:
        return block(line or self._snippet.line, map(self.node, expressions(node)))

    def _name(self, node: Node, line: int) -> ir.Node:
        name = name_of(node)
        if text_of(node) == "else":
            return ir.Unreadable(line, "outside braces, `else` must stand on the line where its `if` ends", True)
        return ir.Constant(line, self._truths[name]) if name in self._truths else ir.Name(line, name)

    def _function(self, node: Node, line: int, name: str = "") -> ir.Function:
        listed = node.child_by_field_name("parameters")
        parameters = []
        for each in listed.children_by_field_name("parameter") if listed is not None else ():
            key, default = name_of(each.child_by_field_name("name")), each.child_by_field_name("default")
            parameters.append(ir.Parameter(key, default and self.node(default), "all" if key == "..." else "one"))
        body, end = self.field(node, "body"), self._snippet.line_of(node.end_point.row)
        return ir.Function(line, name, tuple(parameters), block(line, [body]), end, returns_last=True)

    def _subset(self, node: Node, line: int) -> ir.Node:
        keys = (ir.Opaque(line) if value is None else self.node(value) for value in subscripts(node))
        return ir.Index(line, self.field(node, "function"), tuple(keys))

    def _unary(self, node: Node, line: int) -> ir.Node:
        operator, operand = operator_of(node), self.field(node, "rhs")
        if operator == "~":
            parameters = ir.Parameter(".x"), ir.Parameter(".y")
            body = block(line, [assign(line, ".", ir.Name(line, ".x")), builtin(line, "<formula>", operand)])
            return ir.Function(line, "", parameters, body, returns_last=True)
        if operator == "?":
            return ir.Opaque(line)
        return (
            operand if operator == "+" else ir.Operation(line, {"!": "not", "-": "neg"}.get(operator, ""), (operand,))
        )

    def _binary(self, node: Node, line: int) -> ir.Node:
        if operator_of(node) in _LEFTWARD:
            target, source = node.child_by_field_name("lhs"), node.child_by_field_name("rhs")
            is_function = source is not None and source.type == "function_definition"
            value = self._function(source, line, name_of(target)) if source and is_function else self.node(source)
            return self._stored(node, target, value)
        # Pipes and plots are chains of any length, so the left side is unwound without recursion.
        chain: list[Node] = []
        first: Node | None = node
        while first is not None and first.type == "binary_operator" and operator_of(first) not in _LEFTWARD:
            chain.append(first)
            first = first.child_by_field_name("lhs")
        value, earlier = self.node(first), []
        for count, link in enumerate(reversed(chain), 1):
            value = self._link(value, link)
            if count % _LONGEST_CHAIN == 0:
                earlier.append(assign(line, "<chain>", value))
                value = ir.Name(line, "<chain>")
        value = block(line, [*earlier, value]) if earlier else value
        return self._stored(node, first, value) if operator_of(chain[-1]) == "%<>%" else value

    def _link(self, left: ir.Node, node: Node) -> ir.Node:
        operator, right, line = operator_of(node), node.child_by_field_name("rhs"), self.line(node)
        if operator in ("->", "->>"):
            return self._stored(node, right, left)
        if operator in _PIPES and right is not None:
            return self._piped(left, right)
        if operator in ("%do%", "%dopar%", "%dorng%", "%dofuture%"):
            return self._foreach(left, operator, self.node(right))
        if operator in ("~", ":=", "?"):
            return builtin(line, "<formula>", left, self.node(right))
        if operator.startswith("%") and operator not in _OPERATORS:
            return ir.Call(line, ir.Name(line, operator), (("", left), ("", self.node(right))))
        return ir.Operation(line, _OPERATORS.get(operator, operator), (left, self.node(right)))

    def _stored(self, node: Node, target: Node | None, value: ir.Node) -> ir.Node:
        line = self.line(node)
        place = (
            ir.Name(line, name_of(target)) if target and target.type in ("string", "identifier") else self.node(target)
        )
        if place.__class__ is ir.Name and getattr(place, "id", "") == ".Random.seed":
            return builtin(line, ".Random.seed<-", value)
        return _put(line, place, value, "outer" if operator_of(node) in ("<<-", "->>") else "local")

    def _piped(self, left: ir.Node, right: Node) -> ir.Node:
        line = self.line(right)
        if right.type in ("identifier", "namespace_operator", "extract_operator", "parenthesized_expression"):
            return ir.Call(line, self.node(right), (("", left),))
        if right.type == "call" and not _PLACEHOLDER.search(text_of(right)):
            return self._call(right, line, left)
        is_placed = right.type != "call" or any(text_of(value) in (".", "_") for _, value in arguments(right))
        body = self.node(right) if is_placed else self._call(right, line, ir.Name(line, "."))
        return block(line, [assign(line, "_", assign(line, ".", left)), body])

    def _foreach(self, loop: ir.Node, operator: str, body: ir.Node) -> ir.Node:
        line, given = loop.line, loop.arguments if isinstance(loop, ir.Call) else ()
        variables = [(key, items) for key, items in given if key and not key.startswith(".")]
        target = ir.Sequence(line, tuple(ir.Name(line, key) for key, _ in variables))
        rounds = builtin(line, "<zip>", *(items for _, items in variables))
        each = ir.Each(line, target, rounds, _on_its_own(body), collects=True)
        settings = (
            replace(loop, arguments=tuple(pair for pair in given if pair not in variables)) if variables else loop
        )
        return builtin(line, operator, settings, builtin(line, "<formula>", each))

    def _call(self, node: Node, line: int, piped: ir.Node | None = None) -> ir.Node:
        callee = node.child_by_field_name("function")
        listed = list(arguments(node))
        if len(listed) > _LONGEST_LITERAL:
            return ir.Opaque(line)
        given: Given = [("", piped)] if piped else []
        name = (
            name_of(callee)
            if callee and callee.type in ("identifier", "string", "return", "namespace_operator")
            else ""
        )
        if name == "switch" and not piped:
            return self._switch(listed, line)
        given += [(key, self._argument(value)) for key, value in listed if value is not None]
        if (special := _SPECIAL.get(name.rpartition("::")[2])) and (found := special(given, line)):
            return block(line, [self.node(callee), found]) if "::" in name else found
        if name.rpartition(":")[2] in table_for("r").words("catch-return"):
            given = [(key, _on_its_own(value) if type(value) is ir.Block else value) for key, value in given]
        return ir.Call(line, ir.Name(line, name) if name and "::" not in name else self.node(callee), tuple(given))

    def _argument(self, node: Node) -> ir.Node:
        """`F` may be the name of a package."""
        return ir.Name(self.line(node), text_of(node)) if text_of(node) in _ABBREVIATED else self.node(node)

    def _switch(self, listed: list[tuple[str, Node | None]], line: int) -> ir.Node:
        subject, keys = ir.Name(line, "<subject>"), []
        arms: list[tuple[ir.Node, ir.Node]] = []
        otherwise = None
        for key, value in listed[1:]:
            keys.append(ir.Constant(line, key))
            if value is None:
                continue
            if not key and otherwise:
                arms.append((ir.Opaque(line), otherwise))
            if key:
                test = ir.Operation(line, "in", (subject, ir.Sequence(line, tuple(keys))))
                arms.append((test, self.node(value)))
            otherwise, keys = otherwise if key else self.node(value), []
        chosen = assign(line, subject.id, self.node(listed[0][1] if listed else None))
        return block(line, [chosen, branches(line, arms, otherwise)])


def _put(line: int, place: ir.Node, value: ir.Node, scope: Literal["local", "outer"]) -> ir.Node:
    """`levels(x) <- value` gives `x` the result of a function named `levels<-`."""
    if type(place) is ir.Call and place.arguments and (name := spelling(place.callee)):
        setter = ir.Builtin(line, f"{name}<-") if "::" in name else ir.Name(line, f"{name}<-")
        return _put(line, place.arguments[0][1], ir.Call(line, setter, (*place.arguments, ("value", value))), scope)
    if not isinstance(place, (ir.Name, ir.Member, ir.Index)):
        return value
    whole, part = _apart(place, copy := ir.Name(line, "<whole>"))
    if type(whole) is ir.Call:
        return block(
            line, [assign(line, copy.id, whole), _put(line, part, value, "local"), _put(line, whole, copy, scope)]
        )
    if not isinstance(place, ir.Name) and type(value) is ir.Constant and value.value is None:
        return ir.Delete(line, place, scope)
    return ir.Assign(line, place, value, scope)


def _apart(place: ir.Node, stand_in: ir.Name) -> tuple[ir.Node, ir.Node]:
    """What the place is a part of, and the same part of the stand-in."""
    if not isinstance(place, (ir.Member, ir.Index)):
        return place, stand_in
    whole, owner = _apart(place.owner, stand_in)
    return whole, replace(place, owner=owner)


def _on_its_own(code: ir.Node) -> ir.Node:
    """Where a library evaluates code, as `replicate()` and `%dopar%` do, a `return()` ends that code and no more."""
    if ir.Return not in map(type, descendants(code, into_functions=False)):
        return code
    return ir.Call(code.line, ir.Function(code.line, "", (), block(code.line, [code]), returns_last=True))


def _try_catch(given: Given, line: int) -> ir.Node | None:
    code = [value for key, value in given if key in ("", "expr")]
    handlers = tuple(
        ir.Handler(
            () if key in ("error", "condition", "warning") else (key,),
            ir.Call(value.line, value, (("", ir.Opaque(line)),)),
        )
        for key, value in given
        if key not in ("", "expr", "finally")
    )
    return ir.Try(line, block(line, code), handlers, None, dict(given).get("finally"))


def _glue(given: Given, line: int) -> ir.Node | None:
    named = {key: value for key, value in given if key}
    opening, closing = (
        str(getattr(named.get(key), "value", "") or mark) for key, mark in ((".open", "{"), (".close", "}"))
    )
    parts: list[ir.Node | str] = []
    for value in (value for key, value in given if not key):
        if not (isinstance(value, ir.Constant) and isinstance(value.value, str)):
            parts.append(value)
            continue
        for piece, is_code in literals.glued(value.value, opening, closing):
            parts.append(
                builtin(line, "<formula>", named.get(piece) or _embedded(piece, value.line)) if is_code else piece
            )
    return template(line, parts)


def _embedded(code: str, line: int) -> ir.Node:
    root = parse("r", code)
    return ir.Opaque(line) if root.has_error else _Lowering(Snippet(code, line, (line,))).block(root)


_SPECIAL: dict[str, Callable[[Given, int], ir.Node | None]] = {
    "return": lambda given, line: ir.Return(line, given[0][1] if given else None),
    "try": lambda given, _: caught(given[0][1]) if given else None,
    "tryCatch": _try_catch,
    "glue": _glue,
    "str_glue": _glue,
}


def _number(self: _Lowering, node: Node, line: int) -> ir.Node:
    value = literals.number(text_of(node))
    return ir.Opaque(line) if value is None else ir.Constant(line, value)


def _if(self: _Lowering, node: Node, line: int) -> ir.Node:
    otherwise = node.child_by_field_name("alternative")
    return ir.Branch(
        line, self.field(node, "condition"), self.field(node, "consequence"), otherwise and self.node(otherwise)
    )


def _for(self: _Lowering, node: Node, line: int) -> ir.Node:
    variable = ir.Name(line, name_of(node.child_by_field_name("variable")))
    return ir.Each(line, variable, self.field(node, "sequence"), self.field(node, "body"))


_LOWERINGS: dict[str, Callable[[_Lowering, Node, int], ir.Node]] = {
    "identifier": _Lowering._name,
    "dots": lambda _, __, line: ir.Spread(line, ir.Name(line, "...")),
    "string": lambda _, node, line: ir.Constant(line, literals.string(text_of(node))),
    "float": _number,
    "integer": _number,
    "true": lambda _, __, line: ir.Constant(line, True),
    "false": lambda _, __, line: ir.Constant(line, False),
    "null": lambda _, __, line: ir.Constant(line, None),
    "na": lambda _, __, line: ir.Builtin(line, "NA"),
    "braced_expression": _Lowering.block,
    "parenthesized_expression": _Lowering.block,
    "ERROR": _Lowering.block,
    "namespace_operator": lambda _, node, line: ir.Builtin(line, name_of(node)),
    "extract_operator": lambda self, n, line: ir.Member(
        line, self.field(n, "lhs"), name_of(n.child_by_field_name("rhs"))
    ),
    "subset": _Lowering._subset,
    "subset2": _Lowering._subset,
    "unary_operator": _Lowering._unary,
    "binary_operator": _Lowering._binary,
    "function_definition": _Lowering._function,
    "call": _Lowering._call,
    "if_statement": _if,
    "for_statement": _for,
    "while_statement": lambda self, node, line: ir.While(line, self.field(node, "condition"), self.field(node, "body")),
    "repeat_statement": lambda self, node, line: ir.While(line, ir.Constant(line, True), self.field(node, "body")),
    "next": lambda _, __, line: ir.Continue(line),
    "break": lambda _, __, line: ir.Break(line),
}
