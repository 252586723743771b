"""What a Quarto project sets for all the documents below a folder."""

from __future__ import annotations

import posixpath
from contextlib import suppress
from typing import TYPE_CHECKING

from reprolint.facts.code import Program
from reprolint.project.paths import folder_of, join, parents
from reprolint.readers.formats import Format
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.support.patterns import deferred

if TYPE_CHECKING:
    from reprolint.project import Project

DOCUMENT_READER = "languages.literate:read"
_READERS: dict[tuple[bool, bool], Format[tuple[Program, ...]]] = {
    (False, False): Format("languages.literate:read_unevaluated"),
    (True, True): Format("languages.literate:read_tolerant"),
    (False, True): Format("languages.literate:read_unevaluated_and_tolerant"),
}
"""By what the project sets for `eval` and `error`. Facts are kept under their reader's name."""

_FOLDER_FILES = ("_metadata.yml", "_metadata.yaml")
_PROJECT_FILES = ("_quarto.yml", "_quarto.yaml")
_IN_THE_PROJECT = deferred(r"""(?m)^[^#\n]*\bexecute-dir: *["']?project""")


def reader_in_its_project(project: Project, path: str) -> Format[tuple[Program, ...]] | None:
    """The nearest file that sets an option decides. Quarto reads none of them outside a project."""
    options: dict[str, bool] = {}
    for folder in parents(path) if path.lower().endswith(".qmd") else ():
        for name in (*_FOLDER_FILES, *_PROJECT_FILES):
            if (file := join(folder, name)) and project.exists(file):
                options = _settings(project.text(file) or "") | options
                if name in _PROJECT_FILES:
                    return _READERS.get((options.get("eval", True), options.get("error", False)))
    return None


def folder_of_document(project: Project, path: str) -> str:
    """Where its code runs: in its own folder, unless its Quarto project asks for the project's."""
    for folder in parents(path) if path.lower().endswith(".qmd") else ():
        for file in (file for name in _PROJECT_FILES if project.exists(file := posixpath.join(folder, name))):
            return folder if _IN_THE_PROJECT.search(project.text(file) or "") else folder_of(path)
    return folder_of(path)


def _settings(text: str) -> dict[str, bool]:
    if not any(word in text for word in ("eval", "enabled", "error")):
        return {}
    from reprolint.languages.literate.header import default_options
    from reprolint.languages.literate.options import truth
    from reprolint.readers.yaml_tree import read_yaml

    with suppress(MalformedError, UnreadableError):
        return {key: truth(written) is not False for key, written in default_options(read_yaml(text)).items()}
    return {}
