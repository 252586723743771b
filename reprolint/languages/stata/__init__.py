"""The reader of Stata. A need is named after the file that Stata looks for: `esttab`, `_gxtile`, `scheme-plotplain`."""

import re
from collections.abc import Sequence
from textwrap import dedent

from msgspec.structs import replace

from reprolint import languages as code
from reprolint.facts.code import Need, Program, Snippet
from reprolint.languages.stata.walk import Walk
from reprolint.tables.stata import package_of


def read_snippets(path: str, snippets: Sequence[Snippet]) -> Program:
    walk = Walk()
    for snippet in snippets:
        walk.read(snippet, "mata" if _is_mata(path, snippet) else None)
    own = {definition.name for definition in walk.definitions}
    if path.endswith(".ado"):
        # Programmers call on Stata's many internal commands, which start with an underscore.
        own |= {need.name for need in walk.needs if re.match(r"_(?!g)", need.name) and not package_of(need.name)}
    lines = (line.strip() for snippet in snippets for line in snippet.text.split("\n"))
    return Program(
        path,
        "stata",
        size=sum(bool(line) and not line.startswith(("*", "//", "/*")) for line in lines),
        needs=(*dict.fromkeys(need for need in walk.needs if need.name not in own), *_python_needs(path, walk.python)),
        unnamed_needs=tuple(dict.fromkeys(walk.unnamed)),
        installs=tuple(dict.fromkeys(walk.installs)),
        includes=tuple(dict.fromkeys(walk.includes)),
        search_paths=tuple(dict.fromkeys(walk.search_paths)),
        shell=tuple(walk.shell),
        body=tuple(walk.file.body),
        unparsed_line=walk.unclosed,
        definitions=tuple(walk.definitions),
    )


def _is_mata(path: str, snippet: Snippet) -> bool:
    """A .mata file that never enters Mata is included from inside it."""
    return path.lower().endswith(".mata") and not any(line.strip() == "end" for line in snippet.text.split("\n"))


def _python_needs(path: str, blocks: list[Snippet]) -> list[Need]:
    if not blocks:
        return []
    program = code.read_snippets("python", path, [replace(block, text=dedent(block.text)) for block in blocks])
    # sfi is Stata's own bridge to Python.
    return [replace(need, language="python") for need in program.needs if need.name.partition(".")[0] != "sfi"]
