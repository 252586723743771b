"""What a new version of the materials has mended, what remains, and what is new."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from reprolint.model.report import Report
from reprolint.model.results import Finding
from reprolint.model.secrets import without_secrets
from reprolint.screen.demands import Demands
from reprolint.screen.fingerprints import materials_of
from reprolint.screen.model import Edition, Job, Point


class Revision(Struct, frozen=True):
    mended: list[Point]
    remains: list[Point]
    new: list[Point]


def edition_of(job: Job, report: Report, asked: Demands) -> Edition:
    groups = {"required": asked.required, "allowed": asked.excused, "advice": [*asked.next_rung, *asked.advice]}
    points = {each.id: _point(each, standing) for standing, group in reversed(groups.items()) for each in group}
    known = {each.id: each for each in (job.earlier.points if job.earlier else ())}
    points |= {id: replace(known[id], standing="dismissed") for id in job.dismissed if id in known}
    criteria = hashlib.sha256(ascii(replace(job.criteria, version="", rerun=False)).encode()).hexdigest()
    now = Edition(
        materials_of(job.submission, report),
        criteria,
        tuple(sorted(points.values(), key=lambda each: each.standing != "required")),
    )
    # Under other requirements, a difference would not be the authors' doing.
    if job.earlier is None or job.earlier.criteria != criteria:
        return now
    return replace(now, before=job.earlier.before if job.earlier.materials == now.materials else job.earlier.points)


def _point(finding: Finding, standing: Any) -> Point:
    return Point(finding.id, standing, finding.rule, str(finding.location or ""), without_secrets(finding.message))


def revision_of(edition: Edition, standings: tuple[str, ...] = ("required", "advice")) -> Revision | None:
    if edition.before is None:
        return None
    before = [each for each in edition.before if each.standing in standings]
    present = [each for each in edition.points if each.standing in standings]
    old, new = _apart(present, edition.before)
    return Revision(_apart(before, edition.points)[1], old, new)


def _apart(points: Sequence[Point], others: Sequence[Point]) -> tuple[list[Point], list[Point]]:
    """Those that are among the others too, perhaps in a file that has moved, and the rest."""
    ids, own_ids = {each.id for each in others}, {each.id for each in points}
    moved = Counter((each.rule, each.message) for each in others if each.id not in own_ids)
    lasting, rest = list[Point](), list[Point]()
    for each in points:
        has_moved = each.id not in ids and moved[each.rule, each.message] > 0
        moved[each.rule, each.message] -= has_moved
        (lasting if has_moved or each.id in ids else rest).append(each)
    return lasting, rest
