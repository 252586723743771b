"""Stata. A need is named after the file that Stata looks for: `esttab`, `_gxtile`, `scheme-plotplain`."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent

from msgspec.structs import replace

from reprolint.facts.code import Need, Program, Snippet, Use
from reprolint.interpreter.events import LoadPackage
from reprolint.ir.listing import functions_named
from reprolint.languages import python
from reprolint.languages.outline import Outline, line_of, lines_of_code, lowered
from reprolint.languages.stata.installs import installs_among, local_sources
from reprolint.languages.stata.lowering import SEMANTICS, Found, lower_snippet
from reprolint.model.holes import HOLE
from reprolint.tables.stata import is_official, package_of

__all__ = ["SEMANTICS", "read_snippets"]


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    found = Found()
    code = lowered(snippets, lambda snippet: lower_snippet(path, snippet, found))
    size = lines_of_code(snippets, ("*", "//"), ("/*", "*/"))
    program = Program(path, "stata", size=size, unparsed_line=found.unclosed, code=code)
    outline, own = Outline.of(program, SEMANTICS), functions_named(code)
    needs = [
        Need(event.name, line_of(event), _use(event))
        for event in outline.loads
        if HOLE not in event.name and event.name not in own and _is_needed(path, event)
    ]
    program = outline.filled(program, [*needs, *_python_needs(path, found.python)])
    searched = (*program.search_paths, *local_sources(outline.events))
    return replace(program, installs=tuple(dict.fromkeys(installs_among(outline.events))), search_paths=searched)


def _is_needed(path: str, event: LoadPackage) -> bool:
    """Programmers call on Stata's many internal commands, and what follows `exit` is often notes."""
    is_internal = path.endswith(".ado") and re.match(r"_(?!g)", event.name)
    return bool(package_of(event.name)) or not (is_official(event.name) or is_internal or event.under("dead"))


def _use(event: LoadPackage) -> Use:
    """A command that stands under an `if` is still needed."""
    is_caught = any(each.kind == "try" and not each.tag for each in event.doubts)
    return "unevaluated" if event.under("dead") else "guarded" if is_caught else "required"


def _python_needs(path: str, blocks: list[Snippet]) -> Iterator[Need]:
    program = python.read_snippets(path, [replace(block, text=dedent(block.text)) for block in blocks])
    # sfi is Stata's own bridge to Python.
    return (replace(need, language="python") for need in program.needs if need.name.partition(".")[0] != "sfi")
