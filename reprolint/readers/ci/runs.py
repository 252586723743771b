"""GitHub's "list workflow runs" response, with each run's `jobs` added. Any forge's runs are saved in this form."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct

from reprolint.facts.runs import CurrentRun, Execution, Run, RunSource
from reprolint.readers.documents import read_json
from reprolint.readers.text import decode
from reprolint.support.errors import LimitError, MalformedError

FORMAT_VERSION = 1

_CURRENT_RUN = (("GITHUB_RUN_ID", "GITHUB_SHA"), ("CI_PIPELINE_ID", "CI_COMMIT_SHA"))
# The documented forms add `@ref` after the path, and `owner/name/` before it.
_WORKFLOW = re.compile(r"(?:[^/]+/[^/]+/)?(\.github/workflows/[^/]+?\.ya?ml)(?:@.*)?", re.IGNORECASE)


class SavedRuns(Struct, frozen=True):
    runs: tuple[Run, ...]
    current: CurrentRun | None = None
    is_file: bool = True

    def runs_of(self, workflow: str, commit: str) -> tuple[Run, ...]:
        inside = self.current.id if self.current and self.current.commit == commit else None
        return tuple(run for run in self.recent_runs(workflow) if run.commit == commit or run.id == inside)

    def recent_runs(self, workflow: str) -> tuple[Run, ...]:
        return tuple(run for run in self.runs if run.workflow == workflow)


def runs_from_file(data: bytes) -> RunSource:
    """Reads one response, or a list of its pages. Raises MalformedError."""
    try:
        document = read_json(decode(data))
    except LimitError as error:
        raise MalformedError(str(error)) from None
    if isinstance(document, dict) and document.get("schema_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise MalformedError(f'has a "schema_version" other than {FORMAT_VERSION}, so it needs a newer reprolint')
    pages = document if isinstance(document, list) and document else [document]
    return SavedRuns(tuple(run for page in pages for run in read_runs(page)), current_run(os.environ))


def current_run(environment: Mapping[str, str]) -> CurrentRun | None:
    pairs = ((environment.get(id, ""), environment.get(commit)) for id, commit in _CURRENT_RUN)
    return next((CurrentRun(id, commit.lower()) for id, commit in pairs if id.isdecimal() and commit), None)


def read_runs(response: object) -> tuple[Run, ...]:
    runs = response.get("workflow_runs") if isinstance(response, dict) else None
    if not isinstance(runs, list):
        raise MalformedError('has no list named "workflow_runs", so it is not GitHub\'s list of workflow runs')
    return tuple(_run(run, number) for number, run in enumerate(runs, 1))


def _run(run: Any, number: int) -> Run:
    for key in ("head_sha", "path", "event"):
        if not text_at(run, key):
            raise MalformedError(f'gives no "{key}" for run {number} of its list')
    jobs = run.get("jobs")
    if isinstance(jobs, dict):
        jobs = jobs.get("jobs", jobs)
    workflow = _WORKFLOW.fullmatch(run["path"])
    return Run(
        id=str(run.get("id", "")),
        workflow=workflow[1] if workflow else run["path"],
        commit=run["head_sha"].lower(),
        event=run["event"],
        started=time_at(run, "run_started_at") or time_at(run, "created_at"),
        url=text_at(run, "html_url") or "",
        repository=text_at(run.get("repository"), "full_name"),
        source_repository=text_at(run.get("head_repository"), "full_name"),
        executions=None if jobs is None else read_executions(jobs, f", in run {number} of its list"),
    )


def read_executions(jobs: object, where: str = "") -> tuple[Execution, ...]:
    if not (isinstance(jobs, list) and all(text_at(job, "name") for job in jobs)):
        raise MalformedError(f'has "jobs" that are not a list of named jobs{where}')
    return tuple(map(_execution, jobs))


def _execution(job: dict[str, Any]) -> Execution:
    attempt, steps = job.get("run_attempt"), job.get("steps")
    return Execution(
        name=job["name"],
        conclusion=text_at(job, "conclusion") if job.get("status", "completed") == "completed" else None,
        attempt=attempt if isinstance(attempt, int) else 1,
        finished=time_at(job, "completed_at"),
        steps=tuple(
            (text_at(step, "name") or "", text_at(step, "conclusion"))
            for step in (steps if isinstance(steps, list) else ())
        ),
    )


def runs_as_text(runs: Iterable[Run]) -> str:
    """What `runs_from_file` reads back. Of the forge's answers it holds only what an audit uses."""
    listed = [
        {
            "id": int(run.id) if run.id.isdecimal() else run.id,
            "path": run.workflow,
            "head_sha": run.commit,
            "event": run.event,
            "run_started_at": run.started and run.started.isoformat(),
            "html_url": run.url,
            "repository": {"full_name": run.repository},
            "head_repository": {"full_name": run.source_repository},
            "jobs": None if run.executions is None else [_plain_job(execution) for execution in run.executions],
        }
        for run in sorted(runs, key=lambda run: (len(run.id), run.id), reverse=True)
    ]
    return json.dumps({"schema_version": FORMAT_VERSION, "workflow_runs": listed}, indent=2) + "\n"


def _plain_job(execution: Execution) -> dict[str, object]:
    return {
        "name": execution.name,
        "status": "completed" if execution.conclusion else "in_progress",
        "conclusion": execution.conclusion,
        "run_attempt": execution.attempt,
        "completed_at": execution.finished and execution.finished.isoformat(),
        "steps": [{"name": name, "conclusion": conclusion} for name, conclusion in execution.steps],
    }


def text_at(record: object, key: str) -> str | None:
    value = record.get(key) if isinstance(record, dict) else None
    return value if isinstance(value, str) else None


def time_at(record: object, key: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(text_at(record, key) or "")
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
