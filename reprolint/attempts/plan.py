"""Reads a plan, or turns a claim manifest into one, in the form that the log holds."""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from reprolint.attempts import Json
from reprolint.model.results import Finding
from reprolint.model.wording import counted, listed
from reprolint.records.disk import chunks, open_record, shown
from reprolint.records.document import child_pointer
from reprolint.records.files import RecordFile, check_records, load
from reprolint.records.inputs import verify_datasets
from reprolint.records.kinds import KINDS, kind_of
from reprolint.records.manifests import leaves_its_folder
from reprolint.support.errors import UsageError

DATA, RESULTS = "data", "out/results.json"
"""Where `reprolint claim command` has a manifest's run find its data and put its results."""


class PlanError(UsageError):
    def __init__(self, path: str, findings: list[Finding]) -> None:
        super().__init__(f"{path} has {counted(len(findings), 'fault')}, so nothing was recorded.")
        self.findings = findings


def read_plan(path: str, results: str | None = None) -> tuple[Json, list[Finding]]:
    """The plan and the warnings about it. Its decimals are text, which canonical JSON would otherwise round."""
    document = load(shown(path), chunks)
    kind = kind_of(document.data, named=True) or KINDS["plan"]
    if kind.name not in ("plan", "manifest") or (document.data is None and not document.lines):
        open_record(path, "plan")
    file = RecordFile(kind, document)
    findings = list(check_records([file]))
    if errors := [finding for finding in findings if finding.entry.severity == "error"]:
        raise PlanError(path, errors)
    if results is not None and kind.name == "plan":
        raise UsageError("--results is for a claim manifest; a plan names its files in `extract`.")
    if leaves_its_folder(results or ""):
        raise UsageError(f"--results is {results}; give the path from the folder in which the run starts.")
    plan = document.data if kind.name == "plan" else _from_manifest(document.data, results or RESULTS)
    plan.pop("$schema", None)
    plan |= {"plan_version": 1, "rerun_rule": {"most_runs": min(int(plan["rerun_rule"]["most_runs"]), 10**9)}}
    for claim in plan["claims"]:
        if claim["tolerance"]["type"] == "relative" and (share := Decimal(claim["tolerance"]["value"])) >= 1:
            raise UsageError(
                f"Nothing was recorded: the relative tolerance of {claim['id']} is {share}, which is {share:.0%} and "
                f"lets even a result of 0 hold. For {share}%, write {share / 100}."
            )
        claim["published"] = str(Decimal(claim["published"]))
        claim["tolerance"]["value"] = str(Decimal(claim["tolerance"]["value"]))
        if "file" in claim["extract"]:
            claim["extract"]["file"] = portable(claim["extract"]["file"])
    if "drivers" in plan:
        plan["drivers"] = [portable(name) for name in plan["drivers"]]
    return plan, findings


def data_events(path: str, folder: str | None) -> Iterator[tuple[str, Json]]:
    """What the log should say of the datasets, if the sound plan at `path` is a manifest."""
    root = load(shown(path), chunks).root
    if not root["datasets"].raw:
        if folder is not None:
            raise UsageError("--data-dir is for a claim manifest; a plan pins no data.")
        return
    if folder is None and not Path(DATA).is_dir():
        yield "note", {"text": "No data folder was given, so the manifest's datasets were not checked."}
        return
    datasets = verify_datasets(root, DATA if folder is None else folder)
    if matching := [each.name for each in datasets if not each.fault]:
        yield "note", {"text": f"Matched the manifest's SHA-256 at the start: {listed(matching, 8)}."}
    if unread := [f"{each.name} {each.fault}" for each in datasets if each.fault and not each.sha256]:
        yield "note", {"text": f"Not checked against the manifest: {listed(unread, 8)}."}
    if differing := [f"{each.name} {each.fault}" for each in datasets if each.fault and each.sha256]:
        text = f"The data are not those that the manifest pins: {listed(differing, 8)}."
        yield "deviation", {"text": text, "impact": "material", "files": {}}
        yield "qualifier", {"text": "data differ from the manifest"}


def portable(path: str) -> str:
    return "/".join(part for part in path.replace("\\", "/").split("/") if part not in ("", ".")) or "."


def _from_manifest(manifest: Json, results: str) -> Json:
    claims = [
        {
            "id": target["name"],
            "published": target["published"],
            "source": target.get("source") or "The claim manifest names no source.",
            "extract": {"file": results, "key": child_pointer("", target["name"])},
            "tolerance": target["tolerance"] | {"reason": "The claim manifest sets it."},
        }
        for target in manifest["targets"]
    ]
    return {"paper": manifest["paper"], "code": manifest["code"], "rerun_rule": {"most_runs": 1}, "claims": claims}
