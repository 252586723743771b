"""The rule catalogue, read from rules/catalogue/."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from msgspec import Struct, field

from reprolint.model.terms import Severity
from reprolint.model.wording import did_you_mean
from reprolint.support.resources import RULES, load


class Rule(Struct, frozen=True):
    """An entry of the catalogue. schemas/rules.schema.json describes each field."""

    id: str
    title: str
    severity: Severity
    why: str
    remedy: str
    family: str = ""
    gates: tuple[str, ...] = ()
    blocks: Literal["fail", "unknown"] | None = None
    layer: str | None = None
    qualifier: str | None = None
    waivable: bool = True
    failing: Mapping[str, Any] = field(default_factory=dict)
    passing: Mapping[str, Any] = field(default_factory=dict)


@cache
def catalogue() -> Mapping[str, Rule]:
    return {
        entry["id"]: Rule(**{**entry, "family": path.stem, "gates": tuple(entry.get("gates", ()))})
        for path in sorted((RULES / "catalogue").glob("*.yaml"))
        for entry in load(path)["rules"]
    }


def why_not_waivable(rule: str) -> str | None:
    """What is wrong with a setting or comment that waives it, as a clause without its subject."""
    if rule not in catalogue():
        hint = did_you_mean(rule, catalogue()) or "; `reprolint explain` lists them"
        return f'names "{rule}", which is not a rule{hint}'
    return None if catalogue()[rule].waivable else f'names "{rule}", which cannot be waived'


def own_files(example: Mapping[str, Any]) -> dict[str, str | None]:
    """The files that an example adds to its starting points, or changes in them."""
    bases = load(RULES / "example-bases.yaml")
    start = {name: text for like in example.get("like", ()) for name, text in bases[like].items()}
    for name, edits in example.get("edits", {}).items():
        for old, new in edits.items():
            start[name] = start[name].replace(old, new)
    return {name: start[name] for name in example.get("edits", ())} | (example.get("files") or {})
