"""A JSON file with the place of every value, and a way to walk it that no fault can trip."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from msgspec import Struct

from reprolint.model.location import Location
from reprolint.model.results import Finding

_LONGEST_QUOTE = 72


@dataclass(eq=False)
class Document:
    path: str
    data: Any = None
    """A number is an int or a Decimal with the digits as written. Only NaN and the infinities are floats."""
    lines: dict[str, int] = field(default_factory=dict)
    """By JSON pointer. A member of an object is on the line of its key."""
    faults: list[Finding] = field(default_factory=list)
    """Where the text is not JSON."""
    complete: bool = True
    """False when reading had to stop, so that `data` is only the beginning."""
    unsound: set[str] = field(default_factory=set)
    """The pointers of values that have been reported, and that no further rule should build on."""

    @property
    def root(self) -> Node:
        return Node(self, "", self.data)


class Node(Struct, frozen=True):
    """One place in a document. Any key can be asked of it: what is absent or unsound has the value None."""

    document: Document
    pointer: str
    raw: Any

    def __getitem__(self, key: str | int) -> Node:
        if isinstance(self.raw, list) and isinstance(key, int):
            raw = self.raw[key]
        else:
            raw = self.raw.get(key) if isinstance(self.raw, dict) else None
        return Node(self.document, child_pointer(self.pointer, key), raw)

    def __iter__(self) -> Iterator[Node]:
        """The items of a list."""
        return (self[index] for index in range(len(self.raw) if isinstance(self.raw, list) else 0))

    def members(self) -> dict[str, Node]:
        return {key: self[key] for key in self.raw} if isinstance(self.raw, dict) else {}

    @property
    def value(self) -> Any:
        return None if self.pointer in self.document.unsound else self.raw

    @property
    def text(self) -> str | None:
        return self.value if isinstance(self.value, str) else None

    @property
    def number(self) -> Decimal | None:
        return Decimal(self.value) if type(self.value) in (int, Decimal) else None

    @property
    def location(self) -> Location:
        """For what is absent, the place of the object that lacks it."""
        pointer = self.pointer
        while pointer and pointer not in self.document.lines:
            pointer = pointer.rpartition("/")[0]
        return Location(self.document.path, self.document.lines.get(pointer, 1))

    @property
    def label(self) -> str:
        """As a message names it: "`tolerance.value`", "item 2 of `evidence`"."""
        keys = [key.replace("~1", "/").replace("~0", "~") for key in self.pointer.split("/")[1:]]
        node, words = self.document.root, list[str]()
        for key in keys:
            is_item = isinstance(node.raw, list)
            node = node[int(key) if is_item else key]
            if is_item and node.pointer == self.pointer:
                return f"item {int(key) + 1} of `{'.'.join(words)}`" if words else f"record {int(key) + 1}"
            words = [] if is_item else [*words, key]
        return f"`{'.'.join(words)}`" if words else "the file"

    def finding(self, rule: str, message: str, remedy: str | None = None, *related: Location) -> Finding:
        return Finding(rule, message, self.location, remedy, self.pointer, related=related, pointer=self.pointer)


def child_pointer(pointer: str, key: str | int) -> str:
    return f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}"


def quoted(value: Any) -> str:
    """A value as a message shows it."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, str) and len(value) > _LONGEST_QUOTE:
        value = value[: _LONGEST_QUOTE - 3] + "..."
    return str(value) if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)


def dumps(value: Any, indent: str = "") -> str:
    """Indented JSON in which a Decimal keeps its digits, as `json.dumps` cannot make it."""
    inner = indent + "  "
    if value and isinstance(value, dict):
        members = (f"{inner}{json.dumps(key)}: {dumps(item, inner)}" for key, item in value.items())
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    if value and isinstance(value, list):
        return "[\n" + ",\n".join(inner + dumps(item, inner) for item in value) + f"\n{indent}]"
    return str(value) if isinstance(value, Decimal) else json.dumps(value)
