"""What an operation leaves of a baseline's cells.

A choice by name or position mostly stops the program if it finds nothing, so it passes unless seen to take no result.
A slice, a mask or a filter may leave nothing and go on, so it passes only if it is seen to leave something.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain

from msgspec.structs import replace

from reprolint.checks.verification import lines
from reprolint.checks.verification.excerpts import Axis, Excerpt, is_by_name, items_in, number_in
from reprolint.checks.verification.labels import Table, labels_in
from reprolint.checks.verification.masks import (
    MISSING,
    Excerpts,
    is_a_mask,
    is_of_names,
    truths,
)
from reprolint.checks.verification.operations import (
    BY_KEY,
    WHOLE_TYPES,
    digits_kept,
    drops_fractions,
    is_listed,
    is_member,
    lists_of,
    name_in,
    name_of,
)
from reprolint.interpreter.operators import known_slice, listed
from reprolint.interpreter.values import (
    NOTHING,
    Items,
    Made,
    Results,
    Scalar,
    Term,
    Text,
    Value,
    keywords_of,
    known_text,
    plain,
    term_of,
    whole_number,
)

_BY_TYPE = ("is-number", "is-whole")

Step = Callable[[Term, Excerpt], Excerpt | None]


def left_after(term: Term, whole: Excerpt, excerpts: Excerpts) -> Excerpt | None:
    """None where nothing may be left."""
    if term.operator in BY_KEY:
        return _indexed(
            whole, term.operands[1:], excerpts, partial(_laid_out, like=term.operands[0], excerpts=excerpts)
        )
    if term.operator == "[]=":
        return _put(term, whole, excerpts)
    if is_member(term):
        return _member(term, whole)
    return step(term, whole) if (step := _step_of(term.operator)) else whole.rearranged


@lru_cache(4096)
def _step_of(operator: str) -> Step | None:
    return next((step for key, step in _STEPS.items() if key in lists_of(operator)), None)


def _laid_out(value: Value, like: Value, excerpts: Excerpts) -> Excerpt | None:
    """A new output is taken to be read as its baseline is."""
    if found := excerpts(value):
        return found[0]
    if (term := term_of(value)) and term.operands:
        whole = _laid_out(term.operands[0], like, excerpts)
        return whole and left_after(term, whole, excerpts)
    while (step := term_of(like)) and step.operands:
        like = step.operands[0]
    return next(iter(excerpts(like)), None)


def _member(term: Term, whole: Excerpt) -> Excerpt | None:
    if whole.axis == "keys" and whole.first:
        return _entry(whole, term.operator[1:])
    if term.operator[1:] in whole.names:
        return _chosen(whole, Text(term.operator[1:]), "columns")
    if is_listed(term, "row-labels") and whole.names:
        return None
    return whole if is_listed(term, "same-layout") else whole.rearranged


def _indexed(whole: Excerpt, keys: Sequence[Value], excerpts: Excerpts, table: Table) -> Excerpt | None:
    if whole.axis == "keys":
        return whole.rearranged if (name := known_text(keys[0]) if keys else None) is None else _entry(whole, name)
    found: Excerpt | None = whole
    axes: Sequence[Axis | None] = [whole.axis] if len(keys) == 1 else ["rows", "columns"]
    for key, axis in zip(map(plain, keys), axes, strict=False):
        if found is None:
            break
        if found.names and (labels := labels_in(key, table)) is not None:
            found = found.columns(at for at, name in enumerate(found.names) if name in labels).rearranged
        elif (test := term_of(listed(key).values[0]) if listed(key).values else None) and is_listed(test, *_BY_TYPE):
            found = _of_type(found, wants_any=is_listed(test, _BY_TYPE[0]), wants_whole=True)
        elif axis == "rows" and _counts_columns(key, table) and found.width < len(found.rows or ()):
            found = None
        elif is_a_mask(key) and is_of_names(key):
            kept = truths(key, excerpts) or ()
            is_known = len(kept) == found.width > 0
            found = found.columns(at for at in range(found.width) if kept[at]) if is_known else found.rearranged
        elif is_a_mask(key):
            found = masked(found, truths(key, excerpts))
        elif type(key) is Made and key.kind == "slice":
            found = _sliced(found, listed(key.about).values, axis if whole.axis else None)
        else:
            found = _chosen(found, key, axis if whole.axis else None, is_alone=len(keys) == 1)
    return found


def _counts_columns(key: Value, table: Table) -> bool:
    """In R, the length of a table is the number of its columns."""
    counter = term_of(key)
    count = term_of(counter.operands[1]) if counter and counter.operator == "range" else None
    counted = table(count.operands[0]) if count and name_of(count) in ("len", "ncol") else None
    return counted is not None and counted.width > 1 and counted.first > 0


def _entry(whole: Excerpt, name: str) -> Excerpt | None:
    """R takes the start of a name for the name."""
    keys = [key for key in whole.names if key == name] or [k for k in whole.names if whole.first and k.startswith(name)]
    return whole.columns([whole.names.index(keys[0])]).unfolded() if keys else None


def masked(whole: Excerpt, kept: Sequence[bool] | None) -> Excerpt | None:
    if not kept or not any(kept):
        return None
    if whole.rows is None or len(kept) != len(whole.rows):
        return whole.rearranged
    return replace(whole, rows=[row for row, is_kept in zip(whole.rows, kept, strict=True) if is_kept])


def _sliced(whole: Excerpt, bounds: Sequence[Value], axis: Axis | None) -> Excerpt | None:
    if not (part := known_slice(bounds)):
        return whole.rearranged
    if whole.rows is None or axis is None:
        # It starts at an end, or just after a header.
        start, stop = part.start or 0, part.stop
        is_at_an_end = start <= 1 and (stop is None or stop < 0 or stop > start >= 0)
        return whole if is_at_an_end else None
    if axis == "letters":
        return replace(whole, rows=[[line] for line in whole.text[part].split("\n")])
    return whole.columns(range(whole.width)[part]) if axis == "columns" else replace(whole, rows=whole.rows[part])


def _chosen(whole: Excerpt, key: Value, axis: Axis | None, *, is_alone: bool = True) -> Excerpt | None:
    rows, is_single = whole.rows or (), type(key) is not Items
    axis = "columns" if is_by_name([key]) and (is_alone or axis != "rows") else axis
    positions = whole.positions([key], whole.width if axis == "columns" else len(rows))
    if positions is None and axis == "rows" and whole.first and _are_beyond(items_in(key), whole):
        return None
    if positions is None or axis in (None, "letters") or (axis == "rows" and is_by_name([key])):
        return whole.rearranged if is_alone else whole
    if axis == "columns":
        is_a_column = is_single and len(positions) == 1
        return replace(whole.columns(positions), axis=whole.axis and ("rows" if is_a_column else whole.axis))
    found = replace(whole, rows=[rows[at] for at in positions])
    return _one_row(found) if is_single and is_alone else found


def _are_beyond(keys: Sequence[Value], whole: Excerpt) -> bool:
    """R gives NA or nothing for a row that is not there."""
    count = float("inf") if whole.is_cut else len(whole.rows or ())
    return all((at := whole_number(key)) is not None and (at == 0 or at > count) for key in keys)


def _one_row(whole: Excerpt) -> Excerpt:
    if whole.axis != "rows":
        return whole.rearranged
    return replace(whole, axis="columns" if whole.width > 1 else "rows" if whole.names else "letters")


def _column_keys(term: Term) -> Sequence[Value]:
    named = keywords_of(term)
    unnamed = term.operands[1 : len(term.operands) - len(named)]
    return [named[key] for key in ("columns", "select", "items", "subset") if key in named] or unnamed


def _columns_named(term: Term, whole: Excerpt) -> list[int] | None:
    keys = _column_keys(term)
    return whole.positions(keys, whole.width) if whole.axis or is_by_name(keys) else None


def _picked(term: Term, whole: Excerpt) -> Excerpt:
    positions = _columns_named(term, whole)
    return whole.rearranged if positions is None else whole.columns(positions)


def _dropped(term: Term, whole: Excerpt) -> Excerpt:
    gone = {name_in(each) for key in _column_keys(term) for each in items_in(key)}
    if gone.isdisjoint(whole.names):
        return whole.rearranged
    return whole.columns(at for at, name in enumerate(whole.names) if name not in gone)


def _put(term: Term, whole: Excerpt, excerpts: Excerpts) -> Excerpt | None:
    """The cells that are given a constant, or NULL, hold no result."""
    _, key, value = term.operands
    first, *others = map(plain, key.values if type(key) is Results else (key,))
    if value.sources or (type(first) is Scalar and (others or whole.axis != "columns")):
        return whole.rearranged
    if is_a_mask(first):
        return masked(whole, [not each for each in truths(first, excerpts) or ()])
    keys = others or [first]
    if (gone := whole.positions(keys, whole.width)) is None:
        return whole.rearranged if all(name_in(item) for each in keys for item in items_in(each)) else None
    return whole.columns(each for each in range(whole.width) if each not in gone)


def _filtered(term: Term, whole: Excerpt) -> Excerpt | None:
    """Only a choice of columns can be worked out."""
    if len(term.operands) != 2:
        return None
    if (positions := _columns_named(term, whole)) is not None:
        return whole.columns(positions)
    return whole.rearranged if term.keywords == ("select",) else None


def _realigned(term: Term, whole: Excerpt) -> Excerpt | None:
    """Labels that are typed in, and are not there, give rows of NaN."""
    return whole.rearranged if any(each.sources for each in term.operands[1:]) else _filtered(term, whole)


def _joined(term: Term, whole: Excerpt) -> Excerpt | None:
    """A row whose key is a result drops out of the join as soon as that moves."""
    keys = [value for key, value in keywords_of(term).items() if key in ("on", "by")]
    chosen = whole.columns(whole.positions(keys, whole.width) or ())
    return whole.rearranged if chosen.numbers(lambda number: not number.is_integer()).is_blank else None


def _by_type(term: Term, whole: Excerpt) -> Excerpt | None:
    kinds = list(map(name_in, listed(term.operands[-1]).values))
    wants_any = any("number" in kind or "float" in kind for kind in kinds)
    wants_whole = any(map(WHOLE_TYPES.fullmatch, kinds))
    if term.keywords[-1:] == ("exclude",):
        wants_any, wants_whole = not wants_any, False
    return _of_type(whole, wants_any=wants_any, wants_whole=wants_whole)


def _of_type(whole: Excerpt, *, wants_any: bool, wants_whole: bool) -> Excerpt | None:
    """The columns of any numbers, of whole numbers, or of neither."""
    if whole.rows is None or not (wants_any or wants_whole):
        return whole if wants_any or not (whole.has_numbers or wants_whole) else None

    def fits(cell: str) -> bool:
        return cell in MISSING or (number_in(cell) is not None if wants_any else cell.lstrip("-").isdecimal())

    found = whole.columns(at for at in range(whole.width) if all(fits("".join(row[at : at + 1])) for row in whole.rows))
    return found if whole.axis else whole


def _complete(term: Term, whole: Excerpt) -> Excerpt:
    tested = _columns_named(term, whole) if len(term.operands) > 1 else range(whole.width)
    if whole.rows is None or not whole.axis or tested is None or len(term.operands) > 2:
        return whole.rearranged
    rows = zip(whole.rows, whole.columns(tested).rows or (), strict=True)
    return replace(whole, rows=[row for row, cells in rows if MISSING.isdisjoint(cells)])


def _keeping_numbers(test: Callable[[float], bool]) -> Step:
    return lambda _, whole: whole.numbers(test) if whole.rows and whole.axis else whole


def _rounded(term: Term, whole: Excerpt) -> Excerpt | None:
    """Results that all round to zero can move a long way."""
    digits = digits_kept(term)
    if digits is None or whole.rows is None or whole.axis is None or abs(digits) > 99:
        return whole
    numbers = (number for row in whole.rows for number in map(number_in, row) if number)
    first = next(numbers, None)
    return whole if first is None or any(abs(each) >= 10**-digits / 2 for each in chain([first], numbers)) else None


def _converted(term: Term, whole: Excerpt) -> Excerpt | None:
    kind = name_in(term.operands[:2][-1])
    key = "to-whole" if drops_fractions(term) else "to-truth" if kind.startswith("bool") else "same-layout"
    return _STEPS[key](term, whole)


def _as_text(term: Term, whole: Excerpt) -> Excerpt | None:
    if whole.axis != "rows" or whole.width != 1:
        return whole.rearranged
    return _sliced(replace(whole, axis="letters"), (NOTHING, (*term.operands, NOTHING)[1], NOTHING), "letters")


_STEPS: dict[str, Step] = {
    "same-layout": lambda _, whole: whole,
    "one-row": lambda _, whole: _one_row(whole),
    "to-text": _as_text,
    "to-lines": lines.as_lines,
    "split": lines.split,
    "flatten": lambda _, whole: whole if whole.width == 1 else whole.rearranged,
    "to-rows": lines.as_rows,
    "pick": _picked,
    "leave-out": _dropped,
    "filter": _filtered,
    "realign": _realigned,
    "join": _joined,
    "by-type": _by_type,
    "complete": _complete,
    "to-numbers": _keeping_numbers(lambda _: True),
    "to-whole": _keeping_numbers(float.is_integer),
    "to-truth": lambda _, whole: None if whole.has_numbers else whole,
    "round": _rounded,
    "convert": _converted,
    "substitute": lines.substituted,
    "search": lines.searched,
}
"""Each key is a list of functions in rules/libraries/comparisons.yaml."""
