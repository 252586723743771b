"""Joins the interpreter to the tracer: code starts commands, and commands start code."""

from __future__ import annotations

import hashlib
import posixpath
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from reprolint.analysis import utilities
from reprolint.analysis.readme import readme_text
from reprolint.analysis.start_up import with_start_up
from reprolint.commands.model import Command, Trace
from reprolint.commands.paths import absolute, on_host
from reprolint.commands.tracer import Tracer
from reprolint.commands.view import file_of
from reprolint.facts.code import Need, Program
from reprolint.interpreter.events import Condition, Denied, Event, Lacking, Read, Write
from reprolint.interpreter.functions import call_uncalled
from reprolint.interpreter.host import Host, Start
from reprolint.interpreter.machine import Machine
from reprolint.interpreter.values import Text, Unit
from reprolint.ir import nodes
from reprolint.ir.semantics import Semantics
from reprolint.languages import semantics_of
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.modules import unsearched_folder
from reprolint.project.quarto import folder_of_document
from reprolint.readers.environments import RECIPES

_MOST_NESTED = 8
_STEPS_FOR_A_COMMAND = 20
_ALWAYS_OURS = 50
"""Steps that a command with no code of its own may always take."""
_CATCHING = ("`||`", "the leading `-`", "`!`", "it is the condition", "its exit status is only")


class Ran(Event, frozen=True):
    """A command is carried out. Its own events follow."""

    trace: Trace
    index: int

    @property
    def command(self) -> Command:
        return self.trace[self.index]


def _semantics(language: str) -> Semantics | None:
    return utilities.SEMANTICS if language == utilities.SHELL else semantics_of(language)


class Runner(Machine):
    def __init__(self, project: Project, host: Host) -> None:
        super().__init__(host, _semantics)
        self.project = project
        self._nested = 0
        self.fuel = 0
        """For each program that no other program starts."""

    def shell(self, text: str, folder: str, place: Location, variables: dict[str, str]) -> None:
        if self._nested > _MOST_NESTED:
            self.give_up("programs start one another too many times over", place, is_limit=True)
            return
        trace = self.traced(text, folder, place, {**self.process.start.variables, **variables})
        self.steps += _STEPS_FOR_A_COMMAND * len(trace)
        self._nested += 1
        try:
            self.carry_out(trace)
        finally:
            self._nested -= 1

    def lowered(self, unit: Unit, body: nodes.Unlowered) -> nodes.Block:
        """The text is in the question, as code that a command gives in place may be made from other files."""
        text = hashlib.sha256(body.text.encode(errors="replace")).hexdigest()
        question = f"body {body.line} {body.lines} {text}"
        return self.project.remembered(question, unit.program.path, partial(unit.semantics.lower, body))

    def traced(self, text: str, folder: str, place: Location, variables: dict[str, str]) -> Trace:
        return Tracer(self.project).run(text, place, shell=("bash",), cwd=folder, variables=variables)

    def carry_out(self, trace: Trace) -> None:
        via, conditions = self.via, self.conditions
        redirected: set[tuple[str | None, str | None]] = set()
        for index, command in enumerate(trace):
            if command.container and command.container.building:
                continue
            self.via, self.conditions = (*via, *command.via), (*conditions, *_doubts(command))
            self.emit(Ran, command.location, trace, index)
            # What a redirected script starts has the same redirection, perhaps from another folder.
            is_inherited = (command.stdin, command.stdout) in redirected
            self._utility(command, [] if is_inherited else list(utilities.redirections(command)))
            redirected.add((command.stdin, command.stdout))
            self._command(command)
        self.via, self.conditions = via, conditions
        # A recipe may make more than its target, so what has no rule is looked for only now.
        for command in trace:
            for path, rule in command.requires:
                self._utility(
                    command,
                    [utilities.call(rule.line or 1, "<prerequisite>", posixpath.relpath(path, command.cwd))],
                    rule,
                )

    def _command(self, command: Command) -> None:
        line, started = command.location.line or 1, command.started_file
        # An image's copy of a file may have another mode.
        entry = self.project.snapshot.entries[started] if started and not command.container else None
        if started and entry and entry.kind == "file" and entry.executable is False:
            self.emit(Denied, command.location, started)
        if command.programs:
            for program in command.programs:
                for need, reason in _imports_out_of_reach(self.project, command, program):
                    self.emit(Lacking, program.at(need.line), reason)
                self._note_unseen_outputs(command, self.start(program, self.start_of(command, program)))
        elif command.products:
            self._utility(command, [utilities.call(line, "<product>", path) for path in command.products.outputs])
        elif (
            command.unfollowed
            and (script := utilities.absent_code(command))
            and "not among" in command.unfollowed.reason
        ):
            self._utility(command, [utilities.call(line, "<start>", script)])
        elif command.unfollowed:
            self.give_up(command.unfollowed.reason, command.unfollowed.location)
        else:
            self._utility(
                command, [*utilities.calls_of(command), *utilities.outputs_of_its_script(self.project, command)]
            )

    def _note_unseen_outputs(self, command: Command, events: list[Event]) -> None:
        """A script may make the files that it is told of, unless all that it writes was worked out."""
        written = [each.path.written for each in events if type(each) is Write]
        if written and not any(HOLE in each for each in written):
            return
        read = {each.path.absolute for each in events if type(each) is Read}
        for name in utilities.files_named(command, as_outputs=not written):
            if (path := absolute(name, self.folder_of(command))) not in read and self.files.kind(path) == "absent":
                self.files.may_make(path)

    def _utility(self, command: Command, calls: Sequence[nodes.Node], place: Location | None = None) -> None:
        if calls:
            start = Start(self.folder_of(command))
            self.run(
                utilities.as_program(place or command.location, calls),
                start,
                None if self._nested else _ALWAYS_OURS + len(calls) * 2,
            )

    def start(self, program: Program, start: Start) -> list[Event]:
        return self.run(program, start, None if self._nested else self.fuel)

    def sweep(self, program: Program, waiting: Sequence[nodes.Function]) -> list[Event]:
        """Loads a file, and calls those of its functions that nothing has called, with arguments that are not known."""

        def call_each() -> None:
            for node in waiting:
                if node not in self.followed and (function := self.defined.get(node)):
                    call_uncalled(self, function)

        caller = Program(program.path, program.language, code=nodes.Block(1))
        return self.run(caller, Start(self.host.top, preloads=(program,)), self.fuel, call_each)

    def folder_of(self, command: Command) -> str:
        here = command.file(".") if command.container else None
        return on_host(here.path) if here else command.cwd

    def file_of(self, command: Command, program: Program) -> str:
        """Empty for the usual place."""
        return "" if command.container else file_of(command, program)

    def start_of(self, command: Command, program: Program) -> Start:
        """A notebook or a document runs in its own folder. Code that is given in place has no arguments."""
        words, file = command.words, self.file_of(command, program)
        own = (program.path, program.path.removesuffix(".do"))
        named = [at for at, word in enumerate(words) if (found := command.file(word)) and found.path in own]
        named = named or [at + 1 for at, word in enumerate(words) if word == "-m"]
        is_own = program.kind != "script" and command.name != "papermill"
        folder = self._folder_of_document(program, file) if is_own else self.folder_of(command)
        options = zip(pairwise(words), words[2:], strict=False) if command.name == "papermill" else ()
        parameters = {name: Text(value) for (flag, name), value in options if flag in ("-p", "-r")}
        arguments = tuple(word for word in words[named[0] + 1 :] if word != "--args") if named and not is_own else ()
        start = Start(folder, file, arguments, command.variables, parameters, has_input=command.is_fed)
        return with_start_up(
            self.project, program, start, self.host.inside(folder), words[: named[0]] if named else words
        )

    def _folder_of_document(self, program: Program, file: str) -> str:
        below = program.path.removeprefix(folder_of_document(self.project, program.path)).lstrip("/")
        return (file or f"{self.host.top}/{program.path}").rsplit("/", below.count("/") + 1)[0] or "/"


def _imports_out_of_reach(project: Project, command: Command, program: Program) -> Iterator[tuple[Need, str]]:
    """Python looks for the modules of a script that is started by its path only in that script's folder."""
    is_by_path = any((file := command.file(word)) and file.path == program.path for word in command.words)
    if not (is_by_path and command.name.startswith("python")):
        return
    for need in (each for each in program.needs if each.name.startswith(".") and each.use == "required"):
        yield need, "a relative import needs the file to be started with `python -m`"
    if (found := unsearched_folder(project, program)) and not _may_be_searched(project, command, found[0]):
        where = f"{found[0]}/" if found[0] else "the top folder"
        yield found[1], f"{found[1].name} is not beside this script, and nothing was seen to put {where} on PYTHONPATH"


def _may_be_searched(project: Project, command: Command, folder: str) -> bool:
    """By the command's PYTHONPATH. Where it has none, a reader may have been told to set one, or an image does."""
    if given := command.variables.get("PYTHONPATH"):
        files = (command.file(each or ".") for each in given.split(":"))
        return HOLE in given or any(each and each.path == folder for each in files)
    texts = [*(project.text(path) or "" for path in project.matching(RECIPES)), readme_text(project)]
    return any("PYTHONPATH" in text for text in texts)


def _doubts(command: Command) -> list[Condition]:
    """A committed target may be up to date, and is remade as soon as anything changes."""
    found = []
    if command.skippable and "up to date" not in command.skippable.reason:
        found.append(Condition("branch", command.skippable.location))
    if command.masked and command.masked.reason.startswith(_CATCHING):
        found.append(Condition("try", command.masked.location))
    return found
