"""What the Julia code that a command runs installs, and for which project."""

import posixpath
from collections.abc import Iterator

from reprolint.commands.installs.model import Installation, Requested, absolute, files_at
from reprolint.commands.model import Cause, Command
from reprolint.facts.code import Call, Constant, Install, Program
from reprolint.facts.texts import UNRESOLVED
from reprolint.project import Project
from reprolint.project.modules import included_files, programs_at
from reprolint.project.values import texts

_VERSIONS = tuple(f"1.{minor}" for minor in range(20))
_MANIFESTS = ("JuliaManifest.toml", "Manifest.toml", *(f"Manifest-v{version}.toml" for version in _VERSIONS[10:]))


def julia_installations(command: Command, started: Program, project: Project | None) -> Iterator[Installation]:
    depot = absolute(command, command.variables.get("JULIA_DEPOT_PATH", "").partition(":")[0] or "~/.julia")
    folders = started_in(command) or [f"{depot}/environments/v{version}" for version in _VERSIONS]
    for program, script, step in _steps(command, started, _script(command, started), project, set()):
        place = program.at(step.line)
        if isinstance(step, Install):
            specifier = f"{'==' if step.source == 'registry' else '@'}{step.pin}" if step.pin else ""
            named = (
                () if step.over_lock else (Requested(step.name, step.name or "a package", specifier, bool(step.pin)),)
            )
            yield Installation("Pkg", "julia", command, place, packages=named, resolves=step.over_lock, folder=depot)
        elif step.function == "Pkg.activate" and step.arguments:
            folders = _activated(command, program, script, step, project)
        elif step.function.endswith("quickactivate"):
            folders = _upwards(posixpath.dirname(script))
        elif step.function in ("Pkg.instantiate", "Pkg.precompile") or _is_typed(step, "instantiate"):
            found = ([f"{folder}/{name}" for name in _MANIFESTS] for folder in folders)
            held = ([path for path in paths if _is_there(command, path, project)] for paths in found)
            paths = next(filter(None, held), [f"{folders[0]}/Manifest.toml"])
            caught = Cause("an error in it is caught", place) if step.caught else None
            files = files_at(command, paths, project)
            yield Installation("Pkg", "julia", command, place, files, tuple(paths), folder=depot, caught=caught)


def _steps(
    command: Command, program: Program, script: str, project: Project | None, seen: set[str]
) -> Iterator[tuple[Program, str, Call | Install]]:
    """In order, through the files that are included. `script` is where the command finds the program."""
    seen.add(script)
    steps: list[tuple[int, Call | Install | str]] = [
        *((each.line, each) for each in (*program.statements(), *program.installs) if isinstance(each, Call | Install)),
        *((line, path) for path, line in (included_files(project, program) if project else ())),
    ]
    for _, step in sorted(steps, key=lambda step: step[0]):
        if not isinstance(step, str):
            yield program, script, step
        elif project:
            # Code in the command's words has no place of its own to start from.
            ways = (posixpath.relpath(step, posixpath.dirname(program.path) or "."), step, posixpath.basename(step))
            for path in (absolute(command, posixpath.dirname(script), way) for way in ways):
                if path not in seen and [file.path for file in files_at(command, [path], project)] == [step]:
                    for included in programs_at(project, step):
                        yield from _steps(command, included, path, project, seen)


def _is_typed(call: Call, verb: str) -> bool:
    return call.function == "@pkg_str" and call.arguments == (Constant(verb),)


def _is_there(command: Command, path: str, project: Project | None) -> bool:
    return any(project and project.exists(file.path) for file in files_at(command, [path], project))


def started_in(command: Command) -> list[str]:
    """The folders that may hold the active project, nearest first. None are given for the default environment."""
    flags = (word.partition("=")[2] or "@." for word in command.words if word.partition("=")[0] == "--project")
    written = next(flags, command.variables.get("JULIA_PROJECT", ""))
    if written == "@.":
        return _upwards(command.cwd)
    return [_folder(absolute(command, written))] if written and not written.startswith("@") else []


def _activated(command: Command, program: Program, script: str, call: Call, project: Project | None) -> list[str]:
    written = texts(project, program, call.arguments[0], None, call.line)[0] if project else UNRESOLVED
    if "__file__" in repr(call.arguments[0]):
        # The path is then given from the repository's root, wherever that was copied to.
        root = script.removesuffix(program.path)
        written = root + written if root.endswith("/") else posixpath.relpath(written, posixpath.dirname(program.path))
    return [_folder(absolute(command, written))]


def _script(command: Command, program: Program) -> str:
    named = (word for word in command.words if (file := command.file(word)) and file.path == program.path)
    return absolute(command, next(named, "_"))


def _folder(path: str) -> str:
    return posixpath.dirname(path) if path.endswith(".toml") else path


def _upwards(folder: str) -> list[str]:
    parts = folder.rstrip("/").split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts), 0, -1)]
