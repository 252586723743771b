"""Whether a failure reaches the caller.

Each command has two bits: "it fails" and "it succeeds". A set of such suppositions is an integer. An `Outcome`
says how a process ends under each of them, so that one pass over a script settles every command in it.
"""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from reprolint.commands.model import Cause, Command, Trace


def failure_of(index: int) -> int:
    return 1 << 2 * index


def success_of(index: int) -> int:
    return 2 << 2 * index


class Outcome(Struct, frozen=True):
    ran: int = 0
    """The failure bits of the commands that run whenever the process succeeds."""
    passes: int = 0
    """The suppositions under which it may exit with 0."""
    fails: int = 0
    """The suppositions that may make it fail."""
    succeeds: bool = True
    """It may exit with 0 when nothing fails."""

    def then(self, other: Outcome) -> Outcome:
        """Both in turn, stopping at a failure."""
        return Outcome(
            self.ran | other.ran, self.passes | other.passes, self.fails | other.fails, self.succeeds and other.succeeds
        )


def in_turn(outcomes: Iterable[Outcome]) -> Outcome:
    result = Outcome()
    for outcome in outcomes:
        result = result.then(outcome)
    return result


class Ledger:
    """The commands of one trace, with the places where a failure was dropped or a command passed over."""

    def __init__(self) -> None:
        self.commands: list[Command] = []
        self._losses: list[tuple[int, Cause]] = []
        self._skips: list[tuple[int, Cause]] = []

    def add(self, command: Command) -> int:
        self.commands.append(command)
        return len(self.commands) - 1

    def amend(self, index: int, command: Command) -> None:
        self.commands[index] = command

    def give_up(self, index: int, reason: str) -> None:
        command = self.commands[index]
        self.amend(index, replace(command, unfollowed=Cause(reason, command.location)))

    def since(self, start: int) -> int:
        """Both bits of every command from this index on."""
        return failure_of(len(self.commands)) - failure_of(start)

    def lose(self, bits: int, cause: Cause) -> None:
        if bits:
            self._losses.append((bits, cause))

    def skip(self, bits: int, cause: Cause) -> None:
        if bits:
            self._skips.append((bits, cause))

    def ignored(self, outcome: Outcome, cause: Cause) -> Outcome:
        self.lose(outcome.fails, cause)
        return Outcome(outcome.ran, outcome.passes | outcome.fails)

    def optional(self, outcome: Outcome, cause: Cause) -> Outcome:
        self.skip(outcome.ran, cause)
        return replace(outcome, ran=0, succeeds=True)

    def settle(self, outcome: Outcome, start: int = 0) -> Trace:
        """The commands from `start` on, as they bear on a process that ends like this."""
        wanted = self.since(start)
        losses = _by_bit(reversed(self._losses), outcome.passes & wanted)
        skips = _by_bit(self._skips, ~outcome.ran & wanted)
        settled: dict[int, Command] = {}
        trace = []
        for index, command in enumerate(self.commands[start:], start):
            sources = tuple(settled.get(id(source), source) for source in command.substituted)
            piped = settled.get(id(command.piped_from), command.piped_from)
            result = replace(command, substituted=sources, piped_from=piped or (sources[-1] if sources else None))
            if not outcome.ran & failure_of(index):
                fallback = Cause("an earlier line may end the script first", command.location)
                result = replace(result, skippable=skips.get(failure_of(index), fallback))
            settled[id(command)] = _judged(result, index, outcome, losses.get(failure_of(index)))
            trace.append(settled[id(command)])
        return tuple(trace)


def _judged(command: Command, index: int, outcome: Outcome, loss: Cause | None) -> Command:
    if not outcome.passes & failure_of(index):
        return command
    if outcome.fails & success_of(index) and not outcome.passes & success_of(index):
        return replace(command, inverted=True)
    if outcome.fails & (failure_of(index) | success_of(index)) and not _is_trivial(command):
        doubt = Cause("whether its failure counts depends on values that are only known when it runs", command.location)
        return replace(command, unfollowed=command.unfollowed or doubt)
    return replace(command, masked=loss or Cause("nothing acts on its exit status", command.location))


def _is_trivial(command: Command) -> bool:
    """Nothing rests on its status: it only prints, say, or tests a setting."""
    if command.name in ("test", "[", "[["):
        return not command.substituted and "-s" not in command.words
    return command.name in ("echo", "printf", "sleep", "which", "command", "mkdir", "touch", "date", "uname")


def _by_bit(entries: Iterable[tuple[int, Cause]], wanted: int) -> dict[int, Cause]:
    """The first cause given for each wanted bit."""
    causes = {}
    for bits, cause in entries:
        bits &= wanted
        wanted &= ~bits
        while bits:
            causes[bits & -bits] = cause
            bits &= bits - 1
    return causes
