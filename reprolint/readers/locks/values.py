"""Finds the commit among a lock's values, and the lines that the parsers of JSON and TOML forget."""

import re
from collections import defaultdict, deque
from typing import Any

from reprolint.facts.locks import RECONSTRUCTED, GitSource
from reprolint.model.git import OBJECT_ID
from reprolint.model.location import Location
from reprolint.readers.documents import string
from reprolint.readers.text import line_at
from reprolint.support.patterns import deferred

_JSON_TOKEN = deferred(r'"((?:[^"\\]|\\.)*+)"(\s*:)?|[{}\[\]]', re.DOTALL)
_TOML_HEADER_OR_NAME = deferred(r"""[ \t]*(?:\[\[?[ \t]*([\w.-]+)[ \t]*\]|name[ \t]*=[ \t]*["']([^"']+))""")
_COMMENT_LINE = deferred(r"^[ \t]*#.*", re.MULTILINE)


def full_commit(*values: Any) -> str | None:
    """The first of the values that is a whole commit id or hash."""
    return next((string(value) for value in values if OBJECT_ID.fullmatch(string(value).lower())), None)


def git_source(address: Any, reference: Any = "") -> GitSource:
    """One repository has several addresses, as for SSH and HTTPS."""
    path, _, own = re.sub(r"^([\w+.-]+://)?([^/@]*@)?|[#?].*", "", string(address)).partition("@")
    parts = re.split(r"[/:]", path.lower().rstrip("/").removesuffix(".git"))
    return GitSource("/".join(parts[-2:]), string(reference) or own)


def asked_of_git(source: dict[str, Any]) -> GitSource | None:
    """Of a table such as `{git = "...", tag = "v1"}`."""
    reference = source.get("rev") or source.get("tag") or source.get("branch") or source.get("ref")
    return git_source(source["git"], reference) if "git" in source else None


def json_key_lines(text: str) -> dict[tuple[str, str], int]:
    """The line of each key of each object directly below the top."""
    lines = {}
    depth, section, line, seen = 0, "", 1, 0
    for token in _JSON_TOKEN.finditer(text):
        if token[1] is None:
            depth += 1 if token[0] in "{[" else -1
        elif token[2] and depth == 1:
            section = token[1]
        elif token[2] and depth == 2:
            line += text.count("\n", seen, token.start())
            seen = token.start()
            lines[section, token[1]] = line
    return lines


class TomlLines:
    def __init__(self, text: str) -> None:
        self._text = text
        self._code: str | None = None

    def of_records(self, array: str, names: list[str]) -> list[int | None]:
        """The line of the `name` of each table in an array of tables. A name may repeat."""
        found: dict[str, deque[int]] = defaultdict(deque)
        header = None
        for number, line in enumerate(self._text.split("\n"), 1):
            if match := _TOML_HEADER_OR_NAME.match(line):
                header = match[1] or header
                if match[2] and header == array:
                    found[match[2]].append(number)
        return [found[name].popleft() if found[name] else self.of("", array, name) for name in names]

    def of(self, header: str, key: str, value: str | None = None) -> int | None:
        """The line of a key below a header, or of a string that the key holds."""
        if self._code is None:
            self._code = _COMMENT_LINE.sub("", self._text)
        steps = [
            rf"^[ \t]*\[[ \t]*{re.escape(header)}[ \t]*\]",
            rf"""(?:^[ \t]*|[{{,.] ?)["']?{re.escape(key)}["']?[ \t]*[=.\]]""",
        ]
        if value:
            # Quotes inside a string may be escaped, so only what precedes them is sought.
            start = re.escape(re.split("[\"']", value)[0])
            steps.append(rf"""["']{start}["'\\]""")
        position = None
        for step in steps:
            if match := re.compile(step, re.MULTILINE).search(self._code, position or 0):
                position = match.end()
        return None if position is None else self._code.count("\n", 0, position) + 1


def reconstruction_in(path: str, text: str) -> Location | None:
    return Location(path, line_at(text, at)) if (at := text.find(RECONSTRUCTED)) >= 0 else None
