"""Finds a cell in a table: one with separators, esttab's LaTeX, or the aligned columns of a Stata log."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial

from reprolint.attempts import Json
from reprolint.attempts.numbers import NoValueError, number
from reprolint.model.wording import did_you_mean
from reprolint.records.document import quoted

_SPAN = re.compile(r"\\multicolumn\{(\d{1,2})\}\{[^{}]*\}\{((?:[^{}]|\{[^{}]*\})*)\}")
_MARKUP = re.compile(
    r"\\(?:hline|(?:top|mid|bottom)rule|addlinespace)\b|\\(?:textbf|textit|emph)\{([^{}]*)\}|\\([_%#])"
)
_NO_COLUMN = "has no table with the column"


def by_cell(rule: Json, text: str, old: int, *, is_plain: bool = False) -> tuple[Decimal, int]:
    """The value and its line. The other layouts count only where the plain one gives nothing, so no value moves."""
    try:
        return _separated(rule, text, old)
    except NoValueError as error:
        faults = [error]
    for reading in () if is_plain else (_of_latex, _aligned, partial(_of_latex, has_plain_labels=True)):
        try:
            return reading(rule, text, old)
        except NoValueError as error:
            faults.append(error)
    # A reading that has found the column tells more.
    raise next((each for each in faults if each.args and not str(each).startswith(_NO_COLUMN)), faults[0])


def _of_latex(rule: Json, text: str, old: int, *, has_plain_labels: bool = False) -> tuple[Decimal, int]:
    """A heading that spans columns is repeated over each, and so means no one of them."""
    spread = _SPAN.sub(lambda each: "&".join([each[2]] * int(each[1])), text)
    rows = _MARKUP.sub(r"\1\2", spread).split("\n")
    return _separated(rule, "\n".join(map(_with_a_plain_label, rows) if has_plain_labels else rows), old)


def _with_a_plain_label(row: str) -> str:
    """`$R^{2}$`, `\\(N\\)` and `**gain**` are typed as R2, N and gain. In a number the same signs would mean more."""
    label, rest = found.groups() if (found := re.match(r"(\|?[^&|]*)(.*)", row)) else ("", row)
    return re.sub(r"\\[()]|[$*^{}]", "", label) + rest if re.search(r"[^\W\d]", label) and rest else row


def _aligned(rule: Json, text: str, old: int) -> tuple[Decimal, int]:
    """The one word of the row that stands under the heading."""
    label, heading = (r"\s+".join(map(re.escape, rule[key].split())) for key in ("row", "column"))
    heads, row = re.compile(rf"(?<!\S){heading}(?!\S)"), re.compile(rf"\s*{label}(?:\s*\||\s\s)")
    spans: list[tuple[int, int]] = []
    found = []
    for at, line in enumerate(text.expandtabs().split("\n"), 1):
        if (start := row.match(line)) and spans and at > old:
            words = re.compile(r"\S+").finditer(line, start.end())
            found += [
                (word[0], at) for word in words for left, right in spans if word.start() < right and left < word.end()
            ]
        elif line.startswith(". "):
            # Stata's next command ends the table.
            spans = []
        else:
            spans = [each.span() for each in heads.finditer(line)] or spans
    if len(found) != 1:
        raise NoValueError
    return number(found[0][0], rule.get("decimal")), found[0][1]


def _separated(rule: Json, text: str, old: int) -> tuple[Decimal, int]:
    label, heading = (" ".join(rule.get(key, "").split()) for key in ("row", "column"))
    for delimiter in "\t;,|&":
        rows = _rows(text, delimiter)
        header = next((cells for _, cells in rows if heading in cells and len(cells) > 1), None)
        if header:
            break
    else:
        hint = did_you_mean(heading, map(str.strip, re.split('[\t;,|&"\n]', text[:4000]))).rstrip("?")
        raise NoValueError(f"{_NO_COLUMN} {quoted(heading)}{hint}")
    found = [(line, cells) for line, cells in _body(rows, header.index(heading)) if label in cells and line > old]
    if header.count(heading) > 1:
        raise NoValueError(f"has {header.count(heading)} columns {quoted(heading)}")
    if len(found) != 1:
        raise NoValueError(f"has {len(found) or 'no'} rows with the cell {quoted(label)}")
    line, cells = found[0]
    # R's write.table gives the column of row names no heading.
    if delimiter == "\t" and len(cells) == len(header) + 1 and cells[0] == label and cells[-1]:
        cells = cells[1:]
    if len(cells) != len(header):
        raise NoValueError(f"has {len(cells)} cells on line {line} under {len(header)} headings")
    return number(cells[header.index(heading)], rule.get("decimal")), line


def _body(rows: Iterable[tuple[int, list[str]]], column: int) -> Iterator[tuple[int, list[str]]]:
    """Up to the next table, which starts after an empty line and has words in the column."""
    after_gap = False
    for line, cells in rows:
        if after_gap and re.search(r"[^\W\d_]{2}", "".join(cells[column : column + 1]).replace("sym", "")):
            return
        after_gap = not any(cells) or (after_gap and len(cells) == 1)
        yield line, cells


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    with suppress(csv.Error):
        for cells in reader:
            yield reader.line_num, list(_tidy(cells))


def _tidy(cells: Iterable[str]) -> Iterator[str]:
    """Without LaTeX's end of a row, and without the ="..." in which Stata's esttab wraps a cell."""
    for cell in cells:
        yield " ".join(re.sub(r'^="(.*)"$|\\\\.*', r"\1", cell).split())
