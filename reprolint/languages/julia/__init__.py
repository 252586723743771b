"""Julia."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.facts.code import Need, Program, Snippet
from reprolint.ir import nodes
from reprolint.languages.julia.installs import installs_among
from reprolint.languages.julia.lowering import SEMANTICS, lower_tree
from reprolint.languages.julia.spelling import imports_in
from reprolint.languages.outline import Outline, lines_of_code, lowered
from reprolint.readers.syntax import parse, parse_with_any_spaces

__all__ = ["SEMANTICS", "read_snippets"]

_PLUTO_ENVIRONMENT = re.compile(r'^PLUTO_\w+_TOML_CONTENTS = """.*?^"""', re.MULTILINE | re.DOTALL)
_IMPORT_LINE = re.compile(r"^[ \t]*(?:@everywhere )?((?:using|import) +[^\W\d][\w.]*(?: *, *[\w.]+)*)")
_INLINE_IMPORT = re.compile(r"[;(]\s*(?:using|import) +([A-Z]\w*)")
_NOT_CODE = re.compile(r'""".*?"""|#=.*?=#', re.DOTALL)
_PKG_MODE = re.compile(r"^[ \t]*\][ \t]*((?:add|up|update|instantiate|activate|dev|st|status|rm|build)\b.*)$", re.M)
_IDLE_SIGN = re.compile(r";(?=\s*\))|(?<=\w),(?= *=[^=>])")
"""Julia takes `f(x;)` and `first, = pair`, and the grammar refuses them."""
_REPL_LINE = re.compile(r"\A[?;].*")


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    unparsed: list[Snippet] = []

    def lower(snippet: Snippet) -> nodes.Block:
        text = _REPL_LINE.sub("", snippet.text)
        code = _PKG_MODE.sub(r'pkg"\1"', text) if text.lstrip().startswith("]") else text
        root = parse_with_any_spaces("julia", code, "\xa0\u2000-\u200a\u202f\u3000")
        if root.has_error and _IDLE_SIGN.search(text):
            root = parse("julia", _IDLE_SIGN.sub(lambda sign: {";": " ", ",": ",_"}[sign[0]], text))
        unparsed.extend([snippet] if root.has_error else [])
        return lower_tree(snippet, root, is_script=path.endswith(".jl"))

    size = lines_of_code(
        [replace(each, text=_PLUTO_ENVIRONMENT.sub("", each.text)) for each in snippets], ("#",), ("#=", "=#")
    )
    program = Program(path, "julia", size=size, code=lowered(snippets, lower))
    outline = Outline.of(program, SEMANTICS)
    needs = [need for _, need in outline.needs()]
    own = {need.name[1:] for need in needs if need.name.startswith(".")}
    seen = {need.name for need in needs}
    needs += [need for snippet in unparsed for need in _imports_by_line(snippet) if need.name not in seen]
    seen.update(need.name for need in needs)
    hidden = (line for snippet in unparsed for name, line in _inline_imports(snippet) if name not in seen)
    program = outline.filled(program, [need for need in needs if need.name.lstrip(".") not in own])
    installs = tuple(dict.fromkeys(installs_among(outline.events)))
    return replace(program, installs=installs, unparsed_line=next(hidden, None))


def _lines(snippet: Snippet) -> Iterator[tuple[str, int]]:
    text = _NOT_CODE.sub(lambda found: "\n" * found[0].count("\n"), snippet.text)
    return ((line.partition("#")[0], snippet.line_of(row)) for row, line in enumerate(text.split("\n")))


def _imports_by_line(snippet: Snippet) -> Iterator[Need]:
    """The grammar lags behind the language."""
    for text, line in _lines(snippet):
        if found := _IMPORT_LINE.match(text):
            names = (name for name, _, _ in imports_in(parse("julia", found[1]).children[0]))
            yield from (Need(name, line, snippet.use) for name in names if name)


def _inline_imports(snippet: Snippet) -> Iterator[tuple[str, int]]:
    return ((found[1], line) for text, line in _lines(snippet) if (found := _INLINE_IMPORT.search(text)))
