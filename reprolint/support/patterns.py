"""Regular expressions: compiled when first used, since an audit uses few of those it defines, and made from globs."""

import re
from typing import Any, AnyStr, cast

MOST_WILDCARDS = 6
"""A stranger's glob with more stars could take very long to match."""

_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class _Deferred:
    def __init__(self, source: Any, flags: int) -> None:
        self._arguments = source, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        # Kept on the instance, so that this is asked only once for each name.
        self.__dict__[name] = member = getattr(re.compile(*self._arguments), name)
        return member


def deferred(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`, for a constant of a module. Call its methods: the functions of `re` do not take it."""
    return cast("re.Pattern[AnyStr]", _Deferred(source, flags))


def glob_expression(glob: str, *, classes: bool = False) -> str:
    """`*` and `?` stop at a slash, and `**` does not. With `classes`, `[a-c]` is one of those characters."""
    parts = re.findall(r"\*\*/?|\[\^?[\w-]+\]|." if classes else r"\*\*/?|.", glob, re.DOTALL)
    return "".join(_WILDCARDS.get(part) or _class_or_text(part) for part in parts)


def _class_or_text(part: str) -> str:
    try:
        return re.compile(part).pattern if len(part) > 2 else re.escape(part)
    except re.error:
        return re.escape(part)
