"""Audit many submissions, and write a report and a letter for each, a table of results and an index page."""

import argparse
import math
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from reprolint.auditing.policy import load_policy
from reprolint.cli.output import complain, emit
from reprolint.cli.parsing import expanded
from reprolint.model.terms import LEVELS, RUNGS
from reprolint.model.wording import counted, printable
from reprolint.render.escaping import defused
from reprolint.render.summary import level_name
from reprolint.screen import dismissals
from reprolint.screen.cluster import on_cluster, require_dask
from reprolint.screen.folder import INDEX, opened
from reprolint.screen.gathering import gather
from reprolint.screen.model import OUTCOMES, Criteria, Limits
from reprolint.screen.overview import Overview
from reprolint.screen.screening import REDONE, Runner, Screening
from reprolint.screen.workers import on_this_computer
from reprolint.support.errors import UsageError

_OUTCOME_NAMES = {"met": "requirements met", "not met": "requirements not met", "not audited": "not audited"}
_UNDEPOSITED = (
    "A zip file or folder has no level without the DOI of its deposit. If you have\n"
    'the DOIs, list them in a column "locator" before you send the letters.'
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, limits, each = parser.add_argument, Limits(), "for each (default: %(default)s)"
    add("targets", nargs="*", metavar="TARGET", help="a CSV, TSV or xlsx list, a folder of archives, or one submission")
    add("--each", action="append", default=[], metavar="DIR", help="every folder and archive in DIR is a submission")
    add("--output", required=True, metavar="DIR", help="a new folder, or that of an earlier screening to go on with")
    add("--policy", metavar="FILE", help="hold every submission to a journal's policy, or to the built-in `dcas`")
    add("--min-level", type=str.upper, choices=RUNGS, help="the level that every submission must reach")
    add("--strict", action=argparse.BooleanOptionalAction, default=True, help="ignore the submissions' waivers")
    add("--online", action="store_true", help="ask GitHub or GitLab for the CI runs, which L3 needs")
    add("--redo", type=str.lower, choices=REDONE, help="audit these again, although they seem unchanged")
    add("--rerun", action="store_true", help="also run each submission in a sandbox, and compare its outputs")
    add("--dismiss", action="append", default=[], nargs=2, metavar=("FINDING", "REASON"), help="one of findings.csv")
    add("--undismiss", action="append", default=[], metavar="FINDING", help="take a dismissal back")
    add("--semicolons", action="store_true", help="separate the cells of results.csv with semicolons")
    add("--jobs", type=_count, metavar="N", help="how many to audit at once (default: one for each core)")
    add("--timeout", type=partial(_count, unit=" of seconds"), default=limits.seconds, metavar="SECONDS", help=each)
    add("--max-memory", type=partial(_count, unit=" of megabytes"), default=limits.megabytes, metavar="MB", help=each)
    add("--scheduler", metavar="ADDRESS", help="audit on this Dask cluster")


def _count(text: str, unit: str = "") -> int:
    if not text.isdecimal() or not 0 < int(text) < 10**9:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number{unit} above 0')
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    runner = _runner(arguments)
    policy = None if arguments.policy is None else load_policy(arguments.policy)
    if policy and not arguments.strict:
        raise UsageError("A submission cannot waive a policy; give either --policy or --no-strict.")
    criteria = Criteria(policy, arguments.min_level, arguments.strict, arguments.online, rerun=arguments.rerun)
    if arguments.rerun and arguments.scheduler is None:
        from reprolint.rerun.sandbox import find_bubblewrap

        try:
            find_bubblewrap()
        except UsageError:
            raise UsageError("--rerun needs the sandbox, which takes Linux with bubblewrap installed.") from None
    if criteria.required_level == "L3" and not criteria.online:
        raise UsageError("No submission can reach L3 unless its CI runs are looked up; add --online.")
    folder = Path(arguments.output)
    if folder.suffix.lower() in (".csv", ".xlsx", ".html") and not os.path.lexists(folder):
        raise UsageError(f"--output names a folder, in which several files are written; try `--output {folder.stem}`.")
    submissions = gather(expanded(arguments.targets), arguments.each, folder, complain)
    with opened(folder) as output:
        dismissed = dismissals.updated(output, arguments.dismiss, arguments.undismiss)
        screening = Screening(submissions, criteria, Limits(arguments.timeout, arguments.max_memory), output, dismissed)
        jobs = screening.left_to_do(arguments.redo)
        if kept := len(screening.jobs) - len(jobs):
            complain(f"Keeping {counted(kept, 'result')} from before, with {len(jobs):,} to do; --redo repeats audits.")
        try:
            with _progress(kept, len(screening.jobs)) as advance, closing(screening.work(jobs, runner)) as finished:
                for _ in finished:
                    advance()
        except KeyboardInterrupt:
            complain("Stopped. The same command goes on from here.")
            raise
        overview = screening.conclude(";" if arguments.semicolons else ",", complain)
    emit(_summary(overview, folder))
    return int(not overview.passed)


def _runner(arguments: argparse.Namespace) -> Runner:
    if arguments.scheduler is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return partial(on_this_computer, at_once=arguments.jobs or cores or 1)
    if arguments.jobs:
        raise UsageError("With --scheduler, the cluster's threads decide how many run at once; leave out --jobs.")
    require_dask()
    return partial(on_cluster, address=arguments.scheduler, notify=complain)


@contextmanager
def _progress(done: int, total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and a line for each tenth in a log."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        columns = ("Screening", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
            yield partial(bar.advance, bar.add_task("", total=total, completed=done))
        return

    def advance() -> None:
        nonlocal done
        done += 1
        if done == total or done % math.ceil(total / 10) == 0:
            complain(f"{done:,} of {total:,} done.")

    yield advance


def _summary(overview: Overview, folder: Path) -> str:
    levels = [(overview.levels[level], level_name(level)) for level in reversed(LEVELS)]
    outcomes = [(overview.outcomes[each], _OUTCOME_NAMES[each]) for each in OUTCOMES if each in _OUTCOME_NAMES]
    outcomes.append((overview.with_errors, "with errors"))
    reruns = [(number, f"re-run: {outcome}") for outcome, number in sorted(overview.reruns.items())]
    blocks = (
        "\n".join(f"{number:>7,}  {name}" for number, name in block if number) for block in (levels, outcomes, reruns)
    )
    reasons = [f"  {name}: {reason}" for name, reason in overview.unaudited]
    heading = "Not audited:" if len(reasons) == overview.outcomes["not audited"] else "The first of those not audited:"
    failures = "\n".join(defused(printable(line)) for line in [heading, *reasons]) if reasons else ""
    undeposited = _UNDEPOSITED if overview.levels["none"] else ""
    ending = f"Open {printable(str(folder / INDEX))} in a browser.\n"
    opening = f"Screened {counted(overview.total, 'submission')}."
    return "\n\n".join(filter(None, [opening, *blocks, failures, undeposited, ending]))
