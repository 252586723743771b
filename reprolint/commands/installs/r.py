"""What the R code that a command runs installs, and into which library."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from reprolint.commands.installs.model import Installation, Requested, absolute, caught, files_at, is_on, requested
from reprolint.commands.model import Command
from reprolint.interpreter.events import ChangeDir, Event, Include, Install, Mark
from reprolint.languages import installs_among
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.support.patterns import deferred

_PROFILE_ACTIVATES = deferred(r"^[^#\n]*(renv/activate\.R|renv::(load|activate)\b)", re.MULTILINE)
_SETS_PROFILE = deferred(r"""^Sys\.setenv\(\s*["']?(RENV_PROFILE)["']?\s*=\s*["']([\w.-]+)""", re.MULTILINE)
_CHOOSES_PROFILE = deferred(r"""^[^#\n]*\bactivate\([^)]*profile\s*=\s*\\?["']([\w.-]+)""", re.MULTILINE)
_ASSIGNMENT = deferred(r"""^[ \t]*(\w+)\s*=\s*["']?([^"'\n]*)""", re.MULTILINE)


def r_installations(command: Command, events: Sequence[Event], project: Project | None) -> Iterator[Installation]:
    session = _Session(command, project)
    for event in events:
        yield from session.after(event)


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
    """One R process, with the settings that it has made so far."""

    def __init__(self, command: Command, project: Project | None) -> None:
        self._command, self._project, self._folder = command, project, command.cwd
        self._settings: dict[str, str] = {}
        self._activated = False

    def after(self, event: Event) -> Iterator[Installation]:
        if type(event) is ChangeDir:
            self._folder = event.path.absolute
        elif type(event) is Include:
            self._activated |= event.path.written.endswith("renv/activate.R")
        elif type(event) is Install or (type(event) is Mark and event.mark == "mirror"):
            for each in installs_among("r", [event]):
                upgrades = each.over_lock and each.use == "required"
                yield Installation(
                    "R", "cran", self._command, event.place, packages=(requested(each),), upgrades=upgrades
                )
        elif type(event) is Mark and event.mark in ("restores", "upgrades"):
            yield self._listed(event)
        elif type(event) is Mark:
            self._activated |= event.mark == "activates"
            self._settings.update(zip(event.texts("name"), event.texts("value"), strict=False))

    def _listed(self, call: Mark) -> Installation:
        found, names = Installation(call.says("tool"), "cran", self._command, call.place), call.texts("only")
        if call.mark == "upgrades":
            return replace(found, packages=tuple(Requested(n, n) for n in names), upgrades=True, resolves=not names)
        if _text(call, "upgrade").lower() in ("always", "true"):
            return replace(found, upgrades=True, resolves=True)
        if names:
            # Only a part of the lock.
            return found
        found = replace(found, omits=tuple(call.texts("exclude")))
        home = self._path(_text(call, "project").replace(HOLE, "."))
        variables, given = self._variables(home, call.place), _text(call, "lockfile")
        if call.says("tool") == "renv":
            profile = variables["RENV_PROFILE"]
            usual = "renv.lock" if profile == "default" else f"renv/profiles/{profile}/renv.lock"
            given = given or self._path(home, variables.get("RENV_PATHS_LOCKFILE", usual))
            found = self._with_renv_library(found, call, home, variables)
        elif call.says("library"):
            found = replace(found, folder=self._path(home, call.says("library")))
        path = self._path(given) if given else self._path(home, call.says("lock"))
        return replace(found, files=files_at(self._command, [path], self._project), paths=(path,), caught=caught(call))

    def _with_renv_library(
        self, found: Installation, call: Mark, home: str, variables: Mapping[str, str]
    ) -> Installation:
        if library := _text(call, "library"):
            return replace(found, folder=None if HOLE in library else self._path(library))
        if not (self._activated or (self._project and activates_renv(self._project, self._command))):
            # Outside a project renv restores into R's first library, and copies where it would link.
            return found
        library = variables.get("RENV_PATHS_LIBRARY") or variables.get("RENV_PATHS_LIBRARY_ROOT", "")
        library = library or f"{variables.get('RENV_PATHS_RENV', 'renv')}/library"
        cache = variables.get("RENV_PATHS_CACHE") or f"{variables.get('RENV_PATHS_ROOT', '~/.cache/R/renv')}/cache"
        links = all(is_on(variables.get(f"RENV_CONFIG_CACHE_{name}", "1")) for name in ("SYMLINKS", "ENABLED"))
        return replace(found, folder=self._path(home, library), cache=self._path(home, cache) if links else None)

    def _variables(self, home: str, place: Location) -> dict[str, str]:
        """renv notes the profile that it activates in renv/profile, so that holds for later sessions too."""
        lines = ((self._project and self._project.text(place.path)) or "").split("\n")[: place.line]
        chosen = [self._text_at(f"{home}/renv/profile").strip(), *_CHOOSES_PROFILE.findall("\n".join(lines))][-1]
        given = _ASSIGNMENT.findall(self._text_at(f"{home}/.Renviron"))
        given += _SETS_PROFILE.findall(self._text_at(f"{home}/.Rprofile"))
        return {"RENV_PROFILE": chosen or "default", **self._command.variables, **dict(given), **self._settings}

    def _text_at(self, path: str) -> str:
        files = files_at(self._command, [path], self._project)
        return (self._project and files and self._project.text(files[0].path)) or ""

    def _path(self, *parts: str) -> str:
        return absolute(self._command, self._folder, *parts)


def _text(call: Mark, name: str) -> str:
    texts = call.texts(name)
    return HOLE if len(texts) > 1 else "".join(texts)
