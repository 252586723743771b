"""What the code of one command does to the job's files."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from reprolint.analysis.outputs import RENDERED
from reprolint.analysis.runner import Ran
from reprolint.analysis.utilities import SHELL
from reprolint.checks.verification.assertions import Assertions
from reprolint.checks.verification.comparison import Comparison, made_by
from reprolint.checks.verification.dependence import NOTHING, Data
from reprolint.checks.verification.doubts import (
    caught,
    doubt_of_a_test,
    doubt_of_a_write,
    is_status_heeded,
    not_written_again,
)
from reprolint.checks.verification.files import Content, Maker, Place, covers, place_of
from reprolint.checks.verification.process import CHECKING, Process, is_analysis
from reprolint.checks.verification.shell import Shell
from reprolint.checks.verification.stored import as_an_ingredient, stored_by, stored_for, stored_in, writes_of
from reprolint.checks.verification.suites import Selection
from reprolint.commands.model import Cause, Command
from reprolint.facts.code import Program
from reprolint.interpreter import events
from reprolint.interpreter.events import is_fetched
from reprolint.interpreter.values import Source, Sources
from reprolint.model.holes import HOLE
from reprolint.model.wording import called
from reprolint.project import Project
from reprolint.project.paths import folder_of, name_of

_ANY_FILE = re.compile(rf"[{HOLE}*/]*(\.\w+)?")
"""A path that gives no more than a suffix is no sign that a baseline is read."""
_SESSION_RECORD = re.compile(r"session[-_. ]?info", re.IGNORECASE)


class Execution:
    def __init__(self, project: Project, shell: Shell, command: Command, skippable: Cause | None) -> None:
        self._project, self._shell, self._files = project, shell, shell.files
        self._command, self._skippable = command, skippable
        self.makers: list[Maker] = []
        """One for each analysis file that it runs, and each way in which that is masked."""
        self._assertions = Assertions(project, self._files, command, self._of_sources)
        self.comparisons = self._assertions.comparisons
        self.blind: Cause | None = None
        """Why it may write files other than those that were seen."""
        self.unfinished: Cause | None = None
        self.writes = False
        self.on_suite: Callable[[events.Mark, Cause | None], None] = lambda *_: None
        self._processes: list[Process] = []
        self._events: Sequence[events.Event] = ()
        self._selection = Selection()
        self._makers: dict[tuple[str, Cause | None], Maker] = {}
        self._contents: dict[Source, frozenset[Content]] = {}
        self._code_in: dict[Sources, str | None] = {}
        """The first analysis file among them."""
        self._read: dict[str, set[Content]] = defaultdict(set)
        self._reads_of: dict[Content, events.Read] = {}
        self._shells: dict[int, Shell] = {}
        self._only_opened: set[Place] = set()
        self._stored: Cause | None = None
        self._takes_a_step = False
        """It reads what a pipeline has kept of a step, which an earlier command may have computed."""

    @property
    def files_read(self) -> set[str]:
        return {content.committed for read in self._read.values() for content in read if content.committed}

    @property
    def _process(self) -> Process:
        return self._processes[-1]

    def play(
        self, found: Sequence[events.Event], masked: Cause | None = None, selection: Selection | None = None
    ) -> None:
        """The events of one program that the command starts."""
        outer = self._processes, self._events, self._selection, self._contents
        self._events, self._selection, self._contents = found, selection or Selection(), dict(self._contents)
        self._processes = [Process(Program("", ""), None, None, child=(masked, None))]
        for event in found:
            is_utility = self._process.program.language == SHELL
            if (handler := _HANDLERS.get(type(event))) and (not is_utility or type(event) is events.End):
                handler(self, event)
        self._assertions.doubt_the_unfinished_loops()
        self._processes, self._events, self._selection, self._contents = outer

    def _begin(self, event: events.Begin) -> None:
        parent, program = self._process, event.program
        tolerant = Cause(
            f"{program.path} is knitted in a way that goes on after an error",
            (*event.via, event.place)[-2 if event.via else 0],
        )
        masked = parent.masked or parent.child[0] or (tolerant if event.is_tolerant else None)
        stored = parent.stored or stored_for(self._files, self._command, event)
        self._processes.append(Process(program, masked, parent.skippable or parent.child[1], stored))
        self._starts(program.path, event)

    def _starts(self, path: str, event: events.Event) -> None:
        if is_analysis(self._project, path) and not event.under("other-settings"):
            self._maker(path, event)

    def _include(self, event: events.Include) -> None:
        self._process.child = (None, None)
        self._starts(event.path.inside or "", event)

    def _end(self, event: events.End) -> None:
        process = self._process
        if process.program.kind != "script" and not event.under("other-settings"):
            self._renders(process.program, event)
        self._stored = self._stored or process.stored
        self._processes.pop()

    def _maker(self, path: str, event: events.Event | None) -> Maker:
        key = path, self._command.masked or self._process.masked or (caught(event) if event else None)
        if key not in self._makers:
            self._makers[key] = Maker(self._command, *key)
            self.makers.append(self._makers[key])
        return self._makers[key]

    def _of_sources(self, sources: Sources) -> Data:
        if sources not in self._code_in:
            paths = sorted(each.subject for each in sources if each.kind == "code")
            self._code_in[sources] = next((path for path in paths if is_analysis(self._project, path)), None)
        files = NOTHING.files.union(*map(self._contents.__getitem__, filter(self._contents.__contains__, sources)))
        code = self._code_in[sources]
        return Data(files, self._maker(code, None) if code else None) if files or code else NOTHING

    def _lose_sight(self, reason: str, event: events.Event) -> None:
        self.blind = self.blind or Cause(reason, event.place)

    def _gave_up(self, event: events.GaveUp) -> None:
        if event.is_limit:
            self.unfinished = Cause("its code is too long to be followed to the end", self._command.location)
        if not event.under("other-settings"):
            self._lose_sight(f"some of what {event.place.path} does cannot be followed", event)

    def _shell_line(self, event: events.Shell) -> None:
        is_heeded = event.is_checked or is_status_heeded(event, self._events)
        ignored = Cause(
            f"{called(event.function)} goes on when what it runs fails",
            event.place,
            "Stop unless its exit status is 0. In Python, pass `check=True`.",
        )
        self._process.line_masked = None if is_heeded else ignored

    def _ran(self, event: Ran) -> None:
        command, process = event.command, self._process
        process.child = process.line_masked or command.masked, command.skippable
        if command.container is not self._command.container:
            self._lose_sight(f"a command that {process.program.path} starts cannot be followed", event)
        elif not (command.programs or command.unfollowed or event.under("other-settings")):
            doubt = doubt_of_a_write(event)
            shell = self._shells.get(id(event.trace)) or self._shells.setdefault(
                id(event.trace), self._shell.over(event.trace)
            )
            if found := _as_code_may_use_it(command, shell.run(event.index, changes=not doubt)):
                is_ignored = None if found.doubt else process.child[0]
                masked = self._command.masked or process.masked or is_ignored or caught(event)
                skippable = doubt_of_a_test(event, ()) or process.skipped or self._command.skippable or found.skippable
                made = replace(found, command=self._command, masked=masked or found.masked, skippable=skippable)
                self._assertions.add(made, process)

    def _reads(self, event: events.Read) -> None:
        place = place_of(self._command, event.path.absolute)
        if place is None or event.source is None:
            return
        if _ANY_FILE.fullmatch(place.path):
            contents = frozenset(each for at, each in self._files.changed.items() if each.makers and covers(place, at))
        else:
            contents = frozenset(self._files.within(place).values())
        self._contents[event.source] = contents
        self._assertions.reads(event, event.source, contents, self._process)
        if not event.under("other-settings"):
            self._read[event.place.path] |= contents
            by_analysis = is_analysis(self._project, event.place.path)
            self._process.stored = self._process.stored or stored_in(
                self._project, self._files, place, event, self._events, by_analysis=by_analysis
            )
            self._reads_of |= dict.fromkeys(contents, event)

    def _writes(self, event: events.Write) -> None:
        if event.under("other-settings"):
            return
        place, cause = place_of(self._command, event.path.absolute), Cause(event.place.path, event.place)
        if place is None or HOLE in folder_of(place.path) or event.is_guess:
            self._lose_sight(f"where {event.place.path} writes cannot be worked out", event)
        if place is None:
            return
        kinds = {source.kind for source in event.data}
        is_record = "session" in kinds and "file" not in kinds and (not event.appends or place in self._only_opened)
        if event.copy_of:
            source = place_of(self._command, event.copy_of.absolute)
            self._files.copy(source, place, cause, into=False, doubt=self._doubt_of(event), links=event.is_link)
        elif is_record or _SESSION_RECORD.search(name_of(place.path)) or is_fetched(event):
            self._files.overwrite(place, Content(written=cause))
        else:
            content = self._content(event, self._of_sources(event.data))
            self.writes = self.writes or bool(content.makers)
            if not event.appends:
                self._files.write(place, content)
            elif content.makers:
                self._files.append(place, content, event.place)
        (self._only_opened.discard if event.data else self._only_opened.add)(place)

    def _content(self, event: events.Event, data: Data) -> Content:
        """What the program writes at this point. Only analysis code, or what it has computed, regenerates."""
        read, process = self._read[event.place.path] | data.files, self._process
        earlier = sorted(
            (maker for content in read for maker in content.makers), key=lambda maker: maker.command.location.order
        )
        path = next((at.path for at in (event.place, *event.via[::-1]) if is_analysis(self._project, at.path)), None)
        is_own = path == event.place.path or (path and not CHECKING.search(name_of(event.place.path)))
        own = [self._maker(path, event)] if path and is_own else [data.computed] if data.computed else []
        return Content(
            makers=tuple(dict.fromkeys([*own, *earlier])),
            inputs=frozenset(content.committed for content in read if content.is_baseline and content.committed),
            doubt=self._doubt_of(event),
            written=Cause(event.place.path, event.place),
            partial=process.stored or min(self._stale_among(data), key=lambda each: each.reason, default=None),
        )

    def _stale_among(self, data: Data) -> Iterator[Cause]:
        for content in data.files:
            read = self._reads_of.get(content)
            writes = writes_of(read, self._events) if read and content.is_baseline else ()
            if cause := as_an_ingredient(
                self._project, content, read.place if read else self._command.location, writes
            ):
                yield cause

    def _doubt_of(self, write: events.Event) -> Cause | None:
        process = self._process
        return not_written_again(doubt_of_a_write(write) or process.skipped or process.skippable or self._skippable)

    def _removes(self, event: events.Remove) -> None:
        place = place_of(self._command, event.path.absolute)
        if place and HOLE not in place.path and not doubt_of_a_write(event) and not self._process.skippable:
            self._files.remove(place)

    def _makes_folder(self, event: events.MakeDir) -> None:
        if place := place_of(self._command, event.path.absolute):
            self._files.make_folder(place)

    def printed(self) -> Content:
        """What the command prints."""
        return Content(makers=tuple(self.makers), doubt=self._skippable, partial=self._stored)

    def _renders(self, program: Program, event: events.End) -> None:
        """A document is rendered to a file of the same name beside it. Its header chooses among the formats."""
        stem, content = posixpath.splitext(program.path)[0], self._content(event, NOTHING)
        in_place, here = "--inplace" in self._command.words, self._command.file(".")
        places = (
            Place(stem + ending, here.private_to if here else None)
            for ending in ((".ipynb",) if in_place else RENDERED)
        )
        present = [place for place in places if self._files.original(place)]
        unsure = Cause(f"which files {program.path} is rendered to cannot be worked out", self._command.location)
        self.blind = self.blind or Cause(unsure.reason, event.place)
        is_moved = not in_place and re.search(
            r"output[-_](dir|file|format)|--(to|output) ", " ".join(self._command.words[1:])
        )
        for place in present:
            is_plain = len(present) == 1 and not is_moved
            self._files.write(place, replace(content, doubt=content.doubt or (None if is_plain else unsure)))

    def _enter(self, event: events.Enter) -> None:
        process = self._process
        process.regions.append((event, process.skipped))
        if event.mark == "test":
            process.test = "".join(event.texts("name"))
            process.skipped = process.skipped or self._selection.doubt(event)

    def _leave(self, _: events.Leave) -> None:
        region, before = self._process.regions.pop() if self._process.regions else (None, None)
        if region and region.mark == "test":
            self._process.skipped = before

    def _mark(self, event: events.Mark) -> None:
        process = self._process
        if event.mark == "compares":
            self._assertions.compares(event, process)
        elif (
            event.mark == "skips"
            and not (event.says("on-cran") and self._selection.is_off_cran)
            and not event.under("other-settings")
        ):
            process.skipped = process.skipped or Cause(
                f"`{event.function.rpartition('.')[2]}` may skip the test", event.place
            )
        elif event.mark == "errors-off":
            reason, remedy = "after this line an error does not fail the run", "Take out this handling of errors."
            process.masked = process.masked or Cause(reason, event.place, remedy)
        elif event.mark == "warnings-fail":
            self._assertions.may_fail(event)
        elif event.mark == "takes-a-step":
            self._takes_a_step = True
        elif event.mark == "store":
            process.stored = process.stored or stored_by(self._project, self._files, self._command, event)
        elif event.mark == "snapshot":
            read = [each for source, held in self._contents.items() if source.place == event.place for each in held]
            self._assertions.snapshot(event, process, read)
        elif event.mark == "suite" and event.is_sure and not doubt_of_a_test(event, ()):
            self.on_suite(event, process.masked or caught(event))

    def _asserts(self, event: events.Assert | events.Exit) -> None:
        self._assertions.asserts(event, self._process)

    def unsettled(self) -> Comparison | None:
        read = Data(frozenset().union(*self._read.values()))
        return self._assertions.unsettled(read, has_makers=bool(self.makers) or self._takes_a_step)


def _as_code_may_use_it(command: Command, found: Comparison | None) -> Comparison | None:
    """Code may compare what git prints: a committed file, or the differences."""
    shows_a_file = command.name == "git" and "show" in command.words and ":" in command.words[-1]
    if not (shows_a_file or (found and found.fault and found.fault[0] == "difference-not-tested")):
        return found
    doubt = Cause("what the code does with git's output is not followed", command.location)
    return replace(found or made_by(command, "`git show`"), fault=None, doubt=doubt)


_HANDLERS: dict[type, Callable[[Execution, Any], None]] = {
    events.Begin: Execution._begin,
    events.End: Execution._end,
    events.Include: Execution._include,
    events.GaveUp: Execution._gave_up,
    events.Shell: Execution._shell_line,
    Ran: Execution._ran,
    events.Read: Execution._reads,
    events.Write: Execution._writes,
    events.Remove: Execution._removes,
    events.MakeDir: Execution._makes_folder,
    events.Enter: Execution._enter,
    events.Leave: Execution._leave,
    events.Mark: Execution._mark,
    events.Assert: Execution._asserts,
    events.Exit: Execution._asserts,
}
