"""The fixed terms of the ladder. Their order here is their order in every report."""

from typing import Literal

Severity = Literal["error", "warning", "note"]
GateStatus = Literal["pass", "fail", "unknown"]
LayerStatus = Literal["pinned", "partial", "exposed", "inert", "unknown"]

SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
LEVELS = ("none", "L0", "L1", "L2", "L3")
RUNGS = {"L0": "locatable", "L1": "pinned packages", "L2": "pinned environment", "L3": "verified"}

GATES = {
    "versioned": "L0",
    "locked": "L1",
    "complete": "L1",
    "in-step": "L1",
    "pinned": "L2",
    "restores": "L2",
    "not-shadowed": "L2",
    "automatic": "L3",
    "in-environment": "L3",
    "compares": "L3",
    "can-fail": "L3",
    "observed": "L3",
}

LAYERS = {
    "hardware": "processor and GPU",
    "numerics": "numerical libraries (BLAS, LAPACK)",
    "system": "operating system and its libraries",
    "runtime": "language runtime",
    "packages": "package versions",
    "session": "session settings (RNG kind, locale, time zone)",
    "code": "analysis code and its seeds",
    "data": "input data",
    "nondeterminism": "clock, races and ordering",
}

QUALIFIERS = {
    "unseeded-rng": "unseeded randomness",
    "unchecksummed-data": "unchecksummed data",
    "checksum-mismatch": "checksum mismatch",
    "uncovered-code": "uncovered code",
    "reconstructed-lock": "reconstructed lock",
    "partly-verified": "partly verified",
    "runs-from-file": "runs from a file",
    "waived": "waived",
    "dirty-tree": "uncommitted changes",
    "incomplete-scan": "incomplete scan",
}

_LANGUAGE_SPELLINGS = {
    "javascript": "JavaScript",
    "typescript": "TypeScript",
    "matlab": "MATLAB",
    "sas": "SAS",
    "spss": "SPSS",
    "gams": "GAMS",
    "cuda": "CUDA",
    "slim": "SLiM",
    "neuron": "NEURON",
    "nonmem": "NONMEM",
    "ampl": "AMPL",
    "gap": "GAP",
    "visual basic": "Visual Basic",
}


def rank(level: str) -> int:
    return LEVELS.index(level)


def gates_of(rung: str) -> tuple[str, ...]:
    return tuple(gate for gate, its_rung in GATES.items() if its_rung == rung)


def language_name(language: str) -> str:
    """A language's id as people write it."""
    return _LANGUAGE_SPELLINGS.get(language, language.capitalize())
