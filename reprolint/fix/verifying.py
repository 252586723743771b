"""Runs the study as the plan would leave it, before anything is written."""

import sys

from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.model.location import Location
from reprolint.model.wording import clipped
from reprolint.rerun.model import Request
from reprolint.rerun.study import Rerun
from reprolint.snapshot.overlay import Overlay


def verify(plan: Plan, options: Options) -> bool:
    """Whether the plan may be written. What came of the run goes into it."""
    request = Request(command=options.command, outputs=options.outputs)
    result = Rerun(Overlay(plan.snapshot, plan.files), plan.root, request).carry_out(options.notify, sys.stderr)
    plan.verdict = f"The run with these changes: {result.headline}."
    plan.cautions += [f"In that run, {note}." for note in result.notes if "uncommitted" not in note]
    if result.engine == "local" and any(path.endswith("Dockerfile") for path in plan.files):
        plan.cautions.append("The run restored the lock and did not build the image, for want of Docker or Podman.")
    for output in (each for each in result.outputs if each.status in ("differs", "missing")):
        how = "Lock the versions that ran the analysis, or commit the new output if it is right."
        plan.leave(next(iter(output.differences), f"it is {output.status}"), how, Location(output.path))
    if result.failure and result.failure.last_words:
        said = " ".join(result.failure.last_words.strip().split("\n")[-2:])
        plan.leave(f"the run ended with: {clipped(' '.join(said.split()), 300)}", "Mend that first.")
    # A new seed is meant to change the results.
    return result.outcome in ("reproduced", "nothing-compared") or (result.outcome == "differs" and options.unsafe)
