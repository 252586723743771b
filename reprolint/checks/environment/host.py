"""Scripts that start the environment, and then run a part of the analysis outside it."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from reprolint.checks.environment.choice import Judgement
from reprolint.checks.environment.sources import definitions
from reprolint.checks.packages.coverage import calls_for_lock
from reprolint.commands.entry import local_traces
from reprolint.commands.model import Image
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project


def run_on_the_host(project: Project, chosen: Sequence[Judgement]) -> Iterator[Finding]:
    bodies = [each.code for each in chosen if each.code and each.standing[1] == 2]
    needing = {each.path for code in bodies for each in code.programs if calls_for_lock(project, code.language, each)}
    if not needing:
        return
    inside = {
        program.path for each in definitions(project) for command in each.analysis for program in command.programs
    }
    recipes = {each.definition.recipe.path for each in chosen if each.definition.recipe}
    names = {each.definition.name.resolved for each in chosen if each.definition.name}

    def is_ours(image: Image) -> bool:
        return image.recipe.path in recipes if image.recipe else bool(image.name and image.name.resolved in names)

    found: dict[Location, str] = {}
    for trace in local_traces(project):
        for command in dropwhile(lambda each: not any(is_ours(started.image) for started in each.started), trace):
            paths = needing.intersection(program.path for program in command.programs) - inside
            # Code that is written into the line itself is mostly a chore.
            paths.discard(command.location.path)
            if paths and not (command.container or command.shell or command.launchers or command.skippable):
                found.setdefault(command.location, min(paths))
    for place, path in found.items():
        message = f"{path} is run on the machine itself, and not in the container that was started before it"
        yield Finding("analysis-after-container", message, place, subject=path)
