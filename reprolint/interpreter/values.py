"""What the interpreter knows of a value. Values never change: what can change lives in a `Cell`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.code import Program
from reprolint.interpreter.table import Table
from reprolint.ir import nodes
from reprolint.ir.semantics import Semantics, Spell
from reprolint.model.holes import HOLE
from reprolint.model.location import Location

MOST_OPTIONS = 32
MOST_ITEMS = 1000
LONGEST_TEXT = 20_000
_MOST_NAMES = 128
"""Alternatives that are all texts, as the packages of a long list are."""
_MOST_SOURCES = 64
_MOST_DIGITS = 16
_HEAVIEST = 1200
_DEEPEST_TERM = 24
_WEIGHT = attrgetter("weight")


class Source(Struct, frozen=True, cache_hash=True):
    """Something outside the code that a value was made from."""

    kind: str
    """`file`, `address`, `listing`, `clock`, `status`, `literal`, `unset`, one of `SETTLING`, or a table's own word."""
    subject: str = ""
    """The path, the address, the text of the literal, or the name of the option or variable."""
    place: Location | None = None
    time: int = 0
    """Tells apart two reads of a file at one place, where the file may have changed between them."""


Sources = frozenset[Source]
NO_SOURCES: Sources = frozenset()
SETTLING = frozenset({"option", "environment", "machine", "switch", "exists"})
"""What is known for the run that is followed, and may be otherwise in another."""
ABSENT_ARGUMENT = "absent-argument"
"""Of the missing value that some languages give for an argument that the command line lacks."""
UNSET_VARIABLE = "unset-variable"
"""Of an environment variable that nothing sets, and for which the code has no default."""
ROUNDS = ("first-round", "last-round")
"""Of a loop over the rows of a file. See rounds.py."""


class Unit:
    """One file's code."""

    __slots__ = ("_places", "file", "program", "semantics", "table")

    def __init__(self, program: Program, file: str, semantics: Semantics, table: Table) -> None:
        self.program, self.semantics, self.table = program, semantics, table
        self.file = file
        """Its absolute path."""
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
        self.values, self.born = {}, 0
        self.parent = parent
        """Where a name that is not here is looked for."""
        self.globals: Scope = shared or (parent.globals if parent else self)


class Value(Struct, frozen=True, kw_only=True, cache_hash=True):
    sources: Sources = NO_SOURCES
    weight: int = 1
    """How many values it holds, at any depth."""


class Term(Struct, frozen=True, eq=False):
    """How an unknown value that tests or compares something was worked out."""

    operator: str
    """An operator of the IR, the name of a library's function, `$name` for a member, `.name` for a method's result and
    `.name!` for its object afterwards, `each` for an item, `[]=` (whole, key, value), `if` (test, then, else), `either`
    of two paths' values, or `filtered` (test, kept if true, kept if false, item)."""
    operands: tuple[Value, ...]
    depth: int = 1
    keywords: tuple[str, ...] = ()
    """Of the last operands."""


class Unknown(Value, frozen=True):
    term: Term | None = None
    maker: str = ""
    """The library that returned it, or whose object it was made from."""
    is_blurred: bool = False
    """It had a term, which grew too deep or was lost where it met another value."""


class Absent(Value, frozen=True):
    """What a cell holds under a key that was never set."""


class Scalar(Value, frozen=True):
    value: bool | int | float | None


class Text(Value, frozen=True):
    """A string or a path. `HOLE` stands for each part that is not known."""

    text: str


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
        for name, value in self.entries:
            if name == key:
                return value
        return None


class OneOf(Value, frozen=True):
    """One of a few alternatives, none of which is itself a `OneOf`."""

    options: tuple[Value, ...]


class Shared(Value, frozen=True):
    """A list or mapping that may be changed in place. Its cell holds it under the key ""."""

    cell: Cell


class Library(Value, frozen=True):
    """A name that the repository does not define: `numpy.random`, `set.seed`."""

    name: str


class Method(Value, frozen=True):
    """Of an object whose class is not the repository's."""

    owner: Value
    name: str


class Made(Value, frozen=True):
    """An object that an action made, and that others know: a `file`, a `generator`, a `process`."""

    kind: str
    about: Value
    """Its path, its seed, its exit status."""
    detail: str = ""


class Results(Value, frozen=True):
    """What a function with several results returns, or the several keys of one item."""

    values: tuple[Value, ...]


class Function(Value, frozen=True):
    node: nodes.Function
    unit: Unit
    scope: Scope
    """The one that it was made in."""
    defaults: tuple[Value | None, ...] = ()
    """For each parameter, where the language evaluates them at the definition."""
    kind: str = ""
    """What a library's decorator has made it: `static`, `property`, `context` or another `kind` of a table's row."""
    marks: tuple[str, ...] = ()
    """The names of the other decorators of libraries."""


class Deferred(Value, frozen=True):
    """An argument that its function takes as code."""

    node: nodes.Node
    unit: Unit
    scope: Scope
    cell: Cell | None = None
    """Keeps the result of one that runs only once."""


class Class(Value, frozen=True):
    name: str
    cell: Scope
    bases: tuple[Value, ...] = ()
    ancestors: tuple[Scope, ...] = ()
    """Those of the repository's classes, in the order in which they are searched."""

    @property
    def lineage(self) -> tuple[Scope, ...]:
        return self.cell, *self.ancestors

    @property
    def foreign_bases(self) -> list[Value]:
        """Those that are not the repository's, at any remove."""
        bases = (base for cell in self.lineage for base in getattr(cell.values.get("__class__"), "bases", ()))
        return [base for base in bases if type(base) is not Class]


class Instance(Value, frozen=True):
    kind: Class
    cell: Cell
    after: Class | None = None
    """Set where only the classes that follow this one are searched, as through `super()`."""


class Module(Value, frozen=True):
    scope: Scope
    importer: Unit
    prefix: str
    """What the importer would write before the name of a submodule."""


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
CALLABLE = (Function, Bound, Class)


def options(value: Value) -> tuple[Value, ...]:
    return value.options if type(value) is OneOf else (value,)


def sources_of(values: Iterable[Value]) -> Sources:
    found = NO_SOURCES
    for value in values:
        if more := value.sources:
            if not found:
                found = more
            elif more is not found and not more <= found:
                if len(found) >= _MOST_SOURCES:
                    break
                found |= more
    return found


def derived_from(value: Value, sources: Sources) -> Value:
    """The same value, made from these too."""
    if sources <= value.sources or not isinstance(value, (Unknown, Scalar, Text, Items, Record, Made, OneOf)):
        return value
    if type(value) is OneOf:
        parts = tuple([derived_from(each, sources) for each in value.options])
        return replace(value, options=parts, sources=value.sources | sources)
    return replace(value, sources=value.sources | sources)


def throughout(value: Value, sources: Sources, depth: int = 3) -> Value:
    """The same value, of which each item too is made from these. A shared list may hold itself, hence the depth."""
    if type(value := plain(value)) is Items and depth:
        value = replace(value, values=tuple([throughout(each, sources, depth - 1) for each in value.values]))
    return derived_from(value, sources)


def with_inner_sources(value: Value) -> Value:
    """A list does not by itself know what the shared lists in it were made from."""
    return derived_from(value, sources_of(map(plain, value.values))) if type(value) is Items else value


def unknown(made_from: Iterable[Value]) -> Unknown:
    return Unknown(sources=sources) if (sources := sources_of(map(plain, made_from))) else UNKNOWN


def _light(values: tuple[Value, ...]) -> tuple[tuple[Value, ...], int]:
    """Lists that are put into one another in a loop would double in size with each round."""
    if (weight := sum(map(_WEIGHT, values))) <= _HEAVIEST or weight <= len(values):
        return values, weight + 1
    most = _HEAVIEST // 4 // len(values) + 1
    kept = tuple([value if value.weight <= most else Unknown(sources=value.sources) for value in values])
    return kept, sum(map(_WEIGHT, kept)) + 1


def items(values: Iterable[Value], open: bool = False) -> Items:
    listed = tuple(values)
    sources = sources_of(listed)
    if open := open or len(listed) > MOST_ITEMS:
        listed = options(either(listed)) if listed else ()
    listed, weight = _light(listed)
    return Items(listed, open, sources=sources, weight=weight)


def record(entries: Iterable[tuple[str | int, Value]], open: bool = False) -> Record:
    whole = dict(entries)
    given = tuple(whole.values())
    values, weight = _light(given[:MOST_ITEMS])
    listed = tuple(whole.items() if values is given else zip(whole, values, strict=False))
    return Record(listed, open or len(whole) > MOST_ITEMS, sources=sources_of(given), weight=weight)


def either(values: Iterable[Value]) -> Value:
    """One value for several alternatives."""
    found: dict[object, Value] = {}
    for value in values:
        for option in value.options if type(value) is OneOf else (value,):
            # Alternatives with one key are merged.
            key: object
            if type(option) is Unknown:
                key = Unknown
            elif type(option) is Text:
                key = option.text
            elif type(option) is Scalar:
                key = option.value, type(option.value) is bool
            elif type(option) is Items:
                key = Items if option.open else len(option.values)
            else:
                key = Record if type(option) is Record else option
            if (known := found.setdefault(key, option)) is not option and known != option:
                found[key] = _merged(known, option)
    kept = tuple(found.values())
    return kept[0] if len(kept) == 1 else _one_of(kept)


def _one_of(kept: tuple[Value, ...]) -> Value:
    if len(kept) > MOST_OPTIONS and (len(kept) > _MOST_NAMES or not all(type(each) is Text for each in kept)):
        kept = _fewer(kept)
    if len(kept) < 2:
        return kept[0] if kept else UNKNOWN
    kept, weight = _light(kept)
    return OneOf(kept, sources=sources_of(kept), weight=weight)


def _merged(one: Value, other: Value) -> Value:
    if type(one) is Unknown and type(other) is Unknown:
        if one.term and other.term and one.term.operator == other.term.operator and _differ_in_round(one, other):
            return derived_from(one, other.sources)
        is_blurred = one.is_blurred or other.is_blurred or one.term is not None or other.term is not None
        return Unknown(None, one.maker or other.maker, is_blurred, sources=sources_of((one, other)))
    if type(one) is Items and type(other) is Items:
        if one.open:
            return items((*one.values, *other.values), open=True)
        pairs = zip(one.values, other.values, strict=False)
        return items([own if own is new else either((own, new)) for own, new in pairs])
    if type(one) is Record and type(other) is Record:
        mine, theirs = dict(one.entries), dict(other.entries)
        entries = [
            (key, own if (own := mine.get(key, ABSENT)) is (new := theirs.get(key, ABSENT)) else either((own, new)))
            for key in mine | theirs
        ]
        return record(entries, one.open or other.open)
    return derived_from(one, other.sources)


def _differ_in_round(one: Value, other: Value) -> bool:
    return one.sources != other.sources and all(each.kind in ROUNDS for each in one.sources ^ other.sources)


def present(value: Value) -> Value:
    """What a variable holds on the paths that have set it."""
    if type(value) is OneOf and ABSENT in value.options:
        return either(each for each in value.options if each is not ABSENT)
    return value


def plain(value: Value) -> Value:
    """What a shared list or mapping holds now. Any other value is itself."""
    if type(value) is Shared:
        return value.cell.values.get("", UNKNOWN)
    if type(value) is OneOf and Shared in map(type, value.options):
        return either(map(plain, value.options))
    return value


def all_plain(values: Sequence[Value]) -> tuple[Value, ...]:
    for value in values:
        if type(value) is Shared or type(value) is OneOf:
            return tuple(map(plain, values))
    return tuple(values)


def _fewer(values: tuple[Value, ...]) -> tuple[Value, ...]:
    if all(type(value) in (Items, Text, Scalar) for value in values) and Items in map(type, values):
        parts = (part for value in values for part in getattr(value, "values", (value,)) if part != NOTHING)
        return (replace(items(dict.fromkeys(parts)), open=True),)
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
    return Text(shape, sources=sources_of(texts))


def truth(value: Value) -> bool | None:
    if type(value) is Scalar:
        return bool(value.value)
    if type(value) is Text:
        return None if value.text and not value.text.strip(HOLE) else bool(value.text)
    if type(value) is Items:
        return None if value.open else bool(value.values)
    if type(value) is Record:
        is_sure = any(present(entry) is entry for _, entry in value.entries)
        return is_sure or (None if value.open or value.entries else False)
    if type(value) is OneOf:
        truths = set(map(truth, value.options))
        return truths.pop() if len(truths) == 1 else None
    if type(value) is Shared:
        return truth(plain(value))
    return True if isinstance(value, (Function, Class, Module, Bound, Made)) else None


def known_text(value: Value | None) -> str | None:
    """The text, if there is exactly one and it has no hole."""
    return value.text if type(value) is Text and HOLE not in value.text else None


def whole_number(value: Value | None) -> int | None:
    number = value.value if type(value) is Scalar else None
    return int(number) if number is not None and abs(number) < 2**53 and number == int(number) else None


def as_text(value: Value, spell: Spell | None = None) -> str:
    """As a part of a longer text. For one alternative."""
    if type(value) is Text:
        return HOLE if not value.text and made_from(value, "environment") else value.text
    if type(value) is Scalar and value.value is not None:
        number = value.value
        if spell and type(number) is not int and (own := spell(number)):
            return own
        # Languages write truths, and very small, very large and long fractions, each in its own way.
        is_plain = type(number) is int or (type(number) is float and (not number or 1e-3 <= abs(number) < 1e5))
        return written if is_plain and len(written := str(number)) < _MOST_DIGITS else HOLE
    return as_text(value.about) if type(value) is Made and value.kind == "folder" else HOLE


def texts_in(value: Value) -> list[str]:
    """Of each alternative and item. One that is null has none."""
    value = plain(value)
    if type(value) is Record:
        return [text for _, entry in value.entries for text in texts_in(present(entry))]
    if isinstance(value, (Items, OneOf)):
        parts = value.values if isinstance(value, Items) else value.options
        return [text for part in parts for text in texts_in(part)]
    return [] if type(value) is Scalar and value.value is None else [as_text(value)]


def text(written: str, sources: Sources = NO_SOURCES) -> Text:
    while HOLE * 2 in written:
        written = written.replace(HOLE * 2, HOLE)
    return Text(written if len(written) <= LONGEST_TEXT else HOLE, sources=sources)


def made_from(value: Value, *kinds: str) -> tuple[Source, ...]:
    return _of_kinds(value.sources, kinds) if value.sources else ()


@lru_cache(4096)
def _of_kinds(sources: Sources, kinds: tuple[str, ...]) -> tuple[Source, ...]:
    """Many values share one set of sources."""
    found = [source for source in sources if source.kind in kinds]
    return tuple(sorted(found, key=repr) if len(found) > 1 else found)


def worked_out(operator: str, operands: tuple[Value, ...], maker: str = "", keywords: tuple[str, ...] = ()) -> Unknown:
    """The result of something whose value is not known. It keeps its term if it rests on anything outside the code."""
    operands = all_plain(operands)
    if not (sources := sources_of(operands)):
        return Unknown(None, maker) if maker else UNKNOWN
    depth = 1
    for each in operands:
        if type(each) is Unknown and each.term and each.term.depth >= depth:
            depth = each.term.depth + 1
    term = Term(operator, operands, depth, keywords) if depth <= _DEEPEST_TERM else None
    return Unknown(term, maker, term is None, sources=sources)


def term_of(value: Value) -> Term | None:
    return value.term if type(value) is Unknown else None


def operands_of(value: Value) -> tuple[Value, ...]:
    return term.operands if (term := term_of(value)) else ()


def keywords_of(term: Term) -> dict[str, Value]:
    return dict(zip(term.keywords[::-1], term.operands[::-1], strict=False))


def is_a_list(value: Value) -> bool:
    """Whichever of its alternatives it is."""
    return all(type(each) is Items for each in options(value))


def operator_of(value: Value) -> str:
    return value.term.operator if type(value) is Unknown and value.term else ""


def from_plain(data: object, sources: Sources = NO_SOURCES) -> Value:
    """Of a table or a settings file. A tuple holds alternatives."""
    if isinstance(data, Text):
        return derived_from(data, sources)
    if isinstance(data, tuple):
        return either(from_plain(each, sources) for each in data)
    if isinstance(data, dict):
        return derived_from(record((str(key), from_plain(entry, sources)) for key, entry in data.items()), sources)
    if isinstance(data, list):
        return derived_from(items(from_plain(item, sources) for item in data), sources)
    if isinstance(data, float) and data.is_integer():
        # Some languages would write it with its point, and some without.
        return OneOf((Scalar(data, sources=sources), Unknown(sources=sources)), sources=sources, weight=3)
    if data is None or isinstance(data, (bool, int, float)):
        return Scalar(data, sources=sources)
    return text(str(data), sources)
