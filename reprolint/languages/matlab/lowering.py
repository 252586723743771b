"""MATLAB and Octave to the IR."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from reprolint.facts.code import Snippet
from reprolint.ir import nodes as ir
from reprolint.ir.building import assign, block, branches, builtin
from reprolint.ir.semantics import Semantics
from reprolint.readers.syntax import first_error, parse, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_OPERATORS = {"&&": "and", "||": "or", "~=": "!=", ".*": "*", "./": "/", "^": "**", ".^": "**"}
_OCTAVE_ENDS = re.compile(r"(?m)(?<![\w.'\"])end(?:if|for|while|function|switch|_try_catch|parfor)\b")
_OCTAVE_COMMENTS = re.compile(r"(?m)^([ \t]*)#")
_TAKES_OUT = re.compile(r"\)\s*=\s*\[\s*\]$")
_NOT_CODE = ("comment", "line_continuation")
_TAKE_FLAGS = frozenset({"save", "load", "print", "export_fig", "addpath", "mex", "dlmwrite"})
_TEXT_TABLE = re.compile(r"(\w+)\.(?:txt|dat|csv|out)$")
_LONGEST_LITERAL = 400


def lower_snippet(snippet: Snippet) -> ir.Block:
    text = _OCTAVE_COMMENTS.sub(r"\1%", _OCTAVE_ENDS.sub("end", snippet.text))
    root = parse("matlab", text + "\n")
    lowering = _Lowering(snippet)
    statements = _parts(root)
    functions = [each for each in statements if each.type in ("function_definition", "class_definition")]
    others = [each for each in statements if each not in functions]
    # A file that starts with a function is that function. In a script, functions may be called above their lines.
    start = [ir.Opaque(snippet.line)] * bool(others and statements[0] not in functions)
    fault = first_error(root) if root.has_error else None
    gaps = [ir.Unreadable(lowering.line(fault), "some of the MATLAB code could not be parsed")] if fault else []
    return block(snippet.line, [*start, *lowering.all(functions), *lowering.all(others), *gaps * bool(start)])


SEMANTICS = Semantics(
    lambda source: lower_snippet(Snippet(source.text, source.line, source.lines)),
    first_index=1,
    spell=lambda value: f"{value:.{max(5, len(str(int(abs(value)))) + 4)}g}" if abs(value) < 1e5 else None,
    global_prefix="$",
    closed_scopes=True,
    counts_entries=True,
    late_defaults=True,
    brackets_call=True,
    joins_texts="+",
    function_suffix=".m",
)


def _parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type not in _NOT_CODE] if node else []


def _child(node: Node, kind: str) -> Node | None:
    return next((child for child in node.named_children if child.type == kind), None)


def _unquoted(text: str) -> str:
    quote = text[:1]
    return text[1:-1].replace(quote * 2, quote) if quote in "'\"" and len(text) > 1 and text[-1] == quote else text


class _Lowering:
    def __init__(self, snippet: Snippet) -> None:
        self._snippet = snippet
        self._results: ir.Node | None = None
        self._globals: set[str] = set()

    def line(self, node: Node) -> int:
        return self._snippet.line_of(node.start_point.row)

    def node(self, node: Node | None) -> ir.Node:
        if node is None:
            return ir.Block(self._snippet.line)
        lower = _LOWERINGS.get(node.type)
        return (
            lower(self, node, self.line(node))
            if (lower and _parts(node)) or (node.type in _LEAVES and lower)
            else ir.Opaque(self.line(node))
        )

    def all(self, parts: list[Node]) -> tuple[ir.Node, ...]:
        return tuple(map(self.node, parts))

    def block(self, node: Node, line: int) -> ir.Node:
        return ir.Block(line, self.all(_parts(node)))

    def _function(self, node: Node, line: int) -> ir.Node:
        name, outer = text_of(node.child_by_field_name("name")), (self._results, self._globals)
        listed = _parts(_child(node, "function_output"))
        outputs = [ir.Name(line, text_of(each)) for part in listed for each in _parts(part) or [part]]
        self._results = (
            ir.Operation(line, "results", tuple(outputs)) if len(outputs) > 1 else outputs[0] if outputs else None
        )
        self._globals = set()
        declared = (each for part in _parts(node) if part.type == "arguments_statement" for each in _parts(part))
        defaults = {text_of(each.child_by_field_name("name")): _child(each, "default_value") for each in declared}
        parameters = tuple(
            ir.Parameter(
                key,
                self.node(default) if (default := defaults.get(key)) else ir.Opaque(line),
                "rest" if key == "varargin" else "one",
            )
            for key in map(text_of, _parts(_child(node, "function_arguments")))
        )
        statements = _parts(_child(node, "block"))
        nested = sorted(statements, key=lambda each: each.type != "function_definition")
        unset = [
            assign(line, each.id, ir.Opaque(line)) for each in outputs if each.id not in {p.name for p in parameters}
        ]
        body = block(line, [*unset, *self.all(nested), ir.Return(line, self._results)])
        self._results, self._globals = outer
        return assign(line, name, ir.Function(line, name, parameters, body, self._snippet.line_of(node.end_point.row)))

    def _class(self, node: Node, line: int) -> ir.Node:
        """A method is called as a function whose first argument is the object, and is found by its name."""
        methods = [
            each
            for part in _parts(node)
            if part.type == "methods"
            for each in _parts(part)
            if each.type == "function_definition"
        ]
        name = text_of(node.child_by_field_name("name"))
        methods.sort(key=lambda each: text_of(each.child_by_field_name("name")) != name)
        empty = assign(
            line,
            name,
            ir.Function(
                line, name, (ir.Parameter("varargin", None, "rest"),), block(line, [ir.Return(line, ir.Opaque(line))])
            ),
        )
        lowered = self.all(methods)
        return block(line, [empty, *lowered[:1], ir.Class(line, name, (), ir.Block(line, lowered))])

    def _lambda(self, node: Node, line: int) -> ir.Node:
        """It sees the variables around it, which a function otherwise does not."""
        parameters = tuple(ir.Parameter(text_of(each)) for each in _parts(_child(node, "arguments")))
        return ir.Function(
            line, "", parameters, block(line, [self.node(node.child_by_field_name("expression"))]), returns_last=True
        )

    def _handle(self, node: Node, line: int) -> ir.Node:
        rest = ir.Name(line, "varargin")
        call = ir.Call(line, ir.Name(line, text_of(node).lstrip("@ ")), (("", ir.Spread(line, rest)),))
        return ir.Function(line, "", (ir.Parameter(rest.id, None, "rest"),), block(line, [call]), returns_last=True)

    def _target(self, node: Node | None) -> ir.Node:
        return (
            self._reference(node, is_target=True)
            if node and node.type != "multioutput_variable"
            else ir.Sequence(self._snippet.line, tuple(map(self._target, _parts(node))))
        )

    def _assignment(self, node: Node, line: int) -> ir.Node:
        left, value = node.child_by_field_name("left"), self.node(node.child_by_field_name("right"))
        target = self._target(left)
        if isinstance(target, ir.Sequence) and len(target.items) == 1:
            target = target.items[0]
        elif isinstance(target, ir.Sequence) and isinstance(value, ir.Call):
            value = ir.Call(value.line, value.callee, value.arguments, len(target.items))
        name = re.match(r"\w*", text_of(left))
        done: ir.Node = ir.Assign(line, target, value)
        if type(target) is ir.Index and _TAKES_OUT.search(text_of(node)):
            done = ir.Delete(line, target)
        return (
            block(line, [done, assign(line, f"${name[0]}", ir.Name(line, name[0]))])
            if name and name[0] in self._globals
            else done
        )

    def _global(self, node: Node, line: int) -> ir.Node:
        names = [text_of(each) for each in _parts(node)]
        self._globals.update(names)
        return block(
            line, (assign(line, name, builtin(line, "<global>", ir.Constant(line, f"${name}"))) for name in names)
        )

    def _reference(
        self, node: Node, line: int = 0, *, is_target: bool = False, owner: ir.Node | None = None
    ) -> ir.Node:
        """A name with its fields and brackets."""
        line = self.line(node)
        if node.type == "field_expression":
            for part in _parts(node):
                owner = self._reference(part, is_target=is_target, owner=owner)
            return owner or ir.Opaque(line)
        if node.type == "identifier":
            return ir.Member(line, owner, text_of(node)) if owner else ir.Name(line, text_of(node))
        if node.type == "indirect_access" and owner:
            return ir.Index(line, owner, self.all(_parts(node)))
        if node.type != "function_call" or (name := node.child_by_field_name("name")) is None:
            return ir.Opaque(line) if is_target else self.node(node)
        callee = self._reference(name, is_target=is_target, owner=owner)
        given = tuple(map(self._argument, _parts(_child(node, "arguments"))))
        is_indexed = is_target or (type(callee) is ir.Name and _is_surely_indexing(node))
        return ir.Index(line, callee, given) if is_indexed else _call(callee, given, line)

    def _argument(self, node: Node) -> ir.Node:
        """`LineWidth=2` stands for `'LineWidth', 2`."""
        is_a_key = node.type == "identifier" and (after := node.next_sibling) and after.type == "="
        return ir.Constant(self.line(node), text_of(node)) if is_a_key else self.node(node)

    def _command(self, node: Node, line: int) -> ir.Node:
        name, *words = map(text_of, _parts(node))
        if name.startswith("!"):
            return builtin(line, "<shell>", ir.Constant(line, text_of(node)[1:]))
        if not name.isidentifier():
            return ir.Opaque(line)
        return _call(ir.Name(line, name), tuple(ir.Constant(line, _unquoted(word)) for word in words), line)

    def _matrix(self, node: Node, line: int) -> ir.Node:
        if node.end_byte - node.start_byte > 8 * _LONGEST_LITERAL and node.type == "matrix":
            return ir.Opaque(line)
        rows = [self.all(_parts(row)) for row in _parts(node)]
        # Octave would join texts in double quotes too, but nobody joins literals alone.
        parts = [part for row in _parts(node) for part in _parts(row)]
        is_an_array = len(parts) > 1 and all(each.type == "string" and text_of(each)[0] == '"' for each in parts)
        if node.type == "cell" or is_an_array:
            return ir.Sequence(line, tuple(item for row in rows for item in row))
        return (
            builtin(line, "<beside>", *rows[0])
            if len(rows) == 1
            else ir.Opaque(line, tuple(item for row in rows for item in row))
        )

    def _if(self, node: Node, line: int) -> ir.Node:
        clauses = [node, *(each for each in _parts(node) if each.type == "elseif_clause")]
        arms = [
            (self.node(each.child_by_field_name("condition")), self.node(_child(each, "block"))) for each in clauses
        ]
        otherwise = _child(node, "else_clause")
        return branches(line, arms, otherwise and self.node(_child(otherwise, "block")))

    def _switch(self, node: Node, line: int) -> ir.Node:
        subject, arms = ir.Name(line, "<subject>"), []
        for clause in (each for each in _parts(node) if each.type == "case_clause"):
            wanted = self.node(clause.child_by_field_name("condition"))
            test = ir.Operation(line, "in" if isinstance(wanted, ir.Sequence) else "==", (subject, wanted))
            arms.append((test, self.node(_child(clause, "block"))))
        otherwise = _child(node, "otherwise_clause")
        chosen = assign(line, subject.id, self.node(node.child_by_field_name("condition")))
        return block(line, [chosen, branches(line, arms, otherwise and self.node(_child(otherwise, "block")))])

    def _for(self, node: Node, line: int) -> ir.Node:
        variable, *_, items = _parts(_child(node, "iterator")) or [node, node]
        if items is node:
            return ir.Opaque(line)
        loop = ir.Each(line, ir.Name(line, text_of(variable)), self.node(items), self.node(_child(node, "block")))
        return builtin(line, "parfor", loop) if node.children[0].type == "parfor" else loop

    def _try(self, node: Node, line: int) -> ir.Node:
        clause = _child(node, "catch_clause")
        name = text_of(_child(clause, "identifier")) if clause else ""
        return ir.Try(
            line,
            self.node(_child(node, "block")),
            (ir.Handler((), self.node(clause and _child(clause, "block")), name),),
        )

    def _operation(self, node: Node, line: int) -> ir.Node:
        sign = next((child.type for child in node.children if not child.is_named), "")
        operands = self.all(_parts(node))
        if len(operands) == 1:
            return ir.Operation(line, {"~": "not", "!": "not", "-": "neg"}.get(sign, ""), operands)
        return ir.Operation(line, _OPERATORS.get(sign, sign), operands)

    def _range(self, node: Node, line: int) -> ir.Node:
        first, *step, last = self.all(_parts(node)) if len(_parts(node)) > 1 else (ir.Opaque(line),) * 2
        return ir.Operation(line, "range", (first, last, *step[:1]))


def _is_surely_indexing(call: Node) -> bool:
    """Only a variable takes `:` or `end`. Within other brackets, as in `x(min(3, end))`, the `end` may be theirs."""
    given = _parts(_child(call, "arguments"))
    if any(each.type == "spread_operator" for each in given):
        return True
    if not any(map(_holds_end, given)):
        return False
    outer = call.parent
    while outer and outer.type != "arguments":
        outer = outer.parent
    return outer is None


def _holds_end(node: Node) -> bool:
    is_sum = node.type in ("range", "binary_operator", "parenthesis")
    return node.type == "end_keyword" or (is_sum and any(map(_holds_end, _parts(node))))


def _call(callee: ir.Node, given: tuple[ir.Node, ...], line: int) -> ir.Node:
    """A flag such as `-ascii` may stand anywhere, so it is passed as a keyword."""
    takes_flags = isinstance(callee, ir.Name) and callee.id in _TAKE_FLAGS

    def keyword(value: ir.Node) -> str:
        is_flag = takes_flags and isinstance(value, ir.Constant) and str(value.value).startswith("-")
        return str(getattr(value, "value", "")) * is_flag

    call = ir.Call(line, callee, tuple((keyword(value), value) for value in given))
    # `load counts.txt` sets the variable `counts`.
    table = getattr(callee, "id", "") == "load" and given and _TEXT_TABLE.search(str(getattr(given[0], "value", "")))
    return assign(line, table[1], call) if table else call


def _number(self: _Lowering, node: Node, line: int) -> ir.Node:
    try:
        number = float(text_of(node))
    except ValueError:
        return ir.Opaque(line)
    return ir.Constant(line, int(number) if abs(number) < 2**53 and number.is_integer() else number)


def _identifier(self: _Lowering, node: Node, line: int) -> ir.Node:
    name = text_of(node)
    return ir.Constant(line, name == "true") if name in ("true", "false") else ir.Name(line, name)


_LEAVES = frozenset(
    {"identifier", "number", "string", "return_statement", "break_statement", "continue_statement", "cell", "matrix"}
)
_LOWERINGS: dict[str, Callable[[_Lowering, Node, int], ir.Node]] = {
    **dict.fromkeys(("block", "parenthesis", "default_value", "ERROR"), _Lowering.block),
    **dict.fromkeys(("function_call", "field_expression"), _Lowering._reference),
    **dict.fromkeys(
        ("matrix", "cell"), lambda self, n, line: self._matrix(n, line) if _parts(n) else ir.Sequence(line, ())
    ),
    **dict.fromkeys(("binary_operator", "boolean_operator", "comparison_operator"), _Lowering._operation),
    **dict.fromkeys(("unary_operator", "not_operator"), _Lowering._operation),
    "postfix_operator": lambda self, node, _: self.node(_parts(node)[0]),
    "identifier": _identifier,
    "number": _number,
    "string": lambda _, node, line: ir.Constant(line, _unquoted(text_of(node))),
    "function_definition": _Lowering._function,
    "class_definition": _Lowering._class,
    "lambda": _Lowering._lambda,
    "handle_operator": _Lowering._handle,
    "assignment": _Lowering._assignment,
    "global_operator": _Lowering._global,
    "persistent_operator": lambda _, n, line: block(
        line, (assign(line, text_of(v), ir.Opaque(line)) for v in _parts(n))
    ),
    "command": _Lowering._command,
    "if_statement": _Lowering._if,
    "switch_statement": _Lowering._switch,
    "for_statement": _Lowering._for,
    "spmd_statement": lambda self, node, _: self.node(_child(node, "block")),
    "while_statement": lambda self, n, line: ir.While(line, self.node(_parts(n)[0]), self.node(_child(n, "block"))),
    "try_statement": _Lowering._try,
    "return_statement": lambda self, _, line: ir.Return(line, self._results),
    "break_statement": lambda _, __, line: ir.Break(line),
    "continue_statement": lambda _, __, line: ir.Continue(line),
    "range": _Lowering._range,
}
