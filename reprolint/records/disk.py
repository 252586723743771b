"""The files that a user names on the command line."""

import os
from collections.abc import Iterator
from pathlib import Path

from reprolint.records.files import RecordFile, load
from reprolint.records.kinds import KINDS, kind_of
from reprolint.snapshot.folder import Disk
from reprolint.snapshot.names import from_system
from reprolint.snapshot.suggestions import absent
from reprolint.support.errors import UsageError


def shown(path: str | os.PathLike[str]) -> str:
    """One spelling for each file: from the current folder if it lies there, and always with `/`."""
    given = Path(path)
    whole, here = Path(os.path.realpath(given.parent), given.name), Path.cwd()
    return (whole.relative_to(here) if whole.is_relative_to(here) else whole).as_posix()


def chunks(path: str | os.PathLike[str]) -> Iterator[bytes]:
    real = Path(os.path.realpath(path))
    return Disk(real.parent).chunks(from_system(real.name))


def open_record(path: str, kind: str) -> RecordFile:
    """A record that a command works from. Raises UsageError unless it follows its schema."""
    title = KINDS[kind].title
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        raise UsageError(f"The {title} {path} {'is not a file.' if os.path.lexists(path) else absent(path)}")
    file = RecordFile(KINDS[kind], load(shown(path), chunks))
    if (other := kind_of(file.document.data)) not in (None, file.kind):
        raise UsageError(f"{path} is not a {title}, but looks like a record of the kind {other and other.name}.")
    fields = file.root.members()
    if fields and fields.keys().isdisjoint(file.kind.record_schema.get("required", fields)):
        raise UsageError(f"{path} is not a {title}: it has none of the fields of one.")
    if errors := [fault for fault in file.faults if fault.entry.severity == "error"]:
        more = f" `reprolint validate --kind {kind} {path}` lists the rest." if errors[1:] else ""
        stop = "" if errors[0].message.endswith("?") else "."
        raise UsageError(f"{errors[0].location}: {errors[0].message}{stop}{more}")
    return file
