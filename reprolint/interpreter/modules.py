"""A module's top level, which is followed once and then replayed in other processes."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from reprolint.interpreter.events import Event, FileEvent, Probe, Read
from reprolint.interpreter.forks import enter, leave
from reprolint.interpreter.state import NOWHERE, Frame, OutOfFuelError, State
from reprolint.interpreter.values import (
    ABSENT,
    Arguments,
    Function,
    Module,
    Scope,
    Text,
    Unit,
    Value,
)
from reprolint.ir import nodes

DEEPEST = 48
"""Calls, includes and commands within one another."""


def run_file(m: State, unit: Unit, scope: Scope, arguments: Arguments = Arguments()) -> Value:  # noqa: B008
    caller, target = m.frame, enter(m)
    m.process.loaded[unit] = None
    m.frame = frame = Frame(unit, scope, target, caller)
    frame.arguments = arguments
    value = leave(m, target, m.evaluate(unit.program.code or nodes.Block(1)))
    m.frame = caller
    return value


class _Loading(Struct, eq=False):
    """What an import did, so that another process need not follow the module again."""

    via: int
    conditions: int
    noted: int
    """How many of the machine's events are accounted for."""
    steps: list[list[Event] | tuple[Unit, int]] = []
    """Its own events, and the modules that it imports, in order."""
    variables: dict[str, Value] = {}
    traces: _Traces | None = None
    """Set if it depends on its process, or changes it."""


class _Traces(NamedTuple):
    surroundings: object
    seen: list[FileEvent]
    """The files that it found to be there, or not."""
    settings: dict[object, Value]
    vague: list[str]
    open_libraries: list[str]
    commands: list[Function]
    has_unseen_names: bool
    has_unseen_code: bool


def load(m: State, unit: Unit, line: int) -> Module:
    """A module is followed once for all the processes that would see it do the same."""
    if (module := m.memory.get(unit)) is None:
        module = m.memory[unit] = Module(Scope(), unit, ".")
    importer: _Loading | None = m.memory.get(_Loading)
    if importer:
        _note_events(m, importer)
        importer.steps += [] if (unit, line) in importer.steps[-1:] else [(unit, line)]
    if unit not in m.process.loaded and len(m.via) < 2 * DEEPEST:
        via, m.via, first = m.via, (*m.via, m.at(line)), m.steps
        try:
            if not _replayed(m, unit):
                _load_anew(m, unit, module)
        except OutOfFuelError:
            m.memory[unit, OutOfFuelError] = max(m.steps - first, m.memory.get((unit, OutOfFuelError), 0))
            raise
        finally:
            m.via, m.memory[_Loading] = via, importer
    if importer:
        importer.noted = len(m.events)
    return module


def _note_events(m: State, loading: _Loading) -> None:
    if len(m.events) > loading.noted:
        loading.steps.append(m.events[loading.noted :])


def _surroundings(m: State) -> object:
    """The options that others have declared matter only to code that parses them, which is never replayed."""
    settings = {key: value for key, value in m.process.cell.values.items() if key[0] != "option"}
    return m.process.start.folder, m.process.start.variables, settings


def _fits(m: State, traces: _Traces | None) -> bool:
    return traces is None or (
        traces.surroundings == _surroundings(m)
        and all(m.files.presence(each.path.absolute) == each.found for each in traces.seen)
    )


def _replayed(m: State, unit: Unit) -> bool:
    for known in m.memory.get((unit, _Loading), ()):
        if known.traces is None or _fits(m, known.traces):
            break
    else:
        return False
    process, via = m.process, m.via
    process.loaded[unit], m.memory[_Loading], m.memory[unit].scope.values = None, None, known.variables
    for step in known.steps:
        if type(step) is list:
            m.replay(step, known.via, known.conditions)
        elif step[0] not in process.loaded:
            m.via = (*via, unit.at(step[1]))
            if not _replayed(m, step[0]):
                caller, m.via = m.frame, via
                m.frame = Frame(unit, m.memory[unit].scope, caller.target, caller)
                load(m, *step)
                m.frame = caller
            m.via = via
    if known.traces:
        _leave(m, known.traces)
    return True


def _leave(m: State, traces: _Traces) -> None:
    process = m.process
    m.outside += 1
    for key, value in traces.settings.items():
        if process.cell.values.get(key) is not value:
            m.store.set(process.cell, key, value)
    for pattern in traces.vague:
        m.files.may_make(pattern)
    process.open_libraries += [each for each in traces.open_libraries if each not in process.open_libraries]
    process.commands += [each for each in traces.commands if each not in process.commands]
    process.has_unseen_names |= traces.has_unseen_names
    process.has_unseen_code |= traces.has_unseen_code


def _load_anew(m: State, unit: Unit, module: Module) -> None:
    process = m.process
    process.loaded[unit] = None
    if m.memory.get((unit, OutOfFuelError), 0) > (m.last_step - m.steps) // 2 and not m.memory.get(_Loading):
        # Another try would use up this program's fuel too, before any of its own code.
        m.give_up(f"{unit.program.path} is too long to be followed", unit.at(1), is_limit=True, hides_code=True)
        return
    loading = m.memory[_Loading] = _Loading(len(m.via), len(m.conditions), len(m.events))
    outside, unique, mark, quoting, first = m.outside, m.unique, len(m.store.journal), m.quoting, len(m.events)
    surroundings, vague = _surroundings(m), len(m.files.maybe_made)
    libraries, commands = len(process.open_libraries), len(process.commands)
    loading.variables = {"__name__": Text(unit.program.path.removesuffix(".py").replace("/", "."))}
    module.scope.values, module.scope.born, m.quoting = loading.variables, m.store.tick(), 0
    run_file(m, unit, module.scope)
    m.quoting = quoting
    lasting = [entry for entry in m.store.journal[mark:] if entry[0] is process.cell or entry[0] is m.files.cell]
    if m.unique != unique or not m.live or m.escaped != NOWHERE or any(cell is m.files.cell for cell, *_ in lasting):
        return
    _note_events(m, loading)
    seen = {
        each.path.absolute: each
        for each in m.events[first:]
        if isinstance(each, (Read, Probe)) and "*" not in each.path.absolute
    }
    if m.outside != outside or lasting or seen:
        loading.traces = _Traces(
            surroundings,
            list(seen.values()),
            {key: process.cell.values.get(key, ABSENT) for _, key, _ in lasting},
            list(dict.fromkeys(m.files.maybe_made[vague:])),
            process.open_libraries[libraries:],
            process.commands[commands:],
            process.has_unseen_names,
            process.has_unseen_code,
        )
    m.memory.setdefault((unit, _Loading), []).append(loading)
    m.store.journal[mark:] = lasting
