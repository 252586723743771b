"""SAS. A need is a macro that the file calls and does not define."""

from collections.abc import Sequence

from reprolint.facts.code import Program, Snippet
from reprolint.ir.listing import functions_named
from reprolint.languages.outline import Outline, lines_of_code, lowered
from reprolint.languages.sas.lowering import SEMANTICS, lower_snippet

__all__ = ["SEMANTICS", "read_snippets"]


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    code = lowered(snippets, lower_snippet)
    program = Program(path, "sas", size=lines_of_code(snippets, ("*",), ("/*", "*/")), code=code)
    outline, own = Outline.of(program, SEMANTICS), functions_named(code)
    return outline.filled(program, [need for _, need in outline.needs() if need.name not in own])
