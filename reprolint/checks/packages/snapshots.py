"""Dated snapshots that code and recipes name, as locks."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.in_context import dated_installs
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.ecosystems import ECOSYSTEMS
from reprolint.checks.packages.scope import governed_folder
from reprolint.checks.packages.uses import loaded_by
from reprolint.commands.entry import recipe_image
from reprolint.commands.installs import installations
from reprolint.facts.code import Install, Program
from reprolint.facts.environments import Recipe, Run, Variable
from reprolint.facts.locks import Entry, Lock
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.modules import included_files
from reprolint.project.paths import is_within
from reprolint.readers.environments import RECIPES
from reprolint.readers.locks.snapshots import (
    MRAN_CLOSED,
    dated_mirror,
    dated_snapshot,
    debian_snapshot_date,
    is_live_cran,
)
from reprolint.support.patterns import deferred
from reprolint.tables.dependencies import required_by
from reprolint.tables.names import distributions_of, is_recommended

_DEBIAN_NAMES = {"r": re.compile(r"r-(?:cran|bioc)-(.+)"), "python": re.compile(r"python3?-(?!dev$|pip$|venv$)(.+)")}
_VARIABLE = deferred(r"\$\{?(\w+)\}?")


def snapshots(project: Project, language: str) -> Iterator[Candidate]:
    code = codebase(project)
    own_recipes = project.matching(RECIPES)
    recipes = project.read_all(RECIPES, (path for path in own_recipes if code.role(path) != "vendored")).values()
    programs = [each for each in (*code.analysis, *code.shelved, *code.setup) if each.language == language]
    found = [_of_debian(project, recipe, language, programs) for recipe in recipes]
    if language == "r":
        found += [
            *(_of_recipe(each) for each in recipes if not _leaves_a_hole(project, each, programs)),
            *(_of_session(project, each) for each in programs),
            *_of_named_packages(project, programs),
        ]
    # Many scripts often name the same snapshot, which is one lock.
    alike = defaultdict(list)
    for lock in filter(None, found):
        if (folder := governed_folder(project, lock.location.path)) is not None:
            alike[folder, replace(lock, location=Location(""))].append(lock)
    sessions = [{each.path, *(path for path, _ in included_files(project, each))} for each in programs if alike]
    for (folder, _), locks in alike.items():
        paths = tuple(dict.fromkeys(place.path for place in _places(locks)))
        # A file that runs one of these, and all else that it runs, share the session that has the snapshot.
        named = set(paths)
        sharing = frozenset(path for session in sessions if not named.isdisjoint(session) for path in session)
        # No one of several scripts holds the whole list.
        title = "the set that groundhog loads" if locks[0].tool == "groundhog" and len(paths) > 1 else ""
        yield Candidate(locks[0], language, paths, folder, sharing, name=title)


def _places(locks: list[Lock]) -> list[Location]:
    return [lock.location for lock in locks] + [entry.location for entry in locks[0].entries]


def _is_closed(install: Install) -> bool:
    """The R reader names a snapshot on a mirror that has closed by its address."""
    return "://" in (install.name or "")


def _of_session(project: Project, program: Program) -> Lock | None:
    addresses = program.marked("mirror")
    # R takes the newest version that any of its repositories has.
    if any(is_live_cran(text) and line == addresses[-1][1] for text, line in addresses):
        return None
    for install in dated_installs(project, program):
        if install.pin and (install.name is None or _is_closed(install)):
            return dated_snapshot(install.pin, program.at(install.line), MRAN_CLOSED if _is_closed(install) else None)
    # The R reader knows the public mirrors. An institution can keep its own.
    return next(filter(None, (dated_mirror(text, program.at(line)) for text, line in addresses)), None)


def _texts(recipe: Recipe) -> Iterator[tuple[str, Location]]:
    """What a recipe runs or leaves set, with its variables filled in."""
    variables: dict[str, str] = {}
    for step in (step for stage in recipe.stages for step in stage.instructions):
        if isinstance(step, Variable):
            variables[step.name] = step.value
        if isinstance(step, Run) or (isinstance(step, Variable) and not step.build_only):
            text = step.script if isinstance(step, Run) else step.value
            yield _VARIABLE.sub(lambda found: variables.get(found[1], found[0]), text), step.location


def _of_recipe(recipe: Recipe) -> Lock | None:
    return next(filter(None, (dated_mirror(text, location) for text, location in _texts(recipe))), None)


def _leaves_a_hole(project: Project, recipe: Recipe, programs: list[Program]) -> bool:
    """The recipe restores a lock, so its mirror supplies only what that lists and what the recipe names."""
    text = "\n".join(text for text, _ in _texts(recipe))
    if "renv::restore" not in text or re.search(r"install_deps|install_local|hydrate|renv::install\(\)", text):
        return False
    locks = (project.text(path) or "" for path in project.paths if path.endswith("renv.lock"))
    named = {
        *re.findall(r"[\w.]+", text),
        *(name for lock in locks for name in re.findall(r'"Package": *"(.+?)"', lock)),
    }
    needed = (
        each
        for program in programs
        if codebase(project).role(program.path) == "analysis"
        for each in loaded_by(project, program)
    )
    return any(each.use == "required" and each.name not in named and not is_recommended(each.name) for each in needed)


def _of_debian(project: Project, recipe: Recipe, language: str, programs: list[Program]) -> Lock | None:
    """A dated Debian or Ubuntu mirror supplies the packages that the recipe installs from it afterwards."""
    dated = ((day, location) for text, location in _texts(recipe) if (day := debian_snapshot_date(text)))
    day, location = next(dated, (None, None))
    if not day or not location or not (image := recipe_image(project, recipe.path)):
        return None
    # Debian writes R names in lower case.
    spelt = {need.name.lower(): need.name for program in programs for need in program.needs}
    ecosystem = ECOSYSTEMS[language].id
    entries = [
        Entry(name, ecosystem, installation.location, day)
        for command in image.build
        for installation in installations(command)
        if installation.system and not _precedes(command.location, location)
        for requested in installation.packages
        if (name := _from_debian(requested.name or "", language, spelt))
    ]
    if not entries:
        return None
    return Lock(location, "dated Debian snapshot", "apt", (language,), _with_dependencies(entries), "solved")


def _precedes(place: Location, other: Location) -> bool:
    return place.path == other.path and place.order < other.order


def _from_debian(package: str, language: str, spelt: dict[str, str]) -> str | None:
    match = _DEBIAN_NAMES[language].fullmatch(package) if language in _DEBIAN_NAMES else None
    if not match:
        return None
    name = spelt.get(match[1], match[1])
    return next(iter(distributions_of(name)), name) if language == "python" else name


def _of_named_packages(project: Project, programs: list[Program]) -> Iterator[Lock]:
    """Snapshots that supply only the packages asked of them, as groundhog does: one lock for each folder."""
    asked: dict[str, list[Entry]] = defaultdict(list)
    for program in programs:
        for install in dated_installs(project, program):
            folder = governed_folder(project, program.path)
            if install.name and not _is_closed(install) and folder is not None:
                asked[folder].append(Entry(install.name, "cran", program.at(install.line), install.pin))
    by_groundhog = any(need.name == "groundhog" for program in programs for need in program.needs)
    tool, kind = ("groundhog", "groundhog snapshot") if by_groundhog else ("cran-snapshot", "dated CRAN snapshot")
    for folder, own in asked.items():
        above = (entry for other, entries in asked.items() if is_within(folder, other) for entry in entries)
        yield Lock(
            own[0].location, kind, tool, ("r",), _with_dependencies(list(dict.fromkeys((*own, *above)))), "solved"
        )


def _with_dependencies(entries: list[Entry]) -> tuple[Entry, ...]:
    seen = {entry.name for entry in entries}
    for entry in entries:
        needs = sorted((required_by(entry.name, None, entry.ecosystem) or frozenset()) - seen) if entry.pin else []
        seen.update(needs)
        # The list grows as it is walked, so that what these need is added too.
        entries.extend(Entry(need, entry.ecosystem, entry.location, entry.pin, indirect=True) for need in needs)
    return tuple(entries)
