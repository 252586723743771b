"""Numbers as output prints them."""

import re
from decimal import Decimal

from reprolint.records.document import quoted

_PLAIN = re.compile(r"[-+]?([0-9]{1,200}(\.[0-9]{0,200})?|\.[0-9]{1,200})([eE][-+]?[0-3]?[0-9]{1,2})?")
_NOT_FINITE = re.compile(r"[-+]?(inf|infinity)|nan?", re.IGNORECASE)
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")


class NoValueError(Exception):
    """The message is a clause."""


_ON_COMMAS = '; a new plan can name the decimal mark with "decimal", and `attempt add ... value` can pick the number'


def number(written: str, decimal: str | None = None) -> Decimal:
    """As tables print numbers: with stars, in brackets, with a per cent sign, a typographic minus or Fortran's D."""
    text = re.sub(r"\\sym|[\s*†$^{}\\%]", "", re.sub(r"(?<=[0-9])\s+(?=[-0-9.])", "?", written)).replace("−", "-")
    text = re.sub(r'^="(.*)"$|^[(\[](.*)[)\]]$', r"\1\2", text)
    text = re.sub(r"(?<=[0-9])[dD](?=[-+][0-9])", "e", text)
    if decimal == ",":
        text = text.translate(str.maketrans(",.", ".,"))
    if _GROUPED.fullmatch(text) and (decimal or "." in text or text.count(",") > 1):
        text = text.replace(",", "")
    if _NOT_FINITE.fullmatch(text):
        return Decimal("NaN" if text[0] in "nN" else text)
    if _PLAIN.fullmatch(text):
        return Decimal(text)
    hint = _ON_COMMAS if re.search("[0-9],[0-9]", text) and not decimal else ""
    raise NoValueError(f"has {quoted(written)} there, which is not a plain number{hint}")
