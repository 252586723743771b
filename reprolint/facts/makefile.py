"""A Makefile, line by line. Nothing is expanded: that depends on how `make` is called."""

from msgspec import Struct


class Assignment(Struct, frozen=True):
    line: int
    name: str
    operator: str
    value: str
    modifiers: tuple[str, ...] = ()
    """`export`, `override`."""
    targets: str | None = None
    """Set when it holds only for these targets."""


class Rule(Struct, frozen=True):
    """A rule's first line, or any other line that is only expanded, such as `$(eval ...)`."""

    line: int
    text: str


class Recipe(Struct, frozen=True):
    line: int
    text: str


class Directive(Struct, frozen=True):
    line: int
    keyword: str
    """`include`, `export`, `ifeq`, `else`, `endif` ..."""
    text: str


Statement = Assignment | Rule | Recipe | Directive
