"""Audit a research repository without running it, and say what would take it one rung higher."""

import argparse

from reprolint.auditing.policy import load_policy
from reprolint.cli.output import chosen_format, destination, emit, format_name, style_for
from reprolint.cli.targets import add_target_arguments, audit_from
from reprolint.model.report import Report
from reprolint.model.terms import RUNGS
from reprolint.render import FORMATS, render


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target_arguments(parser)
    add = parser.add_argument
    add("--base", metavar="REV", help="compare with this commit, and fail only on a lower level or a new error")
    add("--min-level", type=str.upper, choices=RUNGS, help="a lower level is an error, with --base too")
    add("--require-preflight", action="store_true", help="what stops a clean copy is an error, with --base too")
    add("--policy", metavar="FILE", help="hold the target to a journal's policy, which it cannot waive")
    add("--format", type=format_name, choices=FORMATS, help="the form of the report (default: by --output, or text)")
    add("--output", metavar="FILE", help="write the report to this file")
    add("-v", "--verbose", action="store_true", help="show every gate, layer and finding")


def run(arguments: argparse.Namespace) -> int:
    return int(audit_and_print(arguments).has_errors)


def audit_and_print(arguments: argparse.Namespace) -> Report:
    format = chosen_format(arguments, FORMATS)
    file = destination(arguments.output, arguments.target)
    policy = None if arguments.policy is None else load_policy(arguments.policy)
    report = audit_from(arguments, arguments.min_level, arguments.base, policy, excerpts=format == "html")
    style = style_for(arguments.output, verbose=arguments.verbose)
    emit(render(report, format, style), file, format)
    return report
