"""The pull request that started the run, and the commit to compare its checkout with."""

import json
import os
from pathlib import Path

from msgspec import Struct

from reprolint.snapshot.fetching import Fetcher
from reprolint.snapshot.repository import Repository
from reprolint.support.errors import UsageError


class Proposal(Struct, frozen=True):
    """A pull request, or a group of them in the merge queue, which has no number."""

    base: str
    head: str
    number: int | None
    merge: str | None
    """The trial merge that the run is for. It can be of an older head than the event names."""

    def is_checked_out(self, repository: Repository) -> bool:
        return repository.head is not None and (
            repository.head in (self.head, self.merge) or self.head in repository.parents(repository.head)
        )

    def fetch_base(self, repository: Repository) -> str:
        assert repository.head
        server = os.environ.get("GITHUB_SERVER_URL", "https://github.com").rstrip("/")
        # A fork's commits are in the base repository too, so the token goes nowhere else.
        fetcher = Fetcher(repository, server, os.environ["GITHUB_REPOSITORY"], os.environ.get("GITHUB_TOKEN", ""))
        parents = repository.parents(repository.head)
        try:
            # The base branch may have moved since the event. The trial merge says what it was merged into.
            if repository.head != self.head and len(parents) == 2:
                return fetcher.commit(next(each for each in parents if each != self.head))
            return fetcher.commit(fetcher.fork_point(self.base, self.head if self.head in parents else repository.head))
        except UsageError as error:
            raise UsageError(
                f"The base of the pull request could not be fetched: {error}. Give the job `contents: read`, "
                "check out with `fetch-depth: 0`, or set `compare: false`."
            ) from None


def read_proposal() -> Proposal | None:
    path = os.environ.get("GITHUB_EVENT_PATH")
    if not path:
        return None
    merge = None if os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target" else os.environ.get("GITHUB_SHA")
    match json.loads(Path(path).read_bytes()):
        case {"pull_request": {"number": int(number), "base": {"sha": str(base)}, "head": {"sha": str(head)}}}:
            return Proposal(base, head, number, merge)
        case {"merge_group": {"base_sha": str(base), "head_sha": str(head)}}:
            return Proposal(base, head, None, merge)
    return None
