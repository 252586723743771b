"""Analysis code that seems to be no step of the study: drafts, generated twins, and copies of other projects."""

import re

from reprolint.analysis.codebase.roles import table
from reprolint.analysis.codebase.scripts import MASTER
from reprolint.analysis.readme import readme_text
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, join, name_of, parents
from reprolint.readers.locks import MANIFESTS_OF
from reprolint.support.patterns import deferred

_LISTED = 3
"""A README that names this many scripts is taken to list the steps."""
_SCRIPT = r"((?<![\w./-])[\w./-]+\.(?:py|r|rmd|qmd|ipynb|do|jl|m|sas))\b"
_NOT_RUN = r"\b(?:do not|don't|never|no need to)(?: need to| have to)? run"
_ALWAYS = r"`?(?! (?:if|unless|until|before|after|without|again|twice|directly|separately|in|on|from|with|as)\b)(?!`)"
_RULING_OUT = (
    deferred(rf"{_NOT_RUN} `?(?:python3? |rscript )?{_SCRIPT}{_ALWAYS}"),
    deferred(rf"{_SCRIPT}[^.:]{{0,200}}?(?:{_NOT_RUN} it|(?:need|should|must) not be run)\b{_ALWAYS}"),
)


def steps_among(project: Project, scripts: list[str]) -> list[str]:
    """Without what is left over, and the top folders of which a README that lists the steps says nothing."""
    own = [path for path in scripts if not is_left_over(project, path)] or scripts
    text = _readme_text(project)
    named = [path for path in own if name_of(path).lower() in text]
    if len(named) < _LISTED:
        return own
    tops = {path.partition("/")[0] for path in own if "/" in path} - {path.partition("/")[0] for path in named}
    unnamed = {top for top in tops if top.lower() not in text}
    return [path for path in own if path.partition("/")[0] not in unnamed]


def is_left_over(project: Project, path: str) -> bool:
    flags, name = re.VERBOSE | re.IGNORECASE, name_of(path).lower()
    is_named = re.search(table()["left-over-folders"], path, flags) or (
        re.fullmatch(table()["left-over-files"], name, flags) and name not in _readme_text(project)
    )
    is_borrowed = any("/" in folder and _is_a_project(project, folder) for folder in parents(path))
    is_ruled_out = any(f"/{path.lower()}".endswith(f"/{each}") for each in _ruled_out(project))
    return bool(is_named) or is_borrowed or is_ruled_out or _is_purled(project, path) or _is_loose(project, path)


@derived
def _readme_text(project: Project) -> str:
    return readme_text(project).lower()


@derived
def _ruled_out(project: Project) -> set[str]:
    """The scripts that the README says not to run, as it writes them."""
    text = " ".join(_readme_text(project).split())
    return {found[1].removeprefix("./") for pattern in _RULING_OUT for found in pattern.finditer(text)}


@derived
def _is_a_project(project: Project, folder: str) -> bool:
    return any(project.exists(f"{folder}/{name}") for name in table()["borrowed-markers"])


def _is_purled(project: Project, path: str) -> bool:
    """knitr has cut it out of the document of the same name."""
    return path.endswith(".R") and project.exists(f"{path}md") and (project.text(path) or "").startswith("## ----")


def _is_loose(project: Project, path: str) -> bool:
    """It lies among the sources of a Julia package, and is neither a part of it, nor a user of it, nor named."""
    folder, name = folder_of(path), name_of(path)
    if not path.endswith(".jl") or name_of(folder) != "src":
        return False
    if name[0].isdigit() or MASTER.search(name) or name.lower() in _readme_text(project):
        return False
    manifest = project.read_any(join(folder, "../Project.toml") or "", MANIFESTS_OF["julia"])
    own = (manifest and manifest.name) or ""
    module = project.text(f"{folder}/{own}.jl") or ""
    return "include(" in module and name not in module and own not in (project.text(path) or "")
