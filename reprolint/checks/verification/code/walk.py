"""Walks the Python or R code that a command runs, in order, for what it writes and what it asserts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from msgspec.structs import replace

from reprolint.checks.verification.code import exits, senses
from reprolint.checks.verification.code.children import is_status_heeded, shell_lines
from reprolint.checks.verification.code.data import NOTHING, Data, compared, joined
from reprolint.checks.verification.code.definitions import Definitions, last_name
from reprolint.checks.verification.code.effects import Effects
from reprolint.checks.verification.code.frame import Frame
from reprolint.checks.verification.tables import names
from reprolint.commands.model import Cause
from reprolint.facts.code import (
    MAIN,
    Assertion,
    Assignment,
    Call,
    Computed,
    Constant,
    Definition,
    Items,
    Joined,
    Name,
    Program,
    Return,
    Statement,
    Value,
)
from reprolint.facts.texts import UNRESOLVED
from reprolint.languages import MAIN_GUARD
from reprolint.project import Project, derived
from reprolint.project.modules import included_files, local_modules, programs_at
from reprolint.project.values import texts

SHARED_STATEMENTS = 25_000
"""For all the jobs of an audit together. Once they are spent, each command still gets its own few."""
BARE_SUITE_STATEMENTS = 2_500
"""In their place, for the test suites of jobs that enter no environment. No level can rest on such a job."""
OWN_STATEMENTS = 1_500
MOST_NESTED = 24
_STATEMENTS_FOR_A_COMMAND = 20

_COMPARING = frozenset({"==", "!=", "<", "<=", ">", ">=", "-", "/"})


@dataclass(slots=True)
class _Shared:
    statements: int
    hints: dict[int, tuple[str, ...]] = field(default_factory=dict)


@derived
def _shared(project: Project, statements: int) -> _Shared:
    return _Shared(statements)


class Walker:
    def __init__(self, effects: Effects, *, is_bare_suite: bool = False) -> None:
        self._effects = effects
        self._project = effects.project
        self._definitions = Definitions()
        self._globals: dict[str, dict[str, Data]] = defaultdict(dict)
        self._stack: list[int] = []
        """The ids of the programs and definitions that are running."""
        self._entered: set[int] = set()
        self._programs_at = cache(partial(programs_at, self._project))
        self._own = OWN_STATEMENTS
        self._shared = _shared(self._project, BARE_SUITE_STATEMENTS if is_bare_suite else SHARED_STATEMENTS)

    def run(self, program: Program, outer: Frame) -> None:
        if id(program) in self._stack or len(self._stack) > MOST_NESTED:
            return
        self._definitions.load(program)
        frame = self._frame(program, outer)
        self._effects.starts(frame)
        self._stack.append(id(program))
        self._import(frame)
        self._walk(self._top_level(program, frame.imported), frame, self._includes(program))
        self._stack.pop()

    def finish(self, program: Program, outer: Frame) -> None:
        """Functions that nothing was seen to call may yet be called, by a decorator or through a variable."""
        for definition in program.definitions:
            if id(definition) not in self._entered and definition.decorators:
                doubt = Cause(f"{definition.name}() was not seen to be called", program.at(definition.line))
                self.call_definition(program, definition, [], {}, replace(outer, doubt=doubt))

    def load(self, program: Program, outer: Frame) -> None:
        if self._definitions.load(program):
            frame = outer.copy()
            frame.imported = True
            self.run(program, frame)

    def _top_level(self, program: Program, imported: bool) -> list[Statement]:
        """An import stops short of the `__main__` block."""
        if not (imported and program.body and program.language == "python" and program.kind == "script"):
            return list(program.body)
        guard = self._project.read(program.path, MAIN_GUARD)
        return [each for each in program.body if not guard or each.line < guard]

    def _includes(self, program: Program, definition: Definition | None = None) -> list[tuple[str, int]]:
        """Without the documents and pipelines, which start as programs of their own."""
        if not program.includes:
            return []
        starters = names("functions", "run") | {"tar_make"}
        started = {
            each.line
            for each in (definition or program).body
            if isinstance(each, Call) and last_name(each.function, program.language) in starters
        }
        return [
            (path, line)
            for path, line in included_files(self._project, program)
            if line not in started and _holder(program, line) is definition
        ]

    def run_test(self, program: Program, test: Definition, outer: Frame) -> None:
        frame = self._frame(program, outer)
        marks = [
            *test.decorators,
            *(
                mark
                for each in program.definitions
                if test.name.startswith(f"{each.name}.")
                for mark in each.decorators
            ),
        ]
        marks += [each.value for each in program.body if isinstance(each, Assignment) and each.target == "pytestmark"]
        for mark in marks:
            name = mark.function if isinstance(mark, Call) else mark.dotted if isinstance(mark, Name) else ""
            if last_name(name, "python") in names("functions", "skip"):
                frame.skippable = Cause(f"the test is marked `{last_name(name, 'python')}`", program.at(test.line))
        self.call_definition(program, test, [], self._fixtures(program, test, frame), frame)

    def _fixtures(self, program: Program, user: Definition, frame: Frame, depth: int = 0) -> dict[str, Data]:
        wanted = (self._definitions.find(program, name) for name, _ in user.parameters if depth < 3)
        return {
            fixture.name: self.call_definition(
                home, fixture, [], self._fixtures(home, fixture, frame, depth + 1), frame
            )
            for home, fixture in filter(None, wanted)
            if fixture.decorators
        }

    def _frame(self, program: Program, outer: Frame) -> Frame:
        # R's files share one set of variables.
        shared = self._globals[program.path if program.language == "python" else program.language]
        frame = outer.copy()
        frame.program, frame.definition, frame.results, frame.hints = program, None, {}, ()
        frame.variables = frame.file_variables = shared
        return frame

    def _import(self, frame: Frame) -> None:
        for need in frame.program.needs:
            for path in local_modules(self._project, frame.program, need) or ():
                for program in self._programs_at(path):
                    if program not in self._definitions:
                        self.load(program, frame.at(need.line))

    def _walk(self, body: Iterable[Statement], frame: Frame, includes: list[tuple[str, int]]) -> Data:
        returned = []
        escapes: list[Data] = []
        includes.sort(key=lambda include: include[1])
        for statement in body:
            if not self._spend():
                self._effects.give_up(frame)
                break
            frame.line = statement.line
            while includes and includes[0][1] <= statement.line:
                self._include(includes.pop(0)[0], statement, frame)
            if isinstance(statement, Return):
                returned.append(self._chosen(statement.value, statement.guards, frame))
            else:
                self._execute(statement, frame)
            if statement.guards and (reason := exits.leaves_early(statement, frame.program.language)):
                frame.skippable = frame.skippable or Cause(reason, frame.program.at(statement.line))
            if isinstance(statement, Call) and self._ends(statement, frame, escapes):
                return joined(returned)
        for path, _ in includes:
            self._include(path, None, frame)
        return joined(returned)

    def _ends(self, call: Call, frame: Frame, escapes: list[Data]) -> bool:
        """`escapes` collects the comparisons under which the program leaves with success before it is made to fail."""
        succeeds = exits.status_of(call, frame.program.language)
        if succeeds is None or call.caught:
            return False
        if call.conditional:
            escapes += [self._decided(call.guards, True, frame)] if succeeds else []
            return False
        if not succeeds and len(escapes) == 1 and escapes[0].pairs:
            self._effects.asserts(escapes[0], "the assertion", frame, True)
        return succeeds and not call.guards and frame.definition is None

    def _spend(self) -> bool:
        self._own -= 1
        self._shared.statements -= self._own < 0
        return self._own >= 0 or self._shared.statements >= 0

    def _include(self, path: str, statement: Statement | None, frame: Frame) -> None:
        for program in programs_at(self._project, path):
            self.run(program, frame.under(statement) if isinstance(statement, Call) else frame)

    def _execute(self, statement: Call | Assignment | Assertion, frame: Frame) -> None:
        if isinstance(statement, Call):
            frame.results[id(statement)] = self._call(statement, frame)
        elif isinstance(statement, Assertion):
            self._assert(statement, frame)
        else:
            earlier = _held(statement.target, frame) if statement.conditional else None
            data = self._chosen(statement.value, statement.guards, frame)
            frame.variables[statement.target] = joined([data, earlier]) if earlier else data

    def _assert(self, statement: Assertion, frame: Frame) -> None:
        value, holds = statement.value, statement.holds
        data = self._value(value, frame)
        # A tuple is true whatever it holds.
        if holds and isinstance(value, Items) and len(value.values) > 1 and frame.program.language == "python":
            return
        sides = [self._value(each, frame) for each in value.operands] if isinstance(value, Computed) else []
        guards = [guard for guard in statement.guards if guard != MAIN]
        # Past a comparison or an earlier arm that fails, nothing is let through.
        conditional = not all(self._value(each, frame).pairs or _is_other_arm(each, frame) for each in guards)
        first = value.operands[0] if isinstance(value, Computed) and value.operands else value
        conditional |= not guards and any(each.conditional for each in _calls_in(first))
        conditional |= holds is not None and senses.has_a_way_round(value, sides, holds)
        if holds is False and not conditional:
            frame.failing.add(id(value))
        inner = frame.under(Call("assert", statement.line, conditional=conditional, caught=statement.caught))
        self._effects.asserts(data, "the assertion", inner, holds)

    def _chosen(self, value: Value, guards: Sequence[Value], frame: Frame) -> Data:
        """A flag, a count or a status that is set under a comparison carries its result."""
        data = self._value(value, frame)
        match value if guards else None:
            case Constant(constant):
                return self._decided(guards, bool(constant), frame)
            case Computed((Name(), Constant(1)), "+") | Call("c", _, (Name(), _)):
                return joined([data, self._decided(guards, True, frame)])
        return data

    def _decided(self, guards: Sequence[Value], truth: bool, frame: Frame) -> Data:
        tests = [guard for guard in guards if guard != MAIN] if self._effects.may_compare else []
        return senses.decided_by(self._value(tests[0], frame), truth) if len(tests) == 1 else NOTHING

    def _value(self, value: Value | None, frame: Frame) -> Data:
        # Most values are of these kinds, and `match` is slow.
        if type(value) is Constant:
            return NOTHING
        if type(value) is Name:
            return self._variable(value.dotted, frame)
        if type(value) is Call:
            if id(value) not in frame.results:
                frame.results[id(value)] = self._call(value, frame)
            return frame.results[id(value)]
        match value:
            case Items(_, test) if test and (found := self._decided((test,), True, frame)).alike is False:
                # A list of what differs. One of what matches is true even when the rest differs.
                return found
            case Items(parts) | Joined(parts):
                return joined([self._value(part, frame) for part in parts])
            case Computed((Constant(one), Constant(other)), "if", test) if test and bool(one) != bool(other):
                return self._decided((test,), bool(one), frame)
            case Computed(operands, operator) if operator[1:] not in names("functions", "shape"):
                sides = [self._value(operand, frame) for operand in operands]
                result = self._effects.notes(compared(sides), frame) if operator in _COMPARING else joined(sides)
                return senses.of_operation(value, sides, result)
        return NOTHING

    def _variable(self, dotted: str, frame: Frame) -> Data:
        while (data := frame.variables.get(dotted) or frame.file_variables.get(dotted)) is None:
            dotted, _, attribute = dotted.rpartition(".")
            if not dotted or attribute in names("functions", "shape"):
                return NOTHING
        return data

    def _call(self, call: Call, frame: Frame) -> Data:
        program, name = frame.program, last_name(call.function, frame.program.language)
        arguments = [self._value(argument, frame) for argument in call.arguments]
        keywords = {key: self._value(value, frame) for key, value in call.keywords} if call.keywords else {}
        if name in names("functions", "skip"):
            frame.skippable = Cause(f"`{name}` may skip the test", program.at(call.line))
        if reason := exits.switches_errors_off(call, name, program):
            frame.masked = frame.masked or Cause(reason, program.at(call.line))
        inner = frame.under(call)
        if found := self._definitions.find(program, call.function):
            return self.call_definition(*found, arguments, keywords, inner.at(call.line), self._hints(call, frame))
        inner = inner.at(call.line)
        for argument in call.arguments:
            if isinstance(argument, Name) and (found := self._definitions.find(program, argument.dotted)):
                arguments.append(self.call_definition(*found, [joined(arguments)], {}, inner))
        self._start_others(call, name, inner)
        if call.function == "unittest.main":
            for test in program.definitions:
                if test.name.partition(".")[2].startswith("test"):
                    self.run_test(program, test, inner)
        owner = self._value(call.receiver, frame) if call.receiver else self._variable(call.function, frame)
        sides = [*([owner] if owner.files or owner.computed else []), *arguments, *keywords.values()]
        result = self._effects.call(call, name, sides, inner)
        if name in ("append", "extend", "update", "add") and (target := call.function.rpartition(".")[0]):
            frame.variables[target] = joined([owner, result, self._decided(call.guards, True, frame)])
        if name in ("len", "length") and arguments and arguments[0].alike is False:
            # How many differences were listed.
            return arguments[0]
        return result

    def call_definition(
        self,
        program: Program,
        definition: Definition,
        arguments: Sequence[Data],
        keywords: dict[str, Data],
        outer: Frame,
        hints: tuple[str, ...] = (),
    ) -> Data:
        if id(definition) in self._stack or len(self._stack) > MOST_NESTED:
            return joined(arguments)
        self._entered.add(id(definition))
        parameters = [name for name, _ in definition.parameters if name not in ("self", "cls")]
        given = dict.fromkeys(parameters, NOTHING) | dict(zip(parameters, arguments, strict=False)) | keywords
        frame = self._frame(program, outer)
        frame.definition, frame.hints, frame.variables = definition, hints or outer.hints, given
        self._stack.append(id(definition))
        result = self._walk(definition.body, frame, self._includes(program, definition))
        self._stack.pop()
        return self._effects.computed(result, frame)

    def _hints(self, call: Call, frame: Frame) -> tuple[str, ...]:
        if id(call) not in self._shared.hints:
            given = (each for each in call.arguments if not isinstance(each, Items))
            found = (text for each in given for text in self._texts(each, frame))
            self._shared.hints[id(call)] = tuple(text for text in found if UNRESOLVED not in text)
        return self._shared.hints[id(call)]

    def _texts(self, value: Value, frame: Frame) -> tuple[str, ...]:
        return texts(self._project, frame.program, value, frame.definition, frame.line)

    def _start_others(self, call: Call, name: str, frame: Frame) -> None:
        """Scripts and documents that the code runs as programs of their own."""
        unchecked = name in names("functions", "run-unchecked")
        if name == "tar_make":
            self._run_pipeline(frame)
        elif unchecked or name in names("functions", "run"):
            if unchecked and not is_status_heeded(call, (frame.definition or frame.program).body):
                frame = replace(
                    frame,
                    masked=frame.masked
                    or Cause(f"{call.function}() goes on when what it runs fails", frame.program.at(call.line)),
                )
            lines = shell_lines(call, lambda value: self._texts(value, frame)) if self._own > 0 else []
            for line in lines:
                self._own -= _STATEMENTS_FOR_A_COMMAND
                for program, inner in self._effects.shell_line(line, frame):
                    self.start(program, inner)
            named = (value for key, value in call.keywords if key in ("command", "args", "input", "script"))
            given = (
                [] if lines else [text for value in (*call.arguments[:2], *named) for text in self._texts(value, frame)]
            )
            for word in (word for text in given for word in text.split()):
                self._run_file(word, frame)

    def _run_pipeline(self, frame: Frame) -> None:
        if self._effects.exists("_targets/meta/meta", frame):
            reason = "targets may find its outputs up to date, because its store is committed"
            frame = replace(frame, doubt=Cause(reason, frame.program.at(frame.line)))
        self._run_file("_targets.R", frame)

    def _run_file(self, word: str, frame: Frame) -> None:
        place = self._effects.paths.place(frame.program, frame.folder, word)
        for program in programs_at(self._project, place.path) if place else ():
            self.start(program, frame)

    def start(self, program: Program, outer: Frame) -> None:
        """Run a script, or render a document in its own folder."""
        if program.kind != "script":
            outer = replace(outer, folder=self._effects.folder_of(program.path))
        self.run(program, replace(outer, imported=False))
        self.finish(program, outer)
        if program.kind != "script":
            self._effects.renders(self._frame(program, outer))


def _held(name: str, frame: Frame) -> Data | None:
    return frame.variables.get(name) or frame.file_variables.get(name)


def _is_other_arm(guard: Value, frame: Frame) -> bool:
    return isinstance(guard, Computed) and guard.operator == "not" and id(guard.operands[0]) in frame.failing


def _calls_in(value: Value) -> list[Call]:
    if isinstance(value, Computed):
        return [call for operand in value.operands for call in _calls_in(operand)]
    return [value] if isinstance(value, Call) else []


def _holder(program: Program, line: int) -> Definition | None:
    holders = (each for each in program.definitions if each.line <= line <= each.end_line)
    return max(holders, key=lambda each: each.line, default=None)
