"""Tables in Stata's format, with their labels and their units of time."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from reprolint.compare.core.judge import Judge
from reprolint.compare.core.stamps import STAMP
from reprolint.compare.formats.tables import Column, column_differences
from reprolint.compare.formats.values import value_differences

# What follows the unit only lays the date out. %ty and %tg show the number as it is stored.
_UNIT_OF_TIME = re.compile(r"%-?(t[cCdwmqh]|tb[^:]*|d)")


def differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    (was, old_labels), (now, new_labels) = _read(old), _read(new)
    judge.passed_over[STAMP] += 1
    yield from column_differences(was, now, judge)
    yield from value_differences("labels", old_labels, new_labels, judge)


def _read(path: Path) -> tuple[list[Column], dict[str, Any]]:
    with pd.read_stata(
        path, iterator=True, convert_categoricals=False, convert_missing=True, convert_dates=False
    ) as reader:
        table = reader.read()
        # pandas has no public way to a variable's format, or to the name of its value labels.
        units = map(_unit_of_time, reader._fmtlist)
        labels = {
            "label": reader.data_label,
            "variables": reader.variable_labels(),
            "values": reader.value_labels(),
            "attached": {name: chosen for name, chosen in zip(table, reader._lbllist, strict=True) if chosen},
        }
    columns = [Column(name, table[name].to_numpy(), unit, bool(unit)) for name, unit in zip(table, units, strict=True)]
    return columns, labels


def _unit_of_time(display_format: str) -> str:
    found = _UNIT_OF_TIME.match(display_format)
    # %d is the older spelling of %td.
    return f"%t{found[1].removeprefix('t')}" if found else ""
