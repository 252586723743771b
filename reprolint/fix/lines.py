"""Edits to code, line by line."""

import re
from collections.abc import Iterable

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Stata's `clear all` and `version` belong first.
_PREAMBLE = re.compile(r"\s*(#(?![=d]).*|//.*|\*.*|(version|clear)\b[^(<=]*|(library\(|using )[^;]*[^,;\s])?\s*")


def lines_of(text: str) -> list[str]:
    """With their ends."""
    return _LINE.findall(text)


def inserted(text: str, after: int, added: Iterable[str], end: str) -> str:
    lines = lines_of(text)
    head = "".join(lines[:after])
    return head + end * (head[-1:] not in "\r\n") + "".join(line + end for line in added) + "".join(lines[after:])


def after_preamble(lines: list[str]) -> int:
    is_open = (line.count("(") != line.count(")") and line.lstrip()[:1] not in "#*/" for line in lines)
    others = (
        at for at, (line, cut) in enumerate(zip(lines, is_open, strict=True)) if cut or not _PREAMBLE.fullmatch(line)
    )
    return next(others, len(lines))
