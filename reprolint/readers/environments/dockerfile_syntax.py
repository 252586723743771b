"""Cuts a Dockerfile into instructions, and an instruction into words."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from msgspec import Struct

from reprolint.readers.environments.substitution import bounded, variable_at
from reprolint.support.errors import MalformedError

_DIRECTIVE = re.compile(r"\s*#\s*(syntax|escape|check)\s*=\s*(\S.*)", re.IGNORECASE)
_HEAD = re.compile(r"""\s*(\S+)\s*((?:--(?:[^\s"']|"[^"]*"|'[^']*')+\s*)*)""")
_FLAG = re.compile(r"""--((?:[^\s"']|"[^"]*"|'[^']*')+)""")
_QUOTED_OR_HEREDOC = re.compile(r"""\\.|"(?:\\.|[^"\\])*"|'[^']*'|(?<!\S)\d*<<(-?)\s*(["']?)([^\s<"']+)\2""")

Lines = Iterator[tuple[int, str]]


class Heredoc(Struct, frozen=True):
    name: str
    line: int
    text: str


class Statement(Struct, frozen=True):
    keyword: str
    line: int
    flags: tuple[tuple[str, str], ...]
    pieces: tuple[str, ...]
    """What follows the flags, cut where the file's lines end. A line that holds none of it is an empty piece."""
    heredocs: tuple[Heredoc, ...] = ()
    escape: str = "\\"

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    @property
    def exec_form(self) -> tuple[str, ...] | None:
        try:
            words = json.loads(self.text, strict=False) if self.text.startswith("[") else None
        except ValueError:
            return None
        return tuple(words) if words is not None and all(isinstance(word, str) for word in words) else None

    def flag(self, name: str) -> str | None:
        return dict(self.flags).get(name)

    def words(self, variables: Mapping[str, str]) -> list[str]:
        return split_words(self.text, variables, self.escape)


def statements(text: str) -> Iterator[Statement]:
    escape = _escape_of(text)
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if _is_blank(line):
            continue
        pieces = list(_continued(line, lines, escape))
        if not (head := _HEAD.match("".join(pieces))):
            continue
        keyword = head[1].upper()
        flags = (re.sub("[\"']", "", flag).partition("=") for flag in _FLAG.findall(head[2]))
        pieces = list(_without_first(head.end(), pieces))
        heredocs = _heredocs("".join(pieces), lines, number) if keyword in ("RUN", "COPY", "ADD", "ONBUILD") else ()
        yield Statement(keyword, number, tuple((k, v) for k, _, v in flags), tuple(pieces), tuple(heredocs), escape)


def _escape_of(text: str) -> str:
    directives = takewhile(bool, map(_DIRECTIVE.match, text.split("\n", 3)))
    return "`" if any(line and line[1].lower() == "escape" and line[2][0] == "`" for line in directives) else "\\"


def _is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _continued(line: str, lines: Lines, escape: str) -> Iterator[str]:
    while (stripped := line.rstrip(" \t")).endswith(escape) and not stripped.endswith(escape * 2):
        yield stripped[:-1]
        for _, line in lines:
            if not _is_blank(line):
                break
            yield ""
        else:
            return
    yield line


def _without_first(count: int, pieces: list[str]) -> Iterator[str]:
    for piece in pieces:
        yield piece[max(count, 0) :]
        count -= len(piece)


def _heredocs(text: str, lines: Lines, start: int) -> Iterator[Heredoc]:
    for match in _QUOTED_OR_HEREDOC.finditer(text if "<<" in text else ""):
        if not match[3]:
            continue
        body: list[str] = []
        for number, line in lines:
            content = line.lstrip("\t") if match[1] else line
            if content == match[3]:
                yield Heredoc(match[3], number - len(body), "".join(body))
                break
            body.append(content + "\n")
        else:
            raise MalformedError(f"has a here-document that no line {match[3]} closes", start)


def split_words(text: str, variables: Mapping[str, str], escape: str = "\\") -> list[str]:
    """Quotes are taken off and variables substituted."""
    words: list[str] = []
    word: str | None = None
    quote, index = "", 0
    while index < len(text):
        part, index = text[index], index + 1
        if not quote and part.isspace():
            words += [] if word is None else [word]
            word = None
            continue
        if part == quote or (not quote and part in "\"'"):
            quote, part = "" if quote else part, ""
        elif part == "$" and quote != "'":
            part, index = variable_at(text, index - 1, variables)
        elif part == escape and (not quote or (quote == '"' and text[index : index + 1] in ('"', "$", escape))):
            part, index = text[index : index + 1], index + 1
        word = bounded((word or "") + part)
    return words if word is None else [*words, word]


def shell_text(pieces: tuple[str, ...]) -> str:
    """The line that the shell is given, broken again where that is harmless so that commands keep their lines."""
    text, quote, owed, escaped = "", "", -1, False
    for piece in pieces:
        owed += 1
        for character in piece:
            between_words = not quote and not escaped and (not text or text[-1] in " \t;&|" or character in " \t")
            if between_words and character == "#":
                return text
            if between_words and owed:
                text, owed = text + (" \\\n" if text.strip() else "\n") * owed, 0
            text += character
            if not escaped and (character == quote or (not quote and character in "\"'")):
                quote = "" if quote else character
            escaped = not escaped and character == "\\" and quote != "'"
    return text
