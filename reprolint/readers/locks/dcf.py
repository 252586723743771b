"""R's control files, and the way that R lists dependencies in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reprolint.support.errors import MalformedError

_FIELD = re.compile(r"([^\s:]+):(.*)")
_DEPENDENCY = re.compile(r"\s*([A-Za-z][\w.]*)\s*(?:\(([^)]*)\))?")
_EXACT = re.compile(r"\d+(?:[.-]\d+)*")


@dataclass(slots=True)
class Field:
    value: str
    """With the line breaks of a folded field."""
    line: int


def records(text: str) -> list[dict[str, Field]]:
    found: list[dict[str, Field]] = [{}]
    field = None
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            found.append({})
            field = None
        elif field and line[0] in " \t#":
            field.value += "\n" + ("" if line[0] == "#" else line)
        elif opening := _FIELD.match(line):
            field = found[-1][opening[1]] = Field(opening[2].strip(), number)
        elif line.startswith("<<<<<<<"):
            raise MalformedError("holds an unresolved merge conflict", number)
        elif line[0] != "#":
            raise MalformedError('has a line that is not of the form "Field: value"', number)
    return [record for record in found if record]


def dependencies(text: str) -> Iterator[tuple[str, str, int]]:
    """(name, constraint, lines below the first) for each package in a list like `R (>= 4.1), rlang (>= 1.0)`."""
    below = 0
    for part in text.split(","):
        if (match := _DEPENDENCY.match(part)) and match[1] != "R":
            yield match[1], " ".join((match[2] or "").split()), below + part.count("\n", 0, match.start(1))
        below += part.count("\n")


def exact_version(text: str) -> str | None:
    return text if _EXACT.fullmatch(text) else None
