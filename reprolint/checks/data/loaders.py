"""Downloads in code: addresses, hubs, data packages and databases, as rules/libraries/downloads.yaml lists them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct

from reprolint.checks.data.callers import callers
from reprolint.checks.data.model import Download, Event, Read, Unpacking
from reprolint.checks.data.names import is_url, is_vague, pattern, shown, tail
from reprolint.checks.data.sums import files_meant
from reprolint.facts.code import Call, Computed, Constant, Definition, Program
from reprolint.facts.data import Checksum
from reprolint.facts.texts import UNRESOLVED
from reprolint.model.git import COMMIT
from reprolint.project import Project
from reprolint.project.accesses import Argument, calls_of, listed_calls
from reprolint.project.paths import join, parents
from reprolint.project.values import texts
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

_HUB_NAME = deferred(rf"[\w{UNRESOLVED}][\w.{UNRESOLVED}-]*(/[\w.:{UNRESOLVED}-]+)?")
_HASH = deferred("[0-9a-fA-F]{8}|^True$")
_WHOLE_HASH = deferred("(?:sha256:)?(?P<sha256>[0-9a-f]{64})|sha1:(?P<sha1>[0-9a-f]{40})|md5:(?P<md5>[0-9a-f]{32})")
_INSTALLER = deferred("biocLite|install", re.IGNORECASE)
_OFF = (Constant(None), Constant(False), Constant(0))


@cache
def _loaders(language: str) -> dict[str, list[dict[str, Any]]]:
    groups = library_table("downloads.yaml").get(language, ())
    return {function: [group] for group in groups for function in group["calls"].split()}


def downloads_in(project: Project, program: Program) -> Iterator[tuple[Call, Event]]:
    for definition, call, entry in listed_calls(project, program, _loaders(program.language)):
        needed = entry.get("with", "").split()
        if not needed or any(need.name.partition(".")[0] in needed for need in program.needs):
            yield from ((call, event) for event in _Loading(project, program, definition, call, entry).events())


def sourced_addresses(program: Program) -> Iterator[Download]:
    """R code that is run straight from the web. An installer is a matter for the packages."""
    for address, line in program.includes if program.language == "r" else ():
        if is_url(address) and not _INSTALLER.search(name := address.partition("?")[0].rpartition("/")[2]):
            host = address.split("/")[2].rpartition("@")[2]
            checksum = "a commit in its address" if COMMIT.search(address) else None
            remedy = "Commit a copy of the script and run that, or use an address that names a full commit id."
            yield Download(f"{shown(name)} ({shown(host)})", program.at(line), (), checksum, remedy)


class _Loading(Struct, frozen=True):
    project: Project
    program: Program
    definition: Definition | None
    call: Call
    entry: dict[str, Any]

    def _texts(self, key: str) -> tuple[str, ...]:
        value = Argument.described(self.entry[key]).of(self.call) if key in self.entry else None
        return (
            texts(self.project, self.program, value, self.definition, self.call.line, callers(self.project))
            if value and value not in _OFF
            else ()
        )

    def events(self) -> Iterator[Event]:
        entry, location = self.entry, self.program.at(self.call.line)
        if ("if" in entry and not self._texts("if")) or "True" in self._texts("unless"):
            return
        if "only" in entry and not any(re.search(entry["only"], text, re.IGNORECASE) for text in self._texts("name")):
            return
        names, targets = self._texts("name") or (UNRESOLVED,), self._texts("target")
        if (
            "from" not in entry
            and names == (UNRESOLVED,)
            and callers(self.project).never_called(self.program, self.definition)
        ):
            return
        if files := self._texts("files") if set(names) <= set(entry.get("builders", "").split()) else ():
            names, entry = files, {"local": True}
        for name in names:
            if entry.get("local") and not is_url(name) and (entry is not self.entry or self._is_local(name)):
                yield Read(name, location, tuple(parents(self.program.path)))
            elif name not in entry.get("builders", "").split():
                yield self._download(name, targets)
        yield from self._of_the_copy() if "kept-as" in entry else ()
        if entry.get("unpacks"):
            yield from (Unpacking(UNRESOLVED, folder, location) for folder in targets)

    def _of_the_copy(self) -> Iterator[Checksum]:
        match self._texts("kept-in"), self._texts("kept-as"), self._texts("hash"):
            case (folder,), (name,), (given,) if found := _WHOLE_HASH.fullmatch(given.lower()):
                place, algorithm = self.program.at(self.call.line), found.lastgroup or ""
                checksum = Checksum(f"{folder}/{name}", place, "a hash in the code", algorithm, found[algorithm])
                yield from [checksum] if files_meant(self.project, checksum) else ()

    def _is_local(self, name: str) -> bool:
        """The same argument takes a folder or a name on the hub."""
        if not _HUB_NAME.fullmatch(name) or is_vague(tail(name)) or name.startswith(UNRESOLVED):
            return True
        top = name.partition("/")[0]
        here = (join(folder, top) for folder in parents(self.program.path))
        is_folder = any(path in self.project.folders for path in here)
        return is_folder or bool(pattern("local-folder").fullmatch(top) or pattern("output").search(name))

    def _download(self, name: str, targets: tuple[str, ...]) -> Download:
        entry, location = self.entry, self.program.at(self.call.line)
        checksum = self._checksum(name)
        name = UNRESOLVED if entry.get("private") else name
        if "from" in entry and not is_url(name):
            function = self.call.function.rpartition("::")[2]
            # `download()` and `connect()` say little without their library.
            function = function if function in self.entry["calls"].split() else function.rpartition(".")[2]
            name = f"{f'the data of {function}()' if is_vague(tail(name)) else shown(name)} ({entry['from']})"
        return Download(name, location, targets, checksum, entry.get("remedy"), self.call.conditional)

    def _checksum(self, name: str) -> str | None:
        if self._all_fit(self._texts("hash"), _HASH) or ("registry" in self.entry and self._has_registry()):
            return "a hash in the code"
        if self._all_fit(self._texts("revision"), COMMIT) or ("from" in self.entry and COMMIT.search(name)):
            return "a commit as its revision"
        return self.entry.get("checked")

    def _all_fit(self, given: tuple[str, ...], form: re.Pattern[str]) -> bool:
        """One that cannot be worked out is taken to come from a table, if the file holds any."""
        return bool(given) and all(form.search(text) or (UNRESOLVED in text and self._holds_a_hash()) for text in given)

    def _holds_a_hash(self) -> bool:
        return bool(re.search("[0-9a-f]{32}", self.project.text(self.program.path) or ""))

    def _has_registry(self) -> bool:
        registry = self.call.argument(None, self.entry["registry"])
        if isinstance(registry, Computed) and registry.operands:
            return not any(value in _OFF for value in registry.operands[1::2])
        return self._holds_a_hash() or any(
            name.endswith(".load_registry") for name in calls_of(self.project, self.program)
        )
