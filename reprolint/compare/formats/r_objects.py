"""R's saved objects, as the trees that they are stored as. Nothing in them is run."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from rdata.parser import RObject, RObjectType, parse_data

from reprolint.compare.core.judge import Judge
from reprolint.compare.core.trees import keyed
from reprolint.compare.formats.times import Times
from reprolint.compare.formats.values import value_differences

_TIME_CLASSES = {"POSIXct", "Date", "dates", "yearmon", "yearqtr"}
# xts and S4 objects name the class of their numbers in attributes of their own.
_NAMING_A_CLASS = ("class", "tclass", ".S3Class")


def differences(old: Path, new: Path, judge: Judge) -> Iterator[str]:
    with warnings.catch_warnings(action="ignore"):
        was, now = (_plain(parse_data(path.read_bytes()).object, {}) for path in (old, new))
    return value_differences("", was, now, judge)


def _plain(item: Any, seen: dict[int, int]) -> Any:
    """An environment can hold itself, so one that comes again stands as its number."""
    if not isinstance(item, RObject):
        parts = vars(item).values() if hasattr(item, "__dataclass_fields__") else item
        is_several = isinstance(item, (list, tuple)) or parts is not item
        return [_plain(part, seen) for part in parts] if is_several else item
    kind = item.info.type
    if item.referenced_object is not None:
        return _plain(item.referenced_object, seen)
    if kind is RObjectType.ENV:
        if id(item) in seen:
            return f"environment {seen[id(item)]}"
        seen[id(item)] = len(seen)
    if kind is RObjectType.CHAR:
        return item.value and item.value.decode(errors="surrogateescape")
    value: Any = _pairs(item, seen) if kind is RObjectType.LIST else _plain(item.value, seen)
    attributes = _plain(item.attributes, seen) or {}
    if kind is RObjectType.VEC and isinstance(attributes, dict) and isinstance(names := attributes.get("names"), list):
        value = keyed(zip(map(str, names), value, strict=True))
    if kind is RObjectType.REAL:
        value = _doubles(value, _classes(attributes))
    if isinstance(attributes, dict) and "tsp" in attributes:
        # Where a time series starts and ends, in years.
        attributes["tsp"] = Times(attributes["tsp"])
    tag = None if kind is RObjectType.LIST else _plain(item.tag, seen)
    return {"values": value, "attributes": attributes, "tag": tag} if attributes or tag else value


def _classes(attributes: dict[str, Any]) -> set[str]:
    named = (attributes.get(name) for name in _NAMING_A_CLASS)
    return {str(each) for names in named if isinstance(names, list) for each in names}


def _doubles(values: Any, classes: set[str]) -> Any:
    bits = np.ascontiguousarray(values, "f8").view("i8")
    if "integer64" in classes:
        # bit64 and nanotime keep whole numbers in the bits of doubles.
        return bits
    # NA and NaN differ only in their bits.
    numbers = np.ma.masked_array(values, np.isnan(values) & (bits % 2**32 == 1954))
    return Times(numbers) if classes & _TIME_CLASSES else numbers


def _pairs(item: RObject, seen: dict[int, int]) -> dict[str, Any]:
    pairs = []
    while item.info.type is RObjectType.LIST:
        pairs.append((str(_plain(item.tag, seen)), _plain(item.value[0], seen)))
        item = item.value[1]
    return keyed([*pairs, *([] if item.info.type is RObjectType.NILVALUE else [("rest", _plain(item, seen))])])
