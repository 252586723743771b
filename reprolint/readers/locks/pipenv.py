"""Pipfile and Pipfile.lock."""

from typing import Any

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Lock, Manifest
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_json, read_toml, string, table
from reprolint.readers.locks.pep508 import from_address, requirement
from reprolint.readers.locks.values import TomlLines, asked_of_git, full_commit, json_key_lines
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError

_NOT_PACKAGES = frozenset({"source", "requires", "scripts", "pipenv"})
_NO_CONDITION = frozenset({"version", "extras", "index", "git", "ref", "editable", "path", "file", "hashes"})


def read_lock(path: str, data: bytes) -> Lock:
    text = decode(data)
    document = read_json(text)
    if not isinstance(document, dict):
        raise MalformedError("is not laid out as a Pipenv lockfile", 1)
    lines = json_key_lines(text)
    entries = tuple(
        replace(
            _entry(name, wanted, Location(path, lines.get((category, name)))),
            only_with={"default": (), "develop": ("dev-packages", "develop")}.get(category, (category,)),
        )
        for category in document
        if category != "_meta"
        for name, wanted in table(document, category).items()
    )
    requires = table(document, "_meta", "requires")
    python = string(requires.get("python_full_version") or requires.get("python_version"))
    runtimes = (("python", python),) if python else ()
    return Lock(
        Location(path),
        "Pipenv lockfile",
        "pipenv",
        ("python",),
        entries,
        "solved",
        runtimes=runtimes,
        manifests=("Pipfile",),
    )


def read_pipfile(path: str, data: bytes) -> Manifest:
    text = decode(data)
    document = read_toml(text)
    lines = TomlLines(text)
    entries = []
    for category in document:
        for name, wanted in ({} if category in _NOT_PACKAGES else table(document, category)).items():
            entry = _entry(name, wanted, Location(path, lines.of(category, name)))
            entries.append(replace(entry, optional=entry.optional or category != "packages"))
    return Manifest(Location(path), "python", entries=tuple(entries), tool="pipenv")


def _entry(name: str, wanted: Any, location: Location) -> Entry:
    fields = table(wanted)
    if "git" in fields:
        commit = full_commit(fields.get("ref"), string(fields["git"]).rpartition("@")[2])
        entry = Entry(
            name, "pypi", location, commit, constraint=string(fields["git"]), remote=True, git=asked_of_git(fields)
        )
    elif address := string(fields.get("path") or fields.get("file")):
        entry = from_address(name, address, location)
        if entry.remote and not entry.pin and fields.get("hashes"):
            entry = replace(entry, pin=string(items(fields["hashes"])[0]) or None)
    else:
        versions = string(fields.get("version") if fields else wanted)
        # Pipenv reads a bare number as an exact version.
        parsed = requirement(name + ("==" if versions[:1].isdigit() else "") + versions.removeprefix("*"), location)
        entry = parsed or Entry(name, "pypi", location, constraint=versions)
    return replace(entry, optional=not _NO_CONDITION.issuperset(fields))
