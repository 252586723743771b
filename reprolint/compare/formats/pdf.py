"""PDF files by the objects of their pages, without the dates and ids that the writer adds."""

import hashlib
import logging
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, StreamObject

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.core.stamps import STAMP

_NOT_SEEN = ("/Parent", "/Length", "/Metadata", "/PieceInfo", "/LastModified", "/PTEX.InfoDict", "/PTEX.FileName", "/M")
_SUBSET = re.compile(r"^/[A-Z]{6}\+")


def differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    was, now = PdfReader(old).pages, PdfReader(new).pages
    judge.passed_over[STAMP] += 1
    if len(was) != len(now):
        yield changed("the number of pages", len(was), len(now))
        return
    for number, (before, after) in enumerate(zip(was, now, strict=True), 1):
        if _plain(before, {}, is_top=True) != _plain(after, {}, is_top=True):
            lines = zip_longest(before.extract_text().splitlines(), after.extract_text().splitlines())
            pair = next((pair for pair in lines if pair[0] != pair[1]), None)
            yield changed(f"page {number}: a line", *pair) if pair else f"page {number} is drawn differently"


def _plain(item: Any, seen: dict[int, int], *, is_top: bool = False) -> Any:
    if isinstance(item, IndirectObject):
        if item.idnum in seen:
            return seen[item.idnum]
        seen[item.idnum] = len(seen)
        return _plain(item.get_object(), seen)
    if isinstance(item, dict):
        if item.get("/Type") == "/Page" and not is_top:
            return "another page"
        found = {key: _plain(value, seen) for key, value in sorted(dict.items(item)) if key not in _NOT_SEEN}
        return found | ({"": hashlib.sha256(item.get_data()).digest()} if isinstance(item, StreamObject) else {})
    return [_plain(each, seen) for each in item] if isinstance(item, list) else _SUBSET.sub("/", str(item))
