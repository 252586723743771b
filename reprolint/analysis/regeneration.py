"""Which committed files a run makes anew, so that they can be deleted before it and compared after it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace
from pathspec import GitIgnoreSpec

from reprolint.analysis.caches import Caches, kept_stores
from reprolint.analysis.codebase import codebase
from reprolint.analysis.launching import launch
from reprolint.analysis.outputs import outputs_of
from reprolint.analysis.resumed import resumed
from reprolint.analysis.runs import study
from reprolint.analysis.shortcuts import Kind, Shortcut, files_at, is_a_program, shortcuts
from reprolint.analysis.steps import Step
from reprolint.analysis.stores import Writes, copies_in, is_a_download, may_be_by_hand
from reprolint.facts.code import Program
from reprolint.interpreter.events import Begin, Event, Read, Write
from reprolint.interpreter.values import made_from
from reprolint.project import Project
from reprolint.project.paths import folder_of, is_within, name_of

_NO_RESULTS = (".", "readme", "notes", "licen")


class Regeneration(Struct, frozen=True):
    outputs: tuple[str, ...]
    not_run: tuple[str, ...]
    """The committed outputs of code that the run does not reach."""
    notebooks: tuple[Program, ...] = ()
    """Those of the run that hold outputs. One that is among the `outputs` is code too, and is not deleted."""
    made_if_absent: tuple[str, ...] = ()
    """The files that the code would take as they are. They are deleted, also where they are no `outputs`."""
    aids: tuple[str, ...] = ()
    """The programs that the run builds, and its marks of finished steps. They are deleted, and not compared."""
    kept: tuple[str, ...] = ()
    """The files and folders that stay, and in which the code may find results of an earlier run."""
    awaited_folders: tuple[str, ...] = ()
    """Those that the code fills only if they are absent."""
    alike: tuple[str, ...] = ()
    """The committed results that look like the `outputs`, and that no code was seen to write or read."""
    copies: Mapping[str, str] = field(default_factory=dict)
    """What the run only copies or unpacks, with its source."""
    caches: tuple[str, ...] = ()
    """The patterns of the files in which libraries keep results. Those are never compared unasked."""
    filled: tuple[str, ...] = ()
    """The databases and folders of cached files that stay, although the run itself fills them."""


def regeneration(project: Project, data: Sequence[str] = ()) -> Regeneration:
    """By the setting `outputs`, or else by what the run writes. A file that is edited in place is an input.

    `data` are the places where the run is given files that are not committed.
    """
    found = study(project)
    events = [_given(each, data) for each in found.run_events]
    writes, caches = Writes(events), Caches(project, events)
    skips = list(shortcuts(project, events))
    skipped, copies = _by_kind(project, skips), copies_in(events)
    saved, aids, left = skipped["result"], skipped["aid"], skipped["out-of-reach"] - skipped["result"]
    stuck = {id(event) for each in skips if each.kind in ("out-of-reach", "fetched") for event in each.events}
    inputs = _inputs(events, writes) - _paths(project, writes.of_saved_fits)
    saved.update(resumed(project, events, inputs - saved))
    inputs -= saved
    made = [each for each in events if type(each) is not Write or (writes.may_happen(each) and id(each) not in stuck)]
    saved |= _paths(project, (each for each in writes.if_absent if id(each) not in stuck)) - inputs
    if patterns := project.settings.outputs:
        chosen = set(GitIgnoreSpec.from_lines(each.removeprefix("./") for each in patterns).match_files(project.paths))
        left |= (spared := {path for path in saved - chosen if path in copies or may_be_by_hand(project, path)})
        saved -= spared
    else:
        chosen = _paths(project, made) | saved
        aids |= {path for path in _held(project, chosen - inputs) if is_a_program(project, path)}
        chosen -= aids | caches.files
    begun = {each.program.path: each.program for each in events if type(each) is Begin and each.always}
    notebooks = tuple(each for path, each in begun.items() if path.endswith(".ipynb") and _holds_outputs(project, path))
    outputs = _held(project, chosen - inputs)
    if not (outputs or patterns):
        # A notebook also prints times and warnings, so it is compared unasked only where nothing else can be.
        outputs = _held(project, (each.path for each in notebooks if launch(each, "") in (found.command or "")))
    downloads = (event for step in found.own_steps for event in step.events if is_a_download(event))
    fetched = skipped["fetched"] | _paths(project, downloads)
    others = {*outputs_of(project, found.own_steps), *left} - {*outputs, *aids, *fetched, *caches.files}
    awaited = writes.awaited & {folder_of(path) for path in saved}
    awaited |= {each.path for each in skips if each.kind == "result" and each.path in project.folders}
    edited = inputs & chosen
    databases = tuple(kept_stores(project, events, {*outputs, *others, *caches.files}))
    kept = {*caches.kept_places, *databases}
    return Regeneration(
        outputs,
        () if patterns else _held(project, others - edited),
        notebooks,
        _held(project, (saved - aids | caches.files) - caches.kept),
        _held(project, aids.difference(outputs)),
        tuple(sorted({*_held(project, edited | (left - chosen) | (others & inputs)), *kept})),
        tuple(sorted(awaited - {""})),
        () if patterns else _alike(project, outputs, {*outputs, *others, *inputs, *aids, *caches.files}),
        copies,
        caches.patterns,
        databases,
    )


def _given(event: Event, data: Sequence[str]) -> Event:
    if type(event) is Read and event.found == "absent" and any(is_within(event.path.inside or "", e) for e in data):
        return replace(event, found="shipped")
    return event


def _by_kind(project: Project, skips: Iterable[Shortcut]) -> Mapping[Kind, set[str]]:
    """The files of the skipped steps."""
    files: dict[Kind, set[str]] = defaultdict(set)
    for skip in skips:
        for path in files_at(project, skip.path):
            is_beside = path != skip.path and (
                name_of(path).lower().startswith(_NO_RESULTS) or is_a_program(project, path)
            )
            files["aid" if skip.kind == "result" and is_beside else skip.kind].add(path)
    return files


def _alike(project: Project, outputs: Sequence[str], known: set[str]) -> tuple[str, ...]:
    kinds = {(folder_of(path), posixpath.splitext(path)[1]) for path in outputs}
    beside = (path for path in project.paths if (folder_of(path), posixpath.splitext(path)[1]) in kinds)
    return _held(project, (path for path in beside if path not in known and codebase(project).role(path) == "output"))


def _paths(project: Project, events: Iterable[Event]) -> set[str]:
    return set(outputs_of(project, [Step("", list(events), [])]))


def _holds_outputs(project: Project, notebook: str) -> bool:
    """One that is too large to be read as text does."""
    text = project.text(notebook)
    return text is None or '"output_type"' in text


def _held(project: Project, paths: Iterable[str]) -> tuple[str, ...]:
    entries = project.snapshot.entries
    return tuple(
        path for path in sorted(paths) if path in entries and entries[path].kind == "file" and not entries[path].archive
    )


def _inputs(events: Sequence[Event], writes: Writes) -> set[str]:
    """The files that are read before anything writes them, with no thought of their being absent."""
    written, read = set[str | None](), set[str]()
    for event in events:
        if type(event) is Write and writes.may_happen(event):
            written.add(event.path.inside)
        elif type(event) is Read and event.path.inside not in written and not event.is_optional:
            is_guarded = any(each.kind == "try" or made_from(each.test, "exists") for each in event.doubts)
            is_listed = any(each.kind == "listing" for each in event.path.sources)
            read.update([] if is_guarded or (is_listed and event.found == "made") else [event.path.inside or ""])
    return read
