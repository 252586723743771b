"""Where a program assigns, defines and calls each name."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from reprolint.facts.code import Assignment, Call, Constant, Definition, Name, Need, Program, Value
from reprolint.facts.texts import Evaluator
from reprolint.project import Project, derived
from reprolint.support.patterns import deferred

_DECLARES_OPTION = deferred(r"(?:^|[.:])(?:add_argument|add_option|make_option|option|DEFINE_\w+)$")
_DECLARES_TARGET = deferred(r"(?:^|::)tar_(?:target|file|files|file_fast|files_input)$")
_DECLARES_PLAN = deferred(r"(?:^|::)(?:tar|drake)_plan$")


class Index:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._needs: dict[str, list[Need]] = {}
        self.definitions = {definition.name: definition for definition in program.definitions}
        self.assignments: dict[str, list[tuple[Definition | None, Assignment]]] = defaultdict(list)
        self.calls: dict[str, list[tuple[Definition | None, Call]]] = defaultdict(list)
        for scope in (None, *program.definitions):
            for statement in (scope or program).body:
                if isinstance(statement, Assignment):
                    self.assignments[statement.target].append((scope, statement))
                elif isinstance(statement, Call):
                    self.calls[statement.function].append((scope, statement))

    @cached_property
    def options(self) -> dict[str, tuple[Definition | None, Value]]:
        """The default of each command-line option."""
        options = {}
        for function in filter(_DECLARES_OPTION.search, self.calls):
            for scope, call in self.calls[function]:
                default = call.argument(1 if "DEFINE_" in function else None, "default")
                if default is not None and (name := _option_name(call)):
                    options[name] = scope, default
        return options

    @cached_property
    def targets(self) -> dict[str, Value]:
        """The command of each step of a targets or drake pipeline."""
        targets: dict[str, Value] = {}
        for function, calls in self.calls.items() if self.program.language == "r" else ():
            for _, call in calls if _DECLARES_PLAN.search(function) else ():
                targets.update(call.keywords)
            for _, call in calls if _DECLARES_TARGET.search(function) else ():
                name = call.argument(0, "name")
                command = call.argument(0 if call.argument(None, "name") else 1, "command", "files")
                if isinstance(name, Name) and command:
                    targets[name.dotted] = command
        return targets

    def needs_by_top(self, dotted: str) -> list[Need]:
        """The Python imports that a name may come from."""
        top = dotted.partition(".")[0]
        if top not in self._needs:
            needs = self.program.needs if self.program.language == "python" else ()
            self._needs[top] = [
                need for need in needs if need.name.partition(".")[0] == top or need.members == (("*", "*"),)
            ]
        return self._needs[top]

    def enclosing(self, definition: Definition) -> Definition | None:
        return self.definitions.get(definition.name.rpartition(".")[0])


@derived
def _indexes(project: Project) -> dict[int, Index]:
    return {}


def index_of(project: Project, program: Program) -> Index:
    indexes = _indexes(project)
    # An index keeps its program alive, so the id stays its own.
    if id(program) not in indexes:
        indexes[id(program)] = Index(program)
    return indexes[id(program)]


def _option_name(call: Call) -> str:
    """`--out-dir` is `out_dir`."""
    words = Evaluator().any_of([call.argument(None, "dest") or Constant(None), *call.arguments])
    if "DEFINE_" not in call.function and call.argument(None, "dest") is None:
        words = tuple(sorted(words, key=lambda word: not word.startswith("--")))
    return words[0].lstrip("-").replace("-", "_") if words else ""
