"""Holds many names against many patterns, without trying each pair. A wildcard stands for anything, `/` included."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate


def fits(name: str, pattern: str, wildcard: str = "*") -> bool:
    """Compiling each pattern would cost more than all the matching."""
    if wildcard not in pattern:
        return name == pattern
    start, *pieces, end = pattern.split(wildcard)
    if not name.startswith(start) or not name.endswith(end, len(start)):
        return False
    at, stop = len(start), len(name) - len(end)
    for piece in pieces:
        if (at := name.find(piece, at, stop)) < 0:
            return False
        at += len(piece)
    return True


class Haystack:
    """Names, to be searched with one pattern after another."""

    def __init__(self, names: Sequence[str], wildcard: str = "*") -> None:
        self._names, self._wildcard = names, wildcard
        self._text = "".join(f"\0{name}" for name in names) + "\0"
        self._starts = list(accumulate((len(name) + 1 for name in names), initial=0))

    def fitting(self, pattern: str) -> Iterator[int]:
        """Their numbers, in order. Only those are tried that hold the pattern's rarest fixed part."""
        pieces = [piece for piece in f"\0{pattern}\0".split(self._wildcard) if piece]
        rarest = min(pieces, key=self._text.count) if len(pieces) > 1 else pieces[0]
        at = self._text.find(rarest)
        while 0 <= at < len(self._text) - 1:
            number = bisect_right(self._starts, at) - 1
            if fits(self._names[number], pattern, self._wildcard):
                yield number
            at = self._text.find(rarest, self._starts[number + 1])


class Patterns:
    """Patterns by their fixed start and end, to be held against one name after another."""

    def __init__(self, patterns: Iterable[str] = (), wildcard: str = "*") -> None:
        self._wildcard = wildcard
        self._order: dict[str, int] = {}
        self._by_ends: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._lengths: Counter[tuple[int, int]] = Counter()
        for pattern in patterns:
            self.add(pattern)

    def __iter__(self) -> Iterator[str]:
        return iter(self._order)

    def __len__(self) -> int:
        return len(self._order)

    def __contains__(self, pattern: str) -> bool:
        return pattern in self._order

    def _ends(self, pattern: str) -> tuple[str, str]:
        return pattern.partition(self._wildcard)[0], pattern.rpartition(self._wildcard)[2]

    def add(self, pattern: str) -> None:
        if pattern not in self._order:
            start, end = self._ends(pattern)
            self._order[pattern] = len(self._order)
            self._by_ends[start, end].append(pattern)
            self._lengths[len(start), len(end)] += 1

    def discard(self, pattern: str) -> None:
        if self._order.pop(pattern, None) is not None:
            start, end = self._ends(pattern)
            self._by_ends[start, end].remove(pattern)
            self._lengths -= Counter([(len(start), len(end))])

    def fitted_by(self, name: str) -> list[str]:
        """In the order in which they were added."""
        size, by_ends = len(name), self._by_ends
        keys = ((name[:start], name[size - end :]) for start, end in self._lengths if max(start, end) <= size)
        found = [each for key in keys if key in by_ends for each in by_ends[key] if fits(name, each, self._wildcard)]
        return sorted(found, key=self._order.__getitem__) if len(found) > 1 else found
