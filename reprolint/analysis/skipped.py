"""What a step that the run skips would do, were it run."""

from collections.abc import Iterator, Sequence

from reprolint.analysis.runner import Ran
from reprolint.analysis.stops import is_caught
from reprolint.analysis.utilities import is_known
from reprolint.commands.fetchers import fetcher_of
from reprolint.commands.installs import installations
from reprolint.commands.model import Command
from reprolint.facts.code import Program
from reprolint.interpreter.events import (
    Begin,
    Condition,
    Download,
    End,
    Event,
    Exit,
    GaveUp,
    Install,
    MakeDir,
    Mark,
    Probe,
    Read,
    Shell,
    Unpack,
    Write,
)
from reprolint.interpreter.files import may_fit
from reprolint.interpreter.table import table_for
from reprolint.ir import nodes
from reprolint.ir.listing import descendants, names_called
from reprolint.model.holes import HOLE
from reprolint.project import Project
from reprolint.project.modules import local_modules, programs_at
from reprolint.project.paths import is_within
from reprolint.tables.names import is_standard

_MARKERS = ("touch", "date", "echo", "printf", ":", "true")
_CHORES = ("test", "[", "[[", "false", "mkdir", "rm", "chmod", "sleep", "ls", "pwd", "dirname", "basename", "which")
_NOTICES = ("tput", "clear", "less", "more", "logger", "open", "xdg-open")
_CARRIERS = ("git", "git-lfs", "datalad", "scp", "install", "zipfile", "tarfile", "7z", "7za", "unrar")
"""They bring files as they are, and do not say which."""
_COPIERS = ("cp", "ln", "rsync")
_DRIVERS = ("bash", "sh", "make", ".", "source")
"""What these run is traced too."""


def is_idle(command: Command) -> bool:
    """It computes nothing."""
    name, words = command.name, command.words[1:]
    if name in _DRIVERS:
        return not command.unfollowed
    if name in _COPIERS:
        return any(word.startswith(HOLE) for word in words[:-1])
    if name == "dvc":
        return not {"pull", "fetch", "checkout"}.isdisjoint(words[:1])
    return name in (*_MARKERS, *_CHORES, *_NOTICES, *_CARRIERS)


class Skipped:
    def __init__(self, project: Project, events: Sequence[Event], given: frozenset[Condition]) -> None:
        # make's look at its prerequisites comes after the last recipe, and is no part of it.
        self.events = [each for each in events if each.function != "<prerequisite>"]
        self._project, self._given = project, given
        self._sure = [
            event
            for event in self.events
            if all(each in given or each.kind in ("try", "loop", "choice") for each in event.doubts)
        ]

    @property
    def works(self) -> bool:
        return not all(is_idle(command) for command, _ in self._by_command())

    @property
    def fetches(self) -> bool:
        commands = (each.command for each in self._sure if type(each) is Ran)
        is_by_code = any(type(each) in (Download, Install) for each in self._sure)
        return is_by_code or any(fetcher_of(each) or installations(each) for each in commands)

    @property
    def reads(self) -> bool:
        """Also what it has fetched, unless only to unpack it."""
        unpacking = {each.place for each in self.events if type(each) is Unpack}
        return any(each.place not in unpacking for each in self._reads)

    @property
    def lacks_an_input(self) -> bool:
        return any(each.found == "absent" and not (each.is_guess or is_caught(each)) for each in self._reads)

    def may_write_unseen(self, path: str) -> bool:
        """One that ends in an error only tells that the file is needed."""
        if any(type(each) is Exit and each.fails and self._given.issuperset(each.doubts) for each in self.events):
            return False
        hiding = (pair for pair in self._by_command() if not is_idle(pair[0]) and _hides_writes(*pair))
        return not all(self._only_asks_for(path, *pair) for pair in hiding)

    def _only_asks_for(self, path: str, command: Command, events: Sequence[Event]) -> bool:
        """A script that looks for the file and may fail, touches none, and loads no library that could do so unseen.

        That it fails without the file would not show this alone, as a step may check what a library has made for it.
        """
        project = self._project
        loaded = (name for each in events if type(each) is End for name in each.loaded)
        programs = [*command.programs, *(each for name in loaded for each in programs_at(project, name))]
        return (
            any(type(each) is Probe and each.path.inside == path for each in events)
            and any(map(_may_end_in_an_error, programs))
            and not any(type(each) in (Read, Write, Shell, GaveUp) or _opens_a_store(each) for each in events)
            and all(
                is_standard(need.name, need.language or each.language) or local_modules(project, each, need)
                for each in programs
                for need in each.needs
            )
        )

    def writes(self, path: str) -> bool:
        return any(_is_write_of(each, path) for each in self.events)

    def needs(self, path: str) -> bool:
        """It reads the file as it was committed."""
        for event in self._sure:
            if _is_write_of(event, path):
                break
            if type(event) is Read and event.path.inside == path and not (event.is_optional or is_caught(event)):
                return True
        return False

    def only_marks(self, path: str) -> bool:
        """What it writes there is a date or a fixed word."""
        writers = [command for command, events in self._by_command() if any(_is_write_of(e, path) for e in events)]
        return bool(writers) and all(each.stdout and _says_nothing(each) for each in writers)

    @property
    def _reads(self) -> Iterator[Read]:
        return (each for each in self._sure if type(each) is Read and not each.is_optional)

    def _by_command(self) -> list[tuple[Command, list[Event]]]:
        """Each with the events up to the next."""
        found: list[tuple[Command, list[Event]]] = []
        for event in self.events:
            if type(event) is Ran:
                found.append((event.command, []))
            elif found:
                found[-1][1].append(event)
        return found


def _hides_writes(command: Command, events: Sequence[Event]) -> bool:
    kinds = set(map(type, events))
    if GaveUp in kinds or any(type(each) is Write and HOLE in each.path.absolute for each in events):
        return True
    if not command.programs:
        return not is_known(command)
    if any(type(each) is Begin and each.program.kind == "document" for each in events):
        # What it is rendered to is no event.
        return True
    only_makes_folders = MakeDir in kinds and Read not in kinds
    return kinds.isdisjoint((Write, Unpack)) and not only_makes_folders


def _may_end_in_an_error(program: Program) -> bool:
    """By its text, since with the file there no event tells of it."""
    rows = (row for name in names_called(program.code) for row in table_for(program.language).rows(name))
    return nodes.Raise in map(type, descendants(program.code)) or any(
        row.does in ("exit", "fail", "assert") for row in rows
    )


def _opens_a_store(event: Event) -> bool:
    return type(event) is Mark and event.mark == "store"


def _is_write_of(event: Event, path: str) -> bool:
    written = event.path.inside if type(event) is Write else None
    return bool(written and (is_within(written, path) or may_fit(written, path)))


def _says_nothing(command: Command) -> bool:
    is_open = HOLE in "".join(command.words) and not command.substituted
    return command.name in _MARKERS and not is_open and all(map(_says_nothing, command.substituted))
