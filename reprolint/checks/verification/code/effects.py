"""What the calls of a running program do to the job's files, and the comparisons that its assertions make."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.checks.codebase import codebase
from reprolint.checks.verification.code import senses
from reprolint.checks.verification.code.data import NOTHING, Data, compared, joined
from reprolint.checks.verification.code.frame import Frame
from reprolint.checks.verification.code.outputs import Paths
from reprolint.checks.verification.comparison import Comparison, made_by, of_pairs
from reprolint.checks.verification.files import Content, Maker, place_of
from reprolint.checks.verification.shell import Shell
from reprolint.checks.verification.tables import is_idle, names
from reprolint.commands.model import Cause, Command
from reprolint.commands.paths import absolute
from reprolint.commands.tracer import Tracer
from reprolint.facts.code import Call, Program
from reprolint.facts.texts import UNRESOLVED
from reprolint.project import Project
from reprolint.project.accesses import Access, accesses
from reprolint.project.paths import folder_of, name_of
from reprolint.project.values import texts

_CHECKING = re.compile(r"(?<![a-z])(check|verif|compar|validat|test|conftest|diff(?![a-z]))", re.IGNORECASE)
_ANY_FILE = re.compile(rf"[{UNRESOLVED}*/]*(\.\w+)?")
"""A path that gives no more than a suffix is no sign that a baseline is read."""
_RENDERED = (".md", ".html", ".tex", ".pdf", ".docx")


class Effects:
    """Of one command."""

    def __init__(self, project: Project, shell: Shell, command: Command, skippable: Cause | None) -> None:
        files = shell.files
        self._shell = shell
        self.project = project
        self.paths = Paths(project, files, command)
        self.makers: list[Maker] = []
        """One for each analysis file that it runs, and each way in which that is masked."""
        self.comparisons: list[Comparison] = []
        self.blind: Cause | None = None
        """Why it may write files other than those that were seen."""
        self.unfinished: Cause | None = None
        self.writes = False
        self._files = files
        self._command = command
        self._skippable = skippable
        self._accesses: dict[int, dict[int, list[Access]]] = {}
        self._read: dict[str, set[Content]] = defaultdict(set)
        self._unasserted: Comparison | None = None
        self._last_assertion: Comparison | None = None
        self._has_read_outputs = False
        self._moved: Cause | None = None
        self._is_analysis: dict[str, bool] = {}
        self._makers: dict[tuple[str, Cause | None], Maker] = {}

    @property
    def files_read(self) -> set[str]:
        return {content.committed for read in self._read.values() for content in read if content.committed}

    def is_analysis(self, program: Program) -> bool:
        if program.path not in self._is_analysis:
            self._is_analysis[program.path] = self._judged_analysis(program)
        return self._is_analysis[program.path]

    def _judged_analysis(self, program: Program) -> bool:
        """Code given in a command's words is not, and neither is a script that is there to check the others."""
        code = codebase(self.project)
        if not code.is_own_code(program.path) or code.role(program.path) != "analysis":
            return False
        checking = _CHECKING.search(name_of(program.path))
        return not checking or all(_CHECKING.search(name_of(other.path)) for other in code.analysis)

    def starts(self, frame: Frame) -> None:
        if self.is_analysis(frame.program) and not frame.imported:
            self._maker(frame)

    def _maker(self, frame: Frame) -> Maker:
        masked = self._command.masked or frame.masked
        if (key := (frame.program.path, masked)) not in self._makers:
            self._makers[key] = Maker(self._command, *key)
            self.makers.append(self._makers[key])
        return self._makers[key]

    def computed(self, data: Data, frame: Frame) -> Data:
        if data.computed or data.holds_old_output or frame.doubt or not self.is_analysis(frame.program):
            return data
        return Data(data.files, self._maker(frame), data.pairs, data.alike)

    def loses_sight(self, reason: str, frame: Frame) -> None:
        self.blind = self.blind or Cause(reason, frame.program.at(frame.line))

    def give_up(self, frame: Frame) -> None:
        self.unfinished = Cause("its code is too long to be followed to the end", self._command.location)
        self.loses_sight(self.unfinished.reason, frame)

    def exists(self, path: str, frame: Frame) -> bool:
        place = self.paths.place(frame.program, frame.folder, path)
        return bool(place and self._files.at(place))

    def folder_of(self, path: str) -> str:
        here = self._command.file(".")
        return posixpath.relpath(f"/{folder_of(path)}", f"/{here.path}") if here else ""

    def call(self, call: Call, name: str, sides: Sequence[Data], frame: Frame) -> Data:
        """A call of a function that is not the repository's own."""
        found = self._accesses_of(call, frame.program)
        if name in names("functions", "shape"):
            return NOTHING
        if name in names("functions", "copy") and len(found) == 2:
            return self._copy(found, frame)
        self._housekeeping(call, name, frame)
        read = [self._reading(access.paths, frame) for access in found if access.kind == "read"]
        if name in names("functions", "digests") and not read:
            read = [self._reading(self._texts(call, index, frame), frame) for index in range(len(call.arguments[:2]))]
        for access in found:
            if access.kind == "write":
                self._write(access, joined(sides), frame)
        is_equality = name in names("functions", "assert-equal")
        compares = is_equality or name in names("functions", "compare")
        result = self.notes(compared(read or sides), frame) if compares else joined([*read, *sides])
        if is_equality or name in names("functions", "assert"):
            self.asserts(result, f"{name}()", frame, senses.demanded_by(name))
        result = senses.of_call(name, result, compares=compares)
        is_literal = name in names("functions", "literals")
        return result if found or is_literal or frame.imported else self.computed(result, frame)

    def shell_line(self, line: str, frame: Frame) -> Iterator[tuple[Program, Frame]]:
        """Carries out a command line that the code gives, and yields the programs that it starts."""
        outer = self._command
        cwd, place = absolute(frame.folder or ".", outer.cwd), frame.program.at(frame.line)
        trace = Tracer(self.project).run(line, place, cwd=cwd, variables=outer.variables, container=outer.container)
        shell = self._shell.over(trace)
        for index, command in enumerate(trace):
            inner = replace(
                frame, masked=frame.masked or command.masked, skippable=frame.skippable or command.skippable
            )
            if command.unfollowed or command.container is not outer.container:
                self.loses_sight(f"a command that {frame.program.path} starts cannot be followed", frame)
            elif command.programs and not is_idle(command):
                inner.folder = posixpath.relpath(command.cwd, outer.cwd) if command.cwd != cwd else frame.folder
                yield from ((program, inner) for program in command.programs)
            elif found := shell.run(index, changes=True):
                masked, skippable = outer.masked or frame.masked, frame.skippable or outer.skippable
                found = replace(found, masked=masked or found.masked, skippable=skippable or found.skippable)
                self.comparisons.append(replace(found, command=outer, doubt=found.doubt or frame.doubt))

    def _accesses_of(self, call: Call, program: Program) -> list[Access]:
        if id(program) not in self._accesses:
            by_call = self._accesses[id(program)] = defaultdict(list)
            is_file = codebase(self.project).is_own_code(program.path)
            for access in accesses(self.project, program if is_file else _apart(program)):
                by_call[id(access.call)].append(access)
        return self._accesses[id(program)].get(id(call), [])

    def _texts(self, call: Call, position: int, frame: Frame) -> tuple[str, ...]:
        return texts(self.project, frame.program, call.arguments[position], frame.definition, call.line)

    def _housekeeping(self, call: Call, name: str, frame: Frame) -> None:
        if name in names("functions", "change-folder"):
            self._moved = Cause(f"{name}() changes the folder that paths start from", frame.program.at(call.line))
        elif name == "tar_destroy" or (name in names("functions", "remove") and call.arguments and not frame.skippable):
            for path in ("_targets",) if name == "tar_destroy" else self._texts(call, 0, frame):
                if UNRESOLVED not in path and (place := self.paths.place(frame.program, frame.folder, path)):
                    self._files.remove(place)

    def _reading(self, paths: Sequence[str], frame: Frame) -> Data:
        places = self.paths.read(frame.program, frame.folder, _narrowed(paths, frame.hints))
        contents = frozenset(
            content
            for place in places
            for content in self._files.within(place).values()
            if content.makers or not _ANY_FILE.fullmatch(place.path)
        )
        self._read[frame.program.path] |= contents
        self._has_read_outputs |= any(content.makers for content in contents)
        return Data(contents) if contents else NOTHING

    def _copy(self, found: Sequence[Access], frame: Frame) -> Data:
        source, target = (self.paths.place(frame.program, frame.folder, access.paths[0]) for access in found)
        if target:
            cause = Cause(frame.program.path, frame.program.at(frame.line))
            self._files.copy(
                source,
                target,
                cause,
                into=self._files.is_folder(target) and bool(source and not self._files.is_folder(source)),
            )
        return NOTHING

    def _write(self, access: Access, data: Data, frame: Frame) -> None:
        content = self._content(data, frame)
        self.writes = self.writes or bool(content.makers)
        for place, certain in self.paths.written(frame.program, frame.folder, _narrowed(access.paths, frame.hints)):
            unsure = Cause(f"where {frame.program.path} writes cannot be worked out", frame.program.at(frame.line))
            if place is None or not certain or self._moved:
                self.loses_sight(unsure.reason, frame)
            if place:
                self._files.write(
                    place, replace(content, doubt=content.doubt or self._moved or (None if certain else unsure))
                )

    def _content(self, data: Data, frame: Frame) -> Content:
        """What the program writes at this point. Only analysis code, or what it has computed, regenerates."""
        read = self._read[frame.program.path] | data.files
        earlier = [maker for content in read for maker in content.makers]
        own = [self._maker(frame)] if self.is_analysis(frame.program) else [data.computed] if data.computed else []
        skippable = frame.skippable or self._skippable
        return Content(
            makers=tuple(dict.fromkeys([*own, *sorted(earlier, key=lambda maker: maker.command.location.order)])),
            inputs=frozenset(content.committed for content in read if content.is_baseline and content.committed),
            doubt=frame.doubt
            or (skippable and replace(skippable, reason=f"the outputs may not be written again: {skippable.reason}")),
            written=Cause(frame.program.path, frame.program.at(frame.line)),
        )

    def printed(self) -> Content:
        """What the command prints."""
        return Content(makers=tuple(self.makers), doubt=self._skippable)

    def renders(self, frame: Frame) -> None:
        """A document is rendered to a file of the same name beside it. Its header chooses among the formats."""
        stem, content = posixpath.splitext(name_of(frame.program.path))[0], self._content(NOTHING, frame)
        in_place = "--inplace" in self._command.words
        endings = (".ipynb",) if in_place else _RENDERED
        places = [place_of(self._command, posixpath.join(frame.folder, stem + ending)) for ending in endings]
        present = [place for place in places if place and self._files.original(place)]
        unsure = Cause(f"which files {frame.program.path} is rendered to cannot be worked out", self._command.location)
        self.loses_sight(unsure.reason, frame)
        is_plain = len(present) == 1 and not re.search(
            r"output[-_](dir|file|format)|--(to|output) ", " ".join(self._command.words[1:]) * (not in_place)
        )
        for store in (f"{stem}_cache", posixpath.relpath("/_freeze", f"/{folder_of(frame.program.path)}")):
            if (place := place_of(self._command, posixpath.join(frame.folder, store))) and self._files.within(place):
                reason = f"{frame.program.path} may be rendered from the stored results in {place.path}"
                content = replace(content, doubt=Cause(reason, self._command.location))
        for place in present:
            self._files.write(place, replace(content, doubt=content.doubt or (None if is_plain else unsure)))

    def notes(self, data: Data, frame: Frame) -> Data:
        if data.pairs and not self._unasserted:
            self._unasserted = self._comparison(data, "the comparison", frame)
        return data

    @property
    def may_compare(self) -> bool:
        return self._has_read_outputs or self._unasserted is not None

    def asserts(self, data: Data, what: str, frame: Frame, holds: bool | None) -> None:
        """`holds` is the truth that lets the program go on."""
        comparison = self._comparison(data, what, frame)
        if data.pairs and {holds, data.alike} == {True, False}:
            reason = f"{what} fails when the outputs match the baseline, and not when they differ"
            self.comparisons.append(
                replace(comparison, fault=("difference-not-tested", Cause(reason, comparison.location)))
            )
            return
        # An analysis asserts many things of its own data that were never meant as a comparison with a baseline.
        is_meant = data.holds_old_output or not self.is_analysis(frame.program)
        if is_meant:
            self._last_assertion = comparison
        if data.pairs and (is_meant or comparison.makers):
            self.comparisons.append(comparison)

    def _comparison(self, data: Data, what: str, frame: Frame) -> Comparison:
        made = made_by(self._command, what)
        made = replace(
            made, location=frame.program.at(frame.line), masked=made.masked or frame.masked, doubt=frame.doubt
        )
        pairs = sorted(data.pairs, key=lambda pair: (pair[0].committed or "", pair[1].makers[0].path))
        return of_pairs(replace(made, skippable=frame.skippable or made.skippable), pairs)

    def unsettled(self) -> Comparison | None:
        """What to say of code that compares or asserts, but was not seen to assert a comparison."""
        read = Data(frozenset().union(*self._read.values()))
        if self.comparisons:
            return None
        if self._last_assertion and (self._unasserted or (read.holds_old_output and (read.fresh or self.makers))):
            reason = "it is not clear that this assertion compares a new output with a committed file"
            return replace(self._last_assertion, doubt=Cause(reason, self._last_assertion.location))
        if self._unasserted and self._unasserted.is_sound:
            reason = "the outputs are compared here, but a difference does not make the program fail"
            return replace(self._unasserted, fault=("difference-not-tested", Cause(reason, self._unasserted.location)))
        return None


def _apart(program: Program) -> Program:
    """Code in a command's words shares its path with other such code, and accesses are remembered by path."""
    return replace(program, path=f"{program.path} {id(program)}")


def _narrowed(paths: Sequence[str], hints: Sequence[str]) -> Sequence[str]:
    if len(paths) == 1:
        return hints if tuple(paths) == (UNRESOLVED,) and len(hints) == 1 else paths
    return [path for path in paths if any(hint and hint in path for hint in hints)] or paths
