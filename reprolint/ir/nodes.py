"""The nodes of the IR. Each is an expression: a block has the value of its last node, and a branch that of its arm.

A node holds only what the code says. What a name stands for, and which arm runs, is the interpreter's to work out.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct


class Node(Struct, frozen=True, eq=False, gc=False):
    line: int
    """In the file, as `Program.at` takes it."""


class Constant(Node, frozen=True):
    value: str | int | float | bool | None


class Name(Node, frozen=True):
    """A variable. If nothing defines it, it is the name of something in a library."""

    id: str


class ComputedName(Node, frozen=True):
    """A variable whose name is the text of an expression."""

    name: Node


class Builtin(Node, frozen=True):
    """Something in a library that no variable can hide: a Stata command, `dplyr::filter`, or an action of syntax."""

    name: str


class Member(Node, frozen=True):
    """`owner.name`, or R's `owner$name`."""

    owner: Node
    name: str


class Index(Node, frozen=True):
    owner: Node
    keys: tuple[Node, ...]


class Spread(Node, frozen=True):
    """`*items`, `**options` or R's `...`, among arguments or items."""

    value: Node


class Sequence(Node, frozen=True):
    items: tuple[Node, ...]
    shared: bool = False
    """A change through one name shows through every other, as with Python's lists."""


class Mapping(Node, frozen=True):
    entries: tuple[tuple[Node | None, Node], ...]
    """An entry with no key holds a `Spread`."""
    shared: bool = False


class Template(Node, frozen=True):
    """The texts of the parts, one after another."""

    parts: tuple[Node, ...]


class Operation(Node, frozen=True):
    """`+ - * / // % **`, `== != < <= > >=`, `in`, `is`, `not`, `neg`, `range` (both ends count), `slice`, `&`, `|`.

    `and` and `or` evaluate an operand only if those before it leave the answer open. Any other operator gives an
    unknown value, unless the tables have a row of its name.
    """

    operator: str
    operands: tuple[Node, ...]
    in_place: bool = False
    """A list or mapping on the left takes the result as its contents."""


class Call(Node, frozen=True):
    callee: Node
    arguments: tuple[tuple[str, Node], ...] = ()
    """In the order written, each with its keyword or ""."""
    results: int = 1
    """How many the caller takes, in a language whose functions may have several."""


class Block(Node, frozen=True):
    body: tuple[Node, ...] = ()


class Unlowered(Node, frozen=True):
    """Source that its language lowers when it is first run."""

    text: str
    lines: tuple[int, ...] = ()
    """The file's line for each line of the text, where they do not simply follow `line`."""
    is_function: bool = False
    """It is a whole definition, of which the body is meant."""


class Parameter(Struct, frozen=True, eq=False, gc=False):
    name: str
    default: Node | None = None
    takes: Literal["one", "rest", "keywords", "all"] = "one"
    """`rest` collects arguments with no keyword, `keywords` those with one, and `all` both, as R's `...` does."""


class Function(Node, frozen=True):
    """Makes a function. Only an `Assign` gives it a name in a scope."""

    name: str
    parameters: tuple[Parameter, ...]
    body: Block | Unlowered
    end_line: int = 0
    decorators: tuple[Node, ...] = ()
    returns_last: bool = False
    """Its result is the value of its body, unless it meets a `Return`."""
    yields: bool = False
    waits: bool = False
    """It runs only once its result is awaited."""


class Class(Node, frozen=True):
    name: str
    bases: tuple[Node, ...]
    body: Block
    decorators: tuple[Node, ...] = ()


class Assign(Node, frozen=True):
    target: Node
    """A `Name`, `ComputedName`, `Member` or `Index`, or a `Sequence` of targets."""
    value: Node
    scope: Literal["local", "outer", "global"] = "local"
    """`outer` is the nearest enclosing scope that has the name, or else the global one."""


class Delete(Node, frozen=True):
    """Takes an item, an entry or an attribute out of its owner."""

    target: Member | Index
    scope: Literal["local", "outer"] = "local"


class Branch(Node, frozen=True):
    test: Node
    then: Node
    otherwise: Node | None = None


class Each(Node, frozen=True):
    """A loop over items."""

    target: Node
    items: Node
    body: Node
    collects: bool = False
    """Its value is the sequence of the values of its body, as in a comprehension."""
    otherwise: Node | None = None
    """Runs unless a `Break` ends the loop."""


class While(Node, frozen=True):
    test: Node
    body: Node
    otherwise: Node | None = None


class Handler(Struct, frozen=True, eq=False, gc=False):
    errors: tuple[str, ...]
    """The kinds that it catches. With none, it catches all."""
    body: Node
    name: str = ""


class Try(Node, frozen=True):
    body: Node
    handlers: tuple[Handler, ...] = ()
    otherwise: Node | None = None
    finally_: Node | None = None
    tag: str = ""
    """Set where the code does not ask for it: `chunk`, for a document that goes on after an error."""


class With(Node, frozen=True):
    """The body runs inside whatever the manager sets up, which is then undone."""

    manager: Node
    target: Node | None
    body: Node


class Return(Node, frozen=True):
    """At the top of a file, it ends that file."""

    value: Node | None = None


class Yield(Node, frozen=True):
    value: Node | None = None


class Break(Node, frozen=True):
    pass


class Continue(Node, frozen=True):
    pass


class Raise(Node, frozen=True):
    """An error. An assertion is a `Branch` with one of these in an arm."""

    error: str = ""
    """Its kind, where the code names one."""
    value: Node | None = None


class Import(Node, frozen=True):
    """Loads a module or package, the repository's own or an installed one."""

    module: str
    alias: str = ""
    """The variable that is given the module. With none and no members, the first part of its name is."""
    members: tuple[tuple[str, str], ...] = ()
    """(name, alias) for each. The name `*` brings in all."""


class Expanded(Node, frozen=True):
    """Code that is text until it runs, as a command with macros in it is."""

    text: Node


class Opaque(Node, frozen=True):
    """Has an unknown value, made from its operands."""

    operands: tuple[Node, ...] = ()


class Unreadable(Node, frozen=True):
    """Stands where code could not be lowered."""

    reason: str
    is_refused: bool = False
    """The language itself would refuse it. Otherwise the gap may be ours."""
