"""Nested values, such as those of JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from reprolint.compare.core.judge import Judge, changed
from reprolint.compare.core.stamps import IGNORED


class _Numeral(str):
    """A number of a JSON document, as it is written."""


def tree_differences(
    place: str, old: Any, new: Any, in_leaves: Callable[[str, Any, Any], Iterator[str]]
) -> Iterator[str]:
    """Goes through lists and dictionaries, and leaves all else to `in_leaves`."""
    if isinstance(old, list) and isinstance(new, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield from in_leaves(place, old, new)
        return
    for key in {**old, **new}:
        if key in old and key in new:
            yield from tree_differences(f"{place}/{key}", old[key], new[key], in_leaves)
        else:
            yield f"{place}/{key} is {'missing' if key in old else 'new'}"


def json_differences(old: str, new: str, judge: Judge) -> Iterator[str]:
    """Raises ValueError and RecursionError."""

    def in_leaves(place: str, was: Any, now: Any) -> Iterator[str]:
        if type(was) is type(now) and (judge.same_numeral(was, now) if isinstance(was, _Numeral) else was == now):
            return
        # Whatever the layout, a value is ignored as the line that it would have to itself.
        if all(judge.ignores(f'"{place.rpartition("/")[2]}": {_as_json(side)}') for side in (was, now)):
            judge.passed_over[IGNORED] += 1
        elif type(was) is type(now):
            yield changed(place or "/", was, now)
        else:
            yield changed(place or "/", _as_json(was), _as_json(now))

    return tree_differences("", _parsed(old), _parsed(new), in_leaves)


def _parsed(text: str) -> Any:
    return json.loads(text, parse_float=_Numeral, parse_int=_Numeral, parse_constant=_Constant, object_pairs_hook=keyed)


class _Constant(str):
    """NaN or an infinity."""


def keyed(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A key that comes again hides no value."""
    members: dict[str, Any] = {}
    for at, (key, value) in enumerate(pairs, 1):
        while key in members:
            key = f"{key} ({at})"
        members[key] = value
    return members


def _as_json(value: Any) -> str:
    if isinstance(value, (list, dict)):
        return "[...]" if isinstance(value, list) else "{...}"
    return value if isinstance(value, (_Numeral, _Constant)) else json.dumps(value, ensure_ascii=False)
