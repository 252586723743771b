"""The caches and databases in which a library keeps results for a later run."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from reprolint.analysis.codebase.scripts import functions_in
from reprolint.analysis.outputs import committed_like
from reprolint.analysis.stops import is_caught
from reprolint.analysis.stores import asked_about, cannot_be_had, is_a_download, may_be_by_hand
from reprolint.commands.paths import CHECKOUT, absolute, below, on_host
from reprolint.interpreter.events import (
    Begin,
    ChangeDir,
    Condition,
    End,
    Enter,
    Event,
    Leave,
    Mark,
    Prompt,
    Read,
    Write,
)
from reprolint.interpreter.files import may_fit
from reprolint.interpreter.values import UNKNOWN, Function, Items, Library, Made, Value, made_from, options, texts_in
from reprolint.languages.literate.chunks import split_markdown, split_noweb
from reprolint.languages.literate.options import unquoted
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.modules import programs_at
from reprolint.project.paths import join, name_of, parents

_CACHE = re.compile(r"(?i)[._]*cache[ds]?_*")
_KNITTED = (".rmd", ".qmd", ".rnw")
_KNITRS_CACHE = (
    r"(.*/)?((?P<owner>[^/]+)_[0-9a-f]{32}\.(RData|rdb|rdx)|[^/]*__(packages|globals|objects))|{path}_cache/.+"
)
"""Wherever `cache.path` has put it."""


class _Store(Struct, eq=False):
    files: dict[str, str]
    """The committed ones, each with the function or chunk whose results it holds, where its name tells that."""
    is_filled: bool
    is_an_input: bool = False
    keys: set[str] = set()
    """Those that the run has put in so far."""
    asked: set[str] = set()
    """Those that it has tried to take before that."""

    def of(self, owners: Collection[str]) -> set[str]:
        return {path for path, owner in self.files.items() if owner in owners}


class Caches:
    """Their committed files, by the rows of `stores.yaml`."""

    def __init__(self, project: Project, events: Sequence[Event]) -> None:
        self._project, self._events = project, events
        self._stores: dict[str, _Store] = {}
        """By the pattern of their files."""
        self._opened: dict[str, list[_Store]] = {}
        """By the path as the code last gave it."""
        self._memoised: list[tuple[Value, list[_Store]]] = []
        self._needed: set[str] = set()
        """The files that hold what a clean copy with no network cannot come by."""
        # By their suffixes, as what renders them may not have been followed.
        documents = [posixpath.splitext(each)[0] for each in project.paths if each.lower().endswith(_KNITTED)]
        is_knitted = self._store(_KNITRS_CACHE, documents, is_keyed=False).files
        if is_knitted or any(type(each) is Mark and each.says("holds") for each in events):
            self._follow()

    @property
    def patterns(self) -> tuple[str, ...]:
        """They fit the files that the run adds, too."""
        return tuple(self._stores)

    @cached_property
    def files(self) -> set[str]:
        return {path for store in self._stores.values() for path in store.files}

    @cached_property
    def kept(self) -> set[str]:
        """Those that hold inputs, or may."""
        kept = set(self._needed)
        for store in self._stores.values():
            if store.is_an_input or not store.is_filled or not store.asked <= store.keys:
                kept.update(store.files)
            elif not self._needed.isdisjoint(store.files):
                # What belongs to no one result may be the index of all.
                kept |= store.of([""]) - {path for other in self._stores.values() for path in _owned(other)}
        return kept

    @property
    def kept_places(self) -> Iterator[str]:
        """The folder of each store, or of each of its results, stands for the many files in it."""
        for store in self._stores.values():
            for owner in set(store.files.values()):
                if paths := sorted(store.of([owner]) & self.kept):
                    folder = posixpath.commonpath(paths)
                    is_whole = folder and self.kept.issuperset(_results_in(self._project, folder))
                    yield from [folder] if is_whole else paths

    def _follow(self) -> None:
        folders, regions = [[CHECKOUT]], list[tuple[Enter, list[_Store]]]()
        lasting: list[_Store] = []
        waiting: list[Event] = []
        for event in self._events:
            if type(event) is Begin:
                folders.append([event.folder])
            elif type(event) is End:
                folders.pop()
                lasting, waiting = (lasting, waiting) if folders[1:] else ([], [])
            elif type(event) is Enter:
                regions.append((event, []))
            elif type(event) is Leave:
                del regions[-1:]
            elif type(event) is Mark and event.says("holds"):
                # No event tells of the way back from a folder that was entered for a while.
                stores = self._open(event, {folders[-1][0], folders[-1][-1]})
                lasting += stores if event.says("lasts") else []
                if regions and regions[-1][0].place == event.place:
                    regions[-1][1].extend(stores)
            elif type(event) is ChangeDir and not event.under("other-settings"):
                folders[-1].append(event.path.absolute)
            elif type(event) is Mark and event.get("store") and self._may_happen(event):
                self._use(event, waiting)
            elif _is_out_of_reach(event) and self._may_happen(event):
                # A fallback for an input that is there fills no chunk's cache.
                around = () if event.under("handler") and not regions else self._around(event, regions)
                if not (holders := next(filter(None, around), None)):
                    waiting.append(event)
                self._needed.update(holders or (path for store in lasting for path in store.files))

    def _open(self, mark: Mark, folders: Collection[str]) -> list[_Store]:
        stores = []
        for name in _texts(mark, "path"):
            inside = (below(absolute(name, folder), CHECKOUT) for folder in sorted(folders))
            paths = [name] if name.startswith(HOLE) else [each for each in inside if each is not None]
            paths = [each for each in paths if HOLE not in each or _says_enough(each)]
            self._opened[name] = [self._store(mark.says("holds"), paths, is_keyed=bool(mark.says("keyed")))]
            stores += self._opened[name]
        return stores

    def _store(self, holds: str, paths: Sequence[str], *, is_keyed: bool) -> _Store:
        place = "|".join(map(_as_a_pattern, dict.fromkeys(paths))) if paths else "(?!)"
        pattern = holds.replace("{path}/", f"(?:(?:{place})(?:/|^))").replace("{path}", f"(?:{place})")
        if pattern not in self._stores:
            fitting = filter(None, map(re.compile(pattern).fullmatch, self._project.snapshot.entries))
            files = {each[0]: each.groupdict().get("owner") or "" for each in fitting}
            # A cache may share its folder with the data.
            files = {path: owner for path, owner in files.items() if path not in self._read}
            is_by_hand = is_keyed and any(may_be_by_hand(self._project, each) for each in paths)
            self._stores[pattern] = _Store(files, not is_keyed, is_by_hand)
        return self._stores[pattern]

    @cached_property
    def _read(self) -> set[str]:
        paths = {each.path.inside or "" for each in self._events if type(each) is Read and not each.is_guess}
        return paths.union(*(committed_like(self._project, each) for each in paths if HOLE in each))

    def _may_happen(self, event: Event) -> bool:
        """Also where it waits for a file of a store to be absent."""
        unmet = (each for each in event.doubts if each.kind == "other-settings")
        asked = ({below(path, CHECKOUT) for path in asked_about(each.test)} for each in unmet)
        return all(any(store.files.keys() & paths for store in self._stores.values()) for paths in asked)

    def _use(self, mark: Mark, waiting: list[Event]) -> None:
        """`waiting` are the events out of reach whose results no store was yet seen to keep."""
        stores = [store for name in _paths_of(mark.get("store")) for store in self._opened.get(name, ())]
        keys = _texts(mark, "key")
        if mark.mark == "takes":
            for store in stores:
                early = {key for key in keys if not any(may_fit(key, k) or may_fit(k, key) for k in store.keys)}
                store.asked |= early
                store.is_an_input |= bool(early) and not (mark.says("optional") or _guards(mark))
            return
        for store in stores:
            # An entry that is put in whatever was there is made again in any case.
            store.is_filled |= bool(store.asked or _guards(mark) or mark.get("function") or mark.says("if-absent"))
            store.keys.update(keys)
        if function := mark.get("function"):
            self._memoised += [(each, stores) for each in options(function)]
        elif len(others := [each for each in waiting if not _leads_to(each, mark)]) < len(waiting):
            self._needed.update(path for store in stores for path in store.files)
            waiting[:] = others

    def _around(self, event: Event, regions: Sequence[tuple[Enter, list[_Store]]]) -> Iterator[set[str]]:
        """The files of each cached thing within which it happens, from the innermost on."""
        places = (event.place, *reversed(event.via))
        # The chunk that calls a function keeps the result, and not the one that defines it.
        chunks = [files for place in reversed(places) for files in self._of_chunk(place)]
        for region, stores in reversed(regions):
            for store in stores:
                named = store.of([posixpath.splitext(each)[0] for each in _texts(region, "owner")])
                yield named or next(filter(None, (each.intersection(store.files) for each in chunks)), set(store.files))
        for function, stores in self._memoised:
            if function == Library(event.function):
                yield from (store.of([event.function.rpartition(".")[2]]) or store.of([""]) for store in stores)
        for place in places:
            for function, stores in self._memoised:
                if type(function) is Function and _is_in(place, function):
                    yield from (store.of([""]) for store in stores)
            nodes = (node for each in programs_at(self._project, place.path) for node in functions_in(each.code))
            names = [node.name for node in nodes if node.line <= (place.line or 0) <= node.end_line]
            yield {path for store in self._stores.values() for path in store.of(names)}
        yield from chunks

    def _of_chunk(self, place: Location) -> Iterator[set[str]]:
        if not any(each.kind == "document" for each in programs_at(self._project, place.path)):
            return
        text, own = self._project.text(place.path) or "", f"{posixpath.splitext(place.path)[0]}_cache"
        unnamed = 0
        for chunk in split_markdown(text)[0] or split_noweb(text)[0]:
            unnamed += "label" not in chunk.options
            if chunk.line <= (place.line or 0) <= chunk.line + len(chunk.lines):
                label = unquoted(chunk.options.get("label", f"unnamed-chunk-{unnamed}"))
                files = {path for store in self._stores.values() for path in store.of([label])}
                # Other documents have chunks of the same name.
                yield {path for path in files if own in parents(path) or own not in self._project.folders}


def _says_enough(path: str) -> bool:
    """For a likeness to be more than chance: part of a name, or a folder and a suffix."""
    stem, suffix = posixpath.splitext(name_of(path))
    return bool(stem.strip(f"{HOLE}_-.") or (suffix and posixpath.dirname(path).strip(f"{HOLE}/")))


def _as_a_pattern(path: str) -> str:
    """An unknown start may be the top, or any folder."""
    rest = re.escape(path.removeprefix(f"{HOLE}/")).replace(HOLE, "[^/]*")
    return f"(?:.*/)?{rest}" if path.startswith(HOLE) else rest


def _owned(store: _Store) -> set[str]:
    return store.files.keys() - store.of([""])


def _results_in(project: Project, folder: str) -> Iterator[str]:
    return (path for path in project.paths if folder in parents(path) and not name_of(path).startswith(".git"))


def _texts(mark: Mark, name: str) -> list[str]:
    return mark.texts(name) or [HOLE]


def _paths_of(store: Value | None) -> list[str]:
    """As the code gave them where it opened the store."""
    made = (
        (each for each in (store.values if type(store) is Items else options(store)) if type(each) is Made)
        if store
        else ()
    )
    return [path for each in made for path in _paths_of(each.about) or texts_in(each.about)]


def _is_in(place: Location, function: Function) -> bool:
    node = function.node
    return place.path == function.unit.program.path and node.line <= (place.line or 0) <= max(node.end_line, node.line)


def _guards(event: Event) -> set[Condition]:
    return {each for each in event.doubts if each.kind in ("branch", "try", "handler", "other-settings")}


def _leads_to(event: Event, put: Mark) -> bool:
    """What is fetched whatever the store holds is not fetched for it."""
    sources = made_from(put.get("value") or UNKNOWN, "address", "file")
    is_its_value = any(each.place == event.place for each in sources)
    return bool(_guards(event) & _guards(put) or (is_its_value and (_guards(event) or not _guards(put))))


def _is_out_of_reach(event: Event) -> bool:
    if type(event) is Read and (event.is_optional or event.is_guess or is_caught(event)):
        return False
    return cannot_be_had(event) or is_a_download(event) or type(event) is Prompt


def kept_stores(project: Project, events: Sequence[Event], known: Collection[str]) -> Iterator[str]:
    """The committed databases that the code fills, and its own folders of cached files, but for the `known` files."""
    marks = (each for each in events if type(each) is Mark and each.mark == "store" and not each.says("holds"))
    for store in (each for each in marks if is_filled(project, each)):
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
