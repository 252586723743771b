"""The entries of .pre-commit-hooks.yaml. pre-commit shows what a hook prints only when it fails."""

import sys
from collections.abc import Sequence

from reprolint.cli import check, guarded
from reprolint.cli.parsing import Parser
from reprolint.model.report import Report
from reprolint.support.collector import whole_process


def audit(words: Sequence[str]) -> int:
    """`reprolint check --staged`, except that a minimum of L3 does not ask for a run of a commit yet to be made."""
    parser = Parser(prog="reprolint", allow_abbrev=False)
    check.add_arguments(parser)
    report = check.audit_and_print(parser.parse_args(["--staged", *words]))
    return int(report.has_errors and not _lacks_only_a_run(report))


def _lacks_only_a_run(report: Report) -> bool:
    errors = {finding.rule for finding in report.findings if finding.severity == "error"}
    unmet = [gate.id for gate in report.gates if gate.status != "pass"]
    return unmet == ["observed"] and errors == {"below-min-level", "run-not-seen"}


def validate(paths: Sequence[str]) -> int:
    """`reprolint validate` on those of the files that are records, by their contents or by their neighbours."""
    from reprolint.auditing.validate import records_among
    from reprolint.cli import main

    records = records_among(paths)
    return main(["validate", "--", *records]) if records else 0


if __name__ == "__main__":
    with whole_process():
        sys.exit(guarded(lambda: {"audit": audit, "validate": validate}[sys.argv[1]](sys.argv[2:])))
