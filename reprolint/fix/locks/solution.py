"""A resolution that also takes in packages with no wheel, and does not go back years to avoid them."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from msgspec import Struct
from msgspec.structs import replace
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from reprolint.fix.locks import sources
from reprolint.fix.locks.resolver import NoSolutionError, Unbuilt, Wanted, index_address, resolve
from reprolint.model.wording import listed
from reprolint.tables.dependencies import knows_all_needs, required_by
from reprolint.tables.spelling import normalise

MOST_UNBUILT = 10
_NO_WHEEL = re.compile(
    r"(?:all versions of ([\w.-]+)|([\w.-]+)(?:\{[^}]*\})?((?:[<>=!~]=?[\w.]+,?)+))"
    r" ha(?:s|ve) (?:no usable wheels|invalid metadata)"
)
_A_YEAR = timedelta(days=365)


class Solution(Struct, frozen=True):
    pins: str
    is_universal: bool
    unbuilt: tuple[Unbuilt, ...]
    stale: tuple[str, ...] = ()
    """What was asked for with no version, and got one that had been superseded for over a year."""

    @property
    def versions(self) -> dict[str, str]:
        return versions_in(self.pins)

    @property
    def cautions(self) -> Iterator[str]:
        if unbuilt := listed(f"{each.name} {each.version}" for each in self.unbuilt):
            yield (
                f"uv can use no wheel of {unbuilt}. They are locked with the needs that are on record. "
                "Installing may take a compiler, or an older pip."
            )
        if stale := listed(f"{name} {self.versions[name]}" for name in self.stale):
            yield f"Only {stale} would fit the other versions. That is old, so the code may not run with it."


def versions_in(pins: str) -> dict[str, str]:
    return dict(re.findall(r"(?m)^([\w.-]+)==([^\s;]+)", pins))


def solve(uv: str, wanted: Wanted, python: str, most_unbuilt: int) -> Solution:
    """Raises ResolverError."""
    first = _with_sources(uv, wanted, python, most_unbuilt)
    if not (floors := dict(_floors(wanted, python, first))):
        return first
    raised = (*wanted.constraints, *(f"{name}>={version}" for name, version in floors.items()))
    try:
        return _with_sources(uv, replace(wanted, constraints=raised), python, MOST_UNBUILT)
    except NoSolutionError:
        return replace(first, stale=tuple(floors))


def _floors(wanted: Wanted, python: str, found: Solution) -> Iterator[tuple[str, Version]]:
    parsed = [Requirement(text) for text in (*wanted.requirements, *wanted.constraints)]
    free = {normalise(each.name, "pypi") for each in parsed} - {
        normalise(each.name, "pypi") for each in parsed if each.specifier
    }
    day = ((date.fromisoformat(wanted.date) if wanted.date else date.today()) - _A_YEAR).isoformat()
    for name, version in found.versions.items() if not wanted.earlier else ():
        if name in free and (floor := sources.newest(index_address(), name, day, python)) and floor > Version(version):
            yield name, floor


def _with_sources(uv: str, wanted: Wanted, python: str, most: int) -> Solution:
    added: tuple[Unbuilt, ...] = ()
    while True:
        try:
            return Solution(*resolve(uv, replace(wanted, unbuilt=(*wanted.unbuilt, *added)), python), added)
        except NoSolutionError as error:
            taken = {each.name for each in (*wanted.unbuilt, *added)}
            found = (each for each in _NO_WHEEL.finditer(error.whole) if (each[1] or each[2]) not in taken)
            candidates = (_unbuilt(each[1] or each[2], each[3] or "", wanted.date) for each in found)
            if len(added) >= most or not (package := next(filter(None, candidates), None)):
                raise
            added += (package,)


def _unbuilt(name: str, versions: str, day: str | None) -> Unbuilt | None:
    pin = versions.removeprefix("==")
    if pin != versions and knows_all_needs(name, pin, "pypi"):
        return Unbuilt(name, pin, tuple(sorted(required_by(name, pin, "pypi") or ())))
    found = sources.published(index_address(), name, SpecifierSet(versions.rstrip(",.")), day)
    return Unbuilt(name, *found) if found else None
