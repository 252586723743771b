"""What becomes of the differences that a comparison has found, on their way to an assertion."""

from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.checks.verification.dependence import NOTHING, Data, Form, joined
from reprolint.checks.verification.operations import (
    BOTH,
    EITHER,
    drops_fractions,
    erases,
    is_listed,
    is_member,
    name_of,
    unshown,
    walks_keys,
)
from reprolint.interpreter.rounds import rounds_in
from reprolint.interpreter.values import (
    Scalar,
    Term,
    Text,
    Unknown,
    Value,
    made_from,
    operator_of,
    options,
    plain,
    term_of,
    truth,
)

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_OPPOSITE: dict[Form, Form] = {
    "match": "gap",
    "report": "gap",
    "gap": "match",
    "signed": "match",
    "below": "above",
    "above": "below",
}
_AFTER: dict[Form, dict[str, Form]] = {
    "match": {"every": "match"},
    "matches": {"every": "match"},
    "report": {"every": "match", "is-text": "gap"},
    "gap": {"some": "gap", "size": "gap", "add-up": "gap", "count": "gap", "scale": "gap", "is-empty": "match"},
    "signed": {"some": "gap", "size": "gap", "count": "gap", "scale": "signed"},
    "ratio": {"centre": "signed"},
    "folders": {"differing-files": "gap"},
}
"""By the lists of the table that an operation may be in."""
_AGAINST_ZERO: dict[str, Form] = {
    "==": "match",
    "approx": "match",
    "is": "match",
    "<=": "match",
    "!=": "gap",
    ">": "gap",
}
_AGAINST_A_BOUND: dict[str, Form] = {"<": "match", "<=": "match", ">": "gap", ">=": "gap"}


def of_findings(term: Term, sides: Sequence[Data]) -> Data:
    """Of an operation on what comparisons have found."""
    name, at = name_of(term), next(at for at, side in enumerate(sides) if side.pairs)
    if name in (*EITHER, *BOTH):
        return _together(term, sides)
    if term.operator == "[]" and len(sides) > 1 and sides[1].pairs:
        # The rows that differ, whatever else the table holds.
        at, sides = 1, [NOTHING, sides[1]]
    found, result = sides[at], joined(sides)
    if found.is_keyed and walks_keys(term):
        return replace(result, doubt=f"`{name}` takes only the names of a table's columns")
    other = plain(term.operands[not at]) if len(sides) > 1 else Unknown()
    name = _MIRRORED.get(name, name) if at else name
    if (found.alike, name, _number(other)) == (False, ">=", 0) or (found.alike and other == Scalar(None)):
        # It comes out the same whatever the comparison found.
        return NOTHING
    tested = result.form and _tested(result.form, name, other, is_measured=result.is_measured)
    is_a_distance = result.is_measured or result.form in ("signed", "ratio")
    is_lost = erases(term) or (is_a_distance and drops_fractions(term))
    form = tested or (None if is_lost else result.form and _after(result.form, term, at))
    is_measured = (result.is_measured or result.form == "signed") and not (tested or is_listed(term, "count", "some"))
    if form is None and result.form and is_listed(term, "shape"):
        return NOTHING
    is_keyed = found.is_keyed and not is_member(term) and not is_listed(term, "take-apart", "every", "some")
    doubt = result.doubt or ("" if form else unshown(term))
    is_keyed = is_keyed and term.operator != "[]"
    return replace(result, form=form, doubt=doubt, is_keyed=is_keyed, is_measured=is_measured and form == "gap")


def _number(value: Value) -> object:
    return value.value if type(value) is Scalar else ""


def _tested(form: Form, name: str, other: Value, *, is_measured: bool) -> Form | None:
    """By `not`, or against another value."""
    if name in ("not", "~"):
        return _OPPOSITE.get(form)
    is_equality = name in ("==", "approx", "is", "!=")
    if form in ("match", "report", "ratio"):
        # A report of differences is a text, and so never FALSE.
        if not is_equality or _number(other) not in ((0, 1) if form == "match" else (1,)):
            return None
        return "match" if (name != "!=") == bool(_number(other)) else "gap"
    if form == "signed" and name in _MIRRORED:
        return "below" if name[0] == "<" else "above"
    if form in ("gap", "signed") and truth(other) is False:
        return _AGAINST_ZERO.get(name)
    if form == "gap" and _number(other) is True and is_equality:
        return "match" if name == "!=" else "gap"
    if Text in map(type, options(other)):
        # R would compare the two as texts.
        return None
    bound = other.value if type(other) is Scalar else None
    allows_none = bound is not None and (bound <= 1 if name in ("<", ">=") else bound < 1)
    return _AGAINST_A_BOUND.get(name) if form == "gap" and (is_measured or allows_none) else None


def _after(form: Form, term: Term, at: int) -> Form | None:
    if term.operator == "[]" and at:
        # The rows that differ.
        return "gap" if form == "gap" else None
    if term.operator == "[]" and operator_of(term.operands[0]) == "if":
        # A part of a list of faults.
        return None
    if term.operator == "/" and at:
        return None
    if is_member(term) and is_listed(term, "every", "some", "add-up"):
        # The method is not called.
        return None
    if found := next((new for key, new in _AFTER.get(form, {}).items() if is_listed(term, key)), None):
        return found
    if form == "signed" and name_of(term) in ("**", "^"):
        return "gap" if _number(term.operands[1]) == 2 else None
    is_kept = is_listed(term, "keep", "take-apart") and not is_listed(term, "arithmetic")
    return form if form != "folders" and (is_kept or (is_member(term) and not is_listed(term, "shape"))) else None


def _together(term: Term, sides: Sequence[Data]) -> Data:
    is_either = term.operator in EITHER
    strict: Form = "gap" if is_either else "match"
    found = [side for side in sides if side.pairs]
    if {side.form for side in found} == {"below", "above"}:
        return replace(joined(sides), form=strict)
    if sound := [side for side in found if side.alike is not is_either and side.alike is not None and not side.doubt]:
        return replace(joined([*sound, *(side for side in sides if not side.pairs)]), form=strict)
    result = joined(sides)
    # `same or quick`, `same or other_same`, and `differs and strict`, can let a difference through.
    covered = {
        (side.pairs, rounds_in(value), frozenset(each.text for each in side.left))
        for side, value in zip(sides, term.operands, strict=True)
        if side.pairs
    }
    has_a_way_round = len(covered) > 1 or not all(
        side.pairs or truth(value) is (not is_either) for side, value in zip(sides, term.operands, strict=True)
    )
    return replace(result, is_lenient=result.is_lenient or has_a_way_round)


def chosen(values: Sequence[Value], sides: Sequence[Data]) -> Data:
    """A flag that one arm sets. On the other it keeps its first value, or what earlier comparisons have made it."""
    test, *arms = sides
    found = joined(arms)
    if test.alike is None and found.pairs:
        return found if _is_of_missing_values(values[0]) else one_of(values[1:], arms)
    if test.alike is None:
        return replace(test, form=None) if test.pairs else replace(joined(sides), doubt=found.doubt)
    same, differing = (1, 2) if test.alike else (2, 1)
    on_a_difference = _truth(values[differing])
    otherwise = sides[same].alike if sides[same].pairs else truth(values[same])
    if otherwise is not None and otherwise is sides[differing].alike and _looks_closer(values[0], values[differing]):
        return sides[differing]
    # A list may hold faults of other kinds.
    is_open = otherwise is None and not sides[same].pairs
    if on_a_difference is None or not (is_open or otherwise is (not on_a_difference)):
        return replace(found, form=None) if found.pairs else NOTHING
    found = joined([test, sides[same]] if sides[same].pairs else [test])
    return replace(found, computed=None, form="gap" if on_a_difference else "match", is_keyed=False, is_measured=False)


def one_of(values: Sequence[Value], sides: Sequence[Data]) -> Data:
    """Of alternatives. One that compares nothing, and does not stand for a difference, is a way round the others."""
    found = joined(sides)
    is_strict = all(
        side.pairs == found.pairs or (found.alike is not None and _truth(value) is (not found.alike))
        for value, side in zip(values, sides, strict=True)
    )
    return found if is_strict else replace(found, is_lenient=True)


def _is_of_missing_values(test: Value) -> bool:
    """Two values that are both missing count as equal."""
    term = term_of(test)
    if term and term.operator in BOTH:
        return all(map(_is_of_missing_values, term.operands))
    return term is not None and is_listed(term, "missing")


def _looks_closer(test: Value, arm: Value) -> bool:
    """As a test within a tolerance does, after values were found not to be the very same."""
    return made_from(test, "file") == made_from(arm, "file") and rounds_in(test) == rounds_in(arm)


def _truth(value: Value) -> bool | None:
    """A count that has just gone up is not zero, and a mapping that was given an entry is not empty."""
    term = term_of(value)
    is_raised = term and (term.operator == "[]=" or (term.operator == "+" and truth(term.operands[1])))
    return True if is_raised else truth(value)
