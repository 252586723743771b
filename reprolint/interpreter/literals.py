"""Literals. One that may be to blame for a path remembers its line."""

from functools import lru_cache

from reprolint.interpreter.values import Scalar, Source, Text, Unit, Value, derived_from
from reprolint.ir.nodes import Constant
from reprolint.ir.semantics import Semantics
from reprolint.model.location import Location
from reprolint.support.patterns import deferred

PLACEHOLDER = deferred(
    r"(?i)(?<![a-z])(path[\W_]?to|your[\W_]?(own[\W_]?)?(path|dir|folder|user|local|work|project|root|data|name|file)"
    r"|(insert|enter|put|add|type|specify|set)[\W_]+(\w+[\W_]+){0,4}(here|path|directory|folder)"
    r"|(path|directory|folder)[\W_]here|change[\W_]?(me|this)|x{3,}(?![a-z]))|^ +(/|$)"
    r"|^\s*(\.{3,}(?![$*+?])|[<\[][\w\s.-]+[>\]])"
    r"|^[*?]{3,}(/|$)"
)
_SUSPECT = deferred(r"""(?:cd\s+|\w+\s+)?["']?(?:/\w|~|[A-Za-z]:[\\/])|.*\\|.*["'](?:/\w|~|[A-Za-z]:/)""")
_ROOT = deferred(r"(?i)root|dir|path|folder|home|wd|base|proj|main")
_LONGEST_PATH = 400


def constant(node: Constant, unit: Unit, *, is_built: bool = False) -> Value:
    """One that `is_built` stands in code that was put together from other literals, which have the blame."""
    written = node.value
    if not isinstance(written, str):
        return Scalar(written)
    return blamed(written, unit.at(node.line)) if not is_built and is_suspect(written) else Text(written)


def blamed(written: str, place: Location) -> Text:
    return Text(written, sources=frozenset({Source("literal", written, place)}))


def is_suspect(written: str) -> bool:
    return len(written) < _LONGEST_PATH and _looks_like_a_root(written)


@lru_cache(4096)
def _looks_like_a_root(written: str) -> bool:
    return bool(_SUSPECT.match(written) or PLACEHOLDER.search(written))


def given_to(name: str, value: Value, place: Location, semantics: Semantics) -> Value:
    """A literal that the top of a script gives to a variable may be there to be changed by hand."""
    may_be_a_root = _ROOT.search(name) or name[:1] == semantics.global_prefix
    kind = "switch" if _is_switch(value, semantics) else "blank" if value == Text("") and may_be_a_root else ""
    return derived_from(value, frozenset({Source(kind, name, place)})) if kind else value


def _is_switch(value: Value, semantics: Semantics) -> bool:
    """Some languages write a flag as 0 or 1."""
    if type(value) is Scalar:
        return type(value.value) is bool or (value.value in (0, 1) and semantics.closed_scopes)
    return type(value) is Text and value.text in ("0", "1") and bool(semantics.macro_prefixes)
