"""Facts to findings. A check is a function from the project to its results, and is listed here."""

from reprolint.analysis.codebase import codebase
from reprolint.checks import (
    data,
    declarations,
    environment,
    exposure,
    packages,
    preflight,
    readme,
    records,
    seeds,
    source,
    verification,
)
from reprolint.checks.guard import Guarded
from reprolint.model.results import Result
from reprolint.model.terms import LAYERS
from reprolint.project import Project

_VERSIONED = Guarded(source.check_versioned, "versioning", rung="L0")

CHECKS = (
    _VERSIONED,
    Guarded(packages.check, "packages", ("packages",), "L1"),
    Guarded(environment.check, "the environment", ("system", "runtime"), "L2"),
    Guarded(preflight.check, "the run"),
    Guarded(readme.check, "the README"),
    Guarded(seeds.check, "seeds", ("code", "nondeterminism")),
    Guarded(exposure.check, "exposures", ("hardware", "numerics", "session", "code", "nondeterminism")),
    Guarded(declarations.check, "declared levels"),
    Guarded(records.check, "records"),
    Guarded(verification.check, "CI jobs", rung="L3"),
    Guarded(data.check, "data", ("data",)),
    # These two report on the files that the others asked for, so they come last.
    Guarded(source.check_uncommitted, "uncommitted changes"),
    Guarded(source.check_unread, "unread files", rung="L1"),
)


def _find_code(project: Project) -> tuple[()]:
    codebase(project)
    return ()


def run_checks(project: Project) -> list[Result]:
    if cut_short := Guarded(_find_code, "which files are analysis code", tuple(LAYERS), "L1")(project):
        return [*_VERSIONED(project), *cut_short]
    return [result for check in CHECKS for result in check(project)]
