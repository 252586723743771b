"""Whether a seed reaches each random stream before the analysis draws from it."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.randomness import Randomness, Use, randomness
from reprolint.model.location import Location
from reprolint.model.results import Finding, Layer, Result, Stream
from reprolint.model.terms import language_name
from reprolint.model.wording import called, counted, listed
from reprolint.project import Project


def check(project: Project) -> Iterator[Result]:
    found = randomness(project)
    streams = (Stream(use.name, use.status, use.draw.place, _seed_place(use)) for use in found.uses)
    yield from sorted(dict.fromkeys(streams), key=lambda stream: stream.draw.order)
    by_draw: dict[tuple[Location, str], list[Use]] = defaultdict(list)
    for use in found.uses:
        if use.status == "unseeded":
            by_draw[use.draw.place, use.name].append(use)
    unseeded = [_unseeded(uses) for uses in by_draw.values()]
    yield from unseeded
    yield _code_layer(project, found, unseeded)
    for finding in _nondeterminism(found):
        yield finding
        yield Layer("nondeterminism", "exposed", finding.entry.title.replace("A ", "a ", 1), _places([finding]))


def _seed_place(use: Use) -> Location | None:
    return use.seed.place if use.seed and use.status == "seeded" else None


def _places(findings: list[Finding]) -> tuple[Location, ...]:
    return tuple(finding.location for finding in findings if finding.location)


def _unseeded(uses: list[Use]) -> Finding:
    """One finding for a draw, however many programs reach it."""
    use = uses[0]
    draw, seed = use.draw, use.seed
    programs = list(dict.fromkeys(other.program.path for other in uses))
    message = f"{called(draw.function, use.program.language)} draws from {use.name}"
    if seed and seed.removes:
        message += f", whose seed is removed at {seed.place}"
        remedy = "Set the seed after that line."
    elif seed:
        where = "" if seed.place == draw.place else f" at {seed.place}"
        message += f", whose seed is {'different in each run' if seed.quality == 'clock' else 'left empty'}{where}"
        remedy = f"Give the call at {seed.place} a fixed number as its seed, or a setting whose default is one."
        is_in_a_function = seed.place.path == draw.place.path and any(each.endswith("()") for each in draw.purposes)
        if draw.row is None and is_in_a_function:
            remedy += " If that line runs more than once, make the generator once and pass it in."
    elif use.statement:
        message += " before any seed is set"
        remedy = f"Put `{use.statement}` at the top of {listed(programs, 3)}"
        if use.late_seed:
            remedy = f"Move the seed at {use.late_seed} ahead of this draw"
        remedy += f", or pass `{use.argument}` a fixed number." if use.argument else "."
    else:
        message += ", which is given no seed"
        remedy = use.advice or f"Pass `{use.argument or 'seed'}` a fixed number. No global seed reaches this call."
    if programs != [draw.place.path]:
        message += f", when {listed(programs, 2, 'or')} is run"
    related = [seed.place] if seed and seed.place != draw.place else [use.late_seed] if use.late_seed else []
    finding = Finding("unseeded-rng", message, draw.place, remedy, use.name, use.program.language, tuple(related))
    return replace(finding, is_minor=all(each.is_aside for each in uses))


def _nondeterminism(found: Randomness) -> Iterator[Finding]:
    """One finding for a line. What the run itself does there is sorted last, and so is kept."""
    clocks = {
        use.seed.place: use
        for use in sorted(found.uses, key=lambda each: not each.is_aside)
        if use.status == "unseeded" and use.seed and use.seed.quality == "clock"
    }
    for place, use in clocks.items():
        message = f"the seed of {use.name} differs from run to run"
        yield Finding("clock-seed", message, place, subject=use.name, related=(use.draw.place,), is_minor=use.is_aside)
    for hazard in {each.place: each for each in sorted(found.hazards, key=lambda each: not each.is_aside)}.values():
        message = f"{called(hazard.function)} draws random numbers in workers that the program's seed does not reach"
        finding = Finding("parallel-rng", message, hazard.place, hazard.remedy, hazard.function, related=(hazard.draw,))
        yield replace(finding, is_minor=hazard.is_aside)


def _code_layer(project: Project, found: Randomness, unseeded: list[Finding]) -> Layer:
    if draws := tuple(dict.fromkeys([*_places(unseeded), *(hazard.draw for hazard in found.hazards)])):
        return Layer("code", "exposed", f"no seed reaches {counted(len(draws), 'random draw')}", draws)
    if doubts := dict.fromkeys([*(use.draw.place for use in found.uses if use.status == "unknown"), *found.unfollowed]):
        reason = f"whether a seed is set could not be followed in {counted(len(doubts), 'place')}"
        return Layer("code", "unknown", reason, tuple(doubts))
    analysis = codebase(project).analysis
    if unread := {program.language for program in analysis if not program.analysed}:
        return Layer("code", "unknown", f"seeds are not followed in {listed(map(language_name, sorted(unread)))} code")
    if seeds := dict.fromkeys(use.seed.place for use in found.uses if use.seed):
        return Layer("code", "pinned", "each random stream is seeded before it is drawn from", tuple(seeds))
    return Layer("code", "pinned", "no program was seen to draw random numbers")
