"""Turns R's syntax tree into statements in the order of evaluation."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.facts.code import (
    Assignment,
    Call,
    Computed,
    Constant,
    Definition,
    Name,
    Return,
    Snippet,
    Statement,
    Value,
)
from reprolint.languages.r import calls, literals, nodes
from reprolint.languages.r.branches import read_if, read_shortcut
from reprolint.languages.r.sites import Binding, Context, Scope, Site
from reprolint.readers.syntax import parse, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_CONSTANTS = {"true": Constant(True), "false": Constant(False), "null": Constant(None), "na": Constant(None)}
_ABBREVIATED = {"T": Constant(True), "F": Constant(False)}
_MOST_OPERANDS = 1000
_PIPES = frozenset({"|>", "%>%", "%<>%", "%T>%", "%$%", "%!>%", "%>>%"})
_LEFTWARD = frozenset({"<-", "<<-", "="})
_OPERATORS = {"%||%": "or", "!": "not"}


class Walk:
    def __init__(self) -> None:
        self.file = Scope()
        self.definitions: list[Definition] = []
        self.functions: set[str] = set()
        self.sites: list[Site] = []
        self.namespaces: list[Site] = []
        """Each `package::name`, as the call of `loadNamespace` that it is."""
        self._steps = count()
        self._snippet = Snippet("")

    def read(self, snippet: Snippet) -> int | None:
        """Add a piece of code. Returns the line of a syntax error that may hide some of it."""
        self._snippet = snippet
        root = parse("r", snippet.text)
        self._block(root, Context(self.file, snippet.use, snippet.use == "conditional", snippet.caught))
        row = nodes.hiding_row(root)
        return None if row is None else self._snippet.line_of(row)

    def line(self, node: Node) -> int:
        return self._snippet.line_of(node.start_point.row)

    def value(self, node: Node | None, context: Context) -> Value:
        if node is None:
            return Computed()
        if node.type in _CONSTANTS:
            return _CONSTANTS[node.type]
        return _READERS.get(node.type, Walk._other)(self, node, context)

    def embedded(self, code: str, line: int, context: Context) -> Value:
        """The value of code inside a string."""
        root, outer = parse("r", code), self._snippet
        if root.has_error:
            return Computed()
        self._snippet = Snippet(code, lines=(line,))
        value = self._block(root, context)
        self._snippet = outer
        return value

    def state(self, statement: Statement, context: Context) -> None:
        if context.use != "unevaluated":
            context.scope.body.append(statement)

    def note(self, call: Call, context: Context, indirect: bool = False) -> None:
        self.sites.append(Site(call, context, next(self._steps), indirect=indirect))

    def assign(self, name: str, value: Value, line: int, context: Context, each: bool = False) -> None:
        self.state(Assignment(name, value, line, context.conditional, each, context.guards), context)
        self._bind(context.scope, name, value, context, each)
        if isinstance(value, Call) and value.function == "list":
            for key, member in value.keywords:
                if key != "**":
                    self.assign(f"{name}.{key}", member, line, context)

    def _bind(self, owner: Scope, name: str, value: Value, context: Context, each: bool = False) -> None:
        unsure = context.conditional or context.use == "unevaluated" or owner is not context.scope
        owner.bindings.setdefault(name, []).append(Binding(value, context.scope, next(self._steps), unsure, each))

    def anonymous(self, node: Node, context: Context, items: Value | None = None) -> Value:
        """Read a function or `~` formula in place. Its first parameter takes each of the items."""
        outer = context.scope
        inner = replace(context, scope=Scope(outer, prefix=outer.prefix, body=outer.body))
        is_formula = node.type != "function_definition"
        parameters = [".x", "."] if is_formula else list(self._parameters(node, inner))
        for name in parameters:
            self._bind(inner.scope, name, Computed(), inner)
        if items is not None and parameters:
            self.assign(parameters[0], items, self.line(node), inner, each=True)
            if is_formula:
                self._bind(inner.scope, ".", items, inner, each=True)
        return Computed((self.value(node.child_by_field_name("rhs" if is_formula else "body"), inner),))

    def _parameters(self, node: Node, context: Context) -> dict[str, Value | None]:
        listed = node.child_by_field_name("parameters")
        found: dict[str, Value | None] = {}
        for parameter in listed.children_by_field_name("parameter") if listed is not None else ():
            default = parameter.child_by_field_name("default")
            # A default is evaluated only when the argument is left out.
            value = None if default is None else self.value(default, replace(context, conditional=True))
            found[nodes.name_of(parameter.child_by_field_name("name"))] = value
        return found

    def _define(self, name: str, node: Node, line: int, context: Context) -> None:
        full_name = context.scope.prefix + name
        scope = Scope(context.scope, name, f"{full_name}.")
        inner = Context(scope, context.use)
        scope.parameters = self._parameters(node, inner)
        body = node.child_by_field_name("body")
        result = self.value(body, inner)
        end = self._snippet.line_of(node.end_point.row)
        last = scope.body[-1] if scope.body else None
        if result != Computed() and not (isinstance(last, Return) and last.value is result):
            final = nodes.expressions(body)[-1] if body is not None and body.type == "braced_expression" else body
            scope.body.append(Return(result, end if final is None else self.line(final)))
        if context.use != "unevaluated":
            self.functions.add(name)
            parameters = tuple(scope.parameters.items())
            self.definitions.append(Definition(full_name, line, end, parameters, tuple(scope.body)))

    def _other(self, node: Node, context: Context) -> Value:
        return Computed(tuple(self.value(child, context) for child in nodes.expressions(node)))

    def _block(self, node: Node, context: Context) -> Value:
        value: Value = Computed()
        for child in nodes.expressions(node):
            value = self.value(child, context)
        return value

    def _name(self, node: Node, context: Context) -> Value:
        name = nodes.name_of(node)
        return _ABBREVIATED.get(name) or Name(name)

    def _namespace(self, node: Node, context: Context) -> Value:
        package = Constant(nodes.name_of(node.child_by_field_name("lhs")))
        call = Call("base::loadNamespace", self.line(node), (package,))
        self.namespaces.append(Site(call, context, next(self._steps)))
        return Name(nodes.name_of(node))

    def _member(self, node: Node, context: Context) -> Value:
        owner = self.value(node.child_by_field_name("lhs"), context)
        member = nodes.name_of(node.child_by_field_name("rhs"))
        return Name(f"{owner.dotted}.{member}") if isinstance(owner, Name) else Computed((owner,))

    def _subset(self, node: Node, context: Context) -> Value:
        owner = self.value(node.child_by_field_name("function"), context)
        indices = [self.value(index, context) for _, index in nodes.arguments(node) if index is not None]
        key = literals.text_in(indices[0]) if len(indices) == 1 and node.type == "subset2" else None
        if key is not None and isinstance(owner, Name):
            return Name(f"{owner.dotted}.{key}")
        return Computed((owner, *indices), "[")

    def _unary(self, node: Node, context: Context) -> Value:
        operator = nodes.operator_of(node)
        if operator == "~":
            return self.anonymous(node, context)
        operand = self.value(node.child_by_field_name("rhs"), context)
        if operator == "-" and isinstance(operand, Constant) and isinstance(operand.value, int | float):
            return Constant(-operand.value)
        return Computed((operand,), _OPERATORS.get(operator, operator))

    def _binary(self, node: Node, context: Context) -> Value:
        if nodes.operator_of(node) in _LEFTWARD:
            target, source = node.child_by_field_name("lhs"), node.child_by_field_name("rhs")
            return self._assignment(node, target, source, context)
        # Pipes and plots are chains of any length, so the left side is unwound without recursion.
        chain: list[Node] = []
        first: Node | None = node
        while first is not None and first.type == "binary_operator" and nodes.operator_of(first) not in _LEFTWARD:
            chain.append(first)
            first = first.child_by_field_name("lhs")
        value = self.value(first, context)
        for link in reversed(chain):
            value = self._link(value, link, context)
        if nodes.operator_of(chain[-1]) == "%<>%":
            self._store(node, first, value, context)
        return value

    def _link(self, left: Value, node: Node, context: Context) -> Value:
        operator, right = nodes.operator_of(node), node.child_by_field_name("rhs")
        if operator in ("->", "->>"):
            self._store(node, right, left, context)
            return left
        if operator in _PIPES and right is not None:
            return calls.read_pipe(self, left, right, context)
        if operator in ("%do%", "%dopar%", "%dorng%", "%dofuture%"):
            return calls.read_foreach(self, left, node, context)
        operator = _OPERATORS.get(operator, operator)
        value = read_shortcut(self, left, node, context) if operator in ("||", "&&") else self.value(right, context)
        if isinstance(left, Computed) and left.operator == operator and 1 < len(left.operands) < _MOST_OPERANDS:
            return Computed((*left.operands, value), operator)
        return Computed((left, value), operator)

    def _assignment(self, node: Node, target: Node | None, source: Node | None, context: Context) -> Value:
        if source is not None and source.type == "function_definition":
            name = self.value(target, context)
            if called := name.dotted if isinstance(name, Name) else literals.text_in(name):
                self._define(called, source, self.line(node), context)
                return Name(called)
        value = self.value(source, context)
        self._store(node, target, value, context)
        return value

    def _store(self, node: Node, target: Node | None, value: Value, context: Context) -> None:
        place = self.value(target, context)
        if isinstance(place, Computed) and place.operator == "[":
            place = place.operands[0]
            value = Computed((place, value), "[<-")
        if name := place.dotted if isinstance(place, Name) else literals.text_in(place):
            self.assign(name, value, self.line(node), context)
            if nodes.operator_of(node) in ("<<-", "->>") and context.scope is not self.file:
                self._bind(self.file, name, value, context)

    def _for(self, node: Node, context: Context) -> Value:
        items = self.value(node.child_by_field_name("sequence"), context)
        self.assign(nodes.name_of(node.child_by_field_name("variable")), items, self.line(node), context, each=True)
        self.value(node.child_by_field_name("body"), context)
        return Computed()


_READERS: dict[str, Callable[[Walk, Node, Context], Value]] = {
    "identifier": Walk._name,
    "dots": Walk._name,
    "string": lambda walk, node, context: Constant(literals.string(text_of(node))),
    "float": lambda walk, node, context: literals.number(text_of(node)),
    "integer": lambda walk, node, context: literals.number(text_of(node)),
    "braced_expression": Walk._block,
    "parenthesized_expression": Walk._block,
    "namespace_operator": Walk._namespace,
    "extract_operator": Walk._member,
    "subset": Walk._subset,
    "subset2": Walk._subset,
    "unary_operator": Walk._unary,
    "binary_operator": Walk._binary,
    "for_statement": Walk._for,
    "function_definition": Walk.anonymous,
    "if_statement": read_if,
    "call": calls.read_call,
}
