"""What the caller asks of an audit, checked before any work is done."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct

from reprolint.model.policy import Policy
from reprolint.model.terms import RUNGS
from reprolint.project import Evidence
from reprolint.snapshot.folder import checkout_around
from reprolint.snapshot.suggestions import unopened
from reprolint.support.errors import MalformedError, UnreadableError, UsageError
from reprolint.support.patterns import deferred

_LOCATOR = deferred(r"(https?://[^\s/]+\.[^\s/]+(/\S*)?|(doi:\s?)?10\.\d{4,9}/\S+|swh:1:\w+:\S+)", re.IGNORECASE)


class Request(Struct, frozen=True):
    min_level: str | None = None
    strict: bool = False
    locator: str | None = None
    runs: str | os.PathLike[str] | None = None
    base: str | None = None
    online: bool = False
    save_runs: str | os.PathLike[str] | None = None
    notify: Callable[[str], None] = lambda remark: None
    """Takes a sentence that is for the caller and no part of the report."""
    policy: Policy | None = None
    excerpts: bool = False
    """Keep the source lines of findings in the report, for a page that shows them."""
    cache: bool = False
    """Keep facts in the user's cache folder, and use those that are there."""
    require_preflight: bool = False
    dismissed: Mapping[str, str] | None = None
    """An editor's reasons, by the ids of findings."""

    @property
    def heeds_waivers(self) -> bool:
        return not self.strict and self.policy is None

    def __post_init__(self) -> None:
        if self.online and self.runs is not None:
            raise UsageError("--online and --runs are two sources of the same runs; give one of them.")
        if self.save_runs is not None and not self.online:
            raise UsageError("--save-runs keeps what --online sees; give both.")
        if self.min_level is not None and self.min_level not in RUNGS:
            raise UsageError(f'The minimum level is "{self.min_level}"; it must be L0, L1, L2 or L3.')
        if self.locator is not None and not _LOCATOR.fullmatch(self.locator):
            raise UsageError(f'The locator "{self.locator}" is neither a DOI (10.xxxx/...) nor a URL (https://...).')

    def refuse_runs_inside(self, target: str | os.PathLike[str]) -> None:
        if self.runs is None or not Path(target).is_dir():
            return
        folder = Path(target).resolve()
        root = checkout_around(folder) or folder
        runs = Path(self.runs)
        if any(path.is_relative_to(root) for path in (runs.resolve(), runs.parent.resolve())):
            raise UsageError(
                f"The runs file {self.runs} is inside the audited repository, where it is no evidence of a run; "
                "keep it in another folder."
            )


def evidence_for(request: Request) -> Evidence:
    if request.runs is None:
        return Evidence(request.locator)
    from reprolint.readers.ci.runs import runs_from_file

    try:
        return Evidence(request.locator, runs_from_file(Path(request.runs).read_bytes()))
    except OSError as error:
        raise UsageError(f"The runs file {request.runs} {unopened(request.runs, error)}") from None
    except MalformedError as error:
        place = f" (line {error.line})" if error.line else ""
        raise UsageError(f"The runs file {request.runs} {error.message}{place}.") from None
    except UnreadableError as error:
        raise UsageError(f"The runs file {request.runs} {error}.") from None
