"""What a Python file loads and runs, without parsing the definitions that follow its last import."""

import ast
import re
from bisect import bisect, bisect_left
from itertools import accumulate, pairwise

from msgspec.structs import replace

from reprolint.facts.code import Program, Snippet
from reprolint.languages.python import read_snippets
from reprolint.languages.python.recovery import attempt, parse
from reprolint.readers.text import decode

_REACHING_OUT = [
    re.compile(rf"{word}\b")
    for word in (
        *("subprocess", "system", "popen", "runpy", "exec", "execfile", "import_module", "__import__", "pip"),
        *("addsitedir", "get_ipython", "importr", r"sys\.path", "from sys", "sys as"),
    )
]
"""Code cannot call what `effects.WATCHED` lists without one of these."""
_IPYTHON = re.compile(r"[\n=][ \t]*(?:!|%+[A-Za-z]|(?:conda|mamba|cd|ls) )")
_IMPORT = re.compile(r"import\b")
_DEFINITION = re.compile(r"\n(?:def |class |@)")


def read(path: str, data: bytes) -> tuple[Program, ...]:
    program = read_snippets(path, [Snippet(decode(data))], _parse_head)
    return (program if program.shell else replace(program, body=(), definitions=()),)


def _parse_head(text: str) -> tuple[list[ast.stmt], int | None]:
    if any(word.search(text) for word in _REACHING_OUT):
        return parse(text)
    imports = [match.start() for match in _IMPORT.finditer(text)]
    rest = _DEFINITION.search(text, max(imports, default=0))
    # The head does not parse if the cut falls inside a string.
    tree = attempt(text[: rest.start()] if rest and not _IPYTHON.search(text, rest.start()) else text)
    if not isinstance(tree, ast.Module):
        return parse(text)
    gaps = (text.count("\n", start, end) for start, end in pairwise([0, *imports]))
    return _importing(tree.body, [1 + count for count in accumulate(gaps)]), None


def _importing(statements: list[ast.stmt], lines: list[int]) -> list[ast.stmt]:
    """Those that span one of the lines, which are sorted."""
    kept = [node for node in statements if bisect_left(lines, node.lineno) < bisect(lines, node.end_lineno or 0)]
    for node in kept:
        if isinstance(node, ast.ClassDef):
            node.body = _importing(node.body, lines)
    return kept
