"""Print a patch that takes a repository up the ladder, and say what it gains. --write applies it."""

import argparse
import os
import re
import shutil
import sys
from datetime import date
from pathlib import Path

from reprolint.auditing.destination import Destination
from reprolint.cli import remarks
from reprolint.cli.output import complain, destination, emit, emit_bytes, save, style_for, tell
from reprolint.facts.images import parse_reference
from reprolint.fix import FIXES, patch, work_out
from reprolint.fix.analysis import is_one_line
from reprolint.fix.options import UNDATED, Options
from reprolint.fix.plan import Plan
from reprolint.fix.source import installed_from, parse_source
from reprolint.fix.summary import summary
from reprolint.fix.verifying import verify
from reprolint.model.wording import did_you_mean, listed, printable
from reprolint.snapshot import open_snapshot
from reprolint.support.errors import UnreadableError, UsageError

_MIRROR, _SNAPSHOTS = "REPROLINT_HUB_MIRROR", "REPROLINT_CRAN_SNAPSHOTS"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="?", metavar="FOLDER", help="a work tree or a plain folder")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--write", action="store_true", help="change the files, and print no patch")
    either("--diff", action="store_true", help="show the patch on a terminal too")
    either("--output", metavar="FILE", help="write the patch to this file")
    add("--only", action="append", default=[], metavar="FIX,...", help=f"any of {listed(FIXES)}")
    add("--unsafe", action="store_true", help="also add seeds, which changes the results")
    add("--verify", action="store_true", help="first run the changed study in a sandbox, and stop if it fails")
    add("--refresh", action="append", default=[], metavar="PATH", help="record a new sum for this file or folder")
    add("--verbose", action="store_true", help="say everything, though it may not fit the screen")
    network = parser.add_mutually_exclusive_group().add_argument
    network("--online", action="store_true", help="also ask for digests, and for CRAN's old versions")
    network("--offline", action="store_true", help="do not ask the package index, and so write no lock")
    add("--as-of", metavar="DATE", help="lock the versions of this day, or `none` (default: the last commit's)")
    add("--python", metavar="X.Y", help="the Python to lock for (default: the stated one, or one of that day)")
    add("--image", metavar="NAME", help="the base image of a new Dockerfile")
    add("--command", metavar="LINE", help="the shell line that runs the analysis")
    add("--outputs", action="append", default=[], metavar="PATH", help="a committed file or folder to compare")
    add("--source", metavar="URL@COMMIT", help="the git repository from which CI and pre-commit get reprolint")


def run(arguments: argparse.Namespace) -> int:
    options = _options(arguments)
    target = "." if arguments.target is None else arguments.target
    root = Path(target)
    refusal = UsageError("`reprolint fix` changes files, so it needs a work tree or a plain folder on this computer.")
    if not root.is_dir() and (root.exists() or ":" in target[2:]):
        raise refusal
    file = destination(arguments.output, target, "patch", patch.is_ours)
    with open_snapshot(target) as snapshot:
        if snapshot.origin.kind not in ("work tree", "folder"):
            raise refusal
        plan = Plan(root.resolve(), snapshot)
        try:
            work_out(plan, options)
        except UnreadableError as error:
            raise UsageError(f"A file to be changed {error}, so nothing was changed.") from None
        if arguments.verify and not verify(plan, options):
            ending, plan.failed = "refused", True
        else:
            ending = "written" if arguments.write else "shown"
            _deliver(plan, arguments, file)
        is_short = sys.stderr.isatty() and not (arguments.verbose or arguments.diff)
        tell(summary(plan, style_for(None), ending, max(shutil.get_terminal_size().lines, 24) if is_short else None))
        for remark in remarks.on_folder(arguments.target, snapshot.origin.prefix):
            complain(remark)
    return int(plan.failed)


def _deliver(plan: Plan, arguments: argparse.Namespace, file: Destination | None) -> None:
    if arguments.write:
        patch.write(plan)
    elif file:
        if os.path.realpath(file.name) in (os.path.realpath(plan.root / path) for path in plan.files):
            raise UsageError(f"The patch changes {file.name} itself; name another file.")
        save(patch.as_patch(plan), file)
    elif not sys.stdout.isatty():
        emit_bytes(patch.as_patch(plan))
    elif arguments.diff:
        lines = patch.as_patch(plan).decode(errors="replace").splitlines()
        emit("".join(f"{printable(line.expandtabs())}\n" for line in [*lines, ""]))


def _options(arguments: argparse.Namespace) -> Options:
    only = tuple(name.strip() for names in arguments.only for name in names.split(","))
    for name in only:
        if name not in FIXES:
            raise UsageError(f'There is no fix "{name}"{did_you_mean(name, FIXES) or f"; there are {listed(FIXES)}."}')
    mirror, snapshots = os.environ.get(_MIRROR) or None, os.environ.get(_SNAPSHOTS) or None
    is_an_address = re.compile(r"https?://[\w.:/-]+").fullmatch
    checks = (
        ("--as-of", arguments.as_of, _is_a_day, "a date such as 2024-03-31, or `none`"),
        ("--python", arguments.python, re.compile(r"3\.[0-9]{1,2}").fullmatch, "a version such as 3.12"),
        ("--image", arguments.image, _is_an_image, "the name of an image, such as python:3.12"),
        ("--command", arguments.command, is_one_line, "one line of shell, with its quotes closed and no ${{"),
        ("--source", arguments.source, parse_source, "an https URL, an @ and a full commit id"),
        (_MIRROR, mirror, is_an_address, "a URL with no password in it"),
        (_SNAPSHOTS, snapshots, is_an_address, "a URL with no password in it"),
    )
    for name, value, is_valid, wanted in checks:
        if value is not None and not is_valid(value):
            raise UsageError(f"{name} must be {wanted}.")
    return Options(
        only=only or ("checksums",) * bool(arguments.refresh),
        cran_snapshots=snapshots and snapshots.rstrip("/"),
        refresh=tuple(arguments.refresh),
        online=arguments.online,
        offline=arguments.offline,
        unsafe=arguments.unsafe,
        as_of=arguments.as_of,
        python=arguments.python,
        image=arguments.image,
        hub_mirror=mirror,
        command=arguments.command,
        outputs=tuple(arguments.outputs),
        source=parse_source(arguments.source) if arguments.source else installed_from(),
        notify=complain,
    )


def _is_a_day(text: str) -> bool:
    try:
        return text == UNDATED or (date.fromisoformat(text).isoformat() == text and text >= "2000")
    except ValueError:
        return False


def _is_an_image(text: str) -> bool:
    return bool(re.fullmatch(r"[\w./:@-]+", text) and parse_reference(text))
