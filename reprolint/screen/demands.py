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
    excused: list[Finding]
    """What stops a clean copy, and the policy allows."""
    speaks_of_levels: bool


def demands(report: Report, criteria: Criteria) -> Demands:
    height = rank(criteria.required_level or "none")

    def is_required(finding: Finding) -> bool:
        return criteria.demanding and finding.severity == "error"

    stops: dict[object, int] = {(each.rule, each.location): at for at, each in enumerate(report.preflight.stopping)}
    excused = {(each.rule, each.location) for each in report.preflight.stopping if each.excused}
    has_no_ladder = bool(criteria.policy and criteria.policy.standard) and not criteria.required_level

    def order(finding: Finding) -> tuple[int, float]:
        """What stops the run comes first, since mending it may change what must be locked."""
        return stops.get((finding.rule, finding.location), len(stops)), _rung(finding)

    def advised(*groups: list[Finding]) -> list[Finding]:
        return [each for group in groups for each in group if each.rule != "below-min-level" and not is_required(each)]

    required = sorted((f for f in report.findings if f.rule != "below-min-level" and is_required(f)), key=order)
    explained = {GATES[gate] for finding in required for gate in finding.blocked_gates}
    unmet = [gate for gate in report.gates if gate.status != "pass" and rank(gate.rung) <= height]
    unshown = {gate.rung: gate for gate in reversed(unmet) if gate.rung not in explained}
    met = rank(report.level) >= height and not required and (report.policy is None or report.policy.met)
    groups = grouped(report)
    advice = advised(groups.blockers, groups.errors, groups.exposures, groups.warnings)
    if has_no_ladder:
        asked = (
            each for each in advice if each.entry.family in ("standard", "preflight") or each.rule == "unseeded-rng"
        )
        advice = sorted(asked, key=lambda each: each.entry.family != "standard")
    return Demands(
        outcome="audited" if not criteria.demanding else "met" if met else "not met",
        required=required,
        unshown=[unshown[rung] for rung in sorted(unshown)],
        next_rung=[] if has_no_ladder else advised(groups.next_rung),
        advice=[each for each in advice if (each.rule, each.location) not in excused],
        excused=[each for each in groups.blockers if (each.rule, each.location) in excused],
        speaks_of_levels=not has_no_ladder,
    )


def _rung(finding: Finding) -> float:
    return min((rank(GATES[gate]) for gate in finding.blocked_gates), default=float("inf"))
