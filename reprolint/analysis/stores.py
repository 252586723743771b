"""Saved fits: files that code writes where they are absent, and otherwise takes as they are."""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property

from reprolint.analysis.codebase import codebase
from reprolint.commands.paths import CHECKOUT, below
from reprolint.interpreter.events import (
    Condition,
    Download,
    Event,
    Lacking,
    Read,
    Write,
    is_fetched,
)
from reprolint.interpreter.files import may_fit
from reprolint.interpreter.values import Value, made_from
from reprolint.project import Project

_BY_HAND = re.compile(
    r"(?i)(?<![a-z])((by)?hand(coded)?|manual(ly)?|cod(ed|ing)|annotat(ed|ions?)|curated|corrections|overrides)(?![a-z])"
)
_RAW = re.compile(r"(?i)^(data|inputs?)$|(?<![a-z])raw(data)?(?![a-z])")
_FETCHERS = ("curl", "wget")


class Writes:
    """Those among some events, by whether a clean copy with no network would make them."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._events = events
        self._all = [each for each in events if type(each) is Write]
        self._written = {each.path.absolute for each in self._all}
        self._out_of_reach = {_guard(each) for each in events if cannot_be_had(each)}
        """The tests of files right under which the code downloads, or needs what it does not have."""

    def may_happen(self, write: Write) -> bool:
        """Also one that waits for a file of the run's to be absent, as that of a saved fit does."""
        unmet = (each for each in write.doubts if each.kind == "other-settings")
        is_off = any(not self._asks_of_outputs(each, write) for each in unmet)
        is_out_of_reach = not self._out_of_reach.isdisjoint(_tests_of_files(write))
        return not (is_off or is_out_of_reach or write.is_guess or is_a_download(write))

    @cached_property
    def if_absent(self) -> list[Write]:
        """Those that happen only where their own file or folder is absent."""
        return [each for each in self._all if self.may_happen(each) and waits_for_itself(each)]

    @property
    def awaited(self) -> set[str]:
        """The paths, from the top, whose absence they wait for."""
        asked = (path for each in self.if_absent for test in _tests_of_files(each) for path in asked_about(test.test))
        return {below(path, CHECKOUT) or "" for path in asked}

    @property
    def of_saved_fits(self) -> list[Write]:
        """One that comes of no input that we see may stand in for data that cannot be had again, and is left out."""
        reads = [each for each in self._events if type(each) is Read]
        return [each for each in self.if_absent if _comes_of_inputs(each, reads)]

    def _asks_of_outputs(self, test: Condition, write: Write) -> bool:
        return any(path in self._written or _is_its_place(path, write) for path in asked_about(test.test))


def is_a_download(event: Event) -> bool:
    return type(event) is Write and (is_fetched(event) or event.function in _FETCHERS)


def may_be_by_hand(project: Project, path: str) -> bool:
    """By its name. Code cannot be told apart: a sheet that a script drafts for a person looks like a saved fit."""
    return bool(_BY_HAND.search(path)) and codebase(project).role(path) != "output"


def may_be_raw(project: Project, path: str) -> bool:
    """By its name: raw data, or the folder of all the data."""
    return bool(_RAW.search(path)) and codebase(project).role(path) != "output"


def _comes_of_inputs(write: Write, reads: Sequence[Read]) -> bool:
    tests, sources = _tests_of_files(write), {each.subject for each in write.data if each.kind == "file"}
    used = (each for each in reads if each.path.absolute in sources or _guard(each) in tests)
    others = [each for each in used if not may_fit(each.path.absolute, write.path.absolute)]
    needed = [each for each in others if _guard(each) is None or _guard(each) in tests]
    return bool(others) and all(each.found in ("shipped", "made") for each in needed)


def _guard(event: Event) -> Condition | None:
    """The innermost test of whether a file is there."""
    return next((each for each in reversed(event.doubts) if asked_about(each.test)), None)


def asked_about(test: Value) -> list[str]:
    return [each.subject for each in made_from(test, "exists")]


def _tests_of_files(event: Event) -> set[Condition]:
    return {each for each in event.doubts if asked_about(each.test)}


def _is_its_place(asked: str, write: Write) -> bool:
    return asked in (write.path.absolute, posixpath.dirname(write.path.absolute))


def waits_for_itself(write: Write) -> bool:
    return any(_is_its_place(path, write) for each in _tests_of_files(write) for path in asked_about(each.test))


def cannot_be_had(event: Event) -> bool:
    return type(event) in (Download, Lacking) or (type(event) is Read and event.found == "absent")


def copies_in(events: Sequence[Event]) -> dict[str, str]:
    """The files and folders that are only copied or unpacked from others, each with the first of its sources."""
    found: dict[str, str] = {}
    computed = set()
    for write in (each for each in events if type(each) is Write):
        if write.copy_of and (source := write.copy_of.inside) and write.path.inside:
            found[write.path.inside] = found.get(source, source)
        else:
            computed.add(write.path.inside)
    return {path: source for path, source in found.items() if path not in computed}
