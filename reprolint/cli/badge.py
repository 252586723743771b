"""Draw the level and its qualifiers as a badge."""

import argparse

from reprolint.cli.output import chosen_format, destination, emit
from reprolint.cli.targets import add_target_arguments, audit_from
from reprolint.render.badge import FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target_arguments(parser)
    add = parser.add_argument
    add(
        "--format", type=str.lower, choices=FORMATS, help="json is a shields.io endpoint (default: by --output, or svg)"
    )
    add("--output", metavar="FILE", help="write the badge to this file")


def run(arguments: argparse.Namespace) -> int:
    format = chosen_format(arguments, FORMATS, "svg")
    file = destination(arguments.output, arguments.target)
    emit(FORMATS[format](audit_from(arguments)), file, format)
    return 0
