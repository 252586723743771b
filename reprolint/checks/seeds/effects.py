"""What a piece of code does to the random streams, whatever state it finds them in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from reprolint.model.location import Location

Quality = Literal["fixed", "unknown", "none", "clock"]
EVERY_STREAM = "*"
UNKNOWN_FILE = "unknown-file"
"""The mark of a program that runs a file whose name cannot be worked out."""
TOO_DEEP = "too-deep"
"""The mark of a program whose calls go deeper than they are followed."""


class Seed(Struct, frozen=True):
    quality: Quality
    place: Location

    @property
    def is_bad(self) -> bool:
        return self.quality in ("none", "clock")


class Draw(Struct, frozen=True):
    stream: str
    place: Location
    function: str
    argument: str = ""
    """The argument by which the call takes a seed of its own."""
    later: bool = False
    """It is only prepared here, as by building an estimator, so a seed further on may still be in time."""
    doubtful: bool = False
    """The call that leads to it could not be followed for certain."""
    void_after: str = ""
    """The mark that makes it harmless, as loading a checkpoint does for initial weights."""


class Hazard(Struct, frozen=True):
    """Workers that draw from streams which the program's seed does not reach."""

    place: Location
    function: str
    draw: Location
    mended_by: str
    remedy: str


class Effects(Struct):
    """Only the first of each kind is kept, so the size does not grow with the code that is summarised."""

    open: dict[tuple[str, bool, bool, str], Draw] = field(default_factory=dict)
    """Draws that rely on a seed from earlier code."""
    settled: dict[tuple[str, Seed, bool, str], Draw] = field(default_factory=dict)
    """Draws whose seed is known."""
    seeds: dict[str, Seed] = field(default_factory=dict)
    """What each stream is left with."""
    clocks: dict[str, Seed] = field(default_factory=dict)
    """Seeds from the clock that are set on some paths only."""
    marks: dict[str, Location] = field(default_factory=dict)
    hazards: dict[Location, Hazard] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.open or self.settled or self.seeds or self.marks or self.hazards or self.clocks)

    def seed_of(self, stream: str) -> Seed | None:
        return self.seeds.get(stream) or self.seeds.get(EVERY_STREAM)

    def draw(self, draw: Draw, seed: Seed | None = None) -> Effects:
        if seed := seed or self.seed_of(draw.stream):
            self.settled.setdefault((draw.stream, seed, draw.doubtful, draw.void_after), draw)
        else:
            self.open.setdefault((draw.stream, draw.later, draw.doubtful, draw.void_after), draw)
        return self

    def then(self, other: Effects, certain: bool = True) -> Effects:
        """Add what runs next. A good seed counts even if it may be skipped; a bad one then undoes nothing."""
        for draw in other.open.values():
            self.draw(draw)
        if other.settled:
            self.settled = other.settled | self.settled
        for stream, seed in other.seeds.items():
            if seed.quality == "fixed" or (certain and seed.is_bad):
                self.seeds[stream] = seed
            elif seed.quality == "clock":
                self.clocks.setdefault(stream, seed)
            elif seed.quality == "unknown":
                self.seeds.setdefault(stream, seed)
        self.clocks = other.clocks | self.clocks
        self.marks = other.marks | self.marks
        self.hazards.update(other.hazards)
        return self

    def postponed(self) -> Effects:
        """As the effects of a function that is handed over, to be called at a time that we cannot see."""
        effects = self._with(replace(draw, later=True) for draw in self.open.values())
        effects.seeds = {key: Seed("unknown", seed.place) for key, seed in self.seeds.items() if not seed.is_bad}
        return effects

    def doubted(self) -> Effects:
        """As the effects of a function that may or may not be the one called."""
        effects = self.postponed()
        draws, effects.open, effects.settled, effects.hazards = effects.open, {}, {}, {}
        for (_, seed, _, _), draw in self.settled.items():
            effects.draw(replace(draw, doubtful=True), seed)
        for draw in draws.values():
            effects.open[draw.stream, True, True, draw.void_after] = replace(draw, doubtful=True)
        return effects

    def voided_by(self, mark: str) -> Effects:
        return self._with(replace(draw, void_after=mark) for draw in self.open.values())

    def _with(self, draws: Iterable[Draw]) -> Effects:
        effects = Effects({}, dict(self.settled), {}, dict(self.clocks), dict(self.marks), dict(self.hazards))
        for draw in draws:
            effects.draw(draw)
        return effects
