"""What the walk of a file notes beside the body: where each call stands, and what each name was given."""

from __future__ import annotations

from dataclasses import dataclass, field

from msgspec import Struct

from reprolint.facts.code import Call, Statement, Use, Value

_STRONGEST_FIRST: tuple[Use, ...] = ("required", "render", "conditional", "guarded", "type-only", "unevaluated")


def weakest(*uses: Use) -> Use:
    return max(uses, key=_STRONGEST_FIRST.index)


class Binding(Struct, frozen=True, eq=False):
    value: Value
    scope: Scope
    """Where the names in the value are looked up."""
    step: int
    conditional: bool = False
    each: bool = False


@dataclass(slots=True, eq=False)
class Scope:
    """The file, or one function."""

    parent: Scope | None = None
    function: str | None = None
    """The name that it is called by. None for the file and for an anonymous function."""
    prefix: str = ""
    """What comes before the names of the functions that it defines."""
    parameters: dict[str, Value | None] = field(default_factory=dict)
    body: list[Statement] = field(default_factory=list)
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    exits: list[Site] = field(default_factory=list)
    """Tests for a package, without which the function returns early."""


class Context(Struct, frozen=True):
    scope: Scope
    use: Use = "required"
    conditional: bool = False
    caught: bool = False
    tests: tuple[Value, ...] = ()
    """The conditions of the `if`s around it, and what was tried before an error handler."""
    guards: tuple[Value, ...] = ()


@dataclass(slots=True, eq=False)
class Site:
    call: Call
    context: Context
    step: int
    """Its place in the order of evaluation."""
    tested: bool = False
    """Its result decides an `if`."""
    demanded: bool = False
    """It tests for a package, and the code stops or installs when that is absent."""
    indirect: bool = False
    """Made by `lapply` or the like, so its arguments are values and never bare package names."""
