"""Archives among the audited files: how much each is worth opening, and whose members are audited."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from reprolint.project.code_files import is_code_name
from reprolint.readers.formats import MEGABYTE
from reprolint.snapshot.base import Snapshot
from reprolint.snapshot.names import ARCHIVE
from reprolint.support.errors import UnreadableError
from reprolint.support.resources import library_table

MOST_COPIED, MOST_COPIED_OF_DATA = 1024 * MEGABYTE, 32 * MEGABYTE


def with_inner_archives(snapshot: Snapshot) -> Snapshot:
    named = [path for path in snapshot.entries if ARCHIVE.search(path) and snapshot.entries[path].kind != "submodule"]
    if not named:
        return snapshot
    from reprolint.snapshot.inner_archives import WithInnerArchives

    return WithInnerArchives(
        snapshot, named, lambda path: MOST_COPIED_OF_DATA if is_named_as_data(path) else MOST_COPIED
    )


def is_named_as_data(archive: str) -> bool:
    table, path = library_table("roles.yaml"), archive.lower()
    is_named = re.search(table["material"], path) or re.search(table["packed-material"], path)
    return bool(is_named) and not re.search(table["not-material"], posixpath.basename(path))


def members_set_aside(snapshot: Snapshot) -> frozenset[str]:
    """Those of the archives that add no code of the authors' own. They exist, and are not audited."""
    members: dict[str, list[str]] = defaultdict(list)
    for path, entry in snapshot.entries.items():
        if entry.archive:
            members[entry.archive].append(path)
    return frozenset(
        path for archive, paths in members.items() if not _adds_code(snapshot, archive, paths) for path in paths
    )


def _adds_code(snapshot: Snapshot, archive: str, members: list[str]) -> bool:
    code = (path for path in members if is_code_name(path) or ARCHIVE.search(path))
    return not _is_built_package(snapshot, archive) and not all(
        _lies_unpacked(snapshot, archive, path) for path in code
    )


def _is_built_package(snapshot: Snapshot, archive: str) -> bool:
    """As R and Python build them, to be installed."""
    stem = ARCHIVE.sub("", posixpath.basename(archive))
    of_r = re.fullmatch(r"([A-Za-z][A-Za-z\d.]*)_\d+([.-]\d+)+", stem)
    markers = [f"{stem}/PKG-INFO", *([f"{of_r[1]}/NAMESPACE"] if of_r else [])]
    return any(f"{archive}/{marker}" in snapshot.entries for marker in markers)


def _lies_unpacked(snapshot: Snapshot, archive: str, member: str) -> bool:
    for path in _destinations(archive, member.removeprefix(f"{archive}/")):
        with suppress(UnreadableError):
            if path in snapshot.entries and len({snapshot.read(each, 16 * MEGABYTE) for each in (path, member)}) == 1:
                return True
    return False


def _destinations(archive: str, name: str) -> Iterator[str]:
    """Beside the archive or in a folder of its name, with or without the member's top folder."""
    for folder in (posixpath.dirname(archive), ARCHIVE.sub("", archive)):
        yield from (posixpath.join(folder, each) for each in (name, name.partition("/")[2] or name))
