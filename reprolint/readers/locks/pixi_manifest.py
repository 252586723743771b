"""pixi.toml, and the same tables under `[tool.pixi]` in pyproject.toml."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Manifest
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_toml, string, table
from reprolint.readers.locks import pyproject
from reprolint.readers.locks.matchspec import languages, with_version
from reprolint.readers.locks.pep508 import requirement
from reprolint.readers.locks.values import TomlLines, asked_of_git, full_commit
from reprolint.readers.text import decode


def read(path: str, data: bytes) -> Manifest:
    entries = list(_entries(path, decode(data), ()))
    return Manifest(Location(path), languages(entries)[0], entries=tuple(entries), tool="pixi")


def read_pyproject(path: str, data: bytes) -> Manifest:
    manifest, entries = pyproject.read(path, data), list(_entries(path, decode(data), ("tool", "pixi")))
    return replace(manifest, entries=(*entries, *manifest.entries))


def _entries(path: str, text: str, root: tuple[str, ...]) -> Iterator[Entry]:
    document, lines = read_toml(text), TomlLines(text)
    environments = table(document, *root, "environments")
    features = (each.get("features") if isinstance(each, dict) else each for each in environments.values())
    used = {string(name) for names in features for name in items(names)}
    # pixi locks every feature that an environment uses, and no other.
    scopes = [root, *((*root, "feature", name) for name in table(document, *root, "feature") if name in used)]
    overridden = table(document, *root, "pypi-options", "dependency-overrides")
    for scope in scopes:
        targets = [(*scope, "target", name) for name in table(document, *scope, "target")]
        homes = (table(document, *keys) for keys in (scope, (*root, "workspace"), (*root, "project")))
        platforms = next((items(home["platforms"]) for home in homes if "platforms" in home), [])
        for keys in (scope, *targets):
            applies = keys == scope or any(_is_meant(string(each), keys[-1]) for each in platforms)
            for kind in ("dependencies", "pypi-dependencies"):
                for name, wanted in table(document, *keys, kind).items():
                    location = Location(path, lines.of(".".join((*keys, kind)), name))
                    entry = _entry(name, "*" if name in overridden else wanted, kind == "dependencies", location)
                    yield replace(entry, optional=not applies)


def _is_meant(platform: str, target: str) -> bool:
    system = platform.partition("-")[0]
    return target in (platform, system) or (target == "unix" and system in ("linux", "osx"))


def _entry(name: str, wanted: Any, is_conda: bool, location: Location) -> Entry:
    details = wanted if isinstance(wanted, dict) else {"version": wanted}
    version = string(details.get("version"))
    if is_conda:
        entry = replace(with_version(name, version, location), pin=None)
    else:
        entry = requirement(f"{name} {version}", location) or Entry(name, "pypi", location)
    if "git" in details or "url" in details:
        return replace(
            entry, remote=True, pin=full_commit(details.get("rev")), git=None if is_conda else asked_of_git(details)
        )
    return replace(entry, local_path=string(details.get("path")) or None)
