"""Work that is shared out among copies of this process."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

_MOST_PROCESSES = 8


def cores() -> int:
    """How many processes may work at once. A copy of a process with threads could wait for ever on their locks."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    with suppress(OSError, AttributeError):
        # Python does not count the threads that libraries start.
        if len(os.listdir("/proc/self/task")) == 1:  # noqa: PTH208
            return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)
    return 1


def shared_out(work: Callable[[T], U], tasks: Sequence[T], most: int) -> Iterator[U]:
    """The results in order. They end early where there is one core, or a copy cannot be started or dies."""
    if (count := min(cores(), most)) < 2:
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    with suppress(BrokenExecutor, OSError, AssertionError):
        pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _end_with_the_parent)
        try:
            yield from pool.map(work, tasks)
        finally:
            pool.shutdown(cancel_futures=True)


def _end_with_the_parent() -> None:
    import multiprocessing

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
