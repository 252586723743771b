"""Readers of source code. Each file gives one program for each language in it."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from reprolint.facts.code import Install, Program, ShellLine, Snippet
from reprolint.interpreter.events import Event, Mark
from reprolint.interpreter.survey import survey
from reprolint.ir import nodes
from reprolint.ir.listing import descendants, functions_named, spelling
from reprolint.ir.semantics import Semantics
from reprolint.languages.pipelines import NEXTFLOW_FILES, SNAKEMAKE_FILES
from reprolint.languages.unanalysed import PATTERNS as UNANALYSED
from reprolint.model.location import Location
from reprolint.model.terms import language_name
from reprolint.readers.formats import MEGABYTE, Format
from reprolint.support.errors import LimitError

SNAKEMAKE: Format[tuple[Program, ...]] = Format("languages.pipelines.snakemake.syntax:read_program", SNAKEMAKE_FILES)
NEXTFLOW: Format[tuple[Program, ...]] = Format("languages.pipelines.nextflow.processes:read_programs", NEXTFLOW_FILES)

FORMATS: tuple[Format[tuple[Program, ...]], ...] = (
    Format("languages.scripts:read_python", ("*.py", "*.pyw", "*.ipy")),
    Format("languages.scripts:read_r", ("*.r", ".rprofile")),
    Format("languages.scripts:read_julia", ("*.jl",)),
    Format("languages.scripts:read_stata", ("*.do", "*.doh", "*.ado", "*.mata")),
    Format("languages.scripts:read_matlab", ("*.m",)),
    Format("languages.scripts:read_live_script", ("*.mlx",)),
    Format("languages.scripts:read_sas", ("*.sas",)),
    Format("languages.notebook:read", ("*.ipynb",), limit=256 * MEGABYTE),
    Format(
        "languages.literate:read",
        ("*.rmd", "*.rmarkdown", "*.qmd", "*.rnw", "*.snw", "*.rhtml", "*.rtex", "*.rpres", "*.pmd", "*.jmd", "*.org"),
    ),
    SNAKEMAKE,
    NEXTFLOW,
    Format("languages.unanalysed:read", UNANALYSED),
)
MYST: Format[tuple[Program, ...]] = Format("languages.scripts:read_markdown", ("*.md",))
"""Not in FORMATS, since nearly every Markdown file is prose."""

_LANGUAGES = ("python", "r", "julia", "stata", "matlab", "sas")
"""Each is a package here with `SEMANTICS` and `read_snippets(path, snippets)`, and a folder of rules/languages/."""


def semantics_of(language: str) -> Semantics | None:
    semantics: Semantics | None = _package(language).SEMANTICS if language in _LANGUAGES else None
    return semantics


def _package(language: str) -> ModuleType:
    return import_module(f"{__name__}.{language}")


def read_snippets(language: str, path: str, snippets: Sequence[Snippet]) -> Program:
    """One program from pieces of code that run one after another."""
    if language not in _LANGUAGES:
        size = sum(snippet.text.count("\n") + 1 for snippet in snippets)
        shell = (ShellLine(each.text, each.line, each.use) for each in snippets if each.runs_as == "<shell>")
        return Program(path, language, size=size, analysed=False, shell=tuple(shell))
    try:
        program: Program = _package(language).read_snippets(path, snippets)
    except RecursionError:
        raise LimitError(f"is nested deeper than the limit for {language_name(language)} code") from None
    return program


def installs_among(language: str, events: Sequence[Event]) -> list[Install]:
    """What some events of one file's code install."""
    return list(dict.fromkeys(import_module(f"{__name__}.{language}.installs").installs_among(events)))


def calls_in(program: Program) -> list[tuple[str, Location]]:
    """Of each function that the file does not define: as it is spelled, and as its library names it."""
    if (semantics := semantics_of(program.language)) is None:
        return []
    own = functions_named(program.code)
    written = (node for node in descendants(program.code) if type(node) is nodes.Call)
    found = [(spelling(node.callee), program.at(node.line)) for node in written if not semantics.has_modules]
    events = survey(program, semantics, notes_calls=True)
    found += [(each.function, each.place) for each in events if type(each) is Mark and each.mark == "call"]
    return [(name.strip("<>"), place) for name, place in dict.fromkeys(found) if name and name not in own]
