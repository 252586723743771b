"""MATLAB and Octave. A need is a function that the file calls and does not define."""

import re
from collections.abc import Iterable, Sequence

from reprolint.facts.code import Need, Program, Snippet
from reprolint.ir import nodes
from reprolint.ir.listing import descendants, names_bound, spelling
from reprolint.languages.matlab.lowering import SEMANTICS, lower_snippet
from reprolint.languages.outline import Outline, lines_of_code, lowered

__all__ = ["SEMANTICS", "read_snippets"]

_REACHES_OUT = re.compile(r"\b(run|addpath|system|unix|dos)\b|^\s*!", re.MULTILINE)


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    code = lowered(snippets, lower_snippet)
    program = Program(path, "matlab", size=lines_of_code(snippets, ("%", "#"), ("%{\n", "%}")), code=code)
    is_worth_it = any(_REACHES_OUT.search(snippet.text) for snippet in snippets)
    indexed = (node.owner for node in descendants(code) if type(node) is nodes.Index)
    own = {*names_bound(code), *(each.id for each in indexed if type(each) is nodes.Name)}
    first_lines: dict[str, int] = {}
    dotted: list[nodes.Call] = []
    for node in descendants(code):
        if type(node) is nodes.Call and type(node.callee) is nodes.Member:
            dotted.append(node)
        # Any other name that stands alone is far more likely a variable that another script sets.
        used = node.body if type(node) is nodes.Block else (node.callee,) if type(node) is nodes.Call else ()
        for name in (
            each for each in used if type(each) is nodes.Name and each.id[:1].isalpha() and each.id not in own
        ):
            first_lines[name.id] = min(name.line, first_lines.get(name.id, name.line))
    packages = _packages(dotted, {*own, *first_lines}, may_be_loaded="load" in first_lines)
    outline = Outline.of(program, SEMANTICS) if is_worth_it else Outline(())
    return outline.filled(program, [*(Need(name, line) for name, line in sorted(first_lines.items())), *packages])


def _packages(dotted: list[nodes.Call], others: set[str], *, may_be_loaded: bool) -> Iterable[Need]:
    """Of each `package.function()`. After `load`, it is far more likely the field of a saved structure."""
    found: dict[str, Need] = {}
    for node in sorted(dotted, key=lambda each: each.line):
        root, *rest = spelling(node.callee).split(".")
        if root == "py" and root not in others and len(rest) > 1:
            found.setdefault(f"py.{rest[0]}", Need(rest[0], node.line, language="python"))
        elif root[:1].isalpha() and root not in others and root != "py" and not may_be_loaded:
            found.setdefault(root, Need(root, node.line))
    return found.values()
