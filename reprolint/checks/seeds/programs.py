"""Finds the programs that someone would run, and judges each stream that they draw from."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolint.checks.codebase import codebase
from reprolint.checks.seeds.effects import TOO_DEEP, UNKNOWN_FILE, Draw, Effects, Hazard, Seed
from reprolint.checks.seeds.flow import Flow
from reprolint.checks.seeds.table import Table, table_for
from reprolint.checks.seeds.units import Unit, Units
from reprolint.facts.code import MAIN, Call, Program
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import join, parents
from reprolint.support.patterns import deferred

Status = Literal["seeded", "unseeded", "unknown"]

_PARTS = deferred(r"(^|/)(models|layers|modules|networks)/[^/]+\.py$")
_REAL_WORK = deferred(r"main|run|train|pars|save|write|dump|open|load|read|to_|show|plot|fire", re.IGNORECASE)


class Use(Struct, frozen=True):
    """One program's use of one stream."""

    program: Program
    name: str
    status: Status
    draw: Draw
    seed: Seed | None
    """For an unseeded stream, the call that gave it None or the clock."""
    statement: str = ""
    """What seeds the stream from the top of the program. Empty when only a change to an existing call can."""
    module: str = ""
    """What the statement needs imported."""
    late_seed: Location | None = None
    """A seed that comes after the draw."""


class Randomness(Struct, frozen=True):
    uses: list[Use]
    hazards: list[Hazard]
    unfollowed: list[Location]
    """Where calls go deeper than they are followed."""


@derived
def randomness(project: Project) -> Randomness:
    by_language = defaultdict(list)
    for program in codebase(project).analysis:
        if program.analysed:
            by_language[program.language].append(program)
    found = Randomness([], [], [])
    for language, programs in by_language.items():
        if table := table_for(language):
            _judge_language(Units(project, language, table, programs), found)
    return found


def _judge_language(units: Units, found: Randomness) -> None:
    flow = Flow(units)
    runs = {}
    for unit in _entries(units):
        try:
            runs[unit] = Effects().then(_profile(flow, unit)).then(flow.program(unit))
        except RecursionError:
            flow = Flow(units)
            found.unfollowed.append(Location(unit.program.path))
    # A seeded script that runs files whose names we cannot work out may be the caller of any other script.
    has_hidden_caller = any(
        UNKNOWN_FILE in effects.marks and any(seed.quality == "fixed" for seed in effects.seeds.values())
        for effects in runs.values()
    )
    for unit, effects in runs.items():
        for use in _uses(units, unit.program, effects):
            in_doubt = has_hidden_caller and use.status == "unseeded" and not use.seed and unit.program.kind == "script"
            found.uses.append(replace(use, status="unknown") if in_doubt and not effects.seeds else use)
        found.hazards.extend(hazard for hazard in effects.hazards.values() if hazard.mended_by not in effects.marks)
        found.unfollowed.extend(place for mark, place in effects.marks.items() if mark == TOO_DEEP)


def _entries(units: Units) -> list[Unit]:
    """Files that no other runs, and those that say that they are programs. Of files in a ring, the first."""
    loaded = {other for unit in units.analysis for other in _loaded_by(unit)}
    entries: list[Unit] = []
    reached: set[Unit] = set()
    for unit in sorted(units.analysis, key=lambda unit: unit in loaded):
        is_part = unit in reached or (_PARTS.search(unit.program.path) and _main_calls(unit))
        if not is_part or _is_also_a_program(unit):
            entries.append(unit)
            pending = [unit]
            while pending:
                if (current := pending.pop()) not in reached:
                    reached.add(current)
                    pending += _loaded_by(current)
    return entries


def _loaded_by(unit: Unit) -> list[Unit]:
    return [other for loads in unit.loads.values() for _, other in loads]


def _main_calls(unit: Unit) -> list[str]:
    return [found.function for found in unit.program.body if isinstance(found, Call) and MAIN in found.guards]


def _is_also_a_program(unit: Unit) -> bool:
    """A module's main block is a test of it if it only makes up inputs, or only calls `test()`."""
    calls = _main_calls(unit)
    if all(name.lstrip("_").startswith("test") for name in calls):
        return False
    others = [name for name in calls if all(entry.does != "draw" for entry in unit.units.entries(name))]
    return others == calls or any(map(_REAL_WORK.search, others))


def _profile(flow: Flow, unit: Unit) -> Effects:
    """The start-up file of the nearest folder that has one. Its own draws and doubts are not the analysis's."""
    units = flow.units
    paths = (join(folder, units.table.profile) or "" for folder in parents(unit.program.path) if units.table.profile)
    for profile in units.at(path for path in paths if units.project.exists(path)):
        effects = flow.file(profile)
        seeds = {stream: seed for stream, seed in effects.seeds.items() if seed.quality != "unknown"}
        return Effects(seeds=seeds, marks={key: at for key, at in effects.marks.items() if key != UNKNOWN_FILE})
    return Effects()


def _may_go_unused(table: Table, draw: Draw, effects: Effects) -> bool:
    """Going by what else the program does, as when it builds a loader for training and only evaluates."""
    return any(
        not {draw.stream, draw.void_after}.isdisjoint(doubt["draws"])
        and all(mark in effects.marks for mark in doubt.get("with", ()))
        and effects.marks.keys().isdisjoint(doubt["without"])
        for doubt in table.doubts
    )


def _uses(units: Units, program: Program, effects: Effects) -> Iterator[Use]:
    draws: list[tuple[Draw, Seed | None]] = [(draw, None) for draw in effects.open.values()]
    draws += [(draw, seed) for (_, seed, _, _), draw in effects.settled.items()]
    seen = set()

    def is_doubtful(draw: Draw) -> bool:
        return draw.doubtful or _may_go_unused(units.table, draw, effects)

    def rank(draw: Draw) -> tuple[bool, bool]:
        may_be_void = bool(draw.void_after) and not any(draw.void_after in each["draws"] for each in units.table.doubts)
        return is_doubtful(draw), may_be_void

    for draw, seed in sorted(draws, key=lambda pair: rank(pair[0])):
        stream = units.table.streams[draw.stream]
        after = effects.seed_of(draw.stream)
        if mark := effects.marks.get(draw.void_after):
            if draw.void_after not in units.table.streams:
                continue
            seed = Seed("fixed", mark)
        status: Status = "unseeded"
        if seed and not seed.is_bad:
            status = "seeded" if seed.quality == "fixed" else "unknown"
        elif is_doubtful(draw) or (not seed and draw.later and after and not after.is_bad):
            status = "unknown"
        if (draw.stream, seed) not in seen:
            seen.add((draw.stream, seed))
            late = after.place if after and after.quality == "fixed" and not seed else None
            statement = "" if seed else stream.get("seed", "")
            cause = seed or effects.clocks.get(draw.stream)
            yield Use(program, stream["name"], status, draw, cause, statement, stream.get("import", ""), late)
