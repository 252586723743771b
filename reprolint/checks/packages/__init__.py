"""L1: the packages of each language are locked, completely and in step with the code."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.checks.packages.clones import check_scripts_of_clones
from reprolint.checks.packages.coverage import Judged, judged
from reprolint.checks.packages.declared import declared_paths
from reprolint.checks.packages.fetched import check_fetched_scripts
from reprolint.checks.packages.programs import check_bridges, check_programs
from reprolint.checks.packages.stata import check_search_path
from reprolint.checks.packages.steps import check_steps, step_verdicts
from reprolint.checks.packages.summary import artifacts, layer, package_uses, verdicts
from reprolint.checks.packages.uncovered import check_side_code, check_unanalysed, check_unlocked, check_unreadable
from reprolint.facts.locks import Lock
from reprolint.model.results import Finding, Result
from reprolint.project import Project
from reprolint.project.paths import name_of

_SUPERSEDED = re.compile(r"(?i)[-_.](old|bak|backup|legacy|prev(ious)?|orig(inal)?|deprecated)\d*\.\w+$")


def check(project: Project) -> Iterator[Result]:
    groups = judged(project)
    findings = [
        *(finding for group in groups for finding in group.findings),
        *check_unlocked(project, groups),
        *_reconstructed(groups),
        *check_steps(project, groups),
        *check_unreadable(project),
        *check_unanalysed(project),
        *_about_other_locks(project, groups),
        *check_side_code(project),
        *check_programs(project, groups),
        *check_bridges(project, groups),
        *check_search_path(project),
        *check_scripts_of_clones(project),
        *(check_fetched_scripts(project) if any(group.candidate or group.nothing_to_pin for group in groups) else ()),
    ]
    for finding in findings:
        if finding.rule in ("lock-broken", "lock-unreadable"):
            project.problems.pop(finding.subject, None)
    yield from findings
    yield from verdicts(project, groups)
    yield from step_verdicts(project)
    yield from package_uses(project, groups)
    yield from artifacts(project, groups)
    yield layer(project, groups, findings)


def _reconstructed(groups: tuple[Judged, ...]) -> Iterator[Finding]:
    for place in dict.fromkeys(group.candidate.lock.reconstructed for group in groups if group.candidate):
        if place:
            message = "these versions were worked out afterwards, and may not be those that ran the analysis"
            yield Finding("reconstructed-lock", message, place, subject=place.path)


def _about_other_locks(project: Project, groups: tuple[Judged, ...]) -> Iterator[Finding]:
    """A lock that does not count only warns, once for each rule."""
    counted = {path for group in groups if group.candidate for path in group.candidate.paths}
    counted |= declared_paths(project)
    reported = {(finding.rule, finding.location) for group in groups for finding in group.findings}
    by_rule: dict[tuple[str, str], dict[str, Finding]] = defaultdict(dict)
    for group in groups:
        for other in group.others:
            if other.candidate is None or other.candidate.path in counted:
                continue
            if other.candidate.lock.closure == "requested" and _is_locked_by_conda(group):
                # People keep the typed list to write the lock from.
                continue
            if group.candidate and _was_made_from(group.candidate.lock, other.candidate.lock):
                continue
            for finding in other.findings:
                if _is_worth_a_warning(finding, other) and (finding.rule, finding.location) not in reported:
                    by_rule[other.candidate.path, finding.rule].setdefault(finding.subject, finding)
    for found in by_rule.values():
        first, *rest = found.values()
        more = f" (and {len(rest)} more)" if rest else ""
        related = tuple(finding.location for finding in rest if finding.location)
        yield replace(first, message=first.message + more, related=related, advisory=True)


def _was_made_from(lock: Lock, other: Lock) -> bool:
    """A reconstructed lock, or a file of constraints, gives the versions that a typed list leaves open."""
    is_typed = other.closure == "listed" or other.tool == "conda"
    return is_typed and bool(lock.reconstructed or "constraints" in name_of(lock.location.path))


def _is_locked_by_conda(group: Judged) -> bool:
    lock = group.candidate.lock if group.candidate else None
    return lock is not None and lock.tool in ("conda", "pixi") and lock.closure != "requested"


def _is_worth_a_warning(finding: Finding, other: Judged) -> bool:
    """A second list is often for a part of the work, so what it lacks of the whole is no fault of it."""
    if finding.rule == "lock-empty" and other.candidate and other.candidate.lock.entries:
        # `-e .` hands over to the project's manifest.
        return False
    if other.candidate and _SUPERSEDED.search(other.candidate.path):
        return False
    in_the_lock = (
        finding.location is not None and other.candidate is not None and finding.location.path in other.candidate.paths
    )
    return bool(finding.blocked_gates) and (in_the_lock or finding.rule == "lock-out-of-date")
