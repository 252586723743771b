"""Runs a submission, which only `screen --rerun` does. It is always sandboxed, and has no network."""

from reprolint.rerun.model import Failure, Limits, Request, Result
from reprolint.rerun.study import Rerun
from reprolint.screen.model import Job
from reprolint.snapshot import open_snapshot
from reprolint.support.errors import UsageError

_OUR_SHARE = 0.8
"""Of the job's limits, so that the run is stopped before the worker is."""


def rerun(job: Job, spent: float) -> Result:
    submission = job.submission
    limits = Limits(max(job.limits.seconds * _OUR_SHARE - spent, 1), int(job.limits.megabytes * _OUR_SHARE))
    try:
        with open_snapshot(submission.address, rev=submission.rev, alone=submission.rev is None) as snapshot:
            # An engine would build a stranger's recipe with the network, and as root.
            return Rerun(snapshot, None, Request(engine="local", limits=limits)).carry_out(lambda _: None, None)
    except UsageError as error:
        return Result(submission.name, None, "", "local", True, False, "setup-failed", failure=Failure(str(error)))
