"""What a change did: two audits, neither of which looks at runs, and their difference."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.auditing.loosening import lower_minimum, narrower_checks, new_waivers
from reprolint.auditing.matching import renames, unmatched
from reprolint.auditing.request import Request
from reprolint.auditing.single import Audit, audit_once
from reprolint.checks.guard import Guarded
from reprolint.ladder import settled, worst_first
from reprolint.model.report import Change, Gate, Grade, Report
from reprolint.model.results import Finding
from reprolint.model.terms import rank
from reprolint.project import Evidence
from reprolint.project.store import FactStore
from reprolint.snapshot.base import Snapshot
from reprolint.support.errors import UsageError

_NOT_OF_THE_FILES = ("dirty-tree", "runs-from-file")


def audit_change(snapshot: Snapshot, base: str, request: Request, evidence: Evidence, store: FactStore) -> Report:
    commit, earlier = _base(snapshot, base)
    unobserved = replace(evidence, runs=None)
    after = audit_once(snapshot, request, unobserved, store)
    before = audit_once(earlier, request, unobserved, store, past=True)
    if not earlier.entries:
        before = replace(before, report=replace(before.report, level="none", findings=()))
    report = audit_once(snapshot, request, evidence, store).report if evidence.runs else after.report
    moved = renames(before, after)

    def difference(later: Audit) -> tuple[list[Finding], list[Finding]]:
        return unmatched(_comparable(before.report), _comparable(later.report), before.project, later.project, moved)

    mended, new = difference(after)
    # A wider fault hides a narrower one: with no lock, nothing is missing from it.
    wider = {frozenset(each.blocked_gates) for each in new}
    mended = [
        each for each in mended if not (each.blocked_gates and any(gates > set(each.blocked_gates) for gates in wider))
    ]
    if waived := list(new_waivers(before, after, moved)):
        # What a new waiver hides has not been mended.
        gone = set(difference(audit_once(snapshot, replace(request, strict=True), unobserved, store))[0])
        mended = [finding for finding in mended if finding in gone]
    if eased := list(lower_minimum(before, after)):
        demanded = before.project.settings.min_level or "none"
        mended = [
            each for each in mended if each.rule != "below-min-level" or rank(after.report.level) >= rank(demanded)
        ]
    narrowed = Guarded(lambda _: narrower_checks(before, after, moved), "the changed settings")(after.project)
    eased += [each for each in narrowed if isinstance(each, Finding)]
    own = settled([*_lower_level(before.report, after.report), *waived, *eased], policy=request.policy)
    # A run can settle what the files left in doubt, and it can reword a finding.
    shown = {(finding.rule, finding.location, finding.subject): finding for finding in report.findings}
    same = set(report.findings)
    kept = (each if each in same else shown.get((each.rule, each.location, each.subject)) for each in new)
    brought = worst_first([*own, *filter(None, kept)])
    change = Change(commit, grade_of(before.report), grade_of(after.report), brought, tuple(mended))
    report = replace(report, findings=worst_first([*own, *report.findings]), change=change)
    return replace(
        report, change=replace(change, new=worst_first([*brought, *_inexcusable(report, request, evidence)]))
    )


def _inexcusable(report: Report, request: Request, evidence: Evidence) -> Iterator[Finding]:
    """Errors that count although the base had them too: what the caller demands, and a run that L3 needs."""
    lacks_only_a_run = evidence.runs is not None and report.change is not None and report.change.after.verifiable
    is_short = request.min_level is not None and rank(report.level) < rank(request.min_level)
    for finding in report.old_findings:
        if finding.rule == "below-min-level":
            yield from [finding] if is_short or lacks_only_a_run else ()
        elif (request.require_preflight and report.preflight.stops_at(finding.rule, finding.location)) or (
            lacks_only_a_run and finding.severity == "error" and "observed" in finding.blocked_gates
        ):
            yield finding


def grade_of(report: Report) -> Grade:
    """Of an audit that looked at no runs."""
    qualifiers = tuple(qualifier for qualifier in report.qualifiers if qualifier not in _NOT_OF_THE_FILES)
    return Grade(report.level, qualifiers, not unmet_gates(report), report.preflight.status)


def unmet_gates(report: Report) -> list[Gate]:
    """The gates that the files could pass and do not, lowest first."""
    elsewhere = any(finding.rule == "run-of-other-files" and finding.blocked_gates for finding in report.findings)
    return [gate for gate in report.gates if gate.status != "pass" and (gate.id != "observed" or elsewhere)]


def _base(snapshot: Snapshot, revision: str) -> tuple[str, Snapshot]:
    history, origin = snapshot.history, snapshot.origin
    if history is None:
        raise UsageError(f"--base needs a git repository, and {origin.name} is not part of one.")
    commit = history.resolve(revision)
    if commit is None and history.shallow:
        raise UsageError(
            f"The base '{revision}' is not in this shallow clone; fetch it, or check out the whole history "
            "(`fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab)."
        )
    if commit is None:
        base, dots, changed = re.sub(r"\.{3}", "..", revision).partition("..")
        end = f"; give `--base {base} --rev {changed or 'HEAD'}`." if base and dots else history.near(revision) or "."
        raise UsageError(f"The base '{revision}' is no commit, branch or tag of this repository{end}")
    # What the base branch has gained since the change left it is not the change's doing.
    fork = history.merge_base(commit, origin.commit) if origin.commit else None
    if fork and not (fork == origin.commit and origin.kind == "commit"):
        commit = fork
    return commit, history.at(commit)


def _comparable(report: Report) -> list[Finding]:
    only_unobserved = not unmet_gates(report)
    return [
        finding
        for finding in report.findings
        if finding.rule != "run-not-seen"
        and finding.entry.qualifier not in _NOT_OF_THE_FILES
        and not (finding.rule == "below-min-level" and only_unobserved)
    ]


def _lower_level(before: Report, after: Report) -> Iterator[Finding]:
    if grade_of(after).height < grade_of(before).height:
        gate = unmet_gates(after)[0]
        loss = f"the level falls from {before.level} to {after.level}"
        if before.level == after.level:
            loss = "a run can no longer earn L3"
        yield Finding("level-lowered", f"{loss}: {gate.reason}", next(iter(gate.evidence), None), subject=gate.id)
