"""Chooses the one job for which all five gates are judged: the one that comes nearest to passing them."""

import re
from collections.abc import Iterable, Iterator

from reprolint.checks.verification.comparer import outdated_copies
from reprolint.checks.verification.coverage import coverage
from reprolint.checks.verification.gates import Candidate
from reprolint.checks.verification.observed import observe
from reprolint.checks.verification.replay import replay
from reprolint.checks.verification.tables import names
from reprolint.commands.jobs import traced_jobs, unread_service
from reprolint.model.results import Artifact, Finding, Result, Verdict
from reprolint.model.terms import gates_of
from reprolint.project import Project
from reprolint.project.paths import name_of

MOST_OBSERVED = 12
"""How many equally promising candidates are looked for among the runs."""
_PUBLISHING = re.compile(r"publish|deploy|release|pypi|upload|pkgdown|(?<![a-z])(push|pages)(?![a-z])", re.IGNORECASE)
_TIDYING = re.compile(r"lint|style|format|typ(e|ing)|mypy|flake|ruff|pre-commit", re.IGNORECASE)


def judge_best_job(project: Project) -> Iterator[Result]:
    candidates = sorted(_candidates(project), key=lambda each: _promise(each, each.rulings()), reverse=True)
    if (other := unread_service(project)) and not any(each.makers or each.comparison for each in candidates):
        yield from (Verdict(gate, "unknown", other.reason, (other.location,)) for gate in gates_of("L3"))
        return
    if not candidates:
        yield Finding("no-ci-job", "CI only publishes, and no job regenerates the outputs and compares them")
        yield from (Verdict(gate, "unknown", "no job verifies anything") for gate in ("can-fail", "observed"))
        return
    leader = candidates[0]
    rivals = [each for each in candidates[1:MOST_OBSERVED] if each.comparison and each.comparison.is_sound]
    judged = [(each, _judge(each)) for each in (leader, *rivals)]
    best, results = max(judged, key=lambda pair: _promise(*pair))
    yield from results
    yield from outdated_copies(project, (command for each in candidates for command in each.seen.trace))
    if best.comparison and best.comparison.is_sound:
        yield Artifact("verification", best.job.kind, best.job.location, best.job.name)
        yield from coverage(project, best.comparison, best.seen.comparisons)


def _candidates(project: Project) -> Iterator[Candidate]:
    for traced in traced_jobs(project):
        seen = replay(project, traced)
        yield from (Candidate(project, traced.job, seen, comparison) for comparison in seen.comparisons)
        is_idle = not (seen.makers or seen.unfollowed)
        only_publishes = is_idle and _PUBLISHING.search(f"{traced.job.name} {name_of(traced.job.workflow)}")
        if not seen.comparisons and not only_publishes:
            yield Candidate(project, traced.job, seen, None)


def _judge(candidate: Candidate) -> list[Result]:
    if not (candidate.makers or candidate.comparison or candidate.seen.unfollowed):
        return [*candidate.rulings(), Verdict("observed", "unknown", "no job verifies anything, so no run counts")]
    observation = observe(candidate.project, candidate.job, candidate.steps, candidate.seen.touched)
    return [*candidate.rulings(observation.success), *observation.results]


def _delegates(candidate: Candidate) -> bool:
    """It hands work to the project's own task runner, which may well run the analysis and compare."""
    return any(
        command.name in names("commands", "opaque")
        and not _TIDYING.search(" ".join((candidate.job.name, *command.words)))
        for command in candidate.seen.trace
    )


def _promise(candidate: Candidate, results: Iterable[Result]) -> tuple[int, ...]:
    """Short of passing, the job that is most evidently meant to verify is the one to report."""
    marks = dict.fromkeys(gates_of("L3"), 1)
    for result in results:
        if isinstance(result, Verdict) and result.status == "pass":
            marks[result.gate] = 2
        elif isinstance(result, Finding) and result.entry.blocks == "fail":
            marks |= dict.fromkeys(result.blocked_gates, 0)
    comparison = candidate.comparison
    return (
        *(marks["compares"] == 2, bool(comparison and comparison.makers and not comparison.fault)),
        *(bool(candidate.makers and comparison), bool(candidate.makers) or _delegates(candidate), marks["compares"]),
        *(list(marks.values()).count(2), marks["observed"] == 0, sum(marks.values()), bool(comparison)),
    )
