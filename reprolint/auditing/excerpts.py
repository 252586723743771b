"""The source lines of findings, taken while the files are at hand."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from msgspec.structs import replace

from reprolint.languages.notebook import code_of_cells
from reprolint.model.location import Excerpt, Location
from reprolint.model.report import Report
from reprolint.model.results import Finding
from reprolint.model.secrets import without_secrets
from reprolint.model.wording import clipped
from reprolint.project.archives import with_inner_archives
from reprolint.readers.formats import MEGABYTE
from reprolint.readers.text import decode
from reprolint.records.disk import chunks
from reprolint.snapshot.base import CHUNK, Snapshot
from reprolint.support.errors import MalformedError, UnreadableError

_LARGEST_TEXT = 16 * MEGABYTE
_LARGEST_NOTEBOOK = 256 * MEGABYTE
_MOST_PER_RULE = 20
_LINES_AROUND = 2
_LONGEST_LINE = 200
_LONGEST_SEARCHED = 2000


def with_excerpts(report: Report, snapshot: Snapshot) -> Report:
    unpacked = cache(partial(with_inner_archives, snapshot))

    def read(path: str) -> bytes:
        holder = snapshot if path in snapshot.entries else unpacked()
        if holder.readable(path).kind != "file":
            raise UnreadableError("is a link")
        return holder.read(path, _LARGEST_NOTEBOOK if path.lower().endswith(".ipynb") else _LARGEST_TEXT)

    new = report.change.new if report.change else ()
    return replace(report, excerpts=excerpts_of(report.old_findings, read) | excerpts_of(new, read))


def excerpts_on_disk(findings: Iterable[Finding]) -> dict[Location, Excerpt]:
    return excerpts_of(findings, lambda path: b"".join(islice(chunks(path), _LARGEST_TEXT // CHUNK)))


def excerpts_of(findings: Iterable[Finding], read: Callable[[str], bytes]) -> dict[Location, Excerpt]:
    """For the first findings of each rule. A file that is binary or cannot be read gives none."""
    seen: Counter[tuple[str, str | None]] = Counter()
    wanted: dict[str, list[Location]] = {}
    for finding in findings:
        seen[finding.rule, finding.severity] += 1
        if (place := finding.location) and place.line and seen[finding.rule, finding.severity] <= _MOST_PER_RULE:
            wanted.setdefault(place.path, []).append(place)
    excerpts: dict[Location, Excerpt] = {}
    for path, places in wanted.items():
        with suppress(UnreadableError, MalformedError):
            take = _in_cells if any(place.cell for place in places) else _in_text
            excerpts.update(take(read(path), places))
    return excerpts


def _in_text(data: bytes, places: list[Location]) -> Iterator[tuple[Location, Excerpt]]:
    text = decode(data)
    lines = [] if "\0" in text else text.rstrip("\n").split("\n")
    for place in places:
        if place.line and place.line <= len(lines):
            yield place, _around(lines, place.line)


def _in_cells(data: bytes, places: list[Location]) -> Iterator[tuple[Location, Excerpt]]:
    cells = code_of_cells(data)
    for place in places:
        if place.cell in cells:
            text, stored_at = cells[place.cell]
            # Where the JSON holds a whole cell on one line, no line of its code can be singled out.
            marked = stored_at.index(place.line) + 1 if place.line and stored_at.count(place.line) == 1 else None
            yield place, _around(text.rstrip("\n").split("\n"), marked)


def _around(lines: list[str], marked: int | None) -> Excerpt:
    first, last = (max(marked - _LINES_AROUND, 1), marked + _LINES_AROUND) if marked else (1, 6 * _LINES_AROUND)
    # Masking comes first, since a secret that is cut short no longer looks like one.
    masked = (without_secrets(line[:_LONGEST_SEARCHED]).expandtabs(4) for line in lines[first - 1 : last])
    shown = [clipped(line.rstrip(), _LONGEST_LINE) for line in textwrap.dedent("\n".join(masked)).split("\n")]
    kept = [number for number, line in enumerate(shown, first) if line or number == marked] or [first]
    return Excerpt(tuple((number, shown[number - first]) for number in range(kept[0], kept[-1] + 1)), marked)
