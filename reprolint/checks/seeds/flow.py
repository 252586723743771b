"""Follows a program through its functions and files, and sums up each of them once for the arguments that matter."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable
from itertools import islice

from msgspec.structs import replace

from reprolint.checks.seeds.binding import blurred, bound, class_attributes
from reprolint.checks.seeds.effects import EVERY_STREAM, TOO_DEEP, Effects, Seed
from reprolint.checks.seeds.frame import Frame
from reprolint.checks.seeds.library import call_library
from reprolint.checks.seeds.names import Names
from reprolint.checks.seeds.things import (
    CALLABLE,
    UNSEEN,
    Arguments,
    Choice,
    Instance,
    Method,
    Outside,
    Routine,
    Thing,
    either,
)
from reprolint.checks.seeds.units import Unit, Units, enclosing
from reprolint.facts.code import Assignment, Call, Computed, Constant, Items, Name, Return, Statement, Value

_MOST_DEPTH = 60
_MOST_VARIANTS = 6
"""Sets of arguments for which one function is followed. Further calls are followed knowing only their seeds."""
_MOST_NAMESAKES = 4

Outcome = tuple[Effects, Thing]
_NO_OUTCOME: Outcome = Effects(), None


class Flow:
    def __init__(self, units: Units) -> None:
        self.units = units
        self.names = Names(units)
        self.options: dict[str, Thing] = {}
        self._outcomes: dict[Hashable, Outcome] = {}
        self._variants: Counter[Routine] = Counter()
        self._running: set[Routine] = set()
        self._declared: dict[Hashable, dict[str, Thing]] = {}
        self._depth = 0

    def program(self, unit: Unit) -> Effects:
        """What running the file does, the commands that it declares included."""
        self.options.clear()
        effects = Effects().then(self.file(unit, is_main=True))
        seeds, effects.seeds = effects.seeds, {}
        for routine in unit.routines.values():
            if any(name.endswith(self.units.table.commands) for name in _decorators(routine)):
                # Each command is a run of its own, so its seeds do not reach the next.
                command = Effects(seeds=dict(seeds)).then(self.run(routine, Arguments())[0])
                effects.then(replace(command, seeds={}))
        return replace(effects, seeds=seeds)

    def file(self, unit: Unit, is_main: bool = False) -> Effects:
        key = unit, is_main
        if key not in self._outcomes:
            self._follow(key, Frame(self.names, unit, None, unit.variables, is_main), unit.program.body)
        self.options.update(self._declared.get(key, ()))
        return self._outcomes[key][0]

    def run(self, callee: Thing, arguments: Arguments) -> Outcome:
        if isinstance(callee, Choice):
            outcomes = [self.run(option, arguments) for option in callee.options]
            effects = Effects()
            for found, _ in outcomes:
                effects.then(found, certain=False)
            return effects, either([thing for _, thing in outcomes])
        if isinstance(callee, Instance):
            method = self.names.inherited(callee, "__call__") or self.names.inherited(callee, "forward")
            return self.run(method, arguments)
        if isinstance(callee, Method):
            return self._function(callee.routine, arguments, callee.owner)
        if not isinstance(callee, Routine):
            return _NO_OUTCOME
        if callee.definition.bases is not None:
            return self._construct(callee, arguments)
        return self._function(callee, arguments, None)

    def _function(self, routine: Routine, arguments: Arguments, owner: Instance | None) -> Outcome:
        if routine in self._running:
            return _NO_OUTCOME
        variables = bound(self, routine, arguments, owner)
        key = routine, *variables.values()
        if key not in self._outcomes and self._variants[routine] >= _MOST_VARIANTS:
            keep_seeds = self._variants[routine] < 4 * _MOST_VARIANTS
            variables = {name: blurred(self, name, thing, keep_seeds) for name, thing in variables.items()}
            key = routine, *variables.values()
        if key not in self._outcomes:
            self._variants[routine] += 1
            self._running.add(routine)
            routine.variables = variables
            self._follow(key, Frame(self.names, routine.unit, routine, variables), routine.definition.body)
            self._running.remove(routine)
        self.options.update(self._declared.get(key, ()))
        return self._outcomes[key]

    def _construct(self, kind: Routine, arguments: Arguments) -> Outcome:
        key: Hashable = kind, arguments
        if key not in self._outcomes and self._variants[kind] >= 4 * _MOST_VARIANTS:
            key, arguments = (kind, UNSEEN), UNSEEN
        if key not in self._outcomes:
            self._variants[kind] += 1
            instance, effects = Instance(kind), Effects()
            self._outcomes[key] = effects, instance
            initialiser = self.names.inherited(instance, "__init__")
            takes_defaults = initialiser is None and not arguments.positional and not arguments.partial
            instance.attributes.update(class_attributes(self, kind, takes_defaults))
            if initialiser is None:
                instance.attributes.update(arguments.named)
            effects.then(self.run(initialiser, arguments)[0])
            effects.then(self.run(self.names.inherited(instance, "__post_init__"), UNSEEN)[0])
            for hook, purpose in self.units.table.hooks.items():
                if method := self.names.inherited(instance, hook):
                    later = self.run(method, UNSEEN)[0].postponed()
                    effects.then(replace(later.voided_by(purpose), seeds=later.seeds) if purpose else later)
        return self._outcomes[key]

    def _wrapping(self, routine: Routine) -> Effects:
        """The seeds that the repository's own decorators may set before a function runs."""
        effects = Effects()
        for name in _decorators(routine):
            if isinstance(decorator := self.names.in_file(name, routine.unit), Routine):
                for inner_name, inner in decorator.unit.routines.items():
                    if inner_name.startswith(f"{decorator.definition.name}."):
                        effects.seeds |= self.run(inner, UNSEEN)[0].postponed().seeds
        return effects

    def _follow(self, key: Hashable, frame: Frame, body: tuple[Statement, ...]) -> None:
        self._outcomes[key] = _NO_OUTCOME
        if self._depth >= _MOST_DEPTH:
            place = frame.unit.program.at(frame.routine.definition.line if frame.routine else 1)
            self._outcomes[key] = Effects(seeds={EVERY_STREAM: Seed("unknown", place)}, marks={TOO_DEEP: place}), None
            return
        self._depth += 1
        frame.options, before = self.options, dict(self.options)
        if frame.routine:
            frame.position = -1
            frame.note(self._wrapping(frame.routine))
        result = self._body(frame, body)
        self._depth -= 1
        self._outcomes[key] = frame.take(), result
        if self.options != before:
            self._declared[key] = dict(self.options.items() - before.items())

    def _body(self, frame: Frame, body: tuple[Statement, ...]) -> Thing:
        returned: list[Thing] = []
        for position, statement in enumerate(body):
            if frame.loads:
                frame.position, frame.certain, frame.guards = position - 1, True, ()
                self.load(frame, statement.line)
            frame.position = position
            if not isinstance(statement, (Call, Assignment, Return)):
                continue
            holds = frame.holds(statement.guards) if statement.guards else None
            if holds is False:
                if isinstance(statement, Call):
                    frame.skip(statement)
            elif isinstance(statement, Return):
                returned.append(frame.value(statement.value))
                if holds:
                    break
            else:
                frame.certain, frame.guards = bool(holds) or not statement.conditional, statement.guards
                if isinstance(statement, Call):
                    frame.results[id(statement)] = self._call(frame, statement)
                else:
                    self._assign(frame, statement)
        frame.certain, frame.guards = True, ()
        self.load(frame, math.inf)
        return either(returned)

    def _assign(self, frame: Frame, assignment: Assignment) -> None:
        if bodies := _lambda_bodies(assignment.value):
            calls = [
                part for body in bodies for part in (body, *getattr(body, "operands", ())) if isinstance(part, Call)
            ]
            frame.note(frame.take(sum(call.inner + 1 for call in calls)).postponed())
        if self.units.entries(setter := f"{assignment.target}<-"):
            call_library(self, frame, Call(setter, assignment.line, (assignment.value,)), None, Outside(setter))
        thing = frame.value(assignment.value)
        frame.assign(assignment.target, None if assignment.each and isinstance(thing, Constant) else thing)

    def load(self, frame: Frame, line: float) -> None:
        """Run the files that the body has imported or included by this line."""
        while frame.loads and frame.loads[-1][0] <= line:
            frame.note(self.file(frame.loads.pop()[1]))

    def _call(self, frame: Frame, call: Call) -> Thing:
        owner, callee = self._callee(frame, call)
        if isinstance(callee, (*CALLABLE, Instance)):
            effects, result = self.run(callee, frame.arguments(call))
            frame.note(effects)
            return result
        return call_library(self, frame, call, owner, callee)

    def _callee(self, frame: Frame, call: Call) -> tuple[Thing, Thing]:
        """The object that a method is called on, and what is called."""
        name, receiver = call.function, call.receiver
        if isinstance(receiver, Call) and receiver.function == "super" and frame.routine:
            instance = frame.variables.get("self")
            if isinstance(instance, Instance):
                return instance, self.names.inherited(instance, name[1:], enclosing(frame.routine))
        if receiver is not None:
            owner = frame.value(receiver)
            return (owner, owner) if name in ("", ".__call__") else (owner, self.names.member(owner, name[1:]))
        callee = frame.find(name)
        if self.units.table.shared_names and not isinstance(callee, CALLABLE):
            is_parameter = frame.routine is not None and name in dict(frame.routine.definition.parameters)
            routine = None if is_parameter else self.names.function(name, frame.unit)
            is_meant = routine and (_is_in_sight(routine, frame.unit) or not self.units.entries(name))
            return None, routine if is_meant else Outside(name)
        path = name.rpartition(".")[0]
        return frame.find(path) if path and not isinstance(callee, (*CALLABLE, Outside)) else None, callee

    def namesakes(self, name: str, arguments: Arguments) -> Effects:
        """What a method of an object of unknown class may do, going by the repository's methods of that name."""
        effects = Effects()
        methods = list(islice(self.units.methods(name), _MOST_NAMESAKES + 1))
        for kind, method in methods if len(methods) <= _MOST_NAMESAKES else ():
            effects.then(self._function(method, arguments, self.names.any_instance(kind))[0].doubted())
        return effects


def _lambda_bodies(value: Value) -> list[Value]:
    """Of a lambda, or of those in a list or dictionary."""
    if type(value) is Computed and value.operator == "lambda":
        return [value.operands[0]]
    items = value.values if type(value) is Items else value.operands if type(value) is Computed else ()
    return [item.operands[0] for item in items if type(item) is Computed and item.operator == "lambda"]


def _decorators(routine: Routine) -> list[str]:
    named = (found for found in routine.definition.decorators if isinstance(found, (Call, Name)))
    return [found.function if isinstance(found, Call) else found.dotted for found in named]


def _is_in_sight(routine: Routine, unit: Unit) -> bool:
    """A file that only defines functions is there to be loaded, however that is done."""
    home = routine.unit
    return home is unit or home in unit.neighbours or not any(isinstance(found, Call) for found in home.program.body)
