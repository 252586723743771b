"""Applies the audited repository's waivers, and says what each one changed."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from reprolint.ladder.gates import Standing
from reprolint.model.location import Location
from reprolint.model.preflight import Preflight
from reprolint.model.report import Waiver
from reprolint.model.results import Finding
from reprolint.model.settings import Settings
from reprolint.model.terms import GATES
from reprolint.readers.waivers import COMMENT, rules_of
from reprolint.support.patterns import deferred

_NOTEBOOK_LINE_END = deferred(r'(\\n)?",?\s*$')


def apply_waivers(
    standing: Standing,
    unexcluded: Standing,
    settings: Settings,
    read_text: Callable[[str], str | None],
    demanded: Preflight | None = None,
) -> tuple[Standing, list[Waiver]]:
    """`demanded` is the run, if what stops it is an error."""
    comments = _Comments(read_text)
    kept: list[Finding] = []
    waived: dict[Waiver, list[Finding]] = {}
    for finding in standing.findings:
        if not finding.entry.waivable:
            kept.append(finding)
        elif waiver := _by_setting(finding, settings):
            waived.setdefault(waiver, []).append(finding)
        else:
            places = {place: comments.waiver(place, finding) for place in (finding.location, *finding.repeats) if place}
            if left := [place for place, waiver in places.items() if waiver is None]:
                kept.append(replace(finding, location=left[0], repeats=tuple(left[1:])))
            elif not places:
                kept.append(finding)
            else:
                for waiver in filter(None, places.values()):
                    waived.setdefault(waiver, []).append(finding)
    after = Standing(tuple(kept), standing.verdicts, tuple(dict.fromkeys(f for fs in waived.values() for f in fs)))
    changes = _changes(standing, after)
    waivers = [replace(waiver, changed=_touched(changes, findings, demanded)) for waiver, findings in waived.items()]
    if settings.exclude:
        # An exclusion and another waiver may change a gate only together.
        by_exclusion = (*_changes(unexcluded, standing), *(set(_changes(unexcluded, after)) - set(changes)))
        waivers.append(Waiver(f"exclude {', '.join(settings.exclude)}", settings.source, _ordered(set(by_exclusion))))
    return after, waivers


def _by_setting(finding: Finding, settings: Settings) -> Waiver | None:
    if finding.rule in settings.ignore:
        return Waiver(f"ignore {finding.rule}", settings.source, ())
    # With the setting, the checks judge no definition but the one that it names.
    if finding.rule == "image-contents-unknown" and settings.environment and not finding.advisory:
        return Waiver(f"environment {settings.environment}", settings.source, ())
    return None


def _changes(before: Standing, after: Standing) -> tuple[str, ...]:
    gates = {gate for gate in GATES if before.gates[gate].status != after.gates[gate].status}
    return _ordered(gates | (before.qualifiers - after.qualifiers))


def _touched(changes: tuple[str, ...], findings: list[Finding], demanded: Preflight | None) -> tuple[str, ...]:
    reach = {name for finding in findings for name in (*finding.blocked_gates, finding.entry.qualifier)}
    touched = tuple(change for change in changes if change in reach)
    stops = demanded and any(demanded.stops_at(each.rule, each.location) for each in findings)
    return (*touched, "preflight") if stops else touched


def _ordered(names: set[str]) -> tuple[str, ...]:
    return (*(gate for gate in GATES if gate in names), *sorted(names - set(GATES)))


class _Comments:
    def __init__(self, read_text: Callable[[str], str | None]) -> None:
        @cache
        def lines(path: str) -> list[str]:
            text = read_text(path)
            return text.split("\n") if text else []

        self._lines = lines

    def waiver(self, place: Location, finding: Finding) -> Waiver | None:
        """From a comment on that line, or alone on the line above: a Dockerfile has no comments at a line's end."""
        lines = self._lines(place.path)
        if place.line is None or place.line > len(lines):
            return None
        for number in range(place.line, max(place.line - 2, 0), -1):
            text = lines[number - 1]
            match = COMMENT.search(text)
            if match is None or (number != place.line and text[: match.start()].strip(' \t"#')):
                continue
            if finding.rule in rules_of(match):
                reason = _NOTEBOOK_LINE_END.sub("", match[2]) if place.cell else match[2].removesuffix("-->")
                return Waiver(f"ignore {finding.rule}", replace(place, line=number), (), reason.strip(" \t:-"))
        return None
