"""Python expressions as values. Each call met on the way is added to the body being read."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from reprolint.facts.code import (
    AN_ITEM,
    MAX_GUARDS,
    Assignment,
    Call,
    Computed,
    Constant,
    Items,
    Joined,
    Name,
    Statement,
    Use,
    Value,
)
from reprolint.facts.texts import filled
from reprolint.languages.python.effects import WATCHED, Effects
from reprolint.support.patterns import deferred

MAX_ITEMS = 200
MAX_TEXT = 4000

OPAQUE = Computed()
_SLASH = Constant("/")
_UNLISTED = frozenset(
    """abs bool dict enumerate float getattr hasattr int isinstance issubclass len list max min print range repr
    reversed round slice sorted str sum super tuple type zip Exception ValueError TypeError KeyError RuntimeError
    NotImplementedError""".split()  # noqa: SIM905
)
_PATH_JOINS = frozenset({"os.path.join", "posixpath.join"})
_OPERATORS: dict[type, str] = {
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
    **{ast.Add: "+", ast.Sub: "-", ast.Div: "/", ast.MatMult: "@", ast.Or: "or", ast.And: "and", ast.Not: "not"},
}
_PERCENT_FIELD = deferred(r"%(?:\((\w+)\))?[-+ #0-9.]*[a-zA-Z]")

# Sharing equal values saves both the time to build them and the space to store them.
_name = lru_cache(maxsize=2**16)(Name)
_constant = lru_cache(maxsize=2**16, typed=True)(Constant)


class ExpressionReader:
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.lines: Sequence[int] = ()
        self.body: list[Statement] = []
        self.aliases: dict[str, str] = {}
        self.assigned: dict[str, Value] = {}
        """The latest value of each variable in sight."""
        self.use: Use = "required"
        self.conditional = False
        self.caught = False
        self.guards: tuple[Value, ...] = ()

    def value(self, node: ast.AST) -> Value:
        if type(node) is ast.Name:
            return _name(self.aliases.get(node.id, node.id))
        return _READERS.get(type(node), ExpressionReader._other)(self, node)

    def values(self, nodes: Iterable[ast.AST]) -> tuple[Value, ...]:
        return tuple([self.value(node) for node in nodes])

    def assign(self, target: ast.expr, value: Value, each: bool = False) -> None:
        if isinstance(target, (ast.Tuple, ast.List)):
            paired = not each and isinstance(value, Items) and len(value.values) == len(target.elts)
            part = Computed((value,))
            for index, element in enumerate(target.elts):
                self.assign(element, value.values[index] if paired and isinstance(value, Items) else part, each)
            return
        if isinstance(target, ast.Name):
            dotted = target.id
            # `except ImportError: torch = None` leaves `torch` the module wherever it is used.
            if dotted in self.aliases and not self.conditional:
                del self.aliases[dotted]
        elif isinstance(name := self.value(target), Name):
            dotted = name.dotted
        else:
            if isinstance(value, Call):
                self.body.append(Assignment(AN_ITEM, value, value.line, self.conditional, each, self.guards))
            return
        line = self.lines[target.lineno]
        if dotted == "sys.path":
            self.effects.add_search_paths(value, line, self.assigned)
        self.assigned[dotted] = value
        self.body.append(Assignment(dotted, value, line, self.conditional, each, self.guards))

    def _literal(self, node: ast.Constant) -> Value:
        value = node.value
        if isinstance(value, str):
            return _constant(value) if len(value) <= MAX_TEXT else Joined((Constant(value[:MAX_TEXT]), OPAQUE))
        if value is None or (isinstance(value, (int, float)) and value < 1e300):
            return _constant(value)
        return OPAQUE

    def _attribute(self, node: ast.Attribute) -> Value:
        owner = node.value
        if type(owner) is ast.Name:
            return _name(f"{self.aliases.get(owner.id, owner.id)}.{node.attr}")
        return _member(self.value(owner), node.attr)

    def _subscript(self, node: ast.Subscript) -> Value:
        owner, key = self.value(node.value), self.value(node.slice)
        if isinstance(key, Constant) and key.value is not None:
            return _member(owner, str(key.value))
        return Computed((owner, key), "[]")

    def _items(self, node: ast.List | ast.Tuple | ast.Set) -> Value:
        head, tail = self.values(node.elts[:MAX_ITEMS]), node.elts[MAX_ITEMS:]
        self.values(item for item in tail if not isinstance(item, ast.Constant))
        return Items((*head, OPAQUE) if tail else head)

    def _dict(self, node: ast.Dict) -> Value:
        pairs = zip(node.keys, node.values, strict=True)
        flat = [part for key, value in pairs for part in (self.value(key) if key else OPAQUE, self.value(value))]
        return Computed(tuple(flat[: 2 * MAX_ITEMS]), "dict")

    def _template(self, node: ast.JoinedStr) -> Value:
        return Joined(self.values(node.values))

    def _inner(self, node: ast.FormattedValue | ast.Starred | ast.Await) -> Value:
        return self.value(node.value)

    def _binary(self, node: ast.BinOp) -> Value:
        # A long sum nests to the left, deeper than recursion allows.
        chain = [node]
        while isinstance(chain[-1].left, ast.BinOp):
            chain.append(chain[-1].left)
        value = self.value(chain[-1].left)
        for count, step in enumerate(reversed(chain)):
            right = self.value(step.right)
            value = combined(value, step.op, right) if count < 40 else OPAQUE
        return value

    def _unary(self, node: ast.UnaryOp) -> Value:
        operand = self.value(node.operand)
        if isinstance(node.op, ast.USub) and isinstance(operand, Constant) and isinstance(operand.value, (int, float)):
            return _constant(-operand.value)
        return Computed((operand,), _OPERATORS.get(type(node.op), ""))

    def _comparison(self, node: ast.Compare) -> Value:
        return Computed(self.values((node.left, *node.comparators)), _OPERATORS[type(node.ops[0])])

    def _boolean(self, node: ast.BoolOp) -> Value:
        return Computed((self.value(node.values[0]), *self._perhaps(node.values[1:])), _OPERATORS[type(node.op)])

    def _choice(self, node: ast.IfExp) -> Value:
        test, outer = self.value(node.test), self.guards
        self.guards = (*outer[-MAX_GUARDS:], test)
        chosen = self._perhaps((node.body,))
        self.guards = (*outer[-MAX_GUARDS:], Computed((test,), "not"))
        otherwise = self._perhaps((node.orelse,))
        self.guards = outer
        return Computed(chosen + otherwise, "if", test)

    def _perhaps(self, nodes: Iterable[ast.expr]) -> tuple[Value, ...]:
        before, self.conditional = self.conditional, True
        values = self.values(nodes)
        self.conditional = before
        return values

    def _walrus(self, node: ast.NamedExpr) -> Value:
        value = self.value(node.value)
        self.assign(node.target, value)
        return value

    def _lambda(self, node: ast.Lambda) -> Value:
        return Computed((self.value(node.body),), "lambda")

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Value:
        aliases, self.aliases = self.aliases, dict(self.aliases)
        tests: list[Value] = []
        for generator in node.generators:
            self.assign(generator.target, self.value(generator.iter), each=True)
            tests += self.values(generator.ifs)
        parts = self.values((node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,))
        self.aliases = aliases
        # A generator is true whatever it yields.
        test = tests[0] if len(tests) == 1 and not isinstance(node, ast.GeneratorExp) else None
        return Computed(parts) if isinstance(node, ast.DictComp) else Items(parts, test)

    def _other(self, node: ast.AST) -> Value:
        operands = self.values(child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
        return Computed(operands) if operands else OPAQUE

    def _call(self, node: ast.Call) -> Value:
        callee = self.value(node.func)
        receiver: Value | None = None
        line = node.lineno
        if isinstance(callee, Name):
            function = callee.dotted
        elif isinstance(callee, Computed) and callee.operator.startswith("."):
            function, receiver, line = callee.operator, callee.operands[0], node.func.end_lineno or line
        else:
            function, receiver = ".__call__", callee
        start = len(self.body)
        arguments = self.values(node.args) if node.args else ()
        keywords = tuple([(key.arg or "**", self.value(key.value)) for key in node.keywords]) if node.keywords else ()
        if function in _PATH_JOINS:
            return _separated(tuple(_spread(node.args, arguments)), _SLASH)
        if isinstance(receiver, Constant) and (text := _text_method(receiver, function, arguments, keywords)):
            return text
        line, inner = self.lines[line], len(self.body) - start
        call = Call(function, line, arguments, keywords, receiver, self.conditional, self.caught, self.guards, inner)
        if function not in _UNLISTED:
            self.body.append(call)
            if function in WATCHED:
                self.body.extend(self.effects.note(call, self.use, self.assigned))
        return call


_READERS: dict[type, Callable[[ExpressionReader, Any], Value]] = {
    ast.Constant: ExpressionReader._literal,
    ast.Attribute: ExpressionReader._attribute,
    ast.Subscript: ExpressionReader._subscript,
    ast.Call: ExpressionReader._call,
    ast.Dict: ExpressionReader._dict,
    ast.JoinedStr: ExpressionReader._template,
    ast.BinOp: ExpressionReader._binary,
    ast.UnaryOp: ExpressionReader._unary,
    ast.Compare: ExpressionReader._comparison,
    ast.BoolOp: ExpressionReader._boolean,
    ast.IfExp: ExpressionReader._choice,
    ast.NamedExpr: ExpressionReader._walrus,
    ast.Lambda: ExpressionReader._lambda,
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), ExpressionReader._items),
    **dict.fromkeys((ast.FormattedValue, ast.Starred, ast.Await), ExpressionReader._inner),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp), ExpressionReader._comprehension),
}


def _spread(nodes: list[ast.expr], values: tuple[Value, ...]) -> Iterator[Value]:
    """The items of `*parts` follow one another, where those of any other collection are alternatives."""
    for node, value in zip(nodes, values, strict=True):
        if isinstance(node, ast.Starred):
            yield from (
                value.values if isinstance(value, Items) and not isinstance(node.value, ast.ListComp) else [OPAQUE]
            )
        else:
            yield value


def combined(left: Value, operator: ast.operator, right: Value) -> Value:
    kind = type(operator)
    if kind is ast.Mod and isinstance(left, Constant) and isinstance(left.value, str):
        return filled(left.value, right.values if isinstance(right, Items) else (right,), field=_PERCENT_FIELD)
    if (kind is ast.Add or kind is ast.Div) and (_is_text(left) or _is_text(right)):
        head = left.parts if isinstance(left, Joined) else (left,)
        return Joined((*head, right) if kind is ast.Add else (*head, _SLASH, right))
    return Computed((left, right), _OPERATORS.get(kind, ""))


def _is_text(value: Value) -> bool:
    if isinstance(value, Constant):
        return isinstance(value.value, str)
    return isinstance(value, Joined) or (isinstance(value, Call) and value.function == "pathlib.Path")


def _member(owner: Value, key: str) -> Value:
    return _name(f"{owner.dotted}.{key}") if isinstance(owner, Name) else Computed((owner,), f".{key}")


def _separated(values: Sequence[Value], separator: Value) -> Joined:
    return Joined(tuple([part for value in values for part in (separator, value)][1:]))


def _text_method(
    text: Constant, method: str, arguments: tuple[Value, ...], keywords: tuple[tuple[str, Value], ...]
) -> Joined | None:
    if method == ".format":
        return filled(str(text.value), arguments, keywords)
    if method == ".join" and arguments and isinstance(arguments[0], Items) and len(arguments[0].values) > 1:
        return _separated(arguments[0].values, text)
    return None
