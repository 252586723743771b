"""The report of one audit."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from reprolint.model.location import Excerpt, Location
from reprolint.model.plain import plain_report
from reprolint.model.policy import Compliance
from reprolint.model.preflight import Output, Preflight, Verified
from reprolint.model.readme import Readme
from reprolint.model.results import Artifact, DataInput, Finding, Layer, PackageUse, Stream
from reprolint.model.terms import GATES, GateStatus, rank
from reprolint.support.structs import compared_without, shown_without


class Subject(Struct, frozen=True):
    name: str
    kind: str
    """What was audited: a work tree, commit, index, folder or archive."""
    commit: str | None = None
    remote: str | None = None
    """Without credentials."""
    locator: str | None = None
    prefix: str = ""
    """The audited folder's path inside its repository, ending in `/` unless it is the root."""
    front_page: str | None = None
    """The file that stands for the whole: the README, where there is one."""
    licence: str | None = None
    citation: str | None = None
    """The files that give them."""


class Gate(Struct, frozen=True):
    id: str
    status: GateStatus
    reason: str
    evidence: tuple[Location, ...] = ()

    @property
    def rung(self) -> str:
        return GATES[self.id]


class Language(Struct, frozen=True):
    """The L1 gates of one language of the analysis code."""

    id: str
    gates: tuple[Gate, ...]


class Waiver(Struct, frozen=True):
    """A setting or comment that changed a gate or took away a qualifier."""

    what: str
    location: Location | None
    changed: tuple[str, ...]
    reason: str = ""


class Grade(Struct, frozen=True):
    """What the files alone earn, with no run looked at."""

    level: str
    qualifiers: tuple[str, ...]
    verifiable: bool
    """Every gate but `observed` passes, so a green run would make it L3."""
    preflight: str = "unknown"

    @property
    def height(self) -> int:
        return rank(self.level) + self.verifiable


class Change(Struct, frozen=True):
    """How the audited files differ from those of an earlier commit."""

    base: str
    before: Grade
    after: Grade
    new: tuple[Finding, ...]
    """Each is also among the report's findings."""
    mended: tuple[Finding, ...]
    """Placed as they were in the base."""

    @property
    def fails(self) -> bool:
        """A lower level is one of the new errors."""
        return any(finding.severity == "error" for finding in self.new)


@compared_without("excerpts")
@shown_without("excerpts")
class Report(Struct, frozen=True):
    subject: Subject
    level: str
    qualifiers: tuple[str, ...]
    outlook: str
    """How near the next rung is, as in "one package short of L1". Empty when there is nothing to add."""
    gates: tuple[Gate, ...]
    languages: tuple[Language, ...]
    layers: tuple[Layer, ...]
    packages: tuple[PackageUse, ...]
    artifacts: tuple[Artifact, ...]
    inputs: tuple[DataInput, ...]
    streams: tuple[Stream, ...]
    waivers: tuple[Waiver, ...]
    findings: tuple[Finding, ...]
    preflight: Preflight = Preflight("unknown", "the run was not followed")
    outputs: tuple[Output, ...] = ()
    readme: Readme | None = None
    verified: Verified | None = None
    """Set at any level, when the gate `compares` passes."""
    change: Change | None = None
    policy: Compliance | None = None
    excerpts: Mapping[Location, Excerpt] = field(default_factory=dict)

    @property
    def has_errors(self) -> bool:
        """Against a base, only what the change brought counts, and what a policy demands."""
        if self.policy and not self.policy.met:
            return True
        return self.change.fails if self.change else any(finding.severity == "error" for finding in self.findings)

    @property
    def old_findings(self) -> tuple[Finding, ...]:
        new = set(self.change.new if self.change else ())
        return tuple(finding for finding in self.findings if finding not in new)

    def gate(self, id: str) -> Gate:
        return next(gate for gate in self.gates if gate.id == id)

    def layer(self, id: str) -> Layer:
        return next(layer for layer in self.layers if layer.id == id)

    def to_dict(self) -> dict[str, Any]:
        """The report as `--format json` prints it."""
        return plain_report(self)
