"""Appends to a log under a lock, so that two writers cannot fork it and a crash loses no earlier event."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from reprolint.attempts import Json
from reprolint.attempts.log import Event, form_fault, line_of, next_event, read_log
from reprolint.attempts.state import Attempt, RefusedError, replay
from reprolint.attempts.store import ARTIFACTS, LIMIT, LOG, Store
from reprolint.support.errors import UnreadableError, UsageError
from reprolint.support.writing import drafted

SCRATCH = ".work"
"""Locks, and files that are still being written. It is no part of the evidence."""


class Writer:
    def __init__(self, folder: Path, actor: str | None = None) -> None:
        self.store, self.actor = Store(folder), actor
        self.scratch = folder / SCRATCH

    @classmethod
    def of(cls, folder: str, actor: str | None = None) -> "Writer":
        writer = cls(Path(folder), actor)
        if not writer.store.has(LOG):
            raise UsageError(f"{folder} is not the folder of an attempt: it has no {LOG}. `attempt start` makes one.")
        return writer

    def begin(self, data: Json) -> Attempt:
        with self._lock("log"):
            if self.store.has(LOG):
                raise UsageError(f"{self.store.path} holds an attempt already; name a new folder.")
            event = self._checked(None, "started", data)
            self.replace(LOG, line_of(event))
            # Git must not convert the line ends of files whose hashes count.
            self.replace(".gitattributes", b"* -text\n")
            self.replace(".gitignore", f"{SCRATCH}/\n".encode())
            return Attempt(event)

    @contextmanager
    def locked(self) -> Iterator[Attempt]:
        """The attempt as it stands. `append` is called inside."""
        with self._lock("log"):
            try:
                yield self._load()
            except RefusedError as error:
                stop = "" if str(error).endswith("?") else "."
                raise UsageError(f"Nothing was recorded: {error}{stop}") from None

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Held for the length of a run. The system frees it when its holder is killed."""
        try:
            lock = self._lock("run").acquire(timeout=0)
        except Timeout:
            raise UsageError(f"A run of {self.store.path} is in progress; wait until it has ended.") from None
        with lock:
            yield

    def append(self, attempt: Attempt, kind: str, data: Json) -> None:
        event = self._checked(attempt, kind, data)
        attempt.apply(event)
        line, path = line_of(event), self.store.path / LOG
        if path.stat().st_size + len(line) > LIMIT:
            raise UsageError(f"Nothing was recorded: the log would pass its limit of {LIMIT // 2**20} MB.")
        _append(path, line)

    def keep(self, chunks: Iterable[bytes]) -> Json:
        """Store an artifact. It is on disk before the event that names it."""
        digest = hashlib.sha256()

        def hashed() -> Iterator[bytes]:
            for piece in chunks:
                digest.update(piece)
                yield piece

        with self._drafted(hashed()) as draft:
            (self.store.path / ARTIFACTS).mkdir(exist_ok=True)
            kept = draft.replace(self.store.path / ARTIFACTS / digest.hexdigest())
        return {"sha256": kept.name, "size": kept.stat().st_size}

    def replace(self, name: str, data: bytes) -> None:
        with self._drafted([data]) as draft:
            draft.replace(self.store.path / name)

    def event(self, attempt: Attempt | None, kind: str, data: Json) -> Event:
        actor = self.actor or (attempt.events[0]["actor"] if attempt else "checker")
        return next_event(attempt.events[-1] if attempt else None, actor, kind, data)

    def _checked(self, attempt: Attempt | None, kind: str, data: Json) -> Event:
        event = self.event(attempt, kind, data)
        if fault := form_fault(event):
            raise UsageError(f"Nothing was recorded: {fault}.")
        return event

    def _load(self) -> Attempt:
        try:
            data = self.store.read(LOG)
        except UnreadableError as error:
            raise UsageError(f"{self.store.path / LOG} {error}.") from None
        log = read_log(data)
        if log.torn and not (whole := read_log(data + b"\n")).fault:
            _append(self.store.path / LOG, b"\n")
            log = whole
        attempt, fault = replay(log.events)
        if attempt is None or log.fault or fault:
            raise UsageError(f"Nothing can be added to {self.store.path}: {log.fault or fault}.")
        if log.torn and not attempt.finished:
            torn = self.keep([log.torn])
            os.truncate(self.store.path / LOG, len(data) - len(log.torn))
            self.append(attempt, "recovered", {"torn": torn})
        return attempt

    def _lock(self, name: str) -> FileLock:
        self.scratch.mkdir(parents=True, exist_ok=True)
        return FileLock(self.scratch / f"{name}.lock")

    def _drafted(self, chunks: Iterable[bytes]) -> AbstractContextManager[Path]:
        self.scratch.mkdir(parents=True, exist_ok=True)
        return drafted(self.scratch, chunks)


def _append(path: Path, data: bytes) -> None:
    with path.open("ab") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
