"""Expands the variables and functions of GNU make."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct

from reprolint.model.holes import HOLE
from reprolint.readers.makefile import outside_references
from reprolint.support.patterns import deferred

_DEEPEST = 40
_LONGEST = 100_000
_MOST_REFERENCES = 200_000
_CALL = deferred(r"([a-z-]+)[ \t]+(.*)", re.DOTALL)


def stem_of(pattern: str, word: str) -> str | None:
    """What `%` stands for when the word matches the pattern."""
    before, percent, after = pattern.partition("%")
    if not percent:
        return "" if word == pattern else None
    fits = len(word) >= len(before + after) and word.startswith(before) and word.endswith(after)
    return word[len(before) : len(word) - len(after)] if fits else None


def _patsubst(pattern: str, replacement: str, text: str) -> str:
    if len(replacement) * len(text.split()) > 100 * _LONGEST:
        return HOLE
    stems = ((word, stem_of(pattern.strip(), word)) for word in text.split())
    return " ".join(word if stem is None else replacement.replace("%", stem, 1) for word, stem in stems)


def _filter(patterns: str, text: str, keep: bool) -> str:
    if HOLE in patterns + text:
        return HOLE
    plain = set(patterns.split())
    wild = [pattern for pattern in plain if "%" in pattern]
    return " ".join(w for w in text.split() if (w in plain or any(stem_of(p, w) is not None for p in wild)) == keep)


def _each(change: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: " ".join(word if word == HOLE else change(word) for word in text.split())


_FUNCTIONS: dict[str, tuple[int, Callable[..., str]]] = {
    "subst": (3, lambda old, new, text: text.replace(old, new) if old and len(new) < 1000 else text),
    "patsubst": (3, _patsubst),
    "strip": (1, lambda text: " ".join(text.split())),
    "findstring": (2, lambda part, text: part if part in text else HOLE if HOLE in text else ""),
    "filter": (2, lambda patterns, text: _filter(patterns, text, keep=True)),
    "filter-out": (2, lambda patterns, text: _filter(patterns, text, keep=False)),
    "sort": (1, lambda text: " ".join(sorted(set(text.split())))),
    "word": (2, lambda number, text: "".join(text.split()[int(number) - 1 : int(number)])),
    "wordlist": (3, lambda start, end, text: " ".join(text.split()[int(start) - 1 : int(end)])),
    "words": (1, lambda text: str(len(text.split()))),
    "firstword": (1, lambda text: "".join(text.split()[:1])),
    "lastword": (1, lambda text: "".join(text.split()[-1:])),
    "dir": (1, _each(lambda word: word[: word.rfind("/") + 1] or "./")),
    "notdir": (1, _each(posixpath.basename)),
    "suffix": (1, _each(lambda word: posixpath.splitext(word)[1])),
    "basename": (1, _each(lambda word: posixpath.splitext(word)[0])),
    "addsuffix": (2, lambda suffix, text: " ".join(word + suffix[:1000] for word in text.split())),
    "addprefix": (2, lambda prefix, text: " ".join(prefix[:1000] + word for word in text.split())),
    **dict.fromkeys(("info", "warning", "error"), (1, lambda _: "")),
}
"""With the number of arguments of each."""


class Variable(Struct, frozen=True):
    value: str
    is_expanded: bool = True
    origin: str = "file"


class Variables:
    def __init__(self, outside: Mapping[str, Callable[[str], str]]) -> None:
        self.values: dict[str, Variable] = {}
        self.unset = ""
        """The value of any other."""
        self._outside = outside
        """The functions that need more than text: `shell`, `wildcard` ..."""
        self._depth = 0
        self._references = 0

    @contextmanager
    def local(self, values: Mapping[str, str]) -> Iterator[None]:
        outer = {name: self.values.get(name) for name in values}
        self.values.update({name: Variable(value) for name, value in values.items()})
        yield
        for name, variable in outer.items():
            if variable is None:
                self.values.pop(name, None)
            else:
                self.values[name] = variable

    def value(self, name: str) -> str:
        variable = self.values.get(name)
        if variable is None:
            return HOLE if HOLE in name or name in ("HOME", "USER", "PATH") else self.unset
        return variable.value if variable.is_expanded else self.expand(variable.value)

    def expand(self, text: str) -> str:
        if "$" not in text:
            return text
        if self._depth >= _DEEPEST or self._references > _MOST_REFERENCES:
            return HOLE
        self._depth += 1
        pieces, done = [], 0
        while (start := text.find("$", done)) >= 0:
            end = _end_of_reference(text, start)
            inner = text[start + 2 : end - 1] if end > start + 2 else text[start + 1 : end]
            pieces += [text[done:start], "$" if text[start:end] == "$$" else self._reference(inner)]
            done = end
        self._depth -= 1
        return "".join(pieces) + text[done:] if sum(map(len, pieces)) < _LONGEST else HOLE

    def _reference(self, text: str) -> str:
        self._references += 1
        if call := _CALL.fullmatch(text):
            try:
                return self._call(call[1], call[2])
            except (ValueError, TypeError):
                return HOLE
        name, _, edit = self.expand(text).partition(":")
        old, equals, new = edit.partition("=")
        if not equals:
            return self.value(name)
        return (
            _patsubst(old, new, self.value(name)) if "%" in old else _patsubst(f"%{old}", f"%{new}", self.value(name))
        )

    def _call(self, name: str, text: str) -> str:
        if name in self._outside:
            return self._outside[name](self.expand(text))
        if name in _FUNCTIONS:
            count, function = _FUNCTIONS[name]
            return function(*map(self.expand, split_arguments(text, count)))
        match name, *split_arguments(text, 3 if name in ("if", "foreach") else 99):
            case "if", condition, then, *otherwise:
                truth = self.expand(condition).strip()
                return HOLE if truth == HOLE else self.expand(then if truth else "".join(otherwise))
            case "or", *choices:
                return next(filter(None, (self.expand(choice).strip() for choice in choices)), "")
            case "and", *choices:
                values = [self.expand(choice).strip() for choice in choices]
                return values[-1] if all(values) else ""
            case "foreach", variable, words, body:
                return " ".join(self._with({variable.strip(): word}, body) for word in self.expand(words).split()[:500])
            case "call", function_name, *arguments:
                numbered = {str(number): self.expand(argument) for number, argument in enumerate(arguments, 1)}
                return self._with(numbered, f"$({function_name.strip()})")
            case "origin" | "value", variable:
                found = self.values.get(self.expand(variable), Variable("", origin="undefined"))
                return found.origin if name == "origin" else found.value
        return HOLE

    def _with(self, values: Mapping[str, str], text: str) -> str:
        self._references += 1
        with self.local(values):
            return self.expand(text)


def _end_of_reference(text: str, start: int) -> int:
    opener = text[start + 1 : start + 2]
    if opener not in ("(", "{"):
        return start + 2
    closer, depth = ")" if opener == "(" else "}", 0
    for index in range(start + 1, len(text)):
        depth += (text[index] == opener) - (text[index] == closer)
        if not depth:
            return index + 1
    return len(text)


def split_arguments(text: str, most: int) -> list[str]:
    arguments, start = [], 0
    for piece in outside_references(text).split(",", most - 1):
        arguments.append(text[start : start + len(piece)])
        start += len(piece) + 1
    return arguments
