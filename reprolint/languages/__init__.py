"""Readers of source code. Each file gives one program for each language in it."""

from collections.abc import Sequence
from importlib import import_module

from reprolint.facts.code import Program, Snippet
from reprolint.languages.pipelines import NEXTFLOW_FILES, SNAKEMAKE_FILES
from reprolint.languages.unanalysed import PATTERNS as UNANALYSED
from reprolint.readers.formats import MEGABYTE, Format

SNAKEMAKE: Format[tuple[Program, ...]] = Format("languages.pipelines.snakemake.syntax:read_program", SNAKEMAKE_FILES)
NEXTFLOW: Format[tuple[Program, ...]] = Format("languages.pipelines.nextflow.processes:read_programs", NEXTFLOW_FILES)

FORMATS: tuple[Format[tuple[Program, ...]], ...] = (
    Format("languages.scripts:read_python", ("*.py", "*.pyw", "*.ipy")),
    Format("languages.scripts:read_r", ("*.r", ".rprofile")),
    Format("languages.scripts:read_julia", ("*.jl",)),
    Format("languages.scripts:read_stata", ("*.do", "*.doh", "*.ado", "*.mata")),
    Format("languages.notebook:read", ("*.ipynb",), limit=256 * MEGABYTE),
    Format(
        "languages.literate:read",
        ("*.rmd", "*.rmarkdown", "*.qmd", "*.rnw", "*.snw", "*.rhtml", "*.rtex", "*.rpres", "*.pmd", "*.jmd", "*.org"),
    ),
    SNAKEMAKE,
    NEXTFLOW,
    Format("languages.unanalysed:read", UNANALYSED),
)
OUTLINES = (Format[tuple[Program, ...]]("languages.python.outline:read", ("*.py",)), *FORMATS)
"""For code of which only the needs, installs and shell lines matter: its bodies and definitions may be left out."""
MYST: Format[tuple[Program, ...]] = Format("languages.scripts:read_markdown", ("*.md",))
"""Not in FORMATS, since nearly every Markdown file is prose."""
MAIN_GUARD: Format[int] = Format("languages.scripts:main_guard")
"""The line of a Python script at which an import of it stops."""

_LANGUAGES = {"python": "python", "r": "r", "julia": "julia", "stata": "stata"}
"""The package that reads each language. It has `read_snippets(path, snippets) -> Program`."""


def read_snippets(language: str, path: str, snippets: Sequence[Snippet]) -> Program:
    """One program from pieces of code that run one after another."""
    if language not in _LANGUAGES:
        return Program(path, language, size=sum(snippet.text.count("\n") + 1 for snippet in snippets), analysed=False)
    program: Program = import_module(f"{__name__}.{_LANGUAGES[language]}").read_snippets(path, snippets)
    return program
