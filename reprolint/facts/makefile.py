"""A Makefile, line by line. Nothing is expanded: that depends on how `make` is called."""

from reprolint.support.frozen import frozen


@frozen
class Assignment:
    line: int
    name: str
    operator: str
    value: str
    modifiers: tuple[str, ...] = ()
    """`export`, `override`."""
    targets: str | None = None
    """Set when it holds only for these targets."""


@frozen
class Rule:
    """A rule's first line, or any other line that is only expanded, such as `$(eval ...)`."""

    line: int
    text: str


@frozen
class Recipe:
    line: int
    text: str


@frozen
class Directive:
    line: int
    keyword: str
    """`include`, `export`, `ifeq`, `else`, `endif` ..."""
    text: str


Statement = Assignment | Rule | Recipe | Directive
