"""The records among the audited files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from reprolint.analysis.codebase import codebase
from reprolint.project import Project, derived
from reprolint.support.errors import UnreadableError
from reprolint.support.patterns import deferred

if TYPE_CHECKING:
    from reprolint.records.files import RecordFile

_USUAL_NAME = deferred("claim|evidence|replication|manifest")
_MOST_USUAL, _MOST_OTHERS = 200, 300


@derived
def records(project: Project) -> tuple[RecordFile, ...]:
    """A repository may hold thousands of JSON files, so all are opened only once a likely one has proved a record."""
    entries, chunks = project.snapshot.entries, project.snapshot.chunks
    paths = [path for path in project.paths if path.endswith((".json", ".JSON")) and entries[path].kind == "file"]
    for path in _with_marks(project, paths) if paths else ():
        from reprolint.records.files import find_records, recognise

        if recognise(path, chunks):
            found = find_records([path for path in paths if _is_own(project, path)], chunks)
            found = [file for file in found if not file.kind.of_attempts]
            project.consulted.update(file.path for file in found)
            return tuple(found)
    return ()


def _with_marks(project: Project, paths: list[str]) -> Iterator[str]:
    from reprolint.records.kinds import HEAD, kind_of_head

    paths = sorted(paths, key=lambda path: path.count("/"))
    usual = [path for path in paths if _USUAL_NAME.search(path[path.rfind("/") + 1 :].lower())]
    # Data come by the hundred in a folder, and a record has few neighbours.
    crowds = Counter(path.rpartition("/")[0] for path in paths)
    others = sorted(paths, key=lambda path: crowds[path.rpartition("/")[0]])
    for path in dict.fromkeys((*usual[:_MOST_USUAL], *others[:_MOST_OTHERS])):
        with suppress(UnreadableError):
            head = next(project.snapshot.chunks(path), b"")
            # Every kind of record has a key with this word, and the search for it is far cheaper than that for marks.
            if b"claim" in head[:HEAD].lower().replace(b"\0", b"") and _is_own(project, path) and kind_of_head(head):
                yield path


def manifests(project: Project) -> list[RecordFile]:
    return [file for file in records(project) if file.kind.name == "manifest"]


def _is_own(project: Project, path: str) -> bool:
    """A test's fixtures are often broken on purpose."""
    return codebase(project).role(path) not in ("vendored", "test")
