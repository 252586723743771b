"""The values of a Nix expression, as far as they can be known without nixpkgs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from reprolint.facts.profiles import Source
from reprolint.model.location import Location
from reprolint.support.structs import compared_without

Value = Any
"""One of the classes below, a list of `Lazy`, a boolean, a number or None."""

SYSTEM = "x86_64-linux"
"""The platform that conditions are decided for."""


class Lazy:
    def __init__(self, compute: Callable[[], Value]) -> None:
        self._compute: Callable[[], Value] | None = compute
        # What a value that depends on itself comes to.
        self._value: Value = Unknown()

    def __call__(self) -> Value:
        if compute := self._compute:
            self._compute = None
            self._value = compute()
        return self._value


def known(value: Value) -> Lazy:
    return Lazy(lambda: value)


class Unknown(Struct, frozen=True):
    location: Location | None = None
    parts: tuple[Lazy, ...] = ()
    """What it is made from."""


@compared_without("location", "parts")
class Text(Struct, frozen=True):
    text: str
    location: Location | None = None
    parts: tuple[Lazy, ...] = ()
    """The packages whose paths stand in it."""


class Path(Struct, frozen=True):
    path: str
    """In the repository."""


class Attrs(Struct, frozen=True, eq=False):
    items: dict[str, Lazy]
    rest: Value = None
    """What supplies any other name, as `pkgs` does in `pkgs // { ... }`."""

    def get(self, *names: str) -> Value:
        value: Value = self
        for name in names:
            value = value.items[name]() if isinstance(value, Attrs) and name in value.items else None
        return value

    def text(self, *names: str) -> str:
        """The first of these attributes that is a text."""
        return next((value.text for name in names if isinstance(value := self.get(name), Text)), "")


class Function(Struct, frozen=True, eq=False):
    call: Callable[[Lazy, Location], Value]
    formals: tuple[tuple[str, bool], ...] = ()
    """(name, whether it has a default)."""


class Outside(Struct, frozen=True, eq=False):
    """Something in a tree that is fetched: `pkgs`, `pkgs.rPackages.dplyr`, `flake-utils.lib`."""

    source: Source | None
    """None for `builtins`."""
    location: Location
    names: tuple[str, ...] = ()
    added: tuple[Lazy, ...] = ()
    """The packages that it is wrapped with."""
    overlay: Lazy | None = None
    altered_by: tuple[Lazy, ...] = ()
    """Overlays and overrides, whose sources count though they list no package."""


class Derivation(Struct, frozen=True, eq=False):
    builder: Outside
    attrs: Attrs
    location: Location


def attrs_of(**values: Value) -> Attrs:
    return Attrs({name: known(value) for name, value in values.items()})


def unknown(location: Location, parts: Iterable[Value]) -> Unknown:
    return Unknown(location, tuple(part if isinstance(part, Lazy) else known(part) for part in parts))


def from_plain(plain: object, location: Location) -> Value:
    if isinstance(plain, dict):
        return Attrs({name: known(from_plain(value, location)) for name, value in plain.items()})
    if isinstance(plain, list):
        return [known(from_plain(value, location)) for value in plain]
    return Text(plain, location) if isinstance(plain, str) else plain


def merged(left: Value, right: Value, location: Location, deep: bool = False) -> Value:
    """`left // right`."""
    if isinstance(left, Attrs) and isinstance(right, Attrs):
        items = left.items | right.items
        for name in left.items.keys() & right.items.keys() if deep else ():
            items[name] = merged_later(left.items[name], right.items[name], location)
        return Attrs(items, right.rest or left.rest)
    if isinstance(right, Attrs) and isinstance(left, Outside | Unknown):
        return Attrs(right.items, left)
    if isinstance(left, Attrs) and isinstance(right, Outside | Unknown):
        return Attrs(left.items, right)
    return right if deep else left if isinstance(left, Derivation) else unknown(location, (left, right))


def merged_later(left: Lazy, right: Lazy, location: Location) -> Lazy:
    """As in `a.b = 1; a.c = 2;`."""
    return Lazy(lambda: merged(left(), right(), location, deep=True))
