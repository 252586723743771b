"""One audit from end to end: open the target, gather the evidence of runs, audit, compare with a base."""

import os
from pathlib import Path

from reprolint.auditing.request import Request, evidence_for
from reprolint.auditing.single import audit_once
from reprolint.model.report import Report
from reprolint.project import Evidence
from reprolint.project.store import FactStore
from reprolint.snapshot import open_snapshot
from reprolint.snapshot.base import Snapshot
from reprolint.support.errors import UsageError

__all__ = ["Request", "audit_snapshot", "audit_target"]


def audit_target(
    target: str | os.PathLike[str],
    request: Request,
    *,
    rev: str | None = None,
    staged: bool = False,
    alone: bool = False,
) -> Report:
    if rev is not None and staged:
        raise UsageError("--rev and --staged name different things to audit; give one of them.")
    request.refuse_runs_inside(target)
    with open_snapshot(target, rev=rev, staged=staged, alone=alone) as snapshot:
        if not request.cache:
            return audit_snapshot(snapshot, request)
        return _audit_with_cache(Path(os.path.realpath(target)), snapshot, request)


def _audit_with_cache(target: Path, snapshot: Snapshot, request: Request) -> Report:
    from reprolint.cache import cached_facts
    from reprolint.cache.folder import open_folder

    folder = open_folder(outside=(target, *target.parents)[snapshot.origin.prefix.count("/")])
    if folder is None:
        return audit_snapshot(snapshot, request)
    with cached_facts(folder, str(target)) as store:
        return audit_snapshot(snapshot, request, store)


def audit_snapshot(snapshot: Snapshot, request: Request, store: FactStore | None = None) -> Report:
    if not request.online:
        return _audit(snapshot, request, evidence_for(request), store)
    from reprolint.auditing.saving import save_runs
    from reprolint.remote.forges import runs_online

    source = runs_online(snapshot.origin.remote)
    report = _audit(snapshot, request, Evidence(request.locator, source), store)
    if request.save_runs is not None:
        save_runs(source, request.save_runs, request.notify)
    return report


def _audit(snapshot: Snapshot, request: Request, evidence: Evidence, store: FactStore | None) -> Report:
    if request.base is None:
        report = audit_once(snapshot, request, evidence, store).report
    else:
        from reprolint.auditing.change import audit_change

        report = audit_change(snapshot, request.base, request, evidence, store or FactStore())
    if not request.excerpts:
        return report
    from reprolint.auditing.excerpts import with_excerpts

    return with_excerpts(report, snapshot)
