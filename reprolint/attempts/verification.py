"""Checks the chain, the artifacts and the values of an attempt, and derives its report again."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from pathlib import Path

from reprolint.attempts import Json, documents
from reprolint.attempts.extraction import located, scored
from reprolint.attempts.log import read_log
from reprolint.attempts.numbers import NoValueError
from reprolint.attempts.outcome import derive
from reprolint.attempts.state import Attempt, replay
from reprolint.attempts.store import (
    ARTIFACTS,
    BUNDLE,
    CONTENTS,
    LOG,
    REPORTS,
    VERIFIER,
    Bundle,
    Store,
    contents,
    opened,
    verifier,
)
from reprolint.support.errors import UnreadableError, UsageError


@dataclass
class Verification:
    attempt: Attempt | None
    """None when not even the first event could be read."""
    faults: list[str] = field(default_factory=list)
    other_layout: list[str] = field(default_factory=list)
    """Pages that are as the log holds them, but not as this release would lay them out."""

    @cached_property
    def report(self) -> Json | None:
        return derive(self.attempt, self.faults) if self.attempt else None

    @property
    def artifacts(self) -> set[str]:
        return {artifact["sha256"] for artifact in self.attempt.artifacts()} if self.attempt else set()


def verify(path: Path, head: str | None = None) -> Verification:
    """Of a folder or a bundle."""
    with opened(path) as store:
        if not store.faults and not any(map(store.has, (LOG, ARTIFACTS, CONTENTS, REPORTS[0]))):
            raise UsageError(f"{path} is not an attempt: it has no {LOG}.")
        checked = verify_evidence(store)
        if not (attempt := checked.attempt):
            return checked
        if head is not None and head != attempt.head and not checked.faults:
            earlier = [event["seq"] for event in attempt.events if event["hash"] == head]
            hint = f"; that is the hash of event {earlier[0]} of {len(attempt.events)}" if earlier else ""
            checked.faults.append(f"the log ends in {attempt.head}, not in the given head{hint}")
        if not checked.faults:
            checked.faults += _derived_files(store, attempt, checked)
        if not checked.faults and not isinstance(store, Bundle) and store.has(BUNDLE):
            checked.faults += _own_bundle(path / BUNDLE, attempt.head)
        return checked


def verify_evidence(store: Store) -> Verification:
    """The log and the artifacts, without the files that are made from them."""
    if store.faults:
        return Verification(None, store.faults[:10])
    try:
        log = read_log(store.read(LOG))
    except UnreadableError as error:
        return Verification(None, [f"{LOG} {error}"])
    attempt, fault = replay(log.events)
    faults = [(fault if log.events else None) or log.fault or fault] if fault or log.fault else []
    if log.torn and not faults:
        mends = "" if attempt and attempt.finished else "; the next `run`, `add` or `finish` sets it aside"
        faults.append(f"the last line of the log is not whole{mends}")
    checked = Verification(attempt, list(filter(None, faults)))
    if attempt:
        checked.faults += list(_artifacts(store, attempt)) or _values(store, attempt)
    return checked


def _artifacts(store: Store, attempt: Attempt) -> Iterator[str]:
    sizes: dict[str, set[int]] = {}
    for artifact in attempt.artifacts():
        sizes.setdefault(artifact["sha256"], set()).add(artifact["size"])
    for wanted, stated in sorted(sizes.items()):
        name, digest, size = f"{ARTIFACTS}/{wanted}", hashlib.sha256(), 0
        try:
            for piece in store.chunks(name):
                digest.update(piece)
                size += len(piece)
        except UnreadableError as error:
            yield f"{name} {error}"
        else:
            if (digest.hexdigest(), {size}) != (wanted, stated):
                yield f"{name} is not the file that the log names"


def _values(store: Store, attempt: Attempt) -> Iterator[str]:
    read = lru_cache(2)(store.artifact)
    for run in attempt.runs:
        if run.end and run.status == 0:
            rules = {name: attempt.claims[name].plan["extract"] for name in run.start["data"]["claims"]}
            # A gap stands if it is one in a plain table, as the first release read no others.
            if scored(rules, run.outputs, read, run.end["data"]["gaps"])["values"] != run.end["data"]["values"]:
                yield f"the values of run {run.number} are not those that the sealed rules find in its output"
    for data in attempt.said("value"):
        if excerpt := data.get("excerpt"):
            name, places = excerpt["name"], []
            output = attempt.runs[data["run"] - 1].outputs.get(name) if data["run"] else data["evidence"]
            with suppress(NoValueError):
                places = located(Decimal(data["value"]), name, output, read, excerpt["line"]) if output else []
            if places != [excerpt]:
                yield f"the value picked for {data['claim']} is not in the output that it cites"


def _derived_files(store: Store, attempt: Attempt, checked: Verification) -> list[str]:
    if not attempt.finished:
        present = [name for name in (*REPORTS, CONTENTS, BUNDLE) if store.has(name)]
        return [f"there is a {present[0]}, but the log is not finished, so its end was cut off"] if present else []
    report, faults = derive(attempt), []
    try:
        files, fresh = documents.report_files(store, attempt), documents.laid_out(report)
    except UnreadableError as error:
        return [f"a stored page {error}"]
    checked.other_layout = [name for name in fresh if fresh[name] != files[name]]
    for name, wanted in files.items():
        try:
            if store.read(name) != wanted:
                faults.append(f"{name} is not the report that follows from the log")
        except UnreadableError as error:
            faults.append(f"{name} {error}; `attempt finish` writes it again")
    if not faults and (isinstance(store, Bundle) or store.has(CONTENTS)):
        listing, found_listing = contents(store, report, checked.artifacts), None
        with suppress(UnreadableError, ValueError, RecursionError):
            found_listing = json.loads(store.read(CONTENTS))
        if found_listing != listing:
            faults.append(f"{CONTENTS} does not list the files of this attempt")
        if VERIFIER in listing["contents"] and not _has_our_verifier(store):
            faults.append(f"{VERIFIER} is missing or was changed, so do not run it")
        if isinstance(store, Bundle) and (more := store.names.keys() - {CONTENTS, *listing["contents"]}):
            faults.append(f"the bundle holds {min(more)}, which the log does not name")
    return faults


def _has_our_verifier(store: Store) -> bool:
    with suppress(UnreadableError):
        return store.read(VERIFIER) == verifier()
    return False


def _own_bundle(path: Path, head: str) -> list[str]:
    try:
        faults = verify(path, head).faults if path.is_file() else ["it is not a file"]
    except UsageError:
        faults = ["it is not the bundle of an attempt"]
    return [f"in {BUNDLE}, {fault}" for fault in faults]
