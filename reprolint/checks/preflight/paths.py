"""The run's paths, as a message gives them."""

from reprolint.commands.paths import CHECKOUT
from reprolint.model.holes import HOLE

_LONGEST = 70


def shown(path: str) -> str:
    """From the top of the repository."""
    return path.removeprefix(f"{CHECKOUT}/").removeprefix(CHECKOUT).replace(HOLE, "*") or "."


def shortened(path: str) -> str:
    """Its root and its name tell the most."""
    text, half = shown(path), _LONGEST // 2
    return text if len(text) <= _LONGEST else f"{text[: half - 1]}…{text[-half:]}"
