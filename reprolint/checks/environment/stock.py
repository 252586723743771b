"""Look-ups in rules/libraries/images.yaml."""

import re
from fnmatch import fnmatchcase
from typing import Any

from msgspec import Struct

from reprolint.facts.environments import ImageName
from reprolint.facts.images import parse_reference
from reprolint.support.resources import library_table


class Stock(Struct, frozen=True):
    """A general public image, which holds no study's lock."""

    languages: tuple[str, ...]
    version: str | None
    """Of the first language, as the tag gives it."""


def known(section: str) -> Any:
    return library_table("images.yaml")[section]


def stock_of(image: ImageName) -> Stock | None:
    reference = parse_reference(image.resolved)
    if reference is None:
        return None
    for entry in known("stock"):
        if any(fnmatchcase(reference.path, pattern) for pattern in entry["names"]):
            version = re.search(entry["version"], reference.tag or "") if "version" in entry else None
            return Stock(tuple(entry["languages"]), version[1] if version else None)
    return None


def is_server(image: ImageName) -> bool:
    reference = parse_reference(image.resolved)
    return reference is not None and any(fnmatchcase(reference.path, pattern) for pattern in known("servers"))


def is_lock_tool(package: str | None) -> bool:
    return (package or "").lower().replace("_", "-") in known("lock_tools")
