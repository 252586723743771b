"""The interpreter's paths and doubts, in the terms of this check."""

from reprolint.interpreter.events import Event, Path
from reprolint.model.holes import HOLE


def named(path: Path) -> str:
    """From the top of the repository where it surely lies there, and else as it is written."""
    if path.foreign:
        return path.foreign
    if path.inside is not None:
        return path.inside or "."
    return path.absolute if path.absolute.startswith("/tmp/") or HOLE in path.absolute else path.written


def uncalled_function(event: Event) -> str:
    """The name of the plain function that no run calls, if the event is of one."""
    return condition.tag if (condition := event.under("uncalled")) else ""
