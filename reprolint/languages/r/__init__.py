"""R."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.facts.code import Need, Program, Snippet, weakest
from reprolint.ir import nodes
from reprolint.ir.listing import descendants
from reprolint.languages.outline import Outline, lines_of_code, lowered
from reprolint.languages.r.installs import PACKAGE, installs_among, pip_lines
from reprolint.languages.r.lowering import SEMANTICS, lower_tree
from reprolint.languages.r.syntax import hiding_row
from reprolint.model.holes import HOLE
from reprolint.readers.syntax import parse_with_any_spaces

__all__ = ["SEMANTICS", "read_snippets"]

_SPACES = "\u2000-\u2006\u2008-\u200a\u3000"
"""Not those that allow no break."""
_REPORT_HEADER = "#' ---"
"""Opens a script that knitr spins into a report."""
_MODULE = re.compile(r"[A-Za-z_][\w.]*")
_DECORATION = re.compile(r"^.*(/|::)|\s*[(@].*$|^package:")
_UNKNOWN_PARTS = re.compile(f"^{HOLE}+/|/[^/]*{HOLE}[^/]*$")
"""An unknown start is nearly always the project's folder, and an unknown file leaves its folder."""


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    unparsed: list[int] = []

    def lower(snippet: Snippet) -> nodes.Block:
        root = parse_with_any_spaces("r", snippet.text, _SPACES)
        if snippet.use != "unevaluated" and (row := hiding_row(root)) is not None:
            unparsed.append(snippet.line_of(row))
        return lower_tree(snippet, root)

    program = Program(path, "r", size=lines_of_code(snippets, ("#",)), code=lowered(snippets, lower))
    outline = Outline.of(program, SEMANTICS)
    needs = [*needs_in(outline), *_unvisited(program, outline)]
    to_render = {snippet.line for snippet in snippets if snippet.use == "render"}
    needs = [replace(need, use=weakest(need.use, "render")) if need.line in to_render else need for need in needs]
    if snippets and snippets[0].line == 1 and snippets[0].text.startswith(_REPORT_HEADER):
        needs += [Need(tool, 1, "render") for tool in ("rmarkdown", "knitr")]
    program = outline.filled(program, needs)
    includes = [(_UNKNOWN_PARTS.sub("", written), line) for written, line in program.includes]
    modules = (need for event, need in outline.needs() if event.says("files") and _is_a_file(need.name))
    includes += [(need.name + ".R" * (not need.name.lower().endswith(".r")), need.line) for need in modules]
    return replace(
        program,
        installs=tuple(dict.fromkeys(installs_among(outline.events))),
        shell=(*program.shell, *dict.fromkeys(pip_lines(outline.events))),
        includes=tuple((written, line) for written, line in includes if written and HOLE not in written),
        unparsed_line=min(unparsed, default=None),
    )


def _is_a_file(name: str) -> bool:
    return "/" in name or name.lower().endswith(".r")


def needs_in(outline: Outline) -> Iterator[Need]:
    for event, need in outline.needs():
        name = _DECORATION.sub("", need.name)
        if (_MODULE if need.language else PACKAGE).fullmatch(name) and not (
            event.says("files") and _is_a_file(need.name)
        ):
            yield replace(need, name=name)


def _unvisited(program: Program, outline: Outline) -> Iterator[Need]:
    """A `package::name` in a default that each call replaces, or in code that is only quoted."""
    seen = {(event.name, event.place.line) for event in outline.loads}
    for node in descendants(program.code):
        if type(node) is nodes.Builtin and "::" in node.name:
            name = node.name.partition("::")[0]
            yield from [Need(name, node.line)] if (name, node.line) not in seen and PACKAGE.fullmatch(name) else ()
