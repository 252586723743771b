"""rv.lock and rproject.toml."""

from typing import Any

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Lock, Manifest
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_toml, string, table
from reprolint.readers.locks.dcf import exact_version
from reprolint.readers.locks.values import TomlLines, full_commit
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError


def read_lock(path: str, data: bytes) -> Lock:
    text = decode(data)
    document = read_toml(text)
    lines = TomlLines(text)
    records = [table(record) for record in items(document.get("packages"))]
    names = [_name(record) for record in records]
    if not all(names):
        raise MalformedError("has a package with no name", lines.of("", "packages"))
    places = lines.of_records("packages", names)
    entries = tuple(_entry(record, Location(path, line)) for record, line in zip(records, places, strict=True))
    version = string(document.get("r_version"))
    runtimes = (("r", version),) if version else ()
    return Lock(
        Location(path),
        "rv lockfile",
        "rv",
        ("r",),
        entries,
        "recorded",
        runtimes=runtimes,
        manifests=("rproject.toml",),
    )


def read_project(path: str, data: bytes) -> Manifest:
    text = decode(data)
    project = table(read_toml(text), "project")
    lines = TomlLines(text)
    entries = tuple(
        Entry(name, "cran", Location(path, lines.of("project", key, name)), optional=key != "dependencies")
        for key in ("dependencies", "dev_dependencies", "suggests")
        for name in filter(None, map(_name, items(project.get(key))))
    )
    return Manifest(Location(path), "r", entries=entries, tool="rv")


def _name(value: Any) -> str:
    return string(value.get("name") if isinstance(value, dict) else value)


def _entry(record: dict[str, Any], location: Location) -> Entry:
    written = string(record.get("version"))
    needs = tuple(filter(None, map(_name, items(record.get("dependencies")))))
    entry = Entry(_name(record), "cran", location, exact_version(written), exact_version(written), written, needs)
    source = table(record, "source")
    if "git" in source:
        return replace(entry, pin=full_commit(source.get("sha")), remote=True, constraint=string(source["git"]))
    if folder := string(source.get("path")):
        return replace(entry, pin=None, local_path=folder, constraint=folder)
    return entry
