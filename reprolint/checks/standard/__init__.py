"""What the Data and Code Availability Standard asks of a package, beyond a run that nothing stops."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.analysis.outputs import outputs
from reprolint.analysis.readme import readme
from reprolint.checks.packages.coverage import judged
from reprolint.checks.packages.uses import loaded_by
from reprolint.checks.standard.availability import availability
from reprolint.checks.standard.disclosures import personal_columns, secrets
from reprolint.model.location import Location
from reprolint.model.readme import TOPICS, Readme
from reprolint.model.results import Finding, Result
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.project.paths import name_of
from reprolint.readers import office
from reprolint.readers.text import line_at

_SCRIPT = re.compile(r"(?i)(?<![\w.*<{-])\w[\w-]{2,80}\.(?:do|r|rmd|qmd|py|m|jl|sas|ipynb)(?![\w(/.-]\w|\w)")
_WITH_PACKAGES = ("python", "r", "julia")
"""In the others, a need is a command or a function, which a README would not name."""


def check(project: Project) -> Iterator[Result]:
    if not any(program.size or program.shell for program in codebase(project).analysis):
        yield Finding("dcas-no-code", "no source code was found")
    if (found := readme(project)) is None or not (found.fault or found.text.strip()):
        yield Finding("dcas-no-readme", "there is no README with any text in it")
    elif found.fault:
        yield Finding("dcas-readme-unread", f"the file {found.fault}", Location(found.path))
    else:
        yield availability(found.text)
        yield from _against_the_package(project, found)
    yield from secrets(project)
    yield from personal_columns(project)


def _against_the_package(project: Project, found: Readme) -> Iterator[Finding]:
    for topic in (each for each in TOPICS if each not in found.stated):
        yield Finding(
            "dcas-readme-topic", f"it was not seen to say {TOPICS[topic]}", Location(found.path), subject=topic
        )
    names = [name_of(path).lower() for path in (*project.paths, *outputs(project))]
    # A name with spaces is met only by its last word, and Julia's packages are named like scripts.
    named = {
        each[0]: each.start() for each in _SCRIPT.finditer(found.text) if not re.fullmatch(r"[A-Z]\w+\.jl", each[0])
    }
    for name, at in named.items():
        if not any(each.endswith(name.lower()) for each in names) and "://" not in found.text[:at].rpartition(" ")[2]:
            place = Location(
                found.path,
                None if found.path.lower().endswith(tuple(office.TEXT_READERS)) else line_at(found.text, at),
            )
            yield Finding("dcas-readme-names-absent-file", f"it names {name}, which is not here", place, subject=name)
    unlocked = (program for group in judged(project) if group.candidate is None for program in group.programs)
    needed = {
        each.top
        for program in unlocked
        for each in loaded_by(project, program)
        if each.use == "required" and each.language in _WITH_PACKAGES
    }
    if omitted := sorted(name for name in needed if name.lower() not in found.text.lower()):
        yield Finding("dcas-readme-omits-package", f"it does not name {listed(omitted, 8)}", Location(found.path))
