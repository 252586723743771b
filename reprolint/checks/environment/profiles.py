"""Nix and Guix as environment definitions."""

import re
from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.stock import is_lock_tool
from reprolint.checks.profiles import declared, entries, holds_runtime, moving_sources, pinned_at
from reprolint.commands.installs import Installation
from reprolint.commands.model import Trace
from reprolint.commands.paths import on_host
from reprolint.commands.tracer import Tracer
from reprolint.facts.locks import Lock
from reprolint.facts.profiles import Profile
from reprolint.model.holes import HOLE
from reprolint.model.results import Finding, Verdict
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.project.paths import folder_of, name_of
from reprolint.support.resources import library_table
from reprolint.tables.spelling import normalise

_ECOSYSTEMS = {"r": "cran", "python": "pypi", "julia": "julia"}


def profile_definitions(project: Project) -> Iterator[Definition]:
    for profile in declared(project):
        yield _definition(project, profile, _hooks(project, profile), is_declared=True)
    for _, profile, session in entries(project):
        yield _definition(project, profile, session, is_declared=profile.location.path.endswith((".nix", ".scm")))


def _definition(project: Project, profile: Profile, session: Trace, is_declared: bool) -> Definition:
    kind, at = profile.kind, profile.location
    return Definition(
        project, kind, at, (), session=session, paths=profile.paths, declared=is_declared, profile=profile
    )


def _hooks(project: Project, profile: Profile) -> Trace:
    """A shell is entered from its own folder, or from the root when that is where the files that it names are."""

    def run_in(folder: str) -> Trace:
        tracer, variables = Tracer(project), dict(profile.variables)
        return tuple(
            command
            for run in profile.hooks
            for command in tracer.run(
                run.script, run.location, shell=run.shell, cwd=on_host(folder), variables=variables
            )
        )

    def found(trace: Trace) -> int:
        files = (command.file(word) for command in trace for word in command.words)
        return sum(file is not None and project.exists(file.path) for file in files)

    return max(map(run_in, dict.fromkeys((folder_of(profile.location.path), ""))), key=found)


def judge_sources(profile: Profile) -> Iterator[Finding | Verdict]:
    yield from moving_sources(profile, "environment-source-not-pinned")
    if not profile.moving:
        places = tuple(dict.fromkeys(source.location for source in profile.sources))
        yield Verdict("pinned", "pass", f"{profile.location.path} takes {pinned_at(profile)}", places)


def is_for(profile: Profile, language: str, needs_packages: bool) -> bool:
    """With nothing to install, the pin alone would decide the rung, so the environment must be known to fit."""
    if holds_runtime(profile, language) or not needs_packages or language not in _ECOSYSTEMS:
        return holds_runtime(profile, language)
    fetchers = library_table("nix-guix.yaml")["fetchers"]
    fits = (
        each.ecosystem == _ECOSYSTEMS.get(language) or re.fullmatch(fetchers, each.name) for each in profile.packages
    )
    return any(fits) or profile.unread is not None


def supplies(profile: Profile, lock: Lock) -> bool:
    """Whether building it gives the lock's packages."""
    return lock.profile == profile or lock.location.path in profile.builds


def unlocked_installs(found: list[Installation], lock: Lock, label: str) -> Iterator[Finding]:
    """`found` are the installations in the shell that do not restore the lock."""
    locked = {normalise(entry.name, "pypi") for entry in lock.entries}
    for each in found:
        # R installs a package again even when it is there, and a virtual environment does not see those of Nix.
        is_harmless = each.ecosystem == "pypi" and not each.upgrades and lock.profile is None
        named = [
            package.written.replace(HOLE, "...")
            for package in each.packages
            if not (is_lock_tool(package.name) or (is_harmless and normalise(package.name or "", "pypi") in locked))
        ]
        if names := [*(file.path for file in each.files), *named] or [name_of(path) for path in each.paths]:
            path = lock.location.path
            fault = "which leaves versions open" if path in names else f"which {path} does not fix"
            message = f"{label} installs {listed(names, 3)}, {fault}"
            yield Finding("shell-installs-unlocked", message, each.location, subject=names[0])
