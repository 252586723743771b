"""What the Data and Code Availability Standard allows, and its checklist."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.model.availability import Availability
from reprolint.model.policy import Item
from reprolint.model.preflight import Blocker, Preflight
from reprolint.model.results import Finding
from reprolint.support.resources import RULES, load


def with_excuses(preflight: Preflight, availability: Availability) -> Preflight:
    """One root path that is set once, and data that the README says are withheld."""
    roots = {each.location for each in preflight.stopping if each.rule == "absolute-path"}

    def is_excused(blocker: Blocker) -> bool:
        if blocker.rule == "missing-input":
            return availability.withholds(blocker.subject)
        return blocker.rule in ("absolute-path", "backslash-path") and roots == {blocker.location}

    return replace(preflight, blockers=tuple(replace(each, excused=is_excused(each)) for each in preflight.blockers))


def checklist(findings: Sequence[Finding], preflight: Preflight) -> Iterator[Item]:
    """`findings` have their severities, worst first."""
    for number, rule in enumerate(load(RULES / "dcas.yaml")["rules"], 1):
        names = rule.get("findings", ())
        found = [
            each
            for each in findings
            if (each.rule in names and (not each.subject or rule.get("subject", each.subject) == each.subject))
            or ("run" in names and each.rule != "missing-input" and preflight.stops_at(each.rule, each.location))
        ]
        if found:
            evidence = f"{found[0].location}: {found[0].message}" if found[0].location else found[0].message
            yield Item(number, rule["asks"], "not met" if found[0].severity == "error" else "for a person", evidence)
        else:
            is_met = rule.get("decided") == "always" or (rule.get("decided") and preflight.status == "clear")
            yield Item(number, rule["asks"], "met" if is_met else "for a person", "")
