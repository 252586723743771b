"""The output folder, which is also the memory of a screening: a submission is done once its record is there."""

import json
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from reprolint.screen.keeping import Keeper
from reprolint.screen.model import LETTER, REPORT, RERUN, Edition, Job, Result, Submission
from reprolint.support.errors import UsageError
from reprolint.support.writing import DRAFT_SUFFIX, drafted, unused

INDEX, CSV, JSONL, SUBMISSIONS = "index.html", "results.csv", "results.jsonl", "submissions"
FINDINGS = "findings.csv"
_MARK, _RECORD, _UNLISTED = ".reprolint-screening", ".record.json", "no-longer-listed"
_EDITION = ".findings-1.json"
_RECORD_VERSION = 1
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


def is_screening(path: Path) -> bool:
    return os.path.isdir(path / _MARK)  # noqa: PTH112


def folder_names(submissions: Iterable[Submission]) -> dict[Submission, str]:
    """Names that are safe and distinct on any file system. Rows that ask for the very same audit share one."""
    names: dict[Submission, str] = {}
    taken: set[str] = set()
    repeats: dict[str, Iterator[int]] = {}
    for submission in dict.fromkeys(submissions):
        letters = "".join(map(_without_accent, unicodedata.normalize("NFC", submission.name)))
        stem = re.sub(r"[^\w.]+|\.\.+", "-", letters)[:60].strip("-._") or "submission"
        name = stem = f"_{stem}" if _RESERVED_ON_WINDOWS.match(stem) else stem
        while _as_any_system_sees(name) in taken:
            name = f"{stem}-{next(repeats.setdefault(stem, count(2)))}"
        taken.add(_as_any_system_sees(name))
        names[submission] = name
    return names


def _without_accent(letter: str) -> str:
    return unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or letter * letter.isalnum()


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.keeper = Keeper(path, path / _MARK)
        self.moved: list[Path] = []

    def stored(self, job: Job) -> dict[str, Any] | None:
        """The fields of its result, unless that is absent, damaged or outdated."""
        folder = self.path / SUBMISSIONS / job.folder
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            record = json.loads((folder / _RECORD).read_bytes())
            fields: dict[str, Any] = record["fields"]
            whole = all((folder / name).stat().st_size for name in record["files"])
            if whole and record["version"] == _RECORD_VERSION and record["question"] == _question(job, fields):
                return fields
        return None

    def edition(self, folder: str) -> Edition | None:
        """The last one that could be audited."""
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode((self.path / SUBMISSIONS / folder / _EDITION).read_bytes(), type=Edition)
        return None

    def save(self, job: Job, result: Result) -> None:
        folder = self.path / SUBMISSIONS / job.folder
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _RECORD).unlink(missing_ok=True)
        for name in {REPORT, LETTER, RERUN} - result.files.keys():
            self.keeper.withdraw(f"{SUBMISSIONS}/{job.folder}/{name}")
        for name, data in result.files.items():
            self.keeper.replace(f"{SUBMISSIONS}/{job.folder}/{name}", [data])
        if result.edition:
            with drafted(self.path / _MARK, [msgspec.json.encode(result.edition)], durable=False) as draft:
                draft.replace(folder / _EDITION)
        record = {"version": _RECORD_VERSION, "question": _question(job, result.fields), "files": list(result.files)}
        record |= {"submission": job.submission.name, "fields": result.fields}
        with drafted(self.path / _MARK, [json.dumps(record).encode()], durable=False) as draft:
            draft.replace(folder / _RECORD)

    def write(self, name: str, pieces: Iterable[str]) -> None:
        self.keeper.replace(name, (piece.encode(errors="replace") for piece in pieces))

    def withdraw_tables(self) -> None:
        """Once a result changes they are untrue, and a run that is killed must not leave them."""
        for name in (INDEX, CSV, JSONL, FINDINGS):
            with suppress(OSError, UsageError):
                self.keeper.withdraw(name)

    def claim(self, jobs: Iterable[Job]) -> None:
        """Gives each job the folder that it had before, and never that of a submission with a similar name."""
        for job in jobs:
            aside, place = self.path / _UNLISTED / job.folder, self.path / SUBMISSIONS / job.folder
            if _is_anothers(place, job):
                self._set_aside(place)
            if aside.is_dir() and not place.exists() and not _is_anothers(aside, job):
                place.parent.mkdir(exist_ok=True)
                aside.rename(place)

    def set_aside_all_but(self, names: Collection[str]) -> None:
        """No letter of an earlier list stays among those to be sent, and no work is lost to a wrong list."""
        listed = {_as_any_system_sees(name) for name in names}
        for record in sorted((self.path / SUBMISSIONS).glob(f"*/{_RECORD}")):
            if _as_any_system_sees(record.parent.name) not in listed:
                self._set_aside(record.parent)

    def _set_aside(self, folder: Path) -> None:
        (self.path / _UNLISTED).mkdir(exist_ok=True)
        self.moved.append(folder.rename(unused(self.path / _UNLISTED / folder.name)))


def _as_any_system_sees(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _is_anothers(folder: Path, job: Job) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return bool(json.loads((folder / _RECORD).read_bytes())["submission"] != job.submission.name)
    return False


def _question(job: Job, fields: dict[str, Any]) -> str:
    """A submission that met a limit gets another try when the limits change."""
    return job.fingerprint + (f" {job.limits}" if fields["cause"] in ("time", "memory") else "")


@contextmanager
def opened(path: Path) -> Iterator[OutputFolder]:
    """For this run alone. The system frees the lock of a run that is killed."""
    try:
        if path.exists() and not path.is_dir():
            raise UsageError(f"{path} is a file; --output needs a folder.")
        if path.is_dir() and {entry.name for entry in path.iterdir()} - _LITTER and not is_screening(path):
            raise UsageError(f"{path} holds files that are not from a screening; give a new or empty folder.")
        (path / _MARK).mkdir(parents=True, exist_ok=True)
        with FileLock(path / _MARK / "lock", timeout=0):
            for left_by_a_killed_run in (path / _MARK).glob(f"*{DRAFT_SUFFIX}"):
                left_by_a_killed_run.unlink()
            yield OutputFolder(path)
    except Timeout:
        raise UsageError(f"Another screening is writing to {path}; wait for it, or give another folder.") from None
    except OSError as error:
        raise UsageError(f"The screening cannot go on in {path}: {error.strerror or error}.") from None
