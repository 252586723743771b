"""One spelling for each package name, and one order for versions."""

import re

from reprolint.support.patterns import deferred

_SEPARATORS = deferred(r"[-_.]+")
_RELEASE = deferred(r"v?(\d{1,20}(?:[.-]\d{1,20})*)", re.ASCII)

Release = tuple[int, ...]


def folded(name: str) -> str:
    """Without the case and punctuation that PyPI ignores and that conda or Nix changes: data.table is data-table."""
    return _SEPARATORS.sub("-", name).lower()


def normalise(name: str, ecosystem: str) -> str:
    """The spelling under which names of one ecosystem are compared. R names keep their case."""
    if ecosystem == "pypi":
        return folded(name)
    return name.lower() if ecosystem == "conda" else name


def release_of(version: str) -> Release | None:
    """The numbers of a Python or R version, without trailing zeros or a suffix such as `rc1` or `+cu118`."""
    match = _RELEASE.match(version.strip())
    if not match:
        return None
    numbers = [int(part) for part in _SEPARATORS.split(match[1])]
    while len(numbers) > 1 and numbers[-1] == 0:
        numbers.pop()
    return tuple(numbers)
