"""What the Julia code that a command runs installs, and for which project."""

import posixpath
from collections.abc import Iterator, Sequence

from reprolint.commands.installs.model import Installation, absolute, caught, files_at, requested
from reprolint.commands.model import Command
from reprolint.commands.view import View
from reprolint.interpreter.events import Event, Install, Mark, SearchPath
from reprolint.languages import installs_among
from reprolint.project import Project

_VERSIONS = tuple(f"1.{minor}" for minor in range(20))
_MANIFESTS = ("JuliaManifest.toml", "Manifest.toml", *(f"Manifest-v{version}.toml" for version in _VERSIONS[10:]))


def julia_installations(command: Command, events: Sequence[Event], project: Project | None) -> Iterator[Installation]:
    depot = absolute(command, command.variables.get("JULIA_DEPOT_PATH", "").partition(":")[0] or "~/.julia")
    folders = started_in(command) or [f"{depot}/environments/v{version}" for version in _VERSIONS]
    for event in events:
        for each in installs_among("julia", [event]) if type(event) is Install else ():
            named = () if each.over_lock else (requested(each),)
            yield Installation(
                "Pkg", "julia", command, event.place, packages=named, resolves=each.over_lock, folder=depot
            )
        if type(event) is SearchPath and event.function == "Pkg.activate":
            folders = [_folder(event.path.absolute)]
        elif type(event) is Mark and event.mark == "activates":
            folders = _upwards(posixpath.dirname(f"{View(project, command).top}/{event.place.path}"))
        elif type(event) is Mark and event.mark == "restores":
            found = ([f"{folder}/{name}" for name in _MANIFESTS] for folder in folders)
            held = ([path for path in paths if _is_there(command, path, project)] for paths in found)
            paths = next(filter(None, held), [f"{folders[0]}/Manifest.toml"])
            files = files_at(command, paths, project)
            yield Installation(
                "Pkg", "julia", command, event.place, files, tuple(paths), folder=depot, caught=caught(event)
            )


def _is_there(command: Command, path: str, project: Project | None) -> bool:
    return any(project and project.exists(file.path) for file in files_at(command, [path], project))


def started_in(command: Command) -> list[str]:
    """The folders that may hold the active project, nearest first. None are given for the default environment."""
    flags = (word.partition("=")[2] or "@." for word in command.words if word.partition("=")[0] == "--project")
    written = next(flags, command.variables.get("JULIA_PROJECT", ""))
    if written == "@.":
        return _upwards(command.cwd)
    return [_folder(absolute(command, written))] if written and not written.startswith("@") else []


def _folder(path: str) -> str:
    return posixpath.dirname(path) if path.endswith(".toml") else path


def _upwards(folder: str) -> list[str]:
    parts = folder.rstrip("/").split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts), 0, -1)]
