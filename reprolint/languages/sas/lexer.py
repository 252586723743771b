"""Cuts SAS code into statements. A call of a macro needs no semicolon to end it."""

import re
from collections.abc import Iterator

_PIECE = re.compile(
    r"""/\*.*?(?:\*/|\Z)|'[^']*'|"[^"]*"|%(?:nr)?b?(?:str|quote)\((?:%.|[^()%]|\([^()]*\))*+\)|[^;'"/%()]+|.""",
    re.S | re.I,
)
_COMMENT = re.compile(r"\s*%?\*[^;]*;?")
_CALL = re.compile(
    r"%(?!(?:let|macro|mend|if|then|else|do|end|inc|include|put|global|local|sysexec|return|abort|goto)\b)\w+", re.I
)
_LINES = re.compile(r"(?:cards|datalines|lines)(4?)", re.IGNORECASE)
_OPEN = re.compile(r"\s*\(")


def statements(text: str) -> Iterator[tuple[str, int]]:
    """Each without its comments, with the row from 0 on which it starts."""
    at = row = 0
    while at < len(text):
        start = at
        if comment := _COMMENT.match(text, at):
            statement, at, blank = "", comment.end(), 0
        else:
            statement, at, blank = _statement(text, at)
        if statement:
            yield statement, row + text.count("\n", start, blank)
        if data := _LINES.fullmatch(statement):
            at = text.find(";;;;" if data[1] else ";", at) % (len(text) + 1)
        row += text.count("\n", start, at)


def _statement(text: str, at: int) -> tuple[str, int, int]:
    """With where it ends, and where its first word starts."""
    pieces: list[str] = []
    first, depth, is_call = at, 0, False
    while at < len(text):
        if not pieces and (call := _CALL.match(text, at)):
            if not _OPEN.match(text, call.end()):
                return call[0], call.end(), at
            is_call = True
        piece = _PIECE.match(text, at)
        assert piece is not None, "the pattern takes any character"
        word, start, at = piece[0], at, piece.end()
        if word == ";" and not (is_call and depth):
            break
        if not pieces and (word.startswith("/*") or word.isspace()):
            return "", at, first
        first = first if pieces else start + len(word) - len(word.lstrip())
        pieces.append(" " if word.startswith("/*") else word)
        depth += (word == "(") - (word == ")")
        if is_call and word == ")" and not depth:
            break
    return "".join(pieces).strip(), at, first


def split_at_commas(text: str) -> list[str]:
    parts, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece == "(") - (piece == ")")
        first, *others = piece.split(",") if not depth and piece[0] not in "'\"%" else [piece]
        parts[-1] += first
        parts += others
    return [part.strip() for part in parts]
