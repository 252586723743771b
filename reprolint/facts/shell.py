"""A shell script as a tree of commands. Lines count from 0, from the start of the text."""

from __future__ import annotations

from msgspec import Struct


class Text(Struct, frozen=True):
    text: str
    quoted: bool = False


class Parameter(Struct, frozen=True):
    """`$name`, or `${name[index] operator argument}`."""

    name: str
    quoted: bool = False
    index: str | None = None
    operator: str = ""
    """As written (`:-`, `%%` ...), "length" for `${#name}`, and "unknown" for a form that is not understood."""
    argument: Word = ()


class Substitution(Struct, frozen=True, eq=False):
    body: Node
    quoted: bool = False
    as_file: bool = False
    """`<(...)`, which expands to a path."""


class Arithmetic(Struct, frozen=True):
    expression: Word


Part = Text | Parameter | Substitution | Arithmetic
Word = tuple[Part, ...]


class Assignment(Struct, frozen=True):
    name: str
    words: tuple[Word, ...]
    array: bool = False
    append: bool = False


class Redirect(Struct, frozen=True):
    operator: str
    """`>`, `>>`, `<`, or `<<` for any text given in place. Only standard input and output are kept."""
    word: Word
    line: int


class Simple(Struct, frozen=True):
    line: int
    words: tuple[Word, ...] = ()
    assignments: tuple[Assignment, ...] = ()
    """Those before the command, or those that `export` or `local` is given."""
    redirects: tuple[Redirect, ...] = ()


class Block(Struct, frozen=True):
    nodes: tuple[Node, ...] = ()


class Pipeline(Struct, frozen=True):
    line: int
    nodes: tuple[Node, ...]


class Chain(Struct, frozen=True):
    """Commands joined by `&&` and `||`."""

    first: Node
    rest: tuple[tuple[str, int, Node], ...]
    """(operator, its line, command)."""


class Negation(Struct, frozen=True):
    line: int
    body: Node


class Subshell(Struct, frozen=True):
    line: int
    body: Node
    background: bool = False


class Redirected(Struct, frozen=True):
    body: Node
    redirects: tuple[Redirect, ...]


class If(Struct, frozen=True):
    line: int
    condition: Node
    then: Node
    otherwise: Node = Block()


class For(Struct, frozen=True):
    line: int
    name: str
    words: tuple[Word, ...]
    body: Node


class While(Struct, frozen=True):
    line: int
    condition: Node
    body: Node


class Case(Struct, frozen=True):
    line: int
    word: Word
    arms: tuple[tuple[tuple[Word, ...], Node], ...]


class Function(Struct, frozen=True):
    name: str
    body: Node


class Unparsed(Struct, frozen=True):
    line: int


Node = (
    Simple | Block | Pipeline | Chain | Negation | Subshell | Redirected | If | For | While | Case | Function | Unparsed
)
