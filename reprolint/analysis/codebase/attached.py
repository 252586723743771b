"""R packages that the analysis gets without asking: from .Rprofile, ProjectTemplate's settings or Rcpp's attributes."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.roles import table
from reprolint.facts.code import Need, Program
from reprolint.project import Project
from reprolint.project.paths import folder_of, is_within, join, name_of, parents
from reprolint.readers.text import line_at
from reprolint.support.patterns import deferred

_ATTACHES = deferred(r"(?m)^(?:suppress\w+\()*library\([\"']?([\w.]+)")
_LIBRARIES = deferred(r"(?m)^libraries:(.*(?:\n[ \t].*)*)")
_LOADS_THEM = deferred(r"(?im)^load_libraries: *(true|on)")
_DEPENDS = deferred(r"(?m)^// *\[\[Rcpp::depends\(([^)]*)\)")


def attached_by_settings(project: Project) -> Iterator[Program]:
    """One program for each such file, with its needs alone."""
    code = codebase(project)
    in_r = [program for program in code.analysis if program.language == "r"]
    sources = {program.path: _DEPENDS for program in code.analysis if program.language == "c++" and in_r}
    for path in (program.path for program in code.setup if name_of(program.path).lower() == ".rprofile"):
        if any(is_within(program.path, folder_of(path)) for program in in_r):
            sources[path] = _ATTACHES
    for program in (each for each in in_r if any(need.name == "ProjectTemplate" for need in each.needs)):
        for path in filter(None, (join(folder, "config/global.dcf") for folder in parents(program.path))):
            if _LOADS_THEM.search(project.text(path) or ""):
                sources[path] = _LIBRARIES
    for path, pattern in sources.items():
        text = project.text(path) or ""
        needs = tuple(
            Need(name, line_at(text, found.start()))
            for found in pattern.finditer(text)
            for name in re.findall(r"[A-Za-z][\w.]*", found[1])
            if name not in table()["chore-packages"]
        )
        if needs:
            yield Program(path, "r", needs=needs)
