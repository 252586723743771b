"""Whether a folder on another machine is the repository's own.

The preflight takes any such folder for the likeliest one here. That is too little to change code by: a scratch folder
or another wave of the data may have the same layout.
"""

import posixpath
import re

from reprolint.analysis.runs import study
from reprolint.analysis.steps import Step
from reprolint.commands.paths import CHECKOUT
from reprolint.fix.mends.model import Fault
from reprolint.interpreter.events import Event, FileEvent, Path, Probe, Read, Remove, Shell, Write
from reprolint.interpreter.files import may_fit
from reprolint.model.holes import HOLE
from reprolint.project import Project
from reprolint.project.paths import is_within

_HOME = re.compile(r"(?i)([a-z]:)?/(users|home)/[^/]+")

_Use = tuple[Step, FileEvent]


def root_and_base(path: Path) -> tuple[list[str], str]:
    """The folder on the other machine, in parts, and the one here that it is taken for."""
    there, here = path.foreign.split("/"), path.absolute.split("/")
    shared = len(posixpath.commonprefix([there[::-1], here[: CHECKOUT.count("/") : -1]]))
    return there[: len(there) - shared], "/".join(here[: len(here) - shared])


def stands_for_the_repository(project: Project, fault: Fault) -> bool:
    steps = study(project).own_steps
    uses = [(step, each) for step in steps for each in step.events if isinstance(each, FileEvent)]
    uses = [(step, each) for step, each in uses if each.path.inside is not None]
    own = [(step, each) for step, each in uses if _is_built_on(each, fault)]
    return (
        not any(_reaches_a_command(each, fault) for step in steps for each in step.events)
        and any(_leads_here(each, fault, uses) for _, each in own)
        and not any(_would_merge(one, other) for one in own for other in uses)
        and not any(_would_delete(project, each) for _, each in uses if type(each) is Remove and _is_below(each, fault))
    )


def _reaches_a_command(event: Event, fault: Fault) -> bool:
    """A program that we do not know may delete or overwrite anything below the root."""
    return type(event) is Shell and any(each.place == fault.stop.location for each in event.sources)


def _is_built_on(event: FileEvent, fault: Fault) -> bool:
    return event is fault.event or any(each.place == fault.stop.location for each in event.path.sources)


def _is_below(event: FileEvent, fault: Fault) -> bool:
    root = "/".join(root_and_base(fault.event.path)[0])
    return _is_built_on(event, fault) or (bool(event.path.foreign) and is_within(event.path.foreign, root))


def _leads_here(event: FileEvent, fault: Fault, uses: list[_Use]) -> bool:
    """To a file or folder that is here, or into a folder of ours that holds no input."""
    path = event.path
    if not path.inside:
        return False
    if (
        event.found == "shipped"
        or (type(event) is Probe and event is fault.event)
        or any(each.event is event and each.rule == "data-path-case" for each in fault.step.stops)
    ):
        return True
    if type(event) is not Write:
        return any(
            type(each) is Write and each.path.absolute == path.absolute and not each.path.foreign for _, each in uses
        )
    folder = posixpath.dirname(path.absolute)
    inputs = (each.path for _, each in uses if type(each) is Read and each.found == "shipped")
    is_for_outputs = all(posixpath.dirname(each.absolute) != folder for each in inputs)
    return "/" in path.inside and event.folder_found == "shipped" and is_for_outputs


def _would_merge(first: _Use, second: _Use) -> bool:
    """Whether two files would become one, so that a run mixes them up or overwrites one with the other."""
    (step, one), (other_step, other) = first, second
    if not (isinstance(one, (Read, Write)) and isinstance(other, (Read, Write)) and _may_be_one(one.path, other.path)):
        return False
    if other.path.foreign and _lower_root(one.path) == _lower_root(other.path):
        return False
    if other.path.foreign and not _are_copies(one.path, other.path):
        return True
    if step is other_step and one.place.path == other.place.path:
        return True
    # Another script may read the same file, or one that has been made by then.
    is_input_or_output = (type(each) is Write or each.found != "made" for each in (one, other))
    return Write in (type(one), type(other)) and all(is_input_or_output)


def _may_be_one(one: Path, other: Path) -> bool:
    first, second = one.absolute.lower(), other.absolute.lower()
    return may_fit(first, second) or may_fit(second, first)


def _lower_root(path: Path) -> list[str]:
    return [each.lower() for each in root_and_base(path)[0]]


def _are_copies(one: Path, other: Path) -> bool:
    """The project's folder, under one name, in the home folders of two people."""
    homes = {found[0].lower() for each in (one, other) if (found := _HOME.match(each.foreign))}
    return len(homes) == 2 and _lower_root(one)[-1:] == _lower_root(other)[-1:]


def _would_delete(project: Project, removal: FileEvent) -> bool:
    path = removal.path.inside or ""
    return HOLE in path or "*" in path or project.exists(path) or path in project.folders
