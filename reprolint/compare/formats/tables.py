"""Tables in Parquet, Feather and Stata's format, column by column."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.core.stamps import STAMP
from reprolint.compare.formats.values import array_differences, value_differences

Columns = list[tuple[str, Any]]


def _column_differences(old: Columns, new: Columns, judge: Judge) -> Iterator[str]:
    names = [[name for name, _ in side] for side in (old, new)]
    if names[0] != names[1]:
        yield changed("the list of columns", *(", ".join(side) for side in names))
    elif old and len(old[0][1]) != len(new[0][1]):
        yield changed("the number of rows", len(old[0][1]), len(new[0][1]))
    else:
        for (name, was), (_, now) in zip(old, new, strict=True):
            yield from array_differences(f"column {name}", was, now, judge, ", row {}", 1)


def arrow_differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    from pyarrow import feather, parquet, types

    def values(column: Any) -> Any:
        if not column.null_count and (types.is_floating(column.type) or types.is_integer(column.type)):
            return column.to_numpy()
        return np.fromiter(column.to_pylist(), object, len(column))

    def read(path: Path) -> Columns:
        with path.open("rb") as file:
            is_parquet = file.read(4) == b"PAR1"
        table = parquet.ParquetFile(path).read() if is_parquet else feather.read_table(path)
        return [(name, values(column)) for name, column in zip(table.column_names, table.columns, strict=True)]

    return _column_differences(read(old), read(new), judge)


def stata_differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    import pandas as pd

    def read(path: Path) -> tuple[Columns, dict[str, Any]]:
        with pd.read_stata(
            path, iterator=True, convert_categoricals=False, convert_missing=True, convert_dates=False
        ) as reader:
            table = reader.read()
            labels = {
                "label": reader.data_label,
                "variables": reader.variable_labels(),
                "values": reader.value_labels(),
            }
        return [(name, table[name].to_numpy()) for name in table], labels

    (was, old_labels), (now, new_labels) = read(old), read(new)
    judge.passed_over[STAMP] += 1
    yield from _column_differences(was, now, judge)
    yield from value_differences("labels", old_labels, new_labels, judge)
