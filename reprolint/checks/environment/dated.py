"""Whether a recipe that names a dated mirror takes the analysis's packages from it."""

from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.stock import known
from reprolint.checks.packages.coverage import Covered
from reprolint.checks.packages.installs import installed_by
from reprolint.checks.packages.uses import loaded_by
from reprolint.commands.installs import Installation
from reprolint.commands.model import Command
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
    dated = [each for each in found if _is_dated(definition, each, found, lock.snapshot)]
    supplied = {package.name for each in dated for package in each.packages}
    for each in (each for each in found if each.ecosystem == "cran" and each.location.path == lock.location.path):
        names = [p.written for p in each.packages if p.name in needed and p.name not in supplied and not p.exact]
        if names:
            message = f"this line installs {listed(names, 3)} without the mirror of {lock.snapshot}"
            remedy = "Set the dated mirror for the whole image, before anything is installed."
            yield Finding("restore-not-followed", message, each.location, remedy, names[0], related=(lock.location,))
            return
    if absent := _never_installed(definition, found, code, list(needed)):
        message = f"the code loads {listed(absent, 3)}, which {definition.label} is not seen to install"
        remedy = "Add it to the packages that the recipe installs from the dated mirror."
        yield Finding("restore-not-followed", message, lock.location, remedy, absent[0])


def _is_dated(definition: Definition, installation: Installation, found: list[Installation], day: str) -> bool:
    """The command has the date, or an earlier one that installs nothing or writes R's settings has."""
    for command in definition.commands:
        if command is installation.command:
            return _names(command, day) or any(day in value for value in command.variables.values())
        only_installs = any(each.command is command for each in found) and "profile" not in " ".join(command.words)
        if _names(command, day) and not only_installs:
            return True
    return True


def _names(command: Command, day: str) -> bool:
    return any(day in text for text in (*command.words, command.input_text.text if command.input_text else ""))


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
