"""The names of columns that code works out, such as `[name for name in old.columns if name.startswith("coef")]`."""

from collections.abc import Callable, Sequence

from reprolint.checks.verification.excerpts import Excerpt, is_by_name
from reprolint.checks.verification.frames import is_a_whole_table
from reprolint.checks.verification.masks import is_a_mask, truths
from reprolint.checks.verification.operations import is_listed, name_in, walks_keys
from reprolint.interpreter.operators import known_slice, listed
from reprolint.interpreter.values import Items, Made, Term, Value, plain, term_of, truth

Table = Callable[[Value], Excerpt | None]
"""The baseline's cells as they would lie in a value, which may be made from the baseline or from the new output."""


def labels_in(key: Value, table: Table) -> Sequence[str] | None:
    """Those that it was seen to hold. None unless it is made from the names of a table's columns."""
    if type(key := plain(key)) is Items:
        parts = [(each, labels_in(each, table)) for each in key.values]
        is_computed = any(found is not None for _, found in parts)
        return [name for each, found in parts for name in found or [name_in(each)]] if is_computed else None
    if not (term := term_of(key)) or not term.operands:
        return None
    first = term.operands[-1 if term.operator == "filtered" else 0]
    if is_listed(term, "column-labels") or (walks_keys(term) and is_a_whole_table(first)):
        return found.names if (found := table(first)) else []
    names = labels_in(first, table)
    return None if names is None else _after(term, names, table)


def _after(term: Term, names: Sequence[str], table: Table) -> Sequence[str] | None:
    last = plain(term.operands[-1])
    if term.operator == "filtered":
        return _passing(names, term.operands[0], table, is_kept=bool(truth(term.operands[1])))
    if term.operator == "[]" and is_a_mask(last):
        return _passing(names, last, table, is_kept=True)
    if term.operator == "[]" and type(last) is Made:
        return names[known_slice(listed(last.about).values) or slice(None)]
    if term.operator == "[]" and not is_by_name([last]):
        positions = (table(term.operands[0]) or Excerpt()).positions([last], len(names))
        return [names[at] for at in positions or ()]
    if is_listed(term, "without", "shared") and len(term.operands) > 1:
        other = term.operands[1]
        given = labels_in(other, table) or list(map(name_in, listed(other).values))
        return [name for name in names if all(given) and (name in given) == is_listed(term, "shared")]
    return names if is_listed(term, "walk", "same-layout") else None


def _passing(names: Sequence[str], test: Value, table: Table, *, is_kept: bool) -> Sequence[str]:
    """A test that cannot be worked out, such as one of each column's type, is taken to let them through."""

    def cells(value: Value) -> list[Excerpt]:
        found = labels_in(value, table)
        return [Excerpt([[name] for name in found])] if found else [*filter(None, [table(value)])]

    answers = truths(test, cells) or ()
    if len(answers) != len(names):
        return names
    return [name for name, answer in zip(names, answers, strict=True) if answer == is_kept]
