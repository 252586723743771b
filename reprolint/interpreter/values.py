"""What the interpreter knows of a value. Values never change: what can change lives in a `Cell`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.code import Program
from reprolint.facts.texts import UNRESOLVED as HOLE
from reprolint.ir import nodes
from reprolint.ir.semantics import Semantics
from reprolint.model.location import Location

MOST_OPTIONS = 32
MOST_ITEMS = 1000
LONGEST_TEXT = 20_000
_MOST_SOURCES = 64


class Source(Struct, frozen=True, cache_hash=True):
    """Something outside the code that a value was made from."""

    kind: str
    """`file`, `address`, `clock`, `option`, `environment`, `exists`, `status` ..."""
    subject: str = ""
    """The path, the address, or the name of the option or variable."""
    place: Location | None = None


Sources = frozenset[Source]
NO_SOURCES: Sources = frozenset()


class Unit:
    """One file's code."""

    __slots__ = ("_places", "program", "semantics")

    def __init__(self, program: Program, semantics: Semantics) -> None:
        self.program, self.semantics = program, semantics
        self._places: dict[int, Location] = {}

    def at(self, line: int) -> Location:
        return self._places.get(line) or self._places.setdefault(line, self.program.at(line))


class Cell:
    """Variables, attributes or other state. Only a `Store` reads and writes them, so that it can undo and replay."""

    __slots__ = ("born", "values")

    def __init__(self) -> None:
        self.values: dict[Any, Value] = {}
        self.born = 0


class Scope(Cell):
    __slots__ = ("globals", "parent")

    def __init__(self, parent: Scope | None = None, shared: Scope | None = None) -> None:
        self.values = {}
        self.parent = parent
        """Where a name that is not here is looked for."""
        self.globals: Scope = shared or (parent.globals if parent else self)


class Value(Struct, frozen=True, kw_only=True, cache_hash=True):
    sources: Sources = NO_SOURCES


class Term(Struct, frozen=True, eq=False):
    """How an unknown value that tests or compares something was worked out."""

    operator: str
    """An operator of the IR, the name of a library's function, `.name` for a member, or `if` (test, then, else)."""
    operands: tuple[Value, ...]
    depth: int = 1


class Unknown(Value, frozen=True):
    term: Term | None = None


class Absent(Value, frozen=True):
    """What a cell holds under a key that was never set."""


class Scalar(Value, frozen=True):
    value: bool | int | float | None


class Text(Value, frozen=True):
    """A string or a path. `HOLE` stands for each part that is not known."""

    text: str
    origin: tuple[Unit, int] | None = None
    """The file and line of the literal that it starts with."""


class Items(Value, frozen=True):
    values: tuple[Value, ...] = ()
    open: bool = False
    """Their number and order are not known: each of the values may stand there any number of times."""


class Record(Value, frozen=True):
    entries: tuple[tuple[str | int, Value], ...] = ()
    """An entry with no name has its position, from 0, as its key."""
    open: bool = False
    """It may have other keys too."""

    def get(self, key: object) -> Value | None:
        return next((value for name, value in self.entries if name == key), None)


class OneOf(Value, frozen=True):
    """One of a few alternatives, none of which is itself a `OneOf`."""

    options: tuple[Value, ...]


class Shared(Value, frozen=True):
    """A list or mapping that may be changed in place. Its cell holds it under the key ""."""

    cell: Cell


class Library(Value, frozen=True):
    """A name that the repository does not define: `numpy.random`, `set.seed`."""

    name: str


class Made(Value, frozen=True):
    """What a library's function returned."""

    maker: str
    """The name that was called, or a kind that a table's action gives it: `file`, `generator`, `parser`."""
    cell: Cell | None = None
    """What an action keeps of the object."""


class Function(Value, frozen=True):
    node: nodes.Function
    unit: Unit
    scope: Scope
    """The one that it was made in."""
    defaults: tuple[Value | None, ...] = ()
    """For each parameter, where the language evaluates them at the definition."""
    kind: str = ""
    """`static`, `class` or `property`, for a method."""


class Deferred(Value, frozen=True):
    """An argument that its function takes as code."""

    node: nodes.Node
    unit: Unit
    scope: Scope


class Class(Value, frozen=True):
    name: str
    cell: Scope
    bases: tuple[Value, ...]


class Instance(Value, frozen=True):
    kind: Class
    cell: Cell
    after: Class | None = None
    """Set where only the classes that follow this one are searched, as through `super()`."""


class Module(Value, frozen=True):
    name: str
    scope: Scope


class Bound(Value, frozen=True):
    """A function with its first arguments, such as a method with its object."""

    function: Value
    arguments: Arguments


class Arguments(Struct, frozen=True, cache_hash=True):
    positional: tuple[Value, ...] = ()
    named: tuple[tuple[str, Value], ...] = ()
    partial: bool = False
    """More may be passed than can be seen."""

    @property
    def values(self) -> tuple[Value, ...]:
        return (*self.positional, *[value for _, value in self.named]) if self.named else self.positional


UNKNOWN = Unknown()
ABSENT = Absent()
NOTHING = Scalar(None)
TRUE, FALSE = Scalar(True), Scalar(False)
UNSEEN = Arguments(partial=True)
CALLABLE = (Function, Bound, Class)


def options(value: Value) -> tuple[Value, ...]:
    return value.options if type(value) is OneOf else (value,)


def sources_of(values: Iterable[Value]) -> Sources:
    found = NO_SOURCES
    for value in values:
        if (more := value.sources) and more is not found and len(found) < _MOST_SOURCES:
            found = found | more if found else more
    return found


def derived_from(value: Value, sources: Sources) -> Value:
    """The same value, made from these too."""
    if sources <= value.sources or not isinstance(value, (Unknown, Scalar, Text, Items, Record, Made, OneOf)):
        return value
    if type(value) is OneOf:
        return OneOf(tuple([derived_from(each, sources) for each in value.options]), sources=value.sources | sources)
    return replace(value, sources=value.sources | sources)


def unknown(made_from: Iterable[Value]) -> Unknown:
    return Unknown(sources=sources) if (sources := sources_of(made_from)) else UNKNOWN


def items(values: Iterable[Value], open: bool = False) -> Items:
    listed = tuple(values)
    if open or len(listed) > MOST_ITEMS:
        return Items(options(either(listed)) if listed else (), True, sources=sources_of(listed))
    return Items(listed, sources=sources_of(listed))


def record(entries: Iterable[tuple[str | int, Value]], open: bool = False) -> Record:
    listed = tuple(dict(entries).items())
    return Record(listed[:MOST_ITEMS], open or len(listed) > MOST_ITEMS, sources=sources_of(v for _, v in listed))


def either(values: Iterable[Value]) -> Value:
    """One value for several alternatives."""
    found: dict[object, Value] = {}
    for value in values:
        for option in value.options if type(value) is OneOf else (value,):
            key = Unknown if type(option) is Unknown else option.text if type(option) is Text else option
            if (known := found.setdefault(key, option)) is not option and known != option:
                found[key] = unknown((known, option)) if key is Unknown else derived_from(known, option.sources)
    kept = tuple(found.values())
    if len(kept) > MOST_OPTIONS:
        kept = _fewer(kept)
    return kept[0] if len(kept) == 1 else OneOf(kept, sources=sources_of(kept)) if kept else UNKNOWN


def _fewer(values: tuple[Value, ...]) -> tuple[Value, ...]:
    texts = [value for value in values if type(value) is Text]
    others = [value for value in values if type(value) not in (Text, Unknown, Scalar)]
    if len(texts) == len(values):
        return (common_shape(texts),)
    return (*([common_shape(texts)] if texts else ()), *others[: MOST_OPTIONS // 2], unknown(values))


def common_shape(texts: list[Text]) -> Text:
    """One text with a hole that fits them all."""
    first, last = min(each.text for each in texts), max(each.text for each in texts)
    if first == last:
        return texts[0]
    start = next((at for at, pair in enumerate(zip(first, last, strict=False)) if pair[0] != pair[1]), len(first))
    ends = [each.text[start:][::-1] for each in texts]
    low, high = min(ends), max(ends)
    end = next((at for at, pair in enumerate(zip(low, high, strict=False)) if pair[0] != pair[1]), len(low))
    shape = first[:start].rstrip(HOLE) + HOLE + low[:end][::-1].lstrip(HOLE)
    return Text(shape, texts[0].origin if start else None, sources=sources_of(texts))


def truth(value: Value) -> bool | None:
    if type(value) is Scalar:
        return bool(value.value)
    if type(value) is Text:
        return None if value.text and not value.text.strip(HOLE) else bool(value.text)
    if type(value) is Items:
        return None if value.open else bool(value.values)
    if type(value) is Record:
        return True if value.entries else None if value.open else False
    if type(value) is OneOf:
        truths = set(map(truth, value.options))
        return truths.pop() if len(truths) == 1 else None
    return True if isinstance(value, (Function, Class, Module, Bound)) else None


def known_text(value: Value | None) -> str | None:
    """The text, if there is exactly one and it has no hole."""
    return value.text if type(value) is Text and HOLE not in value.text else None


def whole_number(value: Value | None) -> int | None:
    number = value.value if type(value) is Scalar else None
    return int(number) if number is not None and abs(number) < 2**53 and number == int(number) else None
