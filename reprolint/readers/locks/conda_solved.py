"""What conda-lock and pixi write. pixi began with conda-lock's layout, and has had its own since format 4."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Lock
from reprolint.model.git import OBJECT_ID
from reprolint.model.location import Location
from reprolint.readers.documents import refuse_conflict
from reprolint.readers.locks.matchspec import from_archive, languages, runtimes
from reprolint.readers.text import decode
from reprolint.readers.tree import Tree
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import MalformedError

_SOURCE = re.compile(r"(.+?)(?:\[\w+\])? @ (.+)")
_PURL = re.compile(r"pkg:pypi/([\w.-]+)")
_SIGNS = (re.compile(r"^package:", re.MULTILINE), re.compile(r"^ +content_hash:", re.MULTILINE))
_MANIFESTS = ("pixi.toml", "pyproject.toml")


def read_conda_lock(path: str, data: bytes) -> Lock | None:
    """Its name can be chosen freely, so under another name the contents must show it."""
    text = decode(data)
    is_named = path.lower().rpartition("/")[2] in ("conda-lock.yml", "conda-lock.yaml")
    if not all(sign.search(text) for sign in _SIGNS) and (
        not is_named or re.search(r"(?m)^(dependencies|jobs):", text)
    ):
        return None
    document = _document(text, "package")
    sources = document["metadata"]["sources"].texts or ("environment.yml",)
    lock = _lock(
        path, "conda-lock file", "conda", list(_records(path, document)), document["metadata"]["platforms"].texts
    )
    return replace(lock, writer="conda-lock", manifests=tuple(each.replace("\\", "/") for each in sources))


def read_pixi(path: str, data: bytes) -> Lock:
    document = _document(decode(data), "packages", "package")
    if "packages" not in document:
        entries, platforms = list(_records(path, document)), document["metadata"]["platforms"].texts
        return replace(_lock(path, "pixi lockfile", "pixi", entries, platforms), manifests=_MANIFESTS)
    subdirs = {each["name"].text: each["subdir"].text for each in document["platforms"]}
    environments = sorted(document["environments"].items(), key=lambda pair: pair[0] != "default")
    lists = [pair for _, environment in environments for pair in environment["packages"].items()]
    used = dict.fromkeys(_address(item) for _, listed in lists for item in listed)
    order = {address: index for index, address in enumerate(used)}
    # A package that no environment lists is there only to build another.
    records = [each for each in document["packages"] if _address(each) in used or not each["conda"]]
    if lost := used.keys() - {_address(each) for each in records}:
        line = next(item.line for _, listed in lists for item in listed if _address(item) in lost)
        raise MalformedError("lists a package here that it has no record of", line)
    records.sort(key=lambda each: order.get(_address(each), len(order)))
    platforms = tuple(dict.fromkeys(subdirs.get(name) or name for name, _ in lists))
    holds = {
        name: {_address(item) for _, listed in environment["packages"].items() for item in listed}
        for name, environment in (environments if len(environments) > 1 else ())
    }
    entries = [
        replace(_entry(path, each), environments=tuple(name for name in holds if _address(each) in holds[name]))
        for each in records
    ]
    return replace(_lock(path, "pixi lockfile", "pixi", entries, platforms), manifests=_MANIFESTS)


def _document(text: str, *keys: str) -> Tree:
    refuse_conflict(text)
    document = read_yaml(text)
    if not any(key in document for key in keys):
        raise MalformedError(f'has no list "{keys[0]}"' if text.strip() else "is empty", 1)
    return document


def _lock(path: str, kind: str, tool: str, entries: list[Entry], platforms: tuple[str, ...]) -> Lock:
    return Lock(
        Location(path), kind, tool, languages(entries), tuple(entries), "solved", None, (), runtimes(entries), platforms
    )


def _records(path: str, document: Tree) -> Iterator[Entry]:
    return (_entry(path, record) for record in document["package"])


def _address(record: Tree) -> str:
    return next(filter(None, (record[key].text for key in ("conda", "conda_source", "pypi", "url", "path"))), "")


def _entry(path: str, record: Tree) -> Entry:
    location = Location(path, record["name"].line or record.line)
    name, version, address = record["name"].text, record["version"].text or None, _address(record)
    is_pypi = "pypi" in record or (record["manager"].text or record["kind"].text) in ("pip", "pypi")
    if "conda_source" in record and (source := _SOURCE.fullmatch(address)):
        name, address = source.groups()
    if archive := None if is_pypi else from_archive(address, location):
        name, version = name or archive.name, version or archive.version
    if not name:
        raise MalformedError("has a package with no name", record.line)
    provides = tuple(("pypi", match[1]) for purl in record["purls"].texts if (match := _PURL.match(purl)))
    entry = Entry(name, "pypi" if is_pypi else "conda", location, version, version, provides=provides)
    entry = replace(entry, build=archive.build, channel=archive.channel) if archive else entry
    if (category := record["category"].text) not in ("", "main"):
        entry = replace(entry, only_with=(category,))
    if address.startswith(("git+", "git@")) or record["source"]["type"].text == "git":
        commit = OBJECT_ID.search(f"{address} {record['source']['url'].text} {record['hash']['sha256'].text}")
        return replace(entry, remote=True, pin=commit[0] if commit else None)
    if address and ("://" not in address or "file:" in address[:12]):
        return replace(entry, pin=None, local_path=unquote(re.sub(r"^(direct\+)?file:(//)?", "", address)))
    return entry
