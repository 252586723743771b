"""Whether a command, once it has been followed, turns out to be the run. `candidates` are the study's own steps."""

from collections.abc import Collection, Iterator, Sequence

from reprolint.analysis.codebase.scripts import MASTER
from reprolint.analysis.plans.lines import lines_of
from reprolint.analysis.plans.model import Plan
from reprolint.analysis.plans.told import is_sourced_by
from reprolint.analysis.steps import Step
from reprolint.interpreter.events import GaveUp, Read, Write
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import folder_of, name_of


def is_the_run(project: Project, plan: Plan, step: Step, candidates: Sequence[str], code: Collection[str]) -> bool:
    """`code` holds the paths of all the analysis."""
    reached, is_cut_short = set(step.loaded).intersection(candidates), GaveUp in map(type, step.events)
    masters = [path for path in candidates if path not in reached and MASTER.search(name_of(path))]
    if plan.origin == "named":
        # What could not be followed may start the others.
        return bool(reached) and (2 if is_cut_short else 1) * len(reached) >= len(candidates) and not masters
    # A README's shell lines may be side steps, where it has the master script started in another way.
    is_passed_over = any(is_sourced_by(project, plan, path) for path in masters)
    is_most = not is_passed_over and 3 * len(reached) >= min(len(candidates), 9)
    return (
        plan.origin == "setting"
        or _is_a_stopped_driver(plan, step, has_rivals=bool(candidates))
        or (plan.origin == "workflow" and is_cut_short)
        or (plan.source.path == "_targets.R" and any(isinstance(each, (Read, Write)) for each in step.events))
        or (any(path in code for path in step.loaded) and (is_most or plan.origin == "one-command"))
    )


def passed_by(plan: Plan, step: Step, candidates: Sequence[str]) -> Iterator[str]:
    """The scripts that may be steps too: all where only a README's wording chose the plan, or its numbered fellows."""
    loaded = step.loaded
    numbered = {folder_of(path) for path in loaded if plan.origin == "readme" and name_of(path)[0].isdigit()}
    for path in (each for each in candidates if each not in loaded):
        if plan.origin in ("one-command", "named") or (name_of(path)[0].isdigit() and folder_of(path) in numbered):
            yield path


def left_unfilled(project: Project, plan: Plan, step: Step, candidates: Sequence[str]) -> dict[str, Location]:
    """The scripts that a README's plan lacks because their lines could not be filled in, with those lines."""
    lines = lines_of(project, plan.source.path).unfilled.items() if plan.origin == "readme" else ()
    loaded = set(step.loaded)
    others = [path for path in candidates if path not in loaded]
    return {path: place for written, place in lines for path in others if name_of(path) == name_of(written)}


def _is_a_stopped_driver(plan: Plan, step: Step, *, has_rivals: bool) -> bool:
    """One that only copies or publishes files does not drive the study's scripts, wherever it stops."""
    stops = {stop.rule for stop in step.stops if stop.is_sure} - {"not-executable"}
    may_start_code = "missing-script" in stops or any(
        each.programs or each.unfollowed or each.requires for each in plan.trace
    )
    return bool(stops) and (may_start_code or not has_rivals) and plan.source.path.lower().endswith(("makefile", ".sh"))
