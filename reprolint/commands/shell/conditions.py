"""Decides `test` and shell arithmetic where the values are known. None means that it may go either way."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import Any

from reprolint.commands.shell.states import Value
from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred

_NUMBER = deferred(r"\s*-?[0-9]{1,18}\s*")
_ORDERS = {f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.BitOr: operator.or_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def decide(
    words: Sequence[str], of_files: Callable[[Sequence[str]], bool | None], patterns: bool = False
) -> bool | None:
    """The truth of the operands of `test`. With `patterns`, those of `[[`. `of_files` answers a test of files."""
    for joints, decisive in ((("-o", "||"), True), (("-a", "&&"), False)):
        cut = next((index for index in range(1, len(words) - 1) if words[index] in joints), None)
        if cut is not None and "(" not in words:
            sides = {decide(words[:cut], of_files, patterns), decide(words[cut + 1 :], of_files, patterns)}
            return decisive if decisive in sides else None if None in sides else not decisive
    match words:
        case ["!", _, *_]:
            truth = decide(words[1:], of_files, patterns)
            return None if truth is None else not truth
        case [value] | ["-n", value]:
            return None if set(value) == {HOLE} else bool(value)
        case ["-z", value]:
            return None if set(value) == {HOLE} else not value
        case ["-e" | "-f" | "-d" | "-r" | "-s" | "-x", _] | [_, "-nt" | "-ot", _]:
            return of_files(words)
        case [left, relation, right] if HOLE not in left + right:
            return _compare(left, relation, right, patterns)
    return None if words else False


def as_checked_out(is_present: Callable[[str], bool], test: Sequence[str]) -> bool | None:
    """What is absent may have been made since, and sizes, modes and dates may have changed."""
    return (len(test) == 2 and test[0] not in ("-s", "-x") and is_present(test[1])) or None


def as_supposed(is_there: Callable[[str], bool | None], test: Sequence[str]) -> bool | None:
    """Files that are there are of one age, and newer than one that is not."""
    if len(test) == 2:
        return is_there(test[1])
    newer, older = map(is_there, test[::2] if test[1] == "-nt" else test[::-2])
    return None if older is None else newer is not False and not older


def _compare(left: str, relation: str, right: str, patterns: bool) -> bool | None:
    if relation in ("=", "==", "!="):
        return (fnmatchcase(left, right) if patterns else left == right) != (relation == "!=")
    if relation in _ORDERS and _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right):
        return bool(_ORDERS[relation](int(left), int(right)))
    return None


def arithmetic(expression: str, lookup: Callable[[str], Value | None]) -> int | None:
    if len(expression) > 200 or not re.fullmatch(r"[\w\s()+*|&<>=!-]+", expression):
        return None
    expression = re.sub(r"!(?!=)", " not ", expression.replace("||", " or ").replace("&&", " and "))
    try:
        number = _evaluate(ast.parse(re.sub(r"\b(\d+)", r"\1 ", expression).strip(), mode="eval").body, lookup)
    except (SyntaxError, ValueError, KeyError):
        return None
    return number if abs(number) < 2**63 else None


def _evaluate(node: ast.expr, lookup: Callable[[str], Value | None]) -> int:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Name(id=name):
            value = lookup(name)
            return int(value or 0) if isinstance(value, str | None) else int((*value, "0")[0])
        case ast.UnaryOp(op=ast.Not() | ast.USub() as sign, operand=operand):
            return -_evaluate(operand, lookup) if isinstance(sign, ast.USub) else int(not _evaluate(operand, lookup))
        case ast.BoolOp(op=joint, values=values):
            return int((any if isinstance(joint, ast.Or) else all)(_evaluate(value, lookup) for value in values))
        case ast.BinOp(left=left, op=relation, right=right):
            return int(_OPERATORS[type(relation)](_evaluate(left, lookup), _evaluate(right, lookup)))
        case ast.Compare(left=left, ops=[order], comparators=[right]):
            return int(_OPERATORS[type(order)](_evaluate(left, lookup), _evaluate(right, lookup)))
    raise ValueError(node)
