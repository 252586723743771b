"""Keeps what a CI step reports to later steps in each of the shell's states, and ends it as the job then would."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from reprolint.commands.effects import CHANNELS
from reprolint.commands.model import Command
from reprolint.commands.options import pairs
from reprolint.commands.shell.scope import Scope
from reprolint.commands.shell.states import State, States, Status
from reprolint.facts.ci import Signal
from reprolint.model.holes import HOLE


def note(scope: Scope, signals: Sequence[Signal], command: Command, printed: Mapping[State, str]) -> bool:
    """Whether the command, which prints these texts, gives one of the signals a value."""
    given = {state: _reported(command, text) for state, text in printed.items()}
    key = next((key for key in map(_key, signals) if all(key in values for values in given.values())), None)
    if key:
        scope.assign(key, lambda state: given[state][key])
    return key is not None


def _reported(command: Command, text: str) -> dict[str, str]:
    if command.stdout:
        return {f"{command.stdout} {name}": value for name, value in pairs(text.splitlines()).items()}
    old_form = re.findall(r"::set-output name=([\w-]+)::(.*)", text)
    return {f"{CHANNELS['GITHUB_OUTPUT']} {name}": value for name, value in old_form}


def _key(signal: Signal) -> str:
    return f"{CHANNELS[signal.channel]} {signal.name}"


def ended(scope: Scope, signals: Sequence[Signal], states: States) -> States:
    for signal in signals:
        values = {state: scope.value_in(state, _key(signal)) for state, _ in states if state.status is Status.OK}
        # Where no state has a value, it is given out of sight.
        is_unseen = not any(value is not None for value in values.values())
        varies = is_unseen or len(set(values.values())) > 1
        entries = []
        for state, bits in states:
            value = "".join(values.get(state) or "").lower()
            fails = None if is_unseen or HOLE in value else dict(signal.verdicts).get(value, signal.otherwise)
            if state not in values or not fails:
                entries.append((state, bits))
            if state in values and (fails or (fails is None and varies and not state.plain)):
                entries.append((state.ending(Status.FALSE if fails else Status.FAILED), bits))
        states = States(entries)
    return states
