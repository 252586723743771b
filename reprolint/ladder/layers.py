"""One status for each layer, from what several checks say of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.model.results import Layer
from reprolint.model.terms import LAYERS, rank

_WORST_FIRST = ("exposed", "partial", "unknown", "pinned", "inert")
_MOST_EVIDENCE = 20


def merged_layers(said: Sequence[Layer], level: str) -> tuple[Layer, ...]:
    layers = (_worst(id, [layer for layer in said if layer.id == id]) for id in LAYERS)
    return tuple(map(_in_a_pinned_environment, layers) if rank(level) >= rank("L2") else layers)


def _in_a_pinned_environment(layer: Layer) -> Layer:
    if (layer.id, layer.status) != ("session", "exposed"):
        return layer
    return replace(layer, status="partial", reason=f"{layer.reason}; the pinned environment fixes only its default")


def _worst(id: str, said: list[Layer]) -> Layer:
    if not said:
        return Layer(id, "unknown", "could not be judged")
    status = min((layer.status for layer in said), key=_WORST_FIRST.index)
    worst = [layer for layer in said if layer.status == status]
    evidence = dict.fromkeys(place for layer in worst for place in layer.evidence)
    return Layer(
        id, status, "; ".join(dict.fromkeys(layer.reason for layer in worst)), tuple(evidence)[:_MOST_EVIDENCE]
    )
