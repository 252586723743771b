"""Work done in copies of this process. Whatever a copy does not deliver is done here, so only the time differs."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")

_MOST_PROCESSES = 8
_MOST_TASKS = 256
"""A task is known by one byte."""


def cores() -> int:
    """How many processes may work at once. A copy of a process with threads could wait for ever on their locks."""
    if not hasattr(os, "fork") or threading.active_count() > 1:
        return 1
    if sys.platform != "linux":
        return min(os.cpu_count() or 1, _MOST_PROCESSES)
    try:
        # Python does not count the threads that libraries start.
        is_alone = len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    except OSError:
        return 1
    return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES) if is_alone else 1


@contextmanager
def aside(work: Callable[[], T]) -> Iterator[Callable[[], T | None]]:
    """Start the work in a copy. The function given waits for its result, which is None if anything went wrong."""
    with ExitStack() as stack:
        try:
            reading, writing = os.pipe()
            pipe = stack.enter_context(os.fdopen(reading, "rb"))
            with os.fdopen(writing, "wb") as out:
                if not (child := os.fork()):
                    _deliver(work, out, pipe)
        except OSError:
            child = 0
        if child:
            stack.callback(_end, child)
        yield lambda: _received(pipe) if child else None


def _deliver(work: Callable[[], object], out: Any, unused: Any) -> NoReturn:
    try:
        unused.close()
        # Pickled whole before it is written, or a full pipe would stop the work until the parent is done with its own.
        out.write(pickle.dumps(work(), pickle.HIGHEST_PROTOCOL))
        out.close()
    finally:
        # The exit handlers and the buffered output are the parent's.
        os._exit(0)


def _received(pipe: Any) -> Any:
    with suppress(EOFError, pickle.UnpicklingError):
        return pickle.load(pipe)
    return None


def _end(child: int) -> None:
    # A host program may reap children itself, and the number may then be another process's.
    with suppress(ChildProcessError):
        if os.waitpid(child, os.WNOHANG) == (0, 0):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def spread(tasks: Sequence[Callable[[], T]], most: int) -> list[T]:
    """The results of the tasks, in order. This process and up to `most - 1` copies each take the next that is left."""
    done: dict[int, T] = {}
    if (copies := min(cores(), most, len(tasks)) - 1) > 0:
        with _queue(len(tasks)) as numbers, ExitStack() as stack:

            def share() -> dict[int, bytes]:
                return {number: pickle.dumps(tasks[number](), pickle.HIGHEST_PROTOCOL) for number in numbers}

            shares = [stack.enter_context(aside(share)) for _ in range(copies)]
            done = {number: tasks[number]() for number in numbers}
            for delivered in shares:
                done |= {number: pickle.loads(result) for number, result in (delivered() or {}).items()}
    return [done[number] if number in done else task() for number, task in enumerate(tasks)]


@contextmanager
def _queue(count: int) -> Iterator[Iterator[int]]:
    """Numbers in a pipe, each of which only one process can read."""
    reading, writing = os.pipe()
    try:
        os.write(writing, bytes(range(min(count, _MOST_TASKS))))
        os.close(writing)
        yield map(ord, iter(lambda: os.read(reading, 1), b""))
    finally:
        os.close(reading)
