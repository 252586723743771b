"""The names under which rules/libraries/comparisons.yaml lists what code does to a value."""

from functools import lru_cache

from reprolint.checks.verification.tables import names, table
from reprolint.interpreter.values import Term, Value, known_text, whole_number
from reprolint.support.patterns import deferred

BOTH, EITHER = ("and", "&"), ("or", "|")
BY_KEY = ("[]", ".get")
WHOLE_TYPES = deferred(r"(?i)(.*\.)?u?int\w*")


def name_of(term: Term) -> str:
    return last_name(term.operator)


@lru_cache(4096)
def last_name(function: str) -> str:
    """Without its package, and without the signs that mark a member, a method or a call for its effect."""
    name = function.rpartition("::")[2].strip("$.")
    name = name.removesuffix("!") or name
    # R's names may hold dots.
    return (
        name
        if name.startswith(("as.", "is.", "file.", "data.", "read.", "na.", "complete."))
        else name.rpartition(".")[2]
    )


@lru_cache(4096)
def lists_of(function: str) -> frozenset[str]:
    name = last_name(function)
    return frozenset(key for key in table("functions") if name in names("functions", key))


def is_listed(term: Term, *keys: str) -> bool:
    return not lists_of(term.operator).isdisjoint(keys)


def name_in(value: Value) -> str:
    """A text, or a bare name such as R takes for a column and Python for a type."""
    return known_text(value) or getattr(value, "name", "")


def is_member(term: Term) -> bool:
    return term.operator.startswith("$")


def walks_keys(term: Term) -> bool:
    """A loop, or a built-in function that takes the items that a loop would."""
    return term.operator in names("functions", "walk")


def erases(term: Term) -> bool:
    return term.operator == "*" and any(whole_number(each) == 0 for each in term.operands)


def digits_kept(term: Term) -> int | None:
    """By rounding. None where that is not known."""
    return whole_number(term.operands[1]) if len(term.operands) > 1 else 0


def drops_fractions(term: Term) -> bool:
    if is_listed(term, "convert"):
        return bool(WHOLE_TYPES.fullmatch(name_in(term.operands[:2][-1])))
    return is_listed(term, "to-whole") or (is_listed(term, "round") and (digits_kept(term) or 0) < 1)


def unshown(term: Term) -> str:
    name = name_of(term)
    return f"a difference may not show after {f'`{name}`' if name else 'an operation that is not followed'}"
