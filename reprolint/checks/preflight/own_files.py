"""Files of the study that the run may stumble on before any of their code starts."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from reprolint.analysis.runner import Ran
from reprolint.analysis.runs import study
from reprolint.commands.model import Cause
from reprolint.commands.paths import on_host
from reprolint.facts.code import Need, Program
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.ignored import ignored_by
from reprolint.project.modules import local_modules, programs_at
from reprolint.project.paths import folder_of, join, name_of
from reprolint.readers.formats import MEGABYTE
from reprolint.snapshot.base import Snapshot
from reprolint.support.errors import UnreadableError
from reprolint.tables.names import is_standard

_MODELS = ("{}.example.py", "{}.py.example", "{}_example.py", "{}.template.py", "{}_template.py", "{}.py.template")


def with_windows_line_ends(project: Project) -> Iterator[Cause]:
    """A shell takes the carriage return for a part of each line's last word."""
    commands = (each.command for each in study(project).run_events if type(each) is Ran)
    for path in dict.fromkeys(each.location.path for each in commands if each.location.path.endswith((".sh", ".bash"))):
        with suppress(UnreadableError):
            if b"\r\n" in project.data(path, MEGABYTE) and _ships_so(project.snapshot, path):
                yield Cause("it has Windows line ends, which a shell on Linux misreads", Location(path, 1))


def _ships_so(snapshot: Snapshot, path: str) -> bool:
    """In a work tree git may have put them in at checkout, and then takes them out at a commit."""
    if snapshot.origin.kind != "work tree":
        return True
    committed = snapshot.history.at(snapshot.origin.commit) if snapshot.history and snapshot.origin.commit else None
    return committed is not None and path in committed.entries and b"\r\n" in committed.read(path, MEGABYTE)


def absent_modules(project: Project) -> Iterator[Cause]:
    """An import that looks like a package's, and that is seen to have meant a file of the study."""
    paths = dict.fromkeys(path for step in study(project).run for path in step.loaded)
    for program in (each for path in paths for each in programs_at(project, path) if each.language == "python"):
        for need in (each for each in program.needs if each.use == "required" and not each.name.startswith(".")):
            is_outside = not is_standard(need.name, "python") and local_modules(project, program, need) is None
            if is_outside and (sign := _sign_of_a_file(project, program, need)):
                yield Cause(f"{need.name.partition('.')[0]}.py is not here, and {sign}", program.at(need.line))


def _sign_of_a_file(project: Project, program: Program, need: Need) -> str | None:
    name, folder = need.name.partition(".")[0], folder_of(program.path)
    file = posixpath.join(folder, f"{name}.py")
    for other in (path for path in project.paths if path.lower() == file.lower() and path != program.path):
        return f"Linux does not take {name_of(other)} for it"
    if on_host(file) in study(project).written:
        return None
    for other in filter(project.exists, (posixpath.join(folder, each.format(name)) for each in _MODELS)):
        return f"no step makes it from {name_of(other)}"
    if (line := ignored_by(project, file)) and not ignored_by(project, join(folder, "any_other.py") or ""):
        return f"{line} keeps it out of git"
    return None
