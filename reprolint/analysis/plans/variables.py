"""The variables and loops of a README's block of shell lines."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod

from reprolint.support.patterns import deferred

ASSIGNMENT = r"""\w+=(?:"[^"\n]*"|'[^'\n]*'|[^\s;&|`]*)"""
UNFILLED = deferred(r"[<\[{]|\$(?!PWD\b)|\.\.\.|(?i:path[/_]to|your|--help)|\\$")

_SETTING = deferred(rf"(?m)^[ \t]*(?:[$>] )?(export )?({ASSIGNMENT});?[ \t]*(#.*)?$")
_ASSIGNED = deferred(rf"(?:{ASSIGNMENT} )*")
_READERS_CHOICE = deferred(r"""(?i)^\w+=["']?([~/]|my[-_])|#.*\b(replace|your)\b""")
_LOOP_OR_END = deferred(r"(?m)^[ \t]*(?:[$>] )?(?:for (\w+) in ([^;\n]+)[;\n]\s*do\b|done\b)")
_VARIABLE = deferred(r"\$(\w+)|\$\{(\w+)\}")
_WORKING_FOLDER = deferred(r"\$(?:PWD|\{PWD\}|\(pwd\))")
_EARLIER_PATH = deferred(r"\$\{?PYTHONPATH\}?:|:\$\{?PYTHONPATH\}?")
_MOST_ROUNDS = 100

Order = tuple[int, ...]


def parted(line: str) -> tuple[list[str], str]:
    """The assignments at the start of a line, and its command."""
    start = found[0] if (found := _ASSIGNED.match(line)) else ""
    return re.findall(ASSIGNMENT, start), line[len(start) :]


def with_environment(line: str, block: str, *, has_moved: bool) -> str:
    """With what the block has exported, and without the places that the reader is to choose."""
    own, command = parted(line)
    exported = [_settled(each) for export, each in _settings(block) if export]
    # After a `cd`, the working folder is another one than it was at the `export`.
    exported = [each for each in exported if not (has_moved and "$PWD" in each)]
    kept = (
        *(each for each in exported if not UNFILLED.search(each)),
        *(each for each in own if not _READERS_CHOICE.search(each)),
    )
    return " ".join((*kept, command))


def rounds(line: str, block: str, start: int) -> Iterator[tuple[Order, str]]:
    """A line with its variables filled in, for each round of the loops around it. `start` is that of the block."""
    pairs = (each.partition("=") for _, each in _settings(block))
    fixed = {name: value.strip("\"'") for name, _, value in pairs}
    loops = _open_loops(block)
    loops = loops if prod(len(each[2].split()) for each in loops) <= _MOST_ROUNDS else []
    for chosen in product(*(enumerate(each[2].split()) for each in loops)):
        values, order = dict(fixed), list[int]()
        for loop, (number, word) in zip(loops, chosen, strict=True):
            values[loop[1]] = word
            order += [start + loop.start(), number]
        yield (*order, start + len(block)), _filled(line, values)


def _filled(line: str, values: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda each: values.get(each[1] or each[2], each[0]), line)


def _settings(block: str) -> Iterator[tuple[bool, str]]:
    for export, setting, comment in _SETTING.findall(block):
        if not _READERS_CHOICE.search(f"{setting} {comment}"):
            yield bool(export), setting


def _settled(setting: str) -> str:
    if setting.startswith("PYTHONPATH="):
        return _WORKING_FOLDER.sub(".", _EARLIER_PATH.sub("", setting))
    return _WORKING_FOLDER.sub("$PWD", setting)


def _open_loops(block: str) -> list[re.Match[str]]:
    loops: list[re.Match[str]] = []
    for found in _LOOP_OR_END.finditer(block):
        loops = [*loops, found] if found[1] else loops[:-1]
    return [each for each in loops if re.fullmatch(r"[\w ./-]+", each[2])]
