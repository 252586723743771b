"""The fixed rules that lead from a log to its report."""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal

from reprolint.attempts import Json
from reprolint.attempts.state import Attempt, Claim, Run, Value
from reprolint.model.wording import counted, listed
from reprolint.records.tolerance import EXACT

HELD, HELD_EARLIER, MISSED, NOT_TESTED = "held", "held with earlier code", "did not hold", "not tested"
REPRODUCED, NOT_VERIFIED = "Reproduced", "Not verified: evidence incomplete"


def derive(attempt: Attempt, faults: Sequence[str] = ()) -> Json:
    """schemas/attempt.schema.json is the contract. With faults, no value counts for or against a claim."""
    claims = list(attempt.claims.values())
    results = {claim.id: NOT_TESTED if faults else result_of(claim) for claim in claims}
    headline = [results[claim.id] for claim in claims if _is_headline(claim)]
    outcome, reason = _outcome(attempt, headline, faults)
    first, last = attempt.events[0], attempt.events[-1]
    qualifiers: dict[str, list[str]] = {}
    for name, detail in _qualifiers(attempt, results, verified=not faults):
        qualifiers.setdefault(name, []).append(detail)
    torn = ["A line that a crash had torn was set aside."] * len(attempt.said("recovered"))
    return {
        "attempt_version": 1,
        "attempt": attempt.id,
        "head": attempt.head,
        "events": len(attempt.events),
        "paper": dict(sorted(attempt.plan["paper"].items())),
        "code": attempt.plan.get("code"),
        "ladder": first["data"]["ladder"],
        "most_runs": attempt.plan["rerun_rule"]["most_runs"],
        "actors": list(dict.fromkeys(event["actor"] for event in attempt.events)),
        "started": first["time"],
        "finished": last["time"] if attempt.finished else None,
        "outcome": outcome,
        "reason": reason,
        "qualifiers": [{"name": name, "detail": " ".join(dict.fromkeys(each))} for name, each in qualifiers.items()],
        "assurance": None if faults else _assurance(attempt),
        "headline": {"held": sum(result in (HELD, HELD_EARLIER) for result in headline), "total": len(headline)},
        "claims": [_claim(claim, results[claim.id], verified=not faults) for claim in claims],
        "runs": [_run(run) for run in attempt.runs],
        "deviations": [each | {"files": sorted(each["files"])} for each in attempt.said("deviation")],
        "notes": [note["text"] for note in attempt.said("note")] + torn,
        "faults": list(faults),
    }


def result_of(claim: Claim) -> str:
    if not (value := _cited(claim)):
        return NOT_TESTED
    return MISSED if not claim.admits(value) else HELD if value.code == "primary" else HELD_EARLIER


def _cited(claim: Claim) -> Value | None:
    """Of each commit the latest value counts, and the earlier commit only where the primary one does not hold."""
    latest = {value.code: value for value in claim.values}
    values = [latest[code] for code in ("primary", "earlier") if code in latest and not claim.withdrawn]
    return next(filter(claim.admits, values), values[0] if values else None)


def _amends(claim: Claim) -> bool:
    """A late claim may be taken back, but not once its value is known."""
    return bool(claim.withdrawn and (not claim.late or claim.values))


def _is_headline(claim: Claim) -> bool:
    return claim.headline and (not claim.withdrawn or _amends(claim))


def _outcome(attempt: Attempt, headline: list[str], faults: Sequence[str]) -> tuple[str, str]:
    withdrawn = [claim.id for claim in attempt.claims.values() if _amends(claim)]
    declared = [each["text"] for each in attempt.said("not-attemptable")]
    counts = (f"{headline.count(each)} {each}" for each in (HELD, HELD_EARLIER, MISSED, NOT_TESTED) if each in headline)
    tally = f"Headline claims: {', '.join(counts)}."
    results = set(headline)
    rows = (
        (faults, NOT_VERIFIED, "The record fails its checks, so no claim counts as held or missed."),
        (withdrawn, "Incomplete: plan amended after the seal", f"Withdrawn: {listed(withdrawn)}."),
        (declared, "Not attemptable", " ".join(declared)),
        (not attempt.finished, "Incomplete", "The attempt is not finished."),
        (results <= {NOT_TESTED}, "Incomplete", "No headline claim was tested."),
        (results == {HELD}, REPRODUCED, tally),
        (results <= {HELD, HELD_EARLIER}, "Reproduced only with earlier code", tally),
        (results & {HELD, HELD_EARLIER}, "Partially reproduced", tally),
    )
    return next(((outcome, reason) for fits, outcome, reason in rows if fits), ("Could not reproduce", tally))


def _qualifiers(attempt: Attempt, results: dict[str, str], verified: bool) -> Iterator[tuple[str, str]]:
    claims, most = list(attempt.claims.values()), attempt.plan["rerun_rule"]["most_runs"]
    cited = {claim.id: value for claim in claims if verified and (value := _cited(claim))}
    headline = [claim for claim in claims if _is_headline(claim)]
    if all(claim.is_bound for claim in headline):
        yield "bound check", "Every headline check is one-sided."
    yield from (("broad bound", _breadth(claim, cited.get(claim.id))) for claim in headline if _is_broad(claim))
    rows = {
        "check missed": ("Not headline, and did not hold", lambda c: not c.headline and results[c.id] == MISSED),
        "partly untested": ("Left untested for budget", lambda c: c.untested and not c.values and not c.withdrawn),
        "retry after a miss": (
            f"Held after a miss, and after the {counted(most, 'run')} that the plan allows",
            lambda c: c.id in cited and _is_retried(c, cited[c.id], most),
        ),
        "late registration": ("Registered after output had been logged", lambda c: c.late),
        "tree changed in run": (
            "The code changed during the run that is cited for",
            lambda c: c.id in cited and (run := cited[c.id].run) and run.changed,
        ),
        "unregistered extraction": (
            "Picked from the output afterwards, not by a sealed rule",
            lambda c: c.id in cited and cited[c.id].picked,
        ),
    }
    for name, (words, applies) in rows.items():
        if names := [claim.id for claim in claims if applies(claim)]:  # type: ignore[no-untyped-call]
            yield name, f"{words}: {listed(names)}."
    if not attempt.sealed:
        yield "legacy", "The attempt was imported, and had no sealed plan."
    yield from ((each["text"], "Added by the checker.") for each in attempt.said("qualifier"))


def _is_retried(claim: Claim, cited: Value, most: int) -> bool:
    before = [value for value in claim.values if value.code == cited.code][:-1]
    return claim.admits(cited) and len(before) >= most and not all(map(claim.admits, before))


def _is_broad(claim: Claim) -> bool:
    published, bound = Decimal(claim.plan["published"]), Decimal(claim.plan["tolerance"]["value"])
    low, high = sorted((EXACT.divide(published, 2), EXACT.multiply(published, 2)))
    return claim.is_bound and (bound > high if claim.plan["tolerance"]["type"] == "at_most" else bound < low)


def _breadth(claim: Claim, cited: Value | None) -> str:
    published, bound = Decimal(claim.plan["published"]), claim.plan["tolerance"]["value"]
    if not published:
        return f"For {claim.id}, the published value is 0 and the bound is {bound}."

    def times(text: str) -> str:
        return f"{Context(prec=3).divide(Decimal(text), published).normalize():f} times"

    observed = f", and the observed value {times(cited.text)}" if cited else ""
    return f"For {claim.id}, the bound is {times(bound)} the published value{observed}."


def _assurance(attempt: Attempt) -> str:
    cited = [(claim, value) for claim in attempt.claims.values() if (value := _cited(claim))]
    if not attempt.sealed:
        return "legacy"
    if any(value.run is None or value.run.start["seq"] < claim.registered for claim, value in cited):
        return "partial"
    if not cited or any(value.excerpt is None for _, value in cited):
        return "sealed plan"
    if any(value.picked or claim.late for claim, value in cited) or not attempt.finished:
        return "sealed and bound"
    return "sealed, bound and re-derived"


def _claim(claim: Claim, result: str, verified: bool) -> Json:
    cited = _cited(claim) if verified else None
    output = cited.run.outputs.get(cited.excerpt["name"], {}) if cited and cited.run and cited.excerpt else {}
    misses = sum(not claim.admits(value) for value in claim.values)
    remarks = (
        claim.withdrawn and f"Withdrawn: {claim.withdrawn}",
        claim.withdrawn and verified and misses and f"Before that, {counted(misses, 'value')} had missed.",
        claim.late and "Registered late.",
        not claim.values and claim.untested and f"Left untested for budget: {claim.untested}",
        not claim.values and claim.gap,
        cited and len(claim.values) > 1 and f"Of {len(claim.values)} values logged, {misses} missed.",
        output.get("same_as_before") and "The run wrote this file again with the contents that it had before.",
    )
    values = [
        {"value": value.text, "matches": claim.admits(value), "run": value.run and value.run.number}
        | {"code": value.code, "by": "picked" if value.picked else "rule"}
        | {"excerpt": value.excerpt, "reason": value.picked or ""}
        for value in (claim.values if verified else ())
    ]
    return {key: claim.plan[key] for key in ("id", "source", "published", "tolerance")} | {
        "headline": _is_headline(claim),
        "result": result,
        "observed": cited and cited.text,
        "remarks": [remark for remark in remarks if remark],
        "values": values,
    }


def _run(run: Run) -> Json:
    data = run.start["data"]
    checkout = data["checkout"] or {"commit": None, "changed": {}, "untracked": {}}
    return {key: data[key] for key in ("run", "command", "folder", "platform")} | {
        "code": run.code,
        "commit": checkout["commit"],
        "started": run.start["time"],
        "ended": run.end and run.end["time"],
        "status": run.status,
        "uncommitted": sorted({*checkout["changed"], *checkout["untracked"]}),
        "changed_in_run": run.changed,
        "outputs": {name: output["sha256"] for name, output in run.outputs.items()},
    }
