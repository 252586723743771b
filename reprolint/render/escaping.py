"""Keeps the audited repository's text from becoming markup, or a command to the CI runner that reads the log."""

import json
import re

from reprolint.model.wording import printable
from reprolint.support.patterns import deferred

# `@` would notify a person, `$` would start mathematics, and `://` or `www.` would become a link.
_MARKDOWN = deferred(r"[\\`*_\[\]<>|~&#@$]|:(?=//)|(?<=www)\.|^[-+=]")
_CODE_SPAN = deferred(r"(?<!`)(`[^`|]+`)(?!`)")
# GitHub obeys `::` at the start of a line and `##[` anywhere in it. Azure Pipelines obeys `##vso[`.
_COMMAND_START = deferred(r"^([^\S\n]*:)(?=:)", re.MULTILINE)
_COMMAND_INSIDE = deferred(r"(##(?:vso)?)\[", re.IGNORECASE)
_FORMULA = deferred(r"[\t\r]|[\s\ufeff\u200b]*[=+\-@＝＋－＠]")
_NUMBER = deferred(r"[-+]\d+([.,]\d+)?")
# A spreadsheet that expects another separator splits cells at these, whatever the quotation marks say.
_FORMULA_INSIDE = deferred(r'(?<=[,;\t\n])(?=[ "]*(?:=|[-+@][^,;\s]*[(|!]))')
_CONTROL = deferred(r"[\x00-\x08\x0b-\x1f\x7f]")


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", printable(text))


def markdown_code(text: str) -> str:
    text = printable(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def markdown_prose(text: str) -> str:
    """A message whose `code` stays code, and which is safe in a table's cell and in a comment."""
    parts = _CODE_SPAN.split(printable(text).strip())
    # Forges look for mentions and issue numbers after they have undone the backslashes.
    parts[::2] = (re.sub(r"[@#](?=\w)", r"\g<0>&#8203;", markdown_text(part)) for part in parts[::2])
    return re.sub(r"^(\d+)([.)])(?= )", r"\1\\\2", "".join(parts).strip())


def defused(text: str) -> str:
    """Lines in which a CI runner finds no command."""
    return _COMMAND_INSIDE.sub(r"\1 [", _COMMAND_START.sub(r"\1 ", text))


def json_text(value: object) -> str:
    """JSON in which a CI runner finds no command, and which reads back unchanged."""
    return _COMMAND_INSIDE.sub(r"\1\\u005b", json.dumps(value, indent=2)) + "\n"


def spreadsheet_text(value: object) -> str:
    """A cell that no spreadsheet takes for a formula."""
    text = _CONTROL.sub(" ", "" if value is None else str(value))
    text = _FORMULA_INSIDE.sub("'", text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
