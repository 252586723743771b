"""The cells of a baseline, as a reader gives them to the code, and what is left when some of them are chosen."""

import csv
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolint.checks.verification.operations import last_name, name_in
from reprolint.checks.verification.tables import names, table
from reprolint.interpreter.values import Arguments, Items, Scalar, Value, known_text, plain, whole_number
from reprolint.support.patterns import deferred

NUMBER = deferred(r"(?<![\w.])\d+\.?\d*(?:[eE][-+]?\d{1,2}\b)?")
_RESULT_CELL = deferred(r"\W*\d|[{\[].*\d")
"""Of a table, where "model 1" is a label."""
_MOST_TEXT = 40_000
"""Characters. The line in which they end is taken whole, and so is the first after a header."""
_LONGEST_LINE = 100_000
"""Less than the longest field that the csv module takes."""

Rows = Sequence[Sequence[str]]
Axis = Literal["letters", "rows", "columns", "keys"]


class Excerpt(Struct, frozen=True, eq=False):
    rows: Rows | None = None
    """None where the file is neither a table nor lines."""
    names: Sequence[str] = ()
    """Of the columns."""
    axis: Axis | None = None
    """What a position counts. None once the cells may lie otherwise than here."""
    first: int = 0
    """The position of the first row or column."""
    has_numbers: bool = False
    """Whether the whole baseline has any. If so, its other cells are taken for labels."""
    is_cut: bool = False
    """The file has more rows."""

    @property
    def is_blank(self) -> bool:
        tells = str.strip if not self.has_numbers else _RESULT_CELL.match if self.names else NUMBER.search
        return self.rows is not None and not any(tells(cell) for row in self.rows for cell in row)

    @property
    def width(self) -> int:
        return max(map(len, (self.names, *(self.rows or ()))))

    @property
    def text(self) -> str:
        return "\n".join(",".join(row) for row in self.rows or ())

    @property
    def rearranged(self) -> "Excerpt":
        return replace(self, axis=None)

    def columns(self, positions: Iterable[int]) -> "Excerpt":
        kept = list(positions)
        rows = [[row[at] if at < len(row) else "" for at in kept] for row in self.rows or ()]
        return replace(self, rows=rows, names=[self.names[at] for at in kept if at < len(self.names)])

    def unfolded(self) -> "Excerpt":
        """A JSON object is one row under its keys, and a list of them is a table. Other text is not known."""
        with suppress(ValueError, RecursionError):
            found = json.loads(self.text)
            if isinstance(found, dict):
                return replace(self, rows=[list(map(json.dumps, found.values()))], names=list(found), axis="keys")
            if isinstance(found, list) and found and all(isinstance(each, dict) for each in found):
                keys = list(dict.fromkeys(key for each in found for key in each))
                return replace(
                    self, rows=[[json.dumps(each.get(key)) for key in keys] for each in found], names=keys, axis=None
                )
            return replace(self, names=(), axis=None)
        return replace(self, rows=None, names=(), axis=None)

    def numbers(self, test: Callable[[float], bool]) -> "Excerpt":
        """Blank but for the numbers that pass."""

        def kept(cell: str) -> str:
            return cell if (number := number_in(cell)) is not None and test(number) else ""

        return replace(self, rows=[list(map(kept, row)) for row in self.rows or ()])

    def position(self, key: Value, count: int) -> int | None:
        """Of a column's name, or of a number among so many."""
        if name := name_in(key):
            return self.names.index(name) if name in self.names else None
        at = whole_number(key)
        if at is None or (self.first and at < self.first):
            return None
        return range(count)[at - self.first] if -count <= at - self.first < count else None

    def positions(self, keys: Sequence[Value], count: int) -> list[int] | None:
        """None unless each is known. Where positions start at 1, negative ones are those to leave out."""
        given = [item for key in keys for item in items_in(key)]
        numbers = [whole_number(each) or 0 for each in given]
        if self.first and given and max(numbers) < 0:
            return [at for at in range(count) if -at - 1 not in numbers]
        found = [at for each in given if (at := self.position(each, count)) is not None]
        return found if given and len(found) == len(given) else None


def items_in(key: Value) -> Sequence[Value]:
    return listing.values if type(listing := plain(key)) is Items and not listing.open else [key]


def is_by_name(keys: Sequence[Value]) -> bool:
    return not any(type(item) is Scalar for key in keys for item in items_in(key))


def number_in(cell: str) -> float | None:
    with suppress(ValueError):
        return float(cell)
    return None


def split_up(lines: Sequence[str], separator: str | None) -> Rows:
    """None stands for the likeliest separator, and a longer one than a letter for any blanks."""
    separator = max(",;\t", key="".join(lines[:1]).count) if separator is None else separator
    if len(separator) != 1 or separator in ' "\r\n':
        return [line.split() for line in lines if line.strip()]
    rows = (next(csv.reader([line], delimiter=separator), []) for line in lines)
    return [[cell.replace(",", ".") for cell in row] if separator == ";" else row for row in rows if row]


@lru_cache(64)
def first_lines(text: str) -> list[str]:
    end = text.find("\n", max(_MOST_TEXT, text.find("\n") + 1))
    return [line[:_LONGEST_LINE] for line in text[: end if end > 0 else None].splitlines()]


def as_read(text: str | None, reader: str, arguments: Arguments, first: int) -> Excerpt:
    kinds = ("text", "json", "lines", "table", "numbers")
    kind = next((each for each in kinds if last_name(reader) in names("readers", each)), None)
    if not text or kind is None:
        return Excerpt(first=first)
    whole = Excerpt(
        [[line] for line in first_lines(text)], (), "rows", first, bool(NUMBER.search(text)), len(text) > _MOST_TEXT
    )
    if kind in ("text", "json"):
        return whole.unfolded() if kind == "json" else replace(whole, axis="letters")
    options = dict(arguments.named)
    if kind == "lines" and arguments.positional[1:]:
        options["n"] = arguments.positional[1]

    def option(role: str) -> Value | None:
        return next((plain(options.pop(key)) for key in list(options) if key in names("readers", role)), None)

    if kind != "lines":
        separator = known_text(option("separator")) or table("readers")["separators"].get(last_name(reader))
        rows = split_up(first_lines(text), separator)
        header = rows[0] if rows and kind == "table" and None in map(number_in, rows[0]) else ()
        whole = replace(whole, rows=rows[bool(header) :], names=header, axis="columns" if first else "rows")
        whole = whole.numbers(lambda _: True) if kind == "numbers" else whole
    if (limit := whole_number(option("most-rows"))) is not None and limit >= 0:
        whole = replace(whole, rows=(whole.rows or ())[:limit])
    if known_text(option("types")) == "factor":
        # Its numbers are then the positions of its levels.
        whole = whole.numbers(lambda _: False)
    if (chosen := option("columns")) is not None:
        positions = whole.positions([chosen], whole.width)
        whole = whole.rearranged if positions is None else whole.columns(positions)
    return whole.rearranged if names("readers", "reshaping").intersection(options) else whole
