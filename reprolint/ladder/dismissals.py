"""Findings that an editor has judged to be false."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from reprolint.model.location import Location
from reprolint.model.preflight import Preflight
from reprolint.model.report import Waiver
from reprolint.model.results import Finding, Result


def without_dismissed(results: Sequence[Result], reasons: Mapping[str, str]) -> tuple[list[Result], list[Waiver]]:
    """`reasons` are by the ids of findings. What was not shown stays unknown."""
    gone = [each for each in results if isinstance(each, Finding) and each.id in reasons] if reasons else []
    places = {(each.rule, each.location) for each in gone}
    kept = [_past(each, places) if isinstance(each, Preflight) else each for each in results if each not in gone]
    waivers = (
        Waiver(f"{each.rule}, dismissed by the editor", each.location, each.blocked_gates, reasons[each.id])
        for each in gone
    )
    return kept, list(dict.fromkeys(waivers))


def _past(preflight: Preflight, places: set[tuple[str, Location | None]]) -> Preflight:
    left = replace(
        preflight, blockers=tuple(each for each in preflight.blockers if (each.rule, each.location) not in places)
    )
    if left.stopping == preflight.stopping:
        return left
    if left.stopping:
        return replace(left, reason=f"a clean copy stops at {left.stopping[0].location}")
    return replace(left, status="unknown", reason="what was seen to stop a clean copy has been dismissed")
