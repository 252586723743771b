"""The gate `observed`: the job's latest finished execution on the audited commit succeeded."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from reprolint.checks.source import uncommitted
from reprolint.checks.verification.executions import UNLISTED, Outcome, outcome_of
from reprolint.checks.verification.prose import only_prose_differs
from reprolint.commands.jobs import jobs, repository_name
from reprolint.facts.ci import Job, Step
from reprolint.facts.runs import FAILURES, SUCCESS, Run, RunSource, RunsUnavailableError
from reprolint.model.results import Artifact, Finding, Result, Verdict
from reprolint.model.wording import listed
from reprolint.project import Project

MOST_ANCESTORS = 30

_PULL_REQUESTS = ("pull_request", "pull_request_target", "pull_request_review", "pull_request_review_comment")


class Observation(Struct, frozen=True):
    results: tuple[Result, ...]
    success: Outcome | None = None


def observe(project: Project, job: Job, key_steps: Collection[Step], in_use: Collection[str]) -> Observation:
    """`key_steps` regenerate and compare. `in_use` holds the paths that the job touches."""
    source, commit = project.evidence.runs, project.snapshot.origin.commit
    if commit is None:
        return _unseen(job, "these files are no commit, so no run can be matched to them", "Audit the git repository.")
    if changed := uncommitted(project):
        # A cached report on the index outlives a change to which files are staged, so it does not name them.
        what = "staged changes" if project.snapshot.origin.kind == "index" else ""
        reason = f"no run has seen the {what or f'uncommitted changes to {listed(changed, 2)}'}"
        return _unseen(job, reason, "Commit and push them, or audit the last commit with `--rev HEAD`.")
    if job.elsewhere:
        return Observation((Finding("run-of-other-files", job.elsewhere.reason, job.elsewhere.location),))
    if source is None:
        return _unseen(job, f'no runs were given, so the job "{job.name}" was not seen to pass')
    search = _Search(project, job, source, commit, in_use)
    try:
        outcome = search.latest()
    except RunsUnavailableError as error:
        return _unseen(job, f"the runs could not be had: {error}", "Audit again when the forge can be asked.")
    if outcome is None:
        reason = search.passed_over[0] if search.passed_over else "there is no finished run of it on this commit"
        return _unseen(job, f'the job "{job.name}" was not seen to pass: {reason}', _RUN_AGAIN)
    return _judged(job, outcome, key_steps, commit, source)


_RUN_AGAIN = "Push this commit, or start the workflow on it, and audit again when the job has finished."


def _unseen(job: Job, reason: str, remedy: str | None = None) -> Observation:
    return Observation((Finding("run-not-seen", reason, job.location, remedy, subject=job.name),))


def _judged(job: Job, outcome: Outcome, key_steps: Collection[Step], commit: str, source: RunSource) -> Observation:
    run = outcome.run
    if outcome.conclusion == UNLISTED:
        remedy = "Add each run's `jobs` list to the file of runs." if source.is_file else _RUN_AGAIN
        return _unseen(job, f"run {run.id} does not list its jobs", remedy)
    if outcome.conclusion != SUCCESS and outcome.conclusion not in FAILURES:
        return _unseen(job, f'the job "{job.name}" last ended as {outcome.conclusion}, in run {run.id}', _RUN_AGAIN)
    results: list[Result] = [Artifact("run", f"run of a {job.kind}", job.location, run.url or run.id)]
    if source.is_file:
        results.append(
            Finding("runs-from-file", f"run {run.id} is known from a file, not from the forge", job.location)
        )
    if outcome.conclusion in FAILURES:
        message = f'the job "{job.name}" failed the last time it ran, in run {run.id}'
        return Observation((*results, Finding("run-failed", message, job.location, subject=job.name)))
    if skipped := next((step for step in key_steps if outcome.step_ran(step.name) is False), None):
        return _unseen(job, f'run {run.id} passed without running the step "{skipped.name}"', _RUN_AGAIN)
    same = run.commit == commit or run.event in _PULL_REQUESTS
    where = "on this commit" if same else f"on {run.commit[:7]}, which differs only in prose"
    verdict = Verdict("observed", "pass", f'the job "{job.name}" passed in run {run.id}, {where}', (job.location,))
    return Observation((*results, verdict), outcome)


@dataclass(slots=True)
class _Search:
    project: Project
    job: Job
    source: RunSource
    commit: str
    in_use: Collection[str]
    passed_over: list[str] = field(default_factory=list)
    """Why runs did not count, the nearest miss first."""

    def latest(self) -> Outcome | None:
        workflow = self.job.workflow
        return self._latest_of(self.source.runs_of(workflow, self.commit)) or self._latest_of(
            self._on_ancestors(self.source.recent_runs(workflow))
        )

    def _latest_of(self, runs: Iterable[Run]) -> Outcome | None:
        others = {name for job in jobs(self.project) if job.name != self.job.name for name in job.display_names}
        other_ways = (
            job for job in jobs(self.project) if (job.location, job.name) == (self.job.location, self.job.name)
        )
        other_events = {event for job in other_ways for event in job.events} - set(self.job.events)
        outcomes = []
        for run in runs:
            outcome = outcome_of(self.job, run, others)
            if objection := self._objection(run):
                self.passed_over.append(f"run {run.id} {objection}")
            elif outcome is None:
                self.passed_over.append(f"it was skipped or has not finished in run {run.id}")
            elif outcome.conclusion == SUCCESS and run.event in other_events:
                self.passed_over.append(f"run {run.id} was started by {run.event}, on which it runs other commands")
            else:
                outcomes.append(outcome)
        return max(outcomes, key=lambda outcome: outcome.recency, default=None)

    def _objection(self, run: Run) -> str | None:
        current, own = self.source.current, repository_name(self.project)
        # On GitLab, groups can stand before the two names that `own` has.
        if own and run.repository and not f"/{run.repository.lower()}".endswith(f"/{own.lower()}"):
            return f"belongs to {run.repository}, not to {own}"
        if current and (current.id, current.commit) == (run.id, self.commit):
            return None
        if run.event in _PULL_REQUESTS:
            return "is of a pull request, which tests a merge commit and not this one"
        if run.repository and run.source_repository and run.source_repository.lower() != run.repository.lower():
            return f"is of the fork {run.source_repository}"
        return None

    def _on_ancestors(self, runs: Collection[Run]) -> Iterator[Run]:
        history = self.project.snapshot.history
        newest_first = sorted(runs, key=lambda run: Outcome(run, UNLISTED).recency, reverse=True)
        commits = list(dict.fromkeys(run.commit for run in newest_first if run.commit != self.commit))
        for commit in commits[:MOST_ANCESTORS]:
            # A commit id from outside reaches git only if it is nothing but an id.
            if not (history and commit.isalnum() and len(commit) == len(self.commit)):
                continue
            if not history.is_ancestor(commit, self.commit):
                continue
            if only_prose_differs(history, commit, self.commit, self.in_use):
                yield from (run for run in self.source.runs_of(self.job.workflow, commit) if run.commit == commit)
            else:
                self.passed_over.append(f"it last ran on {commit[:7]}, and more than prose has changed since")
