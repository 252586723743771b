"""Which files exist at each step: those of the checkout, as changed by the events so far."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from itertools import islice

from reprolint.interpreter.events import Path, Presence
from reprolint.interpreter.host import Host, Kind
from reprolint.interpreter.literals import PLACEHOLDER
from reprolint.interpreter.store import Store
from reprolint.interpreter.values import ABSENT, Cell, Library, Text, Value, made_from, sources_of
from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred
from reprolint.support.wildcards import Patterns, fits

_FILE, _FOLDER, _GONE, _EMPTIED = (Library(name) for name in ("file", "folder", "absent", "emptied"))
_KINDS: dict[Value, Kind] = {_FILE: "file", _FOLDER: "folder", _GONE: "absent", _EMPTIED: "folder"}
_ELSEWHERE = deferred(r"[A-Za-z]:(/|$)|~|//")
_WILD = deferred(rf"[*?\[{HOLE}]")
_TOP = deferred(r"/__\w+/")
_MOST_MATCHES = 2000


def normal(path: str) -> str:
    return posixpath.normpath(path).replace("//", "/")


def tidied(path: str) -> str:
    """As `normal`, for a path that the code goes on to use. What lies above the repository is no root."""
    top = _TOP.match(path)
    rest = normal(path[top.end() :] or ".") if top else ""
    return f"{top[0]}{rest}" if top and rest.startswith("..") else normal(path)


def may_fit(path: str, pattern: str) -> bool:
    return fits(path, pattern, HOLE)


def _folders_of(path: str) -> list[str]:
    return [path[:at] for at, letter in enumerate(path) if letter == "/"]


class Files:
    def __init__(self, store: Store, host: Host) -> None:
        self._store, self._host = store, host
        self.cell = store.new(Cell())
        self._changed_in: dict[str, dict[str, None]] = defaultdict(dict)
        """The paths that have ever been in the cell, by their folder in lower case."""
        self.vague = Patterns(wildcard=HOLE)
        """Patterns of what may have been made."""
        self._vague_folders: Counter[str] = Counter()
        self.maybe_made: list[str] = []
        """Each of them whenever it was met, even if it was known or has been taken back."""
        self.looked_at = 0
        """How many names have been listed."""
        self._roots: dict[str, str] = {}
        """The folder here that each folder on another machine was found to stand for."""

    def resolve(self, written: Text, folder: Text, script: str) -> Path:
        """A backslash is taken as its author meant it, so that what lies behind it is found too."""
        name, sources = written.text.replace("\\", "/"), written.sources
        top = f"{self._host.top}/"
        if ".." in name and f"{tidied(name)}/".startswith(f"{top}../"):
            # It climbs out of the repository, and none of its pieces is a root.
            kept = frozenset(each for each in sources if each.kind != "literal")
            return self.resolve(Text(tidied(name).removeprefix(top), sources=kept), Text(self._host.top), script)
        is_unfilled = self._is_unfilled(written)
        if not name.startswith(("/", HOLE)) and not _ELSEWHERE.match(name):
            start = self._host.top if is_unfilled else folder.text.removesuffix("/")
            name, sources = f"{start}/{name}", sources_of((written, folder))
        if name.startswith(HOLE):
            return Path(written.text, name, None, sources)
        is_foreign = (
            is_unfilled
            or bool(_ELSEWHERE.match(name))
            or self._host.is_foreign(normal(name))
            or self._is_unfilled(Text(name.removeprefix(top), sources=sources))
        )
        here = self._rerooted(normal(name), Text(name, sources=sources), script) if is_foreign else normal(name)
        return Path(written.text, here, self._host.inside(here), sources, normal(name) * is_foreign)

    def _is_unfilled(self, written: Text) -> bool:
        """It starts with a placeholder that the reader is meant to replace."""
        if not (literals := [each.subject for each in made_from(written, "literal")]):
            return False
        name = written.text.replace("\\", "/")
        top = re.sub(r"^(\.{0,2}/)+", "", name).partition("/")[0]
        is_marked = any(PLACEHOLDER.search(each) and top in each for each in literals) and PLACEHOLDER.search(
            name.rpartition("/")[0] or name * ("." not in top)
        )
        return bool(is_marked) and not self._host.named(top) and not self.is_folder(f"{self._host.top}/{top}")

    def _rerooted(self, path: str, whole: Text, script: str) -> str:
        parts = path.split("/")
        splits = [("/".join(parts[:at]), "/".join(parts[at:])) for at in range(1, len(parts))]
        bases = [self._host.top, *self._folders_above(script)]
        for prefix, rest in splits:
            for base in (self._roots[prefix], *bases) if prefix in self._roots else bases:
                if self._seen_kind(f"{base}/{rest}") in ("file", "folder"):
                    self._roots[prefix] = base
                    return f"{base}/{rest}"
        if known := [f"{self._roots[prefix]}/{rest}" for prefix, rest in splits if prefix in self._roots]:
            return known[-1]
        for prefix, rest in splits[:-1]:
            if base := next((b for b in bases if self.in_another_case(f"{b}/{rest}")), ""):
                self._roots[prefix] = base
            if base := base or next((b for b in bases if self.is_folder(posixpath.dirname(f"{b}/{rest}"))), ""):
                return f"{base}/{rest}"
        roots = (normal(each.subject.replace("\\", "/")) for each in made_from(whole, "literal"))
        rests = [f"{path}/".partition(f"{root}/")[2] for root in roots if f"{root}/" in f"{path}/"]
        # A root that is put together around a user's name has several pieces, and ends with the longest.
        rests = [min(rests, key=len)] if rests and made_from(whole, "machine", "environment") else rests
        return normal(f"{self._host.top}/{max(rests, key=len, default='') or parts[-1] * ('.' in parts[-1])}")

    def _folders_above(self, script: str) -> Iterator[str]:
        return (each for each in reversed(_folders_of(script)) if each.startswith(f"{self._host.top}/"))

    def kind(self, path: str) -> Kind:
        kind = self._seen_kind(path)
        is_open = kind == "absent" and path not in self.cell.values and self._may_be_made(path)
        return "unknown" if is_open else kind

    def is_folder(self, path: str) -> bool:
        return self._seen_kind(path) == "folder"

    def _seen_kind(self, path: str) -> Kind:
        if HOLE in path:
            return "unknown"
        changed = self.cell.values
        if path in changed:
            return _KINDS.get(changed[path], "unknown")
        kind = self._host.kind(path)
        above = path
        while changed and kind != "absent" and (above := above.rpartition("/")[0]):
            if (marker := changed.get(above, _FOLDER)) is not _FOLDER:
                kind = "absent" if marker in (_GONE, _EMPTIED) else "unknown" if self._host.kind(above) else kind
        return kind

    def _may_be_made(self, path: str) -> bool:
        return bool(self.vague) and (self._vague_folders.get(path, 0) > 0 or bool(self.vague.fitted_by(path)))

    def presence(self, path: str) -> Presence:
        kind = self.kind(path)
        if kind in ("absent", "unknown"):
            return "absent" if kind == "absent" else "unknown"
        return "made" if path in self.cell.values else "shipped"

    def folder_presence(self, path: str) -> Presence:
        """A folder whose name is not known may be this one."""
        found = self.presence(path or "/")
        return "unknown" if found == "absent" and f"{HOLE}/" in self.vague else found

    def may_make(self, pattern: str) -> None:
        self.maybe_made.append(pattern)
        if pattern not in self.vague:
            self.vague.add(pattern)
            self._vague_folders.update(_folders_of(pattern))

    def _change(self, path: str, marker: Value) -> None:
        self._changed_in[path.rpartition("/")[0].lower()][path] = None
        self._store.set(self.cell, path, marker)

    def _changed_beside(self, folder: str) -> Iterator[str]:
        """In the folder, or in one that differs from it only in case."""
        return filter(self.cell.values.__contains__, self._changed_in.get(folder.lower(), ()))

    def write(self, path: str) -> None:
        if HOLE in path:
            self.may_make(path)
        elif not self.is_folder(path):
            self._change(path, _FILE)

    def make_folder(self, path: str, *, parents: bool = True) -> None:
        if HOLE in path:
            for folder in (*_folders_of(path) * parents, path):
                if HOLE in folder:
                    self.may_make(f"{HOLE}/" if folder == HOLE else folder)
            path = path.partition(HOLE)[0].rpartition("/")[0] if parents else ""
        while path and not self.is_folder(path):
            self._change(path, _EMPTIED if self._host.kind(path) == "folder" else _FOLDER)
            path = path.rpartition("/")[0] if parents else ""

    def remove(self, path: str) -> None:
        if HOLE not in path:
            for inner in [other for other in self.cell.values if other.startswith(f"{path}/")]:
                self._change(inner, ABSENT)
            self._change(path, _GONE)

    def _names_in(self, folder: str) -> set[str]:
        """Also those that have been removed."""
        made = (path.rpartition("/") for path in self._changed_beside(folder))
        return {*self._host.listing(folder), *(name for above, _, name in made if above == folder)}

    def listing(self, folder: str) -> list[str]:
        names = self._names_in(folder)
        self.looked_at += len(names)
        return sorted(name for name in names if self.kind(f"{folder}/{name}") != "absent")

    def matching(self, pattern: str) -> list[str]:
        """`**` stands for any number of folders."""
        found = [""]
        for piece in pattern.split("/")[1:]:
            if piece == "**":
                found = [inner for folder in found for inner in self._folders_in(folder)]
            elif _WILD.search(piece):
                glob = piece.replace(HOLE, "*")
                names = ((folder, name) for folder in found for name in self.listing(folder))
                found = [f"{at}/{n}" for at, n in names if fnmatchcase(n, glob) and (n[0] != "." or glob[0] == ".")]
            else:
                found = [f"{folder}/{piece}" for folder in found]
            del found[_MOST_MATCHES:]
        return [path for path in found if path in self.cell.values or self.kind(path) in ("file", "folder")]

    def _folders_in(self, folder: str) -> Iterator[str]:
        yield folder
        self.looked_at += len(names := self._names_in(folder))
        for name in sorted(names):
            if name[0] != "." and self.is_folder(f"{folder}/{name}"):
                yield from self._folders_in(f"{folder}/{name}")

    def checkpoint(self) -> Callable[[], None]:
        """Gives the function that takes back every later change."""
        mark, vague, roots = len(self._store.journal), len(self.vague), dict(self._roots)

        def restore() -> None:
            self._store.take_back(mark)
            self._roots = dict(roots)
            for pattern in list(islice(self.vague, vague, None)) if len(self.vague) > vague else ():
                self.vague.discard(pattern)
                self._vague_folders.subtract(_folders_of(pattern))

        return restore

    def may_hold_more(self, pattern: str) -> bool:
        """Whether files that are not known by name may fit too."""
        start = re.split(_WILD.pattern, pattern)[0]
        starts = (other.partition(HOLE)[0] for other in self.vague)
        return HOLE in pattern or any(start.startswith(other) or other.startswith(start) for other in starts)

    def may_lie_elsewhere(self, path: Path, *, is_written: bool) -> bool:
        """Whether a path on another machine may stand for another one here than it was taken for."""
        name = path.absolute.rpartition("/")[2]
        if is_written:
            return bool(self._host.named(name)) or not any(
                path.foreign.startswith(f"{each}/") for each in self._roots if each
            )
        is_placed = path.inside and "/" in path.inside and path.foreign.endswith(f"/{path.inside}")
        if self.in_another_case(path.absolute) or (is_placed and self.is_folder(posixpath.dirname(path.absolute))):
            return False
        return bool(self._host.named(name)) or any(other.endswith(f"/{name}") for other in self.cell.values)

    def in_another_case(self, path: str) -> str | None:
        """What Windows or macOS would find."""
        found = ""
        for piece in path.split("/")[1:]:
            if self.kind(f"{found}/{piece}") not in ("file", "folder"):
                lower, names = piece.lower(), self._names_in(found)
                alike = (name for name in names if name.lower() == lower and self.kind(f"{found}/{name}") != "absent")
                piece = min(alike, default="")
            if not piece:
                # A write into a folder that is missing leaves a file with no way to it.
                made = (each for each in self._changed_beside(path.rpartition("/")[0]) if self.kind(each) == "file")
                return next((other for other in made if other.lower() == path.lower()), None)
            found += f"/{piece}"
        return found
