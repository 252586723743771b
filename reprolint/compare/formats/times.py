"""Points in time that are stored as numbers."""

import sys
from dataclasses import dataclass, replace
from typing import Any

from reprolint.compare.core.judge import Judge
from reprolint.compare.core.tolerance import Tolerance

_LAST_BIT = Tolerance(relative=sys.float_info.epsilon)


@dataclass
class Times:
    """Points in time, as one number or an array of numbers that count from some origin."""

    counts: Any


def for_times(judge: Judge) -> Judge:
    """The size of a point in time says nothing: a millionth of the seconds since 1970 is half an hour."""
    return replace(judge, options=judge.options._replace(tolerance=_LAST_BIT))
