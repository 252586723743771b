"""What one file loads, installs or runs under names, dates or commands that another file gives it."""

from collections import defaultdict
from itertools import pairwise

from reprolint.analysis.runner import Ran
from reprolint.analysis.runs import study
from reprolint.commands.model import Trace
from reprolint.facts.code import Install, Need, Program
from reprolint.interpreter.events import LoadPackage, Shell
from reprolint.languages import installs_among
from reprolint.languages.outline import Outline, line_of, use_of
from reprolint.model.holes import HOLE
from reprolint.project import Project, derived


def _at_unnamed_lines(project: Project, program: Program) -> list[LoadPackage]:
    is_wanted = program.unnamed_needs and program.language in ("r", "python")
    events = study(project).events_in(program.path) if is_wanted else []
    return [event for event in events if type(event) is LoadPackage and line_of(event) in program.unnamed_needs]


def named_elsewhere(project: Project, program: Program) -> list[Need]:
    """Also the engines of calls, and the modules of another language, that only a run shows."""
    events = (each for each in study(project).events_in(program.path) if type(each) is LoadPackage)
    indirect = [each for each in events if each.says("does") == "engine" or each.says("language")]
    if not (loads := [*_at_unnamed_lines(project, program), *indirect]):
        return []
    named = {name for need in program.needs for name in (need.name, need.name.partition(".")[0])}
    return [need for _, need in Outline(loads).needs() if need.name not in named]


def still_unnamed(project: Project, program: Program) -> list[int]:
    """The lines whose packages no other file names either."""
    loads = _at_unnamed_lines(project, program)
    known = {line_of(each) for each in loads} - {line_of(each) for each in loads if HOLE in each.name}
    return [line for line in program.unnamed_needs if line not in known]


def dated_installs(project: Project, program: Program) -> list[Install]:
    """From snapshots. Where the file alone does not tell a date or a name, a run may."""
    own = [each for each in program.installs if each.source == "snapshot" and each.use != "unevaluated"]
    if program.language != "r" or (all(each.pin for each in own) and not program.unnamed_needs):
        return own
    in_runs = [
        each for each in installs_among("r", study(project).events_in(program.path)) if each.source == "snapshot"
    ]
    told = {each.line for each in in_runs} - {each.line for each in in_runs if not each.pin}
    return [*(each for each in own if each.line not in told), *(each for each in in_runs if each.line in told)]


def shell_lines_in_runs(project: Project, program: Program) -> list[tuple[Shell, Trace]]:
    """Those that the file alone does not show, each with its commands."""
    shown = {each.text for each in program.shell}
    return [each for each in _shell_lines(project).get(program.path, ()) if each[0].text.strip() not in shown]


@derived
def _shell_lines(project: Project) -> dict[str, list[tuple[Shell, Trace]]]:
    found: dict[str, list[tuple[Shell, Trace]]] = defaultdict(list)
    seen = set()
    for line, first in (pair for step in study(project).steps for pair in pairwise(step.events)):
        if type(line) is Shell and type(first) is Ran and (key := (line.place, line.text, use_of(line))) not in seen:
            seen.add(key)
            found[line.place.path] += [] if line.under("namesake") else [(line, first.trace)]
    return found
