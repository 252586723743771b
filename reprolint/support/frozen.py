"""Frozen dataclasses that cost little to define.

`dataclass(frozen=True)` compiles six methods for each class as it is imported, which took two fifths of the audit of a
small repository. Here five of them are shared, and `__init__` is compiled when the first instance is made.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def frozen(cls: type[T], /) -> type[T]: ...
@overload
def frozen(*, slots: bool = True, eq: bool = True, guarded: bool = True) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, slots: bool = True, eq: bool = True, guarded: bool = True) -> Any:
    """As `dataclass(frozen=True, slots=True)`. A class with a `cached_property` needs `slots=False`.

    With `guarded=False` only the type checker refuses a change, and instances are made three times as fast.
    """
    if cls is None:
        return lambda later: _freeze(later, slots, eq, guarded)
    return _freeze(cls, slots, eq, guarded)


def _freeze(declared: type, slots: bool, eq: bool, guarded: bool) -> type:
    # Without a docstring, `dataclass` spends long on writing one.
    declared.__doc__ = declared.__doc__ or declared.__name__
    cls: Any = dataclass(declared, init=False, repr=False, eq=False, slots=slots)
    everything = _values([each.name for each in fields(cls)])
    compared = _values([each.name for each in fields(cls) if each.compare])

    def first_init(self: object, *arguments: object, **keywords: object) -> None:
        cls.__init__ = _compiled_init(cls, slots, guarded)
        cls.__init__(self, *arguments, **keywords)

    def equals(self: object, other: object) -> Any:
        return compared(self) == compared(other) if self.__class__ is other.__class__ else NotImplemented

    cls.__init__ = first_init
    if guarded:
        cls.__setattr__ = cls.__delattr__ = _refuse
    cls.__repr__ = _represent
    cls.__reduce__ = lambda self: (self.__class__, everything(self))
    if eq:
        cls.__eq__ = equals
        cls.__hash__ = lambda self: hash(compared(self))
    result: type = cls
    return result


def _values(names: list[str]) -> Callable[[object], tuple[Any, ...]]:
    if len(names) > 1:
        return attrgetter(*names)
    only = attrgetter(*names) if names else None
    return lambda instance: (only(instance),) if only else ()


def _compiled_init(cls: Any, slots: bool, guarded: bool) -> Any:
    scope: dict[str, Any] = {"_absent": MISSING}
    parameters, lines = ["self"], []
    for each in fields(cls):
        name = value = each.name
        scope[f"_default_{name}"], scope[f"_make_{name}"] = each.default, each.default_factory
        is_required = each.default is MISSING and each.default_factory is MISSING
        parameters.append(name if is_required else f"{name}=_default_{name}")
        if each.default_factory is not MISSING:
            value = f"_make_{name}() if {name} is _absent else {name}"
        if not guarded:
            lines.append(f"self.{name} = {value}")
        elif slots or hasattr(getattr(cls, name, None), "__set__"):
            scope[f"_set_{name}"] = getattr(cls, name).__set__
            lines.append(f"_set_{name}(self, {value})")
        else:
            lines.append(f"self.__dict__['{name}'] = {value}")
    lines += ["self.__post_init__()"] if hasattr(cls, "__post_init__") else []
    exec(f"def __init__({', '.join(parameters)}): {'; '.join(lines) or 'pass'}", scope)
    return scope["__init__"]


def _refuse(self: object, name: str, *_: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change {name} of a {type(self).__name__}")


def _represent(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
