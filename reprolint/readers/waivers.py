"""Comments that waive a rule."""

import re

from reprolint.readers.text import decode
from reprolint.support.patterns import deferred

COMMENT = deferred(r"(?:#|//|\*|%|;|<!--)\s*reprolint\s*:\s*ignore\s*\[([^\]]*)\](.*)", re.IGNORECASE)
"""Its groups are the list of rules and the reason."""


def rules_of(comment: re.Match[str]) -> list[str]:
    return [rule.strip().lower() for rule in comment[1].split(",") if rule.strip()]


def read_waivers(path: str, data: bytes) -> tuple[tuple[str, int], ...]:
    """Each rule that a comment names, with its line."""
    if "reprolint" not in (text := decode(data)).lower():
        return ()
    comments = ((COMMENT.search(line), number) for number, line in enumerate(text.split("\n"), 1))
    return tuple((rule, number) for comment, number in comments if comment for rule in rules_of(comment))
