"""Compares regenerated outputs with a baseline, letting numbers differ within a tolerance.

    python3 THIS_FILE [--relative 1e-6] [--absolute 1e-12] BASELINE NEW

This is `reprolint compare` as one file that needs only Python, so that a CI job can run a copy of it.
reprolint knows a copy by its contents: set the tolerances on the command line, and leave the file as it is.
"""

from __future__ import annotations

import argparse
import codecs
import csv
import io
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

_NUMBER = re.compile(r"((?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?!\w|\.\d))", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
_MOST_SHOWN = 5


class Tolerance(NamedTuple):
    relative: float
    absolute: float

    def allows(self, old: str, new: str) -> bool:
        """Two whole numbers are counts, years or ids, which no rounding moves."""
        if old == new or (old.lstrip("+-").isdigit() and new.lstrip("+-").isdigit()):
            return old == new or {old, new} == {"0", "-0"}
        gap = abs(float(old) - float(new))
        return math.isfinite(gap) and gap <= max(self.absolute, self.relative * abs(float(old)))


class _Number(str):
    """A number of a JSON document, as it is written."""


def differences(name: str, old: bytes, new: bytes, tolerance: Tolerance) -> Iterator[str]:
    if old == new:
        return
    before, after = _text(old), _text(new)
    if before is None or after is None:
        yield "the bytes differ, and it is not text"
        return
    try:
        if name.lower().endswith((".json", ".geojson")):
            one, other = (json.loads(text, parse_float=_Number, parse_int=_Number) for text in (before, after))
            yield from _in_json("", one, other, tolerance)
            return
        if name.lower().endswith((".csv", ".tsv")):
            yield from _in_table(before, after, tolerance)
            return
    except (ValueError, RecursionError, csv.Error):
        pass
    for number, (was, now) in enumerate(zip_longest(before.rstrip().split("\n"), after.rstrip().split("\n")), 1):
        if was is None or now is None or not _same(was, now, tolerance):
            yield _changed(f"line {number}", was, now)


def _text(data: bytes) -> str | None:
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return None if "\0" in text else text.replace("\r\n", "\n").replace("\r", "\n")


def _same(old: str, new: str, tolerance: Tolerance) -> bool:
    """Splitting leaves the words at even places and the numbers at odd ones."""
    was, now = _NUMBER.split(old), _NUMBER.split(new)
    words_agree = [part.split() for part in was[::2]] == [part.split() for part in now[::2]]
    return words_agree and all(map(tolerance.allows, was[1::2], now[1::2]))


def _in_table(before: str, after: str, tolerance: Tolerance) -> Iterator[str]:
    head = re.sub(r'"[^"]*"', "", before).split("\n", 20)[:20]
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in head))
    old, new = (list(filter(None, csv.reader(io.StringIO(text), delimiter=delimiter))) for text in (before, after))
    if len(old) != len(new):
        yield _changed("the number of rows", len(old), len(new))
    for row in range(min(len(old), len(new))):
        for column, cells in enumerate(zip_longest(old[row], new[row]), 1):
            was, now = (cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell or "") else cell for cell in cells)
            if was is None or now is None or not _same(was, now, tolerance):
                yield _changed(f"row {row + 1}, column {column}", *cells)


def _in_json(pointer: str, old: Any, new: Any, tolerance: Tolerance) -> Iterator[str]:
    if isinstance(old, list) and isinstance(new, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            if key in old and key in new:
                yield from _in_json(f"{pointer}/{key}", old[key], new[key], tolerance)
            else:
                yield f"{pointer}/{key} is {'missing' if key in old else 'new'}"
    elif isinstance(old, _Number) and isinstance(new, _Number):
        if not tolerance.allows(old, new):
            yield _changed(pointer or "/", old, new)
    elif type(old) is not type(new) or repr(old) != repr(new):
        yield _changed(pointer or "/", old, new)


def _changed(place: str, *sides: object) -> str:
    old, new = ("absent" if side is None else f'"{str(side).strip()[:60]}"' for side in sides)
    return f"{place} was {old} and is {new}"


def files_in(baseline: Path, new: Path) -> Iterator[tuple[Path, bytes]]:
    """Where each file of the baseline should be found anew, and what it held."""
    if baseline.resolve() == new.resolve():
        raise ValueError(f"{baseline} would be compared with itself.")
    if not baseline.is_dir():
        yield new / baseline.name if new.is_dir() else new, baseline.read_bytes()
        return
    for path in sorted(baseline.rglob("*")):
        if path.is_file() and ".git" not in path.relative_to(baseline).parts:
            yield new / path.relative_to(baseline), path.read_bytes()


def compare(expected: Iterable[tuple[Path, bytes]], tolerance: Tolerance) -> tuple[list[str], bool]:
    """The lines to print, and whether any file differs. Raises OSError and ValueError."""
    lines, count, failed = [], 0, 0
    for path, old in expected:
        found = differences(path.name, old, path.read_bytes(), tolerance) if path.is_file() else ["it is missing"]
        shown = list(islice(found, _MOST_SHOWN + 1))
        shown[_MOST_SHOWN:] = ["and more"] if shown[_MOST_SHOWN:] else []
        lines += [f"differs  {path.as_posix()}: {difference}" for difference in shown]
        count, failed = count + 1, failed + bool(shown)
    if not count:
        raise ValueError("the baseline holds no file, so nothing would be compared.")
    within = f"relative {tolerance.relative:g}, absolute {tolerance.absolute:g}"
    lines.append(f"Files that agree with the baseline: {count - failed} of {count} ({within})")
    # A CI runner obeys `##[` wherever it stands in a line.
    return ["".join(c if c.isprintable() else " " for c in line).replace("##[", "## [") for line in lines], failed > 0


def add_tolerances(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--relative", type=float, default=1e-6, metavar="X", help="a number may move by this share (default: 1e-6)")
    add("--absolute", type=float, default=1e-12, metavar="X", help="or by this much (default: 1e-12)")


def tolerance_from(arguments: argparse.Namespace) -> Tolerance:
    if not (0 <= arguments.relative < 1 and 0 <= arguments.absolute < math.inf):
        raise ValueError("--relative must be at least 0 and below 1, and --absolute a number of at least 0.")
    return Tolerance(arguments.relative, arguments.absolute)


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare outputs with a baseline.", allow_abbrev=False)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("new", type=Path)
    add_tolerances(parser)
    arguments = parser.parse_args()
    try:
        lines, differ = compare(files_in(arguments.baseline, arguments.new), tolerance_from(arguments))
    except (OSError, ValueError) as error:
        parser.error(str(error))
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())
    return int(differ)


if __name__ == "__main__":
    sys.exit(main())
