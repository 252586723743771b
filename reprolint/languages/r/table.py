"""Look-ups in rules/libraries/r-functions.yaml."""

from collections.abc import Collection
from functools import cache
from typing import Any

from reprolint.support.resources import library_table

Entry = dict[str, Any]


def section(name: str) -> Any:
    return library_table("r-functions.yaml")[name]


@cache
def _index(name: str) -> dict[str, Entry]:
    index: dict[str, Entry] = {}
    listed = section(name)
    for function, entry in (listed if isinstance(listed, dict) else dict.fromkeys(listed)).items():
        index[function] = entry = entry or {}
        bare = function.rpartition("::")[2]
        for package in entry.get("also", ()):
            index[f"{package}::{bare}"] = entry
        if not entry.get("qualified"):
            index.setdefault(bare, entry)
    return index


@cache
def _common_names(name: str) -> dict[str, list[tuple[str, Entry]]]:
    """The bare names that count only once their package is attached."""
    found: dict[str, list[tuple[str, Entry]]] = {}
    for function, entry in _index(name).items():
        if entry.get("qualified") == "unless-attached":
            package, _, bare = function.partition("::")
            found.setdefault(bare, []).append((package, entry))
    return found


def entry_for(name: str, function: str, attached: Collection[str] = ()) -> Entry | None:
    """What a section says of a function, called with or without its package."""
    for package, entry in _common_names(name).get(function, ()):
        if package in attached and entry.get("masked-by") not in attached:
            return entry
    return _index(name).get(function)


def lists(name: str, function: str) -> bool:
    return function in _index(name)
