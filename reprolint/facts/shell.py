"""A shell script as a tree of commands. Lines count from 0, from the start of the text."""

from __future__ import annotations

from reprolint.support.frozen import frozen


@frozen
class Text:
    text: str
    quoted: bool = False


@frozen
class Parameter:
    """`$name`, or `${name[index] operator argument}`."""

    name: str
    quoted: bool = False
    index: str | None = None
    operator: str = ""
    """As written (`:-`, `%%` ...), "length" for `${#name}`, and "unknown" for a form that is not understood."""
    argument: Word = ()


@frozen(eq=False)
class Substitution:
    body: Node
    quoted: bool = False
    as_file: bool = False
    """`<(...)`, which expands to a path."""


@frozen
class Arithmetic:
    expression: Word


Part = Text | Parameter | Substitution | Arithmetic
Word = tuple[Part, ...]


@frozen
class Assignment:
    name: str
    words: tuple[Word, ...]
    array: bool = False
    append: bool = False


@frozen
class Redirect:
    operator: str
    """`>`, `>>`, `<`, or `<<` for any text given in place. Only standard input and output are kept."""
    word: Word
    line: int


@frozen
class Simple:
    line: int
    words: tuple[Word, ...] = ()
    assignments: tuple[Assignment, ...] = ()
    """Those before the command, or those that `export` or `local` is given."""
    redirects: tuple[Redirect, ...] = ()


@frozen
class Block:
    nodes: tuple[Node, ...] = ()


@frozen
class Pipeline:
    line: int
    nodes: tuple[Node, ...]


@frozen
class Chain:
    """Commands joined by `&&` and `||`."""

    first: Node
    rest: tuple[tuple[str, int, Node], ...]
    """(operator, its line, command)."""


@frozen
class Negation:
    line: int
    body: Node


@frozen
class Subshell:
    line: int
    body: Node
    background: bool = False


@frozen
class Redirected:
    body: Node
    redirects: tuple[Redirect, ...]


@frozen
class If:
    line: int
    condition: Node
    then: Node
    otherwise: Node = Block()


@frozen
class For:
    line: int
    name: str
    words: tuple[Word, ...]
    body: Node


@frozen
class While:
    line: int
    condition: Node
    body: Node


@frozen
class Case:
    line: int
    word: Word
    arms: tuple[tuple[tuple[Word, ...], Node], ...]


@frozen
class Function:
    name: str
    body: Node


@frozen
class Unparsed:
    line: int


Node = (
    Simple | Block | Pipeline | Chain | Negation | Subshell | Redirected | If | For | While | Case | Function | Unparsed
)
