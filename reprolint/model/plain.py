"""A report as plain JSON values. schemas/report.schema.json is the contract; fields may be added, never changed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from reprolint.model.location import Location
from reprolint.model.policy import Compliance
from reprolint.model.preflight import Output, Preflight, Verified
from reprolint.model.readme import TOPICS, Readme
from reprolint.model.results import Artifact, DataInput, Finding, Layer, PackageUse, Stream
from reprolint.version import VERSION

if TYPE_CHECKING:
    from reprolint.model.report import Change, Gate, Grade, Report, Waiver

SCHEMA_VERSION = 1

Json = dict[str, Any]


def plain_report(report: Report) -> Json:
    subject = report.subject
    return {
        **plain_header(),
        "subject": {
            "name": subject.name,
            "kind": subject.kind,
            "commit": subject.commit,
            "remote": subject.remote,
            "locator": subject.locator,
        },
        "level": report.level,
        "qualifiers": list(report.qualifiers),
        "outlook": report.outlook,
        "gates": [_gate(gate) for gate in report.gates],
        "languages": [{"id": item.id, "gates": [_gate(gate) for gate in item.gates]} for item in report.languages],
        "layers": [_layer(layer) for layer in report.layers],
        "packages": [_package(package) for package in report.packages],
        "artifacts": [_artifact(artifact) for artifact in report.artifacts],
        "inputs": [_input(data) for data in report.inputs],
        "streams": [_stream(stream) for stream in report.streams],
        "preflight": _preflight(report.preflight),
        "outputs": [_output(output) for output in report.outputs],
        "readme": report.readme and _readme(report.readme),
        "verified": report.verified and _verified(report.verified),
        "waivers": [_waiver(waiver) for waiver in report.waivers],
        "findings": [plain_finding(finding) for finding in report.findings],
        **({"change": _change(report.change)} if report.change else {}),
        **({"policy": _policy(report.policy)} if report.policy else {}),
    }


def _preflight(preflight: Preflight) -> Json:
    blockers = [
        {"rule": each.rule, **_place(each.location), "aside": each.aside} | ({"excused": True} if each.excused else {})
        for each in preflight.blockers
    ]
    return {
        "status": preflight.status,
        "reason": preflight.reason,
        "command": preflight.command,
        "entry": preflight.entry,
        "order": list(preflight.order),
        "blockers": blockers,
    }


def _readme(readme: Readme) -> Json:
    return {"path": readme.path, "states": {} if readme.fault else {each: each in readme.stated for each in TOPICS}}


def _verified(verified: Verified) -> Json:
    return {"compared": verified.compared, "committed": verified.committed, "stands_for": verified.stands_for or None}


def _output(output: Output) -> Json:
    return {
        "path": output.path,
        "written_by": _places(output.written_by),
        "committed": output.committed,
        "compared": output.compared,
    }


def _policy(policy: Compliance) -> Json:
    return {
        **({"checklist": [asdict(each) for each in policy.checklist]} if policy.checklist else {}),
        "name": policy.name,
        "min_level": policy.min_level,
        "refuse": list(policy.refused),
        "met": policy.met,
        "reasons": list(policy.reasons),
    }


def plain_grade(grade: Grade) -> Json:
    return {
        "level": grade.level,
        "qualifiers": list(grade.qualifiers),
        "verifiable": grade.verifiable,
        "preflight": grade.preflight,
    }


def _change(change: Change) -> Json:
    return {
        "base": change.base,
        "before": plain_grade(change.before),
        "after": plain_grade(change.after),
        "fails": change.fails,
        "new": [plain_finding(finding) for finding in change.new],
        "mended": [plain_finding(finding) for finding in change.mended],
    }


def plain_header() -> Json:
    return {"schema_version": SCHEMA_VERSION, "tool": {"name": "reprolint", "version": VERSION}}


def plain_finding(finding: Finding) -> Json:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.message,
        **_place(finding.location),
        **({} if finding.pointer is None else {"pointer": finding.pointer}),
        "remedy": finding.remedy,
        "blocks": list(finding.blocked_gates),
        "repeats": _places(finding.repeats),
        "related": _places(finding.related),
    }


def _place(location: Location | None) -> Json:
    if location is None:
        return {"path": None, "line": None}
    return {"path": location.path, "line": location.line} | ({} if location.cell is None else {"cell": location.cell})


def _places(locations: Iterable[Location]) -> list[Json]:
    return [_place(location) for location in locations]


def _gate(gate: Gate) -> Json:
    evidence = _places(gate.evidence)
    return {"id": gate.id, "rung": gate.rung, "status": gate.status, "reason": gate.reason, "evidence": evidence}


def _layer(layer: Layer) -> Json:
    return {"id": layer.id, "status": layer.status, "reason": layer.reason, "evidence": _places(layer.evidence)}


def _package(package: PackageUse) -> Json:
    return {
        "name": package.name,
        "language": package.language,
        "use": package.use,
        "locked": package.locked,
        "evidence": _places(package.evidence),
    }


def _artifact(artifact: Artifact) -> Json:
    return {
        "role": artifact.role,
        "kind": artifact.kind,
        **_place(artifact.location),
        "name": artifact.name or None,
        "language": artifact.language,
        "runtime": artifact.runtime,
        "package_count": artifact.package_count,
        "platforms": list(artifact.platforms),
    }


def _input(data: DataInput) -> Json:
    return {"name": data.name, "origin": data.origin, "checksum": data.checksum, "evidence": _places(data.evidence)}


def _stream(stream: Stream) -> Json:
    seed = stream.seed and _place(stream.seed)
    return {"name": stream.name, "status": stream.status, "draw": _place(stream.draw), "seed": seed}


def _waiver(waiver: Waiver) -> Json:
    return {"what": waiver.what, **_place(waiver.location), "reason": waiver.reason, "changed": list(waiver.changed)}
