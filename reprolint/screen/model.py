"""What goes to a worker and what comes back."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, field

from reprolint.model.policy import Policy
from reprolint.model.terms import rank
from reprolint.support.structs import compared_without, shown_without
from reprolint.version import VERSION

Cause = Literal["list", "unopened", "time", "memory", "crash", "fault"]
OUTCOMES = ("met", "not met", "audited", "not audited")
"""`audited`: nothing was required."""

RERUN = "rerun.html"
REPORT, LETTER, WORD_LETTER = "report.html", "letter.txt", "letter.docx"


@compared_without("columns")
@shown_without("address")
class Submission(Struct, frozen=True):
    name: str
    target: str
    """As it was given, without credentials."""
    address: str
    """What is opened: an absolute path, or a URL with any credentials."""
    rev: str | None = None
    locator: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    fault: str | None = None
    """Why its row of the list cannot be used."""


class Criteria(Struct, frozen=True):
    """What every submission is audited by."""

    policy: Policy | None = None
    min_level: str | None = None
    strict: bool = True
    online: bool = False
    version: str = VERSION
    rerun: bool = False

    @property
    def required_level(self) -> str | None:
        levels = [self.min_level, self.policy.min_level if self.policy else None]
        return max((level for level in levels if level), key=rank, default=None)

    @property
    def demanding(self) -> bool:
        return bool(self.policy or self.min_level)


class Limits(Struct, frozen=True):
    seconds: float = 600
    megabytes: int = 2048


class Point(Struct, frozen=True):
    """A finding as the letter and findings.csv have it."""

    id: str
    standing: Literal["required", "advice", "allowed", "dismissed"]
    rule: str
    place: str
    message: str


class Edition(Struct, frozen=True):
    """What was found in one version of a submission's materials."""

    materials: str
    criteria: str
    """Hashes, of each."""
    points: tuple[Point, ...]
    before: tuple[Point, ...] | None = None
    """Those of the version before."""


class Job(Struct, frozen=True):
    folder: str
    """Its name among the output's submissions."""
    fingerprint: str
    submission: Submission
    criteria: Criteria
    limits: Limits
    dismissed: Mapping[str, str] = field(default_factory=dict)
    """Reasons, by the ids of findings."""
    earlier: Edition | None = None


class Result(Struct, frozen=True):
    fields: dict[str, Any]
    """The audit's part of a row of results.jsonl."""
    files: dict[str, bytes]
    edition: Edition | None = None
