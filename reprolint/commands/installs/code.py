"""What the R, Python or Julia code that a command runs installs."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from reprolint import languages as code
from reprolint.commands.installs.julia import julia_installations
from reprolint.commands.installs.model import Installation, Requested, absolute, files_at, is_on
from reprolint.commands.model import Cause, Command
from reprolint.facts.code import Call, Constant, Install, Items, Program, Value
from reprolint.facts.texts import UNRESOLVED
from reprolint.project import Project
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

_INSTALLERS = {"r": ("R", "cran"), "python": ("pip", "pypi")}
_ACTIVATES_RENV = frozenset({"renv::activate", "renv::load", "renv::init"})
_PROFILE_ACTIVATES = deferred(r"^[^#\n]*(renv/activate\.R|renv::(load|activate)\b)", re.MULTILINE)
_ASSIGNMENT = deferred(r"""^[ \t]*(\w+)\s*=\s*["']?([^"'\n]*)""", re.MULTILINE)


def installations_in_code(command: Command, project: Project | None) -> Iterator[Installation]:
    session = _Session(command, project)
    for program in command.programs:
        yield from (
            julia_installations(command, program, project) if program.language == "julia" else session.run(program)
        )


def activates_renv(project: Project, command: Command) -> bool:
    """Whether R, as the command starts it, switches to the project's own library."""
    switches = (
        command.variables.get(name, "1") for name in ("RENV_CONFIG_AUTOLOADER_ENABLED", "RENV_ACTIVATE_PROJECT")
    )
    if {"--vanilla", "--no-init-file"} & set(command.words) or not all(map(is_on, switches)):
        return False
    profiles = files_at(command, [".Rprofile"], project)
    return any(_PROFILE_ACTIVATES.search(project.text(profile.path) or "") for profile in profiles)


class _Session:
    """One R or Python process: what it has run, and the settings that it has made so far."""

    def __init__(self, command: Command, project: Project | None) -> None:
        self._command = command
        self._project = project
        self._seen: set[str] = set()
        self._folder = command.cwd
        self._settings: dict[str, str] = {}
        self._activated = False

    def run(self, program: Program) -> Iterator[Installation]:
        if program.language not in _INSTALLERS:
            return
        steps: list[tuple[int, Install | Call | str]] = [
            *((install.line, install) for install in program.installs if install.use != "unevaluated"),
            *((line, path) for path, line in program.includes),
            *((call.line, call) for call in _calls(program) if program.language == "r"),
        ]
        for _, step in sorted(steps, key=lambda step: step[0]):
            if isinstance(step, Install):
                yield self._package(program, step)
            elif isinstance(step, Call):
                yield from self._call(program, step)
            else:
                yield from self._include(step)

    def _include(self, written: str) -> Iterator[Installation]:
        if written.endswith("renv/activate.R"):
            self._activated = True
            return
        file = self._command.file(self._path(written))
        if self._project and file and file.path not in self._seen:
            self._seen.add(file.path)
            for program in self._project.read_all(code.FORMATS, [file.path]).get(file.path, ()):
                yield from self.run(program)

    def _package(self, program: Program, install: Install) -> Installation:
        specifier = f"{'==' if install.source == 'registry' else '@'}{install.pin}" if install.pin else ""
        return Installation(
            *_INSTALLERS[program.language],
            self._command,
            program.at(install.line),
            packages=(Requested(install.name, install.name or "a package", specifier, bool(install.pin)),),
            upgrades=install.over_lock and install.use == "required",
        )

    def _call(self, program: Program, call: Call) -> Iterator[Installation]:
        functions = library_table("installers.yaml")["functions"]
        names = [call.function]
        if call.function in ("restore", "activate", "load", "init"):
            names = [f"{need.name}::{call.function}" for need in program.needs if call.function != "load"]
        self._activated |= not _ACTIVATES_RENV.isdisjoint(names)
        if call.function == "Sys.setenv":
            self._settings.update((key, _text(value)) for key, value in call.keywords)
        elif call.function == "setwd":
            self._folder = self._path(_text(call.argument(0, "dir")))
        for name in names:
            if name in functions:
                yield self._listed(program, call, functions[name])

    def _listed(self, program: Program, call: Call, function: Mapping[str, Any]) -> Installation:
        location = program.at(call.line)
        found = Installation(function["tool"], "cran", self._command, location)
        if function.get("upgrade"):
            named = call.argument(0, "packages") if function["tool"] == "renv" else None
            names = [_text(item) for item in (named.values if isinstance(named, Items) else [named]) if item]
            return replace(found, packages=tuple(Requested(n, n) for n in names), upgrades=True, resolves=not names)
        if "list" in function and _text(call.argument(None, "upgrade")).lower() in ("always", "true"):
            return replace(found, upgrades=True, resolves=True)
        if _text(call.argument(None, "packages")):
            # Only a part of the lock.
            return found
        excluded = call.argument(None, "exclude")
        found = replace(found, omits=tuple(map(_text, excluded.values if isinstance(excluded, Items) else [excluded])))
        home = self._path(_text(call.argument(0, "project")).replace(UNRESOLVED, "."))
        variables = self._variables(home)
        given = _text(call.argument(None, "lockfile"))
        if function["tool"] == "renv":
            profile = variables.get("RENV_PROFILE", "default")
            usual = "renv.lock" if profile == "default" else f"renv/profiles/{profile}/renv.lock"
            given = given or self._path(home, variables.get("RENV_PATHS_LOCKFILE", usual))
            found = self._with_renv_library(found, call, home, variables)
        elif "library" in function:
            found = replace(found, folder=self._path(home, function["library"]))
        path = self._path(given) if given else self._path(home, function.get("lock") or function["list"])
        caught = Cause("an error in it is caught", location) if call.caught else None
        return replace(found, files=files_at(self._command, [path], self._project), paths=(path,), caught=caught)

    def _with_renv_library(
        self, found: Installation, call: Call, home: str, variables: Mapping[str, str]
    ) -> Installation:
        if library := _text(call.argument(None, "library")):
            return replace(found, folder=None if UNRESOLVED in library else self._path(library))
        if not (self._activated or (self._project and activates_renv(self._project, self._command))):
            # Outside a project renv restores into R's first library, and copies where it would link.
            return found
        library = variables.get("RENV_PATHS_LIBRARY") or variables.get("RENV_PATHS_LIBRARY_ROOT", "")
        library = library or f"{variables.get('RENV_PATHS_RENV', 'renv')}/library"
        cache = variables.get("RENV_PATHS_CACHE") or f"{variables.get('RENV_PATHS_ROOT', '~/.cache/R/renv')}/cache"
        links = all(is_on(variables.get(f"RENV_CONFIG_CACHE_{name}", "1")) for name in ("SYMLINKS", "ENABLED"))
        return replace(found, folder=self._path(home, library), cache=self._path(home, cache) if links else None)

    def _variables(self, home: str) -> dict[str, str]:
        file = self._command.file(f"{home}/.Renviron")
        text = self._project.text(file.path) if self._project and file else None
        return {**self._command.variables, **dict(_ASSIGNMENT.findall(text or "")), **self._settings}

    def _path(self, *parts: str) -> str:
        return absolute(self._command, self._folder, *parts)


def _calls(program: Program) -> Iterator[Call]:
    """The calls of the top level, and of the functions that it comes to call."""
    uncalled = {definition.name: definition.body for definition in program.definitions}
    bodies = [program.body]
    while bodies:
        for statement in bodies.pop():
            if isinstance(statement, Call) and not any(map(_is_at_a_prompt, statement.guards)):
                bodies.append(uncalled.pop(statement.function, ()))
                yield statement


def _is_at_a_prompt(guard: Value) -> bool:
    return isinstance(guard, Call) and guard.function == "interactive"


def _text(value: Value | None) -> str:
    if value is None or value == Constant(None):
        return ""
    return str(value.value) if isinstance(value, Constant) else UNRESOLVED
