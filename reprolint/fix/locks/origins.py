"""Where a project gets its packages. The index's package of the same name may be a stranger's."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from reprolint.facts.locks import Entry
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import folder_of, join, name_of
from reprolint.readers.documents import items, read_toml, string, table
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.tables.dependencies import required_by
from reprolint.tables.names import distributions_of
from reprolint.tables.spelling import normalise

_SETTINGS = ("pyproject.toml", "uv.toml")
_INDEX_KEYS = ("index", "index-url", "extra-index-url", "find-links")
_INDEX_OPTION = re.compile(
    r"^[ \t]*(?:-[if]|--(?:extra-)?index-url|--find-links|dependency_links)[\s=\[\"']*([^\s\"'\]]+)", re.MULTILINE
)
_USERS_INDEXES = ("UV_DEFAULT_INDEX", "UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL")
_PYPI = re.compile(r"https?://pypi\.(?:python\.)?org(?:/|$)")
# `pip freeze` names the folder in which conda built a package that the index has too.
CONDA_BUILD = re.compile(r"_\d{10,}/work\b|/(?:conda-bld|feedstock_root|croot)/")


class Origin(Struct, frozen=True):
    location: Location
    place: str | None
    """In words. None is this repository, from which nothing needs locking."""


def origins(project: Project, folders: Iterable[str], typed: Sequence[Entry]) -> dict[str, Origin]:
    """The packages that must not be taken from the index, by their normalised names."""
    paths = [path for folder in sorted(folders) for name in _SETTINGS if (path := join(folder, name))]
    settings = {path: _toml(project, path) for path in paths}
    found: dict[str, Origin] = {}
    if naming := next(_with_other_indexes(project, settings, typed), None):
        place = f"an index that {naming} names, which is not asked"
        found |= {each.name: Origin(each.location, place) for each in typed if not _is_public(each.name)}
    for entry in typed:
        if entry.remote:
            found[entry.name] = Origin(entry.location, "a repository or an address")
        elif entry.local_path is not None and not CONDA_BUILD.search(entry.local_path):
            found[entry.name] = _folder(entry.location, entry.local_path)
    for path, document in settings.items():
        found |= _sources(Location(path), document)
    return {normalise(name, "pypi"): origin for name, origin in found.items()}


def _toml(project: Project, path: str) -> dict[str, Any]:
    with suppress(MalformedError, UnreadableError):
        document = read_toml(project.text(path) or "")
        return {"tool": {"uv": document}} if name_of(path) == "uv.toml" else document
    return {}


def _sources(location: Location, document: dict[str, Any]) -> Iterator[tuple[str, Origin]]:
    poetry = table(document, "tool", "poetry")
    tables = [table(document, "tool", "uv", "sources"), table(poetry, "dev-dependencies")]
    tables += [table(group, "dependencies") for group in (poetry, *table(poetry, "group").values())]
    asked = {string(index.get("name")) for index in _indexes(document) if _is_asked(string(index.get("url")))}
    for name, choices in (item for each in tables for item in each.items()):
        for source in map(table, items(choices)):
            index = string(source.get("index") or source.get("source"))
            if source.keys() & {"git", "url"}:
                yield name, Origin(location, "a repository or an address")
            elif source.keys() & {"path", "workspace"}:
                yield name, _folder(location, string(source.get("path")))
            elif index and index not in asked and index.lower() != "pypi":
                yield name, Origin(location, "an index of the project's own, which is not asked")


def _folder(location: Location, path: str) -> Origin:
    return Origin(location, "a path outside the repository" if join(folder_of(location.path), path) is None else None)


def _indexes(document: dict[str, Any]) -> list[dict[str, Any]]:
    tools = table(document, "tool")
    named = [table(tools, *keys).get(key) for keys in (("uv",), ("uv", "pip")) for key in _INDEX_KEYS]
    named += [table(tools, tool).get("source") for tool in ("poetry", "pdm")]
    return [table(index) or {"url": index} for each in named for index in items(each)]


def _with_other_indexes(project: Project, settings: dict[str, Any], typed: Sequence[Entry]) -> Iterator[str]:
    for path, document in settings.items():
        if not all(_is_asked(string(index.get("url"))) for index in _indexes(document) if not index.get("explicit")):
            yield path
    for path in dict.fromkeys(entry.location.path for entry in typed):
        if not all(map(_is_asked, _INDEX_OPTION.findall(project.text(path) or ""))):
            yield path


def _is_asked(url: str) -> bool:
    """PyPI, for which the user's index stands, or one that the user has named too."""
    named = " ".join(os.environ.get(name, "") for name in _USERS_INDEXES).split()
    return not url or bool(_PYPI.match(url)) or _bare(url) in map(_bare, named)


def _bare(url: str) -> str:
    return url.rpartition("://")[2].rpartition("@")[2].rstrip("/")


def _is_public(name: str) -> bool:
    name = normalise(name, "pypi")
    return required_by(name, None, "pypi") is not None or name in distributions_of(name.replace("-", "_"))
