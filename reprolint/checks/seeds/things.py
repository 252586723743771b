"""What a variable may hold, as far as it bears on seeds. None stands for anything else."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from reprolint.checks.seeds.effects import Quality, Seed
from reprolint.facts.code import Computed, Constant, Definition, Value
from reprolint.support.patterns import deferred

if TYPE_CHECKING:
    from reprolint.checks.seeds.units import Unit

SEED_NAME = deferred(r"seed|random_?state|rng", re.IGNORECASE)


class Clock(Struct, frozen=True):
    """Made from the time, the process id or the system's entropy."""


class Generator(Struct, frozen=True):
    stream: str
    seed: Seed


class Outside(Struct, frozen=True):
    """A name that the repository does not define: `numpy.random`."""

    dotted: str


class Made(Struct, frozen=True):
    """An object that a library returned."""

    package: str


@dataclass(eq=False, slots=True)
class Routine:
    """A function or class of the repository."""

    unit: Unit
    definition: Definition
    variables: dict[str, Thing] = field(default_factory=dict)
    """As its latest call left them, for the functions inside it."""


@dataclass(eq=False, slots=True)
class Instance:
    kind: Routine
    attributes: dict[str, Thing] = field(default_factory=dict)


class Method(Struct, frozen=True):
    routine: Routine
    owner: Instance


class Choice(Struct, frozen=True):
    """One of several functions, as from a dictionary of them."""

    options: tuple[Routine | Method, ...]


@dataclass(eq=False, slots=True)
class Settings:
    """A settings file or a dictionary that leaves a seed empty: those seeds, and the sections that hold them."""

    attributes: dict[str, Thing]


Thing = Settings | Constant | Clock | Generator | Outside | Made | Routine | Instance | Method | Choice | None

NOTHING = Constant(None)
CLOCK = Clock()
CALLABLE = (Routine, Method, Choice)
_MOST_OPTIONS = 40
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    **{"==": operator.eq, "is": operator.eq, "!=": operator.ne, "is not": operator.ne},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}


class Arguments(NamedTuple):
    positional: tuple[Thing, ...] = ()
    named: tuple[tuple[str, Thing], ...] = ()
    partial: bool = False
    """More may be passed than can be seen."""

    def everything(self) -> list[Thing]:
        return [*self.positional, *(thing for _, thing in self.named)]

    def find(self, keys: Iterable[int | str]) -> tuple[bool, Thing]:
        """Whether an argument is given under one of the names or positions, and what it is."""
        named = dict(self.named)
        for key in sorted(keys, key=lambda key: isinstance(key, int)):
            if isinstance(key, str) and key in named:
                return True, named[key]
            if isinstance(key, int) and key < len(self.positional):
                return True, self.positional[key]
        return False, None


UNSEEN = Arguments(partial=True)


def quality_of(thing: Thing) -> Quality:
    """As a seed. What comes from a setting, a file or a loop counts as fixed."""
    if isinstance(thing, Generator):
        return thing.seed.quality
    return "clock" if isinstance(thing, Clock) else "none" if thing == NOTHING else "fixed"


def either(things: list[Thing]) -> Thing:
    """One thing for several alternatives. It is a bad seed only if all of them are."""
    things = list(dict.fromkeys(things))
    if len(things) > 1 and NOTHING in things:
        things.remove(NOTHING)
        if isinstance(things[0], Constant):
            return None
    if len(things) < 2:
        return things[0] if things else None
    if options := options_in(things):
        return Choice(options)
    good = [thing for thing in things if quality_of(thing) in ("fixed", "unknown")] or things
    return next((thing for thing in good if isinstance(thing, (Generator, Instance, Made, Clock))), None)


def options_in(things: Iterable[Thing]) -> tuple[Routine | Method, ...]:
    options: list[Routine | Method] = []
    for thing in things:
        if isinstance(thing, CALLABLE):
            options += thing.options if isinstance(thing, Choice) else [thing]
    return tuple(dict.fromkeys(options))[:_MOST_OPTIONS]


def truth(thing: Thing) -> bool | None:
    if isinstance(thing, Constant):
        return bool(thing.value)
    return True if isinstance(thing, (Generator, Clock)) else None


def computed(how: str, operands: list[Thing]) -> Thing:
    """The result of an operator."""
    if how == "if":
        return either(operands)
    if how == "not":
        known = truth(operands[0])
        return None if known is None else Constant(not known)
    if how in ("or", "||", "and", "&&"):
        decisive = how in ("or", "||")
        rest = [thing for thing in operands[:-1] if truth(thing) is not (not decisive)] + operands[-1:]
        if truth(rest[0]) is decisive or len(rest) == 1:
            return rest[0]
        return Constant(False) if not decisive and False in map(truth, rest) else either(rest)
    if how in _COMPARISONS and len(operands) == 2:
        return _compared(how, *operands)
    if CLOCK in operands and how != "dict":
        return CLOCK
    if how in ("+", "-") and NOTHING in operands:
        return NOTHING
    if options := options_in(operands):
        return Choice(options)
    return operands[0] if how != "dict" and operands and isinstance(operands[0], (Made, Generator)) else None


def _compared(how: str, left: Thing, right: Thing) -> Thing:
    if isinstance(left, Constant) and isinstance(right, Constant):
        try:
            return Constant(_COMPARISONS[how](left.value, right.value))
        except TypeError:
            return None
    if right == NOTHING and isinstance(left, (Generator, Clock, Routine, Instance)):
        return Constant(how in ("!=", "is not"))
    return None


def empty_seeds(value: Value | None) -> Settings | None:
    if not isinstance(value, Computed) or value.operator != "dict":
        return None
    found: dict[str, Thing] = {}
    for key, entry in zip(value.operands[::2], value.operands[1::2], strict=True):
        name = str(key.value) if isinstance(key, Constant) else ""
        if thing := NOTHING if entry == NOTHING and SEED_NAME.search(name) else empty_seeds(entry):
            found[name] = thing
    return Settings(found) if found else None
