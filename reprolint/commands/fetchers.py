"""The commands that download, by the table in rules/libraries/downloads.yaml."""

from typing import Any

from reprolint.commands.model import Command
from reprolint.support.resources import library_table


def fetcher_of(command: Command) -> dict[str, Any] | None:
    """Its entry, with the number of words that name it under `skip`."""
    table = library_table("downloads.yaml")["commands"]
    for count in (3, 2, 1):
        if entry := table.get(" ".join((command.name, *command.words[1:count]))):
            return {**entry, "skip": min(count, len(command.words))}
    return None
