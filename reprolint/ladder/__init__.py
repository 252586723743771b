"""Results to a report: gates, level, qualifiers and severities."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from reprolint.ladder.declarations import overclaims
from reprolint.ladder.dismissals import without_dismissed
from reprolint.ladder.gates import Standing
from reprolint.ladder.layers import merged_layers
from reprolint.ladder.outlook import outlook
from reprolint.ladder.policy import compliance
from reprolint.ladder.standard import checklist, with_excuses
from reprolint.ladder.waivers import apply_waivers
from reprolint.model.availability import Availability
from reprolint.model.policy import Compliance, Policy
from reprolint.model.preflight import Output, Preflight, Verified
from reprolint.model.readme import Readme
from reprolint.model.report import Report, Subject, Waiver
from reprolint.model.results import (
    Artifact,
    DataInput,
    Declaration,
    Finding,
    Layer,
    PackageUse,
    Result,
    Stream,
    Verdict,
)
from reprolint.model.secrets import masked
from reprolint.model.settings import Settings
from reprolint.model.terms import GATES, QUALIFIERS, SEVERITIES, Severity, rank

T = TypeVar("T")


def grade(
    subject: Subject,
    results: Sequence[Result],
    *,
    unexcluded: Sequence[Result] | None,
    settings: Settings,
    read_text: Callable[[str], str | None] | None,
    min_level: str | None,
    policy: Policy | None = None,
    require_preflight: bool = False,
    dismissed: Mapping[str, str] | None = None,
) -> Report:
    """`unexcluded` holds the results with no file left out. With no `read_text`, nothing is waived."""
    results, dismissals = without_dismissed([masked(result) for result in results], dismissed or {})
    standing = _standing(results)
    preflight = next(iter(_only(Preflight, results)), Preflight("unknown", "the audit of the run was cut short"))
    if policy and policy.standard:
        preflight = with_excuses(preflight, next(iter(_only(Availability, results)), Availability()))
    demanded = preflight.unexcused if policy and policy.require_preflight else None
    demanded = preflight if require_preflight else demanded
    waivers: list[Waiver] = []
    if read_text is not None:
        whole = standing if unexcluded is None else _standing([masked(result) for result in unexcluded])
        standing, waivers = apply_waivers(standing, whole, settings, read_text, demanded)
    # A declared level is held against the level after waivers, and can itself be waived.
    claims = Standing(tuple(overclaims(standing, _only(Declaration, results))), ())
    if read_text is not None:
        claims, more = apply_waivers(claims, claims, replace(settings, exclude=()), read_text)
        waivers += more
    waivers += dismissals
    qualifiers = standing.qualifiers | ({"waived"} if any(waiver.changed for waiver in waivers) else set())
    qualifiers -= {"partly-verified"} if standing.level != "L3" else set()
    verified = next(iter(_only(Verified, results)), None) if standing.holds("compares") else None
    readme = next(iter(_only(Readme, results)), None)
    if policy and rank(policy.min_level or "none") > rank(min_level or "none"):
        min_level = policy.min_level
    findings = [*standing.findings, *claims.findings, *_shortfall(standing, min_level)]
    return Report(
        subject=subject,
        level=standing.level,
        qualifiers=tuple(qualifier for qualifier in QUALIFIERS if qualifier in qualifiers),
        outlook=outlook(standing, verified, _code_files(results)),
        gates=tuple(standing.gates.values()),
        languages=standing.languages,
        layers=merged_layers(_only(Layer, results), standing.level),
        packages=tuple(sorted(_only(PackageUse, results), key=lambda use: (use.language, use.name.lower(), use.name))),
        artifacts=_only(Artifact, results),
        inputs=tuple(sorted(_only(DataInput, results), key=lambda data: data.name)),
        streams=tuple(sorted(_only(Stream, results), key=lambda stream: stream.draw.order)),
        waivers=tuple(map(masked, waivers)),
        findings=settled(findings, min_level, policy, demanded),
        preflight=preflight,
        outputs=tuple(
            replace(each, compared=bool(verified and each.path in verified.paths)) for each in _only(Output, results)
        ),
        verified=verified,
        readme=readme,
        policy=_compliance(policy, standing, claims, preflight) if policy else None,
    )


def _code_files(results: Sequence[Result]) -> set[str]:
    """Those that use a package which is locked."""
    return {place.path for use in _only(PackageUse, results) if use.locked for place in use.evidence}


def _compliance(policy: Policy, standing: Standing, claims: Standing, preflight: Preflight) -> Compliance:
    findings = [*standing.findings, *claims.findings, *_shortfall(standing, policy.min_level)]
    judged = settled(findings, policy.min_level, policy, preflight.unexcused if policy.require_preflight else None)
    found = compliance(policy, standing.level, [each for each in judged if each.severity == "error"], preflight)
    return replace(found, checklist=tuple(checklist(judged, preflight))) if policy.standard else found


def settled(
    findings: Iterable[Finding],
    min_level: str | None = None,
    policy: Policy | None = None,
    demanded: Preflight | None = None,
) -> tuple[Finding, ...]:
    """The findings with their severity and remedy, worst first. What stops a `demanded` run is an error."""
    complete = (
        replace(
            each,
            severity="error"
            if demanded and demanded.stops_at(each.rule, each.location)
            else _severity(each, min_level, policy),
            remedy=each.remedy or each.entry.remedy,
        )
        for each in map(masked, findings)
    )
    return worst_first(complete)


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=_order))


def _only(kind: type[T], results: Iterable[Result]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(result for result in results if isinstance(result, kind)))


def _standing(results: Sequence[Result]) -> Standing:
    return Standing(tuple(sorted(_only(Finding, results), key=_order)), _only(Verdict, results))


def _shortfall(standing: Standing, min_level: str | None) -> Iterator[Finding]:
    if min_level is not None and rank(standing.level) < rank(min_level):
        gate = next(gate for gate in standing.gates.values() if gate.status != "pass")
        message = f"the level is {standing.level} and {min_level} is required: {gate.reason}"
        yield Finding("below-min-level", message, subject=min_level)


def _severity(finding: Finding, min_level: str | None, policy: Policy | None) -> Severity:
    if policy and finding.entry.qualifier in policy.refused:
        return "error"
    chosen = policy.severities.get(finding.rule) if policy else None
    if finding.advisory:
        return "note" if chosen == "note" else "warning"
    if min_level is not None and any(rank(GATES[gate]) <= rank(min_level) for gate in finding.blocked_gates):
        return "error"
    return chosen or ("note" if finding.is_minor else finding.entry.severity)


def _order(finding: Finding) -> tuple[int, tuple[str, int], str, str]:
    place = finding.location.order if finding.location else ("", 0)
    return SEVERITIES.index(finding.severity or "note"), place, finding.rule, finding.message
