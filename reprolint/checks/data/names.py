"""Whether two paths, each known only in part and each from its own working folder, may name the same file."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Generic, TypeVar

from reprolint.model.holes import HOLE, TEMPORARY
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table
from reprolint.support.wildcards import Haystack, Patterns, fits

T = TypeVar("T")
_ENDING = 7

_WILD = deferred(rf"(?:[{HOLE}*]|\{{[^{{}}/]*}}|%\d*[sd])+")
_START = deferred(r"^(?:(?:\.\.?|\*|~|[a-z]:|)/)+")
_URL = deferred(r"(?:https?|s?ftps?|s3|gs|hf|az|doi)://", re.IGNORECASE)
_SUFFIX = deferred(r"(?:\.[a-z]\w{0,7})?\.([a-z7]\w{0,9})$")


@cache
def pattern(key: str) -> re.Pattern[str]:
    """One of the table's patterns for names."""
    return re.compile(library_table("downloads.yaml")["patterns"][key], re.IGNORECASE | re.VERBOSE)


def is_url(text: str) -> bool:
    return bool(_URL.match(text))


def lacks_host(address: str) -> bool:
    """Only the end of it is known. A name on a hub is no address, and has the hub after it in brackets."""
    return starred(address).startswith(("/", "*/")) and "://" not in address and not address.endswith(")")


def is_placed(path: str) -> bool:
    """It starts at a folder of the repository, and not at an address, a root or something unknown."""
    return not re.match(r"[/~*$]|\w+:", starred(path))


def starred(text: str) -> str:
    return _WILD.sub("*", text.replace("\\", "/"))


def shown(text: str) -> str:
    """For a report, which a password or token in an address must not reach."""
    scheme, slashes, rest = starred(text).partition("://")
    if not slashes:
        return posixpath.normpath(scheme)
    return scheme + slashes + re.split("[?#]", re.sub("^[^/]*@", "", rest))[0]


def without_made_up_names(path: str) -> str:
    return re.sub(rf"^{TEMPORARY}\d+", "/tmp/*", path)


@lru_cache(maxsize=2**14)
def tail(path: str) -> str:
    """The part that does not depend on the working folder or on letter case."""
    path = _START.sub("", posixpath.normpath(shown(path).lower()) + "/")
    return path.removesuffix("/")


def suffix_of(path: str) -> str:
    match = _SUFFIX.search(path.lower())
    return match[1] if match else ""


@lru_cache(maxsize=2**14)
def is_vague(tail: str) -> bool:
    """Nothing of it is known but perhaps the kind of file."""
    return not tail or ("*" in tail and not any(map(str.isalnum, _SUFFIX.sub("", tail))))


def overlap(one: str, other: str) -> bool:
    """For names with no `/`."""
    if "*" not in one:
        return fits(one, other)
    if "*" not in other:
        return fits(other, one)
    (start, *_, end), (other_start, *_, other_end) = one.split("*"), other.split("*")
    starts = start.startswith(other_start) or other_start.startswith(start)
    return starts and (end.endswith(other_end) or other_end.endswith(end))


@lru_cache(maxsize=2**14)
def may_be_same(one: str, other: str) -> bool:
    """For tails. They must agree from the end, and in more than the kind of file."""
    agreed = False
    for depth, (mine, theirs) in enumerate(zip(one.split("/")[::-1], other.split("/")[::-1], strict=False)):
        if not overlap(mine, theirs):
            break
        if depth and agreed and "*" in (mine, theirs):
            return True
        agreed = agreed or not (is_vague(mine) or is_vague(theirs))
    else:
        if agreed:
            return True
    # An unknown part may stand for several folders.
    pairs = ((one, other), (other, one))
    return any("*" in glob and not is_vague(glob) and fits(f"/{path}", f"*/{glob}") for path, glob in pairs)


def may_hold(folder: str, path: str) -> bool:
    """For tails."""
    parts = path.split("/")
    return any(may_be_same(folder, "/".join(parts[:depth])) for depth in range(1, len(parts)))


def _ending(name: str) -> str:
    return "" if "*" in (last := name[-_ENDING:]) or len(last) < _ENDING else last


class Index(Generic[T]):
    """Things by the paths that they name."""

    def __init__(self, items: Iterable[tuple[str, T]]) -> None:
        self._by_name: dict[str, dict[str, list[T]]] = defaultdict(dict)
        self._by_folder: dict[str, dict[str, T]] = defaultdict(dict)
        for path, item in items:
            if not is_vague(end := tail(path)):
                self._by_name[name_of(end)].setdefault(end, []).append(item)
                parts = end.split("/")
                for depth in range(1, len(parts)):
                    self._by_folder[parts[depth - 1]].setdefault("/".join(parts[:depth]), item)
        self._names = list(self._by_name)
        self._all, self._wild = Haystack(self._names), Patterns(name for name in self._names if "*" in name)
        self._by_ending: dict[str, list[int]] = defaultdict(list)
        """The names with a `*`, by their last letters if enough of those are fixed."""
        for number, name in enumerate(self._names):
            self._by_ending[_ending(name)] += [number] * ("*" in name)

    def _like(self, name: str) -> list[str]:
        if "*" not in name:
            return [name] * (name in self._by_name) + self._wild.fitted_by(name)
        keys = {_ending(name), ""} if _ending(name) else self._by_ending.keys()
        wild = (number for key in keys for number in self._by_ending.get(key, ()) if overlap(self._names[number], name))
        plain = (number for number in self._all.fitting(name) if "*" not in self._names[number])
        return [self._names[number] for number in sorted((*wild, *plain))]

    def same(self, path: str) -> Iterator[T]:
        end = tail(path)
        for name in () if is_vague(end) else self._like(name_of(end)):
            for other, items in self._by_name[name].items():
                if may_be_same(end, other):
                    yield from items

    def above(self, path: str) -> Iterator[T]:
        """Those that name one of the path's folders."""
        parts = tail(path).split("/")
        for depth in range(len(parts) - 1, 0, -1):
            named = self._by_name.get(parts[depth - 1], {}).items()
            yield from (item for other, items in named if may_be_same("/".join(parts[:depth]), other) for item in items)

    def below(self, path: str) -> Iterator[T]:
        """One for each folder that the path may name."""
        end = tail(path)
        return (item for folder, item in self._by_folder.get(name_of(end), {}).items() if may_be_same(end, folder))

    def near(self, path: str) -> Iterator[T]:
        yield from self.same(path)
        yield from self.above(path)
        yield from self.below(path)
