"""Julia to the IR. All of a process's modules share one set of names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Literal

from reprolint.facts.code import Snippet
from reprolint.interpreter.table import table_for
from reprolint.ir import nodes as ir
from reprolint.ir.building import assign, block, branches, builtin, template
from reprolint.ir.semantics import Semantics
from reprolint.languages.julia.scopes import assigned_in, bound_by, declared_in, locals_of, read_first
from reprolint.languages.julia.spelling import dotted, imports_in, literal, signature_of
from reprolint.model.holes import HOLE
from reprolint.readers.syntax import first_error, parse, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_OPERATORS = {"&&": "and", "||": "or", "===": "==", "!==": "!=", "∈": "in", "÷": "//", "^": "**", "≈": "approx"}
_CLAUSES = ("for_binding", "if_clause")
_WITH_A_BLOCK = frozenset({"open", "cd", "mktempdir", "jldopen", "openxlsx", "h5open", "matopen"})


def lower_tree(snippet: Snippet, root: Node, *, is_script: bool = False) -> ir.Block:
    lowered = _Lowering(snippet, is_script).block(root, snippet.line)
    if not root.has_error:
        return lowered
    gap = ir.Unreadable(
        snippet.line_of(first_error(root).start_point.row), "some of the Julia code could not be parsed"
    )
    return block(snippet.line, [*lowered.body, gap])


SEMANTICS = Semantics(
    lambda source: lower_tree(Snippet(source.text, source.line, source.lines), parse("julia", source.text)),
    first_index=1,
    spell=lambda value: str(value).lower() if type(value) is bool else None,
    overloads=True,
    iterates_pairs=True,
    keeps_floats=True,
    late_defaults=True,
    joins_texts="*",
)


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.type.endswith("comment")]


def _starts_with_a_function(given: list[tuple[str, ir.Node]]) -> bool:
    """`open(readlines, path)`, as against `open(path, "w")` or `open(path, mode)`."""
    first, second = [*(value for key, value in given if not key), None, None][:2]
    is_known = getattr(first, "id", "") in table_for("julia").words("take-a-stream")
    return type(first) is ir.Function or is_known or "." in str(getattr(second, "value", ""))


class _Lowering:
    def __init__(self, snippet: Snippet, is_script: bool) -> None:
        self._snippet, self._is_script = snippet, is_script
        self._hidden: frozenset[str] = frozenset()
        """The global variables for which the loop at hand has locals of its own."""
        self._apart: dict[str, str] = {}
        """The variables of the loops and `let` blocks around, each with a name that no other has."""
        self._locals: frozenset[str] = frozenset()
        """Those of the functions around."""
        self._scopes: dict[str, Literal["global", "outer"]] = {}
        """The names that the function at hand sets outside itself."""

    def name(self, written: str, line: int) -> ir.Name:
        return ir.Name(line, self._apart.get(written) or "<loop>." * (written in self._hidden) + written)

    @contextmanager
    def _binding(self, names: Iterable[str], node: Node) -> Iterator[None]:
        outer = self._apart, self._locals, self._scopes
        own = {name: f"<{node.start_byte}>.{name}" for name in names}
        self._apart, self._locals = outer[0] | own, outer[1].union(own)
        self._scopes = {name: scope for name, scope in outer[2].items() if name not in own}
        yield
        self._apart, self._locals, self._scopes = outer

    def _body(self, parameters: Iterable[ir.Parameter], body: list[Node], line: int, whole: Node) -> ir.Block:
        """A function sets the variables of the functions around it, unless it has its own of that name."""
        outer = self._apart, self._locals, self._scopes, self._hidden
        own = declared_in(whole, "local").union(each.name for each in parameters)
        self._apart = {name: apart for name, apart in self._apart.items() if name not in own}
        self._scopes = dict.fromkeys(self._locals - own, "outer")
        self._scopes.update(dict.fromkeys(declared_in(whole, "global"), "global"))
        self._locals, self._hidden = self._locals | own | assigned_in(whole), self._hidden - own
        lowered = ir.Block(line, self.all(body))
        self._apart, self._locals, self._scopes, self._hidden = outer
        return lowered

    def _let(self, node: Node, line: int) -> ir.Node:
        bindings = [each for each in _parts(node) if each.type != "block"]
        first: list[ir.Node] = []
        with ExitStack() as scopes:
            for each in bindings:
                value = self.node(_parts(each)[-1]) if _parts(each) else ir.Opaque(line)
                scopes.enter_context(self._binding(bound_by([each]), each))
                first.append(ir.Assign(line, self.node((_parts(each) or [each])[0]), value))
            with self._binding(locals_of(node) - bound_by(bindings), node):
                return block(line, [*first, *self.all([each for each in _parts(node) if each not in bindings])])

    def node(self, node: Node) -> ir.Node:
        line, lower = self._snippet.line_of(node.start_point.row), _LOWERINGS.get(node.type)
        if lower and (not node.has_error or node.type == "block"):
            return lower(self, node, line)
        return literal(node, line) or ir.Opaque(line, () if node.type == "quote_expression" else self.all(_parts(node)))

    def all(self, parts: list[Node]) -> tuple[ir.Node, ...]:
        return tuple(map(self.node, parts))

    def block(self, node: Node, line: int) -> ir.Block:
        return ir.Block(line, tuple(map(self._statement, _parts(node))))

    def _statement(self, node: Node) -> ir.Node:
        lowered, hidden = self.node(node), self._hidden.difference(self._apart)
        if hidden and (unset := next((name for name in read_first(node) if name in hidden), None)):
            line = lowered.line
            return ir.Block(line, (builtin(line, "<unbound>", ir.Constant(line, unset)), lowered))
        return lowered

    def _import(self, node: Node, line: int) -> ir.Node:
        found = (ir.Import(line, name or HOLE, alias or "", members) for name, alias, members in imports_in(node))
        return block(line, found)

    def _module(self, node: Node, line: int) -> ir.Node:
        name, *body = _parts(node)
        return ir.Block(line, (ir.Import(line, f".{text_of(name)}"), *self.all(body)))

    def _function(self, name: str, listed: Node | None, body: list[Node], line: int, end: Node) -> ir.Function:
        parameters: list[ir.Parameter] = []
        is_keyword = False
        for part in [] if listed is None else [listed] if listed.type == "identifier" else listed.children:
            is_keyword = is_keyword or part.type == ";"
            if part.type == ";" and all(each.takes == "one" for each in parameters):
                parameters.append(ir.Parameter(";", None, "rest"))
            elif part.is_named and not part.type.endswith("comment"):
                has_default = part.type in ("assignment", "named_argument")
                key = text_of(_parts(part)[0] if has_default else part).partition("::")[0].strip(". ")
                default = self.node(_parts(part)[-1]) if has_default else None
                is_rest = part.type == "splat_expression"
                parameters.append(
                    ir.Parameter(key, default, "one" if not is_rest else "keywords" if is_keyword else "rest")
                )
        last = self._snippet.line_of(end.end_point.row)
        return ir.Function(
            line, name, tuple(parameters), self._body(parameters, body, line, end), last, returns_last=True
        )

    def _definition(self, node: Node, line: int) -> ir.Node:
        head, *body = _parts(node)
        if (signature := signature_of(head)) is None:
            return self._function("", _parts(head)[0] if _parts(head) else None, body, line, node)
        return assign(line, signature[0], self._function(*signature, body, line, node))

    def _struct(self, node: Node, line: int) -> ir.Node:
        head, *body = _parts(node)
        name = text_of(head).partition("<:")[0].partition("{")[0].strip()
        members: list[ir.Node] = []
        later: list[ir.Node] = []
        for field in (
            each
            for part in body
            for each in _parts(part)
            if each.type in ("identifier", "typed_expression", "assignment")
        ):
            default = self.node(_parts(field)[-1]) if field.type == "assignment" else ir.Opaque(line)
            key = text_of(field).partition("=")[0].partition("::")[0].strip()
            own = ir.Member(line, ir.Name(line, "<object>"), key)
            if type(default) is ir.Call:
                # It runs when an object is made without that field.
                is_unset = ir.Operation(line, "is", (own, ir.Constant(line, None)))
                later.append(ir.Branch(line, is_unset, ir.Assign(line, own, default)))
                default = ir.Constant(line, None)
            if key.isidentifier():
                members.append(assign(line, key, default))
                later.append(assign(line, key, own))
        finish = ir.Function(line, "__post_init__", (ir.Parameter("<object>"),), block(line, later))
        members += [assign(line, finish.name, finish)] * (len(later) > len(members))
        return assign(line, name, ir.Class(line, name, (), block(line, members)))

    def _assignment(self, node: Node, line: int) -> ir.Node:
        target, *_, source = _parts(node)
        if signature := signature_of(target):
            return assign(line, signature[0], self._function(*signature, [source], line, node))
        return self._assigned(node, self.node(target), self.node(source))

    def _assigned(self, statement: Node, place: ir.Node, value: ir.Node) -> ir.Node:
        is_global = statement.parent is not None and statement.parent.type == "global_statement"
        scope = "global" if is_global else self._scopes.get(text_of(_parts(statement)[0]))
        return ir.Assign(place.line, place, value, scope or "local")

    def _compound(self, node: Node, line: int) -> ir.Node:
        target, operator, source = _parts(node)
        place = self.node(target)
        changed = ir.Operation(line, text_of(operator)[:-1], (place, self.node(source)))
        return self._assigned(node, place, changed)

    def _loop(self, node: Node, line: int) -> ir.Node:
        parts, outer = _parts(node), self._hidden
        bindings = [each for each in parts if each.type == "for_binding"]
        self._hidden |= locals_of(node) if self._is_script else frozenset()
        if bindings:
            loop = self._looped(bindings, [each for each in parts if each not in bindings], line, collects=False)
        else:
            first, *rest = self.all(parts) or (ir.Block(line),)
            loop = ir.While(line, first, ir.Block(line, tuple(rest)))
        self._hidden = outer
        return loop

    def _looped(self, clauses: list[Node], body: list[Node], line: int, *, collects: bool) -> ir.Node:
        if not clauses:
            return self.node(body[0]) if collects else ir.Block(line, self.all(body))
        first, inner = clauses[0], partial(self._looped, clauses[1:], body, line, collects=collects)
        if first.type == "if_clause":
            return ir.Branch(line, self.block(first, line), inner(), ir.Continue(line))
        target, *_, source = _parts(first)
        items = self.node(source)
        with self._binding(bound_by([first]), first):
            return ir.Each(line, self.node(target), items, inner(), collects)

    def _comprehension(self, node: Node, line: int) -> ir.Node:
        first, *clauses = _parts(node)
        parts = (part for each in clauses for part in ([each] if each.type == "if_clause" else _parts(each)))
        return self._looped([each for each in parts if each.type in _CLAUSES], [first], line, collects=True)

    def _if(self, node: Node, line: int) -> ir.Node:
        arms, otherwise = [], None
        for clause in (node, *node.children_by_field_name("alternative")):
            test = clause.child_by_field_name("condition")
            body = ir.Block(line, self.all([each for each in _parts(clause) if each.type == "block"]))
            if test is None:
                otherwise = body
            else:
                arms.append((self.node(test), body))
        return branches(line, arms, otherwise)

    def _try(self, node: Node, line: int) -> ir.Node:
        parts = {each.type: each for each in _parts(node)}
        body, handler, last = (
            self.block(parts[key], line) if key in parts else None
            for key in ("block", "catch_clause", "finally_clause")
        )
        return ir.Try(line, body or ir.Block(line), (ir.Handler((), handler),) if handler else (), None, last)

    def _binary(self, node: Node, line: int) -> ir.Node:
        left, *_, right = parts = _parts(node)
        operator = text_of(parts[len(parts) // 2])
        if operator == "|>":
            return ir.Call(line, self.node(right), (("", self.node(left)),))
        if operator == ".|>":
            return builtin(line, "map", self.node(right), self.node(left))
        if operator == "=>":
            return ir.Sequence(line, self.all([left, right]))
        return ir.Operation(line, _OPERATORS.get(operator, operator), self.all([left, right]))

    def _range(self, node: Node, line: int) -> ir.Node:
        first, last = _parts(node)
        ends = [_parts(first)[0], last, _parts(first)[1]] if first.type == "range_expression" else [first, last]
        return ir.Operation(line, "range", self.all(ends))

    def _arguments(self, node: Node | None) -> list[tuple[str, ir.Node]]:
        given, by_name = [], False
        for child in node.children if node is not None else ():
            by_name = by_name or child.type == ";"
            if not child.is_named or child.type.endswith("comment"):
                continue
            if child.type in ("assignment", "named_argument") and _parts(child)[0].type == "identifier":
                given.append((text_of(_parts(child)[0]), self.node(_parts(child)[-1])))
            else:
                is_named = by_name and child.type != "splat_expression"
                given.append((text_of(child).rpartition(".")[2] * is_named, self.node(child)))
        return given

    def _call(self, node: Node, line: int) -> ir.Node:
        callee, listed, *blocks = _parts(node)
        name = dotted(callee) or ""
        function = (
            self.name(name.removeprefix("Base."), line)
            if name.removeprefix("Base.").replace("!", "").isidentifier()
            else self.node(callee)
        )
        given = self._arguments(listed)
        if not blocks and name == "open" and _starts_with_a_function(given):
            return ir.Call(line, given[0][1], (("", ir.Call(line, function, tuple(given[1:]))),))
        if not blocks:
            is_each = node.type == "broadcast_call_expression" and len(given) == 1
            return builtin(line, "map", function, given[0][1]) if is_each else ir.Call(line, function, tuple(given))
        *variables, body = _parts(blocks[0]) or [blocks[0]]
        if name.rpartition(".")[2] in _WITH_A_BLOCK:
            target = self.node(variables[0]) if variables else None
            return ir.With(line, ir.Call(line, function, tuple(given)), target, self.node(body))
        parameters = tuple(ir.Parameter(text_of(each)) for each in variables)
        inner = ir.Function(line, "", parameters, self._body(parameters, [body], line, blocks[0]), returns_last=True)
        return ir.Call(line, function, (("", inner), *given))

    def _macro(self, node: Node, line: int) -> ir.Node:
        callee, *rest = _parts(node)
        name = "@" + text_of(callee).replace("@", "").rpartition(".")[2]
        values = self.all([each for part in rest for each in _parts(part)])
        if name in table_for("julia").words("run-their-code"):
            return ir.Block(line, values[-1:])
        if name in ("@assert", "@test") and values:
            return ir.Branch(line, values[0], ir.Block(line), ir.Raise(line, "AssertionError"))
        return builtin(line, name, *values)

    def _tuple(self, node: Node, line: int) -> ir.Node:
        given = self._arguments(node)
        if any(key for key, _ in given):
            return ir.Mapping(line, tuple((ir.Constant(line, key) if key else None, value) for key, value in given))
        return ir.Sequence(line, tuple(value for _, value in given))

    def _prefixed(self, node: Node, line: int) -> ir.Node:
        prefix, _, rest = text_of(node).partition('"')
        text = ir.Constant(line, rest.rpartition('"')[0].strip('"'))
        return text if prefix == "raw" else builtin(line, f"@{prefix.rpartition('.')[2]}_str", text)


def _identifier(self: _Lowering, node: Node, line: int) -> ir.Node:
    name = text_of(node)
    return ir.Constant(line, None) if name == "nothing" else self.name(name, line)


def _unary(self: _Lowering, node: Node, line: int) -> ir.Node:
    operator, *_, operand = _parts(node)
    return ir.Operation(line, {"!": "not", "-": "neg"}.get(text_of(operator), ""), (self.node(operand),))


def _index(self: _Lowering, node: Node, line: int) -> ir.Node:
    owner, *_, keys = _parts(node)
    if not _parts(keys) and text_of(owner)[:2].istitle() and not text_of(owner).isupper():
        # `String[]` is an empty list.
        return ir.Sequence(line, (), shared=True)
    return ir.Index(line, self.node(owner), self.all(_parts(keys)))


_LOWERINGS: dict[str, Callable[[_Lowering, Node, int], ir.Node]] = {
    **dict.fromkeys(
        ("block", "compound_statement", "parenthesized_expression", "string_interpolation"), _Lowering.block
    ),
    **dict.fromkeys(("const_statement", "global_statement", "local_statement"), _Lowering.block),
    **dict.fromkeys(("using_statement", "import_statement"), _Lowering._import),
    **dict.fromkeys(("call_expression", "broadcast_call_expression"), _Lowering._call),
    **dict.fromkeys(("comprehension_expression", "generator"), _Lowering._comprehension),
    **dict.fromkeys(("tuple_expression", "open_tuple"), _Lowering._tuple),
    **dict.fromkeys(("string_literal", "command_literal"), lambda self, n, line: template(line, self.all(_parts(n)))),
    **dict.fromkeys(
        ("macro_definition", "export_statement", "abstract_definition"), lambda _, __, line: ir.Opaque(line)
    ),
    "identifier": _identifier,
    "let_statement": _Lowering._let,
    "module_definition": _Lowering._module,
    "function_definition": _Lowering._definition,
    "arrow_function_expression": lambda self, n, line: self._function("", _parts(n)[0], _parts(n)[1:], line, n),
    "struct_definition": _Lowering._struct,
    "assignment": _Lowering._assignment,
    "compound_assignment_expression": _Lowering._compound,
    **dict.fromkeys(("for_statement", "while_statement"), _Lowering._loop),
    "if_statement": _Lowering._if,
    "ternary_expression": lambda self, node, line: ir.Branch(line, *self.all(_parts(node))[:3]),
    "try_statement": _Lowering._try,
    "return_statement": lambda self, node, line: ir.Return(line, *self.all(_parts(node))[:1]),
    "break_statement": lambda _, __, line: ir.Break(line),
    "continue_statement": lambda _, __, line: ir.Continue(line),
    "binary_expression": _Lowering._binary,
    "unary_expression": _unary,
    "range_expression": _Lowering._range,
    "macrocall_expression": _Lowering._macro,
    "field_expression": lambda self, n, line: ir.Member(line, self.node(_parts(n)[0]), text_of(_parts(n)[-1])),
    "index_expression": _index,
    "typed_expression": lambda self, node, _: self.node(_parts(node)[0]),
    "splat_expression": lambda self, node, line: ir.Spread(line, self.node(_parts(node)[0])),
    "vector_expression": lambda self, node, line: ir.Sequence(line, self.all(_parts(node)), shared=True),
    "prefixed_string_literal": _Lowering._prefixed,
}
