"""What the R or Julia code that a command runs installs."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from reprolint.commands.installs.julia import julia_installations
from reprolint.commands.installs.model import Installation
from reprolint.commands.installs.r import r_installations
from reprolint.commands.model import Command
from reprolint.commands.view import View, file_of
from reprolint.facts.code import Program
from reprolint.interpreter.events import Condition, Event, Mark, Remove, Write
from reprolint.interpreter.host import Start
from reprolint.interpreter.machine import Machine
from reprolint.interpreter.values import made_from
from reprolint.languages import semantics_of
from reprolint.project import Project
from reprolint.project.modules import included_files, programs_at

_INSTALLING = {"r": r_installations, "julia": julia_installations}
_STEPS = 20_000


def installations_in_code(command: Command, project: Project | None) -> Iterator[Installation]:
    for program in command.programs:
        if program.language in _INSTALLING and _may_install(project, program, set()):
            start = Start(
                command.cwd, file_of(command, program) or f"{command.cwd.rstrip('/')}/-", variables=command.variables
            )
            events = Machine(View(project, command), semantics_of).run(program, start, _STEPS)
            here = [each for each in events if not any(_is_for_a_person(doubt) for doubt in each.doubts)]
            for each in _INSTALLING[program.language](command, here, project):
                yield replace(each, follows_an_edit=bool(each.paths) and _is_edited_before(each, here))


def _is_edited_before(installation: Installation, events: Sequence[Event]) -> bool:
    restore = (installation.location, "restores")
    earlier = takewhile(lambda each: not (type(each) is Mark and (each.place, each.mark) == restore), events)
    return any(_edits(each, installation.paths) for each in earlier if not each.under("other-settings"))


def _edits(event: Event, paths: Sequence[str]) -> bool:
    if isinstance(event, (Remove, Write)):
        return event.path.absolute in paths
    return type(event) is Mark and event.mark == "writes-lock"


def _is_for_a_person(condition: Condition) -> bool:
    return condition.kind == "other-settings" and bool(made_from(condition.test, "machine"))


def _may_install(project: Project | None, program: Program, seen: set[str]) -> bool:
    if program.installs or program.marked("restores") or program.marked("upgrades"):
        return True
    paths = {path for path, _ in (included_files(project, program) if project else ())} - seen
    seen |= paths
    return any(_may_install(project, each, seen) for path in paths if project for each in programs_at(project, path))
