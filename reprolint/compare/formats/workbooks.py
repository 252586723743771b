"""Workbooks by what their cells hold and say, whatever their fonts, widths and decimals."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import get_column_letter
from openpyxl.xml.functions import iterparse

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.core.stamps import STAMP
from reprolint.compare.formats.number_formats import BARE, marks_beside, possible_marks
from reprolint.compare.formats.packages import zip_differences
from reprolint.compare.formats.values import value_differences


class _Ranges(NamedTuple):
    merged: dict[str, str]
    """Each by its first cell."""
    marked: list[str]
    """The conditional formats that write something beside a value."""


def differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    judge.passed_over[STAMP] += 1
    # Once for the values that are shown, and once for the formulas, which may have none.
    for data_only, in_sheet in ((True, _shown_differences), (False, _structure_differences)):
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
                yield from (f"sheet {before.title}, {each}" for each in in_sheet(before, after, judge))
    yield from zip_differences(old, new, judge, r"xl/(media|charts)/")


def _cells(old: Any, new: Any) -> Iterator[tuple[str, Any, Any]]:
    """Those that hold something on either side, with their address."""
    for sheet in (old, new):
        # Some writers state a size that is too small.
        sheet.reset_dimensions()
    for row, cells in enumerate(zip_longest(old.iter_rows(), new.iter_rows(), fillvalue=()), 1):
        for column, (was, now) in enumerate(zip_longest(*cells, fillvalue=EMPTY_CELL), 1):
            if was.value is not None or now.value is not None:
                yield f"{get_column_letter(column)}{row}", was, now


def _shown_differences(old: Any, new: Any, judge: Judge) -> Iterator[str]:
    for address, was, now in _cells(old, new):
        if was.value != now.value or type(was.value) is not type(now.value):
            yield from value_differences(f"cell {address}", was.value, now.value, judge)
        if was.value is not None and now.value is not None and was.number_format != now.number_format:
            yield from _mark_differences(address, *(marks_beside(was.value, each.number_format) for each in (was, now)))


def _structure_differences(old: Any, new: Any, judge: Judge) -> Iterator[str]:
    before, after = _ranges(old), _ranges(new)
    for address, was, now in _cells(old, new):
        if "f" in (was.data_type, now.data_type):
            yield from value_differences(f"cell {address}", _formula(was), _formula(now), judge)
        if was.data_type == now.data_type == "f":
            yield from _mark_differences(address, *(possible_marks(each.number_format) for each in (was, now)))
        spans = before.merged.get(address, address), after.merged.get(address, address)
        if spans[0] != spans[1]:
            yield changed(f"the span of cell {address}", *spans)
    for rules in zip_longest(before.marked, after.marked):
        if rules[0] != rules[1]:
            yield changed("a conditional format", *rules)


def _formula(cell: Any) -> Any:
    """An array formula or a data table comes as an object."""
    return getattr(cell.value, "__dict__", cell.value)


def _mark_differences(address: str, old: str, new: str) -> Iterator[str]:
    if old != new:
        yield changed(f"the number format of cell {address}", old, new)


def _ranges(sheet: Any) -> _Ranges:
    """openpyxl gives these only for a sheet that it holds in memory as a whole."""
    found = _Ranges({}, [])
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            if tag == "mergeCell":
                first, _, last = element.get("ref").partition(":")
                found.merged[first] = first if last in ("", first) else f"{first}:{last}"
            elif tag == "conditionalFormatting":
                found.marked.extend(_marking_rules(element, sheet.parent._differential_styles))
            elif tag == "row":
                element.clear()
    return found


def _marking_rules(formatting: Any, styles: Any) -> Iterator[str]:
    for rule in formatting.iterfind("{*}cfRule[@dxfId]"):
        number_format = styles[int(rule.get("dxfId"))].numFmt
        if number_format and (marks := possible_marks(number_format.formatCode)) != BARE:
            settings = (value for name, value in sorted(rule.items()) if name not in ("dxfId", "priority"))
            condition = " ".join([*settings, *(formula.text or "" for formula in rule)])
            yield f"{marks} in {formatting.get('sqref')} if {condition}"
