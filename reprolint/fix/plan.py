"""The changes so far, and the audit of the files as they would then be."""

import os
import stat
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from reprolint.auditing import Request
from reprolint.auditing.single import Audit, audit_once
from reprolint.model.location import Location
from reprolint.model.report import Report
from reprolint.model.results import Finding
from reprolint.model.terms import rank
from reprolint.project import Evidence, Project
from reprolint.project.paths import parents
from reprolint.project.store import FactStore
from reprolint.readers.formats import MEGABYTE
from reprolint.snapshot import Snapshot
from reprolint.snapshot.overlay import Overlay, would_be_ignored
from reprolint.support.encodings import encoding_of

Files = Mapping[str, bytes]


class Remaining(Struct, frozen=True):
    """Something that is left to the author."""

    what: str
    how: str
    location: Location | None = None
    rules: tuple[str, ...] = ()
    """The rules whose findings it speaks for."""
    language: str | None = None

    def speaks_for(self, finding: Finding) -> bool:
        return finding.rule in self.rules and self.language in (None, finding.language)


class Plan:
    def __init__(self, root: Path, snapshot: Snapshot) -> None:
        self.root, self.snapshot = root, snapshot
        self.files: dict[str, bytes] = {}
        self.originals: dict[str, bytes | None] = {}
        self.order: list[str] = []
        """For writing. A fix's first file shows it to be done, so it goes last, and a killed run can be repeated."""
        self.changes: list[str] = []
        self.cautions: list[str] = []
        self.remaining: list[Remaining] = []
        self.verdict = ""
        """What came of running the study with the changes."""
        self.failed = False
        """An index or a registry was asked, and gave no usable answer."""
        self.store = FactStore()
        self.audit = self.trial({})
        self.before = self.report

    @property
    def report(self) -> Report:
        return self.audit.report

    @property
    def project(self) -> Project:
        return self.audit.project

    def date(self, *paths: str) -> str | None:
        """Of the last commit, or of the last that changed one of the paths."""
        history, commit = self.snapshot.history, self.snapshot.origin.commit
        return (
            next((each.date[:10] for each in history.log(commit, *paths, most=1)), None) if history and commit else None
        )

    def found(self, *rules: str) -> list[Finding]:
        return [finding for finding in self.report.findings if finding.rule in rules]

    def trial(self, files: Files) -> Audit:
        return audit_once(Overlay(self.snapshot, {**self.files, **files}), Request(), Evidence(), self.store)

    def propose(self, files: Files, change: str | None, works: Callable[[Audit], bool] = lambda _: True) -> bool:
        """Take the files if they can be written, do what they are for, and do not lower the level."""
        files = {path: data for path, data in files.items() if data != self._bytes(path)}
        for path in files:
            if reason := self.obstacle(path):
                self.leave(f"{path} is left as it is, because {reason}", "Change that, and run `reprolint fix` again.")
                return False
        if not files:
            return False
        audit = self.trial(files)
        if not (works(audit) and rank(audit.report.level) >= rank(self.report.level)):
            return False
        self.originals = {path: self._bytes(path) for path in files} | self.originals
        self.files |= files
        self.order += [path for path in reversed(files) if path not in self.order]
        self.changes += [change] if change else []
        self.audit = audit
        return True

    def leave(
        self, what: str, how: str, location: Location | None = None, *rules: str, language: str | None = None
    ) -> None:
        if (remaining := Remaining(what, how, location, rules, language)) not in self.remaining:
            self.remaining.append(remaining)

    def obstacle(self, path: str) -> str | None:
        """Why nothing may be written at a path."""
        for folder in filter(None, parents(path)):
            place = self.root / folder
            is_apart = folder in self.snapshot.entries
            if is_apart or (os.path.lexists(place) and (place.resolve() != place or not place.is_dir())):
                return f"{folder} is not a plain folder"
        place = self.root / path
        if path in self.snapshot.entries:
            if place.is_symlink() or not place.is_file():
                return "it is not a plain file"
            # Moving a new file into its place would get round the protection.
            return None if place.stat().st_mode & stat.S_IWUSR else "it is read-only"
        if os.path.lexists(place):
            return "something that is not audited has that name"
        return "git would ignore it" if would_be_ignored(self.snapshot, path) else None

    def is_taken(self, path: str) -> bool:
        return path in self.files or os.path.lexists(self.root / path)

    def edited(self, path: str, edit: Callable[[str, str], str]) -> Files:
        """`edit` gets a file's text and its line end. Every other byte stays. Empty when that cannot be done."""
        data = self._bytes(path) or b""
        text = data.decode(encoding := encoding_of(data) or "utf-8", "replace")
        end = next((end for end in ("\r\n", "\n", "\r") if end in text), "\n")
        # Python writes UTF-16 and UTF-32 in this computer's byte order, which need not be the file's.
        for mark, codec in (("", encoding), ("\ufeff", f"{encoding}-be"), ("\ufeff", f"{encoding}-le")):
            with suppress(UnicodeError, LookupError):
                if (mark + text).encode(codec) == data:
                    return {path: (mark + edit(text, end)).encode(codec)}
        self.leave(f"{path} is left as it is, because its encoding cannot hold the change", "Save it as UTF-8.")
        return {}

    def extended(self, path: str, lines: str) -> Files:
        """With lines added at the end. The file need not exist."""
        return self.edited(path, lambda text, end: text + end * (text[-1:] not in "\r\n") + lines.replace("\n", end))

    def _bytes(self, path: str) -> bytes | None:
        entry = self.project.snapshot.entries.get(path)
        return self.project.snapshot.read(path, 64 * MEGABYTE) if entry and entry.kind == "file" else None


def passed(report: Report) -> set[str]:
    return {gate.id for gate in report.gates if gate.status == "pass"}
