"""What a recipe that names a dated mirror installs without it."""

from collections.abc import Iterator

from reprolint.checks.packages.installs import Installed
from reprolint.commands.entry import recipe_image
from reprolint.commands.installs import installations
from reprolint.commands.model import Command
from reprolint.facts.locks import Lock
from reprolint.project import Project
from reprolint.readers.environments import RECIPES

OWN_MIRROR = "the image's own mirror"


def without_the_mirror(project: Project, snapshot: Lock) -> Iterator[Installed]:
    """A command has the mirror if it names it, or if an earlier one has written it to R's settings."""
    path, day = snapshot.location.path, snapshot.snapshot or ""
    image = recipe_image(project, path) if path in project.matching(RECIPES) else None
    undated: dict[str, Installed] = {}
    is_set = False
    for command in image.build if image else ():
        found = [each for each in installations(command, project) if each.ecosystem == "cran"]
        is_named = _names(command, day)
        is_dated = is_set or is_named or any(day in value for value in command.variables.values())
        for place, package in ((each.location, package) for each in found for package in each.packages):
            if package.name and (is_dated or package.exact):
                undated.pop(package.name, None)
            elif package.name and place.path == path:
                undated[package.name] = Installed(package.name, "r", place, live_mirror=OWN_MIRROR)
        is_lasting = "profile" in " ".join(command.words) or not (found or command.programs)
        is_set = is_set or (is_named and is_lasting)
    return iter(undated.values())


def _names(command: Command, day: str) -> bool:
    return any(day in text for text in (*command.words, command.input_text.text if command.input_text else ""))
