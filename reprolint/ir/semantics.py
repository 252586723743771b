"""Where languages differ in what the same IR means. The interpreter asks these, and never a language's name."""

from collections.abc import Callable

from msgspec import Struct

from reprolint.ir.nodes import Block, Unlowered

Spell = Callable[[bool | float], str | None]
"""How a truth or a fraction stands in a text. None where it is as in every language, or cannot be told."""


def as_digit(value: bool | float) -> str | None:
    return str(int(value)) if type(value) is bool else None


class Semantics(Struct, frozen=True, eq=False):
    lower: Callable[[Unlowered], Block]
    """For the bodies that its reader leaves as text, and for code that a program builds."""
    first_index: int = 0
    spell: Spell = as_digit
    counts_down: bool = False
    """A range with no step goes down if its end is below its start."""
    has_modules: bool = False
    """Each imported file has global variables of its own. Otherwise a process has one set."""
    global_prefix: str = ""
    """Names that start with this are global."""
    macro_prefixes: tuple[str, ...] = ()
    """A variable with such a name is an empty text until it is set."""
    closed_scopes: bool = False
    """From the scopes around it, a function sees only functions and global names."""
    functions_apart: bool = False
    """A call looks past variables of its name that are not functions."""
    overloads: bool = False
    """A second function of one name stands beside the first."""
    lazy_arguments: bool = False
    """A function may take an argument as code, so a name in one need not be a variable."""
    partial_keywords: bool = False
    """A keyword may be the start of a parameter's name."""
    members_are_entries: bool = False
    """A member and a text in brackets name the same entry. A member may be shortened, and an absent one is null."""
    late_defaults: bool = False
    """A default is evaluated at each call, in the function's own scope."""
    vectorised: bool = False
    """Operators and functions on text apply to each item of a sequence, and a single value is a sequence of one."""
    keeps_floats: bool = False
    """A fraction that comes out whole is still written with its point."""
    counts_entries: bool = False
    """A number chooses a mapping's entry by its position, and is no key."""
    iterates_keys: bool = False
    """A loop over a mapping takes its keys, and not its values."""
    iterates_pairs: bool = False
    """A loop over a mapping that can be changed takes each key with its value. One over any other may."""
    brackets_call: bool = False
    """Calling a sequence indexes it, and a function's bare name calls it."""
    joins_texts: str = ""
    """The operator that puts two texts together."""
    function_suffix: str = ""
    """A name that nothing defines may be a file with this suffix, in the working folder or on the search path."""
    member_sign: str = "."
    """What stands between a library's object and its member in a table."""
    catch_all: tuple[str, ...] = ()
    """The kinds of error that stand for every kind."""
