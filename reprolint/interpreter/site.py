"""A call that leaves the repository's code, and what a table's row makes of its arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Any, TypeVar

from reprolint.interpreter.events import Condition, Event, Mark, Path
from reprolint.interpreter.laziness import forced
from reprolint.interpreter.operators import listed, spread
from reprolint.interpreter.state import State
from reprolint.interpreter.table import Row, described
from reprolint.interpreter.values import (
    Arguments,
    Deferred,
    Items,
    OneOf,
    Record,
    Scalar,
    Source,
    Sources,
    Text,
    Unknown,
    Value,
    as_text,
    from_plain,
    known_text,
    plain,
    present,
    texts_in,
    truth,
    unknown,
)
from reprolint.ir import nodes
from reprolint.ir.listing import descendants
from reprolint.ir.semantics import Spell
from reprolint.model.holes import HOLE
from reprolint.model.location import Location

E = TypeVar("E", bound=Event)
M = TypeVar("M", bound=Mark)
Action = Callable[["Site"], Value | None]
"""Gives the call's result, where it knows that."""


class Site:
    __slots__ = ("arguments", "line", "m", "name", "node", "owner", "row")

    def __init__(
        self, m: State, row: Row, name: str, owner: Value | None, arguments: Arguments, node: nodes.Node
    ) -> None:
        self.m, self.row, self.name, self.owner, self.node, self.line = m, row, name, owner, node, node.line
        self.arguments = _by_name(arguments, row["parameters"].split()) if "parameters" in row.fields else arguments

    def find(self, description: str | int) -> Value | None:
        wanted, arguments = described(description), self.arguments
        if wanted.is_owner and self.owner is not None:
            return self.owner
        for name in wanted.names if arguments.named else ():
            for key, value in arguments.named:
                if key == name:
                    return present(value)
        if (position := wanted.position) is None:
            return None
        if position > 0 and arguments.named:
            # An argument that is named gives up its position to the next.
            position -= any(key in self.m.frame.unit.table.words("first-parameters") for key, _ in arguments.named)
        return (
            arguments.positional[position]
            if -len(arguments.positional) <= position < len(arguments.positional)
            else None
        )

    def raw(self, field: str) -> Value | None:
        """As it was passed, or else the row's default."""
        fields = self.row.fields
        found = None if (description := fields.get(field)) is None else self.find(description)
        if found is None and field in fields.get("defaults", ()):
            return from_plain(fields["defaults"][field])
        return found

    def get(self, field: str) -> Value | None:
        return None if (found := self.raw(field)) is None else plain(forced(self.m, found))

    def every(self, field: str) -> list[Value]:
        """Each of the arguments that the field names."""
        wanted = described(self.row[field] if self.row[field] is not None else "")
        if not wanted.is_rest:
            return [] if (found := self.raw(field)) is None else [found]
        named = [value for key, value in self.arguments.named if wanted.takes(key, 0)]
        owner = [self.owner] if wanted.is_owner and self.owner is not None else []
        return [*owner, *self.arguments.positional[wanted.position :], *named]

    def text(self, field: str) -> str | None:
        return known_text(self.get(field))

    def flag(self, field: str) -> bool | None:
        """False when it is not given."""
        if isinstance(self.row[field], bool):
            return bool(self.row[field])
        found = self.get(field)
        return (None if self.arguments.partial and self.row[field] else False) if found is None else truth(found)

    def given(self) -> tuple[tuple[str, Value], ...]:
        """The arguments that the row names under `notes`."""
        found = ((field, self.find(description)) for field, description in (self.row["notes"] or {}).items())
        defaults = {field: from_plain(value) for field, value in (self.row["defaults"] or {}).items()}
        given = ((field, defaults.get(field) if value is None else value) for field, value in found)
        return tuple((field, self._at_hand(value)) for field, value in given if value is not None)

    def _at_hand(self, value: Value) -> Value:
        """Code that is only a name or a literal can be run with no effect."""
        is_simple = type(value) is Deferred and type(value.node) in (nodes.Constant, nodes.Name)
        return plain(forced(self.m, value) if is_simple else value)

    def line_naming(self, word: str) -> int | Location:
        """Where a helper passes on what it was given, the line for an outline is that of its first caller."""
        m = self.m
        if not (m.frame.function and m.frame.function.node.name) or HOLE in word:
            return self.line
        parts = (getattr(each, "value", None) or getattr(each, "id", "") for each in descendants(self.node))
        if any(isinstance(part, str) and word in part for part in parts):
            return self.line
        calls = sum(1 for _ in takewhile(lambda frame: frame.function, m.frame.outwards()))
        is_swept = any(each.kind == "uncalled" for each in m.conditions)
        return self.line if calls <= is_swept or not m.host.looks_everywhere else m.via[is_swept - calls]

    def applies(self) -> bool | None:
        """Whether the row's conditions hold. None when that turns on an argument whose value is not known."""
        wanted = self._any_given(self.row["when"]) if "when" in self.row.fields else True
        barred = self._any_given(self.row["unless"]) if "unless" in self.row.fields else False
        if wanted is False or barred:
            return False
        return None if wanted is None or barred is None else True

    def _any_given(self, conditions: dict[str, list[Any]]) -> bool | None:
        verdict: bool | None = False
        for description, wanted in conditions.items():
            value = self.find(description)
            if value is None or (type(value) is Scalar and value.value is None and None not in wanted):
                continue
            constant = value.value if type(value) is Scalar else known_text(value)
            if not wanted or ((constant is not None or type(value) is Scalar) and constant in wanted):
                return True
            if constant is None:
                verdict = None
        return verdict

    @property
    def insists(self) -> bool:
        """The call fails unless things are as it expects. `tolerates` is the argument that says otherwise."""
        return bool(self.row["insists"]) and self.flag("tolerates") is False

    @property
    def spell(self) -> Spell:
        return self.m.frame.unit.semantics.spell

    @property
    def holder(self) -> nodes.Node | None:
        """The code that gives a method its object."""
        return getattr(getattr(self.node, "callee", None), "owner", None) if self.owner else None

    def spread(self, function: Callable[..., Value], *values: Value) -> Value:
        return spread(function, values, self.m.frame.unit.semantics.vectorised)

    def source(self, kind: str, subject: str = "") -> Sources:
        return frozenset({Source(kind, subject, self.m.at(self.line))})

    def emit(self, kind: Callable[..., E], *fields: Any, **named: Any) -> E:
        return self.m.emit(kind, self.line, *fields, function=self.name, **named)

    def mark(self, kind: Callable[..., M], line: int | Location = 0, **named: Any) -> M:
        fields = self.row["mark"] or self.row.does, self.row, self.given(), self.arguments, self.applies() is True
        return self.m.emit(kind, line or self.line, *fields, function=self.name, **named)

    def each(self, value: Value) -> Iterator[Value]:
        """Each single value in a value. While one that is only an alternative is in hand, events are in doubt."""
        value = plain(value)
        if type(value) is not OneOf and type(value) not in (Items, Record):
            yield value
            return
        parts = value.options if type(value) is OneOf else listed(value).values
        is_sure = type(value) is not OneOf and not listed(value).open
        for part in parts:
            with self.m.under(None if is_sure else Condition("choice", self.m.at(self.line))):
                yield from self.each(part)

    def paths(self, value: Value) -> Iterator[Path]:
        for each in self.each(value):
            found = self.m.paths(Text(as_text(each), sources=each.sources))
            for path in found:
                with self.m.under(Condition("choice", self.m.at(self.line)) if len(found) > 1 else None):
                    yield path

    def texts(self, field: str) -> list[str]:
        return [] if (value := self.get(field)) is None else texts_in(value)


def exactly(action: Action) -> Action:
    """An argument that the row does not read, such as `count` or `invert`, may change the result."""

    def checked(site: Site) -> Value | None:
        result, given = action(site), site.arguments
        if result is None or type(result) is Unknown:
            return result
        places = [*(("", at) for at in range(len(given.positional))), *((key, 0) for key, _ in given.named)]
        return result if all(_reads(site.row, *place) for place in places) else unknown([result, *given.values])

    return checked


_reads = lru_cache(4096)(Row.reads)


def _by_name(arguments: Arguments, parameters: list[str]) -> Arguments:
    """Binds as R does: whole names, then starts of names, then positions up to `...`."""
    before_dots = parameters[: parameters.index("...")] if "..." in parameters else parameters
    exact = {key for key, _ in arguments.named if key in parameters}
    named = []
    for key, value in arguments.named:
        starts = [name for name in before_dots if name.startswith(key) and name not in exact]
        named.append((starts[0] if key not in exact and len(starts) == 1 else key, value))
    free = [name for name in before_dots if name not in dict(named)]
    named += zip(free, arguments.positional, strict=False)
    return Arguments(arguments.positional[len(free) :], tuple(named), arguments.partial)
