"""GitHub Actions runs, on github.com and on Enterprise."""

from typing import Any
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.runs import CurrentRun, Execution, Run
from reprolint.readers.ci.runs import read_executions, read_runs
from reprolint.remote.api import Api, NotFoundError, identifier

HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}


def connect(url: str, repository: str, token: str, current: CurrentRun | None) -> "GitHub":
    credentials = {"Authorization": f"Bearer {token}"} if token else {}
    api = Api(f"{url}/repos/{repository}/actions", repository, "GITHUB_TOKEN", "actions: read", credentials, HEADERS)
    return GitHub(api, current)


class GitHub(Struct, frozen=True):
    api: Api
    current: CurrentRun | None

    def runs_on(self, commit: str) -> list[Run]:
        listed = self.api.items("/runs", "workflow_runs", head_sha=commit)
        runs = self._read(sorted(listed, key=lambda run: (str(run.get("updated_at")), identifier(run)), reverse=True))
        runs = [run for run in runs if run.commit == commit]
        # A pull request's run is listed under the head of its branch, not under the merge commit that it tests.
        if self.current and self.current.commit == commit and self.current.id not in {run.id for run in runs}:
            runs[:0] = self._read([self.api.get(f"/runs/{quote(self.current.id, safe='')}").json()])
        return runs

    def latest_runs(self, workflow: str) -> list[Run]:
        name = quote(workflow.rpartition("/")[2], safe="")
        try:
            return self._read(self.api.items(f"/workflows/{name}/runs", "workflow_runs", whole=False))
        except NotFoundError:
            # GitHub may not know a new workflow by its name yet.
            return self._read(self.api.items("/runs", "workflow_runs", whole=False))

    def executions(self, run: str) -> tuple[Execution, ...]:
        return read_executions(self.api.items(f"/runs/{quote(run, safe='')}/jobs", "jobs", filter="all"))

    def _read(self, listed: list[Any]) -> list[Run]:
        runs = read_runs({"workflow_runs": listed})
        return [self._under_former_name(run) if self.api.renamed else run for run in runs]

    def _under_former_name(self, run: Run) -> Run:
        source = self.api.repository if run.source_repository == run.repository else run.source_repository
        return replace(run, repository=self.api.repository, source_repository=source)
