"""What pandas makes of a table that it has read: how many dimensions are left, and what its rows go by."""

from collections.abc import Callable

from reprolint.checks.verification.masks import is_a_mask
from reprolint.checks.verification.operations import BY_KEY, is_listed, is_member, name_of
from reprolint.interpreter.values import NOTHING, Arguments, Items, Made, Scalar, Term, Value, as_text, plain, term_of
from reprolint.model.holes import HOLE


def is_a_whole_table(value: Value) -> bool:
    return getattr(value, "maker", "") == "pandas" and term_of(value) is None


def dimensions_of(value: Value) -> int:
    """Two for a table, and one for a column, a row or an array. Zero for a cell, and where it is not known."""
    if not (term := term_of(value)) or not term.operands:
        return 2 * is_a_whole_table(value)
    before = dimensions_of(term.operands[0])
    if term.operator in BY_KEY:
        return max(before - sum(map(_takes_one, term.operands[1:])), 0)
    if is_listed(term, "keep-labels", "by-labels", "by-positions", "to-array"):
        return before
    return max(before - 1, 0) if is_member(term) or term.operator == "each" else 0


def _takes_one(key: Value) -> bool:
    return type(plain(key)) not in (Items, Made) and not is_a_mask(key)


def labels_rows(reading: Arguments) -> bool:
    """`index_col=0` does, and `index_col=False` does not."""
    given = plain(dict(reading.named).get("index_col", NOTHING))
    return type(given) is not Scalar or type(given.value) is int


def _changes_to(labels: Value) -> tuple[str, ...]:
    """The calls by which they were made of a column."""
    if not (step := term_of(labels)) or not step.operands:
        return ()
    return _changes_to(step.operands[0]) + (name_of(step),) * (step.operator not in BY_KEY and not is_member(step))


def are_misaligned(term: Term, is_read_with_labels: Callable[[Value], bool]) -> bool:
    """Arithmetic matches rows by their labels. Where those of the two sides differ, all of it is NaN."""

    def labels_of(value: Value) -> tuple[str, ...] | None:
        """The column that they come from, and then each change to them. Positions are no labels at all."""
        if not (step := term_of(value)):
            return (HOLE,) if is_read_with_labels(value) else ()
        if is_listed(step, "by-labels", "by-positions"):
            key = step.operands[:2][-1]
            return () if is_listed(step, "by-positions") else (as_text(key), *_changes_to(key))
        before = None if is_listed(step, "to-array") else labels_of(step.operands[0])
        is_changed = is_listed(step, "relabel") and not {"columns", "axis"} & set(step.keywords)
        return (*before, name_of(step)) if before and is_changed else before

    sides = [labels_of(each) for each in term.operands if dimensions_of(each)]
    if name_of(term) not in ("-", "/") or len(sides) != 2 or sides[0] is None or sides[1] is None:
        return False
    return len(sides[0]) != len(sides[1]) or len({*sides[0][:1], *sides[1][:1]} - {HOLE}) > 1
