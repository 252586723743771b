"""A few words on how near the next rung is, and on how much is verified."""

from reprolint.ladder.gates import Standing
from reprolint.model.preflight import Verified
from reprolint.model.terms import LEVELS, gates_of

_OF_ONE_FILE = ("package-not-locked", "import-unknown", "lock-missing", "needs-unknown", "package-may-be-absent")


def outlook(standing: Standing, verified: Verified | None, locked_code: set[str]) -> str:
    """`locked_code` holds the files that use a locked package."""
    near = _but_for(standing, locked_code) if standing.level == "L0" else ""
    is_told = verified and standing.holds("can-fail") and (standing.level == "L3" or not verified.stands_for)
    return "; ".join(filter(None, (near, _next_rung(standing), str(verified) if is_told else "")))


def _but_for(standing: Standing, locked_code: set[str]) -> str:
    """One file of code is all that stands in the way."""
    blockers = standing.blockers("L1")
    paths = {place and place.path for each in blockers for place in (each.location, *each.repeats)}
    is_near = len(paths) == 1 and all(each.rule in _OF_ONE_FILE for each in blockers) and locked_code - paths
    return f"L1 but for `{paths.pop()}`" if is_near else ""


def _next_rung(standing: Standing) -> str:
    if standing.level == "none":
        return f"{_highest_held_above(standing, 'L0')} once it is deposited"
    if standing.level == "L0":
        return "; ".join(filter(None, (_packages_short(standing), _pinned_already(standing))))
    if standing.level == "L1" and (highest := _highest_held_above(standing, "L2")) != "L2":
        return f"a pinned environment would make this {highest}"
    if standing.level == "L2" and standing.holds(*gates_of("L3")[:-1]):
        failed = standing.gates["observed"].status == "fail"
        return f"verification is configured but {'its latest run did not pass' if failed else 'not observed'}"
    return ""


def _highest_held_above(standing: Standing, rung: str) -> str:
    """The level that mending `rung` alone would give."""
    for higher in LEVELS[LEVELS.index(rung) + 1 :]:
        if not standing.holds(*gates_of(higher)):
            break
        rung = higher
    return rung


def _packages_short(standing: Standing) -> str:
    blockers = standing.blockers("L1")
    if not standing.holds("locked", "complete") or {finding.rule for finding in blockers} != {"package-not-locked"}:
        return ""
    count = len({(finding.language, finding.subject) for finding in blockers})
    return f"{'one package' if count == 1 else f'{count} packages'} short of L1"


def _pinned_already(standing: Standing) -> str:
    if not standing.holds("pinned") or not standing.blockers("L1"):
        return ""
    if (highest := _highest_held_above(standing, "L1")) != "L1":
        return f"the environment is pinned already; locking every package would make this {highest}"
    return "the environment is pinned already; installing a complete lock in it would make this L2"
