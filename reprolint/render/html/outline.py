"""The findings of a page in the order in which a reader should act on them."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from reprolint.model.report import Report
from reprolint.model.results import Finding
from reprolint.model.terms import GATES, LEVELS, SEVERITIES, rank
from reprolint.render import summary

_MOST_STEPS = 3


class Topic(Struct, frozen=True):
    """The findings of one rule within a section, worst first."""

    anchor: str
    findings: list[Finding]

    @property
    def shared_remedy(self) -> str | None:
        remedies = {finding.remedy or finding.entry.remedy for finding in self.findings}
        return remedies.pop() if len(remedies) == 1 else None


class Section(Struct, frozen=True):
    id: str
    title: str
    lead: str
    topics: list[Topic]
    pressing: bool
    """It is shown unfolded, and gives the first steps."""

    @property
    def size(self) -> int:
        return sum(len(topic.findings) for topic in self.topics)


def sections(report: Report) -> list[Section]:
    """Each finding is in the first section that takes it."""
    goal = summary.next_level(report)
    new = set(report.change.new if report.change else ())
    breaches = set(report.policy.breaches if report.policy else ())
    errors = "Each is false or broken, or stands in the way of a level that was asked for."
    plan: list[tuple[str, str, str, Callable[[Finding], bool]]] = [
        ("new", "New in this change", "The earlier commit did not have these.", new.__contains__),
        ("required", "Required by the policy", "Each of these keeps the policy from being met.", breaches.__contains__),
        (
            "blockers",
            "What stops a clean copy",
            "Somebody who downloads the materials and runs them would be stopped at each of these.",
            lambda finding: report.preflight.stops_at(finding.rule, finding.location),
        ),
        ("errors", "Errors", errors, lambda finding: finding.severity == "error"),
        (
            "next",
            f"To reach {goal}",
            "These stand between the materials and the next level.",
            lambda finding: any(GATES[gate] == goal for gate in finding.blocked_gates),
        ),
        (
            "qualifying",
            "Behind the qualifiers",
            "These leave the level as it is, but are named wherever it is shown.",
            lambda finding: bool(finding.entry.qualifier),
        ),
        ("warnings", "Warnings", "Worth a look. None changes the level.", lambda each: each.severity == "warning"),
        ("later", "Further up", "Optional steps, and those towards higher levels.", lambda _: True),
    ]
    taken: dict[str, list[Finding]] = {id: [] for id, *_ in plan}
    for finding in sorted(report.findings, key=_order):
        taken[next(id for id, *_, takes in plan if takes(finding))].append(finding)
    return [
        Section(id, title, lead, _topics(id, taken[id]), pressing=id not in ("warnings", "later"))
        for id, title, lead, _ in plan
        if taken[id]
    ]


def by_severity(findings: Sequence[Finding]) -> list[Section]:
    groups = {f"{severity}s": [each for each in findings if each.severity == severity] for severity in SEVERITIES}
    return [Section(id, id.title(), "", _topics(id, group), pressing=True) for id, group in groups.items() if group]


def steps(sections: Iterable[Section]) -> list[Topic]:
    topics = [topic for section in sections if section.pressing for topic in section.topics]
    return ([topic for topic in topics if topic.findings[0].rule != "below-min-level"] or topics)[:_MOST_STEPS]


def _order(finding: Finding) -> tuple[int, bool, int]:
    """Worst first, then up the ladder. What is in the way of a required level says more than the bare shortfall."""
    rung = min((rank(GATES[gate]) for gate in finding.blocked_gates), default=len(LEVELS))
    return SEVERITIES.index(finding.severity or "note"), finding.rule == "below-min-level", rung


def _topics(section: str, findings: list[Finding]) -> list[Topic]:
    return [Topic(f"{section}-{same[0].rule}", same) for same in summary.by_rule(findings)]
