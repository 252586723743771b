"""Manifest.toml in both formats, Project.toml, and the two of them inside a Pluto notebook."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Lock, Manifest
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_toml, string, table
from reprolint.readers.locks.values import TomlLines, full_commit, git_source
from reprolint.readers.text import decode, line_at
from reprolint.support.errors import MalformedError
from reprolint.tables.names import is_standard

_HEADER = re.compile(r'^[ \t]*\[\[(?:deps\.)?"?([^\]"]+)"?\]\]', re.MULTILINE)
_EMBEDDED = re.compile(r'^PLUTO_MANIFEST_TOML_CONTENTS = """\n(.*?)^"""', re.MULTILINE | re.DOTALL)
_SPECIFIER = re.compile(r"(\^|~|=|>=|≥|<)?\s*v?(\d{1,9}(?:\.\d{1,9}){0,2})(?:\s+-\s+v?(\d{1,9}(?:\.\d{1,9}){0,2}))?")


def read_manifest(path: str, data: bytes) -> Lock | None:
    text = decode(data)
    document = read_toml(text)
    packages = table(document, "deps") if "manifest_format" in document else document
    records = {name: [table(each) for each in items(listed)] for name, listed in packages.items()}
    if document and "manifest_format" not in document and not any("uuid" in r for rs in records.values() for r in rs):
        return None  # Other tools keep a manifest.toml too.
    lines, line, at = {}, 1, 0
    for header in _HEADER.finditer(text):
        line, at = line + text.count("\n", at, header.start()), header.start()
        lines[header[1]] = line
    entries = tuple(
        _entry(name, record, Location(path, lines.get(name)))
        for name, listed in records.items()
        for record in listed
        if not is_standard(name, "julia") or "git-tree-sha1" in record or "path" in record
    )
    version = string(document.get("julia_version"))
    return Lock(
        Location(path),
        "Julia manifest",
        "Pkg",
        ("julia",),
        entries,
        "recorded",
        runtimes=(("julia", version),) if version else (),
        manifests=("JuliaProject.toml", "Project.toml"),
    )


def _entry(name: str, record: dict[str, Any], location: Location) -> Entry:
    version, tree = string(record.get("version")) or None, full_commit(record.get("git-tree-sha1"))
    needs = tuple(map(string, table(record, "deps") or items(record.get("deps"))))
    entry = Entry(name, "julia", location, version or tree, version, needs=needs)
    if folder := string(record.get("path")):
        return replace(entry, pin=None, local_path=folder, constraint=folder)
    if "repo-url" in record:
        # The tree's hash fixes the contents, even where the revision is a branch.
        git = git_source(record["repo-url"], record.get("repo-rev"))
        return replace(entry, pin=tree and (full_commit(record.get("repo-rev")) or tree), remote=True, git=git)
    return entry


def read_pluto(path: str, data: bytes) -> Lock | None:
    text = decode(data)
    if not (embedded := _EMBEDDED.search(text)):
        return None
    start = line_at(text, embedded.start())
    lock = read_manifest(path, ("\n" * start + embedded[1]).encode(errors="replace"))
    if lock is None:
        raise MalformedError("holds a manifest that lists no package", start)
    place = Location(path, start)
    return replace(lock, location=place, kind="Pluto notebook's manifest", tool="Pluto", manifests=(), only_for=(path,))


def read_project(path: str, data: bytes) -> Manifest | None:
    text = decode(data)
    document, lines = read_toml(text), TomlLines(text)
    if document.keys().isdisjoint(("deps", "uuid", "workspace")):
        return None
    entries = []
    for name in table(document, "deps"):
        compat = string(table(document, "compat").get(name))
        location = Location(path, lines.of("deps", name))
        source = table(document, "sources", name)
        entry = Entry(name, "julia", location, constraint=compat, allows=tuple(_alternatives(compat)))
        git = git_source(source["url"], source.get("rev")) if "url" in source else None
        entries.append(replace(entry, git=git, local_path=string(source.get("path")) or None))
    own = string(document.get("name")) or None
    members = tuple(map(string, items(table(document, "workspace").get("projects"))))
    return Manifest(Location(path), "julia", own, tuple(entries), "Pkg", members=members)


def _alternatives(compat: str) -> Iterator[str]:
    """A bare version is a caret: it allows what leaves the first number other than zero as it is."""
    for written in filter(None, map(str.strip, compat.split(","))):
        if not (match := _SPECIFIER.fullmatch(written)):
            yield ">=0"
            continue
        sign, version, last = match.groups()
        numbers = [int(part) for part in (last or version).split(".")]
        if sign in (">=", "≥", "<", "="):
            yield {"≥": ">=", "=": "=="}.get(sign, sign) + version
            continue
        kept = next((at for at, number in enumerate(numbers) if number), len(numbers) - 1)
        if last or sign == "~":
            kept = len(numbers) - 1 if last else max(kept, min(1, len(numbers) - 1))
        yield f">={version},<{'.'.join(map(str, (*numbers[:kept], numbers[kept] + 1)))}"
