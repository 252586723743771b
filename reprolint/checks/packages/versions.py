"""Whether what is locked meets what is asked for. What cannot be compared is taken to meet it."""

import operator
from fnmatch import fnmatchcase

from reprolint.facts.locks import Entry, GitSource
from reprolint.support.patterns import deferred
from reprolint.tables.spelling import release_of

_COMPARISON = deferred(r"(>=|<=|==|!=|>|<)\s*(\d[\d.-]*)")
_PUBLIC_CHANNELS = {"conda-forge": ("conda-forge",), "bioconda": ("bioconda",), "main": ("main", "defaults", "pkgs")}
"""By the last part of an address, with the names that ask for it. Any other may be a mirror's."""
_OPERATORS = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}


def satisfies(version: str | None, allows: tuple[str, ...], ecosystem: str) -> bool:
    if version is None or not allows:
        return True
    meets = _meets_pep440 if ecosystem in ("pypi", "conda") else _meets_numbers
    return any(meets(version, alternative) for alternative in allows)


def _meets_pep440(version: str, comparisons: str) -> bool:
    from packaging.specifiers import SpecifierSet
    from packaging.version import Version

    try:
        return SpecifierSet(comparisons).contains(Version(version), prereleases=True)
    except ValueError:
        return True


def _meets_numbers(version: str, comparisons: str) -> bool:
    release = release_of(version)
    return release is None or all(
        _OPERATORS[sign](release, release_of(bound) or ()) for sign, bound in _COMPARISON.findall(comparisons)
    )


def difference(locked: Entry, wanted: Entry) -> tuple[str, str] | None:
    """What a manifest asks for and what the lock has, in words. None if the one satisfies the other."""
    if wanted.remote and wanted.pin and locked.remote and locked.pin:
        return None if wanted.pin == locked.pin else (wanted.pin, locked.pin)
    is_from_an_index = not (locked.remote or locked.git) and locked.local_path is None
    if is_from_an_index and (source := wanted.git or wanted.local_path):
        return f"from {source}", f"the published {locked.version}"
    if wanted.git and locked.git and not _is_same(wanted.git, locked.git, locked.pin or ""):
        return f"from {wanted.git}", f"it from {locked.git}"
    if wanted.build and locked.build and not fnmatchcase(locked.build, wanted.build):
        return f"in the build {wanted.build}", f"the build {locked.build}"
    if wanted.channel and (public := _PUBLIC_CHANNELS.get(locked.channel)) and wanted.channel not in public:
        return f"from {wanted.channel}", f"it from {locked.channel}"
    is_met = wanted.local_path is not None or satisfies(locked.version, wanted.allows, locked.ecosystem)
    return None if is_met else (wanted.constraint, str(locked.version))


def _is_same(wanted: GitSource, locked: GitSource, commit: str) -> bool:
    """A lock that keeps only the commit does not show which branch or tag led to it."""
    may_fit = locked.reference == wanted.reference or commit.startswith((wanted.reference, locked.reference))
    return wanted.repository == locked.repository and may_fit
