"""JSON and TOML as plain values, with faults at their line, and ways to take a value whatever its type."""

import json
import re
from typing import Any

from reprolint.readers.text import line_at
from reprolint.support.errors import LimitError, MalformedError
from reprolint.support.patterns import deferred

_CONFLICT = deferred(r"^<{7} ", re.MULTILINE)


def read_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise _malformed(text, f"is not valid JSON: {error.msg.lower()}", error.lineno) from None
    except ValueError:
        raise MalformedError("is not valid JSON: a number is too long") from None
    except RecursionError:
        raise LimitError("is nested deeper than the limit for JSON") from None


def read_toml(text: str) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _malformed(text, f"is not valid TOML: {error.msg[:1].lower()}{error.msg[1:]}", error.lineno) from None
    except ValueError:
        raise MalformedError("is not valid TOML: a number is too long") from None
    except RecursionError:
        raise LimitError("is nested deeper than the limit for TOML") from None


def _malformed(text: str, message: str, line: int) -> MalformedError:
    if not text.strip():
        return MalformedError("is empty", 1)
    refuse_conflict(text)
    return MalformedError(message, line)


def refuse_conflict(text: str) -> None:
    if conflict := _CONFLICT.search(text):
        raise MalformedError("holds an unresolved merge conflict", line_at(text, conflict.start())) from None


def table(value: Any, *keys: str) -> dict[str, Any]:
    """The table under the keys, or an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    """A list, or a lone value as a list of one."""
    return value if isinstance(value, list) else [] if value is None else [value]


def string(value: Any) -> str:
    return value.strip() if isinstance(value, str) else ""
