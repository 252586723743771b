"""Where languages differ in what the same IR means. The interpreter asks these, and never a language's name."""

from collections.abc import Callable

from msgspec import Struct

from reprolint.ir.nodes import Block, Unlowered


class Semantics(Struct, frozen=True, eq=False):
    lower_body: Callable[[Unlowered], Block] | None = None
    """Needed by a language whose reader leaves bodies unlowered."""
    first_index: int = 0
    has_modules: bool = False
    """Each imported file has global variables of its own. Otherwise a process has one set."""
    global_prefix: str = ""
    """Names that start with this are global, and no other name is seen outside its own scope, as in Stata."""
    unset_is_empty: bool = False
    """A variable that nothing has set is an empty text."""
    functions_see_globals: bool = True
    functions_apart: bool = False
    """A call looks past variables of its name that are not functions."""
    lazy_arguments: bool = False
    """A function may take an argument as code, so a name in one need not be a variable."""
    partial_keywords: bool = False
    """A keyword may be the start of a parameter's name."""
    late_defaults: bool = False
    """A default is evaluated at each call, in the function's own scope."""
    vectorised: bool = False
    """Operators and functions on text apply to each item of a sequence, and a single value is a sequence of one."""
    iterates_keys: bool = False
    """A loop over a mapping takes its keys, and not its values."""
    brackets_call: bool = False
    """Calling a sequence indexes it, and a function's bare name calls it."""
    function_suffix: str = ""
    """A name that nothing defines may be a file with this suffix, in the working folder or on the search path."""
    qualifier: str = "."
    """What stands between a package and a name in it."""
    bare_names_fit: bool = False
    """A row that names a function without its package also fits the function with one."""
    imports_beside_script: bool = False
    """The folder of the script that was started is on the search path."""
    catch_all: tuple[str, ...] = ()
    """The kinds of error that stand for every kind."""
