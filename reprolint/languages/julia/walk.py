"""Walks Julia's syntax tree once, listing imports, definitions and statements."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.code import (
    Assertion,
    Assignment,
    Call,
    Computed,
    Constant,
    Definition,
    Items,
    Joined,
    Name,
    Need,
    Return,
    Snippet,
    Statement,
    Use,
    Value,
)
from reprolint.languages.julia.spelling import dotted, imports_in, literal, meaning, parameters_of, signature_of
from reprolint.readers.syntax import parse, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_IMPORT_LINE = re.compile(r"^[ \t]*(?:@everywhere )?((?:using|import) +[^\W\d][\w.]*(?: *, *[\w.]+)*)", re.MULTILINE)
_INLINE_IMPORT = re.compile(r"[;(]\s*(?:using|import) +([A-Z]\w*)")
_NOT_CODE = re.compile(r'""".*?"""|#=.*?=#', re.DOTALL)
_PKG_MODE = re.compile(r"^[ \t]*\][ \t]*((?:add|up|update|instantiate|activate|dev|st|status|rm|build)\b.*)$", re.M)
_REPL_LINE = re.compile(r"\A[?;].*")
_KEPT_OPERATORS = frozenset({"=>", "\\", "==", "!=", "<", "<=", ">", ">=", "≈", "==="})
_COMMENTS = ("line_comment", "block_comment")


class Context(Struct, frozen=True):
    use: Use = "required"
    conditional: bool = False
    caught: bool = False


class Walk:
    def __init__(self) -> None:
        self.body: list[Statement] = []
        self.definitions: list[Definition] = []
        self.needs: list[Need] = []
        self.unnamed: list[int] = []
        self.modules: set[str] = set()
        self.calls: list[tuple[Call, Use]] = []
        self._aliases: dict[str, str] = {}
        self._own_modules = {"Main"}
        self._prefix = ""
        self._context = Context()
        self._snippet = Snippet("")

    def read(self, snippet: Snippet) -> int | None:
        """Returns the line of a syntax error that may hide an import."""
        self._snippet, self._context = snippet, Context(snippet.use, snippet.use != "required", snippet.caught)
        text = _REPL_LINE.sub("", snippet.text)
        if text.lstrip().startswith("]"):
            text = _PKG_MODE.sub(r'pkg"\1"', text)
        root = parse("julia", text)
        self._values(root)
        return self._recover(text) if root.has_error else None

    def _recover(self, text: str) -> int | None:
        """The grammar lags behind the language, so imports are also looked for line by line."""
        text = _NOT_CODE.sub(lambda found: "\n" * found[0].count("\n"), text)
        seen, hidden = {need.name for need in self.needs}, None
        for row, line in enumerate(text.split("\n")):
            if found := _IMPORT_LINE.match(line):
                for name, _, _ in imports_in(parse("julia", found[1]).children[0]):
                    if name and name not in seen:
                        self.needs.append(Need(name, self._snippet.line_of(row), self._snippet.use))
            elif (inline := _INLINE_IMPORT.search(line.partition("#")[0])) and inline[1] not in seen:
                hidden = hidden or self._snippet.line_of(row)
        return hidden

    def _line(self, node: Node) -> int:
        return self._snippet.line_of(node.start_point[0])

    @contextmanager
    def _under(self, use: Use, caught: bool = False) -> Iterator[None]:
        before = self._context
        weaker = use if before.use == "required" else before.use
        self._context = Context(weaker, before.conditional or not caught, before.caught or caught)
        yield
        self._context = before

    def _values(self, node: Node) -> tuple[Value, ...]:
        return tuple(self._value(child) for child in _parts(node))

    def _value(self, node: Node) -> Value:
        if not node.is_error and (visit := getattr(self, f"_{node.type}", None)) and _is_whole(node):
            value: Value = visit(node)
            return value
        return literal(node) or Computed(self._values(node))

    def _identifier(self, node: Node) -> Value:
        name = text_of(node)
        return Constant(None) if name == "nothing" else Name(self._aliases.get(name, name))

    def _field_expression(self, node: Node) -> Value:
        name = dotted(node)
        return Name(self._resolved(name)) if name else Computed(self._values(node)[:1])

    def _index_expression(self, node: Node) -> Value:
        match values := self._values(node):
            case (Name(owner), Items((Constant(str(key)),))):
                return Name(f"{owner}.{key}")
        return Computed(values)

    def _resolved(self, name: str) -> str:
        first, dot, rest = name.partition(".")
        if rest and (first in self.modules or first in self._own_modules):
            return rest
        return (self._aliases.get(first, first) + dot + rest).removeprefix("Base.")

    def _string_literal(self, node: Node) -> Value:
        parts = self._values(node)
        if all(isinstance(part, Constant) for part in parts):
            return Constant("".join(str(part.value) for part in parts if isinstance(part, Constant)))
        return Joined(parts)

    _command_literal = _string_literal

    def _prefixed_string_literal(self, node: Node) -> Value:
        prefix, _, rest = text_of(node).partition('"')
        text = Constant(rest.rpartition('"')[0].strip('"'))
        return text if prefix == "raw" else self._emit(f"@{prefix.rpartition('.')[2]}_str", node, [text], [])

    def _block(self, node: Node) -> Value:
        return (Computed(), *self._values(node))[-1]

    _parenthesized_expression = _string_interpolation = _compound_statement = _block

    def _typed_expression(self, node: Node) -> Value:
        return self._value(_parts(node)[0])

    def _vector_expression(self, node: Node) -> Value:
        return Items(self._values(node))

    _open_tuple = _vector_expression

    def _tuple_expression(self, node: Node) -> Value:
        values, named = self._arguments(node)
        pairs = tuple(part for key, value in named for part in (Constant(key), value))
        return Computed(pairs, "dict") if named else Items(tuple(values))

    def _using_statement(self, node: Node) -> Value:
        for name, alias, members in imports_in(node):
            if name is None:
                self.unnamed.append(self._line(node))
                continue
            self.needs.append(Need(name, self._line(node), self._context.use, members))
            self._aliases |= {alias: name} if alias else {}
            if name.startswith("."):
                self._own_modules.add(alias or name.rpartition(".")[2])
            else:
                self._aliases |= {known: f"{name}.{member}" for member, known in members if member != name}
        return Computed()

    _import_statement = _using_statement

    def _module_definition(self, node: Node) -> Value:
        self.modules.add(text_of(node.child_by_field_name("name")))
        return Computed(self._values(node))

    def _assignment(self, node: Node) -> Value:
        target, *_, source = _parts(node)
        if signature := signature_of(target):
            return self._define(node, signature, [source])
        if source.type == "arrow_function_expression" and target.type == "identifier":
            head, *body = _parts(source)
            return self._define(node, (text_of(target), head), body)
        value = self._value(source)
        self._bind(target, value)
        return value

    def _bind(self, target: Node, value: Value, each: bool = False) -> None:
        if target.type in ("open_tuple", "tuple_expression"):
            parts = _parts(target)
            paired = isinstance(value, Items) and len(value.values) == len(parts) and not each
            for at, part in enumerate(parts):
                self._bind(part, value.values[at] if paired and isinstance(value, Items) else Computed((value,)))
        elif isinstance(name := self._value(target), Name):
            self.body.append(Assignment(name.dotted, value, self._line(target), self._context.conditional, each))

    def _for_binding(self, node: Node) -> Value:
        target, *_, source = _parts(node)
        self._bind(target, self._value(source), each=True)
        return Computed()

    def _function_definition(self, node: Node) -> Value:
        head, *body = _parts(node)
        signature = signature_of(head)
        if signature and node.type == "macro_definition":
            signature = f"@{signature[0]}", signature[1]
        return self._define(node, signature, body) if signature else Computed(tuple(map(self._value, body)))

    _macro_definition = _function_definition

    def _define(self, node: Node, signature: tuple[str, Node], body: list[Node]) -> Value:
        name = self._prefix + signature[0]
        outer = self.body, self._prefix, self._context
        self.body, self._prefix, self._context = [], f"{name}.", replace(self._context, conditional=False)
        parameters = tuple((key, default and self._value(default)) for key, default in parameters_of(signature[1]))
        last = [self._value(part) for part in body][-1:]
        end = self._snippet.line_of(node.end_point[0])
        if last and not (self.body and isinstance(self.body[-1], Return)):
            self.body.append(Return(last[0], end))
        self.definitions.append(Definition(name, self._line(node), end, parameters, tuple(self.body)))
        self.body, self._prefix, self._context = outer
        return Computed()

    def _return_statement(self, node: Node) -> Value:
        self.body.append(Return((*self._values(node), Constant(None))[0], self._line(node)))
        return Computed()

    def _if_statement(self, node: Node) -> Value:
        condition, *arms = _parts(node)
        test = self._value(condition)
        if "PROGRAM_FILE" in text_of(condition):
            return Computed(tuple(map(self._value, arms)))
        with self._under(_use_under(condition)):
            values = tuple(map(self._value, arms))
        self._assert_if_stops(test, values[:1], node)
        return Computed(values, "if")

    _ternary_expression = _if_statement

    def _assert_if_stops(self, test: Value, outcomes: tuple[Value, ...], node: Node) -> None:
        match outcomes:
            case (Call("error" | "throw"),) | (Call("exit", _, (Constant(1 | 2),)),):
                self.body.append(Assertion(test, self._line(node), self._context.caught))

    def _try_statement(self, node: Node) -> Value:
        for part in _parts(node):
            with self._under("guarded", caught=part.type == "block"):
                self._value(part)
        return Computed()

    def _binary_expression(self, node: Node) -> Value:
        parts = _parts(node)
        left, operator = self._value(parts[0]), text_of(parts[len(parts) // 2])
        if operator in ("&&", "||"):
            with self._under(_use_under(parts[0])):
                right = self._value(parts[-1])
            self._assert_if_stops(left, (right,), node)
            return Computed((left, right))
        right = self._value(parts[-1])
        if operator in ("|>", ".|>") and isinstance(right, Name):
            return self._emit(right.dotted, node, [left], [])
        if operator == "*" and any(_is_text(side) for side in (left, right)):
            return Joined((left, right))
        return Computed((left, right), operator if operator in _KEPT_OPERATORS else "")

    def _arguments(self, node: Node) -> tuple[list[Value], list[tuple[str, Value]]]:
        values: list[Value] = []
        named: list[tuple[str, Value]] = []
        by_name = False
        for child in node.children:
            by_name = by_name or child.type == ";"
            if not child.is_named or child.type in _COMMENTS:
                continue
            if child.type in ("assignment", "named_argument") and _parts(child)[0].type == "identifier":
                named.append((text_of(_parts(child)[0]), self._value(_parts(child)[-1])))
            elif by_name:
                key = "**" if child.type == "splat_expression" else text_of(child).rpartition(".")[2]
                named.append((key, self._value(child)))
            else:
                values.append(self._value(child))
        return values, named

    def _call_expression(self, node: Node) -> Value:
        callee, *rest = _parts(node)
        name = dotted(callee)
        if name is None:
            self._value(callee)
        values, named = self._arguments(rest[0]) if rest else ([], [])
        for block in rest[1:]:
            self._value(block)
        function = self._resolved(name or "")
        if function in ("seed!", "Random.seed!") and len(values) == 2:
            return self._reseed(node, *values)
        return self._emit(function, node, values, named)

    def _reseed(self, node: Node, generator: Value, seed: Value) -> Value:
        """`seed!(rng, 1)` leaves `rng` as if it had been made with that seed."""
        if not isinstance(generator, Name) or generator.dotted.endswith("GLOBAL_RNG"):
            return self._emit("Random.seed!", node, [seed], [])
        seeded = self._emit("Random.Xoshiro", node, [seed], [])
        self.body.append(Assignment(generator.dotted, seeded, self._line(node), self._context.conditional))
        return seeded

    _broadcast_call_expression = _call_expression

    def _macrocall_expression(self, node: Node) -> Value:
        callee, *rest = _parts(node)
        name = "@" + text_of(callee).replace("@", "").rpartition(".")[2]
        values = [value for part in rest for value in self._values(part)]
        if name in ("@assert", "@test") and values:
            self.body.append(Assertion(values[0], self._line(node), self._context.caught))
        return self._emit(name, node, values, [])

    def _emit(self, function: str, node: Node, values: list[Value], named: list[tuple[str, Value]]) -> Value:
        context = self._context
        call = Call(function, self._line(node), tuple(values), tuple(named), None, context.conditional, context.caught)
        self.body.append(call)
        self.calls.append((call, context.use))
        return meaning(call)


def _parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in _COMMENTS]


def _is_whole(node: Node) -> bool:
    """What the parser has pieced together around an error may lack the parts that its kind has."""
    return not node.has_error or len(_parts(node)) >= 2


def _is_text(value: Value) -> bool:
    return isinstance(value, Joined) or (isinstance(value, Constant) and isinstance(value.value, str))


def _use_under(condition: Node) -> Use:
    asks_if_installed = re.search(r"installed|dependencies|find_package|isfile", text_of(condition))
    return "guarded" if asks_if_installed else "conditional"
