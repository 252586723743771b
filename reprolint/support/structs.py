"""Class decorators for the two things that a msgspec `Struct` cannot say of a field."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

S = TypeVar("S", bound=Struct)


def shown_without(*names: str) -> Callable[[type[S]], type[S]]:
    """Keeps fields out of the repr, and so out of tracebacks and logs."""

    def decorate(cls: Any) -> Any:
        shown = _others(cls, names)
        cls.__rich_repr__ = lambda self: [(name, getattr(self, name)) for name in shown]
        cls.__repr__ = lambda self: f"{cls.__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"
        return cls

    return decorate


def compared_without(*names: str) -> Callable[[type[S]], type[S]]:
    """Keeps fields out of equality and the hash."""

    def decorate(cls: Any) -> Any:
        compared = attrgetter(*_others(cls, names))
        cls.__eq__ = lambda self, other: type(self) is type(other) and compared(self) == compared(other)
        cls.__ne__ = object.__ne__
        cls.__hash__ = lambda self: hash(compared(self))
        return cls

    return decorate


def _others(cls: type[Struct], names: tuple[str, ...]) -> list[str]:
    if unknown := set(names).difference(cls.__struct_fields__):
        raise TypeError(f"{cls.__name__} has no field {min(unknown)}")
    return [name for name in cls.__struct_fields__ if name not in names]
