"""Programs that start the analysis in an environment of their own, which the lock was not installed into."""

from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition
from reprolint.checks.packages.coverage import Covered
from reprolint.checks.packages.manifests import all_manifests
from reprolint.commands.installs import Installation
from reprolint.commands.wrappers import AS_SCRIPT, launcher_is
from reprolint.model.results import Finding
from reprolint.project.paths import folder_of, join, name_of


def other_launchers(definition: Definition, restores: list[Installation], code: Covered) -> Iterator[Finding]:
    assert code.lock
    path = code.lock.location.path
    filling = {name_of(words[0]) for each in restores for words in (each.command.words, *each.command.launchers)}
    for command in definition.analysis:
        if not (command.launchers and any(program.language == code.language for program in command.programs)):
            continue
        words = command.launchers[-1]
        tool = name_of(words[0])
        is_apart = launcher_is(words, "apart") or AS_SCRIPT in words
        is_unfilled = launcher_is(words, "owns") and tool not in filling
        if is_apart or is_unfilled or _solves_a_project(definition, words, restores):
            message = f"`{tool}` starts the analysis in an environment of its own, which {path} is not installed into"
            remedy = f"Start the analysis without `{tool}`, or commit a lock that it reads."
            related = (restores[-1].location,)
            yield Finding("analysis-in-other-interpreter", message, command.location, remedy, path, related=related)
            return


def _solves_a_project(definition: Definition, launcher: tuple[str, ...], restores: list[Installation]) -> bool:
    """`uv run` chooses versions for a pyproject.toml that has no lock. With no project, it takes what is there."""
    project = definition.project
    return any(
        each.command.words == launcher
        and all(each is not restore for restore in restores)
        and any(
            not project.exists(lock.path)
            and (manifest := all_manifests(project, "python").get(join(folder_of(lock.path), "pyproject.toml") or ""))
            and manifest.entries
            for lock in each.files
        )
        for each in definition.starting
        if each.is_launcher
    )
