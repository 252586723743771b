"""Whether an attempt may be published. Whatever is in doubt stays out."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from msgspec import Struct

from reprolint.attempts import Json, words
from reprolint.attempts.outcome import REPRODUCED
from reprolint.attempts.store import ARTIFACTS, LOG, REPORTS, Store
from reprolint.attempts.verification import Verification, verify
from reprolint.records.files import RecordFile, check_records, load
from reprolint.records.kinds import KINDS
from reprolint.support.errors import UnreadableError, UsageError

RECORD = "release-record.json"
NOTICE = timedelta(days=14)

_LONGEST_SECRET = 64


class WithheldError(Exception):
    """The message is a clause for whoever holds the attempt. The ledger repeats it nowhere."""


class Released(Struct, frozen=True):
    store: Store
    report: Json
    artifacts: set[str]
    record: Json
    day: str

    @property
    def id(self) -> str:
        return str(self.report["attempt"])


class Survey(Struct, frozen=True):
    released: list[Released]
    unreleased: int
    unverified: list[tuple[Path, str | None]]
    """The folder and id of each unreleased attempt that was meant for release, and fails verification."""
    reasons: dict[str, str]
    """By its id, why an attempt is withheld, with its folder."""


def today() -> date:
    return datetime.now(UTC).date()


def paper_key(paper: Json) -> str:
    """Attempts that share it are of one paper."""
    doi = words.doi(paper.get("doi", "")) or words.doi(paper.get("url", ""))
    return doi or paper.get("url", "").strip().rstrip("/") or " ".join(paper["title"].casefold().split())


def release_of(folder: Path, checked: Verification) -> Released:
    store, report = Store(folder), checked.report
    if checked.faults or report is None:
        raise WithheldError("it fails verification")
    if report["outcome"].startswith("Incomplete"):
        raise WithheldError("it is incomplete")
    if not store.has(RECORD):
        raise WithheldError(f"it has no {RECORD}")
    file = RecordFile(KINDS["release-record"], load(RECORD, store.chunks))
    if errors := [finding for finding in check_records([file]) if finding.entry.severity == "error"]:
        raise WithheldError(f"{errors[0].location} has a fault: {errors[0].message.rstrip('?')}")
    record = file.document.data
    if record.get("head", report["head"]) != report["head"]:
        raise WithheldError(f"its {RECORD} is for another head")
    noticed, finished = _day_of_notice(record), date.fromisoformat(report["finished"][:10])
    day = max(date.fromisoformat(record["release_date"]), noticed, finished)
    if report["outcome"] != REPRODUCED:
        # The days are for an answer to the outcome, which an earlier notice cannot have told.
        if noticed < finished:
            raise WithheldError(f"its latest notice is dated {noticed}, before the attempt was finished on {finished}")
        day = max(day, noticed + NOTICE)
    if day > today():
        raise WithheldError(f"it may not be released before {day}")
    for notice in record["notices"]:
        notice["recipients"] = int(notice["recipients"])
    return Released(store, report, checked.artifacts, record, str(day))


def _day_of_notice(record: Json) -> date:
    """That of the latest."""
    noticed = max(date.fromisoformat(notice["date"]) for notice in record["notices"])
    replied = date.fromisoformat(record["reply"]["date"]) if "date" in record["reply"] else noticed
    for what, day in (("a notice", noticed), ("the reply", replied)):
        if day > today():
            raise WithheldError(f"{what} is dated {day}, which is in the future")
    return noticed


def survey(root: Path) -> Survey:
    released, secrets, unreleased, unverified = [], set(), 0, []
    reasons: dict[str, str] = {}
    for folder in _attempts(root):
        checked = Verification(None)
        try:
            checked = verify(folder)
            released.append(release_of(folder, checked))
        except (WithheldError, UsageError, OSError) as error:
            unreleased += 1
            reasons |= {checked.attempt.id: f"{folder}, since {error}"} if checked.attempt else {}
            secrets |= {checked.attempt.id, checked.attempt.head} if checked.attempt else set()
            if (checked.faults or not checked.attempt) and (folder / RECORD).exists():
                unverified.append((folder, _stated_id(folder) or (checked.attempt.id if checked.attempt else None)))
    copies = Counter(each.id for each in released)
    # Holding one back can make a secret of what another mentions.
    while doubtful := [
        each
        for each in released
        if copies[each.id] > 1 or _mentions(each, secrets) or not _supersedes_soundly(each, released)
    ]:
        secrets = {name for each in doubtful for name in (each.id, each.report["head"])}
        released, unreleased = [each for each in released if each not in doubtful], unreleased + len(doubtful)
    return Survey(released, unreleased, unverified, reasons)


def _stated_id(folder: Path) -> str | None:
    """From the report, since a log that is broken at its start names no attempt."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return Path(json.loads((folder / REPORTS[0]).read_bytes())["attempt"]).name
    return None


def _attempts(root: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(root):
        is_attempt = bool({LOG, RECORD, REPORTS[0]}.intersection(files)) and (LOG in files or ARTIFACTS in folders)
        folders[:] = [] if is_attempt else sorted(name for name in folders if not name.startswith("."))
        if is_attempt:
            yield Path(folder)


def _mentions(released: Released, secrets: set[str]) -> bool:
    """In what would be published. `supersedes` is not: the ledger leaves it out where it must."""
    if any(secret in repr([released.id, released.record["reply"], released.record["notices"]]) for secret in secrets):
        return True
    wanted = [secret.encode() for secret in secrets]
    for name in (LOG, *(f"{ARTIFACTS}/{digest}" for digest in released.artifacts)) if wanted else ():
        window = b""
        try:
            for piece in released.store.chunks(name):
                window = window[-_LONGEST_SECRET:] + piece
                if any(secret in window for secret in wanted):
                    return True
        except UnreadableError:
            return True
    return False


def _supersedes_soundly(newer: Released, released: list[Released]) -> bool:
    """A correction is of the same paper and was finished later, so that no two can replace each other."""
    return all(
        paper_key(older.report["paper"]) == paper_key(newer.report["paper"])
        and older.report["finished"] < newer.report["finished"]
        for older in released
        if older.id == newer.record.get("supersedes")
    )
