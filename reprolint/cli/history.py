"""List the commits at which the level changed, and why."""

import argparse
import sys
from collections.abc import Iterable, Sequence

from reprolint.auditing import Request
from reprolint.auditing.history import level_history
from reprolint.cli.output import chosen_format, destination, emit, format_name, style_for
from reprolint.render.history import FORMATS
from reprolint.snapshot import Commit
from reprolint.support.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="?", default=".", metavar="TARGET", help="a repository, a folder inside one, or a git URL")
    add("--rev", metavar="REV", help="end at this commit (default: HEAD)")
    add("--max-count", type=int, default=200, metavar="N", help="audit the last N commits (default: 200)")
    add("--strict", action="store_true", help="ignore the audited repository's waivers")
    add("--format", type=format_name, choices=FORMATS, help="the form of the list (default: by --output, or text)")
    add("--output", metavar="FILE", help="write the list to this file")


def run(arguments: argparse.Namespace) -> int:
    if not 0 < arguments.max_count < 10**9:
        raise UsageError("--max-count must be at least 1 and below a billion.")
    format = chosen_format(arguments, FORMATS)
    file = destination(arguments.output, arguments.target)
    request = Request(strict=arguments.strict)
    history = level_history(arguments.target, request, rev=arguments.rev, most=arguments.max_count, progress=_progress)
    emit(FORMATS[format](history, style_for(arguments.output)), file, format)
    return 0


def _progress(commits: Sequence[Commit]) -> Iterable[Commit]:
    if not sys.stderr.isatty():
        return commits
    from rich.console import Console
    from rich.progress import track

    return track(commits, "Auditing commits", console=Console(stderr=True), transient=True)
