"""Long-lived processes that audit one submission at a time, and are ended when one goes wrong.

They are started afresh, never forked, and without multiprocessing, which Dask's daemonic workers may not use.
"""

import os
import pickle
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread

import psutil

from reprolint.screen.model import Cause, Job, Limits, Result
from reprolint.screen.results import failed

# With -P, a module in the current folder, which may be a submission, is not imported.
_PACKAGE_HOME = str(Path(__file__).resolve().parents[2])
"""In a checkout that is not installed, `python -m reprolint` has taken this off the path."""
_START = "import sys; sys.path[:] = sys.argv[2:]; from reprolint.screen.serving import serve; serve(sys.argv[1])"
_SECONDS_TO_END = 5
_SECONDS_TO_START = 120
_SECONDS_BETWEEN_LOOKS = 0.2
_MEGABYTES_KEPT, _AUDITS_PER_WORKER = 300, 200
"""Past either, a worker is replaced, and its caches go with it."""


class _StoppedError(Exception):
    def __init__(self, cause: Cause, reason: str) -> None:
        self.cause, self.reason = cause, reason


class _Worker:
    def __init__(self) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="reprolint-worker-")).resolve()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(self._scratch), *sys.path, _PACKAGE_HOME],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get("REPROLINT_DEBUG") else subprocess.DEVNULL,
            # So that not even the order of a set depends on which worker had the submission.
            env=os.environ | {"PYTHONHASHSEED": "0"},
            start_new_session=True,
        )
        self._watched = psutil.Process(self._process.pid)
        self._answers: SimpleQueue[object] = SimpleQueue()
        self._audits = 0
        self._ending = Lock()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(Exception), self._process.stdout as pipe:
            while True:
                self._answers.put(pickle.load(pipe))
        self._answers.put(None)

    def run(self, job: Job) -> Result:
        assert self._process.stdin
        if not self._audits:
            self._answer(Limits(_SECONDS_TO_START))
        self._audits += 1
        with suppress(OSError, ValueError):
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
        result = self._answer(job.limits)
        assert isinstance(result, Result)
        return result

    def _answer(self, limits: Limits) -> object:
        deadline = time.monotonic() + limits.seconds
        while (left := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                if answer := self._answers.get(timeout=min(left, _SECONDS_BETWEEN_LOOKS)):
                    return answer
                # An answer that cannot be read leaves the process alive.
                with suppress(subprocess.TimeoutExpired):
                    ending = _ending(self._process.wait(_SECONDS_TO_END))
                    raise _StoppedError("crash", f"The process that audited it {ending}.")
                raise _StoppedError("crash", "The process that audited it gave an answer that cannot be read.")
            if _megabytes(self._family()) > limits.megabytes:
                reason = f"The audit needed over {limits.megabytes:,} MB of memory; --max-memory allows more."
                raise _StoppedError("memory", reason)
        allowed = "1 second" if limits.seconds == 1 else f"{limits.seconds:g} seconds"
        raise _StoppedError("time", f"Fetching and auditing it took over {allowed}; --timeout allows more.")

    def is_fit(self, limits: Limits) -> bool:
        kept = min(_MEGABYTES_KEPT, limits.megabytes / 2)
        return self._audits < _AUDITS_PER_WORKER and self._process.poll() is None and _megabytes([self._watched]) < kept

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self._watched, *self._watched.children(recursive=True)]
        return []

    def end(self, *, idle: bool = False) -> None:
        with self._ending:
            with suppress(psutil.Error):
                self._watched.suspend()
            family = self._family()
            if not idle:
                # A clone that has outlived the worker is known by the folder that it works in.
                others = psutil.process_iter(["cwd"])
                family += (each for each in others if Path(each.info["cwd"] or "").is_relative_to(self._scratch))
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            self._process.wait()
            with suppress(OSError):
                assert self._process.stdin
                self._process.stdin.close()
            _remove(self._scratch)


def _megabytes(processes: Iterable[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            memory = process.memory_info()
            # Git maps whole packs, which the system takes back when it needs the room.
            total += memory.rss - getattr(memory, "shared", 0)
    return total / 2**20


def _ending(status: int) -> str:
    with suppress(ValueError):
        return f"was ended by {signal.Signals(-status).name}"
    return f"stopped with status {status}"


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    # Windows keeps git's read-only files, and those of a program that is still on its way out.
    for _ in range(10):
        if not folder.exists():
            return
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        with suppress(OSError):
            for path in folder.rglob("*"):
                path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)


class Pool:
    """Has as many workers as threads have called `run` at once."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False
        self._lock = Lock()

    def run(self, job: Job) -> Result:
        worker = self._take(job.limits)
        try:
            result = worker.run(job)
        except _StoppedError as stopped:
            worker.end()
            result = failed(job, stopped.cause, stopped.reason)
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
        return result

    def _take(self, limits: Limits) -> _Worker:
        with self._lock:
            if self._closed:
                raise InterruptedError
            while self._idle and not self._idle[-1].is_fit(limits):
                self._idle.pop().end(idle=True)
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
            return worker

    def end_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().end(idle=True)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.end()
        self.end_idle()


def on_this_computer(jobs: Iterable[Job], at_once: int) -> Generator[tuple[Job, Result], None, None]:
    """In the order of finishing. Few results are held at a time."""
    pool, waiting = Pool(), iter(jobs)
    running: dict[Future[Result], Job] = {}
    with ThreadPoolExecutor(at_once) as threads:
        try:
            while True:
                running |= {threads.submit(pool.run, job): job for job in islice(waiting, 2 * at_once - len(running))}
                if not running:
                    return
                # On Windows, Ctrl-C does not interrupt an endless wait.
                for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
        finally:
            pool.close()
