"""The states that a shell may be in at one point of a script, each with the suppositions that lead to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from reprolint.commands.outcome import Outcome

Value = str | tuple[str, ...]


class Status(IntEnum):
    OK = 0
    FAILED = 1
    """Not 0, because of the supposition."""
    FALSE = 2
    """Not 0, for a reason of its own, such as a test that may go either way."""


@lru_cache(maxsize=512)
def _by_name(values: frozenset[tuple[str, Value]]) -> dict[str, Value]:
    return dict(values)


class State(NamedTuple):
    plain: bool = True
    """Nothing is supposed here. Its bits are then the commands that have certainly run."""
    status: Status = Status.OK
    values: frozenset[tuple[str, Value]] = frozenset()
    """The variables that were set on the way to this state and not to every other."""

    def value(self, name: str) -> Value | None:
        return _by_name(self.values).get(name)

    def setting(self, name: str, value: Value | None) -> State:
        if self.value(name) == value:
            return self
        values = {entry for entry in self.values if entry[0] != name}
        return self._replace(values=frozenset(values if value is None else {*values, (name, value)}))

    def ending(self, status: Status) -> State:
        return State(self.plain, status, self.values)


class States:
    def __init__(self, entries: Iterable[tuple[State, int]] = ()) -> None:
        self._bits: dict[State, int] = {}
        for state, bits in entries:
            if state in self._bits:
                bits = bits & self._bits[state] if state.plain else bits | self._bits[state]
            if bits or state.plain:
                self._bits[state] = bits

    def __iter__(self) -> Iterator[tuple[State, int]]:
        return iter(self._bits.items())

    def __len__(self) -> int:
        return len(self._bits)

    def __add__(self, other: States) -> States:
        return States((*self, *other)) if self and other else self or other

    def map(self, change: Callable[[State], State]) -> States:
        return States((change(state), bits) for state, bits in self)

    def split(self, test: Callable[[State], bool]) -> tuple[States, States]:
        return States(entry for entry in self if test(entry[0])), States(e for e in self if not test(e[0]))

    def by_status(self) -> tuple[States, States]:
        """Those in which the last command succeeded, and the others."""
        return self.split(lambda state: state.status is Status.OK)

    @property
    def has_plain(self) -> bool:
        return any(state.plain for state in self._bits)

    @property
    def usual(self) -> list[State]:
        """The states in which nothing has failed or, in code that only handles a failure, all."""
        return [state for state in self._bits if state.plain] or list(self._bits)

    @property
    def suppositions(self) -> int:
        return self.supposing(Status.OK) | self.supposing(Status.FAILED) | self.supposing(Status.FALSE)

    def supposing(self, status: Status) -> int:
        found = 0
        for state, bits in self:
            if not state.plain and state.status is status:
                found |= bits
        return found

    def after(self, outcome: Outcome, either_way: bool = False) -> States:
        """The states once a process has run. With `either_way` it is a question, and may say no."""
        entries = []
        for state, bits in self:
            bits |= outcome.ran if state.plain else 0
            entries.append((state.ending(Status.OK if outcome.succeeds or state.plain else Status.FAILED), bits))
            if either_way or (state.plain and not outcome.succeeds):
                entries.append((state.ending(Status.FALSE), bits))
        for state in self.usual:
            entries.append((State(False, Status.OK, state.values), outcome.passes))
            entries.append((State(False, Status.FAILED, state.values), outcome.fails))
        return States(entries)

    def alongside(self, outcome: Outcome) -> States:
        """The states once a process has run whose exit status is not kept."""
        ran = States((state, bits | outcome.ran if state.plain else bits) for state, bits in self)
        return ran + States((state._replace(plain=False), outcome.passes) for state in self.usual)

    def undecided(self) -> States:
        """The same states, where it cannot be known how the script ends."""
        endings = (Status.OK, Status.FAILED)
        return States((state.ending(status), bits) for state, bits in self for status in endings)

    def outcome(self) -> Outcome:
        """How a process ends that stops in these states."""
        passes = self.supposing(Status.OK)
        fails = self.supposing(Status.FAILED) | self.supposing(Status.FALSE) & ~passes
        plain = [entry for entry in self if entry[0].plain]
        succeeding = [entry for entry in plain if entry[0].status is Status.OK]
        ran = -1 if plain else 0
        for _, bits in succeeding or plain:
            ran &= bits
        return Outcome(ran, passes, fails, bool(succeeding))
