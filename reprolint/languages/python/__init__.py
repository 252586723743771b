"""Reads Python, IPython's additions included.

The standard `ast` does the parsing. What it refuses is first rewritten, line for line, into what it accepts.
"""

import ast
import gc
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from reprolint.facts.code import Program, Snippet
from reprolint.languages.python.effects import Effects
from reprolint.languages.python.recovery import parse
from reprolint.languages.python.statements import StatementReader
from reprolint.readers.syntax import refuse_dense
from reprolint.support.patterns import deferred

Parser = Callable[[str], tuple[list[ast.stmt], int | None]]

_CODE_LINE = deferred(r"\n[ \t]*[^\s#]")


def read_snippets(path: str, snippets: Sequence[Snippet], parse: Parser = parse) -> Program:
    effects = Effects(path)
    reader = StatementReader(effects)
    unparsed = []
    with _undisturbed():
        for snippet in snippets:
            refuse_dense(snippet.text)
            lines = _file_lines(snippet)
            statements, damaged = parse(snippet.text)
            reader.read(statements, lines, snippet.use, snippet.caught)
            if damaged is not None:
                unparsed.append(lines[damaged])
        body, definitions = reader.finish()
    return Program(
        path,
        "python",
        size=sum(len(_CODE_LINE.findall("\n" + snippet.text)) for snippet in snippets),
        needs=tuple(sorted(dict.fromkeys(effects.needs), key=lambda need: need.line)),
        unnamed_needs=tuple(effects.unnamed),
        includes=tuple(effects.includes),
        search_paths=tuple(effects.search_paths),
        shell=tuple(sorted(effects.shell, key=lambda command: command.line)),
        body=body,
        definitions=definitions,
        unparsed_line=min(unparsed, default=None),
    )


def _file_lines(snippet: Snippet) -> Sequence[int]:
    """The file's line for each line of the snippet, counted from 1."""
    count = snippet.text.count("\n") + snippet.text.count("\r") + 3
    if not snippet.lines:
        return range(snippet.line - 1, snippet.line + count)
    return (snippet.line, *snippet.lines, *snippet.lines[-1:] * (count - len(snippet.lines)))


@contextmanager
def _undisturbed() -> Iterator[None]:
    """The parser's warnings are about the audited code, and looking for cycles in a syntax tree only costs time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        if collecting:
            gc.enable()
