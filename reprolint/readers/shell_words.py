"""Splits one shell word, or the body of a here-document, into quoted text and expansions."""

import re
from collections.abc import Callable

from reprolint.facts.shell import Arithmetic, Node, Parameter, Part, Substitution, Text, Unparsed, Word
from reprolint.support.patterns import deferred

_MOST_SUBSTITUTIONS = 200
_NAME = deferred(r"[A-Za-z_]\w*|[\d@*#?$!-]")
_BRACED = deferred(r"(#(?=.))?([A-Za-z_]\w*|\d+|[@*#?$!-])(?:\[([^]]*)\])?(:?[-=+?]|##?|%%?|//?|:)?(.*)", re.DOTALL)
_PLAIN = deferred(r"""[^\\'"$`<>]+""")
_CLOSERS = {"(": ")", "{": "}"}


class WordReader:
    def __init__(self, text: str, line: int, parse: Callable[[str, int], Node]) -> None:
        self._text = text
        self._line = line
        self._parse = parse
        self._at = 0

    def word(self) -> Word:
        parts: list[Part] = []
        while self._at < len(self._text):
            if self._take("'"):
                parts.append(Text(self._until("'"), quoted=True))
            elif self._take("$'"):
                parts.append(Text(self._until("'").replace("\\n", "\n").replace("\\t", "\t"), quoted=True))
            elif self._take('"') or self._take('$"'):
                parts += self.quoted('"') or (Text("", quoted=True),)
            elif self._take("<(") or self._take(">("):
                parts.append(Substitution(self._script(lambda: self._enclosed("(")), quoted=True, as_file=True))
            elif self._take("\\"):
                if (letter := self._letter()) != "\n":
                    parts.append(Text(letter, quoted=True))
            else:
                parts.append(self._part(quoted=False))
        return tuple(parts)

    def quoted(self, closer: str = "") -> Word:
        """What stands in double quotes or, with no closer, in a here-document."""
        parts: list[Part] = []
        while self._at < len(self._text) and not (closer and self._take(closer)):
            if not self._take("\\"):
                parts.append(self._part(quoted=True))
            elif (letter := self._letter()) != "\n":
                parts.append(Text(letter if letter in "$`\\" + closer else "\\" + letter, quoted=True))
        return tuple(parts)

    def _part(self, quoted: bool) -> Part:
        if self._take("$(("):
            expression = self._enclosed("(")
            self._take(")")
            return Arithmetic(self._inner(expression).quoted())
        if self._take("$("):
            return Substitution(self._script(lambda: self._enclosed("(")), quoted)
        if self._take("`"):
            return Substitution(self._script(lambda: self._until("`")), quoted)
        if self._take("${"):
            return self._parameter(self._enclosed("{"), quoted)
        if self._text[self._at] == "$" and (name := _NAME.match(self._text, self._at + 1)):
            self._at = name.end()
            return Parameter(name[0], quoted)
        if plain := _PLAIN.match(self._text, self._at):
            self._at = plain.end()
            return Text(plain[0], quoted)
        return Text(self._letter(), quoted)

    def _parameter(self, text: str, quoted: bool) -> Parameter:
        match = _BRACED.fullmatch(text)
        if not match or (match[5] and not match[4]):
            return Parameter("", quoted, operator="unknown")
        operator = "length" if match[1] else match[4] or ""
        return Parameter(match[2], quoted, match[3], operator, self._inner(match[5]).word())

    def _inner(self, text: str) -> "WordReader":
        return WordReader(text, self._line, self._parse)

    def _script(self, cut: Callable[[], str]) -> Node:
        line = self._line + self._text.count("\n", 0, self._at)
        script = cut()
        # Each level is parsed afresh, so deep nesting would take quadratic time.
        return Unparsed(line) if script.count("$(") > _MOST_SUBSTITUTIONS else self._parse(script, line)

    def _take(self, opening: str) -> bool:
        found = self._text.startswith(opening, self._at)
        self._at += len(opening) if found else 0
        return found

    def _letter(self) -> str:
        self._at += 1
        return self._text[self._at - 1 : self._at]

    def _until(self, closer: str) -> str:
        text = self._text[self._at :].partition(closer)[0]
        self._at += len(text) + 1
        return text

    def _enclosed(self, opener: str) -> str:
        start, depth = self._at, 1
        while depth and self._at < len(self._text):
            letter = self._letter()
            if letter == "\\":
                self._at += 1
            elif letter == '"':
                self._skip_quoted()
            elif letter == "'" and "'" in self._text[self._at :]:
                self._until("'")
            else:
                depth += (letter == opener) - (letter == _CLOSERS[opener])
        return self._text[start : self._at - (not depth)]

    def _skip_quoted(self) -> None:
        while self._at < len(self._text) and not self._take('"'):
            if self._take("$("):
                self._enclosed("(")
            elif self._letter() == "\\":
                self._at += 1
