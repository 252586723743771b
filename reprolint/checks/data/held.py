"""Finds the file that a read means among those that the repository holds."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property

from reprolint.analysis.codebase import codebase
from reprolint.checks.data.model import Read
from reprolint.checks.data.names import is_vague, pattern, starred, suffix_of, tail
from reprolint.facts.data import Pointer
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, is_within, join, name_of, parents
from reprolint.readers.data.pointers import read_pointer
from reprolint.readers.text import decode
from reprolint.support.errors import UnreadableError
from reprolint.support.wildcards import Haystack, fits


class Held:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._entries = project.snapshot.entries
        self._globbed: dict[str, list[str]] = {}

    def find(self, read: Read) -> list[str]:
        """Files, links and folders. A path inside a submodule gives the submodule."""
        written = starred(read.path)
        places = [path for folder in read.folders if (path := join(folder, written))]
        for path in places:
            if path in self._entries or path in self._project.folders:
                return [path]
        for path in places:
            if found := self._through_links(path):
                return found
        end = tail(written)
        if inside := [path for path in self._submodules if f"/{path.lower()}/" in f"/{end}"]:
            return inside[:1]
        if is_vague(end):
            # `*.csv` in a known folder.
            places = [] if written.startswith("*") else places
            return next(filter(None, (self._ending_in(f"^{path.lower()}") for path in places)), [])
        found = self._ending_in(end)
        if exact := [path for path in found if path.lower() in map(str.lower, places)]:
            return exact
        # A path that starts outside may lead back in, as one copied from the author's machine does.
        least = 1 if join("", written) is None else 2
        parts = end.split("/")
        for start in range(1, len(parts) - least + 1):
            shorter = "/".join(parts[start:])
            if not found and not is_vague(shorter):
                found = self._ending_in(shorter if least == 1 else f"^{shorter}")
        code = codebase(self._project)
        found = [path for path in found if code.role(path) not in ("test", "vendored")] if len(found) < 50 else found
        found = sorted(found, key=lambda path: name_of(path) != name_of(written))
        return found if "*" in written else found[:1]

    def has_namesake(self, read: Read) -> bool:
        """It seems to lie somewhere else, as after a copy or a move."""
        *folders, name = tail(read.path).split("/")
        if "*" in name:
            folders, name = folders[:-1], "".join(folders[-1:])
        if not folders or "*" in folders[-1] + name:
            return False
        if len(folders) > 1 and self._ending_in(f"{folders[-1]}/{name}"):
            return True
        # A name alone says less, since data keep theirs from the raw file to the clean one or the sample.
        if not suffix_of(name) or pattern("stock-name").search(name) or pattern("stage").search(folders[-1]):
            return False
        code = codebase(self._project)
        others = (path for path in self._ending_in(name) if code.role(path) == "analysis")
        return any(not pattern("stage").search(name_of(folder_of(path))) for path in others)

    def archive_for(self, read: Read) -> str | None:
        """A committed archive that is named after the file or one of its folders, for readers to unpack by hand."""
        *folders, name = tail(read.path).split("/")
        stems = (name, name.partition(".")[0], *reversed(folders))
        return next((self._archives[stem] for stem in stems if stem in self._archives), None)

    def pointer(self, path: str) -> Pointer | None:
        entry = self._entries.get(path)
        if entry and (entry.kind == "link" or (entry.kind == "file" and self._uses_filters)):
            with suppress(UnreadableError):
                chunks = self._project.snapshot.chunks
                return self._project.remembered("pointer", path, lambda: read_pointer(next(chunks(path), b"")))
        return None

    def link_target(self, path: str) -> str | None:
        """Where a link leads inside the repository."""
        with suppress(UnreadableError):
            return join(folder_of(path), decode(self._project.snapshot.read(path, 4096)))
        return None

    def _through_links(self, path: str) -> list[str]:
        for folder in parents(path):
            if (entry := self._entries.get(folder)) and entry.kind == "submodule":
                return [folder]
            if entry and entry.kind == "link" and (target := self.link_target(folder)) is not None:
                return self._ending_in("^" + (target + path.removeprefix(folder)).lower().lstrip("/"))
        return []

    def _ending_in(self, end: str) -> list[str]:
        """With `^` before it, the whole path."""
        if end not in self._globbed:
            whole = f"/{end[1:]}" if end.startswith("^") else f"*/{end}"
            name = name_of(whole)
            if "*" in name:
                paths, haystack = self._searchable
                self._globbed[end] = [paths[number] for number in haystack.fitting(whole)]
            else:
                self._globbed[end] = [path for path in self._by_name.get(name, []) if fits(f"/{path.lower()}", whole)]
        return self._globbed[end]

    @cached_property
    def _submodules(self) -> list[str]:
        return [path for path, entry in self._entries.items() if entry.kind == "submodule"]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in (*self._entries, *sorted(self._project.folders)):
            paths[name_of(path).lower()].append(path)
        return paths

    @cached_property
    def _searchable(self) -> tuple[list[str], Haystack]:
        return list(self._entries), Haystack([f"/{path.lower()}" for path in self._entries])

    @cached_property
    def _archives(self) -> dict[str, str]:
        found = ((pattern("archive").search(path), path) for path in self._entries)
        return {name_of(path[: match.start()]).lower(): path for match, path in found if match}

    @cached_property
    def _uses_filters(self) -> bool:
        if self._project.snapshot.origin.prefix or any(is_within(path, ".datalad") for path in self._entries):
            return True
        texts = (self._project.text(path) or "" for path in self._by_name.get(".gitattributes", ()))
        return any("filter=" in text or "annex" in text for text in texts)


@derived
def held(project: Project) -> Held:
    return Held(project)
