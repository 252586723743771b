"""Delimited text, cell by cell, with one row in memory at a time."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.core.stamps import counted_lines

_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_POINTED_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")
_HEAD_LINES = 20


class _Table:
    def __init__(self, lines: Iterable[str], judge: Judge, *, tally: bool) -> None:
        counted = counted_lines(lines, judge, tally=tally)
        head = list(islice(counted, _HEAD_LINES))
        bare = re.sub(r'"[^"]*"', "", "\n".join(line for _, line in head)).split("\n")
        self.delimiter = max("\t;,|", key=lambda mark: sum(mark in line for line in bare))
        self._is_one_column = not any(self.delimiter in line for line in bare)
        cells = (cell.strip('" ') for _, line in head for cell in line.split(";"))
        self.has_decimal_commas = self.delimiter == ";" and any(
            _DECIMAL_COMMA.fullmatch(each) and not _MAYBE_THOUSANDS.fullmatch(each) for each in cells
        )
        self._lines = chain(head, counted)
        self._skipped = self._read = self.row = 0

    def _texts(self) -> Iterator[str]:
        for number, line in self._lines:
            self._read += 1
            self._skipped = number - self._read
            yield line + "\n"

    def __iter__(self) -> Iterator[list[str]]:
        for count, cells in enumerate(csv.reader(self._texts(), delimiter=self.delimiter), 1):
            # In a single column, an empty line is a missing value.
            if cells or self._is_one_column:
                self.row = count + self._skipped
                yield cells


def table_differences(old: Iterable[str], new: Iterable[str], judge: Judge) -> Iterator[str]:
    """Rows are numbered as a spreadsheet would show the baseline. Raises csv.Error."""
    before, after = _Table(old, judge, tally=False), _Table(new, judge, tally=True)
    rows = zip_longest(before, after)
    headings: list[str] = []
    for count, (was, now) in enumerate(rows):
        if was is None or now is None:
            longer = count + 1 + sum(1 for _ in rows)
            yield changed("the number of rows", *((count, longer) if was is None else (longer, count)))
            return
        if was != now:
            for column, (one, other) in enumerate(zip_longest(was, now)):
                if one != other and not _same_cell(one or "", other or "", (before, after), judge):
                    heading = "".join(headings[column : column + 1]).strip()[:30]
                    named = f" ({heading})" if re.match(r"[^\W\d]", heading) else ""
                    yield changed(f"row {before.row}, column {column + 1}{named}", one, other)
        if len(headings) < 2:
            headings = was if not count or len(was) > 1 else headings


def _same_cell(old: str, new: str, tables: tuple[_Table, _Table], judge: Judge) -> bool:
    cells, has_semicolons = [old.strip(" "), new.strip(" ")], any(each.delimiter == ";" for each in tables)
    if tables[0].has_decimal_commas and all(map(_POINTED_THOUSANDS.fullmatch, cells)):
        return cells[0] == cells[1]
    with_comma = [cell for cell in cells if "," in cell and _DECIMAL_COMMA.fullmatch(cell)]
    # "1,000" is 1 only where something else shows that the comma is a decimal one.
    if with_comma and (has_semicolons or not all(map(_MAYBE_THOUSANDS.fullmatch, with_comma))):
        cells = [cell.replace(",", ".") if cell in with_comma else cell for cell in cells]
    return judge.same_text(*cells)
