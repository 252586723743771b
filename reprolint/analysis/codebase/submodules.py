"""Whether a submodule, whose files are never seen, may hold code."""

import re

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.roles import table
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.modules import local_modules
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred

_CODE = r"\.(py|r|rmd|qmd|rnw|ipynb|jl|do|ado|sh|smk|nf|mk)\b|/(requirements|environment|renv|dockerfile|snakefile)"
_ENTERS = r"cd|pushd|-C|-e|install\w*|setwd|chdir|load_all|pythonpath\S*|path\.(append|insert)"
_INSTRUCTIONS = deferred(
    r"(makefile|snakefile|justfile|dockerfile|\.(sh|mk|smk|nf|ya?ml|toml)|requirements[^/]*\.txt)$", re.IGNORECASE
)


def is_material(project: Project, path: str) -> bool:
    """It is named as data or a paper, and nothing imports from it, names a script in it, enters it or installs it."""
    name, code = name_of(path), codebase(project)
    if not re.search(table()["material"], path.lower()) or re.search(table()["not-material"], name.lower()):
        return False
    if any(name.replace("-", "_") in need.name.split(".") for program in code.analysis for need in program.needs):
        return False
    loaded = (written for program in code.analysis for written, _ in (*program.includes, *program.search_paths))
    if any(name in written.split("/") for written in loaded):
        return False
    folder = rf"(?<![\w-]){re.escape(name)}"
    runs = re.compile(
        rf"{folder}(?=/)[\w./-]*?({_CODE})|(?<![\w-])({_ENTERS})[ =(\"']+[\w./-]*?{folder}/?(?![\w./-])", re.IGNORECASE
    )
    files = (file for file in project.paths if code.is_own_code(file) or _INSTRUCTIONS.search(file))
    return not any(runs.search(project.text(file) or "") for file in files)


def imported_from(project: Project, path: str) -> Location | None:
    """Where the analysis loads the submodule's code from its folder. One that is installed is a matter for the lock."""
    name = name_of(path)
    for program in codebase(project).analysis:
        named = (each for each in program.needs if each.use == "required" and name in each.name.split("."))
        for need in (each for each in named if local_modules(project, program, each) is not None):
            return program.at(need.line)
    return None
