"""The dependency edges of uv.lock, poetry.lock and pdm.lock.

A lock is solved for its own Pythons and platforms. It leaves out an edge that never holds there, and may leave out
the marker of one that always does, so an edge without a marker is not yet proof of a need.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import tomli
from packaging.requirements import Requirement

from reprolint.tables.spelling import normalise
from scripts.distillation.environments import (
    EVERYWHERE,
    NOWHERE,
    Environments,
    includes_future,
    on_all_platforms,
    where_marker,
    where_python,
)
from scripts.distillation.sighting import Sighting

# Wheels of one version differ in these, or they stand in for the standard library, or a freeze leaves them out.
_NEVER_CERTAIN = re.compile(
    r"nvidia-.*|cuda-.*|(pytorch-)?triton.*|pyobjc.*|py(pi)?win(32.*|pty)|win32-.*|win-.*|appnope|pyreadline3?"
    r"|intel-.*|mkl|tbb|tensorflow-(intel|macos|cpu-aws|io-gcs-filesystem)|uvloop|hf-xet|standard-.*|audioop-lts|legacy-cgi"
    r"|dataclasses|typing|enum34|futures|argparse|pip|setuptools|wheel"
)
# Most packages need these on old Pythons alone.
_BACKPORT = re.compile(
    r"backports-.*|importlib-(metadata|resources)|typing-extensions|tomli|exceptiongroup|async-timeout"
    r"|ruamel-yaml-clib|funcsigs|functools32|pathlib2?|configparser|contextlib2|contextvars|scandir|singledispatch"
    r"|singledispatchmethod|subprocess32|ipaddress|monotonic|pickle5|cached-property|zipp|graphlib-backport|strenum"
    r"|eval-type-backport|pkgutil-resolve-name|typed-ast|astunparse|asynctest|idna-ssl|overrides|taskgroup|mock"
)
# Hashes are most of a lock's bytes, and of the time spent parsing it.
_FILE_LINE = re.compile(r"^\s+\{ ?(url|file) = .*hash = .*\n", re.MULTILINE)

Edges = dict[str, Environments]


def _parse(text: str) -> dict[str, Any]:
    return tomli.loads(_FILE_LINE.sub("", text))


def _name(record: dict[str, Any]) -> str:
    return normalise(record["name"], "pypi")


def _sighting(package: dict[str, Any], edges: Edges, solved_for: Environments, doubtful: set[str]) -> Sighting:
    sighting = Sighting("pypi", _name(package), package["version"])
    for name, where in edges.items():
        if _NEVER_CERTAIN.fullmatch(name) or not where or not where >= solved_for:
            sighting.sometimes.add(name)
        elif name in doubtful:
            sighting.undecided.add(name)
        else:
            sighting.always.add(name)
    return sighting


def _backports(edges: Edges) -> set[str]:
    return {name for name in edges if _BACKPORT.fullmatch(name)}


def read_uv(text: str) -> Iterator[Sighting]:
    lock = _parse(text)
    packages = lock.get("package", [])
    overridden = {_name(override) for override in lock.get("manifest", {}).get("overrides", [])}
    for package, reach in zip(packages, _uv_reach(lock, packages), strict=True):
        if "registry" not in package["source"] or not reach:
            continue
        edges: Edges = defaultdict(frozenset)
        doubtful = set(overridden)
        for edge in package.get("dependencies", []):
            edges[_name(edge)] |= _uv_where(edge)
            if "extra" in edge.get("marker", ""):
                doubtful.add(_name(edge))
        if not on_all_platforms(reach):
            doubtful |= set(edges)
        if not includes_future(reach):
            doubtful |= _backports(edges)
        sighting = _sighting(package, edges, reach, doubtful)
        # An override rewrites the marker of an edge, or removes the edge.
        sighting.undecided |= {name for name in overridden if not _NEVER_CERTAIN.fullmatch(name)}
        sighting.sometimes |= {_name(edge) for edge in _uv_edges(package)}
        yield sighting


def _uv_where(edge: dict[str, Any]) -> Environments:
    marker = edge.get("marker", "")
    # Here `extra` names one of the project's own conflicting extras, any of which may be chosen.
    return EVERYWHERE if "extra" in marker else where_marker(marker)


def _uv_edges(package: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield from package.get("dependencies", [])
    for kind in ("optional-dependencies", "dev-dependencies"):
        for group in package.get(kind, {}).values():
            yield from group


def _uv_reach(lock: dict[str, Any], packages: list[dict[str, Any]]) -> list[Environments]:
    """Where each package is installed. uv writes a package's markers for those environments alone."""
    solved_for = where_python(lock.get("requires-python", "")) & _any_marker(lock.get("supported-markers", []))
    by_name = defaultdict(list)
    for index, package in enumerate(packages):
        by_name[package["name"]].append(index)
    reach = [solved_for if {"editable", "virtual"} & set(package["source"]) else NOWHERE for package in packages]
    pending = [index for index, where in enumerate(reach) if where]
    while pending:
        parent = pending.pop()
        for edge in _uv_edges(packages[parent]):
            for child in by_name[edge["name"]]:
                if edge.get("version") not in (None, packages[child].get("version")):
                    continue
                where = reach[parent] & _uv_where(edge) & _any_marker(packages[child].get("resolution-markers", []))
                if not where <= reach[child]:
                    reach[child] |= where
                    pending.append(child)
    return reach


def _any_marker(markers: list[str]) -> Environments:
    return NOWHERE.union(*map(where_marker, markers)) if markers else EVERYWHERE


def read_poetry(text: str) -> Iterator[Sighting]:
    lock = _parse(text)
    packages = lock.get("package", [])
    metadata = lock.get("metadata", {})
    copies = Counter(map(_name, packages))
    # Before format 1.1 a platform's marker stood on the package that is needed, not on the edge.
    is_early = metadata.get("lock-version", "1.0") == "1.0"
    marked = {_name(package) for package in packages if is_early and not {"marker", "requirements"}.isdisjoint(package)}
    for package in packages:
        if package.get("source", {}).get("type", "legacy") != "legacy":
            continue
        edges = {normalise(name, "pypi"): _poetry_where(edge) for name, edge in package.get("dependencies", {}).items()}
        supported = where_python(package.get("python-versions", ""))
        doubtful = {name for name, where in edges.items() if not where >= supported}
        if is_early:
            doubtful |= marked | _backports(edges) | {"colorama", "pexpect", "ptyprocess"}
        solved_for = where_python(metadata.get("python-versions", "")) & supported
        if copies[_name(package)] > 1:
            # Each copy serves some of the lock's Pythons, and the lock does not say which.
            solved_for = NOWHERE
        sighting = _sighting(package, edges, solved_for, doubtful)
        for requirements in package.get("extras", {}).values():
            sighting.sometimes |= {normalise(re.split(r"[^\w.-]", line)[0], "pypi") for line in requirements}
        yield sighting


def _poetry_where(edge: str | dict[str, Any] | list[Any]) -> Environments:
    if isinstance(edge, str):
        return EVERYWHERE
    if isinstance(edge, list):
        return NOWHERE.union(*map(_poetry_where, edge))
    if edge.get("optional") or "platform" in edge:
        return NOWHERE
    return where_marker(edge.get("markers", "")) & where_python(edge.get("python", ""))


def read_pdm(text: str) -> Iterator[Sighting]:
    lock = _parse(text)
    targets = lock.get("metadata", {}).get("targets", [])
    ranges = " || ".join(target.get("requires_python", "") for target in targets)
    for package in lock.get("package", []):
        if {"extras", "git", "path", "url"} & set(package):
            continue
        edges: Edges = defaultdict(frozenset)
        for requirement in map(Requirement, package.get("dependencies", [])):
            edges[normalise(requirement.name, "pypi")] |= where_marker(str(requirement.marker or ""))
        supported = where_python(package.get("requires_python", ""))
        doubtful = {name for name, where in edges.items() if not where >= supported}
        yield _sighting(package, edges, where_python(ranges) & supported if targets else NOWHERE, doubtful)
