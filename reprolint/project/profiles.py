"""The Nix and Guix environments that the repository's files define."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolint.facts.profiles import Profile, Source
from reprolint.model.location import Location
from reprolint.project import Problem, Project, derived
from reprolint.project.paths import folder_of, name_of, parents
from reprolint.readers.profiles import FORMATS
from reprolint.support.errors import LimitError
from reprolint.support.patterns import deferred

if TYPE_CHECKING:
    from reprolint.readers.profiles.guix import Form

_MOST_FILES = 60
"""Of each kind, nearest the root first."""
_NIX_ENTRY = deferred(r"(flake|devenv|.*(default|shell|env|environment).*)\.nix")
_IS_GUIX = deferred(r"\((channel|package|define-public)\s|->manifest|-manifests?\b|%default-channels")


def load(project: Project, path: str) -> str | None:
    format = next((format for format in FORMATS if format.matches(path)), None)
    return project.read(path, format) if format else project.text(path)


def _nearest(paths: Iterator[str]) -> list[str]:
    return sorted(paths, key=lambda path: path.count("/"))[:_MOST_FILES]


def nix_paths(project: Project) -> list[str]:
    """The files that `nix-shell` or `nix develop` is likely to be given."""
    named = (path for path in project.paths if path.endswith(".nix"))
    return _nearest(path for path in named if "/" not in path or _NIX_ENTRY.fullmatch(name_of(path)))


@derived
def _nix_read(_: Project) -> dict[tuple[str, str], tuple[Profile, ...]]:
    return {}


def nix_profiles(project: Project, path: str, search_path: str = "") -> tuple[Profile, ...]:
    from reprolint.readers.profiles import nix

    known = _nix_read(project)
    if (path, search_path) not in known:
        known[path, search_path] = _bounded(project, path, partial(nix.read, path, partial(load, project), search_path))
    return known[path, search_path]


def nix_packages(project: Project, expressions: list[str], at: Location, search_path: str) -> tuple[Profile, ...]:
    from reprolint.readers.profiles import nix

    return _bounded(
        project, at.path, lambda: (nix.read_packages(expressions, at, partial(load, project), search_path),)
    )


def _bounded(project: Project, path: str, read: Callable[[], tuple[Profile, ...]]) -> tuple[Profile, ...]:
    try:
        return read()
    except (LimitError, RecursionError):
        project.problems[path] = Problem(Location(path), "takes more steps to work out than the limit", malformed=False)
        return ()


@derived
def guix_paths(project: Project) -> list[str]:
    """Other Scheme files are somebody's programs."""
    return _nearest(
        path for path in project.paths if path.endswith(".scm") and _IS_GUIX.search(project.text(path) or "")
    )


@derived
def _guix_definitions(project: Project) -> dict[str, "Form"]:
    from reprolint.readers.profiles import guix

    modules = (guix.forms(path, partial(load, project)) for path in guix_paths(project))
    public = [form for module in modules for form in module if form.head == "define-public"]
    return guix.definitions(public)


def guix_channels(project: Project, path: str) -> tuple[Source, ...]:
    from reprolint.readers.profiles import guix

    return guix.channels(path, partial(load, project))


@derived
def channel_files(project: Project) -> dict[str, tuple[Source, ...]]:
    return {path: found for path in guix_paths(project) if (found := guix_channels(project, path))}


def guix_file(project: Project, path: str, develop: bool = True) -> Profile | None:
    """Without its channels."""
    from reprolint.readers.profiles import guix

    return guix.read(path, partial(load, project), _guix_definitions(project), develop)


def guix_packages(project: Project, words: Sequence[str], at: Location) -> Profile:
    from reprolint.readers.profiles import guix

    return guix.read_specifications(words, at, partial(load, project), _guix_definitions(project))


def on_channels(profile: Profile, channels: Sequence[Source]) -> Profile:
    from reprolint.readers.profiles import guix

    files = (source.location.path for source in channels if source.location.path.endswith(".scm"))
    sources = (*(channels or (guix.unpinned(profile.location),)), *profile.sources)
    return replace(profile, sources=sources, paths=tuple(dict.fromkeys((*profile.paths, *files))))


def channels_for(project: Project, path: str) -> tuple[Source, ...]:
    """The channels that are kept with a manifest. Of several, a pinned list is the record of the others."""
    for folder in parents(path):
        beside = [
            found
            for other, found in channel_files(project).items()
            if folder_of(other) == folder or folder_of(other).removeprefix(folder).strip("/") in ("guix", ".guix")
        ]
        if beside:
            return min(beside, key=lambda found: not all(source.pin for source in found))
    return ()
