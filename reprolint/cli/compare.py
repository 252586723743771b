"""Compare regenerated outputs with a baseline. Numbers may differ within a tolerance, and a missing file fails."""

import argparse
from functools import partial
from pathlib import Path

from reprolint.cli.output import emit
from reprolint.compare import compare_file
from reprolint.compare.committed import commit_comparisons
from reprolint.compare.core.command import add_options, options_from
from reprolint.compare.core.folders import folder_comparisons
from reprolint.compare.core.judge import FormatError
from reprolint.compare.core.summary import any_differs, as_text
from reprolint.support.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="BASELINE and NEW, as files or folders; or see --rev")
    add("--rev", metavar="REV", help="compare each PATH with what this commit holds there, as in --rev HEAD results")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    paths, rev = arguments.paths, arguments.rev
    if rev is None and len(paths) != 2:
        raise UsageError("Give two paths, BASELINE and NEW, or `--rev HEAD` to compare paths with the last commit.")
    try:
        options = options_from(arguments)
        compare = partial(compare_file, options=options)
        comparisons = list(
            folder_comparisons(paths[0], paths[1], compare) if rev is None else commit_comparisons(rev, paths, compare)
        )
        differ = any_differs(comparisons)
    except OSError as error:
        raise UsageError(f"{error.filename or 'The baseline'} cannot be read: {error.strerror}.") from None
    except (ValueError, FormatError) as error:
        raise UsageError(str(error)) from None
    emit(as_text(comparisons, options.tolerance))
    return int(differ)
