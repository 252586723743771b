"""A stop that may be mended, and the edit that would mend it."""

from collections.abc import Callable
from itertools import takewhile

from msgspec import Struct

from reprolint.analysis.codebase import codebase
from reprolint.analysis.runs import study
from reprolint.analysis.settings_files import SETTINGS_SUFFIXES
from reprolint.analysis.steps import Step
from reprolint.analysis.stops import Stop, silent_misses
from reprolint.checks import preflight
from reprolint.commands.paths import CHECKOUT
from reprolint.interpreter.events import Begin, ChangeDir, End, FileEvent
from reprolint.project import Project, derived


class Fault(Struct, frozen=True):
    stop: Stop
    event: FileEvent
    step: Step

    @property
    def key(self) -> object:
        """It outlasts edits that move lines."""
        return self.stop.rule, self.stop.location.path, self.stop.subject, self.stop.detail

    @property
    def folder(self) -> str:
        """The working folder at the time."""
        folders = [CHECKOUT]
        for event in takewhile(lambda each: each is not self.event, self.step.events):
            if type(event) is Begin:
                folders.append(event.folder)
            elif type(event) is End:
                folders.pop()
            elif type(event) is ChangeDir and not event.under("other-settings"):
                folders[-1] = event.path.absolute
        return folders[-1]


class Mend(Struct, frozen=True):
    path: str
    line: int
    edit: Callable[[str, str], str]
    """Gets the file's text and its line end."""


@derived
def faults(project: Project) -> list[Fault]:
    blockers = {(each.rule, each.location) for _, each, _ in preflight.stops_of(project)}

    def counts(stop: Stop) -> bool:
        """A stop on only some paths is mended too, where that cannot change which file is meant."""
        is_harmless = stop.rule != "absolute-path" and not getattr(stop.event, "is_guess", False)
        return (stop.is_sure or is_harmless) and (stop.rule, stop.location) in blockers

    found = {
        (stop.rule, stop.location): Fault(stop, stop.event, step)
        for step in reversed(study(project).own_steps)
        for stop in reversed([*filter(counts, step.stops), *silent_misses(step.events, study(project).machine.files)])
        if isinstance(stop.event, FileEvent)
    }
    own = (each for each in found.values() if codebase(project).role(each.stop.location.path) == "analysis")
    # Any program may read a file of settings, from any folder.
    return [each for each in own if not each.stop.location.path.endswith(SETTINGS_SUFFIXES)]
