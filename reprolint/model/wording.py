"""Small pieces of English that messages share."""

from collections.abc import Iterable

_PART_OF_WORDS = "\u200c\u200d\u200e\u200f\u061c\u180e"
"""The joiners and marks with which Persian, Hebrew, Mongolian and the scripts of India are spelled."""


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """ "1 file", "12 files"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int | None = None, conjunction: str = "and") -> str:
    """ "a, b and c", or "a, b and 3 more" past `most`."""
    words = list(items)
    if most is not None and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def nearest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold(), by_folded, n=1)
    return by_folded[near[0]] if near else None


def suggestion(meant: str | None) -> str:
    """A clause to end a message with, or nothing."""
    return "" if meant is None else f'; did you mean "{meant}"?'


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    return suggestion(nearest(word, choices))


def printable(text: str) -> str:
    """One line with nothing in it that a terminal would obey or hide."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in _PART_OF_WORDS else " " if char.isspace() else "?" for char in text
    )


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def spelt(variable: str) -> str:
    """As its language writes it: Stata closes a local macro, and SAS declares a library or a file by a statement."""
    return variable + "'" if variable.startswith("`") else variable.removeprefix("$") if " " in variable else variable


def called(function: str, language: str = "") -> str:
    """A function or command, as its language writes it."""
    if function in (".__call__", ".()"):
        return "this call"
    if language == "stata":
        return function.replace("_", " ")
    if language == "sas" and function.startswith("proc_"):
        return function.replace("_", " ", 1).upper()
    if " " in function:
        # A column is part of the name, as in `df["Country name"].sample`.
        function = function.rpartition(".")[2]
    return function if function.startswith("%") else f"{function.lstrip('.')}()"
