"""GitLab pipelines, in the terms of runs."""

from collections import Counter
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from reprolint.facts.runs import SKIPPED, SUCCESS, CurrentRun, Execution, Run
from reprolint.readers.ci.runs import text_at, time_at
from reprolint.remote.api import Api, identifier
from reprolint.remote.http import HttpError

_DEFINITION = ".gitlab-ci.yml"
_CONCLUSIONS = {"success": SUCCESS, "failed": "failure", "canceled": "cancelled", "skipped": SKIPPED, "manual": SKIPPED}
_EVENTS = {"merge_request_event": "pull_request", "external_pull_request_event": "pull_request"}
_DEFINED_ELSEWHERE = ("external", "parent_pipeline", "security_orchestration_policy", "ondemand_dast_scan")


def connect(url: str, repository: str, token: str, current: CurrentRun | None, job: Mapping[str, str]) -> "GitLab":
    """`job` holds the variables of the current job, if that is one of this repository's."""
    credentials, only = {"PRIVATE-TOKEN": token} if token else {}, None
    if not token and current and job.get("CI_JOB_TOKEN") and job.get("CI_PROJECT_VISIBILITY") != "public":
        # A job's own token can list the jobs of its pipeline, but not the pipelines.
        credentials = {"JOB-TOKEN": job["CI_JOB_TOKEN"]}
        only = {"id": int(current.id), "sha": current.commit, "source": job.get("CI_PIPELINE_SOURCE")}
        only["web_url"] = job.get("CI_PIPELINE_URL")
    api = Api(
        f"{url}/projects/{quote(repository, safe='')}/pipelines", repository, "GITLAB_TOKEN", "read_api", credentials
    )
    return GitLab(api, current, job.get("CI_CONFIG_PATH") or _DEFINITION, only)


class GitLab(Struct, frozen=True):
    api: Api
    current: CurrentRun | None
    definition: str
    only_pipeline: dict[str, Any] | None

    def runs_on(self, commit: str) -> list[Run]:
        listed = [self.only_pipeline] if self.only_pipeline else self.api.items("", None, sha=commit)
        listed.sort(key=lambda pipeline: (str(pipeline.get("updated_at")), identifier(pipeline)), reverse=True)
        return [run for run in self._read(listed) if run.commit == commit]

    def latest_runs(self, workflow: str) -> list[Run]:
        return [] if self.only_pipeline else self._read(self.api.items("", None, whole=False))

    def executions(self, run: str) -> tuple[Execution, ...]:
        # GitLab does not number attempts. A job that is tried again gets a higher id.
        attempts: Counter[str] = Counter()
        executions = []
        for job in sorted(self.api.items(f"/{run}/jobs", None, include_retried="true"), key=identifier):
            name, status = _required(job, "name"), _required(job, "status")
            attempts[name] += 1
            executions.append(Execution(name, _CONCLUSIONS.get(status), attempts[name], time_at(job, "finished_at")))
        return tuple(executions)

    def _read(self, pipelines: list[dict[str, Any]]) -> list[Run]:
        return [
            Run(
                id=str(identifier(pipeline)),
                workflow=self.definition,
                commit=_required(pipeline, "sha").lower(),
                event=_EVENTS.get(source, source),
                started=time_at(pipeline, "created_at"),
                url=text_at(pipeline, "web_url") or "",
                repository=self.api.repository,
            )
            for pipeline in pipelines
            if (source := _required(pipeline, "source")) not in _DEFINED_ELSEWHERE
        ]


def _required(item: dict[str, Any], key: str) -> str:
    if not (text := text_at(item, key)):
        raise HttpError(f'the forge listed a pipeline or job without its "{key}"')
    return text
