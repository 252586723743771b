"""The comparisons in words."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from reprolint.compare.core.files import Comparison
from reprolint.compare.core.tolerance import Tolerance

_MOST_LISTED = 10


def any_differs(comparisons: Sequence[Comparison]) -> bool:
    """Raises ValueError, since to have compared nothing is no pass."""
    if all(each.status == "new" for each in comparisons):
        raise ValueError("the baseline holds no file, so nothing would be compared.")
    return any(each.status in ("differs", "missing") for each in comparisons)


def remarks(comparisons: Sequence[Comparison]) -> list[str]:
    """Sentences on what was passed over, and on rounding noise."""
    found = []
    passed_over: Counter[str] = Counter()
    for each in comparisons:
        passed_over.update(each.passed_over)
    if passed_over:
        counts = (f"{count} {kind}{'s' * (count != 1)}" for kind, count in sorted(passed_over.items()))
        found.append(f"Passed over: {', '.join(counts)}.")
    if gaps := [each.noise for each in comparisons if each.noise]:
        allowance = max(1e-12, 10.0 ** math.ceil(math.log10(max(gaps))))
        found.append("Some differences look like rounding noise around zero.")
        found.append(f"If numbers so small mean nothing here, allow them with --absolute {allowance:g}.")
    return found


def verdict(comparisons: Sequence[Comparison], tolerance: Tolerance) -> str:
    statuses = [each.status for each in comparisons if each.status != "new"]
    within = f"relative {tolerance.relative:g}, absolute {tolerance.absolute:g}"
    return f"Files that agree with the baseline: {statuses.count('same')} of {len(statuses)} ({within})"


def as_text(comparisons: Sequence[Comparison], tolerance: Tolerance) -> str:
    lines = [f"differs  {each.name}: {difference}" for each in comparisons for difference in each.differences]
    new = [each.name for each in comparisons if each.status == "new"]
    lines += [f"new      {name}: it has no baseline" for name in new[:_MOST_LISTED]]
    lines += [f"new      and {len(new) - _MOST_LISTED} more with no baseline"] if new[_MOST_LISTED:] else []
    lines += [*remarks(comparisons), verdict(comparisons, tolerance)]
    # A CI runner obeys `##[` wherever it stands in a line.
    return "".join("".join(c if c.isprintable() else " " for c in line).replace("##[", "## [") + "\n" for line in lines)
