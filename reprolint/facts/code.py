"""Source code in any language: what it needs, defines, assigns and calls.

Expressions are kept only as far as checks follow them: to work out a path, a URL, a package name or a seed.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from reprolint.ir.nodes import Block
from reprolint.model.location import Location
from reprolint.support.structs import compared_without, shown_without


class Constant(Struct, frozen=True):
    value: str | int | float | bool | None


class Name(Struct, frozen=True):
    """A variable, or a chain of attributes joined by dots, with import aliases resolved: `args.seed`, `os.environ`.

    A lookup by a fixed key is an attribute too: R's `cfg$seed` and Python's `cfg["seed"]` are both `cfg.seed`.
    """

    dotted: str


class Items(Struct, frozen=True):
    """A list, tuple, set or R's `c()`."""

    values: tuple[Value, ...]
    test: Value | None = None
    """The filter of a comprehension that has exactly one."""


class Joined(Struct, frozen=True):
    """Text put together: `+`, f-strings, `%`, `format`, `paste`, `sprintf`, `glue`, and paths, with a "/" between."""

    parts: tuple[Value, ...]


@compared_without("test")
@shown_without("test")
class Computed(Struct, frozen=True):
    """Any other expression, with the values that it is made from."""

    operands: tuple[Value, ...] = ()
    operator: str = ""
    """Kept for comparisons (`==`, `<` ...), for `if` (its two arms) and for `or`.

    Python also keeps `and`, `not`, `+`, `-`, `/`, `@`, `.name` for an attribute or fixed key of the one operand,
    `lambda`, and `dict`, whose operands are each key followed by its value.
    """
    test: Value | None = None
    """What chooses between the arms of an `if`."""


@compared_without("guards", "inner")
@shown_without("guards", "inner")
class Call(Struct, frozen=True):
    function: str
    """`numpy.random.seed` (aliases resolved), `rng.normal`, `dplyr::filter`, `set.seed`; `.fit` on an expression."""
    line: int
    arguments: tuple[Value, ...] = ()
    """Positional. What is piped in comes first."""
    keywords: tuple[tuple[str, Value], ...] = ()
    """`**options` and R's `...` have the key "**"."""
    receiver: Value | None = None
    """The expression that a `.method` is called on."""
    conditional: bool = False
    """Under an `if` (other than the `__main__` guard), in an `except`, or in a chunk that may not be evaluated."""
    caught: bool = False
    """An error that it raises is caught around it: `try`, `tryCatch`, a chunk with `error=TRUE`."""
    guards: tuple[Value, ...] = ()
    """The innermost tests that must hold for it to run, where the reader keeps them. `MAIN` may be one."""
    inner: int = 0
    """How many of the statements just before it come from its arguments, where the reader counts them."""

    def argument(self, position: int | None, *names: str) -> Value | None:
        """The argument given under one of the names, or else at the position."""
        for key, value in self.keywords:
            if key in names:
                return value
        return self.arguments[position] if position is not None and position < len(self.arguments) else None

    @property
    def given(self) -> tuple[Value, ...]:
        """Every argument, positional or named."""
        return *self.arguments, *(value for _, value in self.keywords)


Value = Constant | Name | Items | Joined | Computed | Call

AN_ITEM = "[]"
"""The target of `table[key] = call()`, which shows only that the result is kept."""

MAIN = Name("__main__")
"""The guard of code that runs only when its file is the program, and not when it is imported."""
MAX_GUARDS = 8


@compared_without("guards")
@shown_without("guards")
class Assignment(Struct, frozen=True):
    target: str
    """Dotted, like `Name`."""
    value: Value
    line: int
    conditional: bool = False
    each: bool = False
    """The target takes each item of the value in turn, as a loop variable does."""
    guards: tuple[Value, ...] = ()


@compared_without("guards")
@shown_without("guards")
class Return(Struct, frozen=True):
    value: Value
    line: int
    guards: tuple[Value, ...] = ()


@compared_without("holds", "guards")
@shown_without("holds", "guards")
class Assertion(Struct, frozen=True):
    """The program fails depending on this value: `assert x`, or an `if` whose body raises, stops or exits non-zero."""

    value: Value
    line: int
    caught: bool = False
    holds: bool | None = None
    """The truth that the value must have for the program to go on, where the reader keeps it."""
    guards: tuple[Value, ...] = ()


Statement = Call | Assignment | Return | Assertion
"""A body lists these in the order of evaluation. A nested call is listed too, before its user.

Python's common builtins, such as `len` and `print`, appear only as values within other statements.
The body of a lambda, comprehension or anonymous function is listed in place, before the call that it is given to.
"""


class Definition(Struct, frozen=True):
    name: str
    """`fit`, `Model.forward`, or `outer.inner`. A class is one too, and its body holds the class-level code."""
    line: int
    end_line: int
    parameters: tuple[tuple[str, Value | None], ...] = ()
    """Each with its default."""
    body: tuple[Statement, ...] = ()
    decorators: tuple[Value, ...] = ()
    bases: tuple[str, ...] | None = None
    """None unless it is a class."""


Use = Literal["required", "guarded", "conditional", "type-only", "unevaluated", "render"]
NOT_RUN: tuple[Use, ...] = ("type-only", "unevaluated")


class Need(Struct, frozen=True):
    """An import or a loaded package."""

    name: str
    """The module as written (`sklearn.svm`, `.utils`), or the package."""
    line: int
    use: Use = "required"
    members: tuple[tuple[str, str], ...] = ()
    """(name, alias) for each name after `from ... import`, `*` included."""
    language: str | None = None
    """Set when it is not the file's own, as with `reticulate::import`."""


class Install(Struct, frozen=True):
    """A package that the code itself installs, or loads from a dated snapshot."""

    name: str | None
    """None when it cannot be worked out."""
    line: int
    source: Literal["registry", "remote", "snapshot"] = "registry"
    pin: str | None = None
    """The version, the full commit, or the snapshot's fixed date."""
    over_lock: bool = False
    """It replaces a version that is already installed."""
    use: Use = "required"
    """`guarded` when it runs only if the package is absent."""


class ShellLine(Struct, frozen=True):
    """Shell text in code: `!pip install x`, a `%%bash` cell, a bash chunk, `os.system("...")`, `system("...")`."""

    text: str
    line: int
    use: Use = "required"


class Cell(Struct, frozen=True):
    number: int
    line: int
    execution_count: int | None = None
    stored_line: int | None = None
    """Set where cells share a line of the file, as in minified JSON. Facts then count lines of code instead."""


class Program(Struct, frozen=True):
    """The code of one language in one file. A document with R and Python chunks is two programs."""

    path: str
    language: str
    kind: Literal["script", "notebook", "document"] = "script"
    size: int = 0
    """Lines of code."""
    analysed: bool = True
    """False for a language that we can only name."""
    needs: tuple[Need, ...] = ()
    installs: tuple[Install, ...] = ()
    includes: tuple[tuple[str, int], ...] = ()
    """(path as written, line) of the files and folders that it runs: `source()`, `%run`, a child document."""
    search_paths: tuple[tuple[str, int], ...] = ()
    """(path as written, line) of the folders that it adds to the module search path."""
    shell: tuple[ShellLine, ...] = ()
    body: tuple[Statement, ...] = ()
    definitions: tuple[Definition, ...] = ()
    cells: tuple[Cell, ...] = ()
    """The code cells of a notebook."""
    unparsed_line: int | None = None
    """Where a syntax error begins that may hide what follows."""
    unnamed_needs: tuple[int, ...] = ()
    """Lines that load a package whose name cannot be worked out."""
    code: Block | None = None
    """The file's top level, lowered. None for a language that we can only name."""

    def statements(self) -> tuple[Statement, ...]:
        """Those of the top level, and then those of each definition."""
        return *self.body, *(each for definition in self.definitions for each in definition.body)

    def at(self, line: int) -> Location:
        cell = next((cell for cell in reversed(self.cells) if cell.line <= line), None)
        return Location(self.path, cell.stored_line or line, cell.number) if cell else Location(self.path, line)


class Snippet(Struct, frozen=True):
    """Code cut out of a file, for the reader of its language."""

    text: str
    line: int = 1
    """The line of the file on which the text starts."""
    lines: tuple[int, ...] = ()
    """The file's line for each line of the text, where they do not simply follow one another."""
    use: Use = "required"
    caught: bool = False

    def line_of(self, row: int) -> int:
        """The file's line for a row of the text, counted from 0."""
        return self.lines[min(row, len(self.lines) - 1)] if self.lines else self.line + row
