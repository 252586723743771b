"""Whether a graded audit meets a policy, and if not, why."""

from collections.abc import Sequence

from reprolint.model.policy import Compliance, Policy
from reprolint.model.preflight import Preflight
from reprolint.model.results import Finding
from reprolint.model.terms import GATES, QUALIFIERS, rank
from reprolint.model.wording import counted, listed

_MOST_RULES_NAMED = 3


def compliance(policy: Policy, level: str, errors: Sequence[Finding], preflight: Preflight) -> Compliance:
    """`errors` are those under the policy alone, whatever more the command line asks."""
    reasons = []
    demanded = rank(policy.min_level or "none")
    if rank(level) < demanded:
        reasons.append(f"it requires {policy.min_level}, and the level is {level}")
    if refused := [each for each in policy.refused if any(error.entry.qualifier == each for error in errors)]:
        reasons.append(f"it does not accept {listed((QUALIFIERS[each] for each in refused), conjunction='or')}")
    stops = [each for each in errors if policy.require_preflight and preflight.stops_at(each.rule, each.location)]
    if stops:
        reasons.append(f"it requires code that runs, and a clean copy stops at {counted(len(stops), 'place')}")
    others = [
        error
        for error in errors
        if error.rule != "below-min-level" and error not in stops and error.entry.qualifier not in refused
        if not any(rank(GATES[gate]) <= demanded for gate in error.blocked_gates)
    ]
    if others:
        rules = listed(dict.fromkeys(error.rule for error in others), _MOST_RULES_NAMED)
        reasons.append(f"it finds {counted(len(others), 'other error' if reasons else 'error')} ({rules})")
    return Compliance(policy.name, policy.min_level, policy.refused, tuple(reasons), tuple(errors))
