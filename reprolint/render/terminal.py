"""The terminal report: which level, why not higher, and what to do next."""

from msgspec.structs import replace

from reprolint.model.policy import Item
from reprolint.model.preflight import Preflight
from reprolint.model.report import Change, Gate, Report
from reprolint.model.results import Finding
from reprolint.model.terms import language_name
from reprolint.model.wording import clipped, listed
from reprolint.render import Style, summary
from reprolint.render.page import Page

_RUNG_MARKS = {"held": ("✓", "green"), "next": ("✗", "red"), "ready": ("·", "green"), "later": ("·", "dim")}
_GATE_MARKS = {"pass": ("✓", "green"), "fail": ("✗", "red"), "unknown": ("?", "yellow")}
_REASON_COLUMN = 27
_SCREEN = 28
"""Lines."""


def render(report: Report, style: Style) -> str:
    for tight, few in ((False, False), (True, False), (True, True)):
        text = _drawn(report, style, tight=tight, few=few)
        if style.verbose or text.count("\n") <= _SCREEN:
            break
    return text


def _drawn(report: Report, style: Style, *, tight: bool, few: bool) -> str:
    """A tight report leaves out the marks of gates, and only names the layers that have no finding."""
    page, groups = Page(style), summary.grouped(report)
    page.heading(f"{summary.subject_name(report)}    {summary.headline(report)}")
    if report.outlook:
        page.row("", f"{summary.capitalised(report.outlook)}.")
    if report.policy:
        sentence = summary.capitalised(summary.policy_sentence(report.policy))
        page.row("", f"{sentence}.", text_colour="green" if report.policy.met else "red")
    for waiver in report.waivers:
        if waiver.changed or style.verbose:
            page.row("Waived: ", f"{waiver.location}  {summary.waiver_sentence(waiver)}", colour="yellow")
    if report.change:
        _change(page, report.change)
    if report.change and not style.verbose:
        groups = summary.grouped(replace(report, findings=report.old_findings))
    page.blank()
    _preflight(page, report.preflight, groups.blockers, few)
    _ladder(page, report, tight)
    # That the level is too low needs no remedy of its own where the steps up follow.
    errors = [
        replace(each, remedy=None) if each.rule == "below-min-level" and groups.next_rung else each
        for each in groups.errors
    ]
    _section(page, "Errors from before this change" if report.change and not style.verbose else "Errors", errors)
    _next_rung(page, report, groups.next_rung, few)
    _exposed(page, report, groups.exposures, tight)
    _section(page, "Warnings", groups.warnings, remedies=False)
    if style.verbose:
        _section(page, "Further up", groups.later)
        _outputs(page, report)
    _checklist(page, report.policy.checklist if report.policy else ())
    _footer(page, report)
    return str(page)


def _change(page: Page, change: Change) -> None:
    page.blank()
    sentence = summary.capitalised(summary.change_sentence(change))
    page.row("", f"{sentence}.", text_colour="red" if change.fails else "green")
    _section(page, "New in this change", list(change.new))
    if change.mended:
        page.heading("Mended")
        page.findings([replace(finding, remedy=None) for finding in change.mended])


def _preflight(page: Page, preflight: Preflight, blockers: list[Finding], few: bool) -> None:
    mark, colour = _GATE_MARKS[{"clear": "pass", "blocked": "fail", "unknown": "unknown"}[preflight.status]]
    reason = preflight.reason if page.style.verbose else clipped(preflight.reason, 2 * page.style.width)
    page.row(f"  {mark} Preflight {preflight.status}".ljust(_REASON_COLUMN), reason, colour=colour)
    if preflight.status == "unknown" and preflight.command:
        page.row(" " * _REASON_COLUMN, "→ `reprolint rerun` finds out by running it.", text_colour="dim")
    if preflight.command and page.style.verbose:
        page.row(" " * _REASON_COLUMN, f"the run is `{preflight.command}`", text_colour="dim")
    if blockers:
        page.findings(blockers, label="    ", few=few)
        page.blank()


def _checklist(page: Page, items: tuple[Item, ...]) -> None:
    if items:
        page.heading("The standard, rule by rule")
    for item in items:
        mark, colour = _GATE_MARKS[{"met": "pass", "not met": "fail"}.get(item.status, "unknown")]
        evidence = f" ({item.evidence})" * bool(item.evidence)
        page.row(f"  {mark} {item.number:>2} {item.status:<13}", item.asks + evidence, colour=colour)


def _outputs(page: Page, report: Report) -> None:
    if report.outputs:
        page.heading("Outputs, and the lines that write them")
    for output in report.outputs:
        page.row("  ", f"{output.path}  ← {summary.output_sentence(output)}")


def _ladder(page: Page, report: Report, tight: bool) -> None:
    for rung in summary.rungs(report):
        mark, colour = _RUNG_MARKS[rung.state]
        label = f"  {mark} {rung.id} {rung.name}".ljust(_REASON_COLUMN)
        if page.style.verbose:
            page.row(label, "", colour=colour)
            for gate in rung.gates:
                _gate(page, gate)
        else:
            room = page.style.width - _REASON_COLUMN
            page.row(label, ("ready: " if rung.state == "ready" else "") + _gist(report, rung, room), colour=colour)
            if rung.state == "next" and not tight and any(gate.status == "pass" for gate in rung.gates):
                page.row(" " * _REASON_COLUMN, _gate_marks(rung.gates), text_colour="dim")
        if rung.id == "L1":
            _locks(page, report, rung.reason)


def _gist(report: Report, rung: summary.Rung, room: int) -> str:
    """The kind of fault, where the case itself is listed below or would not fit."""
    if rung.state == "next" or (rung.state == "later" and len(rung.reason) > room):
        for finding in report.findings:
            if rung.reason.startswith(finding.message) and any(gate.id in finding.blocked_gates for gate in rung.gates):
                return _title(finding)
    return rung.reason


def _title(finding: Finding) -> str:
    title = finding.entry.title
    return title if title.startswith(("CI ", "Nix ", "GPU ")) else title[0].lower() + title[1:]


def _gate(page: Page, gate: Gate) -> None:
    mark, colour = _GATE_MARKS[gate.status]
    page.row(f"      {mark} {gate.id}".ljust(_REASON_COLUMN), gate.reason, colour=colour)


def _gate_marks(gates: tuple[Gate, ...]) -> str:
    return "  ".join(f"{_GATE_MARKS[gate.status][0]}{gate.id}" for gate in gates)


def _locks(page: Page, report: Report, said: str) -> None:
    indent = " " * _REASON_COLUMN
    if len(report.languages) > 1:
        for language in report.languages:
            page.row(indent, f"{language_name(language.id)}: {_gate_marks(language.gates)}", text_colour="dim")
    covered = {
        item.location.path: item.platforms for item in report.artifacts if item.role == "lock" and item.platforms
    }
    for path, platforms in covered.items():
        if listed(platforms) not in said:
            page.row(indent, f"{path} covers {listed(platforms)}", text_colour="dim")


def _section(page: Page, title: str, findings: list[Finding], *, remedies: bool = True) -> None:
    if findings:
        page.heading(title)
        page.findings(findings, remedies=remedies)


def _next_rung(page: Page, report: Report, findings: list[Finding], few: bool) -> None:
    heading = f"To reach {summary.next_level(report)}"
    if len(findings) == 1 and findings[0].rule in summary.SAID_BY_THE_TITLE and not page.style.verbose:
        page.heading(heading)
        page.row("  → ", findings[0].remedy or "", colour="green", tag=f"[{findings[0].rule}]")
    elif findings:
        page.heading(heading)
        page.findings(findings, few=few)


def _exposed(page: Page, report: Report, findings: list[Finding], tight: bool) -> None:
    if findings or page.style.verbose or any(layer.status in _IN_BRIEF for layer in report.layers):
        page.heading("Exposed")
    unexplained: dict[str, list[str]] = {}
    for layer in report.layers:
        label = f"  {layer.id:<16}"
        if own := [finding for finding in findings if finding.entry.layer == layer.id]:
            page.findings(own, label=label, remedies=False)
        elif page.style.verbose:
            page.row(label, f"{layer.status}: {layer.reason}")
        elif layer.status == "exposed" and layer.id not in _SECURED_BY_A_RUNG and not tight:
            page.row(label, f"{layer.evidence[0]}  {layer.reason}" if layer.evidence else layer.reason)
        elif layer.status in _IN_BRIEF:
            unexplained.setdefault(layer.status, []).append(layer.id)
    for status, words in _IN_BRIEF.items():
        if status in unexplained:
            page.row(f"  {words:<16}", ", ".join(unexplained[status]), colour="dim")


_SECURED_BY_A_RUNG = ("system", "runtime", "packages")
"""The ladder above has said why these are exposed."""
_IN_BRIEF = {"exposed": "not pinned", "partial": "partly pinned", "unknown": "not known"}


def _footer(page: Page, report: Report) -> None:
    all_shown = page.style.verbose or not report.findings
    counts = summary.tally(report.findings)
    page.blank()
    page.row("", counts + ("." if all_shown else ". --verbose shows all, with remedies."))
    if report.change and not report.has_errors and any(each.severity == "error" for each in report.findings):
        page.row("", "The change passes: it lowers no level and adds no error.")
