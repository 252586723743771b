"""Whether a recipe that names a dated mirror installs all that the analysis loads."""

from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.stock import known
from reprolint.checks.packages.coverage import Covered
from reprolint.checks.packages.installs import installed_by
from reprolint.checks.packages.uses import loaded_by
from reprolint.commands.installs import Installation
from reprolint.facts.images import parse_reference
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.tables.dependencies import is_known, possibly_required_by
from reprolint.tables.names import is_recommended


def beside_the_snapshot(definition: Definition, found: list[Installation], code: Covered) -> Iterator[Finding]:
    lock, project = code.lock, definition.project
    if not (lock and lock.snapshot and definition.recipe and definition.recipe.path == lock.location.path):
        return
    loaded = (each for program in code.programs for each in loaded_by(project, program) if each.language == "r")
    needed = dict.fromkeys(each.name for each in loaded if each.use == "required" and not is_recommended(each.name))
    if absent := _never_installed(definition, found, code, list(needed)):
        message = f"the code loads {listed(absent, 3)}, which {definition.label} is not seen to install"
        remedy = "Add it to the packages that the recipe installs from the dated mirror."
        yield Finding("restore-not-followed", message, lock.location, remedy, absent[0])


def _never_installed(definition: Definition, found: list[Installation], code: Covered, needed: list[str]) -> list[str]:
    """Only where all is in sight: a base with no packages, and installations by names whose needs we know."""
    references = [parse_reference(image.resolved) for image in definition.images]
    names = [package.name or "" for each in found for package in each.packages]
    if (
        not all(reference and reference.path in known("bare-r") for reference in references)
        or any(each.paths or each.projects or not each.packages for each in found)
        or any(command.unfollowed or "dep" in " ".join(command.words).lower() for command in definition.build)
        or any(each.system and any("r-" in p.written for p in each.packages) for each in definition.building)
        or any(program.installs or installed_by(definition.project, program) for program in code.programs)
        or any(need.name in ("pacman", "librarian") for program in code.programs for need in program.needs)
    ):
        return []
    for name in names:
        if not is_known(name, "cran") and not is_recommended(name):
            return []
        names += possibly_required_by(name, "cran").difference(names)
    return [name for name in needed if name not in names]
