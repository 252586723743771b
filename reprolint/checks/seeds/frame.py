"""One run through a body: its variables, and what has happened in it so far."""

from __future__ import annotations

import re
from typing import NamedTuple

from msgspec.structs import replace

from reprolint.checks.seeds.effects import Effects
from reprolint.checks.seeds.names import Names
from reprolint.checks.seeds.switches import switches
from reprolint.checks.seeds.things import (
    CLOCK,
    NOTHING,
    SEED_NAME,
    Arguments,
    Choice,
    Clock,
    Generator,
    Instance,
    Made,
    Outside,
    Routine,
    Settings,
    Thing,
    computed,
    either,
    empty_seeds,
    options_in,
    truth,
)
from reprolint.checks.seeds.units import Unit
from reprolint.facts.code import MAIN, Call, Computed, Constant, Items, Joined, Name, Value
from reprolint.project import Project, derived
from reprolint.support.patterns import deferred

_CONVERSIONS = frozenset({"int", "float", "str", "abs", "round", "list", "tuple"})
_PARSED = (Made("argparse"), Made("optparse"))
_HOLDS_OPTIONS = deferred(r"(.*[._])?(args|argv|arguments|opts?|options|flags)", re.IGNORECASE)
_SETS_VARIABLES = deferred(
    r"(\.(sh|bash|slurm|sbatch|ya?ml|toml|env|def|nix|mk)|(docker|container|make)file)$", re.IGNORECASE
)
_MOST_DEPTH = 12
_MOST_SEEDINGS = 200


class _Step(NamedTuple):
    position: int
    effects: Effects
    certain: bool
    guards: tuple[Value, ...]


class Frame:
    def __init__(
        self, names: Names, unit: Unit, routine: Routine | None, variables: dict[str, Thing], is_main: bool = False
    ) -> None:
        self.names, self.unit, self.routine, self.variables = names, unit, routine, variables
        self.results: dict[int, Thing] = {}
        """What each call gave, by its identity."""
        self.options: dict[str, Thing] = {}
        """The default of each command-line option that is named like a seed."""
        self.certain = True
        """Whether the statement at hand runs whenever the body does."""
        self.loads = unit.loads.get(routine.definition.name if routine else "", [])[::-1]
        """The files that it has yet to run, last first."""
        self.guards: tuple[Value, ...] = ()
        self.position = 0
        """Of the statement at hand in the body."""
        self._is_main = is_main
        self._truths: dict[int, bool | None] = {}
        self._skipped: set[int] = set()
        self._log: list[_Step] = []

    def note(self, effects: Effects) -> None:
        if self.guards and (effects.open or effects.settled) and self._is_switched_off():
            effects = replace(effects.doubted(), seeds=effects.seeds)
        if effects:
            self._log.append(_Step(self.position, effects, self.certain, self.guards))

    def _is_switched_off(self) -> bool:
        rule_out = switches(self.unit.units.project).rule_out
        return any(rule_out(guard) and not self._truth(guard) for guard in self.guards)

    def take(self, count: int | None = None) -> Effects:
        """Remove and sum up what has happened: all of it, or in this statement and `count` before it."""
        first = -1 if count is None else self.position - count
        start = len(self._log)
        while start and self._log[start - 1].position >= first:
            start -= 1
        total = Effects()
        seeding: list[_Step] = []
        for step in self._log[start:]:
            effects = step.effects
            if effects.open and step.guards and any(_excludes(step.guards, other.guards) for other in seeding):
                effects = _on_own_branch(step, seeding, total)
            total.then(effects, step.certain)
            if effects.seeds:
                seeding = [*seeding[-_MOST_SEEDINGS:], step]
        del self._log[start:]
        return total

    def holds(self, guards: tuple[Value, ...]) -> bool | None:
        """A test is judged once, since the code under it may change what it tests."""
        verdict: bool | None = True
        for guard in guards:
            known = self._truth(guard)
            if known is False:
                return False
            verdict = verdict and known
        return verdict

    def _truth(self, test: Value) -> bool | None:
        if isinstance(test, Computed) and test.operator == "not":
            known = self._truth(test.operands[0])
            return None if known is None else not known
        if id(test) not in self._truths:
            self._truths[id(test)] = self._is_main if test == MAIN else truth(self.value(test))
        return self._truths[id(test)]

    def is_fallback(self, call: Call) -> bool:
        """Whether the call only stands in for an argument that may well be given: `if noise is None: noise = ...`."""
        parameters = dict(self.routine.definition.parameters) if self.routine else {}
        for guard in call.guards:
            match guard:
                case Computed((Name(name), Constant(None)), "is") | Call("is.null" | "missing", _, (Name(name),)):
                    if name in parameters and self._truth(guard) is None:
                        return True
                case Computed((Constant(str(key)), _), "not in") if SEED_NAME.search(key):
                    return True
        return any(default is call or call in getattr(default, "arguments", ()) for default in parameters.values())

    def skip(self, call: Call) -> None:
        self._skipped.add(id(call))

    def find(self, dotted: str) -> Thing:
        return self.names.find(dotted, self.unit, self.routine, self.variables)

    def value(self, value: Value, depth: int = 0) -> Thing:
        if type(value) is Constant:
            return value
        if type(value) is Name:
            if self.options and self._is_option(value.dotted):
                return self.options[value.dotted.rpartition(".")[2]]
            return self.find(value.dotted)
        if depth > _MOST_DEPTH:
            return None
        if type(value) is Call:
            if value.function in _CONVERSIONS and value.arguments and id(value) not in self.results:
                return self.value(value.arguments[0], depth + 1)
            return CLOCK if self._is_salted(value) else self.results.get(id(value))
        if type(value) is Computed:
            return self._computed(value, depth + 1)
        if type(value) is Items:
            things = [self.value(item, depth + 1) for item in value.values if type(item) is not Constant]
            if options := options_in(things):
                return Choice(options)
            return next((thing for thing in things if isinstance(thing, (Generator, Instance))), None)
        return None

    def _is_salted(self, call: Call) -> bool:
        """Python mixes a new random number into the hash of a text at each start."""
        match call:
            case Call("hash", _, (Constant(str()) | Joined(),)) if self.unit.program.language == "python":
                return self.find("hash") == Outside("hash") and not _fixes_hashes(self.unit.units.project)
        return False

    def _computed(self, value: Computed, depth: int) -> Thing:
        operands = [self.value(operand, depth) for operand in value.operands if id(operand) not in self._skipped]
        if not operands:
            return None
        if value.operator.startswith("."):
            key = value.operator[1:]
            is_option = key in self.options and (operands[0] is None or operands[0] in _PARSED)
            return self.options[key] if is_option else self.names.member(operands[0], key)
        thing = computed(value.operator, operands)
        if thing is None and value.operator == "dict" and NOTHING in operands:
            return self._written_settings(value)
        return thing

    def _written_settings(self, value: Computed) -> Settings | None:
        """None where a flag, a merge or a loop over keys may fill the seed in unseen."""
        if self.options or not all(isinstance(key, Constant) for key in value.operands[::2]):
            return None
        found = empty_seeds(value)
        return None if not found or _sets_any_key(self.unit.units.project, self.unit.program.path) else found

    def arguments(self, call: Call) -> Arguments:
        positional = tuple([self.value(value) for value in call.arguments])
        named = tuple([(key, self.value(value)) for key, value in call.keywords])
        return Arguments(positional, named, any(key == "**" for key, _ in named))

    def assign(self, target: str, thing: Thing) -> None:
        owner, _, key = target.rpartition(".")
        holder = self.find(owner) if owner else None
        store = holder.attributes if isinstance(holder, (Instance, Settings)) else None
        store = self.options if self._is_option(target) else store
        if isinstance(thing, Constant) and self.unit.assignments[target] > 1:
            # A loop or another function may change it unseen, so only a seed's own value is trusted.
            is_followed = store is self.options or (self.routine is not None and not owner)
            if not SEED_NAME.search(target) or (thing == NOTHING and not is_followed):
                thing = None
        if store is None:
            store, key = self.variables, target
            if owner and not self.certain and isinstance(thing, (Constant, Clock)):
                store.setdefault(key, None)
        store[key] = either([store[key], thing]) if key in store and not self.certain else thing

    def _is_option(self, dotted: str) -> bool:
        """`args.seed` is the flag's value, but `config.seed` may come from a file."""
        owner, _, key = dotted.rpartition(".")
        if not owner or key not in self.options:
            return False
        return bool(_HOLDS_OPTIONS.fullmatch(owner)) or self.find(owner) in _PARSED


@derived
def _fixes_hashes(project: Project) -> bool:
    return any("PYTHONHASHSEED" in (project.text(path) or "") for path in filter(_SETS_VARIABLES.search, project.paths))


@derived
def _sets_any_key(project: Project, path: str) -> bool:
    return bool(re.search(r"\[[A-Za-z_][\w.]*\] *=[^=]", project.text(path) or ""))


def _excludes(these: tuple[Value, ...], those: tuple[Value, ...]) -> bool:
    """Whether the first guards belong to a later arm of an `if` than the second."""
    denied = [guard.operands[0] for guard in these if isinstance(guard, Computed) and guard.operator == "not"]
    return any(test is guard for test in denied for guard in those)


def _on_own_branch(step: _Step, seeding: list[_Step], total: Effects) -> Effects:
    """Settle a step's draws without the seeds of the arms that it excludes, and return the rest of its effects."""
    branch = Effects()
    for other in seeding:
        if not _excludes(step.guards, other.guards):
            branch.then(Effects(seeds=other.effects.seeds), other.certain)
    branch.then(Effects(open=step.effects.open))
    total.open, total.settled = branch.open | total.open, branch.settled | total.settled
    return replace(step.effects, open={})
