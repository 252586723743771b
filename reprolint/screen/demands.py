"""Sorts a report's findings into what is required and what is advice."""

from msgspec import Struct

from reprolint.model.report import Gate, Report
from reprolint.model.results import Finding
from reprolint.model.terms import GATES, rank
from reprolint.render.summary import grouped
from reprolint.screen.model import Criteria


class Demands(Struct, frozen=True):
    outcome: str
    required: list[Finding]
    unshown: list[Gate]
    """For each required rung that no finding stands in the way of, the gate that keeps it from holding."""
    next_rung: list[Finding]
    """Advice that would raise the level."""
    advice: list[Finding]


def demands(report: Report, criteria: Criteria) -> Demands:
    height = rank(criteria.required_level or "none")
    breaches = {(each.rule, each.location, each.message) for each in report.policy.breaches} if report.policy else ()

    def is_required(finding: Finding) -> bool:
        return (finding.rule, finding.location, finding.message) in breaches or _rung(finding) <= height

    def advised(*groups: list[Finding]) -> list[Finding]:
        return [each for group in groups for each in group if each.rule != "below-min-level" and not is_required(each)]

    required = sorted((f for f in report.findings if f.rule != "below-min-level" and is_required(f)), key=_rung)
    explained = {GATES[gate] for finding in required for gate in finding.blocked_gates}
    unmet = [gate for gate in report.gates if gate.status != "pass" and rank(gate.rung) <= height]
    unshown = {gate.rung: gate for gate in reversed(unmet) if gate.rung not in explained}
    met = rank(report.level) >= height and (report.policy is None or report.policy.met)
    groups = grouped(report)
    return Demands(
        outcome="audited" if not criteria.demanding else "met" if met else "not met",
        required=required,
        unshown=[unshown[rung] for rung in sorted(unshown)],
        next_rung=advised(groups.next_rung),
        advice=advised(groups.blockers, groups.errors, groups.exposures, groups.warnings),
    )


def _rung(finding: Finding) -> float:
    return min((rank(GATES[gate]) for gate in finding.blocked_gates), default=float("inf"))
