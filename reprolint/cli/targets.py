"""The arguments that say what to audit and how, for every command that makes an audit."""

import argparse

from reprolint.auditing import Request, audit_target
from reprolint.cli import remarks
from reprolint.cli.output import complain
from reprolint.model.policy import Policy
from reprolint.model.report import Report


def add_target_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("target", nargs="?", metavar="TARGET", help="a folder, repository, zip or tar archive, or git URL")
    add("--rev", metavar="REV", help="audit this commit, not the work tree")
    add("--staged", action="store_true", help="audit the index, not the work tree")
    add("--strict", action="store_true", help="ignore the audited repository's waivers")
    add("--locator", metavar="URL", help="the DOI or URL under which a folder or archive is deposited")
    add("--runs", metavar="FILE", help="CI runs, as saved by --save-runs or from GitHub's API")
    add("--online", action="store_true", help="ask GitHub or GitLab for the CI runs")
    add("--save-runs", metavar="FILE", help="with --online, keep the runs for a later --runs")
    add("--no-cache", action="store_true", help="neither read nor write the cache")


def audit_from(
    arguments: argparse.Namespace,
    min_level: str | None = None,
    base: str | None = None,
    policy: Policy | None = None,
    *,
    excerpts: bool = False,
) -> Report:
    request = Request(
        min_level=min_level,
        strict=arguments.strict,
        locator=arguments.locator,
        runs=arguments.runs,
        base=base,
        online=arguments.online,
        save_runs=arguments.save_runs,
        notify=complain,
        policy=policy,
        excerpts=excerpts,
        cache=not arguments.no_cache,
        require_preflight=getattr(arguments, "require_preflight", False),
    )
    target = "." if arguments.target is None else arguments.target
    report = audit_target(target, request, rev=arguments.rev, staged=arguments.staged)
    for remark in remarks.on_audit(arguments.target, report):
        complain(remark)
    return report
