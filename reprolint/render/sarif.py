"""SARIF 2.1.0, with all that GitHub code scanning demands beyond the schema."""

import re
from urllib.parse import quote

from reprolint.model.location import Location
from reprolint.model.plain import Json
from reprolint.model.report import Report
from reprolint.model.results import Finding
from reprolint.model.rules import Rule
from reprolint.model.wording import clipped, printable
from reprolint.render import Style
from reprolint.render.escaping import json_text
from reprolint.render.listing import Listing, sentence
from reprolint.version import VERSION

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_PROPERTIES = ("level", "qualifiers", "preflight", "verified", "waivers", "change", "policy")
_MOST_RESULTS = 25_000
_MOST_RELATED = 100
_LONGEST_DESCRIPTION = 1024


def render(report: Report, style: Style) -> str:
    return render_listing(Listing.of(report))


def render_listing(listing: Listing) -> str:
    found = list(listing.fingerprinted())[:_MOST_RESULTS]
    rules = {finding.rule: finding.entry for finding, _ in found}
    results = [_result(listing, finding, name, list(rules).index(finding.rule)) for finding, name in found]
    remarks = [text for _, text, _ in listing.remarks()]
    if left_out := len(listing.findings) - len(found):
        remarks.append(f"The {left_out:,} mildest findings are left out, as code scanning takes {_MOST_RESULTS:,}.")
    notifications = [{"level": "note", "message": _message(text)} for text in remarks]
    run: Json = {
        "tool": {"driver": {"name": "reprolint", "version": VERSION, "rules": list(map(_rule, rules.values()))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": results,
    }
    if report := listing.report:
        plain = report.to_dict()
        run["properties"] = {key: plain[key] for key in _PROPERTIES if key in plain}
        if report.change:
            new = set(report.change.new)
            for result, (finding, _) in zip(results, found, strict=True):
                result["baselineState"] = "new" if finding in new else "unchanged"
    return json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> Json:
    example = f" `reprolint explain {rule.id}` shows an example." if rule.failing else ""
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": clipped(rule.why, _LONGEST_DESCRIPTION)},
        "help": {"text": rule.remedy + example},
        "defaultConfiguration": {"level": rule.severity},
        "properties": {"tags": list(dict.fromkeys(["reproducibility", rule.family]))},
    }


def _result(listing: Listing, finding: Finding, fingerprint: str, rule_index: int) -> Json:
    related = (*finding.related, *finding.repeats)[:_MOST_RELATED]
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.severity or "note",
        "message": _message(sentence(finding)),
        "locations": [_location(listing, finding.location)],
        "relatedLocations": [{"id": id, **_location(listing, place)} for id, place in enumerate(related, 1)],
        # GitHub's uploader adds `primaryLocationLineHash` itself, and warns of one that it did not compute.
        "partialFingerprints": {"reprolintFinding/v1": fingerprint},
    }


def _location(listing: Listing, location: Location | None) -> Json:
    path, line = listing.place(location)
    region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 2}
    return {"physicalLocation": {"artifactLocation": {"uri": quote(path, errors="replace")}, "region": region}}


def _message(text: str) -> Json:
    """Even in plain text, SARIF reads square brackets as a link and braces as a placeholder."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text)))}
