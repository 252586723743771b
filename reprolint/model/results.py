"""What a check yields. The ladder turns these into gates, a level and a report."""

import hashlib
import re
from typing import Literal

from msgspec import Struct

from reprolint.model.availability import Availability
from reprolint.model.location import Location
from reprolint.model.preflight import Output, Preflight, Verified
from reprolint.model.readme import Readme
from reprolint.model.rules import Rule, catalogue
from reprolint.model.terms import LayerStatus, Severity
from reprolint.support.structs import compared_without, shown_without


@compared_without("own_rule")
@shown_without("own_rule")
class Finding(Struct, frozen=True):
    """One case of a rule. The rule says which gates it blocks and which qualifier it raises."""

    rule: str
    message: str
    """A clause with no full stop that makes sense beside the location: "lme4 is not in renv.lock"."""
    location: Location | None = None
    remedy: str | None = None
    """What to do in this very case. Without it, the rule's own remedy is shown."""
    subject: str = ""
    """What it is about (a package, an image, a stream), so that it can be matched when lines move."""
    language: str | None = None
    related: tuple[Location, ...] = ()
    """Places that explain it."""
    repeats: tuple[Location, ...] = ()
    """Other places with the very same fault."""
    advisory: bool = False
    """It is about something that does not count (a second lock, an editor container): it only warns."""
    is_minor: bool = False
    """Cases of this kind are too often false to warn of, so it is a note whatever its rule."""
    pointer: str | None = None
    """The JSON pointer, in a record."""
    severity: Severity | None = None
    """Set by the ladder, not by checks."""
    own_rule: Rule | None = None
    """A policy's rule travels with its findings, since the catalogue does not hold it."""

    @property
    def entry(self) -> Rule:
        """Its rule in the catalogue or the policy."""
        return self.own_rule or catalogue()[self.rule]

    @property
    def gist(self) -> str:
        """The message without the line numbers that it cites."""
        return re.sub(r"(\.\w+:|file:|\b(?:line|cell) )\d+\b", r"\1", self.message)

    @property
    def id(self) -> str:
        """It outlasts a change of lines. The letter in front keeps a spreadsheet from taking it for a number."""
        about = "\0".join((self.rule, self.location.path if self.location else "", self.subject or self.gist))
        return "f" + hashlib.sha256(about.encode(errors="replace")).hexdigest()[:7]

    @property
    def blocked_gates(self) -> tuple[str, ...]:
        return self.entry.gates if self.entry.blocks and not self.advisory else ()


class Verdict(Struct, frozen=True):
    """What a check has to say for a gate besides its findings.

    A gate passes only on a passing verdict with no blocking finding and no unknown verdict beside it.
    """

    gate: str
    status: Literal["pass", "unknown"]
    reason: str
    evidence: tuple[Location, ...] = ()
    language: str | None = None


class Layer(Struct, frozen=True):
    id: str
    status: LayerStatus
    reason: str
    evidence: tuple[Location, ...] = ()


class PackageUse(Struct, frozen=True):
    name: str
    language: str
    use: Literal["required", "optional"]
    locked: str | None
    """The version, commit or date that pins it."""
    evidence: tuple[Location, ...] = ()


class Artifact(Struct, frozen=True):
    """A thing that a gate was judged on: the lock, the environment definition, the CI job or its run."""

    role: Literal["lock", "environment", "verification", "run"]
    kind: str
    """The format in words: "renv lockfile", "Dockerfile", "GitHub Actions job"."""
    location: Location
    name: str = ""
    """The image reference, the job's name, or the run's URL."""
    language: str | None = None
    runtime: str | None = None
    """The version of the language that it records."""
    package_count: int | None = None
    platforms: tuple[str, ...] = ()


class DataInput(Struct, frozen=True):
    name: str
    """Its path, URL or name on a hub, with `*` for a part that cannot be worked out."""
    origin: Literal["committed", "produced", "downloaded", "missing"]
    checksum: str | None = None
    """What fixes its contents, in words: "SHA256SUMS", "DVC", "the loader's own hash"."""
    evidence: tuple[Location, ...] = ()


class Stream(Struct, frozen=True):
    """A source of random numbers that one program draws from."""

    name: str
    """In words: "NumPy's global generator"."""
    status: Literal["seeded", "unseeded", "unknown"]
    draw: Location
    """The first draw."""
    seed: Location | None = None


class Declaration(Struct, frozen=True):
    """A level that the repository claims for itself."""

    level: str
    location: Location


Result = (
    Finding
    | Verdict
    | Layer
    | PackageUse
    | Artifact
    | DataInput
    | Stream
    | Declaration
    | Preflight
    | Output
    | Verified
    | Readme
    | Availability
)
