"""Saved fits and caches: files that code writes where they are absent, and otherwise takes as they are."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence

from reprolint.commands.paths import CHECKOUT, below, on_host
from reprolint.interpreter.events import (
    Assert,
    Condition,
    Download,
    Event,
    Exit,
    Lacking,
    Mark,
    Probe,
    Read,
    Write,
    is_fetched,
)
from reprolint.interpreter.files import may_fit
from reprolint.interpreter.values import Value, made_from
from reprolint.project import Project
from reprolint.project.paths import join, name_of, parents

_CACHE = re.compile(r"(?i)[._]*cache[ds]?_*")
_FETCHERS = ("curl", "wget")


class Writes:
    """Those among some events, by whether a clean copy with no network would make them."""

    def __init__(self, events: Sequence[Event]) -> None:
        writes = [each for each in events if type(each) is Write]
        self._written = {each.path.absolute for each in writes}
        self._barred = {test for each in events if _cannot_be_had(each) for test in _tests_of_files(each)}
        """The tests under which the code downloads, or needs what it does not have."""
        self.fetching = [each for each in writes if is_fetched(each) or each.function in _FETCHERS]
        self._fetching = set(map(id, self.fetching))
        self.waiting = [each for each in writes if self.may_happen(each) and _waits_for_itself(each)]
        asked = {path for each in self.waiting for test in _tests_of_files(each) for path in _asked(test.test)}
        self.awaited_folders = {below(path, CHECKOUT) or "" for path in asked}
        demanded = {path for each in events for test in _demands(each) for path in _asked(test)}
        tested = {each.path.absolute for each in events if type(each) is Probe}
        reads = [each for each in events if type(each) is Read]
        self.of_stores = [
            each
            for each in writes
            if self.may_happen(each)
            and (_waits_for_itself(each) or (each.path.absolute in tested and each.always))
            and each.path.absolute not in demanded
            and self._comes_of_inputs(each, reads)
        ]
        """Those whose file the code reads if it is there, and can do without."""

    def may_happen(self, write: Write) -> bool:
        """Also one that waits for a file of the run's to be absent, as that of a saved fit does."""
        unmet = (each for each in write.doubts if each.kind == "other-settings")
        is_off = any(not self._asks_of_outputs(each, write) for each in unmet)
        is_barred = not self._barred.isdisjoint(_tests_of_files(write))
        return not (is_off or is_barred or write.is_guess or id(write) in self._fetching)

    def _asks_of_outputs(self, test: Condition, write: Write) -> bool:
        return any(path in self._written or _holds(path, write) for path in _asked(test.test))

    def _comes_of_inputs(self, write: Write, reads: Sequence[Read]) -> bool:
        """One that comes of nothing that we see may stand in for data that cannot be had again."""
        tests = _tests_of_files(write)
        sources = {each.subject for each in write.data if each.kind == "file"}
        used = [each for each in reads if each.path.absolute in sources or not tests.isdisjoint(each.conditions)]
        others = [each for each in used if not may_fit(each.path.absolute, write.path.absolute)]
        return bool(others) and all(each.found in ("shipped", "made") for each in others)


def _asked(test: Value) -> list[str]:
    return [each.subject for each in made_from(test, "exists")]


def _tests_of_files(event: Event) -> set[Condition]:
    return {each for each in event.doubts if _asked(each.test)}


def _holds(asked: str, write: Write) -> bool:
    return asked in (write.path.absolute, posixpath.dirname(write.path.absolute))


def _waits_for_itself(write: Write) -> bool:
    return any(_holds(path, write) for each in _tests_of_files(write) for path in _asked(each.test))


def _cannot_be_had(event: Event) -> bool:
    return type(event) in (Download, Lacking) or (type(event) is Read and event.found == "absent")


def _demands(event: Event) -> list[Value]:
    """The tests on which the code stops."""
    if type(event) is Assert:
        return [event.test]
    return [each.test for each in event.conditions[-1:]] if type(event) is Exit else []


def kept_stores(project: Project, events: Sequence[Event], known: Collection[str]) -> Iterator[str]:
    """The committed caches and databases that the code fills, other than the `known` files."""
    for store in (each for each in events if type(each) is Mark and each.mark == "store" and is_filled(project, each)):
        for name in filter(None, (join("", each.removeprefix(f"{CHECKOUT}/")) for each in store.texts("path"))):
            paths = (path for path in project.paths if path == name or path.startswith((f"{name}.", f"{name}/")))
            yield from [name] if any(path not in known for path in paths) else ()
    filled = {posixpath.dirname(each.path.absolute) for each in events if type(each) is Write}
    for path in (each for each in project.paths if each not in known and not name_of(each).startswith(".git")):
        yield from (each for each in parents(path) if _CACHE.fullmatch(name_of(each)) and on_host(each) in filled)


def is_filled(project: Project, store: Mark) -> bool:
    """A database that the code never fills is an input."""
    filling = store.says("filled-by")
    return not filling or bool(re.search(filling, project.text(store.place.path) or "", re.IGNORECASE))
