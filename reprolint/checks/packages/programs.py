"""Scientific programs that the analysis starts or calls, such as samtools, and that no lock holds."""

import re
from collections.abc import Iterable, Iterator, Sequence

from reprolint.analysis.codebase.usage import pipeline_traces
from reprolint.analysis.inline import is_in_a_chore, is_script_of_the_analysis
from reprolint.checks.packages.coverage import Judged
from reprolint.checks.packages.uses import loaded_by
from reprolint.checks.profiles import declared
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.readers.environments import RECIPES
from reprolint.readers.locks import LOCKS_OF
from reprolint.support.resources import library_table
from reprolint.tables.programs import is_scientific, may_hold_program, packages_with_program


def check_programs(project: Project, groups: Sequence[Judged]) -> Iterator[Finding]:
    started: dict[str, Location] = {}
    for command in (command for trace in pipeline_traces(project) for command in trace) if groups else ():
        place = command.location
        is_outside = is_scientific(command.name) and not (command.programs or command.container or command.shell)
        if is_outside and is_script_of_the_analysis(project, place.path) and not is_in_a_chore(project, place):
            started.setdefault(command.name, place)
    if started and (lacking := _not_supplied(project, groups, started)):
        first, *rest = (started[name] for name in lacking)
        message = f"the scripts run {listed(lacking, 3)}, whose version nothing here fixes"
        yield Finding("program-not-locked", message, first, subject="programs", repeats=tuple(dict.fromkeys(rest)))


def check_bridges(project: Project, groups: Sequence[Judged]) -> Iterator[Finding]:
    bridges = library_table("pipelines.yaml")["bridges"]
    loads = (each for group in groups for program in group.programs for each in loaded_by(project, program))
    used = {each.name: each for each in reversed(list(loads)) if each.language == "julia" and each.name in bridges}
    # Such a lock or recipe is no candidate, since no code of its language stands below it.
    paths = (
        [*project.matching((*RECIPES, *LOCKS_OF["python"])), *(p for p in project.paths if p.endswith("CondaPkg.toml"))]
        if used
        else []
    )
    for name, loaded in sorted(used.items()):
        pinned = re.compile(rf"(?i)\b{bridges[name]}(-base)?(\W+version)?[\s\"':=-]+\d+\.\d")
        if loaded.calls_for_lock and not any(pinned.search(project.text(path) or "") for path in paths):
            message = f"{name} calls Python's {bridges[name]}, whose version nothing here fixes"
            remedy = (
                f"Lock {bridges[name]} with conda or pip and point Julia at that Python, or pin it in CondaPkg.toml."
            )
            yield Finding("program-not-locked", message, loaded.location, remedy, name)


def _not_supplied(project: Project, groups: Sequence[Judged], programs: Iterable[str]) -> list[str]:
    locks = [each.candidate.lock for group in groups for each in (group, *group.others) if each.candidate]
    names = [entry.name for lock in locks for entry in lock.entries if entry.pin]
    profiles = [
        *(lock.profile for lock in locks if lock.profile),
        *(each for each in declared(project) if not each.moving),
    ]
    names += [package.name for profile in profiles for package in profile.packages]
    # What a recipe installs is judged with the system layer.
    recipes = "\n".join(project.text(path) or "" for path in project.matching(RECIPES)).lower()
    unlocked = (program for program in programs if not may_hold_program(names, program))
    return [program for program in unlocked if not any(name in recipes for name in packages_with_program(program))]
