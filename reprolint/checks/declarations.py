"""What the repository says of its own reproducibility."""

from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.model.location import Location
from reprolint.model.results import Declaration, Finding, Result
from reprolint.project import Project
from reprolint.readers.prose import FORMATS

_ABOUT_SOMETHING_ELSE = ("vendored", "shelved", "test", "output", "web")


def check(project: Project) -> Iterator[Result]:
    # Prose changes no gate, so a file that is unreadable or untracked is no fault of the audit.
    aside = project.under(project.settings)
    role = codebase(project).role
    for path, prose in aside.read_all(FORMATS, project.matching(FORMATS)).items():
        if role(path) in _ABOUT_SOMETHING_ELSE:
            continue
        for phrase, line in prose.absolutes:
            yield Finding("overclaim", f'"{phrase}" promises more than any level secures', Location(path, line))
        for level, line in prose.levels:
            yield Declaration(level, Location(path, line))
