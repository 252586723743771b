"""The level commit by commit, along the line of first parents."""

import os
from collections.abc import Callable, Iterable, Sequence

from reprolint.auditing.change import grade_of, unmet_gates
from reprolint.auditing.request import Request
from reprolint.auditing.single import audit_once
from reprolint.model.history import LevelHistory, Turn
from reprolint.model.report import Report
from reprolint.model.secrets import without_secrets
from reprolint.model.terms import QUALIFIERS, rank
from reprolint.project import Evidence
from reprolint.project.store import FactStore
from reprolint.snapshot import Commit, open_snapshot
from reprolint.support.errors import UsageError


def level_history(
    target: str | os.PathLike[str],
    request: Request,
    *,
    rev: str | None,
    most: int,
    progress: Callable[[Sequence[Commit]], Iterable[Commit]] = iter,
) -> LevelHistory:
    with open_snapshot(target, rev=rev) as snapshot:
        history, origin = snapshot.history, snapshot.origin
        if history is None or origin.commit is None:
            raise UsageError(f"A history needs a git repository with a commit, and {origin.name} is not one.")
        commits = history.log(origin.commit, *(["."] if origin.prefix else []), first_parent=True, most=most + 1)
        store, turns = FactStore(), []
        previous: Report | None = None
        for commit in progress(commits[:most][::-1]):
            report = audit_once(history.at(commit.id), request, Evidence(request.locator), store, past=True).report
            if previous is None or grade_of(previous) != grade_of(report):
                subject = without_secrets(commit.subject)
                turns.append(Turn(commit.id, commit.date, subject, grade_of(report), _why(previous, report)))
            previous = report
        complete = len(commits) <= most and not history.shallow
        return LevelHistory(origin.name, len(commits[:most]), complete, tuple(turns))


def _why(before: Report | None, after: Report) -> tuple[str, ...]:
    now, unmet = grade_of(after), unmet_gates(after)
    if before is None:
        return tuple(f"{gate.id}: {gate.reason}" for gate in unmet[:1])
    was = grade_of(before)
    if now.height < was.height:
        gates = [gate for gate in unmet if gate.rung == unmet[0].rung]
        gates = [gate for gate in gates if gate.status == "fail"] or gates
    else:
        gates = [after.gate(gate.id) for gate in unmet_gates(before) if rank(gate.rung) <= now.height]
    reasons = [f"{gate.id}: {gate.reason}" for gate in gates]
    for qualifier in now.qualifiers:
        if qualifier not in was.qualifiers:
            reasons.append(f"{QUALIFIERS[qualifier]}: {_cause(after, qualifier)}")
    return (*reasons, *(f"no longer: {QUALIFIERS[each]}" for each in was.qualifiers if each not in now.qualifiers))


def _cause(report: Report, qualifier: str) -> str:
    if qualifier == "waived":
        return "; ".join(waiver.what for waiver in report.waivers if waiver.changed)
    finding = next(finding for finding in report.findings if finding.entry.qualifier == qualifier)
    return f"{finding.location or ''} {finding.message}".strip()
