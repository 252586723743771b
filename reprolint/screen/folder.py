"""The output folder, which is also the memory of a screening: a submission is done once its record is there."""

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from reprolint.screen.model import LETTER, REPORT, Job, Result, Submission
from reprolint.support.errors import UsageError
from reprolint.support.writing import DRAFT_SUFFIX, drafted

INDEX, CSV, JSONL, SUBMISSIONS = "index.html", "results.csv", "results.jsonl", "submissions"
_MARK, _RECORD, _UNLISTED = ".reprolint-screening", ".record.json", "no-longer-listed"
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
        letters = unicodedata.normalize("NFKD", submission.name).encode("ascii", "ignore").decode()
        stem = re.sub(r"[^\w.]+|\.\.+", "-", letters)[:60].strip("-._") or "submission"
        name = stem = f"_{stem}" if _RESERVED_ON_WINDOWS.match(stem) else stem
        while name.lower() in taken:
            name = f"{stem}-{next(repeats.setdefault(stem, count(2)))}"
        taken.add(name.lower())
        names[submission] = name
    return names


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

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

    def save(self, job: Job, result: Result) -> None:
        folder = self.path / SUBMISSIONS / job.folder
        folder.mkdir(parents=True, exist_ok=True)
        for name in (_RECORD, REPORT, LETTER):
            (folder / name).unlink(missing_ok=True)
        for name, data in result.files.items():
            self._replace(folder / name, [data])
        record = {"version": _RECORD_VERSION, "question": _question(job, result.fields), "files": list(result.files)}
        self._replace(folder / _RECORD, [json.dumps(record | {"fields": result.fields}).encode()])

    def write(self, name: str, pieces: Iterable[str]) -> None:
        self._replace(self.path / name, (piece.encode(errors="replace") for piece in pieces))

    def withdraw_tables(self) -> None:
        """Once a result changes they are untrue, and a run that is killed must not leave them."""
        for name in (INDEX, CSV, JSONL):
            with suppress(OSError):
                (self.path / name).unlink()

    def bring_back(self, names: Iterable[str]) -> None:
        for name in names:
            aside, place = self.path / _UNLISTED / name, self.path / SUBMISSIONS / name
            if aside.is_dir() and not place.exists():
                place.parent.mkdir(exist_ok=True)
                aside.rename(place)

    def set_aside_all_but(self, names: Collection[str]) -> list[Path]:
        """No letter of an earlier list stays among those to be sent, and no work is lost to a wrong list."""
        moved = []
        listed = {name.lower() for name in names}
        for record in sorted((self.path / SUBMISSIONS).glob(f"*/{_RECORD}")):
            if record.parent.name.lower() not in listed:
                aside = self.path / _UNLISTED / record.parent.name
                aside.parent.mkdir(exist_ok=True)
                shutil.rmtree(aside, ignore_errors=True)
                moved.append(record.parent.rename(aside))
        return moved

    def _replace(self, path: Path, pieces: Iterable[bytes]) -> None:
        with drafted(self.path / _MARK, pieces, durable=False) as draft:
            try:
                draft.replace(path)
            except PermissionError:
                advice = "If it is open, close it and run the command again."
                raise UsageError(f"{path} cannot be replaced. {advice}") from None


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
