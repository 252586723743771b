"""What every format for people shows, and in which groups."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolint.model.policy import Compliance
from reprolint.model.preflight import Output, Preflight
from reprolint.model.report import Change, Gate, Grade, Report, Waiver
from reprolint.model.results import Finding
from reprolint.model.terms import GATES, LEVELS, QUALIFIERS, RUNGS, SEVERITIES, rank
from reprolint.model.wording import counted, listed

RungState = Literal["held", "next", "ready", "later"]
"""`ready`: its gates pass, but a rung below does not hold."""
SAID_BY_THE_TITLE = ("no-environment", "no-ci-job")
"""Rules whose findings have no place and no particulars."""


class Rung(Struct, frozen=True):
    id: str
    name: str
    state: RungState
    reason: str
    gates: tuple[Gate, ...]


class Groups(Struct, frozen=True):
    """Each finding is in exactly one of these."""

    blockers: list[Finding]
    """What stops a clean copy, in the order of the run."""
    errors: list[Finding]
    """Those that do not stand in the way of the next rung."""
    next_rung: list[Finding]
    exposures: list[Finding]
    warnings: list[Finding]
    later: list[Finding]


def level_name(level: str) -> str:
    return f"{level} {RUNGS[level]}" if level in RUNGS else "no level"


def headline(report: Report | Grade) -> str:
    """The level with its qualifiers, which go wherever it goes."""
    return level_name(report.level) + (f" ({qualifier_names(report)})" if report.qualifiers else "")


def qualifier_names(report: Report | Grade) -> str:
    return ", ".join(QUALIFIERS.get(qualifier, qualifier) for qualifier in report.qualifiers)


def subject_name(report: Report) -> str:
    subject = report.subject
    name = f"{subject.name} @ {subject.commit[:7]}" if subject.commit else subject.name
    return f"{name}, staged" if subject.kind == "index" else name


def next_level(report: Report) -> str | None:
    return None if report.level == LEVELS[-1] else LEVELS[rank(report.level) + 1]


def rungs(report: Report) -> list[Rung]:
    return [_rung(report, id, tuple(gate for gate in report.gates if gate.rung == id)) for id in RUNGS]


_TELLING_GATE = {"L0": "versioned", "L1": "in-step", "L2": "pinned", "L3": "observed"}
"""The gate whose reason speaks for a rung that holds."""


def _rung(report: Report, id: str, gates: tuple[Gate, ...]) -> Rung:
    unmet = sorted((gate for gate in gates if gate.status != "pass"), key=lambda gate: gate.status != "fail")
    state: RungState = "later" if unmet else "ready"
    if rank(id) <= rank(report.level):
        state = "held"
    elif id == next_level(report):
        state = "next"
    return Rung(id, RUNGS[id], state, (unmet[0] if unmet else report.gate(_TELLING_GATE[id])).reason, gates)


def grouped(report: Report) -> Groups:
    groups = Groups([], [], [], [], [], [])
    # A run shows nothing while the job has faults of its own, so asking for one waits.
    awaited = "run-not-seen" if any(gate.status != "pass" and gate.id != "observed" for gate in report.gates) else None
    stops: dict[object, int] = {(each.rule, each.location): at for at, each in enumerate(report.preflight.stopping)}
    for finding in report.findings:
        if (finding.rule, finding.location) in stops:
            groups.blockers.append(finding)
        elif finding.rule != awaited and any(GATES[gate] == next_level(report) for gate in finding.blocked_gates):
            groups.next_rung.append(finding)
        elif finding.severity == "error":
            groups.errors.append(finding)
        elif finding.severity == "note":
            groups.later.append(finding)
        elif finding.entry.gates or finding.entry.family.startswith(
            ("source", "records", "policy", "preflight", "standard")
        ):
            groups.warnings.append(finding)
        else:
            groups.exposures.append(finding)
    groups.blockers.sort(key=lambda each: stops[each.rule, each.location])
    return groups


def preflight_sentence(preflight: Preflight) -> str:
    doubt = "whether a clean copy gets to the end is not known: " * (preflight.status == "unknown")
    return doubt + preflight.reason + "; `reprolint rerun` finds out by running it" * bool(doubt and preflight.command)


def output_sentence(output: Output) -> str:
    state = "compared in CI" if output.compared else "committed" if output.committed else "not committed"
    return f"{listed(map(str, output.written_by), 3)} ({state})"


def by_rule(findings: Iterable[Finding]) -> list[list[Finding]]:
    rules: dict[str, list[Finding]] = {}
    for finding in findings:
        rules.setdefault(finding.rule, []).append(finding)
    return list(rules.values())


def waiver_sentence(waiver: Waiver) -> str:
    effect = f"changes {listed(waiver.changed)}" if waiver.changed else "changes no gate"
    return f"{waiver.what}: {effect}" + (f" ({waiver.reason})" if waiver.reason else "")


def policy_sentence(policy: Compliance) -> str:
    return f'the policy "{policy.name}" is ' + ("met" if policy.met else f"not met: {'; '.join(policy.reasons)}")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def tally(findings: Iterable[Finding]) -> str:
    severities = [finding.severity for finding in findings]
    return ", ".join(counted(severities.count(severity), severity) for severity in SEVERITIES)


def grade_name(grade: Grade) -> str:
    return headline(grade) + (" with verification configured" if grade.verifiable else "")


def _quoted(text: str) -> str:
    return f'"{text}"'


def change_sentence(change: Change) -> str:
    before, after = grade_name(change.before), grade_name(change.after)
    level = f"{'falls' if change.after.height < change.before.height else 'rises'} from {before} to {after}"
    is_same = change.after.height == change.before.height
    if is_same:
        level = f"stays at {grade_name(replace(change.after, qualifiers=()))}"
    if change.after.verifiable:
        level += " (runs are not compared)"
    for verb, one, other in (("gains", change.after, change.before), ("loses", change.before, change.after)):
        if is_same and (own := [QUALIFIERS.get(each, each) for each in one.qualifiers if each not in other.qualifiers]):
            level += f", and {verb} the qualifier{'s' * (len(own) > 1)} {listed(map(_quoted, own))}"
    if (was := change.before.preflight) != (now := change.after.preflight):
        level += f", and the preflight goes from {was} to {now}"
    counts = f"{counted(len(change.new), 'new finding')}, {len(change.mended):,} mended"
    return f"since {change.base[:7]}, the level {level}: {counts}"
