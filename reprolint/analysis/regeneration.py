"""Which committed files a run makes anew, so that they can be deleted before it and compared after it."""

from collections.abc import Sequence

from msgspec import Struct
from pathspec import GitIgnoreSpec

from reprolint.analysis.outputs import outputs_of
from reprolint.analysis.runs import Step, study
from reprolint.facts.code import Program
from reprolint.interpreter.events import Begin, Event, Read, Write, is_fetched
from reprolint.interpreter.values import made_from
from reprolint.project import Project


class Regeneration(Struct, frozen=True):
    outputs: tuple[str, ...]
    not_run: tuple[str, ...]
    """The committed outputs of code that the run does not reach."""
    notebooks: tuple[Program, ...] = ()
    """Those of the run that hold outputs. One that is among the `outputs` is code too, and is not deleted."""


def regeneration(project: Project) -> Regeneration:
    """By the setting `outputs`, or else by what the run writes. A file that is edited in place is an input."""
    found = study(project)
    events = [event for step in found.run for event in step.events]
    inputs = _inputs(events) - _stores(events)
    if patterns := project.settings.outputs:
        chosen = set(GitIgnoreSpec.from_lines(each.removeprefix("./") for each in patterns).match_files(project.paths))
    else:
        chosen = set(outputs_of(project, [Step("", [each for each in events if _may_happen(each)], [])]))
    begun = {each.program.path: each.program for each in events if type(each) is Begin and each.always}
    notebooks = tuple(each for path, each in begun.items() if path.endswith(".ipynb") and _holds_outputs(project, path))
    outputs = _held(project, sorted(chosen - inputs))
    # A notebook also prints times and warnings, so it is compared unasked only where nothing else can be.
    outputs = outputs or (() if patterns else _held(project, sorted(each.path for each in notebooks)))
    # What the run reads, and would write only under other settings, is a result that it does not make again.
    stored = {each.path.inside for each in events if type(each) is Write and each.under("other-settings")}
    others = outputs_of(project, found.own_steps).keys() - {*outputs, *(inputs - stored)}
    return Regeneration(outputs, () if patterns else _held(project, sorted(others - _not_results(events))), notebooks)


def _holds_outputs(project: Project, notebook: str) -> bool:
    return '"output_type"' in (project.text(notebook) or '"output_type"')


def _held(project: Project, paths: Sequence[str]) -> tuple[str, ...]:
    entries = project.snapshot.entries
    return tuple(
        path for path in paths if path in entries and entries[path].kind == "file" and not entries[path].archive
    )


def _may_happen(event: Event) -> bool:
    """Also a write that waits for its file to be absent, as that of a saved fit does."""
    if type(event) is not Write:
        return True
    is_off = any(each.kind == "other-settings" and not made_from(each.test, "exists") for each in event.doubts)
    return not (is_off or event.is_guess or is_fetched(event))


def _not_results(events: Sequence[Event]) -> set[str | None]:
    return {each.path.inside for each in events if type(each) is Write and is_fetched(each)}


def _stores(events: Sequence[Event]) -> set[str | None]:
    """The files that the code makes where they are absent, from other files that are all there."""
    lacking = {test for each in events if type(each) is Read and each.found == "absent" for test in each.conditions}
    return {
        each.path.inside
        for each in events
        if type(each) is Write and _may_happen(each) and not each.appends
        for test in each.doubts
        if test not in lacking and any(asked.subject == each.path.absolute for asked in made_from(test.test, "exists"))
        if test.kind == "other-settings" and not any(source.subject == each.path.absolute for source in each.data)
    }


def _inputs(events: Sequence[Event]) -> set[str | None]:
    """The files that are read before anything writes them, with no thought of their being absent."""
    written, read = set[str | None](), set[str | None]()
    for event in events:
        if type(event) is Write and _may_happen(event):
            written.add(event.path.inside)
        elif type(event) is Read and event.path.inside not in written and not event.is_optional:
            is_guarded = any(each.kind == "try" or made_from(each.test, "exists") for each in event.doubts)
            is_listed = any(each.kind == "listing" for each in event.path.sources)
            read.update([] if is_guarded or (is_listed and event.found == "made") else [event.path.inside])
    return read
