"""Holds what a run left in its copy against the files that were there before."""

import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from reprolint.analysis.regeneration import Regeneration
from reprolint.compare import Comparison, Options, Tolerance, compare_file, is_litter
from reprolint.model.wording import listed
from reprolint.project.paths import parents
from reprolint.rerun.copies import Stamp, is_inside, stamps
from reprolint.rerun.model import Outcome, Output
from reprolint.snapshot import Snapshot

_OF_THE_TOOLS = re.compile(r"(^|/)(_targets|_freeze|\.snakemake|\.pixi|\.quarto|\.dvc|[^/]+\.egg-info)/|\.pyc$")


def written_in(copy: Path, before: dict[str, Stamp], apart: Collection[str]) -> list[str]:
    """`apart` are the caches, which hold no results."""
    changed = (name for name, stamp in stamps(copy).items() if stamp != before.get(name))
    return [name for name in changed if name not in apart and not is_litter(name) and not _OF_THE_TOOLS.search(name)]


def judged_outputs(
    snapshot: Snapshot, copy: Path, plan: Regeneration, written: Collection[str], scratch: Path, options: Options
) -> Iterator[Output]:
    baseline = scratch / "baseline"
    for name in sorted({*plan.outputs, *plan.not_run, *written}):
        entry = snapshot.entries.get(name)
        if name not in written:
            is_missing = name in plan.outputs
            missing = Comparison(name, "missing", ("the run did not write it",))
            yield Output(name, "missing", missing) if is_missing else Output(name, "not-run")
        elif entry is None or entry.kind != "file":
            yield Output(name, "new")
        else:
            with baseline.open("wb") as file:
                file.writelines(snapshot.chunks(name))
            found = _compared(name, baseline, copy, options)
            yield Output(name, found.status, found)


def only_copied(snapshot: Snapshot, plan: Regeneration, written: Collection[str]) -> set[str]:
    """The files that were written, but only with what a committed file held already."""
    found = set()
    for name in written:
        place = next((each for each in (name, *parents(name)) if each in plan.copies), None)
        source = posixpath.normpath(plan.copies[place] + name.removeprefix(place)) if place else None
        if source in snapshot.entries and (source == name or source not in written):
            found.add(name)
    return found


def leniencies(plan: Regeneration, written: Collection[str], options: Options) -> Iterator[str]:
    """Clauses on what the comparison let pass."""
    if unsaved := [each.path for each in plan.notebooks if each.path not in (*written, *plan.outputs)]:
        yield f"the outputs stored in {listed(unsaved, 3)} were not compared"
    if unwritten := [each for each in plan.alike if each not in written]:
        yield f"the results also hold {listed(unwritten, 3)}, which no code was seen to write"
    if plan.kept:
        yield f"it began with the committed {listed(plan.kept, 3)}, which may hold results of an earlier run"
    usual, given = Tolerance(), options.tolerance
    if given.relative > usual.relative or given.absolute > usual.absolute:
        yield f"the numbers were allowed to move by {given.relative:g} of their size or by {given.absolute:g}"
    if options.ignore:
        yield f"the lines that match {listed(each.pattern for each in options.ignore)} were not compared"


def _compared(name: str, baseline: Path, copy: Path, options: Options) -> Comparison:
    if not is_inside(copy / name, copy):
        return Comparison(name, "differs", ("it is a link that leads out of the study, so it was not opened",))
    return compare_file(name, baseline, copy / name, options)


def with_variation(outputs: list[Output], first: Path, second: Path, options: Options) -> Iterator[Output]:
    for output in outputs:
        was = first / output.path
        if output.status != "not-run" and (was.exists() or (second / output.path).exists()) and is_inside(was, first):
            found = _compared(output.path, was, second, options)
            if found.status != "same":
                yield Output(output.path, "varies", found)
                continue
        yield output


def outcome_of(outputs: list[Output]) -> Outcome:
    statuses = {each.status for each in outputs}
    return (
        "differs"
        if statuses & {"differs", "varies", "missing"}
        else "reproduced"
        if "same" in statuses
        else "nothing-compared"
    )
