"""Arrays and single values, at any depth of lists and dictionaries."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

import numpy as np

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.core.trees import tree_differences
from reprolint.compare.formats.times import Times, for_times


def value_differences(place: str, old: Any, new: Any, judge: Judge) -> Iterator[str]:
    return tree_differences(place, old, new, partial(_in_leaves, judge))


def _in_leaves(judge: Judge, place: str, old: Any, new: Any) -> Iterator[str]:
    if isinstance(old, Times) or isinstance(new, Times):
        was, now = (each.counts if isinstance(each, Times) else each for each in (old, new))
        yield from value_differences(place, was, now, for_times(judge))
    elif isinstance(old, np.ndarray) and isinstance(new, np.ndarray):
        yield from array_differences(place, old, new, judge)
    elif not _is_same(old, new, judge):
        yield changed(place.lstrip("/") or "the value", old, new)


def _is_same(old: Any, new: Any, judge: Judge) -> bool:
    if isinstance(old, np.datetime64 | np.timedelta64) or isinstance(new, np.datetime64 | np.timedelta64):
        # As Python's values, some would lose their unit.
        return type(old) is type(new) and bool(old == new or (np.isnat(old) and np.isnat(new)))
    if isinstance(old, datetime) and isinstance(new, datetime):
        return old == new and old.utcoffset() == new.utcoffset()
    old, new = (each.item() if isinstance(each, np.generic) else each for each in (old, new))
    kinds = {type(old), type(new)}
    if kinds <= {int, float}:
        return judge.same_number(old, new)
    if kinds == {complex}:
        return judge.same_number(old.real, new.real) and judge.same_number(old.imag, new.imag)
    return len(kinds) == 1 and (judge.same_text(old, new) if kinds == {str} else bool(old == new))


def array_differences(
    place: str, old: Any, new: Any, judge: Judge, position: str = "[{}]", first: int = 0
) -> Iterator[str]:
    if old.shape != new.shape:
        yield changed(f"the shape of {place.lstrip('/') or 'the array'}", old.shape, new.shape)
    elif old.dtype.names or new.dtype.names:
        fields = ({name: each[name] for name in each.dtype.names or ()} for each in (old, new))
        yield from value_differences(place, next(fields), next(fields), judge)
    elif np.ma.is_masked(old) or np.ma.is_masked(new):
        with_gaps = (np.where(np.ma.getmaskarray(each), np.array(None), np.ma.getdata(each)) for each in (old, new))
        yield from array_differences(place, next(with_gaps), next(with_gaps), judge, position, first)
    else:
        kinds = {old.dtype.kind, new.dtype.kind}
        is_plain = "O" not in kinds and (len(kinds) == 1 or kinds <= set("iuf"))
        unequal = (old != new) & ((old == old) | (new == new)) if is_plain else np.ones(old.shape, bool)
        for index in map(tuple, np.argwhere(np.asarray(unequal))):
            at = position.format(", ".join(str(number + first) for number in index)) * bool(index)
            yield from value_differences(place + at, old[index], new[index], judge)
