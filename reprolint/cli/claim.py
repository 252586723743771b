"""Draft a claim manifest, re-run it, and compare the results with what was published."""

import argparse
import json
import os
import shlex
import subprocess
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from reprolint.auditing.destination import Destination
from reprolint.cli.confinement import add_confinement, limits_from
from reprolint.cli.output import complain, destination, emit, style_for
from reprolint.cli.parsing import expanded
from reprolint.model.wording import counted, listed, printable
from reprolint.records.calibration import ENOUGH_RUNS, calibrate
from reprolint.records.comparing import Run, compare
from reprolint.records.container import container_command
from reprolint.records.disk import open_record
from reprolint.records.document import Node, dumps
from reprolint.records.inputs import code_fault, verify_datasets
from reprolint.render.escaping import defused
from reprolint.render.page import Page
from reprolint.rerun.model import ENGINES, Request
from reprolint.snapshot.folder import checkout_around
from reprolint.support.errors import UsageError

_OUTCOMES = {
    "reproduced": "every target matches",
    "not_reproduced": "under the published specification, not every target matches",
    "input_mismatch": "the inputs are not the ones that the manifest pins",
    "spec_issue": "the run gave no results that can be compared",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, work: Callable[[argparse.Namespace], int], *, manifest: bool = True) -> Callable[..., Any]:
        own = actions.add_parser(name, help=work.__doc__, description=work.__doc__, allow_abbrev=False)
        own.set_defaults(work=work)
        if manifest:
            own.add_argument("manifest", metavar="MANIFEST")
        return own.add_argument

    add = action("init", _init, manifest=False)
    add("folder", nargs="?", default=".", metavar="FOLDER", help="the study (default: this folder)")
    add("--image", metavar="NAME@DIGEST", help="the image in which the analysis runs")
    add("--data-dir", metavar="DIR", help="list this folder's files, not those that the audit finds")
    add("--output", metavar="FILE", help="write the draft to this new file")
    add = action("draft", _draft, manifest=False)
    add("kind", type=str.lower, choices=("codecheck", "replication"))
    add("source", type=Path, metavar="RUN", help="what `rerun --format json` wrote, or an attempt's folder or bundle")
    add("--output", metavar="FILE", help="write the draft to this new file")

    add = action("verify-inputs", _verify_inputs)
    add("--data-dir", required=True, metavar="DIR", help="the folder that holds the datasets")
    add = action("command", _command)
    add("--image", required=True, metavar="NAME@DIGEST", help="the image, which a manifest gives only the digest of")
    add("--data-dir", default="data", metavar="DIR", help="the datasets (default: data)")
    add("--out-dir", default="out", metavar="DIR", help="an empty folder for the results (default: out)")
    add("--code-dir", metavar="DIR", help="the checkout (default: the repository around this folder)")
    add = action("compare", _compare)
    add("--results", required=True, metavar="FILE", help="the results.json that the run wrote")
    add("--data-dir", metavar="DIR", help="also check the datasets in this folder")
    add("--code-dir", metavar="DIR", help="also check that this checkout is the pinned commit")
    add("--image", metavar="NAME@DIGEST", help="also check that this, the image of the run, is the pinned one")
    _add_record_options(add)
    add = action("run", _run)
    add("--image", metavar="NAME@DIGEST", help="the image, which a manifest gives only the digest of")
    add("--engine", type=str.lower, choices=ENGINES, default="auto", help="(default: auto)")
    add("--data-dir", default="data", metavar="DIR", help="the datasets (default: data)")
    add("--code-dir", metavar="DIR", help="the checkout (default: the repository around this folder)")
    add("--dry-run", action="store_true", help="check the inputs, and stop before the run")
    add_confinement(actions.choices["run"])
    _add_record_options(add)
    add = action("calibrate", _calibrate, manifest=False)
    add("runs", nargs="+", metavar="RUN", help="two or more run records of one manifest")


def _add_record_options(add: Callable[..., Any]) -> None:
    add("--output", metavar="FILE", help="write a run record to this file")
    add("--job-id", default="local", metavar="ID", help="the run's name in the record (default: local)")
    add("--role", choices=("runner", "challenger"), default="runner", help="for the record (default: runner)")


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.work(arguments)
    return status


def _init(arguments: argparse.Namespace) -> int:
    """Draft a manifest from an audit."""
    from reprolint.auditing.draft import draft_manifest

    if arguments.output and os.path.lexists(arguments.output):
        raise UsageError(f"{arguments.output} exists already; name a new file.")
    file = destination(arguments.output, arguments.folder, "draft", lambda _: False)
    draft, remarks = draft_manifest(arguments.folder, image=arguments.image, data=arguments.data_dir)
    emit(dumps(draft) + "\n", file, "json")
    unknown = [key for key, value in draft.items() for key in _nulls(key, value)]
    for remark in (*remarks, f"Fill in {listed(dict.fromkeys(unknown))}, then run `reprolint validate`."):
        complain(remark)
    return 0


def _draft(arguments: argparse.Namespace) -> int:
    """Draft a codecheck.yml or a replication record from a re-run or an attempt."""
    from reprolint.attempts import drafts

    if arguments.output and os.path.lexists(arguments.output):
        raise UsageError(f"{arguments.output} exists already; name a new file.")
    file = destination(arguments.output, None, "draft", lambda _: False)
    draft, gap = {"codecheck": (drafts.codecheck, "TODO"), "replication": (drafts.replication, "null")}[arguments.kind]
    emit(draft(drafts.check_in(arguments.source)), file, "json")
    complain(f"Fill in each {gap}, then run `reprolint validate`.")
    return 0


def _nulls(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (each for key, item in value.items() for each in _nulls(f"{name}.{key}", item))
    elif value is None or (isinstance(value, list) and any(any(_nulls(name, item)) for item in value)):
        yield name


def _verify_inputs(arguments: argparse.Namespace) -> int:
    """Check the datasets against their hashes."""
    datasets = verify_datasets(open_record(arguments.manifest, "manifest").root, arguments.data_dir)
    page = Page(style_for(None))
    for each in datasets:
        label, colour = ("  ✗ ", "red") if each.fault else ("  ✓ ", "green")
        page.row(label, f"{each.name} {each.fault or 'matches'}", colour=colour)
    faulty = sum(each.fault is not None for each in datasets)
    outcome = "input_mismatch: " if faulty else ""
    page.heading(f"{outcome}{len(datasets) - faulty} of {counted(len(datasets), 'dataset')} verified")
    emit(str(page))
    return int(faulty > 0)


def _command(arguments: argparse.Namespace) -> int:
    """Print the container command that re-runs a manifest."""
    manifest, here = open_record(arguments.manifest, "manifest").root, Path.cwd()
    around = checkout_around(here) or here
    code, data, out = Path(arguments.code_dir or around), Path(arguments.data_dir), Path(arguments.out_dir)
    words = container_command(manifest, arguments.image, code=code, data=data, out=out)
    emit((subprocess.list2cmdline if os.name == "nt" else shlex.join)(words) + "\n")
    for folder in (code, data, out):
        if not folder.is_dir():
            complain(f"Make the folder {folder}{os.sep} before you run the command.")
    if any(out.glob("*")):
        complain(f"Empty {out}{os.sep} first, or an old result could pass for a new one.")
    if code.is_dir() and (fault := code_fault(manifest, str(code))):
        complain(f"This would not run the pinned code: {fault}.")
    if seconds := manifest["environment"]["timeout_seconds"].number:
        complain(f"The manifest allows the run {seconds} seconds. To stop it then, put `timeout {seconds}` in front.")
    return 0


def _record_file(arguments: argparse.Namespace, manifest: Node) -> Destination | None:
    if not arguments.job_id:
        raise UsageError("--job-id is empty; give the run a name.")
    same_run = {"claim_id": manifest["claim_id"].raw, "job_id": arguments.job_id, "role": arguments.role}
    return destination(arguments.output, arguments.code_dir, "record of this job", partial(_holds, same_run))


def _run(arguments: argparse.Namespace) -> int:
    """Check the inputs, run the entrypoint in a sandbox, and compare the results."""
    from reprolint.rerun.claim import run_claim

    manifest, here = open_record(arguments.manifest, "manifest").root, Path.cwd()
    file, code = _record_file(arguments, manifest), Path(arguments.code_dir or checkout_around(here) or here)
    request = Request(
        engine=arguments.engine,
        network=arguments.network,
        sandbox=not arguments.no_sandbox,
        limits=limits_from(arguments),
    )
    run = run_claim(manifest, code, Path(arguments.data_dir), arguments.image, request, complain, dry=arguments.dry_run)
    return _tell(run, arguments, file) if run else 0


def _compare(arguments: argparse.Namespace) -> int:
    """Compare a run's results with the published values."""
    manifest = open_record(arguments.manifest, "manifest").root
    file = _record_file(arguments, manifest)
    if os.path.isdir(arguments.results):  # noqa: PTH112
        raise UsageError(
            f"--results needs the file, such as {Path(arguments.results, 'results.json')}, not its folder."
        )
    run = compare(manifest, arguments.results, data=arguments.data_dir, code=arguments.code_dir, image=arguments.image)
    return _tell(run, arguments, file)


def _tell(run: Run, arguments: argparse.Namespace, file: Destination | None) -> int:
    if output := arguments.output:
        emit(dumps(run.record(arguments.job_id, arguments.role)) + "\n", file, "json")
    page = Page(style_for(None))
    rows = [
        ("✓" if target.matches(value) else "✗", target.name, target.published, target.tolerance)
        + (("no value", "") if value is None else (value, f"{target.difference(value):+}"))
        for target, value in run.values
    ]
    _table(page, ("", "target", "published", "+/-", "re-run", "difference"), rows)
    for fault in run.faults:
        page.row("  ✗ ", fault, colour="red")
    page.heading(f"{run.outcome}: {_OUTCOMES[run.outcome]}")
    for remark in run.remarks:
        page.row("", f"{remark[0].upper()}{remark[1:]}.")
    if run.unchecked and run.values and not run.remarks:
        flags = (f"the {name} (--{name}{'' if name == 'image' else '-dir'})" for name in run.unchecked)
        page.row("", f"Not checked against the manifest: {listed(flags)}.")
    if output != "-":
        emit(str(page))
    return int(run.outcome != "reproduced")


def _holds(fields: dict[str, Any], text: str) -> bool:
    try:
        record = json.loads(text)
        return all(record[key] == value for key, value in fields.items())
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def _calibrate(arguments: argparse.Namespace) -> int:
    """Show how far re-runs of one manifest vary."""
    runs = [open_record(path, "run") for path in expanded(arguments.runs)]
    spreads, count = calibrate(runs), len(runs)
    page, rows = Page(style_for(None)), []
    for each in spreads:
        values = [value for value in each.values if value is not None]
        extent = " to ".join(map(str, sorted({min(values), max(values)}))) if values else "no value"
        suggested = "" if each.suggestion is None else each.suggestion
        rows.append((each.target.name, each.verdict, f"{each.matches}/{count}", each.target, extent, suggested))
    _table(page, ("target", "verdict", "match", "published", "re-runs", "suggested"), rows)
    page.blank()
    page.row("", "The suggested tolerance is absolute, and twice the largest deviation. It is evidence only.")
    verdicts = {each.verdict for each in spreads}
    if "stable_miss" in verdicts:
        page.row("", "Where every run misses, a wider tolerance would be fitted to the outcome.")
    if count < ENOUGH_RUNS:
        page.row("warning: ", f"{count} runs say little of the spread; use {ENOUGH_RUNS} or more.", colour="yellow")
    if "unstable" in verdicts:
        page.heading("spec_issue: re-runs of the same manifest disagree on whether a target matches")
    emit(str(page))
    return int("unstable" in verdicts)


def _table(page: Page, heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(str(cell)) for cell in row] for row in (heads, *rows)] if rows else []
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        page.verbatim("  ", defused("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))))
