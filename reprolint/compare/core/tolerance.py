"""When two numbers agree."""

from __future__ import annotations

import math
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from typing import NamedTuple

_WHOLE_BELOW = 2**53
"""From here on every float is whole, so being whole no longer marks a count."""
_DECIMALS = Context(prec=400, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])


class Tolerance(NamedTuple):
    relative: float = 1e-6
    absolute: float = 0.0

    def allows(self, old: float, new: float) -> bool:
        """Whole numbers are counts, dates or ids, which no rounding moves. NaN agrees only with NaN."""
        if old == new or (math.isnan(old) and math.isnan(new)):
            return True
        are_small = abs(old) < _WHOLE_BELOW and abs(new) < _WHOLE_BELOW
        if (isinstance(old, int) and isinstance(new, int)) or (are_small and old % 1 == 0 and new % 1 == 0):
            return False
        gap = abs(old - new)
        return math.isfinite(gap) and gap <= max(self.absolute, self.relative * abs(old))

    def allows_written(self, old: str, new: str) -> bool:
        """The same for numerals, which may hold more than a float can."""
        if old == new:
            return True
        if _is_padded(old) or _is_padded(new):
            return False
        if old.lstrip("+-").isdigit() and new.lstrip("+-").isdigit():
            return Decimal(old) == Decimal(new)
        was, now = float(old), float(new)
        if 1e-290 < abs(was) < 1e290 and 1e-290 < abs(now) < 1e290:
            return self.allows(was, now)
        exact, other = _DECIMALS.create_decimal(old), _DECIMALS.create_decimal(new)
        if not (exact.is_finite() and other.is_finite()):
            return False
        if exact and other and (shift := -exact.adjusted()) and not self.absolute:
            # Beyond the range of floats, the ratio is what counts.
            was, now = (float(_DECIMALS.scaleb(each, shift)) for each in (exact, other))
            return abs(was - now) <= self.relative * abs(was)
        return exact == other or (self.absolute > 0 and math.isfinite(was - now) and self.allows(was, now))


def _is_padded(numeral: str) -> bool:
    """A leading zero marks a code (01001) or the digits after a decimal comma (0,05), and not a quantity."""
    digits = numeral.lstrip("+-")
    return len(digits) > 1 and digits[0] == "0" and digits.isdigit()


def is_noise(old: float, new: float) -> bool:
    """Whether both could be what rounding leaves of a zero. Single precision leaves more, on either side of it."""
    return max(abs(old), abs(new)) < (1e-10 if (old > 0 and new > 0) or (old < 0 and new < 0) else 1e-6)
