"""Scientific programs that the scripts of the analysis start, such as samtools, and that no lock holds."""

from collections.abc import Iterable, Iterator, Sequence

from reprolint.analysis.codebase.inline import is_in_a_chore, is_script_of_the_analysis
from reprolint.analysis.codebase.usage import pipeline_traces
from reprolint.checks.packages.coverage import Judged
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.readers.environments import RECIPES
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


def _not_supplied(project: Project, groups: Sequence[Judged], programs: Iterable[str]) -> list[str]:
    locks = [each.candidate.lock for group in groups for each in (group, *group.others) if each.candidate]
    names = [entry.name for lock in locks for entry in lock.entries if entry.pin]
    names += [package.name for lock in locks if lock.profile for package in lock.profile.packages]
    # What a recipe installs is judged with the system layer.
    recipes = "\n".join(project.text(path) or "" for path in project.matching(RECIPES)).lower()
    unlocked = (program for program in programs if not may_hold_program(names, program))
    return [program for program in unlocked if not any(name in recipes for name in packages_with_program(program))]
