"""The options that `reprolint compare` shares with its one-file copy, and that copy's command line."""

from __future__ import annotations

import argparse
import math
import re
import sys
from pathlib import Path

from reprolint.compare.core.files import Comparison, judged
from reprolint.compare.core.folders import folder_comparisons
from reprolint.compare.core.judge import FormatError, Judge, Options
from reprolint.compare.core.summary import any_differs, as_text
from reprolint.compare.core.tolerance import Tolerance


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--relative", type=_number, default=1e-6, metavar="X", help="a number may move by this share (default: 1e-6)")
    add("--absolute", type=_number, default=0.0, metavar="X", help="or by this much (default: 0)")
    add("--ignore", action="append", metavar="PATTERN", help="pass over lines that match this regular expression")


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{text}" is not a plain number; write it like 0.01, which is 1%') from None


def options_from(arguments: argparse.Namespace) -> Options:
    """Raises ValueError."""
    if not (0 <= arguments.relative < 1 and 0 <= arguments.absolute < math.inf):
        raise ValueError("--relative must be at least 0 and below 1, and --absolute a number of at least 0.")
    return Options(Tolerance(arguments.relative, arguments.absolute), tuple(map(_pattern, arguments.ignore or ())))


def _pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text)
    except re.error as error:
        raise ValueError(f'--ignore "{text}" is not a regular expression: {error}.') from None
    if all(map(pattern.search, ("a", "0", "?"))):
        raise ValueError(f'--ignore "{text}" matches every line, so nothing would be compared.')
    return pattern


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare outputs with a baseline.", allow_abbrev=False)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("new", type=Path)
    add_options(parser)
    arguments = parser.parse_args()

    def compare(name: str, old: Path, new: Path) -> Comparison:
        return judged(name, old, new, Judge(options))

    try:
        options = options_from(arguments)
        comparisons = list(folder_comparisons(arguments.baseline, arguments.new, compare))
        differ = any_differs(comparisons)
    except (OSError, ValueError, FormatError) as error:
        parser.error(str(error))
    sys.stdout.buffer.write(as_text(comparisons, options.tolerance).encode())
    return int(differ)
