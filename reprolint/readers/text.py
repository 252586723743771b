"""Bytes to text, however the file was saved."""

import re
from collections.abc import Sequence

from reprolint.support.encodings import OF_EDITORS, encoding_of


def decode(data: bytes, among: Sequence[str] = OF_EDITORS) -> str:
    """The text with `\\n` for every line end. Never raises."""
    text = data.decode(encoding_of(data, among) or "utf-8", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def names_reprolint(path: str, data: bytes) -> bool:
    return "reprolint" in decode(data).lower()


def count_word(word: str, text: str) -> int:
    """The end of a longer word counts too, which makes the search much faster."""
    return len(re.findall(rf"{re.escape(word)}\b", text))
