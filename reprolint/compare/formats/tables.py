"""Tables, column by column."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.formats.times import for_times
from reprolint.compare.formats.values import array_differences


class Column(NamedTuple):
    name: str
    values: Any
    meaning: str = ""
    """What the file says that the stored values stand for, such as months or quarters."""
    holds_times: bool = False


def column_differences(old: list[Column], new: list[Column], judge: Judge) -> Iterator[str]:
    names = [[column.name for column in side] for side in (old, new)]
    if names[0] != names[1]:
        yield changed("the list of columns", *(", ".join(side) for side in names))
    elif old and len(old[0].values) != len(new[0].values):
        yield changed("the number of rows", len(old[0].values), len(new[0].values))
    else:
        for was, now in zip(old, new, strict=True):
            place = f"column {was.name}"
            if was.meaning != now.meaning:
                yield changed(f"the type of {place}", was.meaning or "plain", now.meaning or "plain")
            else:
                fitting = for_times(judge) if was.holds_times else judge
                yield from array_differences(place, was.values, now.values, fitting, ", row {}", 1)
