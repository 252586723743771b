"""Caches, freezes and saved fits, which stand between the inputs and what a job seems to regenerate."""

import posixpath
import re
from collections.abc import Sequence

from reprolint.analysis.outputs import outputs
from reprolint.checks.verification.dependence import is_named_like_a_baseline
from reprolint.checks.verification.files import Files, Place
from reprolint.commands.model import Cause, Command
from reprolint.interpreter.events import Begin, Event, Read, Write, is_fetched
from reprolint.project import Project
from reprolint.project.paths import name_of, parents

_SAVED_OBJECT = re.compile(r"\.(rds|rda|rdata|qs|pkl|pickle|joblib|pth?|ckpt|ster|jld2?)$", re.IGNORECASE)


def stored_for(files: Files, command: Command, begin: Begin) -> Cause | None:
    """Where the tool that runs a document or a pipeline keeps results, and may take them from."""
    program, here = begin.program, command.file(".")
    if name_of(program.path) == "_targets.R":
        stores = [posixpath.join(posixpath.dirname(program.path), "_targets")]
    elif program.kind != "script":
        freezes = (posixpath.join(folder, "_freeze") for folder in parents(program.path))
        stores = [f"{posixpath.splitext(program.path)[0]}_cache", *freezes]
    else:
        return None
    for store in stores:
        held = files.within(Place(store, here.private_to if here else None))
        if any(name_of(place.path) != ".gitignore" for place in held):
            return Cause(f"{program.path} may take its results from those stored in {store}", command.location)
    return None


def stored_in(project: Project, files: Files, place: Place, read: Read, events: Sequence[Event]) -> Cause | None:
    """Set if what is read is a result that the study could compute, and this job has not."""
    content = files.at(place)
    if content and content.makers:
        return None
    writes = [each for each in events if type(each) is Write and each.path.absolute == read.path.absolute]
    if any(is_fetched(each) or each.always for each in writes):
        return None
    is_cache = bool(writes) and (read.doubts or any(each.under("other-settings") for each in writes))
    is_fit = (
        content
        and not is_named_like_a_baseline(content)
        and _SAVED_OBJECT.search(place.path)
        and place.path in outputs(project)
    )
    if (is_cache and not (content and is_named_like_a_baseline(content) and read.always)) or is_fit:
        return Cause(f"{place.path} is a stored result, which the job reads and does not compute", read.place)
    return None
