"""MATLAB and Octave. A need is a function that the file calls and does not define."""

import re
from collections.abc import Sequence

from reprolint.facts.code import Need, Program, Snippet
from reprolint.ir import nodes
from reprolint.ir.listing import descendants, names_bound
from reprolint.languages.matlab.lowering import SEMANTICS, lower_snippet
from reprolint.languages.outline import Outline, lines_of_code, lowered

__all__ = ["SEMANTICS", "read_snippets"]

_REACHES_OUT = re.compile(r"\b(run|addpath|system|unix|dos)\b|^\s*!", re.MULTILINE)


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    code = lowered(snippets, lower_snippet)
    program = Program(path, "matlab", size=lines_of_code(snippets, ("%", "#")), code=code)
    is_worth_it = any(_REACHES_OUT.search(snippet.text) for snippet in snippets)
    own = names_bound(code)
    first_lines: dict[str, int] = {}
    for node in descendants(code):
        # Any other name that stands alone is far more likely a variable that another script sets.
        used = node.body if type(node) is nodes.Block else (_root(node.callee),) if type(node) is nodes.Call else ()
        for name in (
            each for each in used if type(each) is nodes.Name and each.id[:1].isalpha() and each.id not in own
        ):
            first_lines[name.id] = min(name.line, first_lines.get(name.id, name.line))
    outline = Outline.of(program, SEMANTICS) if is_worth_it else Outline(())
    return outline.filled(program, [Need(name, line) for name, line in sorted(first_lines.items())])


def _root(callee: nodes.Node) -> nodes.Node:
    """Of `package.function`, the package."""
    return _root(callee.owner) if type(callee) is nodes.Member else callee
