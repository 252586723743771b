"""Ties file names to readers. Each family of readers has a table of these."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from importlib import import_module
from itertools import chain
from typing import Generic, TypeVar, cast

from msgspec import Struct

T = TypeVar("T")

MEGABYTE = 2**20
_ENDING = 3


class Format(Struct, Generic[T], frozen=True, dict=True):
    reader: str
    """`module:function` below reprolint, imported on first use.

    The function takes the path and the bytes. It returns None when the contents show another kind of file, and
    raises MalformedError when they are this kind but broken.
    """
    patterns: tuple[str, ...] = ()
    """Globs for the end of the path, in any letter case: `*.py`, `packrat/packrat.lock`. `*` stops at `/`."""
    limit: int = 16 * MEGABYTE

    @cached_property
    def _index(self) -> tuple[frozenset[str], tuple[str, ...], tuple[tuple[str, str], ...]]:
        """Whole names, endings, and the other globs, each with the longest text that a match must hold.

        Most paths are settled by these, so that few regular expressions are ever compiled.
        """
        names, endings, others = set(), [], []
        for pattern in map(str.lower, self.patterns):
            if "/" in pattern or "*" in pattern[1:]:
                others.append((max(pattern.split("*"), key=len), pattern))
            elif pattern.startswith("*"):
                endings.append(pattern[1:])
            else:
                names.add(pattern)
        return frozenset(names), tuple(endings), tuple(others)

    def matches(self, path: str) -> bool:
        names, endings, others = self._index
        path = path.lower()
        if path.endswith(endings) or (names and path[path.rfind("/") + 1 :] in names):
            return True
        return bool(others and [1 for part, pattern in others if part in path and _compiled(pattern).search(path)])

    def matching(self, names: "Names") -> list[int]:
        """The numbers of the paths that it matches."""
        likely = {number for pattern in self.patterns for number in names.like(pattern.lower())}
        return [number for number in likely if self.matches(names.paths[number])]

    def read(self, path: str, data: bytes) -> T | None:
        module, function = self.reader.split(":")
        reader = getattr(import_module(f"reprolint.{module}"), function)
        return cast(Callable[[str, bytes], T | None], reader)(path, data)


class Names:
    """Paths by their last letters, so that a format is tried on few of them."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = paths
        self._lowered = [path.lower() for path in paths]
        self._by_ending: dict[str, list[int]] = defaultdict(list)
        for number, path in enumerate(self._lowered):
            self._by_ending[path[-_ENDING:]].append(number)

    def like(self, pattern: str) -> list[int]:
        """Those that may match."""
        *_, ending = parts = pattern.split("*")
        longest = max(parts, key=len)
        if len(ending) >= _ENDING:
            numbers: Iterable[int] = self._by_ending.get(ending[-_ENDING:], ())
        else:
            numbers = chain.from_iterable(group for last, group in self._by_ending.items() if last.endswith(ending))
        return [number for number in numbers if longest in self._lowered[number]]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile("(?:^|/)" + "[^/]*".join(map(re.escape, pattern.split("*"))) + r"\Z")
