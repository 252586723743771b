"""Mends what would stop the run, where there is one right answer.

The preflight follows a faulty path to the file that was meant. So a mend is right if the stop is gone and the code
reads and writes the same files as before.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from reprolint.analysis.runs import study
from reprolint.analysis.steps import Step
from reprolint.auditing.single import Audit
from reprolint.commands.paths import on_host
from reprolint.fix.mends import folders, paths
from reprolint.fix.mends.model import Fault, Mend, faults
from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.interpreter.events import ChangeDir, Include, Read, Write
from reprolint.model.wording import listed
from reprolint.project import Project

_MENDS: dict[str, tuple[Callable[[Plan, Fault], Mend | None], str]] = {
    "absolute-path": (paths.relative, "a path of one machine made relative"),
    "backslash-path": (paths.forward, "backslashes made forward slashes"),
    "data-path-case": (paths.recased, "letter case as the files have it"),
    "missing-output-folder": (folders.made, "a folder for outputs made"),
}
_MOST_ROUNDS = 6


def mend(plan: Plan, _: Options) -> None:
    """One stop can hide the next."""
    done: dict[str, list[str]] = defaultdict(list)
    refused: set[object] = set()
    for _round in range(_MOST_ROUNDS):
        before = sum(map(len, done.values()))
        for rule, (propose, _words) in _MENDS.items():
            found = [each for each in faults(plan.project) if each.stop.rule == rule and each.key not in refused]
            mends = [(each, mend) for each in found if (mend := propose(plan, each))]
            taken = _take(plan, mends)
            refused.update({each.key for each, _ in mends} - {each.key for each, _ in taken})
            done[rule] += [mend.path for _, mend in taken]
        if sum(map(len, done.values())) == before:
            break
    if done["absolute-path"] and any(_after_a_move(study(plan.project).run)):
        plan.cautions.append("The scripts now change folder by relative paths, so start each in a new session.")
    plan.changes += [f"{listed(dict.fromkeys(files), 3)}: {_MENDS[rule][1]}" for rule, files in done.items() if files]


def _take(plan: Plan, mends: Sequence[tuple[Fault, Mend]]) -> list[tuple[Fault, Mend]]:
    """All of them, or else what works of each half. A later line goes first, so that the earlier keep their numbers."""
    mends = sorted(mends, key=lambda pair: (pair[1].path, -pair[1].line))
    files: dict[str, bytes] = {}
    for path, own in groupby((mend for _, mend in mends), key=lambda mend: mend.path):
        files |= plan.edited(path, partial(_edited, list(own))) if not plan.obstacle(path) else {}
    if files and plan.propose(files, None, partial(_works, plan.project, [fault for fault, _ in mends])):
        return [pair for pair in mends if pair[1].path in files]
    half = len(mends) // 2
    return [*_take(plan, mends[:half]), *_take(plan, mends[half:])] if half else []


def _edited(mends: list[Mend], text: str, end: str) -> str:
    for each in mends:
        text = each.edit(text, end)
    return text


def _works(before: Project, mended: list[Fault], audit: Audit) -> bool:
    left = {each.key for each in faults(audit.project)}
    is_alike = _touched(audit.project) == _touched(before) and _lost(audit.project) <= _lost(before)
    return is_alike and left.isdisjoint(each.key for each in mended)


def _lost(project: Project) -> int:
    """A relative change of folder leads nowhere the second time, also in a later script of the same session."""
    found = study(project)
    events = (event for step in found.own_steps for event in step.events)
    nowhere = sum(type(each) is ChangeDir and each.found == "absent" and not each.path.foreign for each in events)
    return nowhere + (sum(_after_a_move(found.run)) if found.shares_a_session() else 0)


def _after_a_move(run: Sequence[Step]) -> Iterator[bool]:
    """For each script that changes the folder, whether it counts on a start that an earlier one has left."""
    has_moved = False
    for step in run:
        changes = [each.path for each in step.events if type(each) is ChangeDir]
        if changes and step.program and step.program.kind == "script" and step.program.language != "python":
            yield has_moved and not (changes[0].foreign or changes[0].written.startswith("/"))
            has_moved = changes[-1].absolute != on_host(step.folder)


def _touched(project: Project) -> set[object]:
    events = (event for step in study(project).own_steps for event in step.events)
    return {
        (type(each), each.place.path, each.path.absolute.lower())
        for each in events
        if isinstance(each, (Read, Write, Include))
    }
