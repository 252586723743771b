"""Runs the entrypoint of a claim manifest, and compares its results with the published values."""

import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from reprolint.model.settings import Settings
from reprolint.project import Evidence, Project
from reprolint.records.comparing import Run, compare
from reprolint.records.container import container_command, entrypoint_of, variables_for
from reprolint.records.document import Node
from reprolint.records.inputs import code_fault, image_fault, verify_datasets
from reprolint.rerun import copies
from reprolint.rerun.containers import Image, chosen_engine
from reprolint.rerun.in_place import in_place
from reprolint.rerun.model import Request
from reprolint.rerun.modes import allow_execution
from reprolint.rerun.process import Launch, execute
from reprolint.rerun.sandbox import View, find_bubblewrap
from reprolint.snapshot import open_snapshot
from reprolint.support.errors import UsageError


def run_claim(
    manifest: Node,
    code: Path,
    data: Path,
    image: str | None,
    request: Request,
    tell: Callable[[str], None],
    *,
    dry: bool,
) -> Run | None:
    """None for a `dry` run whose inputs are the pinned ones."""
    engine = chosen_engine(request.engine, Image(image) if image else None)
    if engine == "apptainer":
        raise UsageError("A claim runs on docker, podman or local; give another --engine.")
    used = image if engine != "local" else None
    faults = [each.fault for each in verify_datasets(manifest, str(data))]
    if any((*faults, code_fault(manifest, str(code)), used and image_fault(manifest, used))):
        return compare(manifest, "", data=str(data), code=str(code), image=used)
    command, folder = entrypoint_of(manifest)
    tell(f"The inputs are the pinned ones. {'It would run' if dry else 'Running'} `{command}` on the engine {engine}.")
    if dry:
        return None
    allowed = manifest["environment"]["timeout_seconds"].number
    limits = replace(request.limits, seconds=request.limits.seconds or (float(allowed) if allowed else None))
    with copies.scratch_folder() as scratch, open_snapshot(code) as snapshot:
        copies.make_copy(snapshot, copy := scratch / "study", code)
        allow_execution(Project(snapshot, Settings(), Evidence()), copy, ())
        (out := scratch / "out").mkdir()
        if used:
            _, _, *options = container_command(manifest, used, code=copy, data=data, out=out)
            words, stop = [engine, "run", "--name", scratch.name, *options], (engine, "kill", scratch.name)
            launch, system = Launch(words, dict(os.environ), None, stop), ""
        else:
            variables = variables_for(manifest, str(data.resolve()), str(out))
            view = View(copy / folder, scratch / "tmp", [out], [copy, data.resolve()], [], variables, request.network)
            launch, system = in_place(
                ["sh", "-c", command], view, scratch, find_bubblewrap() if request.sandbox else None
            )
        ending = execute(
            launch, [scratch / "run.out", scratch / "run.err"], str(scratch), limits, (sys.stderr, sys.stderr)
        )
        results = out / "results.json"
        is_usable = ending.status == 0 and copies.is_inside(results, out) and results.is_file()
        run = compare(manifest, str(results) if is_usable else "", data=str(data), code=str(code), image=used)
    if not is_usable:
        cause = (
            f"{shlex.quote(command)} ended with status {ending.status}"
            if ending.status
            else "the run wrote no results.json"
        )
        run.outcome, run.faults = "spec_issue", [ending.over_limit or cause]
    run.remarks = [f"the image was not used: the run was on {system}"] * (not used)
    return run
