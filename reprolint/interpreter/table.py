"""What rules/languages/LANGUAGE/ says of a language's libraries. docs/architecture.md describes the format."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from msgspec import Struct

from reprolint.support.resources import RULES, load


class Argument(Struct, frozen=True):
    """Where a call takes something."""

    position: int | None
    names: tuple[str, ...]
    is_owner: bool
    is_rest: bool
    """Every argument with no keyword, from the position on."""

    def takes(self, keyword: str, position: int) -> bool:
        if keyword:
            return keyword in self.names or "**" in self.names
        return position == self.position or (self.is_rest and position > (self.position or 0))


@cache
def described(description: str | int) -> Argument:
    """`1 file path` is the second argument, or one with either keyword. `self` is a method's object, `1*` the rest."""
    words = str(description).split()
    numbers = [word for word in words if word.rstrip("*").lstrip("-").isdecimal()]
    names = tuple(word for word in words if word not in numbers and word != "self")
    position = int(numbers[0].rstrip("*")) if numbers else None
    return Argument(position, names, "self" in words, any(word.endswith("*") for word in numbers))


class Row(Struct, frozen=True, eq=False):
    does: str
    fields: dict[str, Any]
    package: str = ""
    """The package that must be loaded for the bare name to mean this function."""

    @property
    def only_notes(self) -> bool:
        """Such a row leaves the call to be treated as that of any other function."""
        return self.does in ("enter", "mark", "engine", "disturb")

    def reads(self, keyword: str, position: int) -> bool:
        """Whether any key names this argument."""
        given = (value for key, value in self.fields.items() if key not in ("does", "names"))
        return any(described(each).takes(keyword, position) for each in given if type(each) in (str, int))

    def __getitem__(self, key: str) -> Any:
        return self.fields.get(key)


class Table:
    def __init__(self, parts: list[dict[str, Any]]) -> None:
        self.facts: dict[str, Any] = {key: value for part in parts for key, value in part.items() if key != "calls"}
        self._rows: dict[str, list[Row]] = defaultdict(list)
        self.properties: dict[str, Row] = {}
        """The names that stand for a value and are not called."""
        self.libraries: set[str] = set()
        self.bare_names: set[str] = set()
        """Those whose meaning turns on the packages that are loaded."""
        self._words: dict[str, frozenset[str]] = {}
        self._above: dict[str, list[Row]] = {}
        self._texts = [(mark, re.compile(pattern)) for mark, pattern in self.facts.get("texts", {}).items()]
        for fields in (fields for part in parts for fields in part.get("calls", ())):
            row = Row(fields["does"], fields)
            for prefix, names in _named(fields["names"]):
                self._add(row, prefix, names)

    def _add(self, row: Row, prefix: str, names: list[str]) -> None:
        self.libraries.add(prefix.partition(":" if "::" in prefix else ".")[0])
        bare = Row(row.does, row.fields, prefix[:-2]) if prefix.endswith("::") and not row["qualified"] else None
        self.bare_names.update(names if bare else ())
        for name in names:
            if row["property"]:
                self.properties[prefix + name] = row
                continue
            for key, each in ((prefix + name, row), (name, bare)):
                if each:
                    # A region must be open before anything runs in it.
                    self._rows[key].insert(0 if row.does == "enter" else len(self._rows[key]), each)

    def rows(self, name: str, attached: Collection[str] = ()) -> list[Row]:
        """A row that gives no package fits the function of any, but for one that is `qualified`."""
        found = self._rows.get(name, [])
        if "::" in name and not any(row["qualified"] for row in found):
            return found + [row for row in self._rows.get(name.rpartition(":")[2], ()) if not row.package]
        if name not in self.bare_names:
            return found
        return [
            row for row in found if not row.package or (row.package in attached and row["masked-by"] not in attached)
        ]

    def rows_above(self, name: str) -> list[Row]:
        """Those for all that lies below a name, as `numpy.linalg.*` is."""
        if name not in self._above:
            starts = (name[: at + 1] for at, letter in enumerate(name) if letter == ".")
            self._above[name] = [row for start in starts for row in self._rows.get(f"{start}*", ())]
        return self._above[name]

    def sign_of(self, literal: str) -> str | None:
        """The mark that a text in the code is by itself."""
        return next((mark for mark, pattern in self._texts if pattern.fullmatch(literal)), None)

    def every_row(self) -> Iterator[tuple[str, Row]]:
        yield from self.properties.items()
        yield from ((name, row) for name, rows in self._rows.items() for row in rows)

    def words(self, key: str) -> frozenset[str]:
        if key not in self._words:
            self._words[key] = frozenset(self.facts.get(key, "").split())
        return self._words[key]

    def attached_with(self, packages: Collection[str]) -> set[str]:
        """The packages, those that they attach, and those that are always there."""
        attaches = self.facts.get("attaches", {})
        return {*packages, *(other for package in ("", *packages) for other in attaches.get(package, ()))}


def _named(written: str | dict[str, str]) -> Iterator[tuple[str, list[str]]]:
    for prefixes, names in ({"": written} if isinstance(written, str) else written).items():
        yield from ((prefix, names.split()) for prefix in prefixes.split() or [""])


@cache
def table_for(language: str) -> Table:
    folder = RULES / "languages"
    names = sorted({path.name.removesuffix(".json") for path in (folder / language).glob("*.yaml*")})
    return Table([load(folder / "syntax.yaml"), *(load(folder / language / name) for name in names)])
