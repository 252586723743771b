"""spack.lock, and spack.yaml as its manifest."""

import re
from collections.abc import Iterator
from typing import Any

from reprolint.facts.locks import Entry, Lock, Manifest
from reprolint.model.location import Location
from reprolint.readers.documents import read_json, string, table
from reprolint.readers.locks.values import full_commit, json_key_lines
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError

_BRANCHES = frozenset({"develop", "main", "master", "head", "trunk", "stable"})
_SPEC = re.compile(r"(?:\w+\.)*(\w[\w-]*)\s*(?:@(=?\d[\w.:,=-]*|:\d[\w.]*))?")
_RUNTIMES = {"python": "python", "r": "r"}


def read_lock(path: str, data: bytes) -> Lock:
    text = decode(data)
    document = read_json(text)
    if not isinstance(document, dict) or not {"concrete_specs", "roots"} & document.keys():
        raise MalformedError('has no table "concrete_specs"', 1)
    lines = json_key_lines(text)
    nodes = list(_nodes(document))
    entries = [_entry(node, Location(path, lines.get(("concrete_specs", key), 1))) for key, node in nodes]
    versions = {each.name: each.version for each in entries if each.name in _RUNTIMES and each.version}
    shown = {each.name.partition("-")[0] for each in entries}
    languages = (*(("python",) if shown & {"python", "py"} or not shown else ()), *(("r",) if "r" in shown else ()))
    platforms = tuple(dict.fromkeys(filter(None, (_platform(table(node, "arch")) for _, node in nodes))))
    return Lock(
        Location(path),
        "Spack lockfile",
        "spack",
        languages,
        tuple(entries),
        "solved",
        runtimes=tuple(versions.items()),
        platforms=platforms,
        manifests=("spack.yaml",),
    )


def _nodes(environment: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, node in table(environment, "concrete_specs").items():
        if isinstance(node, dict) and "name" in node:
            yield key, node
        else:
            # The oldest formats put a node below its name.
            yield from ((key, {**table(inner), "name": name}) for name, inner in table(node).items())
    for included in table(environment, "include_concrete").values():
        yield from _nodes(included)


def _entry(node: dict[str, Any], location: Location) -> Entry:
    name, version, parameters = string(node["name"]), string(node.get("version")) or None, table(node, "parameters")
    if folder := string(parameters.get("dev_path")):
        return Entry(name, "spack", location, version=version, local_path=folder)
    reference, is_git, release = (version or "").removeprefix("git.").partition("=")
    if is_git or reference in _BRANCHES:
        commit = full_commit(parameters.get("commit"), reference)
        return Entry(name, "spack", location, commit, release or version, remote=True)
    return Entry(name, "spack", location, version, version)


def _platform(arch: dict[str, Any]) -> str:
    target = string(arch.get("target")) or string(table(arch, "target").get("name"))
    return "-".join(filter(None, (string(arch.get("platform")), string(arch.get("platform_os")), target)))


def read_manifest(path: str, data: bytes) -> Manifest:
    """Only specs that are written out: not matrices, nor references to definitions."""
    from reprolint.readers.yaml_tree import read_yaml

    entries = [
        Entry(
            spec[1], "spack", Location(path, item.line), constraint=f"@{spec[2] or ''}", allows=_allowed(spec[2] or "")
        )
        for item in read_yaml(decode(data))["spack"]["specs"]
        if (spec := _SPEC.match(item.text))
    ]
    language = "r" if any(each.name.partition("-")[0] == "r" for each in entries) else "python"
    return Manifest(Location(path), language, entries=tuple(entries), tool="spack")


def _allowed(versions: str) -> tuple[str, ...]:
    """`1.2` is any 1.2, and `1.2:1.4` reaches to the end of 1.4."""
    alternatives = []
    for each in versions.split(","):
        low, colon, high = each.lstrip("=").partition(":")
        high = high if colon else low
        if not each or not re.fullmatch(r"(\d{1,9}(\.\d{1,9})*)?", high):
            return ()
        above, _, last = high.rpartition(".")
        ceiling = high and "<" + f"{above}.{int(last) + 1}".lstrip(".")
        alternatives.append(",".join(filter(None, (low and f">={low}", ceiling))))
    return tuple(alternatives)
