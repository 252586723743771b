"""The commands that the manual shows."""

import re

from markdown_it import MarkdownIt

from tests.support import CHECKOUT


def blocks(page):
    tokens = MarkdownIt().parse((CHECKOUT / "docs" / page).read_text(encoding="utf-8"))
    return [token for token in tokens if token.type in ("fence", "code_block")]


def steps(page):
    """Each line after `$ `, with the lines that are shown below it."""
    sessions = (token.content for token in blocks(page) if token.info == "console")
    return [step.strip().split("\n") for text in sessions for step in re.split(r"(?m)^\$ ", text)[1:]]
