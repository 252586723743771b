"""Which way round a test is: whether a value is true or false when the outputs match their baseline."""

from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.checks.verification.code.data import NOTHING, Data
from reprolint.checks.verification.tables import names
from reprolint.facts.code import Computed, Constant, Value

_OF_TWO_SIDES = {"==": True, "!=": False, "-": False}
_OF_A_DISTANCE = {"<": True, "<=": True, ">": False, ">=": False}
EITHER, BOTH = ("or", "||", "|"), ("and", "&&", "&")


def of_operation(value: Computed, sides: Sequence[Data], result: Data) -> Data:
    if not result.pairs:
        return result
    operator, first, alike = value.operator, sides[0], None
    if not any(side.pairs for side in sides):
        alike = _OF_TWO_SIDES.get(operator)
    elif (first.alike, value.operands[1:]) == (True, (Constant(None),)) or (
        (first.alike, operator, value.operands[1:]) == (False, ">=", (Constant(0),))
    ):
        # It comes out the same whatever the comparison found.
        return NOTHING
    elif operator == "not":
        alike = _flipped(first.alike)
    elif operator in (*EITHER, *BOTH):
        alike = result.alike
    elif first.alike is False and not any(side.pairs for side in sides[1:]):
        # A distance or a count of differences, which is zero for equal outputs.
        is_zero = value.operands[1:] == (Constant(0),)
        alike = {"==": True, "!=": False, ">": False}.get(operator) if is_zero else _OF_A_DISTANCE.get(operator)
    return replace(result, alike=alike)


def of_call(name: str, result: Data, *, compares: bool) -> Data:
    if not result.pairs or name in names("functions", "keep-truth"):
        return result
    if compares:
        return replace(result, alike=True if name in names("functions", "true-if-equal") else None)
    return replace(result, alike=_flipped(result.alike) if name in names("functions", "negate") else None)


def demanded_by(name: str) -> bool | None:
    """The truth that an asserting function wants of its argument."""
    return True if name in names("functions", "keep-truth") else False if name in names("functions", "negate") else None


def decided_by(test: Data, truth: bool) -> Data:
    """What a flag or status carries, when it is given this truth only where the test holds."""
    return Data(pairs=test.pairs, alike=test.alike == truth) if test.pairs and test.alike is not None else NOTHING


def has_a_way_round(value: Value, sides: Sequence[Data], holds: bool) -> bool:
    """`assert same or quick` and `if differs and strict: fail` can let a difference through."""
    is_lenient = isinstance(value, Computed) and value.operator in (EITHER if holds else BOTH)
    return is_lenient and not all(side.pairs for side in sides)


def _flipped(alike: bool | None) -> bool | None:
    return None if alike is None else not alike
