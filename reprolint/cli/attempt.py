"""Record a re-run of a paper so that others can verify it, and publish the reports."""

import argparse
import re
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from typing import Any, NoReturn

from reprolint import audit
from reprolint.attempts import Json, recording, running, words
from reprolint.attempts.imprint import Imprint
from reprolint.attempts.outcome import derive
from reprolint.attempts.plan import DATA, RESULTS, PlanError, data_events, read_plan
from reprolint.attempts.quotes import checked_against
from reprolint.attempts.release import WithheldError, release_of
from reprolint.attempts.state import Attempt
from reprolint.attempts.store import BUNDLE, REPORTS
from reprolint.attempts.terminal import summary
from reprolint.attempts.verification import Verification, verify
from reprolint.attempts.writer import Writer
from reprolint.cli.confinement import add_confinement, limits_from
from reprolint.cli.output import complain, emit, style_for
from reprolint.cli.parsing import Parser
from reprolint.model.wording import counted, listed
from reprolint.render.escaping import json_text
from reprolint.render.page import Page
from reprolint.rerun.copies import make_copy
from reprolint.rerun.model import Request
from reprolint.snapshot import open_snapshot
from reprolint.support.errors import UsageError
from reprolint.support.writing import unused

_STATEMENTS = {
    "note": ("a remark, which changes no verdict", False),
    "deviation": ("a departure from the paper's set-up, with any tracked files that you changed", False),
    "withdrawal": ("take back a claim; if it was sealed, the attempt is then incomplete", True),
    "untested": ("leave a claim untested for budget", True),
    "not-attemptable": ("declare that no attempt can be made, as without code or data", False),
    "qualifier": ("a qualifier of your own, which travels with the outcome", False),
}
"""What each is, and whether it is about one claim."""


class _Action(Parser):
    def error(self, message: str) -> NoReturn:
        hint = "; the command goes after --" if self.prog.endswith(" run") else ""
        super().error(message + hint)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """argparse would drop a `--` that belongs to the user's command."""
        if not self.prog.endswith(" run"):
            return super().parse_known_args(args, namespace)
        cut = args.index("--") if "--" in args else len(args)
        parsed, unknown = super().parse_known_args(args[:cut], namespace)
        parsed.command = args[cut + 1 :]
        if unknown or not parsed.command:
            self.error(f"{unknown[0]} is not understood" if unknown else "there is nothing to run")
        return parsed, unknown


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION", parser_class=_Action)

    def action(name: str, work: Callable[[argparse.Namespace], int], **more: Any) -> argparse.ArgumentParser:
        own = actions.add_parser(name, help=work.__doc__, description=work.__doc__, allow_abbrev=False, **more)
        own.set_defaults(work=work)
        if name in ("start", "run", "add", "finish"):
            own.add_argument("attempt", metavar="ATTEMPT", help="the attempt's folder")
            _add_actor(own, None)
        return own

    add = action("start", _start).add_argument
    add("--plan", required=True, metavar="FILE", help="a plan or a claim manifest")
    add("--archive", type=Path, metavar="FILE", help="unpack the study from this zip or tar archive, into a new folder")
    add("--results", metavar="FILE", help=f"where a manifest's run writes its results (default: {RESULTS})")
    add("--data-dir", metavar="DIR", help=f"where a manifest's datasets are, to be hashed (default: {DATA})")
    add("--paper", type=Path, metavar="FILE", help="check the quoted sources against this PDF, Word or text file")
    add("--legacy", action="store_true", help="import an attempt that was made with no sealed plan")
    own = action("run", _run, usage="%(prog)s ATTEMPT [OPTIONS] -- COMMAND...")
    own.add_argument("--keep", action="append", default=[], metavar="GLOB", help="also store these files of the run")
    add_confinement(own)
    add = own.add_mutually_exclusive_group().add_argument
    add("--claim", action="append", metavar="ID", help="score only this claim; can be repeated")
    add("--diagnostic", dest="claim", action="store_const", const=[], help="log the run, and score nothing")
    _additions(action("add", _add))
    action("finish", _finish)
    add = action("verify", _verify).add_argument
    add("attempt", metavar="ATTEMPT", help="the attempt's folder, or its bundle")
    add("--head", type=_hash, metavar="HASH", help="the head hash, from a source that you trust")
    add("--format", type=str.lower, choices=("text", "json"), default="text", help="(default: text)")
    add = action("ledger", _ledger).add_argument
    add("attempts", metavar="FOLDER", help="the folder that holds the attempts")
    add("--output", required=True, metavar="SITE", help="a new folder, or an earlier ledger to replace")
    add("--publisher", type=_text, default=Imprint().publisher, metavar="NAME", help="who is to be cited for it")
    add("--url", type=_address, default="", metavar="URL", help="where it will be served, for the feed and the badges")
    add("--licence", type=_licence, default="", metavar="ID", help="the SPDX id of its licence, such as CC-BY-4.0")
    action("serve", _serve).add_argument("site", metavar="SITE", help="a folder that `attempt ledger` built")


def _add_actor(parser: argparse.ArgumentParser, default: str | None) -> None:
    parser.add_argument("--actor", type=_text, default=default, metavar="NAME", help="who does this, for the report")


def _additions(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(required=True, dest="kind", metavar="KIND")
    for kind, (about, is_of_a_claim) in _STATEMENTS.items():
        add = kinds.add_parser(kind, help=about, description=about, allow_abbrev=False).add_argument
        if is_of_a_claim:
            add("claim", metavar="CLAIM")
        add("text", type=_text, metavar="REASON" if is_of_a_claim else "TEXT")
        if kind == "deviation":
            add("--impact", required=True, type=str.lower, choices=("none", "minor", "material"))
    add = kinds.add_parser("claim", help="register the further claims of a plan", allow_abbrev=False).add_argument
    add("plan", metavar="PLAN", help="the plan, with the new claims added")
    value = kinds.add_parser("value", help="pick a value that no rule found", allow_abbrev=False)
    # argparse would take -1e-3 for an option.
    value._negative_number_matcher = re.compile(r"-\.?\d")
    add = value.add_argument
    add("claim", metavar="CLAIM")
    add("value", metavar="NUMBER", help="with every digit that was printed")
    add("reason", type=_text, metavar="REASON")
    add("--run", type=int, metavar="N", help="the run whose output holds it")
    add("--file", metavar="FILE", help="the output that holds it")
    add("--line", type=int, metavar="N", help="the line that holds it")
    add("--by-eye", action="store_true", help="it was read from a figure, and no line holds it")
    add("--earlier", action="store_true", help="the imported value came from the earlier commit")
    for own in kinds.choices.values():
        _add_actor(own, argparse.SUPPRESS)


def _text(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("it is empty")
    return text.strip()


def _address(text: str) -> str:
    if text and not re.fullmatch(r"https?://[\w.:-]+(/[\w./~%-]*)?", text):
        raise argparse.ArgumentTypeError("it must be an address such as https://example.org/ledger")
    return text and f"{text.rstrip('/')}/"


def _licence(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9.+-]*", text):
        raise argparse.ArgumentTypeError("it must be an SPDX id, such as CC-BY-4.0 or CC0-1.0")
    return text


def _hash(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", digits := text.strip().lower().removeprefix("sha256:")):
        raise argparse.ArgumentTypeError("a head hash has 64 hex digits, and all are needed")
    return digits


def run(arguments: argparse.Namespace) -> int:
    try:
        return int(arguments.work(arguments))
    except PlanError as error:
        for finding in error.findings:
            complain(f"{finding.location}: {finding.message}" + (f"  → {finding.remedy}" if finding.remedy else ""))
        raise
    except OSError as error:
        raise UsageError(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.") from None


def _plan(path: str, results: str | None = None) -> Json:
    plan, warnings = read_plan(path, results)
    for finding in warnings:
        complain(f"warning: {finding.location}: {finding.message}")
    return plan


def _ladder(commit: str | None) -> Json | None:
    """Strict, since a checker does not take the repository's waivers on trust."""
    try:
        return audit(".", rev=commit, strict=True).to_dict()
    except UsageError as error:
        complain(f"warning: no ladder report is recorded. {error}")
        return None


def _start(arguments: argparse.Namespace) -> int:
    """Seal a plan, in the study's folder."""
    plan, source = _plan(arguments.plan, arguments.results), str(Path(arguments.plan).absolute())
    folder, data_dir = Path(arguments.attempt), arguments.data_dir
    quoted = [("note", {"text": checked_against(plan, arguments.paper)})] if arguments.paper else []
    if arguments.archive:
        folder, data_dir = folder.absolute(), data_dir and str(Path(data_dir).absolute())
    writer, study = Writer(folder, arguments.actor), _unpacked(arguments.archive) if arguments.archive else Path()
    with chdir(study):
        events = [*quoted, *data_events(source, data_dir)]
        attempt = recording.start(writer, plan, source, _ladder, sealed=not arguments.legacy)
    for kind, data in events:
        recording.add(writer, kind, data)
    report, page = derive(attempt), Page(style_for(None))
    claims = f"{counted(len(attempt.claims), 'claim')} ({report['headline']['total']} headline)"
    page.heading(f"{'Sealed' if attempt.sealed else 'Imported'} {claims} as attempt {attempt.id}")
    if report["code"]:
        page.row("  code    ", report["code"]["commit"])
    if report["ladder"]:
        page.row("  ladder  ", words.ladder(report["ladder"]))
    page.row("  seal    ", attempt.head)
    for kind, data in events:
        if kind != "qualifier":
            page.row("  inputs  ", data["text"], colour="red" if kind == "deviation" else "")
    if arguments.archive:
        page.row("", f"The study is in {study}. Go there to run it.")
    emit(str(page))
    return 0


def _unpacked(archive: Path) -> Path:
    folder = unused(Path(archive.name.partition(".")[0] or "study"))
    with open_snapshot(archive) as snapshot:
        make_copy(snapshot, folder, None)
    return folder


def _run(arguments: argparse.Namespace) -> int:
    """Run a command, store its output, and extract values by the sealed rules."""
    writer = Writer.of(arguments.attempt, arguments.actor)
    confinement = Request(network=arguments.network, sandbox=not arguments.no_sandbox, limits=limits_from(arguments))
    attempt = running.run(writer, arguments.command, arguments.claim, arguments.keep, confinement)
    report, end = derive(attempt), attempt.events[-1]["data"]
    last = report["runs"][-1]
    scores = "" if last["code"] and last["status"] == 0 else "; it is not scored"
    complain(f"run {last['run']} {words.ending(last)}{scores}.")
    for claim in report["claims"]:
        if claim["id"] in end["values"]:
            value = claim["values"][-1]
            verb = "matches" if value["matches"] else "misses"
            complain(f"{claim['id']}: {value['value']} {verb} {claim['published']} ({words.tolerance(claim)})")
        elif claim["id"] in end["gaps"]:
            complain(f"{claim['id']}: no value, since {end['gaps'][claim['id']]}")
    if last["changed_in_run"]:
        complain(f"warning: {listed(last['changed_in_run'], 3)} changed during the run.")
    return 130 if last["status"] is None else int(last["status"] != 0)


def _add(arguments: argparse.Namespace) -> int:
    """Log a deviation, note, withdrawal, late claim or picked value."""
    writer, given = Writer.of(arguments.attempt, arguments.actor), vars(arguments)
    attempt: Attempt
    if arguments.kind == "claim":
        attempt = recording.add_claims(writer, _plan(arguments.plan))
    elif arguments.kind == "value":
        where = {key: given[key] for key in ("run", "file", "line", "by_eye", "earlier")}
        attempt = recording.add_value(writer, arguments.claim, arguments.value, arguments.reason, **where)
    else:
        data: Json = {key: given[key] for key in ("claim", "text", "impact") if key in given}
        attempt = recording.add(writer, arguments.kind, data)
    page = Page(style_for(None))
    page.row("", f"Logged as event {len(attempt.events)}.")
    if files := attempt.events[-1]["data"].get("files"):
        page.row("", f"It covers the changes to {listed(files, 8)}.")
    emit(str(page))
    return 0


def _finish(arguments: argparse.Namespace) -> int:
    """Close the log, and write the report and the evidence bundle."""
    checked = recording.finish(Writer.of(arguments.attempt, arguments.actor))
    page = summary(checked, Page(style_for(None)))
    page.blank()
    wrote = f"Wrote {listed([*REPORTS, BUNDLE])} in {arguments.attempt}. Keep the head hash elsewhere too."
    page.row("", "No report was written. Restore these files and finish again." if checked.faults else wrote)
    emit(str(page))
    return int(bool(checked.faults))


def _verify(arguments: argparse.Namespace) -> int:
    """Check the log and the artifacts, and derive the report again."""
    checked = verify(path := Path(arguments.attempt), arguments.head)
    limits = [words.DOES_NOT_SHOW]
    if arguments.head is None:
        limits.append("No --head was given, so a record that was rewritten as a whole would pass too.")
    if checked.other_layout and not checked.faults:
        limits.append(
            f"This release would lay out {listed(checked.other_layout)} differently, so that is shown only to be "
            f"unchanged since the attempt was finished. Go by {REPORTS[0]}, which was derived again."
        )
    if arguments.format == "json":
        verdict = {"verification_version": 1, "verified": not checked.faults, "faults": checked.faults}
        emit(json_text(verdict | {"shows": words.SHOWS, "limits": limits, "report": checked.report}))
        return int(bool(checked.faults))
    page = summary(checked, Page(style_for(None)))
    if not checked.faults:
        if path.is_dir() and checked.attempt and checked.attempt.finished:
            page.row("  ledger     ", _standing(path, checked))
        page.heading("Verified")
        page.row("", " ".join([words.SHOWS, *limits]))
    emit(str(page))
    return int(bool(checked.faults))


def _standing(folder: Path, checked: Verification) -> str:
    try:
        return f"may be listed from {release_of(folder, checked).day}"
    except WithheldError as reason:
        return f"not listed, since {reason}"


def _ledger(arguments: argparse.Namespace) -> int:
    """Build the site and the data files of the released attempts."""
    from reprolint.attempts.ledger import TamperedError, build

    imprint = Imprint(arguments.publisher, arguments.url, arguments.licence)
    try:
        ledger, withdrawn = build(Path(arguments.attempts), Path(arguments.output), imprint)
    except TamperedError as error:
        complain(str(error))
        return 1
    for why in withdrawn:
        complain(f"warning: a published report was taken off the site: {why}.")
    page = Page(style_for(None))
    reports = counted(sum(len(paper["attempts"]) for paper in ledger["papers"]), "report")
    page.row("", f"{reports} on {counted(len(ledger['papers']), 'paper')}: {Path(arguments.output, 'index.html')}")
    if ledger["unreleased"]:
        page.row("", f"Not released: {counted(ledger['unreleased'], 'attempt')}. `attempt verify` on one says why.")
    if ledger["unverified"]:
        page.row("", f"Of those, {ledger['unverified']} with a release record failed verification.")
    emit(str(page))
    return int(bool(ledger["unverified"]))


def _serve(arguments: argparse.Namespace) -> int:
    """Answer questions on a built ledger over MCP, read-only."""
    from reprolint.attempts.answers import Ledger

    try:
        from reprolint.attempts.server import serve
    except ImportError:
        raise UsageError("`attempt serve` needs the `mcp` extra, which `pip install 'mcp>=2.4,<3'` adds.") from None
    serve(Ledger(Path(arguments.site)))
    return 0
