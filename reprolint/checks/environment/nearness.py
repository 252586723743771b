"""Which of many definitions could be meant for a body of code."""

from collections import defaultdict

from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.sources import definitions
from reprolint.checks.packages.coverage import Covered
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, parents

_OTHERS = 3


def near(project: Project, code: Covered) -> list[Definition]:
    """Those that install its lock, run its files, or lie in a folder above them. Else the first few."""
    paths = [*code.lock_paths, *(program.path for program in code.programs)]
    keys = {*paths, *(f"{folder}/" for path in paths for folder in parents(path))}
    numbers = sorted({number for key in keys for number in _by_path(project).get(key, ())})
    return [definitions(project)[number] for number in numbers] or list(definitions(project)[:_OTHERS])


@derived
def _by_path(project: Project) -> dict[str, list[int]]:
    found = defaultdict(list)
    for number, each in enumerate(definitions(project)):
        installed = (file.path for installation in (*each.building, *each.starting) for file in installation.files)
        run = (program.path for command in each.analysis for program in command.programs)
        for key in {*installed, *run, f"{folder_of(each.location.path)}/"}:
            found[key].append(number)
    return found
