"""Python, IPython's additions included.

The standard `ast` does the parsing. What it refuses is first rewritten, line for line, into what it accepts.
"""

import re
from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from reprolint.facts.code import Need, Program, Snippet
from reprolint.interpreter.table import table_for
from reprolint.ir import nodes
from reprolint.languages.outline import Outline, lowered
from reprolint.languages.python.imports import imports_in
from reprolint.languages.python.lowering import SEMANTICS, lower_source
from reprolint.languages.python.recovery import parsed
from reprolint.model.holes import HOLE
from reprolint.readers.syntax import refuse_dense
from reprolint.support.patterns import deferred

__all__ = ["SEMANTICS", "read_snippets"]

_CODE_LINE = deferred(r"\n[ \t]*[^\s#]")
_PROMPT = deferred(r"(?m)^[ \t]*(>>>|\.\.\.)( |$)")
_MODULE = deferred(r"\.*[A-Za-z_][\w.]*")


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    needs: list[Need] = []
    unparsed: list[int] = []
    reaches_out = any(snippet.runs_as for snippet in snippets)

    def lower(snippet: Snippet) -> nodes.Block:
        nonlocal reaches_out
        refuse_dense(snippet.text)
        if path.endswith(".ipynb") and snippet.text.lstrip().startswith(">>>"):
            # IPython takes off the prompts of a pasted session.
            snippet = replace(snippet, text=_PROMPT.sub("", snippet.text))
        source = parsed(snippet.text)
        needs.extend(imports_in(source.statements, snippet))
        unparsed.extend([snippet.line_of(source.lost_line - 1)] if source.lost_line else [])
        reaches_out = reaches_out or not source.is_sound or _reaches_out(snippet.text)
        return lower_source(path, snippet, source)

    code = lowered(snippets, lower)
    size = sum(len(_CODE_LINE.findall("\n" + snippet.text)) for snippet in snippets if not snippet.runs_as)
    program = Program(path, "python", size=size, unparsed_line=min(unparsed, default=None), code=code)
    outline = Outline.of(program, SEMANTICS, _may_reach_out) if reaches_out else Outline(())
    needs += (need for _, need in outline.needs() if _MODULE.fullmatch(need.name))
    program = outline.filled(program, needs)
    includes, searched = (
        tuple(each for each in found if HOLE not in each[0]) for found in (program.includes, program.search_paths)
    )
    return replace(program, includes=includes, search_paths=searched)


@cache
def _words() -> list[re.Pattern[str]]:
    """Apart, since a pattern that starts with a fixed word is found many times as fast."""
    return [re.compile(word) for word in table_for("python").facts["reaches-out"].split()]


def _reaches_out(text: str) -> bool:
    return any(word.search(text) for word in _words())


def _may_reach_out(function: nodes.Function) -> bool:
    return not isinstance(function.body, nodes.Unlowered) or _reaches_out(function.body.text)
