"""What one comparison is told, and what it gathers on its way."""

from __future__ import annotations

import codecs
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from reprolint.compare.core.tolerance import Tolerance, is_noise

# A colour or a hash such as #1e2 or 0000e0, which only looks like a number with an exponent
_HEXADECIMAL = r"(?:(?<=#)|(?=0\d|\w{6}))\d+[eE]\d"
NUMERAL = re.compile(
    rf"((?<![\w.])[-+]?(?!{_HEXADECIMAL})(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{{1,9}})?(?!\w|\.\d))", re.ASCII
)
_PART_OF_A_SECOND = re.compile(r"(?<=-\d\d[ T]\d\d:\d\d:\d\d\.)\d*[1-9]")
_TYPESET_MINUS = re.compile(r"(?:\u2212|\$-\$)(?=\.?\d)")
_LONGEST_QUOTE = 60


class Options(NamedTuple):
    tolerance: Tolerance = Tolerance()
    ignore: tuple[re.Pattern[str], ...] = ()
    """Lines that match one of these are passed over."""


class Picture(NamedTuple):
    """A figure that differs, as three image files of one type."""

    place: str
    """Such as "page 2". Empty where the file is one picture."""
    media_type: str
    old: bytes
    new: bytes
    difference: bytes


class FormatError(Exception):
    """A file cannot be read as what its name says. The message is a clause."""


def marked_encoding(head: bytes) -> str:
    return "utf-16" if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"


@dataclass
class Judge:
    """For one pair of files."""

    options: Options
    formats: Mapping[str, Callable[[Path, Path, Judge], Iterator[str]]] = field(default_factory=dict)
    """By suffix, what names the differences between two files of a format that takes more than Python to read."""
    encoding_of: Callable[[bytes], str | None] = marked_encoding
    passed_over: Counter[str] = field(default_factory=Counter)
    pictures: list[Picture] = field(default_factory=list)
    noise: float | None = None
    """The widest gap among the differences that look like rounding noise around zero."""
    depth: int = 0
    """How many compressed files lie around the one in hand."""

    def same_number(self, old: float, new: float) -> bool:
        return self.options.tolerance.allows(old, new) or self._refuse(old, new)

    def same_numeral(self, old: str, new: str) -> bool:
        return self.options.tolerance.allows_written(old, new) or self._refuse(float(old), float(new))

    def same_text(self, old: str, new: str) -> bool:
        """The words and dated times exactly, and the numbers within the tolerance."""
        if old == new:
            return True
        if _PART_OF_A_SECOND.findall(old) != _PART_OF_A_SECOND.findall(new):
            return False
        # Splitting leaves the words at even places and the numbers at odd ones.
        was, now = (NUMERAL.split(_TYPESET_MINUS.sub("-", each)) for each in (old, new))
        return was[::2] == now[::2] and all(map(self.same_numeral, was[1::2], now[1::2]))

    def ignores(self, line: str) -> bool:
        return any(pattern.search(line) for pattern in self.options.ignore)

    def _refuse(self, old: float, new: float) -> bool:
        if abs(old - new) > 0 and is_noise(old, new):
            self.noise = max(self.noise or 0, abs(old - new))
        return False


def changed(place: str, old: object, new: object) -> str:
    """Of a long text, the part where the two first differ. None stands for a value that is not there."""
    was, now = ("" if side is None else str(side).strip(" ") for side in (old, new))
    common = next((at for at, letter in enumerate(was) if now[at : at + 1] != letter), len(was))
    start = max(common - _LONGEST_QUOTE // 2, 0) if max(len(was), len(now)) > _LONGEST_QUOTE else 0

    def quoted(side: object, text: str) -> str:
        end = start + _LONGEST_QUOTE
        return "absent" if side is None else f'"{"..." * bool(start)}{text[start:end]}{"..." * bool(text[end:])}"'

    is_garbled = re.search("[\udc80-\udcff]", was[common : common + 1] + now[common : common + 1])
    cause = " (the encoding may be the cause: one of the files is not UTF-8)" if is_garbled else ""
    return f"{place} was {quoted(old, was)} and is {quoted(new, now)}{cause}"
