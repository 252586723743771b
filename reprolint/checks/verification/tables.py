"""Look-ups in rules/libraries/comparisons.yaml, and the splitting of a command's words."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from reprolint.commands.model import Command
from reprolint.commands.options import Options, read_options
from reprolint.support.resources import library_table


def table(section: str) -> Any:
    return library_table("comparisons.yaml")[section]


@cache
def names(section: str, key: str) -> frozenset[str]:
    return frozenset(table(section)[key].split())


def is_one_of(command: Command, beginnings: Collection[str]) -> bool:
    line = " ".join((command.name, *command.words[1:4], ""))
    return any(line.startswith(f"{beginning} ") for beginning in beginnings)


def is_idle(command: Command) -> bool:
    return not names("commands", "idle").isdisjoint(command.words[1:])


def split(words: Sequence[str], valued: Collection[str] = ()) -> Options:
    return read_options(words, valued, anywhere=True)
