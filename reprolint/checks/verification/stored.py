"""Caches, freezes and saved fits, which stand between the inputs and what a job seems to regenerate."""

import posixpath
import re
from collections.abc import Sequence

from reprolint.analysis.caches import is_filled
from reprolint.analysis.codebase import codebase
from reprolint.analysis.outputs import outputs
from reprolint.analysis.runs import study
from reprolint.checks.verification.dependence import is_named_like_a_baseline
from reprolint.checks.verification.files import Content, Files, Place, place_of
from reprolint.commands.model import Cause, Command
from reprolint.commands.paths import CHECKOUT
from reprolint.interpreter.events import Begin, Event, Mark, Read, Write, is_fetched
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import name_of, parents

_SAVED_OBJECT = re.compile(r"\.(rds|rda|rdata|qs|pkl|pickle|joblib|pth?|ckpt|ster|jld2?)$", re.IGNORECASE)
_STORES = frozenset({"cache", "_cache", ".cache", "derived", "fits", "models"})
_NO_WORKSPACE = frozenset({"--vanilla", "--no-restore", "--no-restore-data"})


def stored_for(files: Files, command: Command, begin: Begin) -> Cause | None:
    """Where the tool that runs a script, a document or a pipeline keeps results, and may take them from."""
    program, here = begin.program, command.file(".")
    stores = []
    if name_of(program.path) == "_targets.R":
        stores = [posixpath.join(posixpath.dirname(program.path), "_targets")]
    elif program.kind != "script":
        freezes = (posixpath.join(folder, "_freeze") for folder in parents(program.path))
        stores = [f"{posixpath.splitext(program.path)[0]}_cache", *freezes]
    elif here and command.name == "R" and _NO_WORKSPACE.isdisjoint(command.words):
        stores = [posixpath.join(here.path, ".RData")]
    for store in stores:
        if _holds_something(files, Place(store, here.private_to if here else None)):
            return Cause(f"{program.path} may take its results from those stored in {store}", command.location)
    return None


def stored_by(project: Project, files: Files, command: Command, store: Mark) -> Cause | None:
    """For a cache or a database that the code opens."""
    if not is_filled(project, store):
        return None
    for name in store.texts("path"):
        places = filter(None, (place_of(command, each) for each in (name, f"{name}.*")))
        if any(_holds_something(files, place) for place in places):
            return Cause(f"{store.place.path} may take its results from those stored in {name}", store.place)
    return None


def _holds_something(files: Files, store: Place) -> bool:
    return any(name_of(place.path) != ".gitignore" and not held.makers for place, held in files.within(store).items())


def stored_in(
    project: Project, files: Files, place: Place, read: Read, events: Sequence[Event], *, by_analysis: bool
) -> Cause | None:
    """Set if what is read is a result that the study could compute, and this job has not.

    All that the process goes on to do is then in doubt, so this spares what may be read as a baseline.
    """
    content = files.at(place)
    if content and content.makers:
        return None
    writes = writes_of(read, events)
    if any(map(is_fetched, writes)):
        return None
    is_input = content is not None and not is_named_like_a_baseline(content)
    is_cache = any(each.under("other-settings") or read.doubts for each in writes)
    is_fit = is_input and _SAVED_OBJECT.search(place.path) and place.path in outputs(project)
    is_own = (is_cache and (is_input or content is None or not read.always)) or is_fit
    is_a_step = by_analysis and is_input and content and content.is_baseline and content.committed in _computed(project)
    return (
        _stored(place.path, read.place) if is_a_step or (is_own and not any(each.always for each in writes)) else None
    )


def as_an_ingredient(project: Project, content: Content, place: Location, writes: Sequence[Write] = ()) -> Cause | None:
    """Why what is made from a file does not count as regenerated. `writes` are the program's own to that file."""
    if content.partial or not (path := content.committed):
        return content.partial
    if not content.is_baseline:
        return content.doubt
    is_kept = codebase(project).role(path) == "output" or not _STORES.isdisjoint(path.lower().split("/")[:-1])
    is_a_result = is_kept or path in _computed(project) or any(_computes(project, each) for each in writes)
    return _stored(path, place) if is_a_result else None


def _stored(path: str, place: Location) -> Cause:
    return Cause(f"{path} is a stored result, which the job reads and does not compute", place)


def writes_of(read: Read, events: Sequence[Event]) -> list[Write]:
    return [each for each in events if type(each) is Write and each.path.absolute == read.path.absolute]


@derived
def _computed(project: Project) -> set[str | None]:
    writes = (each for step in study(project).own_steps for each in step.events if type(each) is Write)
    return {each.path.inside for each in writes if not each.under("namesake") and _computes(project, each)}


def _computes(project: Project, write: Write) -> bool:
    """What is fetched, edited in place or made from data that are not shipped is as far back as a job can start."""
    if write.is_guess or write.copy_of:
        return False
    read = (each.subject.removeprefix(f"{CHECKOUT}/") for each in write.data if each.kind in ("file", "address"))
    return all(path != write.path.inside and (project.exists(path) or path in outputs(project)) for path in read)
