"""Files of the study that the run may stumble on before any of their code starts."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress

from reprolint.analysis.runner import Ran
from reprolint.analysis.runs import study
from reprolint.checks.packages.uses import loaded_by
from reprolint.commands.model import Cause
from reprolint.commands.paths import on_host
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.ignored import ignored_by
from reprolint.project.modules import programs_at
from reprolint.project.paths import folder_of, name_of
from reprolint.readers.formats import MEGABYTE
from reprolint.snapshot.base import Snapshot
from reprolint.support.errors import UnreadableError

_BROKEN_LINE = re.compile(rb"(?m)^(#!.*|[^#\n]*)\r$")
_MODELS = ("{}.example.py", "{}.py.example", "{}_example.py", "{}.template.py", "{}_template.py", "{}.py.template")


def with_windows_line_ends(project: Project) -> Iterator[Cause]:
    """A shell takes the carriage return for a part of each line's last word."""
    commands = (each.command for each in study(project).run_events if type(each) is Ran)
    for path in dict.fromkeys(each.location.path for each in commands if each.location.path.endswith((".sh", ".bash"))):
        with suppress(UnreadableError):
            if _BROKEN_LINE.search(project.data(path, MEGABYTE)) and _ships_so(project.snapshot, path):
                yield Cause("it has Windows line ends, which a shell on Linux misreads", Location(path, 1))


def _ships_so(snapshot: Snapshot, path: str) -> bool:
    """In a work tree git may have put them in at checkout, and then takes them out at a commit."""
    if snapshot.origin.kind != "work tree":
        return True
    committed = snapshot.history.at(snapshot.origin.commit) if snapshot.history and snapshot.origin.commit else None
    return committed is not None and path in committed.entries and b"\r\n" in committed.read(path, MEGABYTE)


def absent_modules(project: Project) -> Iterator[Cause]:
    """An import of no package that we know, which is seen to have meant a file of the study."""
    paths = dict.fromkeys(path for step in study(project).run for path in step.loaded)
    for program in (each for path in paths for each in programs_at(project, path)):
        for module in loaded_by(project, program):
            if module.language == "python" and module.use == "required" and not module.providers:
                for sign in _signs_of_a_file(project, folder_of(program.path), module.top):
                    yield Cause(f"{module.top}.py is not here, and {sign}", module.location)


def _signs_of_a_file(project: Project, folder: str, name: str) -> Iterator[str]:
    file = posixpath.join(folder, f"{name}.py")
    if on_host(file) in study(project).written:
        return
    namesakes = (path for path in project.paths if path.lower() == file.lower())
    yield from (f"Linux does not take {name_of(each)} for it" for each in namesakes)
    models = filter(project.exists, (posixpath.join(folder, each.format(name)) for each in _MODELS))
    yield from (f"no step makes it from {name_of(each)}" for each in models)
    # A line that keeps out every script of the folder says nothing of this one.
    if (line := ignored_by(project, file)) and not ignored_by(project, posixpath.join(folder, "any.py")):
        yield f"{line} keeps it out of git"
