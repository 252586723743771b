"""What a plan changes, what that gains, and what is left to do."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from reprolint.fix.plan import Plan, Remaining, passed
from reprolint.model.report import Grade, Report
from reprolint.model.terms import GATES
from reprolint.model.wording import clipped, counted
from reprolint.render import Style
from reprolint.render.page import Page
from reprolint.render.summary import by_rule, grade_name

_MOST_OF_A_RULE = 3
_ENDINGS = {
    "written": "Wrote {}.",
    "shown": "Add --write to apply this, or --diff to see each line.",
    "refused": "Nothing was written. Without --verify, it would be.",
}
_ADVISES_ITSELF = re.compile(r" `reprolint fix[^`]*` writes one\.")


def summary(plan: Plan, style: Style, ending: str, height: int | None = None) -> str:
    """Given the `height` of a screen, each list is cut until the whole fits."""
    pages = (_page(plan, style, ending, most) for most in (None, 8, 5, 3, 2))
    return next((page for page in pages if not height or page.count("\n") < height), None) or _page(
        plan, style, ending, 1
    )


def _page(plan: Plan, style: Style, ending: str, most: int | None) -> str:
    page = Page(style)
    if plan.changes:
        page.heading("Changed" if ending == "written" else "Would change")
    for change in plan.changes:
        page.row("  + ", change if most is None else clipped(change, (style.width - 4) * min(most, 3)), colour="green")
    if plan.cautions:
        page.heading("Take care")
    for caution in plan.cautions[:most]:
        page.row("  ! ", caution, colour="yellow")
    blockers = list(_blockers(plan))
    # What keeps the level down comes first.
    urgent = [each for each, blocks in blockers if blocks]
    if remaining := [*urgent, *plan.remaining, *(each for each, blocks in blockers if not blocks)]:
        page.heading("Left to do")
    for each, following in zip_longest(remaining[:most], remaining[:most][1:]):
        page.row("  · ", f"{each.location}  {each.what}" if each.location else each.what)
        if not following or following.how != each.how:
            page.row("      → ", each.how, colour="green")
    if most and (hidden := len(plan.cautions[most:]) + len(remaining[most:])):
        page.row("  ", f"--verbose shows {hidden} more.")
    page.heading(_gain(plan))
    if plan.verdict:
        page.row("", plan.verdict)
    if plan.files:
        page.row("", _ENDINGS[ending].format(counted(len(plan.files), "file")))
    if _grade(plan.report).verifiable:
        page.row("", "L3 takes a run that passes: push, then run `reprolint check --online`.")
    return str(page)


def _gain(plan: Plan) -> str:
    is_cleared = plan.before.preflight.status == "blocked" and plan.report.preflight.status == "clear"
    return "Nothing is then seen to stop a clean copy. " * is_cleared + _level(plan)


def _level(plan: Plan) -> str:
    before, after = (grade_name(_grade(report)) for report in (plan.before, plan.report))
    if plan.report.level == "none":
        return "Nothing to change. " * (not plan.files) + "There is no level until the files are in git or deposited."
    if not plan.files:
        return f"Nothing to change. The level is {after}."
    if _grade(plan.before).height == _grade(plan.report).height:
        return f"The level stays at {after}."
    return f"Once committed, the level goes from {before} to {after}."


def _grade(report: Report) -> Grade:
    qualifiers = tuple(each for each in report.qualifiers if each != "dirty-tree")
    return Grade(report.level, qualifiers, passed(report) >= GATES.keys() - {"observed"})


def _blockers(plan: Plan) -> Iterator[tuple[Remaining, bool]]:
    """What stands before the next rung, errors, and what qualifies the level, unless a fix has spoken of it.

    Each comes with whether it blocks a gate.
    """
    unmet = next((rung for gate, rung in GATES.items() if gate not in passed(plan.report) and rung != "L0"), None)
    findings = [
        finding
        for finding in plan.report.findings
        if finding.rule not in ("run-not-seen", "below-min-level")
        and not any(each.speaks_for(finding) for each in plan.remaining)
        and (
            {GATES[gate] for gate in finding.blocked_gates} & {"L0", unmet}
            or finding.severity == "error"
            or (finding.severity == "warning" and plan.report.preflight.stops_at(finding.rule, finding.location))
            or finding.entry.qualifier in ("unseeded-rng", "unchecksummed-data")
        )
    ]
    for same in by_rule(findings):
        shown = same[:_MOST_OF_A_RULE]
        for finding in shown:
            more = f" (and {len(same) - len(shown)} more like it)" if finding is shown[-1] is not same[-1] else ""
            how = _ADVISES_ITSELF.sub("", finding.remedy or finding.entry.remedy)
            yield Remaining(finding.message + more, how, finding.location), bool(finding.blocked_gates)
