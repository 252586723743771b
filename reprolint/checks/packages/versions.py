"""Whether a version meets a constraint. What cannot be compared is taken to meet it."""

import operator

from reprolint.support.patterns import deferred
from reprolint.tables.spelling import release_of

_COMPARISON = deferred(r"(>=|<=|==|!=|>|<)\s*(\d[\d.-]*)")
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
