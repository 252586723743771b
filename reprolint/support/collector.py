"""An audit builds many objects and frees few, so Python's search for cycles among them is mostly wasted."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 1_000_000
"""Between two searches. Python's own figure is a few hundred or thousand."""


@contextmanager
def few_collections() -> Iterator[None]:
    usual, *older = gc.get_threshold()
    if not 0 < usual < _NEW_OBJECTS:
        yield
        return
    gc.set_threshold(_NEW_OBJECTS, *older)
    try:
        yield
    finally:
        gc.set_threshold(usual, *older)


@contextmanager
def whole_process() -> Iterator[None]:
    """Around all that a process does. What is left at the end is not freed object by object."""
    with few_collections():
        try:
            yield
        finally:
            gc.freeze()
