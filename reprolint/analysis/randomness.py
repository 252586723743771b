"""Each random stream that a program draws from, and the seed that reaches it."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.usage import files_used_by
from reprolint.analysis.processes import Process
from reprolint.analysis.runs import study
from reprolint.analysis.steps import Step
from reprolint.analysis.switches import switches
from reprolint.facts.code import Program
from reprolint.interpreter.actions.guesses import EVERY_STREAM
from reprolint.interpreter.actions.randomness import BEST_FIRST, quality_of
from reprolint.interpreter.events import Condition, Draw, Enter, Event, GaveUp, Leave, Mark, Read, Seed, Seeding, Write
from reprolint.interpreter.table import described, table_for
from reprolint.interpreter.values import NOTHING, Scalar, made_from, truth
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.modules import programs_at
from reprolint.support.patterns import deferred

Status = Literal["seeded", "unseeded", "unknown"]

_PARTS = deferred(r"(^|/)(models|layers|modules|networks)/[^/]+\.py$")
_COSMETIC = deferred(r"(?i)jitter|(colou?rs?|palette|brewer)(\(\))?$")
_LABEL = deferred(
    r"(?i)(^|[._])((run|job|exp|experiment|session)_?(name|id)|te?mp_?(file|dir|name|path)|(master|free)_?port|logo|banner)"
    r"(\(\))?$|^_*self_?test\(\)$"
)
_REAL_WORK = deferred(r"(?i)^(?!_*test).*(main|run|train|simul|experiment|sample|fit)")
_MOST_SEEDS = 12
"""Of one stream, that are looked back through."""


class Use(Struct, frozen=True):
    """One program's use of one stream."""

    program: Program
    name: str
    status: Status
    draw: Draw
    seed: Seeding | None
    """For an unseeded stream, the call that gave it None or the clock."""
    statement: str = ""
    """What seeds the stream from the top of the program. Empty when only a change to an existing call can."""
    module: str = ""
    """What the statement needs imported."""
    late_seed: Location | None = None
    """A seed that comes after the draw."""
    advice: str = ""
    is_aside: bool = False
    """The study's run does not start the program, or may well do without the draw."""

    @property
    def argument(self) -> str:
        """The keyword by which the draw takes a number as a seed of its own."""
        row = self.draw.row
        takes_a_number = row and not (row["generator-only"] or row["takes-no-number"])
        return next(iter(described((row and takes_a_number and row["seed"]) or "").names), "")


class Hazard(Struct, frozen=True):
    """Workers draw from generators that the program's seed does not reach."""

    place: Location
    function: str
    draw: Location
    remedy: str
    is_aside: bool


class Randomness(Struct, frozen=True):
    uses: list[Use]
    hazards: list[Hazard]
    unfollowed: list[Location]
    """Where code goes further than it is followed."""


@derived
def randomness(project: Project) -> Randomness:
    found = study(project)
    parts = {path for each in codebase(project).analysis for path in files_used_by(project, each) if path != each.path}
    runs = [
        _Run(project, process, is_aside=found.is_aside(step))
        for step, process in found.processes
        if (step.program or not found.is_aside(step)) and not _only_tries_itself(step, process, parts)
    ]
    # A seeded script that runs files whose names we cannot work out may be the caller of any other script.
    hidden = {run.program.language for run in runs if run.seeds_what_is_unseen}
    uses = [
        replace(use, status="unknown") if is_in_doubt and use.status == "unseeded" and not use.seed else use
        for run in runs
        for is_in_doubt in [run.program.language in hidden and run.program.kind == "script" and not run.seeds]
        for use in run.uses()
    ]
    # A script that the run starts with a seed is also tried without arguments, which nobody is told to do.
    seeded = {(use.program.path, use.draw.place) for use in uses if use.status == "seeded" and not use.is_aside}
    uses = [use for use in uses if not (use.is_aside and (use.program.path, use.draw.place) in seeded)]
    return Randomness(uses, [each for run in runs for each in run.hazards()], [at for run in runs for at in run.limits])


def _only_tries_itself(step: Step, process: Process, parts: set[str]) -> bool:
    """A module's main block is a test of it if it reads and writes nothing and runs none of the study's functions."""
    if step.program is None or not (step.path in parts or _PARTS.search(step.path)):
        return False
    draws = (each for each in process.events if type(each) is Draw)
    is_real = any(_REAL_WORK.search(purpose) for draw in draws for purpose in draw.purposes if purpose.endswith("()"))
    return not is_real and not any(isinstance(each, (Read, Write)) for each in process.events)


class _Drawn(NamedTuple):
    draw: Draw
    seed: Seeding | None
    regions: tuple[Enter, ...]


class _Run:
    def __init__(self, project: Project, process: Process, *, is_aside: bool) -> None:
        self.program, self._project, self._is_aside = process.program, project, is_aside
        self._facts = table_for(self.program.language).facts
        self.seeds: dict[str, list[Seed]] = {}
        self.limits: list[Location] = []
        self.seeds_what_is_unseen = False
        self._marks: dict[str, Location] = {}
        self._in_force: set[str] = set()
        """The marks that have been met, and not ended since."""
        self._regions: list[tuple[Enter, dict[str, list[Seed]]]] = []
        self._drawn: dict[object, _Drawn] = {}
        self._racing: dict[Location, tuple[Enter, Draw]] = {}
        self._is_cosmetic = cache(self._only_decorates)
        for event in process.events:
            self._note(event)

    def _note(self, event: Event) -> None:
        if type(event) is Draw:
            self._draw(event)
        elif type(event) is Seed:
            self._seed(event)
        elif type(event) is Enter:
            self._enter(event)
        elif type(event) is Leave and self._regions:
            region, before = self._regions.pop()
            self.seeds = before if region.mark in ("seeded", "workers") else self.seeds
        elif type(event) is Mark and event.is_sure:
            self._marks.setdefault(event.mark, event.place)
            self._in_force.add(event.mark)
            if not event.under("other-settings", "uncalled"):
                self._in_force.discard(event.says("ends"))
        elif type(event) is GaveUp and event.hides_code and not event.under("other-settings", "namesake"):
            self.limits += [event.place] * event.is_limit
            self.seeds_what_is_unseen |= any(seed.quality == "fixed" for seeds in self.seeds.values() for seed in seeds)
            if not event.place.path.lower().endswith((".rprofile", "profile.do")):
                self._seed(Seed(EVERY_STREAM, "unknown", place=event.place, conditions=event.conditions))

    def _seed(self, seed: Seed) -> None:
        streams = [each for each in self._facts["streams"] if seed.stream in (each, EVERY_STREAM)]
        for stream in streams:
            earlier = self.seeds.get(stream, [])
            if seed.stream != EVERY_STREAM or not earlier:
                self.seeds = self.seeds | {stream: [*earlier[-_MOST_SEEDS:], seed]}

    def _enter(self, region: Enter) -> None:
        self._regions.append((region, self.seeds))
        given = region.get("seed")
        if region.mark == "seeded" or (type(given) is Scalar and type(given.value) in (int, float)):
            for stream in region.says("streams") or ():
                self._seed(Seed(stream, "fixed" if given is None else quality_of(given), place=region.place))

    def _draw(self, draw: Draw) -> None:
        regions = tuple(region for region, _ in self._regions)
        is_idle = any(region.mark == "idle" and not region.says("void-after") for region in regions)
        if is_idle or draw.under("uncalled") or self._is_cosmetic(draw.place.path, draw.purposes):
            return
        if _is_for_another_machine(draw):
            return
        if any(map(switches(self._project).rule_out, draw.doubts)):
            draw = replace(draw, is_sure=False)
        seed = draw.seed or _seed_for(draw, self.seeds.get(draw.stream, []))
        self._drawn.setdefault(
            (draw.stream, seed, _is_doubtful(draw), self._lies_aside(draw), _void_after(draw, regions)),
            _Drawn(draw, seed, regions),
        )
        for region, before in self._regions:
            is_unseeded = not draw.seed and self.seeds.get(draw.stream) is before.get(draw.stream)
            if (
                region.says("remedy")
                and region.says("mended-by") not in self._in_force
                and is_unseeded
                and not _is_doubtful(draw)
                and truth(region.get("seed") or NOTHING) is False
            ):
                self._racing.setdefault(region.place, (region, draw))

    def _only_decorates(self, path: str, purposes: tuple[str, ...]) -> bool:
        """The name of a run or a temporary file, and in a file that plots, jitter and colours."""
        if any(map(_LABEL.search, purposes)):
            return True
        if not any(map(_COSMETIC.search, purposes)):
            return False
        needs = (need.name.partition(".")[0] for each in programs_at(self._project, path) for need in each.needs)
        return not set(needs).isdisjoint(self._facts.get("plotting", "").split())

    def hazards(self) -> Iterator[Hazard]:
        for region, draw in self._racing.values():
            yield Hazard(region.place, region.function, draw.place, region.says("remedy"), self._lies_aside(draw))

    def uses(self) -> Iterator[Use]:
        seen = set()
        for draw, given, regions in sorted(self._drawn.values(), key=self._rank):
            seed, void_after = given, _void_after(draw, regions)
            if mark := next(filter(None, map(self._marks.get, void_after)), None):
                if self._facts["streams"].keys().isdisjoint(void_after):
                    continue
                seed = Seeding("fixed", mark)
            if (draw.stream, seed) not in seen:
                seen.add((draw.stream, seed))
                yield self._use(draw, seed, void_after)

    def _rank(self, drawn: _Drawn) -> tuple[bool, bool, bool]:
        """The draw to point at is a sure one of the run, and one that no checkpoint could make harmless."""
        void_after = _void_after(drawn.draw, drawn.regions)
        is_unsure = _is_doubtful(drawn.draw) or self._may_go_unused(drawn.draw, void_after)
        return is_unsure, self._lies_aside(drawn.draw), "weights-loaded" in void_after

    def _use(self, draw: Draw, seed: Seeding | None, void_after: tuple[str, ...]) -> Use:
        stream, last = self._facts["streams"][draw.stream], next(reversed(self.seeds.get(draw.stream, [])), None)
        is_later = (draw.row and draw.row["later"]) or draw.under("callback")
        status: Status = "unseeded"
        if seed and seed.quality in ("fixed", "unknown"):
            status = "seeded" if seed.quality == "fixed" else "unknown"
        elif (
            _is_doubtful(draw)
            or self._may_go_unused(draw, void_after)
            or (not seed and is_later and last and last.quality in ("fixed", "unknown") and _may_precede(last, draw))
        ):
            status = "unknown"
        # A seed that is no plain number may be worked out from the draw.
        late = last.place if last and last.number is not None and not seed and _may_precede(last, draw) else None
        statement, module = "" if seed else stream.get("seed", ""), stream.get("import", "")
        advice = (draw.row and draw.row["advice"]) or stream.get("advice", "")
        return Use(
            self.program, stream["name"], status, draw, seed, statement, module, late, advice, self._lies_aside(draw)
        )

    def _lies_aside(self, draw: Draw) -> bool:
        return self._is_aside or bool(draw.under("other-settings") or (draw.row and draw.row["minor"]))

    def _may_go_unused(self, draw: Draw, void_after: tuple[str, ...]) -> bool:
        """Going by what else the program does, as when it builds a loader for training and only evaluates."""
        return any(
            not {draw.stream, *void_after}.isdisjoint(doubt["draws"])
            and all(mark in self._marks for mark in doubt.get("with", ()))
            and self._marks.keys().isdisjoint(doubt["without"])
            for doubt in self._facts.get("doubts", ())
        )


def _void_after(draw: Draw, regions: tuple[Enter, ...]) -> tuple[str, ...]:
    """The marks that make it harmless."""
    tags = (each.tag for each in draw.conditions if each.kind == "callback" and each.tag == "for-training")
    own = draw.row["void-after"] if draw.row else None
    return tuple(dict.fromkeys(filter(None, (own, *(region.says("void-after") for region in regions), *tags))))


def _may_precede(seed: Seed, draw: Draw) -> bool:
    """Not from another arm of the same test or another command, nor under other settings than those of the draw."""
    doubts = draw.doubts
    for own in seed.doubts:
        if own not in draw.conditions:
            is_opposed = any(
                (other.place == own.place and other.holds != own.holds) or other.tag == own.tag == "command"
                for other in doubts
            )
            is_alike = any(other.test == own.test and other.holds == own.holds for other in doubts)
            if (is_opposed and own.kind != "loop") or (
                own.kind == "other-settings" and not (is_alike or _may_hold(own))
            ):
                return False
    return True


def _may_hold(condition: Condition) -> bool:
    """A machine may well have a GPU or a variable that the run at hand lacks."""
    return not made_from(condition.test, "option", "switch", "exists")


def _seed_for(draw: Draw, seeds: list[Seed]) -> Seeding | None:
    """The best of those that may be the last before it."""
    found = []
    for seed in (each for each in reversed(seeds) if _may_precede(each, draw)):
        if seed.quality != "fresh":
            found.append(Seeding(seed.quality, seed.place, seed.number, seed.removes))
        if all(each in draw.conditions for each in seed.doubts):
            break
    return min(found, key=lambda each: BEST_FIRST.index(each.quality), default=None)


def _is_for_another_machine(draw: Draw) -> bool:
    tests = (each.test for each in draw.doubts if each.kind == "other-settings")
    return any(made_from(test, "machine") and not made_from(test, "option", "switch") for test in tests)


def _is_doubtful(draw: Draw) -> bool:
    return not draw.is_sure or any(each.kind == "namesake" or each.tag == "seeded" for each in draw.doubts)
