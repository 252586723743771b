"""The same workers, kept by the workers of a Dask cluster."""

import logging
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from importlib.util import find_spec
from itertools import islice
from typing import Any

from reprolint.screen.model import Job, Result
from reprolint.screen.results import failed
from reprolint.screen.workers import Pool
from reprolint.snapshot import without_credentials
from reprolint.support.errors import UsageError
from reprolint.version import VERSION

_POOL = Pool()
_SECONDS_TO_CONNECT = 10
_JOBS_PER_THREAD = 4


def require_dask() -> None:
    if find_spec("distributed") is None:
        raise UsageError('--scheduler needs Dask, which `pip install "reprolint-ladder[dask]"` adds.')


def on_cluster(
    jobs: Iterable[Job], address: str, notify: Callable[[str], None]
) -> Generator[tuple[Job, Result], None, None]:
    """In the order of finishing. Dask gives the jobs of a worker that dies to another."""
    import distributed

    dask: Any = distributed
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    shown = without_credentials(address)
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        raise UsageError(f"No Dask scheduler answers at {shown}; an address looks like tcp://HOST:8786.") from None
    running: dict[object, Job] = {}
    waiting, finished = iter(jobs), dask.as_completed(loop=client.loop)
    try:
        if not client.nthreads():
            notify(f"The scheduler at {shown} has no worker yet; waiting for one.")
        while True:
            room = _JOBS_PER_THREAD * max(sum(client.nthreads().values()), 1) - len(running)
            for job in islice(waiting, max(room, 0)):
                future = client.submit(_screen, job, pure=False)
                running[future] = job
                finished.add(future)
            if not running:
                return
            future = next(finished)
            job = running.pop(future)
            try:
                result = future.result()
            except dask.KilledWorker:
                result = failed(job, "crash", "Each Dask worker that was given it died.")
            yield job, result
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(
            f"The cluster at {shown} stopped working ({type(error).__name__}). Check that it runs and that its "
            f"scheduler and workers have reprolint {VERSION}; the same command then goes on from here."
        ) from None
    finally:
        with suppress(Exception):
            if client.status == "running":
                client.run(_end_idle, on_error="ignore")
        client.close(timeout=_SECONDS_TO_CONNECT)


def _screen(job: Job) -> Result:
    if job.criteria.version != VERSION:
        raise UsageError(f"A Dask worker has reprolint {VERSION} and this computer {job.criteria.version}; use one.")
    return _POOL.run(job)


def _end_idle() -> None:
    _POOL.end_idle()
