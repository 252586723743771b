"""What each version of a Python or R package needs, from the tables that scripts/distil_dependencies.py writes."""

from functools import cache
from typing import Any

from msgspec import Struct

from reprolint.support.resources import library_table
from reprolint.tables.spelling import Release, normalise, release_of

TABLES = {"pypi": "python-dependencies.json", "cran": "r-dependencies.json"}
_RECENT_SPANS = 3


class _Span(Struct, frozen=True):
    """Known versions, one after another, that need the same packages."""

    first: Release
    last: Release
    needs: frozenset[str]


def is_known(name: str, ecosystem: str) -> bool:
    """Whether the table holds any version of a package."""
    return _entry(name, ecosystem) is not None


def required_by(name: str, version: str | None, ecosystem: str) -> frozenset[str] | None:
    """What a version needs on every platform and Python, without extras; with no version, what recent ones all need.

    None means that we cannot tell: the package is unknown, or too little is known of it to speak for this version.
    """
    needs, is_whole = _estimate(name, version, ecosystem)
    return needs if needs or is_whole else None


def knows_all_needs(name: str, version: str | None, ecosystem: str) -> bool:
    """False where a version may well need more than `required_by` dares to say."""
    return _estimate(name, version, ecosystem)[1]


def required_by_extra(name: str, extra: str) -> frozenset[str] | None:
    """What an extra of a Python package is sure to add. None when we do not know the extra."""
    extras = library_table("python-extras.yaml")["extras"].get(normalise(name, "pypi"), {})
    needs = extras.get(normalise(extra, "pypi"))
    return None if needs is None else frozenset(needs.split())


def required_by_extras(name: str, extras: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*(required_by_extra(name, extra) or () for extra in extras))


def is_recorded(name: str, version: str | None, ecosystem: str) -> bool:
    """Whether the needs of a version were seen, and not inferred from those of older or newer ones."""
    release = release_of(version) if version else None
    return release is not None and any(span.first <= release <= span.last for span in _spans(name, ecosystem))


def possibly_required_by(name: str, ecosystem: str) -> frozenset[str]:
    """Anything that any version was seen to need, on some platform or with some extra."""
    entry = _entry(name, ecosystem)
    if entry is None:
        return frozenset()
    return frozenset(entry[0].split()).union(*(span.needs for span in _spans(name, ecosystem)))


def _estimate(name: str, version: str | None, ecosystem: str) -> tuple[frozenset[str], bool]:
    """What a version is sure to need, and whether that is likely to be all."""
    spans = _spans(name, ecosystem)
    if not spans:
        return frozenset(), False
    release = release_of(version) if version else None
    if release is None:
        return _recent(spans), True
    before = [span for span in spans if span.first <= release]
    after = [span for span in spans if span.last >= release]
    if before and after:
        return before[-1].needs & after[0].needs, before[-1] is after[0]
    oldest, newest = _series(spans[0].first), _series(spans[-1].last)
    nearest = spans[-1] if before else spans[0]
    if not nearest.needs or _series(release) == (newest if before else oldest):
        return nearest.needs, True
    # One known series says nothing of how a package changes; several speak for the rest of their major version.
    if before and release[0] == newest[0] and oldest != newest:
        return _recent(spans), _recent(spans) == nearest.needs
    # Needs come and go, so far from the table only what a package is built upon can be taken for granted.
    return (_recent(spans) if before else _shared(spans)) & foundations(), False


def _recent(spans: tuple[_Span, ...]) -> frozenset[str]:
    """What the last few spans of the newest major version share."""
    return _shared(tuple(span for span in spans[-_RECENT_SPANS:] if span.last[0] == spans[-1].last[0]))


@cache
def foundations() -> frozenset[str]:
    """The packages that others are built upon."""
    return frozenset(library_table("foundations.yaml")["packages"].split())


def _series(release: Release) -> Release:
    return (*release, 0)[:2]


def _shared(spans: tuple[_Span, ...]) -> frozenset[str]:
    return frozenset.intersection(*(span.needs for span in spans))


@cache
def _spans(name: str, ecosystem: str) -> tuple[_Span, ...]:
    entry = _entry(name, ecosystem)
    return tuple(
        _Span(release_of(first) or (), release_of(last) or (), frozenset(needs.split()))
        for first, last, needs in (entry[1:] if entry else ())
    )


def _entry(name: str, ecosystem: str) -> Any:
    """A package's line: what it needs only sometimes, then each span as [first version, last version, needs]."""
    if ecosystem not in TABLES:
        return None
    packages = library_table(TABLES[ecosystem])["packages"]
    if ecosystem == "cran" and name not in packages:
        name = _r_names_by_lower_case().get(name, name)
    return packages.get(normalise(name, ecosystem))


@cache
def _r_names_by_lower_case() -> dict[str, str]:
    """Conda spells R names in lower case."""
    return {name.lower(): name for name in library_table(TABLES["cran"])["packages"]}


def is_from_bioconductor(r_package: str) -> bool:
    """Whether it is one of the much-used packages that Bioconductor has and CRAN has not."""
    is_annotation = r_package.startswith(("BSgenome.", "TxDb.", "EnsDb.")) or r_package.endswith((".eg.db", "GO.db"))
    return is_annotation or r_package in library_table("standard-library.yaml")["r-bioconductor"].split()
