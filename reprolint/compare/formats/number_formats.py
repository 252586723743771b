"""What a spreadsheet's number format writes beside a value: stars, brackets, a unit."""

import operator
import re
from functools import lru_cache
from typing import NamedTuple

from openpyxl.styles.numbers import is_date_format

BARE = "#"
"""Stands for the value among its marks, and so alone for a format that adds nothing."""
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|E[-+]|.', re.IGNORECASE | re.DOTALL)
_OF_THE_VALUE = re.compile(r"General|E[-+]|[0#?@]", re.IGNORECASE)
# Padding, colours, conditions, and the ways to write one number, as with 0.25, 25% and 1/4
_OF_THE_LAYOUT = re.compile(r"_.|\[.*|[.,%/]", re.DOTALL)
_CURRENCY = re.compile(r"\[\$([^-\]]*)")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *([-+]?[\d.]+(?:E[-+]?\d+)?)\]", re.IGNORECASE)
_OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}


class _Section(NamedTuple):
    marks: str
    condition: tuple[str, float] | None
    is_for_text: bool


def marks_beside(value: object, number_format: str) -> str:
    """As in "(#)***". Dates have none."""
    sections = _sections(number_format)
    if isinstance(value, str):
        return next((each.marks for each in sections if each.is_for_text), BARE)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return BARE
    for section in sections:
        if section.is_for_text:
            break
        if not section.condition or _OPERATORS[section.condition[0]](value, section.condition[1]):
            return section.marks
    return BARE


def possible_marks(number_format: str) -> str:
    """For a value that is not known, as that of a formula which was never worked out."""
    return ";".join(dict.fromkeys(each.marks for each in _sections(number_format)))


@lru_cache(maxsize=1024)
def _sections(number_format: str) -> list[_Section]:
    """Unless they state conditions, they are for positive numbers, negative ones, zero and text."""
    if is_date_format(number_format):
        return [_Section(BARE, None, False)]
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    for_numbers = sum("@" not in tokens for tokens in parts[:3])
    usual = {2: [(">=", 0.0)], 3: [(">", 0.0), ("<", 0.0)]}.get(for_numbers, [])
    has_conditions = any(_CONDITION.fullmatch(token) for token in parts[0])
    sections = []
    for at, tokens in enumerate(parts):
        stated = ((found[1], float(found[2])) for found in map(_CONDITION.fullmatch, tokens) if found)
        condition = next(stated, usual[at] if at < len(usual) else None)
        marks, is_for_text = _marks(tokens), at == 3 or "@" in tokens
        if at == 1 and not has_conditions and not is_for_text:
            marks = _without_sign(marks)
        # A dash for a zero, a blank and a plus sign say nothing that the value does not.
        sections.append(_Section(marks.removeprefix("+") if marks.strip("-–—") else BARE, condition, is_for_text))
    return sections


def _marks(tokens: list[str]) -> str:
    written = ""
    for token in tokens:
        if currency := _CURRENCY.match(token):
            written += currency[1]
        elif _OF_THE_VALUE.fullmatch(token):
            written += BARE * (token != "?")
        elif not _OF_THE_LAYOUT.fullmatch(token):
            written += token[1:-1] if token[0] == '"' else token[-1]
    return re.sub(f"{BARE}+", BARE, "".join(written.split()))


def _without_sign(marks: str) -> str:
    """Accountants write brackets for a minus sign."""
    unsigned, count = re.subn("[-−]", "", marks, count=1)
    return unsigned if count else re.sub(r"\((.*)\)", r"\1", marks)
