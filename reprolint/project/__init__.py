"""The audited files as checks see them: each is read once, and what could not be read is remembered."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, wraps
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple, cast

from msgspec import Struct

from reprolint.model.location import Location
from reprolint.model.settings import Settings
from reprolint.project.archives import members_set_aside
from reprolint.project.quarto import DOCUMENT_READER, reader_in_its_project
from reprolint.project.reading import LARGEST_SHARED, Problem, Unread, facts_of, read_side_by_side
from reprolint.project.store import FactStore, Key
from reprolint.project.suffixless import implied_suffixes
from reprolint.readers.formats import MEGABYTE, Format, Names
from reprolint.readers.text import decode
from reprolint.snapshot.base import Snapshot
from reprolint.snapshot.conversions import blob_id
from reprolint.snapshot.names import LITTER
from reprolint.support.errors import UnreadableError

if TYPE_CHECKING:
    from reprolint.facts.runs import RunSource

__all__ = ["Evidence", "Problem", "Project", "derived"]

T = TypeVar("T")
U = TypeVar("U")
Arguments = TypeVarTuple("Arguments")

_LONGEST_LINK = 4096

_SAVED_AS_TEXT = (".R.txt", ".r.txt", ".py.txt", ".do.txt", ".jl.txt", ".sas.txt", ".Rmd.txt")


class Evidence(Struct, frozen=True):
    """What the caller knows that the files cannot say."""

    locator: str | None = None
    runs: RunSource | None = None


class Project:
    def __init__(
        self, snapshot: Snapshot, settings: Settings, evidence: Evidence, store: FactStore | None = None
    ) -> None:
        self.snapshot = snapshot
        self.settings = settings
        self.evidence = evidence
        self.problems: dict[str, Problem] = {}
        """By path, for each file that a check asked for in vain."""
        self.consulted: set[str] = set()
        """The files that the audit rests on."""
        self._store = store or FactStore()
        self._blobs: dict[str, str] = {}
        self._facts: dict[tuple[str, str], Any] = {}
        self._derived: dict[object, Any] = {}

    def under(self, settings: Settings) -> Project:
        """The same files, not read again, under other settings."""
        project = Project(self.snapshot, settings, self.evidence, self._store)
        project._facts, project._blobs = self._facts, self._blobs
        return project

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """The files and links to audit, sorted. An excluded file is not here, though it still exists."""
        paths = [path for path, entry in self.snapshot.entries.items() if entry.kind != "submodule"]
        paths = [path for path in paths if path not in self._set_aside and not LITTER.search(path)]
        if not self.settings.exclude:
            return tuple(paths)
        from pathspec import GitIgnoreSpec

        excluded = GitIgnoreSpec.from_lines(self.settings.exclude)
        return tuple(path for path in paths if not excluded.match_file(path))

    @cached_property
    def _set_aside(self) -> frozenset[str]:
        return members_set_aside(self.snapshot)

    @cached_property
    def folders(self) -> frozenset[str]:
        """Every folder that holds a file, at any depth. The root is ""."""
        folders = {""}
        for path in filterfalse(self._set_aside.__contains__, self.snapshot.entries):
            while (path := posixpath.dirname(path)) not in folders:
                folders.add(path)
        return frozenset(folders)

    @cached_property
    def _names(self) -> Names:
        return Names(list(map(self.typed, self.paths)))

    def matching(self, formats: Iterable[Format[Any]]) -> list[str]:
        """Those of `paths` that one of the formats knows by name."""
        numbers = {number for format in formats for number in format.matching(self._names)}
        return [self.paths[number] for number in sorted(numbers)]

    def exists(self, path: str) -> bool:
        return path in self.snapshot.entries

    def is_committed(self, path: str) -> bool:
        """Whether git tracks the file. In a plain folder or archive, every file counts."""
        return self.exists(path) and self.snapshot.entries[path].state != "untracked"

    def read(self, path: str, format: Format[T]) -> T | None:
        """The facts of one file. None when it is absent, of another kind, or in `problems`."""
        facts = self.peek(path, format)
        if facts is not None:
            self.consulted.add(path)
        if isinstance(facts, Problem):
            self.problems[path] = facts
            return None
        return facts

    def peek(self, path: str, format: Format[T]) -> T | Problem | None:
        """As `read`, but the file is noted neither as consulted nor as a problem."""
        if not self.exists(path):
            return None
        format = self._as_configured(path, format)
        key = format.reader, path
        if key not in self._facts:
            self._facts[key] = self._attempt(path, format)
        facts: T | Problem | None = self._facts[key]
        return facts

    def read_all(self, formats: Iterable[Format[T]], paths: Iterable[str] | None = None) -> dict[str, T]:
        """The facts of every file that one of the formats knows. The first format to give any counts."""
        formats = tuple(formats)
        read = ((path, self.read_any(path, formats)) for path in (self.matching(formats) if paths is None else paths))
        return {path: facts for path, facts in read if facts is not None}

    def read_any(self, path: str, formats: Iterable[Format[T]]) -> T | None:
        for format in formats:
            if format.matches(self.typed(path)) and (facts := self.read(path, format)) is not None:
                return facts
        return None

    def typed(self, path: str) -> str:
        """The path with the suffix that its `#!` line implies, or without the `.txt` that an editor has added."""
        if path.endswith(_SAVED_AS_TEXT):
            return path.removesuffix(".txt")
        return path if "." in path.rpartition("/")[2] else path + self._implied_suffixes.get(path, "")

    @cached_property
    def _implied_suffixes(self) -> dict[str, str]:
        return implied_suffixes(self)

    def text(self, path: str) -> str | None:
        """A file's text, or None. Failing to read it is not noted as a problem."""
        if not self.exists(path):
            return None

        def read() -> str:
            return decode(self.data(path, 16 * MEGABYTE))

        try:
            blob = self._blob(path) if self.snapshot.entries[path].kind == "file" else None
            return self._store.text(blob, read) if blob else read()
        except UnreadableError:
            return None

    def data(self, path: str, limit: int) -> bytes:
        """A file's bytes. Raises UnreadableError."""
        entry = self.snapshot.entries[path := self._behind(path)]
        if entry.kind != "file":
            raise UnreadableError(f"is a {entry.kind}, which an audit does not follow")
        data = self.snapshot.read(path, limit)
        blob = blob_id((data,), len(data), like=entry.blob or "")
        if self._blobs.setdefault(path, self._blob(path) or blob) != blob:
            self._store.distrust()
        return data

    def remembered(self, question: str, path: str, answer: Callable[[], T]) -> T:
        """An answer that depends on nothing but one file's name and bytes, and so holds in other audits too."""
        blob = self._blob(path) if self.exists(path) and self.snapshot.entries[path].kind == "file" else None
        return self._store.get(Key(question, path, blob), answer) if blob else answer()

    def read_ahead(self, wanted: Mapping[str, Format[T]]) -> None:
        """Read files that checks are sure to ask for, on several cores where that pays."""
        for key, facts in read_side_by_side(self._unread(wanted)):
            self._facts[key.reader, key.path] = facts
            self._store.put(key, facts)

    def _as_configured(self, path: str, format: Format[T]) -> Format[T]:
        own = reader_in_its_project(self, path) if format.reader == DOCUMENT_READER else None
        return cast("Format[T]", own) if own else format

    def _unread(self, wanted: Mapping[str, Format[T]]) -> Iterator[Unread[T]]:
        for path, named in wanted.items():
            format = self._as_configured(path, named)
            if (format.reader, path) in self._facts:
                continue
            with suppress(UnreadableError):
                key, data = self._identified(path, format, min(format.limit, LARGEST_SHARED))
                if key not in self._store:
                    yield Unread(key, format, data())
                else:
                    self._facts[format.reader, path] = self._attempt(path, format)

    def _blob(self, path: str) -> str | None:
        """What git says of a file on disk rests on its time stamps, so such a file is known by the bytes read."""
        entry = self.snapshot.entries[path := self._behind(path)]
        is_stored = entry.kind == "file" and self.snapshot.origin.kind in ("commit", "index")
        return (entry.blob if is_stored else None) or self._blobs.get(path)

    def _behind(self, path: str) -> str:
        """The audited file that a link leads straight to, or else the path itself."""
        if written := self.link_target(path):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), written))
            if (entry := self.snapshot.entries.get(target)) and entry.kind == "file":
                self.consulted.add(target)
                return target
        return path

    def link_target(self, path: str) -> str | None:
        """As the link has it."""
        if (entry := self.snapshot.entries.get(path)) and entry.kind == "link":
            with suppress(UnreadableError):
                return decode(self.snapshot.read(path, _LONGEST_LINK))
        return None

    def _identified(self, path: str, format: Format[T], limit: int) -> tuple[Key, Callable[[], bytes]]:
        """A file's key and the way to its bytes, which are read now only if the key needs them."""
        if blob := self._blob(path):
            return Key(format.reader, path, blob), lambda: self.data(path, limit)
        data = self.data(path, limit)
        return Key(format.reader, path, self._blobs[self._behind(path)]), lambda: data

    def _attempt(self, path: str, format: Format[T]) -> T | Problem | None:
        try:
            key, data = self._identified(path, format, format.limit)
            return self._store.get(key, lambda: facts_of(path, format, data()))
        except UnreadableError as error:
            return Problem(Location(path), str(error), malformed=False)
        except RecursionError:
            return Problem(Location(path), "is nested deeper than the limit", malformed=False)


def derived(function: Callable[[Project, *Arguments], T]) -> Callable[[Project, *Arguments], T]:
    """Work something out once for each project and any further arguments, however many checks ask for it."""

    @wraps(function)
    def once(project: Project, /, *arguments: *Arguments) -> T:
        key = (function, arguments) if arguments else function
        if key not in project._derived:
            project._derived[key] = function(project, *arguments)
        return cast(T, project._derived[key])

    return once
