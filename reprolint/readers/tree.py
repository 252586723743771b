"""YAML and JSON as a tree that remembers lines.

Looking up what is not there gives an empty node, so a reader needs no checks of type on the way down.
"""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct


class Tree(Struct, frozen=True, eq=False):
    value: str | list[Tree] | dict[str, Tree] | None = None
    """Every scalar is kept as its text, so `on` and `3.10` stay what they are. None is null or absent."""
    line: int | None = None
    """Where the value starts. For a block of text, the line of its first words."""
    key_line: int | None = None
    tag: str | None = None
    is_quoted: bool = False

    def __getitem__(self, key: str) -> Tree:
        return self.value.get(key, ABSENT) if isinstance(self.value, dict) else ABSENT

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __bool__(self) -> bool:
        return self.value is not None

    def __iter__(self) -> Iterator[Tree]:
        """The items of a list. Any other value stands for a list of itself, as many formats allow."""
        if isinstance(self.value, list):
            return iter(self.value)
        return iter([self] if self else [])

    def items(self) -> list[tuple[str, Tree]]:
        return list(self.value.items()) if isinstance(self.value, dict) else []

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(item.text for item in self if item.text)


ABSENT = Tree()
