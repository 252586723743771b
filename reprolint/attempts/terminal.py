"""An attempt's standing, for a terminal."""

from reprolint.attempts import words
from reprolint.attempts.outcome import NOT_VERIFIED
from reprolint.attempts.verification import Verification
from reprolint.render.page import Page

_MARKS = {"good": ("✓", "green"), "warn": ("✓", "yellow"), "bad": ("✗", "red"), "quiet": ("·", "dim")}


def summary(checked: Verification, page: Page) -> Page:
    report = checked.report
    page.heading(words.verdict(report) if report else NOT_VERIFIED)
    if report:
        page.row("", report["reason"])
    page.blank()
    for fault in checked.faults:
        page.row("  ✗ ", fault, colour="red")
    if not report or checked.faults:
        return page
    for claim in report["claims"]:
        mark, colour = _MARKS[words.tone(claim["result"])]
        values = f": {claim['observed']} against {claim['published']} ({words.tolerance(claim)})"
        page.row(f"  {mark} ", f"{claim['id']} {claim['result']}{values if claim['observed'] else ''}", colour=colour)
        for remark in claim["remarks"]:
            page.row("    ", remark)
    for qualifier in words.caveats(report):
        page.row("  ! ", f"{qualifier['name']}. {qualifier['detail']}", colour="yellow")
    for deviation in report["deviations"]:
        page.row("  · ", f"deviation, impact {deviation['impact']}: {deviation['text']}", colour="dim")
    page.blank()
    for key in ("assurance", "attempt", "head"):
        page.row(f"  {key:<11}", report[key])
    return page
