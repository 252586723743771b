"""Rows to results.jsonl and results.csv, and findings to findings.csv."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, starmap
from typing import Any

from msgspec.structs import asdict

from reprolint.model.terms import QUALIFIERS, language_name
from reprolint.render.escaping import spreadsheet_text
from reprolint.screen.model import Edition, Job
from reprolint.screen.revisions import Revision, revision_of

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
    "rerun",
    "revision",
)


_FINDING_COLUMNS = ("submission", "finding", "standing", "revision", "rule", "place", "what", "dismissed because")


def jsonl_lines(rows: Iterable[Row]) -> Iterator[str]:
    return (json.dumps(row) + "\n" for row in rows)


def csv_lines(rows: Iterable[Row], carried: list[str], separator: str) -> Iterator[str]:
    return _lines(chain([_header(carried)], (_cells(row, carried) for row in rows)), separator)


def finding_lines(editions: Iterable[tuple[Job, Edition]], separator: str) -> Iterator[str]:
    return _lines(chain([_FINDING_COLUMNS], chain.from_iterable(starmap(_findings, editions))), separator)


def _findings(job: Job, edition: Edition) -> Iterator[Sequence[object]]:
    revision = revision_of(edition) or Revision([], [], [])
    since = {each.id: word for word, points in asdict(revision).items() for each in points}
    for each in (*edition.points, *revision.mended):
        named = job.submission.name, f"{job.folder}/{each.id}", each.standing, since.get(each.id)
        yield *named, each.rule, each.place, each.message, job.dismissed.get(each.id)


def _lines(rows: Iterable[Sequence[object]], separator: str) -> Iterator[str]:
    # Without the mark, Excel takes UTF-8 for the computer's old code page.
    yield "\ufeff"
    for cells in rows:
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
        "revision": ", ".join(f"{count} {word}" for word, count in (row.get("revision") or {}).items()),
        "blockers": " | ".join(blocker["title"] for blocker in row["blockers"]),
    }
    return [*(shown.get(column) for column in _COLUMNS), *(row["columns"].get(heading) for heading in carried)]
