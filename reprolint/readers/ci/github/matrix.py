"""Expands a job's matrix into its legs, and names them as GitHub does."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from msgspec import Struct

from reprolint.model.holes import HOLE
from reprolint.readers.ci.github.expressions import Context, Open, as_text, is_unknown, substitute, value_of
from reprolint.readers.documents import items
from reprolint.readers.tree import Tree

MOST_LEGS = 256
"""GitHub's own limit."""


class Leg(Struct, frozen=True):
    values: dict[str, Any]
    shown: tuple[str, ...] = ()
    """The values that GitHub puts after the job's name."""

    def display_name(self, written: str, context: Context) -> str:
        name = substitute(written, context)
        if not self.shown or ("${{" in written and "matrix" in written):
            return name
        return f"{name} ({', '.join(self.shown)})"


def plain(tree: Tree, context: Context) -> Any:
    if isinstance(tree.value, dict):
        return {key: plain(item, context) for key, item in tree.items()}
    if isinstance(tree.value, list):
        return [plain(item, context) for item in tree]
    if re.fullmatch(r"\d+\.\d*0", tree.text) and not tree.is_quoted:
        # A bare 1.0 is a number, which GitHub writes as 1.
        return as_text(float(tree.text))
    return {"true": True, "false": False}.get(tree.text, value_of(tree.text, context)) if tree else None


def legs(tree: Tree, context: Context) -> list[Leg]:
    if not tree:
        return [Leg({})]
    matrix = plain(tree, context)
    if not isinstance(matrix, dict) or is_unknown(matrix):
        return [Leg(Open(), (HOLE,))]
    axes = {key: items(values) for key, values in matrix.items() if key not in ("include", "exclude")}
    combinations = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()) if values)
    excluded = [entry for entry in items(matrix.get("exclude")) if isinstance(entry, dict)]
    found = [
        Leg(values, tuple(_flattened(values)))
        for values in islice(combinations, 4 * MOST_LEGS)
        if not any(_matches(entry, values) for entry in excluded)
    ]
    original = tuple(found)
    for entry in items(matrix.get("include"))[:MOST_LEGS]:
        if not isinstance(entry, dict):
            return [Leg(Open(), (HOLE,))]
        extended = [leg for leg in original if all(leg.values[key] == entry[key] for key in entry if key in axes)]
        for leg in extended:
            leg.values.update(entry)
        if not extended:
            found.append(Leg(dict(entry), tuple(_flattened(entry))))
    return found[:MOST_LEGS]


def _matches(pattern: Any, value: Any) -> bool:
    if isinstance(pattern, dict) and isinstance(value, dict):
        return all(_matches(item, value.get(key)) for key, item in pattern.items())
    return not is_unknown(value) and bool(pattern == value)


def _flattened(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _flattened(item)
    elif text := as_text(value):
        yield text
