"""Walks the JSON of a notebook in place, so that its outputs, which can be huge, are never built in memory."""

import json
import re
from collections.abc import Iterator
from typing import Any

from reprolint.support.errors import MalformedError
from reprolint.support.patterns import deferred

_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_SPACE = deferred(rb"\s*")
_SCALAR = deferred(_STRING + rb"|-?(?:\d[-+.\deE]*|Infinity)|true|false|null|NaN", re.DOTALL)
_UP_TO_BRACKET = deferred(rb"(?:[\s,:]++|[-+.\deE]++|" + _STRING + rb"|true|false|null|NaN|Infinity)*+", re.DOTALL)
_CONFLICT = deferred(rb"\n<{7} ")
_CLOSERS = {b"[": b"]", b"{": b"}"}


class Cursor:
    """Moves forward only. Whoever is given a member or an item must take or skip its value."""

    def __init__(self, data: bytes, position: int = 0) -> None:
        self._data = data
        self._position = position
        self._line_end = b"\n" if b"\n" in data else b"\r"
        self._counted = 0
        self._line = 1

    @property
    def line(self) -> int:
        """The line of what comes next."""
        self.peek()
        self._line += self._data.count(self._line_end, self._counted, self._position)
        self._counted = self._position
        return self._line

    def peek(self) -> bytes:
        self._pass(_SPACE)
        return self._data[self._position : self._position + 1]

    def members(self) -> Iterator[str]:
        for _ in self._elements(b"{"):
            if self.peek() != b'"':
                raise self.fault("expecting a name in double quotes")
            key = self.take()
            self._expect(b":")
            yield key

    def items(self) -> Iterator[None]:
        return self._elements(b"[")

    def take(self) -> Any:
        line, start = self.line, self._position
        self.skip()
        try:
            return json.loads(self._data[start : self._position].decode(errors="replace"), strict=False)
        except ValueError as error:
            reason = getattr(error, "msg", "a number is too long").lower()
            raise MalformedError(f"is not valid JSON: {reason}", line + getattr(error, "lineno", 1) - 1) from None

    def skip(self) -> None:
        if self.peek() not in _CLOSERS:
            if not self._pass(_SCALAR):
                raise self.fault("expecting a value")
            return
        closers = bytearray()
        while True:
            mark = self._data[self._position : self._position + 1]
            if mark in _CLOSERS:
                closers += _CLOSERS[mark]
            elif mark != closers[-1:]:
                raise self.fault(f"expecting '{closers[-1:].decode()}'")
            else:
                closers.pop()
            self._position += 1
            if not closers:
                return
            self._pass(_UP_TO_BRACKET)

    def fault(self, reason: str) -> MalformedError:
        if conflict := _CONFLICT.search(self._data):
            return MalformedError("holds an unresolved merge conflict", self._data.count(b"\n", 0, conflict.end()) + 1)
        return MalformedError(f"is not valid JSON: {reason if self.peek() else 'it ends too early'}", self.line)

    def _elements(self, opener: bytes) -> Iterator[None]:
        """A value of another type has none."""
        if self.peek() != opener:
            self.skip()
            return
        self._position += 1
        if self.peek() != _CLOSERS[opener]:
            yield
            while self.peek() == b",":
                self._position += 1
                yield
        self._expect(_CLOSERS[opener])

    def _expect(self, mark: bytes) -> None:
        if self.peek() != mark:
            raise self.fault("expecting ':'" if mark == b":" else f"expecting ',' or '{mark.decode()}'")
        self._position += 1

    def _pass(self, pattern: re.Pattern[bytes]) -> bool:
        if match := pattern.match(self._data, self._position):
            self._position = match.end()
        return bool(match)
