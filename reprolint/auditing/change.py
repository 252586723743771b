"""What a change did: two audits, neither of which looks at runs, and their difference."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.auditing.matching import renames, unmatched
from reprolint.auditing.request import Request
from reprolint.auditing.single import Audit, audit_once
from reprolint.ladder import settled, worst_first
from reprolint.model.location import Location
from reprolint.model.report import Change, Gate, Grade, Report
from reprolint.model.results import Finding
from reprolint.model.terms import rank
from reprolint.model.wording import listed
from reprolint.project import Evidence, Project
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
    if waived := list(_new_waivers(before, after, moved)):
        # What a new waiver hides has not been mended.
        gone = set(difference(audit_once(snapshot, replace(request, strict=True), unobserved, store))[0])
        mended = [finding for finding in mended if finding in gone]
    if eased := list(_lower_minimum(before, after)):
        demanded = before.project.settings.min_level or "none"
        mended = [
            each for each in mended if each.rule != "below-min-level" or rank(after.report.level) >= rank(demanded)
        ]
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


def _lower_minimum(before: Audit, after: Audit) -> Iterator[Finding]:
    was, now = before.project.settings.min_level, after.project.settings.min_level
    if was and rank(now or "none") < rank(was):
        message = f"min-level falls from {was} to {now}" if now else f"min-level was {was} and is no longer set"
        yield Finding("min-level-lowered", message, _setting(after.project, "min-level"), subject=was)


def _new_waivers(before: Audit, after: Audit, moved: dict[str, str]) -> Iterator[Finding]:
    was, now = before.project.settings, after.project.settings
    added = [("ignore", rule) for rule in now.ignore if rule not in was.ignore]
    added += [("exclude", pattern) for pattern in now.exclude if pattern not in was.exclude and pattern[:1] != "!"]
    added += [("environment", now.environment)] if now.environment and now.environment != was.environment else []
    for key, value in added:
        message = f"the settings now have `{key}` {value}"
        yield Finding("waiver-added", message, _setting(after.project, key), subject=f"{key} {value}")
    if any(pattern[:1] == "!" and pattern not in now.exclude for pattern in was.exclude) and now.exclude:
        yield Finding("waiver-added", "`exclude` has lost an exception", _setting(after.project, "exclude"))
    comments = [
        (waiver.what, moved.get(waiver.location.path, waiver.location.path))
        for waiver in before.report.waivers
        if waiver.location and waiver.location != was.source
    ]
    for waiver in after.report.waivers:
        if waiver.location is None or waiver.location == now.source:
            continue
        if (waiver.what, waiver.location.path) in comments:
            comments.remove((waiver.what, waiver.location.path))
        else:
            effect = f", which changes {listed(waiver.changed)}" if waiver.changed else ""
            yield Finding("waiver-added", f"a comment now says to {waiver.what}{effect}", waiver.location)


def _setting(project: Project, key: str) -> Location | None:
    source = project.settings.source
    if source is None:
        return None
    lines = enumerate((project.text(source.path) or "").split("\n"), 1)
    found = (number for number, line in lines if number >= (source.line or 1) and line.strip(" \t\"'").startswith(key))
    return Location(source.path, next(found, source.line))
