"""What the commands of a workflow's steps do not show: which steps Snakemake leaves out, and what it checks itself."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.analysis.runner import Ran
from reprolint.analysis.runs import study
from reprolint.analysis.stops import Stop
from reprolint.checks.preflight.paths import shown
from reprolint.commands.model import Cause, Reservations
from reprolint.commands.pipelines.steps import is_tool
from reprolint.interpreter.events import Download, End, Event, Read, Unpack, Write
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import is_within, name_of


@derived
def _reservations(project: Project) -> list[Reservations]:
    ran = (each for each in study(project).run_events if type(each) is Ran)
    return [each.command.reservations for each in ran if each.command.reservations]


def within_its_workflow(project: Project, stop: Stop) -> tuple[Stop, bool]:
    """A stop of the run as sure as the workflows leave it, and whether it lies in a step that they leave out."""
    for each in _reservations(project):
        if stop.rule in ("missing-input", "missing-output-folder") and _may_make(project, each, stop):
            return replace(stop, is_sure=False), False
        if not each.spare_rules.isdisjoint(stop.event.via):
            is_left_out = stop.rule == "missing-input" and stop.subject in _spare_inputs(project)
            return (stop, True) if is_left_out else (replace(stop, is_sure=False), False)
    return stop, False


def _may_make(project: Project, workflow: Reservations, stop: Stop) -> bool:
    if workflow.may_make_any_file or stop.location.path in workflow.acting_files:
        return True
    return any(_names(project.text(each) or "", stop.detail or stop.subject) for each in workflow.acting_files)


@derived
def _spare_inputs(project: Project) -> set[str]:
    """Without those that any other code reads, since a cause is reported only once."""
    rules = {rule for each in _reservations(project) for rule in each.spare_rules}
    read = {
        each.path.absolute for each in study(project).run_events if type(each) is Read and rules.isdisjoint(each.via)
    }
    return {path for each in _reservations(project) for path in each.spare_inputs} - read


def lacks(project: Project) -> Iterator[Cause]:
    yield from (each.lack for each in _reservations(project) if each.lack)
    promised: dict[Location, list[str]] = defaultdict(list)
    for path, rule in (pair for each in _reservations(project) for pair in each.promised if HOLE not in pair[0]):
        promised[rule].append(path)
    events: dict[Location, list[Event]] = defaultdict(list)
    for event in study(project).run_events if promised else ():
        for rule in promised.keys() & event.via:
            events[rule].append(event)
    for rule, paths in promised.items():
        for path in _unwritten(project, paths, events[rule]):
            yield Cause(f"the rule must make {shown(path)}, and was only seen to write other files", rule)


def _unwritten(project: Project, paths: list[str], events: list[Event]) -> Iterator[str]:
    """Only where all that the rule writes was worked out, and its code neither names the output nor asks for it."""
    commands = [each.command for each in events if type(each) is Ran and each.command.name != "mkdir"]
    writes = [each for each in events if type(each) is Write and each.function != "<product>"]
    is_unseen = any(each.is_guess or HOLE in each.path.absolute for each in writes) or any(map(is_tool, commands))
    if not writes or is_unseen or any(isinstance(each, (Unpack, Download)) for each in events):
        return
    files = {path for each in events if type(each) is End for path in each.loaded}
    # The line of a utility counts as loaded code, and its file declares the output.
    files -= {each.location.path for each in commands} - {
        program.path for each in commands for program in each.programs
    }
    words = (word for each in commands if not each.products for word in each.words if not re.fullmatch(r"-\w", word))
    code = " ".join((*words, *(project.text(path) or "" for path in files)))
    for path in paths if not re.search(r"snakemake\W+output", code) else ():
        if not _names(code, path) and not any(is_within(each.path.absolute, path) for each in writes):
            yield path


def _names(code: str, path: str) -> bool:
    """With any suffix."""
    return bool(re.search(rf"(?<![^\W_]){re.escape(name_of(path).partition('.')[0])}(?![^\W_])", code))
