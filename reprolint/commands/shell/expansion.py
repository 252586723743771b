"""Expands shell words, given the values of variables and the output of command substitutions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase

from msgspec import Struct

from reprolint.commands.shell.conditions import arithmetic
from reprolint.commands.shell.states import Value
from reprolint.facts import shell as sh
from reprolint.model.holes import CHANGING, HOLE
from reprolint.support.patterns import deferred

_LONGEST_VALUE = 100_000
_MOST_FIELDS = 500
_BRACES = deferred(r"\{([^{},]*(?:,[^{},]*)+)\}|\{(\d{1,4})\.\.(\d{1,4})\}")
_ONLY_CHANGING = deferred(rf"([\w.-]+=)?{CHANGING}")
_WILDCARD = deferred(r"[*?]|\[.+\]")


def parts_of(words: Iterable[sh.Word]) -> Iterator[sh.Part]:
    """Every part, at any depth."""
    for word in words:
        for part in word:
            yield part
            if isinstance(part, sh.Parameter):
                yield from parts_of([part.argument])
            elif isinstance(part, sh.Arithmetic):
                yield from parts_of([part.expression])


class Expander(Struct, frozen=True):
    lookup: Callable[[str], Value | None]
    """None for a variable that the script has not set. The caller's environment may still hold it."""
    outputs: Mapping[sh.Substitution, str]

    def text(self, word: sh.Word) -> str:
        """The word as one string, as in an assignment."""
        text = "".join(" ".join(self._values(part)) for part in word)
        return _settled(text) if len(text) <= _LONGEST_VALUE else HOLE

    def fields(self, words: Iterable[sh.Word], glob: Callable[[str], list[str]] | None = None) -> tuple[str, ...]:
        found: list[str] = []
        for word in words:
            bare = "".join(part.text for part in word if isinstance(part, sh.Text) and not part.quoted)
            fields = list(map(_settled, self._split(word)))
            if _BRACES.search(bare):
                fields = [choice for field in fields for choice in brace_choices(field)]
            if glob and (_WILDCARD.search(bare) or any(isinstance(p, sh.Parameter) and not p.quoted for p in word)):
                fields = [path for field in fields for path in (_WILDCARD.search(field) and glob(field)) or [field]]
            found += fields
        return tuple(found) if len(found) <= _MOST_FIELDS else (*found[:_MOST_FIELDS], HOLE)

    def _split(self, word: sh.Word) -> list[str]:
        fields: list[str] = []
        is_open = False
        for part in word:
            pieces = list(self._values(part))
            splits = isinstance(part, sh.Parameter | sh.Substitution) and not part.quoted
            if splits:
                pieces = re.split(r"[ \t\n]+", " ".join(pieces))
            for index, piece in enumerate(pieces):
                is_open = is_open and not index
                if is_open:
                    fields[-1] += piece
                elif piece or not splits:
                    fields.append(piece)
                    is_open = True
        return fields

    def _values(self, part: sh.Part) -> tuple[str, ...]:
        if isinstance(part, sh.Text):
            return (part.text,)
        if isinstance(part, sh.Substitution):
            return (self.outputs.get(part, HOLE),)
        if isinstance(part, sh.Arithmetic):
            number = arithmetic(self.text(part.expression), self.lookup)
            return (str(number) if number is not None else CHANGING if self._changes(part.expression) else HOLE,)
        return self._parameter(part)

    def _changes(self, expression: sh.Word) -> bool:
        text = "".join(value for part in expression for value in self._values(part))
        return CHANGING in text or any(self.lookup(name) == CHANGING for name in re.findall(r"[A-Za-z_]\w*", text))

    def _parameter(self, part: sh.Parameter) -> tuple[str, ...]:
        values = self._items(part)
        if part.operator.lstrip(":") in ("-", "=", "+"):
            return self._defaulted(part, values)
        if values is None or part.operator == "unknown":
            return (HOLE,)
        is_list = "@" in (part.name, part.index)
        if part.operator == "length":
            count = len(values) if is_list or part.index == "*" else len("".join(values))
            return (HOLE if any(HOLE in value for value in values) else str(count),)
        argument = self.text(part.argument)
        if is_list and part.operator == ":":
            return values[max(int(argument) - (part.name == "@"), 0) :] if _is_count(argument) else (HOLE,)
        values = tuple(_edited(value, part.operator, argument) for value in values)
        return values if is_list else (" ".join(values),)

    def _defaulted(self, part: sh.Parameter, values: tuple[str, ...] | None) -> tuple[str, ...]:
        is_set = bool(values) and (any(values or ()) or not part.operator.startswith(":"))
        if part.operator.endswith("+"):
            return (HOLE,) if values == (HOLE,) else (self.text(part.argument) if is_set else "",)
        if values is None and not part.argument:
            # `${X:-}` only quiets `set -u`, and says nothing of the usual value.
            return (HOLE,)
        return values if values and is_set else (self.text(part.argument),)

    def _items(self, part: sh.Parameter) -> tuple[str, ...] | None:
        value = self.lookup("@" if part.name == "*" else part.name)
        if value is None:
            return None
        items = (value,) if isinstance(value, str) else value
        if part.name in ("@", "*") or part.index in ("@", "*"):
            return items
        index = arithmetic(part.index.replace("$", ""), self.lookup) if part.index else 0
        return (HOLE,) if index is None or items == (HOLE,) else items[index:][:1]


def _settled(word: str) -> str:
    return word if _ONLY_CHANGING.fullmatch(word) else word.replace(CHANGING, HOLE)


def _is_count(text: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,6}", text))


def brace_choices(field: str) -> list[str]:
    pending, done = [field], list[str]()
    while pending and len(done) <= _MOST_FIELDS:
        field = pending.pop()
        if match := _BRACES.search(field):
            choices = match[1].split(",") if match[1] else map(str, range(int(match[2]), int(match[3]) + 1))
            pending += reversed([field[: match.start()] + choice + field[match.end() :] for choice in choices])
        else:
            done.append(field)
    return done


def _edited(value: str, operator: str, argument: str) -> str:
    if operator.lstrip(":") == "?" or not operator:
        return value
    if HOLE in value + argument or len(value) > 1000:
        return HOLE
    if operator == ":":
        start, _, length = argument.partition(":")
        is_plain = _is_count(start) and _is_count(length or "0")
        return value[int(start) :][: int(length) if length else None] if is_plain else HOLE
    if operator.startswith("/"):
        old, _, new = argument.partition("/")
        return HOLE if _WILDCARD.search(old) else value.replace(old, new, -1 if operator == "//" else 1)
    cuts = range(len(value) + 1) if operator in ("#", "%%") else range(len(value), -1, -1)
    if operator.startswith("#"):
        return next((value[cut:] for cut in cuts if fnmatchcase(value[:cut], argument)), value)
    return next((value[:cut] for cut in cuts if fnmatchcase(value[cut:], argument)), value)
