"""Cuts Stata code into commands, and a command into words, options and prefixes."""

import re
from collections.abc import Iterator

_PLAIN = re.compile(r'[^/"`;\n]+|.', re.DOTALL)
_IN_QUOTES = r"""(?!"'|`")."""
_COMPOUND = rf"""`"(?:`"(?:`"(?:{_IN_QUOTES})*+"'|{_IN_QUOTES})*+"'|{_IN_QUOTES})*+"'"""
"""Compound quotes, nested up to three deep."""
_STRING = re.compile(rf'{_COMPOUND}|"[^"\n]*"')
_DELIMIT = re.compile(r"[ \t]*#[ \t]*d(?:e(?:l(?:i(?:m(?:i(?:t(?:er)?)?)?)?)?)?)?\b[ \t]*(cr)?[^\n]*")
_COMMENT_MARK = re.compile(r"/\*|\*/")
_PIECE = re.compile(_COMPOUND + r"""|"[^"]*"|\$\{[^{}]*\}|`(?:[^`'"]|`[^`'"]*+')*+'|[\w.]+|\s+|.""", re.DOTALL)
_OPTION = re.compile(r"(\w+)(?:\((.*)\))?", re.DOTALL)


def commands(text: str) -> Iterator[tuple[str, int]]:
    """Each command without its comments, and the row from 0 on which it starts."""
    pieces: list[str] = []
    at = row = first_row = 0
    end = "\n"
    while at < len(text):
        start, letter = at, text[at]
        if not pieces and (delimit := _DELIMIT.match(text, at)):
            end, at = "\n" if delimit[1] else ";", delimit.end()
            continue
        if letter == end:
            if pieces and pieces[0][0] != "*":
                yield "".join(pieces).strip(), first_row
            pieces, piece, at = [], "", at + 1
        elif text.startswith("/*", at):
            piece, at = "", _after_comment(text, at)
        elif text.startswith("//", at) and (at == 0 or text[at - 1] in " \t\n;" or _continues(text, at)):
            line_end = text.find("\n", at)
            piece, at = " ", len(text) if line_end < 0 else line_end + text.startswith("///", at)
        else:
            is_comment = bool(pieces) and pieces[0][0] == "*"
            quoted = None if is_comment or letter not in '`"' else _STRING.match(text, at)
            match = quoted or _PLAIN.match(text, at)
            assert match is not None
            piece, at = match[0].replace("\n", " "), match.end()
        if not pieces:
            piece, first_row = piece.lstrip(), row
        if piece:
            pieces.append(piece)
        row += text.count("\n", start, at)
    if pieces and pieces[0][0] != "*":
        yield "".join(pieces).strip(), first_row


def _continues(text: str, at: int) -> bool:
    return text.startswith(("///\n", "/// "), at)


def _after_comment(text: str, start: int) -> int:
    """Comments nest. One that is never closed is cut short, so that it cannot hide what the file needs."""
    depth, first_close = 0, None
    for mark in _COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
        if mark[0] == "*/":
            first_close = first_close or mark.end()
        elif depth > 16:
            break
    if first_close is None and not text[text.rfind("\n", 0, start) + 1 : start].strip():
        return len(text)  # Notes at the foot of the file, and not a stray `folder/*`.
    line_end = text.find("\n", start)
    return first_close or (len(text) if line_end < 0 else line_end)


def _outermost(text: str) -> Iterator[tuple[str, int, bool]]:
    """Each piece, where it starts, and whether it stands outside all brackets."""
    depth = 0
    for match in _PIECE.finditer(text):
        piece = match[0]
        yield piece, match.start(), depth == 0
        if piece in ("(", "["):
            depth += 1
        elif piece in (")", "]"):
            depth = max(depth - 1, 0)


def split(text: str, mark: str) -> tuple[str, str | None]:
    """What comes before and after the first `mark` outside quotes, brackets and macros."""
    for piece, at, outside in _outermost(text) if mark in text else ():
        if piece == mark and outside and not (mark == ":" and text.startswith(("\\", "/"), at + 1)):
            return text[:at].strip(), text[at + 1 :].strip()
    return text, None


def words(text: str) -> list[str]:
    found = [""]
    for piece, _, outside in _outermost(text):
        if outside and piece.isspace():
            found.append("")
        elif outside and _starts_a_word(piece, found[-1]):
            found.append(piece)
        else:
            found[-1] += piece
    return [word for word in found if word]


def _starts_a_word(piece: str, before: str) -> bool:
    """No space is needed in `using"file"`, or between `robust(a)cluster(b)`."""
    return piece.endswith(('"', "\"'")) if before == "using" else before.endswith(")") and piece[0].isalpha()


def options(text: str | None) -> dict[str, str]:
    matches = (_OPTION.fullmatch(word) for word in words(re.sub(r"(?<=\w) +\(", "(", text or "")))
    return {match[1]: (match[2] or "").strip() for match in matches if match}


def unquoted(text: str) -> str:
    text = text.strip()
    if text.startswith('`"') and text.endswith("\"'"):
        return text[2:-2]
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' and text.count('"') == 2 else text


def without_strings(text: str) -> str:
    return _STRING.sub('""', text) if '"' in text else text
