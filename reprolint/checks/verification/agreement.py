"""What a value that the interpreter has worked out says of a comparison, and which way round it says it."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from reprolint.checks.verification.dependence import NOTHING, Data, compared, joined
from reprolint.checks.verification.tables import names
from reprolint.interpreter.values import Items, OneOf, Record, Scalar, Sources, Term, Unknown, Value, plain, truth

_OF_TWO_SIDES = {"==": True, "approx": True, "!=": False, "-": False}
_COMPARING = frozenset({*_OF_TWO_SIDES, "<", "<=", ">", ">=", "/", "differences"})
_OF_A_DISTANCE = {"<": True, "<=": True, ">": False, ">=": False}
_OF_A_COUNT = {"==": True, "!=": False, ">": False, "<=": True}
_EITHER, _BOTH = ("or", "|"), ("and", "&")


class Senses:
    def __init__(self, of_sources: Callable[[Sources], Data]) -> None:
        self._of_sources = of_sources
        self._known: dict[int, tuple[Value, Data]] = {}

    def __call__(self, value: Value) -> Data:
        if not (value := plain(value)).sources:
            return NOTHING
        if id(value) not in self._known:
            # Keeping the value keeps its id its own.
            self._known[id(value)] = value, self._worked_out(value)
        return self._known[id(value)][1]

    def _worked_out(self, value: Value) -> Data:
        own = self._of_sources(value.sources)
        if type(value) is Unknown and value.term:
            found = self._of_term(value.term)
            return (
                found
                if found is NOTHING and _last_name(value.term) in names("functions", "shape")
                else replace(found, computed=own.computed)
            )
        parts = [self(part) for part in _parts(value)]
        return joined([own, *parts]) if any(part.pairs for part in parts) else own

    def _of_term(self, term: Term) -> Data:
        sides, name = [self(each) for each in term.operands], _last_name(term)
        if name in ("len", "length") and sides and sides[0].alike is False:
            # How many differences were listed.
            return sides[0]
        if name in names("functions", "shape"):
            return NOTHING
        if term.operator == "if":
            return _chosen(term.operands, sides)
        if any(side.pairs for side in sides):
            return _of_results(term, sides)
        return replace(compared(sides), alike=_OF_TWO_SIDES.get(name)) if name in _COMPARING else joined(sides)


def _last_name(term: Term) -> str:
    name = term.operator.rpartition("::")[2]
    return (
        name
        if name in names("functions", "shape") or name in names("functions", "keep-truth")
        else re.split(r"\.", name)[-1]
    )


def _parts(value: Value) -> Sequence[Value]:
    if type(value) is Record:
        return [entry for _, entry in value.entries]
    return value.values if type(value) is Items else value.options if type(value) is OneOf else ()


def _of_results(term: Term, sides: Sequence[Data]) -> Data:
    """Of an operation on what comparisons have found."""
    result, first, name, other = joined(sides), sides[0], _last_name(term), term.operands[1:]
    number = other[0].value if other and type(other[0]) is Scalar else ""
    if name in (*_EITHER, *_BOTH):
        # `same or quick`, and `differs and strict`, can let a difference through.
        has_a_way_round = result.alike is (name in _EITHER) and not all(
            side.pairs or truth(value) is (name in _BOTH) for side, value in zip(sides, term.operands, strict=True)
        )
        # So can `same or other_same`.
        has_a_way_round |= result.alike is (name in _EITHER) and len({side.pairs for side in sides if side.pairs}) > 1
        return replace(result, is_lenient=result.is_lenient or has_a_way_round)
    if (first.alike, number) == (True, None) or (first.alike, name, number) == (False, ">=", 0):
        # It comes out the same whatever the comparison found.
        return NOTHING
    if name == "not" or (name in ("==", "is") and number is False) or (name, number) == ("is", None):
        return replace(result, alike=None if first.alike is None else not first.alike)
    if name in names("functions", "keep-truth") or (name in ("==", "is") and number is True):
        return result
    if first.alike is False and not any(side.pairs for side in sides[1:]):
        # A distance or a count of differences, which is zero for equal outputs.
        is_zero = number == 0 or (other and truth(other[0]) is False)
        return replace(result, alike=(_OF_A_COUNT if is_zero else _OF_A_DISTANCE).get(name))
    return replace(result, alike=None)


def _chosen(values: Sequence[Value], sides: Sequence[Data]) -> Data:
    """A flag that one arm sets. On the other it keeps its first value, or what earlier comparisons have made it."""
    test, *arms = sides
    if not test.pairs:
        found = joined(arms)
        return replace(found, is_lenient=True) if found.pairs else joined(sides)
    if test.alike is None:
        return replace(test, alike=None)
    same, differing = (1, 2) if test.alike else (2, 1)
    on_a_difference = _truth(values[differing])
    otherwise = sides[same].alike if sides[same].pairs else truth(values[same])
    if on_a_difference is None or otherwise is not (not on_a_difference):
        return NOTHING
    return Data(test.files, None, test.pairs | sides[same].pairs, otherwise, test.is_lenient or sides[same].is_lenient)


def _truth(value: Value) -> bool | None:
    """A count that has just gone up is not zero."""
    is_raised = type(value) is Unknown and value.term and value.term.operator == "+" and truth(value.term.operands[1])
    return True if is_raised else truth(value)
