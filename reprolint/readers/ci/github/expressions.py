"""Evaluates `${{ }}` as far as a workflow's own text allows. What only a run would know is UNKNOWN."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from reprolint.model.holes import HOLE

Context = Mapping[str, Any]
"""Nested dictionaries. A key that one lacks is null, unless it is `Open`."""

UNKNOWN: Any = object()

_EMBEDDED = re.compile(r"\$\{\{((?:'[^']*'|[^'}])*)\}\}")
_TOKEN = re.compile(r"'(?:[^']|'')*'|-?\d[\w.]*|[A-Za-z_][\w-]*|==|!=|<=|>=|&&|\|\||\S")
_LITERALS = {"true": True, "false": False, "null": None}
_LONGEST = 100_000


class Open(dict[str, Any]):
    """A context of which only some keys are known."""


class StandIn(str):
    """Takes the place of a value that is unknown but the same throughout a run, so that image tags can be matched."""


def substitute(text: str, context: Context) -> str:
    """The text with each expression replaced, on the same lines wherever the values allow."""
    return _EMBEDDED.sub(lambda match: as_text(evaluate(match[1], context)), text)[:_LONGEST]


def value_of(text: str, context: Context) -> Any:
    """Like `substitute`, but a text that is a single expression keeps the type of its value."""
    if whole := _EMBEDDED.fullmatch(text.strip()):
        return evaluate(whole[1], context)
    return substitute(text, context)


def holds(condition: str, context: Context) -> bool | None:
    """Whether an `if` holds in a run where nothing has failed. None when that cannot be known."""
    if "${{" not in condition:
        return truth(evaluate(condition, context))
    return truth(value_of(condition, context))


def evaluate(expression: str, context: Context) -> Any:
    with suppress(IndexError, TypeError, ValueError, RecursionError):
        parser = _Parser(_TOKEN.findall(expression)[::-1], context)
        value = parser.either()
        if not parser.tokens:
            return value
    return UNKNOWN


def is_unknown(value: Any) -> bool:
    return value is UNKNOWN or isinstance(value, StandIn | Open) or (isinstance(value, str) and HOLE in value)


def truth(value: Any) -> bool | None:
    return None if is_unknown(value) else isinstance(value, list | dict) or bool(value)


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value:.15g}"
    return "" if value is None else HOLE


def quoted(text: str) -> str:
    """One shell word, in which the stand-in for the workspace still expands."""
    return '"' + re.sub(r'["\\`]|\$(?!\{GITHUB_WORKSPACE\})', r"\\\g<0>", text) + '"'


def _equal(one: Any, other: Any) -> bool:
    if one is None or other is None:
        return not one and not other
    return as_text(one).lower() == as_text(other).lower()


def _contains(whole: Any, part: Any) -> Any:
    if isinstance(whole, list):
        return any(_equal(item, part) for item in whole) or (UNKNOWN if any(map(is_unknown, whole)) else False)
    return as_text(part).lower() in as_text(whole).lower()


def _format(text: Any, *values: Any) -> str:
    return re.sub(r"\{(\d+)\}", lambda match: as_text(values[int(match[1])]), as_text(text))[:_LONGEST]


def _flags(flag: Any, values: Any, separators: Any = "\n") -> str:
    items = (item.strip() for item in re.split(f"[{re.escape(as_text(separators))}\n]", as_text(values)))
    return " ".join(f"{flag} {quoted(item)}" for item in items if item)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "always": lambda: True,
    "success": lambda: True,
    "failure": lambda: False,
    "cancelled": lambda: False,
    "contains": _contains,
    "startswith": lambda text, start: as_text(text).lower().startswith(as_text(start).lower()),
    "endswith": lambda text, end: as_text(text).lower().endswith(as_text(end).lower()),
    "fromjson": lambda text: json.loads(as_text(text)),
    "join": lambda items, separator=",": as_text(separator).join(map(as_text, items)),
}
# These keep an unknown argument in their text. All but `format` are ours, for the table of actions.
_TEXT_FUNCTIONS: dict[str, Callable[..., str]] = {
    "format": _format,
    "quote": lambda value: quoted(as_text(value)),
    "words": lambda value: " ".join(as_text(value).split()),
    "flags": _flags,
}


class _Parser:
    """Evaluates while it parses. The tokens are in reverse order."""

    def __init__(self, tokens: list[str], context: Context) -> None:
        self.tokens = tokens
        self._context = context

    def either(self) -> Any:
        value = self._both()
        while self._take("||"):
            other = self._both()
            if truth(value) is False:
                value = other
            elif truth(value) is None and not isinstance(value, str):
                value = True if other is True else UNKNOWN
        return value

    def _both(self) -> Any:
        value = self._comparison()
        while self._take("&&"):
            other = self._comparison()
            if truth(value) is not False:
                value = other if truth(value) or truth(other) is False else UNKNOWN
        return value

    def _comparison(self) -> Any:
        value = self._unary()
        while operator := self._take("==", "!=", "<", ">", "<=", ">="):
            other = self._unary()
            undecided = operator not in ("==", "!=") or is_unknown(value) or is_unknown(other)
            value = UNKNOWN if undecided else _equal(value, other) == (operator == "==")
        return value

    def _unary(self) -> Any:
        if self._take("!"):
            operand = truth(self._unary())
            return UNKNOWN if operand is None else not operand
        value = self._primary()
        while opener := self._take(".", "["):
            key = self.tokens.pop() if opener == "." else self._closed("]")
            value = _member(value, key)
        return value

    def _primary(self) -> Any:
        token = self.tokens.pop()
        if token == "(":
            return self._closed(")")
        if token[0] == "'":
            return token[1:-1].replace("''", "'")
        if token[0] in "-0123456789":
            return float(token)
        if self._take("("):
            return self._call(token.lower())
        return _LITERALS.get(token.lower(), self._context.get(token.lower(), UNKNOWN))

    def _call(self, name: str) -> Any:
        arguments = []
        while not self._take(")"):
            arguments.append(self.either())
            self._take(",")
        if name in _TEXT_FUNCTIONS:
            return _TEXT_FUNCTIONS[name](*arguments)
        if name not in _FUNCTIONS or any(map(is_unknown, arguments)):
            return UNKNOWN
        return _FUNCTIONS[name](*arguments)

    def _closed(self, closer: str) -> Any:
        value = self.either()
        if not self._take(closer):
            raise ValueError(closer)
        return value

    def _take(self, *wanted: str) -> str | None:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else None


def _member(value: Any, key: Any) -> Any:
    if is_unknown(key) or key == "*":
        return UNKNOWN
    if isinstance(value, dict):
        absent = UNKNOWN if isinstance(value, Open) else None
        return next((item for name, item in value.items() if _equal(name, key)), absent)
    if isinstance(value, list) and isinstance(key, float):
        return value[int(key)]
    return UNKNOWN if is_unknown(value) else None
