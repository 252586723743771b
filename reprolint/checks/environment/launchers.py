"""Programs that start the analysis in an environment of their own, which the lock was not installed into."""

from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition, may_need_packages
from reprolint.checks.packages.coverage import Covered
from reprolint.checks.packages.manifests import all_manifests
from reprolint.commands.installs import Installation
from reprolint.commands.model import Command
from reprolint.commands.wrappers import AS_SCRIPT, launcher_is
from reprolint.model.results import Finding
from reprolint.project.paths import folder_of, join, name_of


def other_launchers(definition: Definition, restores: list[Installation], code: Covered) -> Iterator[Finding]:
    assert code.lock
    path = code.lock.location.path
    for command in (each for each in definition.analysis if may_need_packages(each, code.language)):
        if message := _why_elsewhere(definition, command, restores, path):
            remedy = "Start the analysis in the environment that the lock is installed into."
            related = (restores[-1].location,)
            yield Finding("analysis-in-other-interpreter", message, command.location, remedy, path, related=related)
            return


def _why_elsewhere(definition: Definition, command: Command, restores: list[Installation], path: str) -> str | None:
    if all(each.is_passing and each.command.words not in command.launchers for each in restores):
        return f"{path} is installed only for another command, and not for this one"
    if not command.launchers or "/" in (command.interpreter or command.words[0]):
        return None
    words = command.launchers[-1]
    tool = name_of(words[0])
    filling = {name_of(words[0]) for each in restores for words in (each.command.words, *each.command.launchers)}
    is_apart = launcher_is(words, "apart") or AS_SCRIPT in words or (launcher_is(words, "owns") and tool not in filling)
    is_supplied = any(each.is_passing and each.command.words == words for each in restores)
    if not is_supplied and (is_apart or _solves_a_project(definition, words, restores)):
        return f"`{tool}` starts the analysis in an environment of its own, which {path} is not installed into"
    return None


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
    )
