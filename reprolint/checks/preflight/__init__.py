"""Whether a clean copy gets to the end of its run, as far as reading can tell."""

import re
from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.outputs import outputs
from reprolint.analysis.runs import Study, study
from reprolint.analysis.steps import Step
from reprolint.analysis.stops import Stop
from reprolint.checks.preflight.absent_files import removal_before
from reprolint.checks.preflight.exhibits import unwritten_exhibits
from reprolint.checks.preflight.names import is_assigned_elsewhere, name_is_set
from reprolint.checks.preflight.other_runs import (
    may_be_made,
    may_be_made_executable,
    may_be_set_up,
    may_come_of_a_blank_line,
)
from reprolint.checks.preflight.own_files import absent_modules, with_windows_line_ends
from reprolint.checks.preflight.sureness import warned_of
from reprolint.checks.preflight.wording import finding_of
from reprolint.checks.preflight.workflows import lacks, within_its_workflow
from reprolint.interpreter.events import Begin, GaveUp, Hitch, Include, Lacking, Read, Write
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.preflight import Blocker, Output, Preflight, Stage
from reprolint.model.results import Finding, Layer, Result
from reprolint.model.terms import language_name
from reprolint.model.wording import counted
from reprolint.project import Project
from reprolint.project.paths import join, name_of, parents

_MOST_BLOCKERS = 200
_PYTHON_2 = re.compile(r"(?i)\bpython ?2(\.\d|\b)")
_SHELL_LINE = re.compile(r"#!.*\b(ba|z|k)?sh\b")


def check(project: Project) -> Iterator[Result]:
    found = study(project)
    stops = list(stops_of(project))
    sure = [(key, stop, aside) for key, stop, aside in stops if stop.rule and stop.is_sure]
    shown = set(warned_of(project, [stop for _, stop, aside in sure if not aside]))
    findings = {
        key: replace(finding_of(project, stop), is_minor=aside or (stop.rule, stop.location) not in shown)
        for key, stop, aside in sure
    }
    blockers = dict.fromkeys(
        Blocker(stop.rule, stop.location, aside, findings[key].subject) for key, stop, aside in sure
    )
    yield from list(findings.values())[:_MOST_BLOCKERS]
    yield from _absent_code(project, [stop for _, stop, aside in stops if stop.is_sure and not aside])
    yield from _layers(list(findings.values()))
    yield from (Output(path, places, project.is_committed(path)) for path, places in outputs(project).items())
    yield from unwritten_exhibits(project)
    doubts = [stop for _, stop, aside in stops if not aside and not (stop.rule and stop.is_sure)]
    yield _preflight(project, found, tuple(blockers)[:_MOST_BLOCKERS], doubts, list(findings.values()))


def stops_of(project: Project) -> Iterator[tuple[object, Stop, bool]]:
    """Each cause once, under its key, and whether it lies aside from the run."""
    found = study(project)
    seen: set[object] = set()
    later = [
        event
        for step in found.run
        for event in step.events
        if type(event) is Write and not event.under("other-settings")
    ]
    writers = {event.path.absolute: event.place for event in reversed(later)}
    # A script that the run starts is followed again with its defaults, which nobody is told to use.
    begun = {each.program.path for each in found.run_events if type(each) is Begin}
    asides = (step for step in found.asides if not (step.program and step.path in begun))
    for step, is_apart in [*((step, False) for step in found.run), *((step, True) for step in asides)]:
        stops = (each for each in step.stops if _may_stop(project, each))
        for stop, aside in ((each, True) if is_apart else within_its_workflow(project, each) for each in stops):
            if stop.rule == "undefined-name":
                is_there = name_is_set(project, stop, step, is_aside=aside)
            else:
                is_there = "maybe" if _may_be_made(project, stop, is_written=stop.subject in writers) else "no"
            stop = stop if is_there == "no" else replace(stop, is_sure=False)
            key = stop.rule, stop.location, stop.is_sure
            is_known = key in seen or (stop.cause, stop.is_sure) in seen
            if is_there == "likely" or is_known or (aside and _is_provided(project, stop)):
                continue
            seen |= {key, (stop.cause, stop.is_sure)}
            writer = writers.get(stop.subject) if stop.rule == "missing-input" and not aside else None
            is_early = writer is not None and writer.path != stop.location.path and not removal_before(project, stop)
            yield key, replace(stop, rule="wrong-order", detail=str(writer)) if is_early else stop, aside


def _may_be_made(project: Project, stop: Stop, *, is_written: bool) -> bool:
    if stop.rule in ("missing-input", "missing-script") and may_be_made(project, stop.subject, is_written=is_written):
        return True
    is_lacking = stop.rule in ("missing-input", "missing-output-folder")
    path = stop.detail or stop.subject
    return is_lacking and (may_be_set_up(project, path) or may_come_of_a_blank_line(project, path))


def _may_stop(project: Project, stop: Stop) -> bool:
    if stop.rule == "syntax-error":
        return not _is_for_another_interpreter(project, stop.location.path)
    return stop.rule != "not-executable" or not may_be_made_executable(project, stop.subject)


def _is_for_another_interpreter(project: Project, path: str) -> bool:
    """A job script may be named for the language that it hands its text to, and a study may ask for Python 2."""
    first_line = (project.text(path) or "").partition("\n")[0]
    readmes = (project.text(join(folder, "README.md") or "") or "" for folder in parents(path))
    is_old = path.endswith(".py") and any(map(_PYTHON_2.search, (first_line, *readmes)))
    return is_old or bool(_SHELL_LINE.match(first_line))


def _is_provided(project: Project, stop: Stop) -> bool:
    """Any other script may come before one outside the run, and set its names or make its files."""
    if stop.rule == "undefined-name":
        return is_assigned_elsewhere(project, stop.subject, stop.location.path)
    return stop.rule == "missing-input" and stop.subject in study(project).written


def _absent_code(project: Project, stops: list[Stop]) -> Iterator[Finding]:
    """A script that is only looked for in the wrong folder has been read."""
    names = {name_of(path).lower() for path in project.paths}
    for stop in stops:
        if stop.rule == "missing-script" and (name := name_of(stop.subject)).lower() not in names:
            message = f"{name} is not here to be read, and may need any package"
            yield Finding("called-code-absent", message, stop.location, subject=name)


def _layers(findings: list[Finding]) -> Iterator[Layer]:
    for finding in findings:
        if finding.rule == "absolute-path" and finding.location:
            yield Layer("code", "exposed", "the code names a path on one machine", (finding.location,))
            return


def _preflight(
    project: Project, found: Study, blockers: tuple[Blocker, ...], doubts: list[Stop], findings: list[Finding]
) -> Preflight:
    stages = tuple(stage for step in found.run for stage in _stages(project, step))
    order = tuple(dict.fromkeys(stage.path for stage in stages))
    entry = found.run[0].path if len(found.run) == 1 else None
    if stopping := [each for each in blockers if not each.aside]:
        first = next(
            each for each in findings if (each.rule, each.location) == (stopping[0].rule, stopping[0].location)
        )
        more = f", and at {counted(len(stopping) - 1, 'more place')}" * (len(stopping) > 1)
        return Preflight(
            "blocked", f"a clean copy stops at {first.location}{more}", found.command, entry, order, blockers, stages
        )
    if reason := next(_doubts(project, found, doubts, {each.location for each in blockers}), None):
        return Preflight("unknown", reason, found.command, entry, order, blockers, stages)
    return Preflight("clear", "nothing was seen to stop a clean copy", found.command, entry, order, blockers, stages)


def _doubts(project: Project, found: Study, unsure: list[Stop], stopping: set[Location]) -> Iterator[str]:
    """Why a run that nothing is seen to stop is still not clear, the most telling reason first."""
    code = codebase(project)
    yield from (f"{path} could not be read" for path in code.unreadable)
    if not found.run:
        others = sorted({program.language for program in code.analysis if not program.code})
        yield f"{language_name(others[0])} code is not followed" if others else "no script was found to run"
    for stop in unsure:
        if stop.rule:
            yield f"the run may stop at {stop.location}: {finding_of(project, stop).message}"
        else:
            yield f"with its default settings the code ends with an error at {stop.location}"
    for step in (each for each in found.asides if each.path in found.left_out):
        for stop in (each for each in step.stops if each.is_sure and each.location in stopping):
            yield f"{step.path} was taken for no step of the study, and would stop at {stop.location}"
    yield from (f"{place} could not be filled in, so the run lacks {path}" for path, place in found.unfilled.items())
    for event in (event for event in found.run_events if type(event) is GaveUp):
        if not event.under("other-settings", "handler", "namesake", "uncalled"):
            yield f"{event.place} could not be followed: {event.reason.replace(HOLE, '*')}"
    for lack in (event for event in found.run_events if isinstance(event, (Lacking, Hitch)) and _is_reached(event)):
        yield f"the run may stop at {lack.place}: {lack.reason}"
    for cause in chain(lacks(project), with_windows_line_ends(project), absent_modules(project)):
        yield f"the run may stop at {cause.location}: {cause.reason}"
    if found.plan and found.asides and not any(any(_stages(project, step)) for step in found.run):
        yield f"`{found.plan.command}` was not seen to start any of the scripts"


def _is_reached(event: Lacking | Hitch) -> bool:
    """A loop over a study's data goes round."""
    return event.always or (type(event) is Hitch and all(each.kind == "loop" for each in event.doubts))


def _stages(project: Project, step: Step) -> Iterator[Stage]:
    """Each script of the run, with the files that it reads and writes, itself or through its helpers."""
    code = codebase(project)
    files: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for event in step.events:
        if type(event) is Begin and code.is_own_code(event.program.path) and not event.under("other-settings"):
            files.setdefault(event.program.path, ({}, {}))
        elif (
            type(event) is Include
            and event.path.inside
            and event.found != "absent"
            and not event.under("other-settings")
        ):
            files.setdefault(event.path.inside, ({}, {}))
        elif isinstance(event, (Read, Write)) and not event.under("other-settings", "namesake") and event.path.inside:
            places: tuple[Location, ...] = (*event.via, event.place)
            owner = next((place.path for place in reversed(places) if place.path in files), event.place.path)
            files.setdefault(owner, ({}, {}))[type(event) is Write][event.path.inside.replace(HOLE, "*")] = None
    return (Stage(path, tuple(reads), tuple(writes)) for path, (reads, writes) in files.items() if project.exists(path))
