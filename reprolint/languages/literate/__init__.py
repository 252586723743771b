"""Documents with code in them: R Markdown, Quarto, and Sweave or knitr in LaTeX or HTML."""

import re
from collections import defaultdict
from functools import partial
from heapq import merge

from msgspec.structs import replace

from reprolint.facts.code import Need, Program, Snippet
from reprolint.ir.building import assign, block, builtin
from reprolint.ir.nodes import Block, Constant, Mapping
from reprolint.languages import read_snippets
from reprolint.languages.literate import header as headers
from reprolint.languages.literate.chunks import Chunk, inline_code, split_markdown, split_noweb
from reprolint.languages.literate.dialects import REWRITERS
from reprolint.languages.literate.evaluation import snippets_of
from reprolint.languages.literate.options import Options, in_header
from reprolint.readers.text import decode, line_at
from reprolint.readers.tree import ABSENT, Tree

_LANGUAGES = {"r": "r", "rscript": "r", "python": "python", "julia": "julia", "stata": "stata"}
_SHELLS = frozenset({"bash", "sh", "zsh"})
_INCLUDE = re.compile(r"""\{\{<\s*(?:include|embed)\s+["']?([^\s"'#>]+)|\\SweaveInput\{([^}]+)\}""")
_SWEAVE_OPTIONS = re.compile(r"\\SweaveOpts\{([^}]*)\}")


def read(path: str, data: bytes, inherited: Options | None = None) -> tuple[Program, ...]:
    text, suffix = decode(data), path.rpartition(".")[2].lower()
    text = REWRITERS[suffix](text) if suffix in REWRITERS else text
    is_tex = suffix in ("rnw", "snw", "rhtml", "rtex")
    chunks, prose = split_noweb(text) if is_tex else split_markdown(text)
    header = ABSENT if is_tex else headers.read_header(text)
    defaults = headers.default_options(header) | in_header(",".join(_SWEAVE_OPTIONS.findall(prose) if is_tex else ()))
    defaults = (inherited or {}) | defaults
    by_knitr = suffix != "qmd" or header["engine"].text == "knitr" or any(chunk.engine == "r" for chunk in chunks)
    by_knitr = by_knitr and suffix not in ("pmd", "jmd", "org")
    # Inline code runs whatever the chunk options say.
    inline = [
        Chunk(code.engine, code.line - 1, {"eval": "TRUE"}, code.code.split("\n"))
        for code in inline_code(prose, is_tex)
        if by_knitr or code.engine != "r"
    ]
    code: dict[str, list[Snippet]] = defaultdict(list)
    if by_knitr and (parameters := list(headers.computed_parameters(header))):
        code["r"] = parameters
    shell: list[Snippet] = []
    for engine, snippet in snippets_of(sorted(chunks + inline, key=lambda chunk: chunk.line), defaults):
        if engine in _LANGUAGES:
            code[_LANGUAGES[engine]].append(replace(snippet, ends_with="<end-of-chunk>" * (engine == "r")))
        elif engine in _SHELLS:
            shell.append(replace(snippet, runs_as="<shell>"))
    for language in list(code)[:1]:
        code[language] = list(merge(code[language], shell, key=lambda snippet: snippet.line))
    includes = includes_in(prose)
    if includes and not code:
        # All its code is in the files that it takes in, which knitr runs as its own.
        return (
            replace(
                read_snippets("r", path, []),
                kind="document",
                code=_with_included(Block(1), includes),
                includes=includes,
            ),
        )
    programs: list[Program] = []
    for language, snippets in code.items():
        if language == "r" and by_knitr and not is_tex:
            program = _knitted(path, snippets, header, "python" in code)
        else:
            program = read_snippets(language, path, snippets)
        if program.code and not programs:
            program = replace(program, code=_with_included(program.code, includes))
        programs.append(replace(program, kind="document", includes=program.includes + includes))
    return tuple(programs)


# For a document whose project turns its chunks off, or has them go on after an error.
read_unevaluated = partial(read, inherited={"eval": "FALSE"})
read_tolerant = partial(read, inherited={"error": "TRUE"})
read_unevaluated_and_tolerant = partial(read, inherited={"eval": "FALSE", "error": "TRUE"})


def _with_included(code: Block, includes: tuple[tuple[str, int], ...]) -> Block:
    calls = [builtin(line, "<include>", Constant(line, path.partition("#")[0])) for path, line in includes]
    return block(1, merge(code.body, calls, key=lambda node: node.line))


def includes_in(prose: str) -> tuple[tuple[str, int], ...]:
    return tuple((found[1] or found[2], line_at(prose, found.start())) for found in _INCLUDE.finditer(prose))


def _knitted(path: str, snippets: list[Snippet], header: Tree, has_python: bool) -> Program:
    """The R code of a Markdown document, with its parameters and the packages that render it."""
    program = read_snippets("r", path, snippets)
    tools = ("rmarkdown", "knitr", *(["reticulate"] if has_python else []))
    needs = dict.fromkeys([*(Need(tool, 1, "render") for tool in tools), *headers.header_needs(header)])
    entries = tuple(headers.fixed_parameters(header))
    parameters = [assign(1, "params", builtin(1, "<parameters>", Mapping(1, entries)))] if header["params"] else []
    code = block(1, [*parameters, *(program.code.body if program.code else ())])
    return replace(program, needs=(*needs, *program.needs), code=code)
