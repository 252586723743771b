"""Whether a value matches a published one, worked out on the decimals as written."""

from __future__ import annotations

from decimal import Context, Decimal

from msgspec import Struct

from reprolint.records.document import Node

EXACT = Context(prec=4000)
"""Wide enough never to round a sum or product of numbers that a document can hold."""


class Tolerance(Struct, frozen=True):
    type: str
    """ "absolute" or "relative"."""
    value: Decimal

    def __str__(self) -> str:
        if self.type == "relative":
            return f"{EXACT.multiply(self.value, 100).normalize(EXACT):f}%"
        return str(self.value)

    def width(self, published: Decimal) -> Decimal:
        """The largest difference that matches."""
        return EXACT.multiply(self.value, published.copy_abs()) if self.type == "relative" else self.value


class Target(Struct, frozen=True):
    name: str
    published: Decimal
    tolerance: Tolerance

    def __str__(self) -> str:
        return f"{self.published} +/- {self.tolerance}"

    @property
    def width(self) -> Decimal:
        return self.tolerance.width(self.published)

    def difference(self, rerun: Decimal) -> Decimal:
        return EXACT.subtract(rerun, self.published)

    def matches(self, rerun: Decimal | None) -> bool:
        """A missing or non-finite value never does."""
        return rerun is not None and rerun.is_finite() and self.difference(rerun).copy_abs() <= self.width

    def matches_in_binary(self, rerun: Decimal) -> bool:
        """The answer of a runner that computes with floats, which can differ on the boundary."""
        published, value = float(self.published), float(self.tolerance.value)
        return abs(float(rerun) - published) <= (value * abs(published) if self.tolerance.type == "relative" else value)


def target_at(node: Node, name_key: str = "name") -> Target | None:
    """A manifest's target, a run's comparison or a plan's claim. None when a part of it is unsound."""
    name, published = node[name_key].text, node["published"].number
    kind, value = node["tolerance"]["type"].text, node["tolerance"]["value"].number
    if name is None or published is None or value is None or kind not in ("absolute", "relative"):
        return None
    return Target(name, published, Tolerance(kind, value))
