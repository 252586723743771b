"""The Nix and Guix environments of a repository, which L1 judges as locks and L2 as definitions."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.commands.jobs import all_traces
from reprolint.commands.model import Command, Entered, Trace
from reprolint.facts.profiles import Profile
from reprolint.model.results import Finding
from reprolint.project import Project, derived
from reprolint.project.profiles import channels_for, guix_file, guix_paths, nix_paths, nix_profiles, on_channels
from reprolint.support.resources import library_table


@derived
def entries(project: Project) -> tuple[tuple[Entered, Profile, Trace], ...]:
    """Each time that a script, `make` or a CI job enters an environment, with what it runs there."""
    sessions: dict[Entered, list[Command]] = {}
    for trace in all_traces(project):
        for command in trace:
            if command.enters:
                sessions.setdefault(command.enters, [])
            if command.shell:
                sessions.setdefault(command.shell, []).append(command)
    return tuple(
        (entered, entered.profile, tuple(found))
        for entered, found in sessions.items()
        if entered.profile and entered.profile.sources
    )


@derived
def declared(project: Project) -> tuple[Profile, ...]:
    """Those that files define, as a plain `nix-shell`, `nix develop` or `guix time-machine` would build them."""
    role = codebase(project).role
    found = [each for path in nix_paths(project) if role(path) != "vendored" for each in nix_profiles(project, path)]
    for path in guix_paths(project):
        if role(path) != "vendored" and (profile := guix_file(project, path)):
            found.append(on_channels(profile, channels_for(project, path)))
    # A file that falls back on the machine's nixpkgs or Guix is often given a pinned one by its caller.
    pinned = [each for each in (*found, *(profile for _, profile, _ in entries(project))) if not each.moving]
    served = {path for profile in pinned for path in profile.paths}
    return tuple(
        dict.fromkeys(each for each in found if each.sources and not (each.moving and _is_served(each, served, found)))
    )


def _is_served(profile: Profile, served: set[str], found: list[Profile]) -> bool:
    path = profile.location.path
    return path in served and all(other.moving for other in found if other.location.path == path)


@derived
def profiles(project: Project) -> tuple[Profile, ...]:
    return tuple(dict.fromkeys((*declared(project), *(profile for _, profile, _ in entries(project)))))


def moving_sources(profile: Profile, rule: str) -> Iterator[Finding]:
    for source in profile.moving:
        yield Finding(rule, source.fault, source.location, source.remedy, source.name)


def holds_runtime(profile: Profile, language: str) -> bool:
    pattern = library_table("nix-guix.yaml")["runtimes"].get(language, re.escape(language))
    # A Python package of Nix brings its interpreter along.
    by_package = language == "python" and profile.tool == "nix"
    return any(
        re.fullmatch(pattern, each.name) if each.ecosystem == "system" else by_package and each.ecosystem == "pypi"
        for each in profile.packages
        if each.certain
    )


def pinned_at(profile: Profile) -> str:
    """ "nixpkgs at 6139e24"."""
    source = profile.sources[0]
    pin = source.pin or "no fixed commit"
    shown = pin if source.dated or not source.pin else pin[:7] if len(pin) == 40 else "a content hash"
    return f"{'Guix' if source.name == 'guix' else source.name} at {shown}"
