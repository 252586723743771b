"""Findings and verdicts to gates and a level."""

from functools import cached_property

from msgspec import Struct

from reprolint.model.report import Gate, Language
from reprolint.model.results import Finding, Verdict
from reprolint.model.terms import GATES, LEVELS, GateStatus, gates_of


class Standing(Struct, frozen=True, dict=True):
    findings: tuple[Finding, ...]
    verdicts: tuple[Verdict, ...]
    waived: tuple[Finding, ...] = ()

    @cached_property
    def gates(self) -> dict[str, Gate]:
        return {gate: self._judge(gate) for gate in GATES}

    @cached_property
    def level(self) -> str:
        unmet = [gate.rung for gate in self.gates.values() if gate.status != "pass"]
        return LEVELS[LEVELS.index(unmet[0]) - 1] if unmet else LEVELS[-1]

    @cached_property
    def qualifiers(self) -> set[str]:
        return {finding.entry.qualifier for finding in self.findings if finding.entry.qualifier}

    @property
    def languages(self) -> tuple[Language, ...]:
        named = {verdict.language for verdict in self.verdicts if GATES[verdict.gate] == "L1"}
        named |= {finding.language for finding in (*self.blockers("L1"), *self.waived) if finding.blocked_gates}
        return tuple(
            Language(language, tuple(self._of(language)._judge(gate) for gate in gates_of("L1")))
            for language in sorted(filter(None, named))
        )

    def blockers(self, rung: str) -> list[Finding]:
        return [finding for finding in self.findings if any(GATES[gate] == rung for gate in finding.blocked_gates)]

    def holds(self, *gates: str) -> bool:
        return all(self.gates[gate].status == "pass" for gate in gates)

    def _of(self, language: str) -> "Standing":
        own = (language, None)
        return Standing(
            tuple(finding for finding in self.findings if finding.language in own),
            tuple(verdict for verdict in self.verdicts if verdict.language in own),
            tuple(finding for finding in self.waived if finding.language in own),
        )

    def _judge(self, gate: str) -> Gate:
        against = [finding for finding in self.findings if gate in finding.blocked_gates]
        verdicts = [verdict for verdict in self.verdicts if verdict.gate == gate]
        if failing := [finding for finding in against if finding.entry.blocks == "fail"]:
            return _from_findings(gate, "fail", failing)
        if against:
            return _from_findings(gate, "unknown", against)
        if doubts := [verdict for verdict in verdicts if verdict.status == "unknown"]:
            return _from_verdicts(gate, "unknown", doubts)
        if waived := [finding for finding in self.waived if gate in finding.blocked_gates]:
            return _from_findings(gate, "pass", waived, prefix="waived: ")
        return _from_verdicts(gate, "pass", verdicts) if verdicts else Gate(gate, "unknown", "could not be judged")


def _from_findings(gate: str, status: GateStatus, findings: list[Finding], prefix: str = "") -> Gate:
    more = f" (and {len(findings) - 1} more)" if len(findings) > 1 else ""
    evidence = dict.fromkeys(finding.location for finding in findings if finding.location)
    return Gate(gate, status, prefix + findings[0].message + more, tuple(evidence))


def _from_verdicts(gate: str, status: GateStatus, verdicts: list[Verdict]) -> Gate:
    reasons = dict.fromkeys(verdict.reason for verdict in verdicts)
    evidence = dict.fromkeys(location for verdict in verdicts for location in verdict.evidence)
    return Gate(gate, status, "; ".join(reasons), tuple(evidence))
