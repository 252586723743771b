"""L3: a CI job regenerates the outputs, compares them, and was seen to pass."""

from collections.abc import Iterator

from reprolint.commands.jobs import definition_paths, traced_jobs, unread_service
from reprolint.model.results import Finding, Result, Verdict
from reprolint.model.terms import gates_of
from reprolint.project import Project


def check(project: Project) -> Iterator[Result]:
    if not traced_jobs(project):
        return _without_jobs(project)
    # Most repositories have no CI, and need none of this loaded.
    from reprolint.checks.verification.choice import judge_best_job

    return judge_best_job(project)


def _without_jobs(project: Project) -> Iterator[Result]:
    unreadable = [project.problems[path].location for path in definition_paths(project) if path in project.problems]
    if project.snapshot.origin.prefix:
        reason = "CI is defined at the root of the repository, which lies outside the audited folder"
    elif other := unread_service(project):
        reason, unreadable = other.reason, [other.location]
    elif unreadable:
        reason = f"{unreadable[0].path} cannot be read"
    else:
        yield Finding("no-ci-job", "no CI job regenerates the outputs and compares them with a baseline")
        yield from (Verdict(gate, "unknown", "there is no CI job") for gate in ("can-fail", "observed"))
        return
    yield from (Verdict(gate, "unknown", reason, tuple(unreadable)) for gate in gates_of("L3"))
