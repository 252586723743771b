"""Files that are zip archives: workbooks by their cells, and others member by member."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from pathlib import Path
from typing import Any

from reprolint.compare.core.files import packed_differences
from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.core.stamps import STAMP

_DATED = ("docProps/core.xml", "docProps/app.xml", "meta.xml")


def zip_differences(old: Path, new: Path, judge: Judge, only: str = "") -> Iterator[str]:
    with zipfile.ZipFile(old) as was, zipfile.ZipFile(new) as now:
        before, after = ({name for name in each.namelist() if re.match(only, name)} for each in (was, now))
        for name in sorted(before | after):
            if name in _DATED:
                judge.passed_over[STAMP] += 1
            elif name not in before or name not in after:
                yield f"{name} is {'missing' if name in before else 'new'}"
            else:
                with was.open(name) as one, now.open(name) as other:
                    yield from (f"{name}: {each}" for each in packed_differences(name, one, other, judge))


def workbook_differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    from openpyxl import load_workbook

    judge.passed_over[STAMP] += 1
    # Once for the values that are shown, and once for the formulas.
    for data_only in (True, False):
        with (
            warnings.catch_warnings(action="ignore"),
            old.open("rb") as one,
            new.open("rb") as other,
            closing(load_workbook(one, read_only=True, data_only=data_only)) as was,
            closing(load_workbook(other, read_only=True, data_only=data_only)) as now,
        ):
            if was.sheetnames != now.sheetnames:
                yield changed("the list of sheets", ", ".join(was.sheetnames), ", ".join(now.sheetnames))
                return
            for before, after in zip(was.worksheets, now.worksheets, strict=True):
                yield from _sheet_differences(before, after, judge, only_formulas=not data_only)
    yield from zip_differences(old, new, judge, r"xl/(media|charts)/")


def _sheet_differences(old: Any, new: Any, judge: Judge, *, only_formulas: bool) -> Iterator[str]:
    from openpyxl.utils import get_column_letter

    from reprolint.compare.formats.values import value_differences

    for sheet in (old, new):
        # Some writers state a size that is too small.
        sheet.reset_dimensions()
    rows = zip_longest(old.iter_rows(values_only=True), new.iter_rows(values_only=True), fillvalue=())
    for row, cells in enumerate(rows, 1):
        for column, (was, now) in enumerate(zip_longest(*cells), 1):
            if (was != now or type(was) is not type(now)) and (not only_formulas or "=" in f"{was}"[:1] + f"{now}"[:1]):
                yield from value_differences(
                    f"sheet {old.title}, cell {get_column_letter(column)}{row}", was, now, judge
                )
