"""Which blockers are sure enough to be warnings. On unseen studies, the others were too often false."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase.left_over import is_left_over
from reprolint.analysis.codebase.roles import table
from reprolint.analysis.runs import study
from reprolint.analysis.stops import Stop
from reprolint.commands.paths import on_host
from reprolint.interpreter.events import FileEvent, Shell
from reprolint.interpreter.literals import PLACEHOLDER
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.code_files import is_code_name
from reprolint.project.paths import folder_of, name_of

_FEW_SCRIPTS = 3
_PLAIN = ("backslash-path", "data-path-case", "syntax-error", "needs-a-person", "not-executable")
_OF_DATA = ("missing-input", "missing-output-folder", "wrong-order")
_GUESSED_PAST = ("absolute-path", "missing-script", "undefined-name", "syntax-error", "needs-a-person")


def warned_of(project: Project, stops: list[Stop]) -> Iterator[tuple[str, Location]]:
    """The run's first, and those that rest on no guess at the order or at what an earlier line was meant to do."""
    found = study(project)
    is_guessed = found.plan is None and len(found.run) > _FEW_SCRIPTS
    traced = _with_namesakes(project, {stop.subject for stop in stops if stop.rule == "missing-input"})
    for stop in stops:
        is_plain = _is_shown_by_its_line(stop) and not is_left_over(project, stop.location.path)
        is_in_turn = stop is stops[0] or (stop.rule in _OF_DATA and not is_guessed)
        if is_plain or (is_in_turn and not (stop.rule == "missing-input" and stop.subject in traced)):
            yield stop.rule, stop.location
        is_guessed = is_guessed or stop.rule in _GUESSED_PAST


def _is_shown_by_its_line(stop: Stop) -> bool:
    """A path that merely starts with a slash may have lost its root in our reckoning."""
    event = stop.event
    if stop.rule != "absolute-path" or not isinstance(event, (FileEvent, Shell)):
        return stop.rule in _PLAIN
    sources = event.sources if isinstance(event, Shell) else event.path.sources
    literals = (each.subject for each in sources if each.kind == "literal" and each.place == stop.location)
    return any(re.search(table()["machine-paths"], each, re.VERBOSE) or PLACEHOLDER.search(each) for each in literals)


def _with_namesakes(project: Project, missing: set[str]) -> set[str]:
    """Those whose name is committed or written in any folder, or whose stem is in their own, with any suffix."""
    stems = {_stem(path) for path in missing}
    paths = (*map(on_host, project.snapshot.entries), *study(project).written) if missing else ()
    alike = [path for path in paths if _stem(path) in stems and not is_code_name(path)]
    names, places = {name_of(path).lower() for path in alike}, {(folder_of(path), _stem(path)) for path in alike}
    return {path for path in missing if name_of(path).lower() in names or (folder_of(path), _stem(path)) in places}


def _stem(path: str) -> str:
    return name_of(path).partition(".")[0].lower()
