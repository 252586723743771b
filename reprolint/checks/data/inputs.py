"""Settles where each input comes from, and what fixes its contents."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, TypeVar, cast

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.checks.data import code, commands, steps, sums
from reprolint.checks.data.cover import Cover
from reprolint.checks.data.dormant import is_dormant
from reprolint.checks.data.held import held
from reprolint.checks.data.made import Made
from reprolint.checks.data.model import Download, Event, Guard, Read, Unpacking, Write
from reprolint.checks.data.names import (
    Index,
    is_url,
    is_vague,
    lacks_host,
    may_hold,
    pattern,
    shown,
    starred,
    suffix_of,
    tail,
    without_made_up_names,
)
from reprolint.checks.data.options import instead_of
from reprolint.checks.records import manifest_checksums
from reprolint.facts.data import Checksum
from reprolint.model.location import Location
from reprolint.model.results import DataInput
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, name_of
from reprolint.support.patterns import deferred

T = TypeVar("T")
Origin = Literal["committed", "produced", "downloaded", "missing"]

SOURCES: tuple[Callable[[Project], Iterable[Event]], ...] = (
    code.in_code,
    commands.in_commands,
    steps.in_steps,
    sums.recorded,
    manifest_checksums,
)
"""Each tells what some kind of file reads, writes, downloads or holds a hash of."""

_ARM_LENGTH = 4
_SPREADSHEETS = ("xls", "dta", "sav", "sas")
_HASHES = deferred(r"sha\d|md5|checksum", re.IGNORECASE)
UNKNOWN_ADDRESS = "an address that is worked out at run time"


class Inputs:
    def __init__(self, project: Project) -> None:
        self._project, self._held = project, held(project)
        self._events: dict[type, list[Event]] = defaultdict(list)
        for event in dict.fromkeys(event for source in SOURCES for event in source(project)):
            self._events[type(event)].append(event)
        self.checksums = [each for each in self._all(Checksum) if not sums.is_unfilled(project, each)]
        downloads = [download for download in self._all(Download) if not _is_no_data(download)]
        self._saved = Index((target, download) for download in downloads for target in download.targets)
        self._made = Made(project, self._all(Write), self._all(Read))
        self._cover = Cover(project, self.checksums, self._all(Guard), downloads)
        self._found: dict[tuple[str, Origin, str | None], list[Location]] = defaultdict(list)
        self._read_from: dict[Download, list[Read]] = defaultdict(list)
        self.unfollowed: list[Location] = []
        """Reads of which it cannot be told where they lead."""
        self.present: set[str] = set()
        """The committed files that are read."""
        self.loose: list[Download] = []
        """The downloads that have no checksum."""
        for read in self._all(Read):
            self._settle(read)
        for download in downloads:
            if not download.maybe_software or download in self._read_from:
                self._settle_download(download)
        self.listed = tuple(DataInput(*key, tuple(dict.fromkeys(places))) for key, places in self._found.items())

    def without_sums(self) -> list[str]:
        """The committed inputs that no sums file or pointer covers."""
        return sorted(path for path in self.present - self._cover.present.keys() if not self._held.pointer(path))

    def _all(self, kind: type[T]) -> list[T]:
        return cast("list[T]", self._events[kind])

    def _note(self, name: str, origin: Origin, checksum: str | None, location: Location) -> None:
        self._found[without_made_up_names(name), origin, checksum].append(location)

    def _settle(self, read: Read) -> None:
        name = shown(read.path)
        if pattern("not-data").search(read.path) or "://" in name:
            return
        if files := self._held.find(read):
            self._settle_held(read, files)
        elif download := next(self._saved.near(name), None):
            self._read_from[download].append(read)
        elif name.startswith("/tmp/") and read.is_made:
            return
        elif read.is_made or self._made.surely(read):
            self._note(name, "produced", None, read.location)
        elif is_vague(tail(name)) and self._none_of_its_kind(name):
            self._note(f"*.{suffix_of(name)}", "missing", None, read.location)
        elif is_vague(tail(name)):
            self.unfollowed.append(read.location)
        elif not self._settle_unpacked(read):
            self._settle_absent(read)

    def _none_of_its_kind(self, name: str) -> bool:
        """Whatever its path, a spreadsheet comes from outside when the repository holds, writes and fetches none."""
        kind = suffix_of(name)[:3]
        if kind not in _SPREADSHEETS or self._all(Download):
            return False
        named = (*(write.path for write in self._all(Write)), *(checksum.path for checksum in self.checksums))
        known = (*named, *self._project.snapshot.entries)
        return not any(f".{kind}" in path.lower() or pattern("archive").search(path) for path in known)

    def _settle_held(self, read: Read, files: list[str]) -> None:
        first, entries = files[0], self._project.snapshot.entries
        if all(map(codebase(self._project).is_own_code, files)):
            return
        if starred(read.path).startswith("*") and "*" in name_of(starred(read.path)):
            # So little is known that the likeness may be chance.
            self.unfollowed.append(read.location)
            return
        name = first if len(files) == 1 else shown(read.path)
        pointer, kind = self._held.pointer(first), entries[first].kind if first in entries else "folder"
        if pointer:
            self._note(
                name,
                "committed" if pointer.algorithm else "missing",
                pointer.algorithm and pointer.source,
                read.location,
            )
        elif kind == "link" and not self._leads_to_a_file(first):
            self._note(name, "missing", self._cover.of_file(first), read.location)
        elif kind == "folder" and not self._holds_data(first):
            self._settle_placeholder(read)
        else:
            checksum = "the submodule's commit" if kind == "submodule" else self._cover.of_file(first)
            is_made = "*" not in name and self._made.by_name(read, name)
            self._note(name, "produced" if is_made else "committed", checksum, read.location)
            self._project.consulted.update(files)
            if not is_made:
                self.present.update(file for file in files if file in entries and entries[file].kind == "file")

    def _leads_to_a_file(self, link: str) -> bool:
        target = self._held.link_target(link)
        return target is not None and (self._project.exists(target) or target in self._project.folders)

    def _holds_data(self, folder: str) -> bool:
        inside = (path for path in self._project.snapshot.entries if path.startswith(f"{folder}/"))
        return not all(pattern("placeholder").search(path) for path in inside)

    def _settle_placeholder(self, read: Read) -> None:
        """A folder that git keeps only by a .gitkeep or a README."""
        if download := next(self._saved.near(read.path), None):
            self._read_from[download].append(read)
        elif self._made.surely(read):
            self._note(shown(read.path), "produced", None, read.location)
        elif not self._settle_unpacked(read):
            self._settle_absent(read)

    def _settle_unpacked(self, read: Read) -> bool:
        end = tail(read.path)
        for unpacking in self._unpackings:
            folder = tail(unpacking.folder)
            fits = is_vague(folder) or may_hold(folder, end) or folder == end or starred(read.path).startswith("*")
            if not fits or end == tail(unpacking.archive):
                continue
            if self._held.find(Read(unpacking.archive, unpacking.location)):
                self._note(shown(read.path), "produced", None, read.location)
                return True
            nearby = (each for each in self._all(Download) if each.location.path == unpacking.location.path)
            download = next(self._saved.same(unpacking.archive), None) or next(nearby, None)
            # An archive of software that is unpacked in no particular place explains no missing data.
            if download and not _is_no_data(download) and not (download.maybe_software and is_vague(folder)):
                self._read_from[download].append(read)
                return True
        return False

    @cached_property
    def _unpackings(self) -> list[Unpacking]:
        return sorted(self._all(Unpacking), key=lambda unpacking: -len(tail(unpacking.folder)))

    def _settle_absent(self, read: Read) -> None:
        name = shown(read.path)
        if checksum := self._cover.of_file(name, read.location):
            self._note(name, "missing", checksum, read.location)
        elif archive := self._held.archive_for(read):
            self._note(archive, "committed", self._cover.of_file(archive), read.location)
        elif read.optional or not _is_plain(name, read.at_top) or pattern("settings").search(name):
            self.unfollowed.append(read.location)
        elif self._made.likely(read):
            self._note(name, "produced", None, read.location)
        elif self._made.possibly(read) or self._held.has_namesake(read) or is_dormant(self._project, read.uncalled):
            self.unfollowed.append(read.location)
        elif read.option and (given := instead_of(self._project, *read.option, read.path)):
            for path in given:
                self._settle(replace(read, path=path, option=None))
        else:
            self._note(name, "missing", None, read.location)

    def _settle_download(self, download: Download) -> None:
        name = _name_of(download)
        kept = [self._held.find(Read(target, download.location)) for target in download.targets if suffix_of(target)]
        if download.conditional and ((kept and all(kept)) or self._is_a_fallback(download)):
            return
        # A model is loaded in the same way from a hub and from the folder that it was saved in.
        if self._made.exactly(Read(name.rpartition(" (")[0], download.location, at_top=True)):
            return
        copies = [files[0] for files in kept if len(files) == 1]
        checksum = download.checksum or self._cover.of_download(download, copies, self._read_from.get(download, ()))
        if not checksum and download not in self._read_from and self._is_in_doubt(download, name):
            self.unfollowed.append(download.location)
            return
        self._note(name, "downloaded", checksum, download.location)
        if not checksum:
            self.loose.append(replace(download, name=name))

    def _is_in_doubt(self, download: Download, name: str) -> bool:
        """No run reaches it, or it may well be of a file whose hash is committed."""
        if name == UNKNOWN_ADDRESS and any(not sums.files_meant(self._project, each) for each in self.checksums):
            return bool(_HASHES.search(self._project.text(download.location.path) or ""))
        return is_dormant(self._project, download.uncalled)

    def _is_a_fallback(self, download: Download) -> bool:
        """It stands in the other arm of a condition that reads a committed copy."""
        path, line = download.location.order
        return not download.targets and any(
            read.conditional
            and read.location.path == path
            and 0 < line - read.location.order[1] <= _ARM_LENGTH
            and self._held.find(read)
            for read in self._all(Read)
        )


def _name_of(download: Download) -> str:
    name = download.name
    if is_vague(tail(name.rpartition("://")[2])):
        return UNKNOWN_ADDRESS
    if lacks_host(name):
        return "*/" + starred(name).partition("?")[0].lstrip("*/")
    return shown(name) if "://" in name else starred(name)


def _is_no_data(download: Download) -> bool:
    is_address = is_url(download.name) or lacks_host(download.name)
    names = (shown(download.name), *map(shown, download.targets)) if is_address else download.targets
    return "src/contrib/" in download.name or any(pattern("software").search(name) for name in names)


def _is_plain(name: str, at_top: bool) -> bool:
    """Whether enough of a path is known to say that nothing in the repository is that file."""
    folder, file = folder_of(tail(name)), name_of(name)
    if name.startswith("*"):
        return "*" not in file and bool(pattern("data-file").search(file))
    if not suffix_of(file):
        return "*" not in folder.partition("/")[0] if folder else at_top and file.isidentifier()
    return "*" not in file or bool(pattern("data-file").search(file))


@derived
def inputs(project: Project) -> Inputs:
    return Inputs(project)
