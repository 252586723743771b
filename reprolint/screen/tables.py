"""Rows to results.jsonl and results.csv."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from reprolint.model.terms import QUALIFIERS, language_name
from reprolint.render.escaping import spreadsheet_text

Row = dict[str, Any]
"""schemas/screening.schema.json describes each field."""

_COLUMNS = (
    "row",
    "submission",
    "outcome",
    "level",
    "qualifiers",
    "outlook",
    "blockers",
    "errors",
    "warnings",
    "languages",
    "cause",
    "reason",
    "target",
    "rev",
    "commit",
    "locator",
    "duplicate_of",
    "report",
    "letter",
    "preflight",
)


def jsonl_lines(rows: Iterable[Row]) -> Iterator[str]:
    return (json.dumps(row) + "\n" for row in rows)


def csv_lines(rows: Iterable[Row], carried: list[str], separator: str) -> Iterator[str]:
    # Without the mark, Excel takes UTF-8 for the computer's old code page.
    yield "\ufeff"
    for cells in chain([_header(carried)], (_cells(row, carried) for row in rows)):
        line = io.StringIO()
        csv.writer(line, delimiter=separator).writerow(map(spreadsheet_text, cells))
        yield line.getvalue()


def _header(carried: list[str]) -> list[object]:
    header: list[object] = list(_COLUMNS)
    for given in carried:
        heading = given
        while heading.casefold() in _COLUMNS or heading in header or (heading != given and heading in carried):
            heading += " (list)"
        header.append(heading)
    return header


def _cells(row: Row, carried: list[str]) -> list[object]:
    shown = row | {
        "qualifiers": ", ".join(QUALIFIERS[each] for each in row["qualifiers"]),
        "languages": ", ".join(map(language_name, row["languages"])),
        "blockers": " | ".join(blocker["title"] for blocker in row["blockers"]),
    }
    return [*(shown.get(column) for column in _COLUMNS), *(row["columns"].get(heading) for heading in carried)]
