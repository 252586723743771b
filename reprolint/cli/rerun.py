"""Run the study from a clean copy, in a sandbox, and say whether its results came back."""

import argparse
import posixpath
import sys
from pathlib import Path

from reprolint.cli.confinement import add_confinement, limits_from
from reprolint.cli.output import chosen_format, complain, destination, emit, format_name, style_for
from reprolint.compare.core.command import add_options, options_from
from reprolint.model.wording import listed
from reprolint.render.page import Page
from reprolint.rerun.model import ENGINES, Request
from reprolint.rerun.report import FORMATS, is_record, render
from reprolint.rerun.study import Rerun
from reprolint.snapshot import open_snapshot
from reprolint.support.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="?", default=".", metavar="TARGET", help="a folder, repository, zip or tar archive, or git URL")
    add("--rev", metavar="REV", help="run this commit, not the work tree")
    add("--command", metavar="TEXT", help="what to run, in place of what is found")
    add("--outputs", action="append", default=[], metavar="GLOB", help="what to compare; can be repeated")
    add("--twice", action="store_true", help="run twice, and tell the outputs that vary")
    add("--engine", type=str.lower, choices=ENGINES, default="auto", help="(default: auto)")
    add("--data", action="append", default=[], metavar="DIR[:PATH]", help="lay these data into the copy, read-only")
    add_confinement(parser)
    add("--dry-run", action="store_true", help="say what would be run and compared, and stop")
    add("--keep", type=Path, metavar="DIR", help="keep the copy, with its new outputs, in this new folder")
    add("--format", type=format_name, choices=FORMATS, help="the form of the report (default: by --output, or text)")
    add("--output", metavar="FILE", help="write the report to this file")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    format, request = chosen_format(arguments, FORMATS), _request(arguments)
    file = destination(arguments.output, arguments.target, "record of a re-run", is_record)
    with open_snapshot(arguments.target, rev=arguments.rev) as snapshot:
        is_on_disk = snapshot.origin.kind in ("work tree", "folder")
        rerun = Rerun(snapshot, Path(arguments.target).resolve() if is_on_disk else None, request)
        for blocker in rerun.blockers:
            complain(f"the run is likely to stop at {blocker.location}: {blocker.message}")
        if arguments.dry_run:
            emit(_plan(rerun))
            return 0
        result = rerun.carry_out(complain, sys.stderr)
    emit(render(result, format, style_for(arguments.output)), file, format)
    return int(result.outcome != "reproduced")


def _request(arguments: argparse.Namespace) -> Request:
    if (keep := arguments.keep) and keep.exists() and (not keep.is_dir() or any(keep.iterdir())):
        raise UsageError(f"{keep} exists already; give --keep a new or empty folder.")
    try:
        comparing = options_from(arguments)
    except ValueError as error:
        raise UsageError(str(error)) from None
    return Request(
        arguments.command,
        tuple(arguments.outputs),
        arguments.twice,
        arguments.engine,
        tuple(map(_data, arguments.data)),
        arguments.network,
        not arguments.no_sandbox,
        limits_from(arguments),
        keep,
        comparing,
    )


def _data(word: str) -> tuple[Path, str]:
    source, _, place = (word, "", "") if Path(word).exists() or ":" not in word else word.rpartition(":")
    if not (path := Path(source).resolve()).exists():
        raise UsageError(f"--data names {source}, which does not exist.")
    place = posixpath.normpath(place.replace("\\", "/") or path.name)
    if place.startswith(("/", "..")) or place == ".":
        raise UsageError(f'--data must lead to a place inside the study, as in --data "{source}:data/raw".')
    return path, place


def _plan(rerun: Rerun) -> str:
    page = Page(style_for(None))
    page.heading("Nothing was run. This is what would be.")
    page.row("  command   ", rerun.command)
    page.row("  engine    ", rerun.engine)
    page.row("  compares  ", listed(rerun.plan.outputs, 20) or "whatever committed file the run changes")
    if deleted := sorted({*rerun.plan.made_if_absent, *rerun.plan.aids}.difference(rerun.plan.outputs)):
        page.row("  remakes   ", listed(deleted, 20))
    if rerun.plan.not_run:
        page.row("  not run   ", listed(rerun.plan.not_run, 20))
    return str(page)
