"""Code that no run reaches: behind an argument that no caller gives, or in a function that nothing names."""

import re
from functools import cached_property

from reprolint.checks.codebase import codebase
from reprolint.checks.data.callers import callers
from reprolint.facts.code import Call, Computed, Constant, Definition, Name, Program, Value
from reprolint.project import Project, derived
from reprolint.project.index import index_of
from reprolint.project.mentions import Mentions
from reprolint.support.patterns import deferred

_MAY_CALL = deferred(
    r"\.(md|rst|sh|slurm|sbatch|smk|nf|ya?ml|toml|cfg|gin)$|(makefile|snakefile|namespace|readme[^/]*)$", re.IGNORECASE
)
_MOST_HOPS = 3


class Dormant:
    def __init__(self, project: Project) -> None:
        self._project = project

    def __call__(self, program: Program, definition: Definition | None, call: Call) -> bool:
        if definition is None or "." in definition.name or definition.bases is not None:
            return False
        if any(self._truth(program, definition, guard, 0) is False for guard in call.guards):
            return True
        # A file that only defines functions, in a repository that runs nothing, is there to be called by hand.
        is_uncalled = callers(self._project).never_called(program, definition) and self._runs_something
        # It may also be passed as a value, listed in settings or shown in a README.
        return is_uncalled and self._mentions.of(definition.name) < 2

    def _truth(self, program: Program, scope: Definition | None, test: Value | None, hops: int) -> bool | None:
        """A flag at the top of a script is there to be changed, so only arguments are followed."""
        match test:
            case Constant(bool() | None as value):
                return bool(value)
            case Computed((inner,), "not"):
                known = self._truth(program, scope, inner, hops)
                return None if known is None else not known
            case Name(name) if scope and name in dict(scope.parameters) and hops < _MOST_HOPS:
                return self._given(program, scope, name, hops + 1)
        return None

    def _given(self, program: Program, function: Definition, name: str, hops: int) -> bool | None:
        """The truth of a parameter, if every call agrees on it."""
        index, defaults = index_of(self._project, program), dict(function.parameters)
        if "." in function.name or function.decorators:
            return None
        if any(scope is function for scope, _ in index.assignments.get(name, ())):
            return None
        own = ((program, scope, call) for scope, call in index.calls.get(function.name, ()))
        truths = set()
        for caller, scope, call in (*own, *callers(self._project)(program, function)):
            named = dict(call.keywords)
            positional = [parameter for parameter in defaults if parameter not in named]
            given = call.argument(positional.index(name) if name in positional else None, name)
            if "**" in named:
                return None
            truths.add(self._truth(caller, scope if given else None, given or defaults[name], hops))
        return truths.pop() if len(truths) == 1 else None

    @cached_property
    def _runs_something(self) -> bool:
        is_defined = callers(self._project).is_defined
        calls = (each for program in codebase(self._project).analysis for each in program.body if type(each) is Call)
        return any(is_defined(call.function) or is_defined(call.function.rpartition(".")[2]) for call in calls)

    @cached_property
    def _mentions(self) -> Mentions:
        project = self._project
        paths = {program.path for program in codebase(project).analysis}.union(filter(_MAY_CALL.search, project.paths))
        return Mentions(project, paths)


@derived
def dormant(project: Project) -> Dormant:
    return Dormant(project)
