"""Functions that no run calls, and that nothing else names."""

import re

from reprolint.analysis.codebase import codebase
from reprolint.analysis.runs import study
from reprolint.project import Project, derived
from reprolint.readers.text import count_word
from reprolint.support.patterns import deferred

_MAY_CALL = deferred(
    r"\.(md|rst|sh|slurm|sbatch|smk|nf|ya?ml|toml|cfg|gin)$|(makefile|snakefile|namespace|readme[^/]*)$", re.IGNORECASE
)


@derived
def is_dormant(project: Project, function: str) -> bool:
    """It may also be passed as a value, listed in settings or shown in a README.

    A file that only defines functions, in a repository that calls none, is there to be called by hand.
    """
    return bool(function) and study(project).calls_functions and count_word(function, _texts(project)) < 2


@derived
def _texts(project: Project) -> str:
    paths = {program.path for program in codebase(project).analysis}.union(filter(_MAY_CALL.search, project.paths))
    return "\n".join(project.text(path) or "" for path in sorted(paths))
