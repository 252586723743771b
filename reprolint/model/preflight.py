"""What a report says of the run: whether anything was seen to stop it, and what it writes."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolint.model.location import Location
from reprolint.model.wording import counted

Status = Literal["clear", "blocked", "unknown"]


class Blocker(Struct, frozen=True):
    """Each is also a finding of the same rule and place."""

    rule: str
    location: Location
    aside: bool = False
    """The run does not reach its file."""
    subject: str = ""
    excused: bool = False
    """The policy allows it."""


class Stage(Struct, frozen=True):
    """One script of the run."""

    path: str
    reads: tuple[str, ...]
    writes: tuple[str, ...]


class Preflight(Struct, frozen=True):
    status: Status
    reason: str
    command: str | None = None
    entry: str | None = None
    order: tuple[str, ...] = ()
    blockers: tuple[Blocker, ...] = ()
    stages: tuple[Stage, ...] = ()

    @property
    def stopping(self) -> tuple[Blocker, ...]:
        return tuple(each for each in self.blockers if not each.aside)

    @property
    def unexcused(self) -> "Preflight":
        return replace(self, blockers=tuple(each for each in self.blockers if not each.excused))

    def stops_at(self, rule: str, location: Location | None) -> bool:
        return any((each.rule, each.location) == (rule, location) for each in self.stopping)


class Output(Struct, frozen=True):
    path: str
    """From the top, with `*` for a part that cannot be worked out."""
    written_by: tuple[Location, ...]
    committed: bool
    compared: bool = False


class Verified(Struct, frozen=True):
    """What the job that counts for L3 compares."""

    compared: int
    committed: int
    paths: tuple[str, ...]
    """The baselines, and the new files that are held against them."""
    stands_for: str = ""
    """Set for a package's check or a site's build, which compare no file: what it does, in words."""

    def __str__(self) -> str:
        if self.stands_for:
            return f"CI {self.stands_for}, and compares no outputs"
        return f"{self.compared:,} of {counted(self.committed, 'output')} compared in CI"
