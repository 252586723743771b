"""Compares one run's results with a manifest's targets."""

from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

from reprolint.model.wording import listed
from reprolint.records.disk import chunks, shown
from reprolint.records.document import Node
from reprolint.records.files import RecordFile, load
from reprolint.records.hashing import sha256
from reprolint.records.inputs import OUTSIDE, code_fault, image_fault, verify_datasets
from reprolint.records.kinds import KINDS
from reprolint.records.manifests import leaves_its_folder
from reprolint.records.runs import NO_VALUE
from reprolint.records.tolerance import Target, target_at


@dataclass
class Run:
    manifest: Node
    outcome: str = "input_mismatch"
    values: list[tuple[Target, Decimal | None]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Why nothing was compared."""
    unchecked: list[str] = field(default_factory=list)
    """The inputs that were taken on trust."""
    input_hashes: dict[str, str] = field(default_factory=dict)
    output_hashes: dict[str, str] = field(default_factory=dict)
    image_digest: str | None = None
    remarks: list[str] = field(default_factory=list)

    def record(self, job_id: str, role: str) -> dict[str, Any]:
        environment = self.manifest["environment"]
        missing = [target.name for target, value in self.values if value is None]
        notes = [*self.faults, *self.remarks, *([f"not checked: {listed(self.unchecked)}"] if self.unchecked else ())]
        notes += [NO_VALUE + ", ".join(missing)] if missing else []
        return {
            "spec_version": self.manifest["spec_version"].raw,
            "job_id": job_id,
            "claim_id": self.manifest["claim_id"].raw,
            "role": role,
            "input_hashes": self.input_hashes,
            "output_hashes": self.output_hashes,
            "environment": {"image_digest": self.image_digest or environment["image_digest"].raw}
            | ({} if environment["seed"].raw is None else {"seed": environment["seed"].raw}),
            "comparisons": [_comparison(target, value) for target, value in self.values],
            "outcome": self.outcome,
        } | ({"notes": "; ".join(notes)} if notes else {})


def compare(manifest: Node, results: str, *, data: str | None, code: str | None, image: str | None) -> Run:
    run = Run(manifest, image_digest=image and image.partition("@")[2])
    run.unchecked = [name for name, given in (("data", data), ("code", code), ("image", image)) if given is None]
    if data is None:
        names = (each["name"].raw for each in manifest["datasets"])
        run.faults += [f"{name} {OUTSIDE}" for name in names if leaves_its_folder(name)]
    else:
        datasets = verify_datasets(manifest, data)
        run.input_hashes = {each.name: each.sha256 for each in datasets if each.sha256}
        run.faults += [f"{each.name} {each.fault}" for each in datasets if each.fault]
    for given, fault_of in ((code, code_fault), (image, image_fault)):
        if given is not None and (fault := fault_of(manifest, given)):
            run.faults.append(fault)
    if not run.faults:
        _judge(run, results)
    return run


def _judge(run: Run, path: str) -> None:
    file = RecordFile(KINDS["results"], load(shown(path), chunks))
    if file.document.complete:
        run.output_hashes[Path(path).name] = sha256(chunks(path))
    # NaN is a result, though one that matches nothing.
    errors = [fault for fault in file.faults if fault.entry.severity == "error" and fault.rule != "record-not-finite"]
    if not Path(path).exists():
        run.faults = [f"{path} does not exist, so the run wrote no results"]
    else:
        run.faults = [f"{fault.location}: {fault.message}" for fault in errors]
    if run.faults or not isinstance(file.root.raw, dict):
        run.outcome, run.faults = "spec_issue", run.faults or [f"{path} does not hold an object"]
        return
    targets = filter(None, map(target_at, run.manifest["targets"]))
    run.values = [(target, file.root[target.name].number) for target in targets]
    run.outcome = "reproduced" if all(target.matches(value) for target, value in run.values) else "not_reproduced"


def _comparison(target: Target, value: Decimal | None) -> dict[str, Any]:
    return {
        "name": target.name,
        "published": target.published,
        "rerun": 0 if value is None else value,
        "difference": 0 if value is None else target.difference(value),
        "tolerance": {"type": target.tolerance.type, "value": target.tolerance.value},
        "match": target.matches(value),
    }
