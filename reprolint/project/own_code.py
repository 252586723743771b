"""The repository's own Julia modules and Stata programs, and the files that share a session."""

import re
from collections import defaultdict

from reprolint.facts.code import Program
from reprolint.ir.listing import functions_named
from reprolint.languages import FORMATS
from reprolint.project import Project, derived
from reprolint.project.ado import ado_files, is_installed, stem_of
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred
from reprolint.tables.stata import package_of

_DEPOT = deferred(r"(?:^|/)(?:\.julia/|packages/\w+/\w{5}/)")
_PROGRAM = deferred(r"^[ \t]*pr(?:o|og|ogr|ogra|ogram)? +(?:de\w* +)?(?!drop\b)(\w+)", re.MULTILINE)


@derived
def julia_module(project: Project, name: str) -> tuple[str, ...] | None:
    """Julia finds a package or a module on the load path as a file of its name."""
    files = (path for path in _julia_files(project).get(name, ()) if not _DEPOT.search(path))
    opens = re.compile(rf"^\s*(?:@\w+\s+)?(?:bare)?module\s+{re.escape(name)}\b", re.MULTILINE)
    return tuple(path for path in files if opens.search(project.text(path) or "")) or None


@derived
def _julia_files(project: Project) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in project.paths:
        if path.endswith(".jl"):
            found[stem_of(path)].append(path)
    return found


def stata_command(project: Project, name: str) -> tuple[str, ...] | None:
    """The project's own files that define a command."""
    own = [path for path in ado_files(project).get(name, ()) if not is_installed(project, path)]
    defining = _stata_definitions(project).get(name, ())
    return tuple(own or defining or _installed_definitions(project).get(name, ())) or None


@derived
def _installed_definitions(project: Project) -> dict[str, list[str]]:
    """A few packages are do-files, which define their commands when they are run."""
    found = defaultdict(list)
    for path in project.paths:
        if path.endswith(".do") and is_installed(project, path):
            for name in _PROGRAM.findall(project.text(path) or ""):
                if not package_of(name):
                    found[name].append(path)
    return found


@derived
def stata_programs(project: Project) -> tuple[Program, ...]:
    """All the Stata code that is not part of an installed package. Reading it here notes no problem."""
    paths = (path for path in project.paths if name_of(path).lower().endswith((".do", ".doh", ".ado")))
    noted = dict(project.problems)
    found = project.read_all(FORMATS, (path for path in paths if not is_installed(project, path)))
    for path in project.problems.keys() - noted.keys():
        del project.problems[path]
    return tuple(program for programs in found.values() for program in programs)


@derived
def _stata_definitions(project: Project) -> dict[str, list[str]]:
    found = defaultdict(list)
    for program in stata_programs(project):
        for name in functions_named(program.code):
            if not (program.path.endswith(".ado") and package_of(name)):
                found[name].append(program.path)
    return found
