"""What a journal asks of every submission, and whether one submission meets it."""

from collections.abc import Mapping

from msgspec import Struct, field

from reprolint.model.results import Finding
from reprolint.model.rules import Rule
from reprolint.model.terms import Severity


class Demand(Struct, frozen=True):
    """One of a policy's own rules."""

    rule: Rule
    test: str
    """`require-file`, `forbid-file`, `forbid-call` or `forbid-package`."""
    patterns: tuple[str, ...]
    languages: tuple[str, ...] = ()
    """Empty for all of them."""


class Policy(Struct, frozen=True):
    """schemas/policy.schema.json describes each field."""

    name: str
    min_level: str | None = None
    refused: tuple[str, ...] = ()
    severities: Mapping[str, Severity] = field(default_factory=dict)
    demands: tuple[Demand, ...] = ()
    require_preflight: bool = False
    standard: str | None = None
    opening: str = ""
    signature: str = ""


class Item(Struct, frozen=True):
    """One rule of a standard, as a submission stands to it."""

    number: int
    asks: str
    status: str
    evidence: str


class Compliance(Struct, frozen=True):
    name: str
    min_level: str | None
    refused: tuple[str, ...]
    reasons: tuple[str, ...]
    """A clause for each way in which the policy is not met."""
    breaches: tuple[Finding, ...]
    """The report's findings that are errors under the policy."""
    checklist: tuple[Item, ...] = ()

    @property
    def met(self) -> bool:
        return not self.reasons
