"""The recipes of a justfile."""

import re

from msgspec import Struct

from reprolint.readers.text import decode

_HEAD = re.compile(r"""@?([\w-]+)((?:\s+[$+*]*[\w-]+(?:=(?:"[^"]*"|'[^']*'|[^\s:]+))?)*)\s*:(?!=)([^#]*)""")
_PARAMETER = re.compile(r"""([\w-]+)(?:=("[^"]*"|'[^']*'|\S+))?""")
_ASSIGNMENT = re.compile(r"(export\s+|alias\s+|set\s+)?([\w-]+)\s*:=\s*(.*?)\s*$")
_HARMLESS = re.compile(r"\[(private|doc|group|linux|unix|no-exit-message|default)\b")


class Recipe(Struct):
    parameters: list[tuple[str, str]]
    """Each with the expression of its default, or ""."""
    needs: str
    """As written after the colon."""
    lines: list[tuple[int, str]]
    is_plain: bool
    """No attribute changes where, whether or by what it is run."""


class Justfile(Struct):
    recipes: dict[str, Recipe]
    variables: dict[str, str]
    """Their expressions."""
    exported: list[str]
    settings: dict[str, str]


def read(_: str, data: bytes) -> Justfile:
    found, recipe, is_plain, goes_on = Justfile({}, {}, [], {}), None, True, False
    for number, line in enumerate(decode(data).splitlines(), 1):
        if recipe and line[:1] in (" ", "\t"):
            start, text = recipe.lines.pop() if goes_on else (number, "")
            recipe.lines.append((start, text + line.strip().removesuffix("\\")))
            goes_on = line.endswith("\\")
        elif line.startswith("["):
            is_plain = is_plain and bool(_HARMLESS.match(line))
        elif assignment := _ASSIGNMENT.match(line):
            _assign(found, (assignment[1] or "").strip(), assignment[2], assignment[3])
        elif head := _HEAD.match(line):
            recipe = Recipe(_PARAMETER.findall(head[2]), head[3].strip(), [], is_plain)
            found.recipes.setdefault(head[1], recipe)
            is_plain, goes_on = True, False
    return found


def _assign(found: Justfile, word: str, name: str, expression: str) -> None:
    if word == "alias":
        found.settings[f"alias {name}"] = expression
    else:
        (found.settings if word == "set" else found.variables)[name] = expression
        found.exported += [name] * (word == "export")
