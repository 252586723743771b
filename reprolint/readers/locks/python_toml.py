"""The Python locks that are TOML: uv's, Poetry's, PDM's and the standard pylock.toml."""

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Lock
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_toml, string, table
from reprolint.readers.locks.pep508 import from_address
from reprolint.readers.locks.values import TomlLines, full_commit, git_source
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError
from reprolint.support.graphs import reached

_Record = dict[str, Any]
_LEADING_NAME = re.compile(r"[\w.-]+")
_UV_FOLDERS = ("editable", "virtual", "directory", "path")
_POETRY_CONDITIONS = frozenset({"optional", "markers", "python", "platform"})


def read_uv(path: str, data: bytes) -> Lock:
    lock, document = _read(path, data, "uv lockfile", "uv", ("package", "distribution"), _uv_entry)
    extras, groups = _optional_parts([table(record) for record in items(document.get("package"))])
    entries = (
        replace(each, only_with=(*extras[each.name], *groups[each.name]), from_extras=tuple(extras[each.name]))
        for each in lock.entries
    )
    lock = replace(lock, entries=tuple(entries))
    if path.endswith(".py.lock"):
        script = path.removesuffix(".lock")
        return replace(lock, kind="uv script lockfile", only_for=(script,), manifests=(script.rpartition("/")[2],))
    return lock


def _optional_parts(records: list[_Record]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """For each package that the projects do not always need, their extras that do, and their groups."""
    own = [each for each in records if {"editable", "virtual"} & table(each, "source").keys()]
    needs: dict[str, list[str]] = {}
    for record in records:
        optional = () if record in own else table(record, "optional-dependencies").values()
        for listed in (record.get("dependencies"), *optional):
            needs.setdefault(string(record.get("name")), []).extend(_names(listed))
    always = set(reached(_names(own), needs))

    def parts_under(key: str) -> dict[str, list[str]]:
        parts: dict[str, list[str]] = defaultdict(list)
        for part, listed in (each for record in own for each in table(record, key).items()):
            for name in set(reached(_names(listed), needs)) - always:
                parts[name].append(part)
        return parts

    return parts_under("optional-dependencies"), parts_under("dev-dependencies")


def _names(records: Any) -> list[str]:
    return [string(table(each).get("name")) for each in items(records)]


def read_poetry(path: str, data: bytes) -> Lock:
    return _read(path, data, "Poetry lockfile", "poetry", ("package",), _poetry_entry)[0]


def read_pdm(path: str, data: bytes) -> Lock:
    lock, document = _read(path, data, "PDM lockfile", "pdm", ("package",), _pdm_entry)
    platforms = (string(table(target).get("platform")) for target in items(table(document, "metadata").get("targets")))
    return replace(lock, platforms=tuple(dict.fromkeys(filter(None, platforms))))


def read_pylock(path: str, data: bytes) -> Lock:
    lock, _ = _read(path, data, "pylock.toml lockfile", "pip", ("packages",), _pylock_entry)
    return replace(lock, writer="pylock")


def _read(
    path: str, data: bytes, kind: str, tool: str, arrays: tuple[str, ...], refine: Callable[[Entry, _Record], Entry]
) -> tuple[Lock, _Record]:
    text = decode(data)
    document = read_toml(text)
    array = next((array for array in arrays if array in document), arrays[0])
    records = [table(record) for record in items(document.get(array))]
    names = [string(record.get("name")) for record in records]
    lines = TomlLines(text)
    if not all(names):
        raise MalformedError("has a package with no name", lines.of("", array))
    entries = []
    for name, line, record in zip(names, lines.of_records(array, names), records, strict=True):
        version = string(record.get("version"))
        exact = version if re.fullmatch(r"v?\d[\w.+!-]*", version) else None
        entries.append(refine(Entry(name, "pypi", Location(path, line), exact, exact, version, needs=()), record))
    lock = Lock(Location(path), kind, tool, ("python",), tuple(entries), "recorded", manifests=("pyproject.toml",))
    return lock, document


def _in_repository(entry: Entry, address: Any, asked: Any, commit: Any) -> Entry:
    git = git_source(address, asked)
    return replace(entry, pin=full_commit(commit, asked), remote=True, constraint=string(address), git=git)


def _in_folder(entry: Entry, path: Any) -> Entry:
    local_path = from_address(entry.name, string(path) or ".", entry.location).local_path
    return replace(entry, pin=None, local_path=local_path, constraint=string(path))


def _uv_entry(entry: Entry, record: _Record) -> Entry:
    dependencies = [table(each) for each in items(record.get("dependencies"))]
    entry = replace(entry, needs=tuple(string(each.get("name")) for each in dependencies if "marker" not in each))
    source = record.get("source")
    if isinstance(source, str):
        source = dict([source.partition("+")[::2]])
    source = table(source)
    if "git" in source:
        address, _, commit = string(source["git"]).rpartition("#")
        query = dict(parse_qsl(address.partition("?")[2]))
        asked = query.get("rev") or query.get("tag") or query.get("branch") or "HEAD"
        return _in_repository(entry, source["git"], asked, commit)
    return next((_in_folder(entry, source[key]) for key in _UV_FOLDERS if key in source), entry)


def _poetry_entry(entry: Entry, record: _Record) -> Entry:
    needs = (
        name
        for name, wanted in table(record, "dependencies").items()
        if not any(_POETRY_CONDITIONS.intersection(table(each)) for each in items(wanted))
    )
    entry = replace(entry, needs=tuple(needs), may_need=tuple(table(record, "dependencies")))
    source = table(record, "source")
    if source.get("type") == "git":
        return _in_repository(entry, source.get("url"), source.get("reference"), source.get("resolved_reference"))
    return _in_folder(entry, source.get("url")) if source.get("type") in ("directory", "file") else entry


def _pdm_entry(entry: Entry, record: _Record) -> Entry:
    wanted = [match for each in items(record.get("dependencies")) if (match := _LEADING_NAME.match(string(each)))]
    always = tuple(match[0] for match in wanted if ";" not in match.string)
    entry = replace(entry, needs=always, may_need=tuple(match[0] for match in wanted))
    if "git" in record:
        return _in_repository(entry, record["git"], record.get("ref"), record.get("revision"))
    if string(record.get("url")).startswith("file:"):
        return _in_folder(entry, record["url"])
    return _in_folder(entry, record["path"]) if "path" in record else entry


def _pylock_entry(entry: Entry, record: _Record) -> Entry:
    # Dependencies are optional in this format and bind no installer.
    entry = replace(entry, needs=None, optional="marker" in record)
    if vcs := table(record, "vcs"):
        return _in_repository(entry, vcs.get("url"), vcs.get("requested-revision"), vcs.get("commit-id"))
    if "directory" in record:
        return _in_folder(entry, table(record, "directory").get("path"))
    files = [*items(record.get("archive")), *items(record.get("sdist")), *items(record.get("wheels"))]
    hashes = (string(digest) for file in files for digest in table(file, "hashes").values())
    return entry if entry.pin else replace(entry, pin=next(filter(None, hashes), None))
