"""`$NAME` and `${NAME:-default}` as Docker's builder and Compose substitute them."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase

from reprolint.facts.environments import ImageName
from reprolint.model.location import Location
from reprolint.support.errors import LimitError

MAX_LENGTH = 100_000

_PLAIN = re.compile(r"\$([A-Za-z_]\w*)")
_BRACED = re.compile(r"(\w+)(:?[-+?]|##?|%%?|//?|)(.*)", re.DOTALL)


def substitute(text: str, variables: Mapping[str, str]) -> str:
    """A variable with no value stays as `${NAME}`, so that nothing is made up in its place."""
    result, start = "", 0
    while (dollar := text.find("$", start)) >= 0:
        value, end = variable_at(text, dollar, variables)
        result = bounded(result + text[start:dollar] + value)
        start = end
    return result + text[start:]


def bounded(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise LimitError(f"has variables that expand past the limit of {MAX_LENGTH:,} characters")
    return text


def image_name(written: str, substituted: str, location: Location) -> ImageName:
    return ImageName(written, location, substituted if substituted and "$" not in substituted else None)


def variable_at(text: str, start: int, variables: Mapping[str, str]) -> tuple[str, int]:
    """The value of what begins with the `$` at `start`, and where it ends."""
    if text.startswith("$$", start):
        return "$", start + 2
    if plain := _PLAIN.match(text, start):
        return variables.get(plain[1], f"${{{plain[1]}}}"), plain.end()
    if not text.startswith("${", start):
        return "$", start + 1
    depth = 0
    for end in range(start + 1, len(text)):
        depth += {"{": 1, "}": -1}.get(text[end], 0)
        if not depth:
            braced = _BRACED.fullmatch(text, start + 2, end)
            return _modified(braced[1], braced[2], braced[3], variables) if braced else text[start : end + 1], end + 1
    return text[start:], len(text)


def _modified(name: str, operator: str, word: str, variables: Mapping[str, str]) -> str:
    value = variables.get(name)
    is_set = bool(value) if operator.startswith(":") else value is not None
    word = substitute(word, variables).strip("\"'")
    if operator.endswith("+"):
        return word if is_set else ""
    if operator.endswith("-") and not is_set:
        return word
    if value is None:
        return f"${{{name}}}"
    if operator.startswith("/"):
        old, _, new = word.partition("/")
        return value.replace(old, new, -1 if operator == "//" else 1)
    return _trimmed(value, operator, word) if operator.startswith(("#", "%")) else value


def _trimmed(value: str, operator: str, pattern: str) -> str:
    cuts = range(len(value) + 1)
    for cut in reversed(cuts) if operator in ("##", "%") else cuts:
        removed, kept = (value[:cut], value[cut:]) if operator[0] == "#" else (value[cut:], value[:cut])
        if fnmatchcase(removed, pattern):
            return kept
    return value
