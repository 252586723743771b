"""Source code in any language: its lowered form, and an outline of what it loads, installs and runs."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from reprolint.ir.nodes import Block
from reprolint.model.location import Location
from reprolint.support.structs import compared_without, shown_without

Use = Literal["required", "guarded", "conditional", "type-only", "unevaluated", "render"]
_STRONGEST_FIRST: tuple[Use, ...] = ("required", "render", "conditional", "guarded", "type-only", "unevaluated")


def weakest(*uses: Use) -> Use:
    return max(uses, key=_STRONGEST_FIRST.index)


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
    instead: tuple[str, ...] = ()
    """Other modules, any of which would do as well."""
    since: str = ""
    """For an engine that only some versions of a library need, the first of them: `pandas 2`."""
    is_engine: bool = False
    """A call needs it, and no line names it."""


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
    repository: str = ""
    """The address that the call names, or `Bioconductor`."""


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


@compared_without("code")
@shown_without("code")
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
    marks: tuple[tuple[str, str, int], ...] = ()
    """(mark, text, line) for the calls that the tables ask to have in an outline, such as Stata's `version`."""
    cells: tuple[Cell, ...] = ()
    """The code cells of a notebook."""
    unparsed_line: int | None = None
    """Where a syntax error begins that may hide what follows."""
    unnamed_needs: tuple[int, ...] = ()
    """Lines that load a package whose name cannot be worked out."""
    code: Block | None = None
    """The file's top level, lowered. None for a language that we can only name."""

    def marked(self, mark: str) -> list[tuple[str, int]]:
        return [(text, line) for name, text, line in self.marks if name == mark]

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
    runs_as: str = ""
    """Where the text is no code of the language, the name in rules/languages/syntax.yaml of what is done with it."""
    ends_with: str = ""
    """The name there of what is done after it."""

    def line_of(self, row: int) -> int:
        """The file's line for a row of the text, counted from 0."""
        return self.lines[min(row, len(self.lines) - 1)] if self.lines else self.line + row
