"""The commands that download, by the table in rules/libraries/downloads.yaml, and those that check a download."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from reprolint.commands.model import Command, File
from reprolint.commands.options import read_options
from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

SUM_TOOL = deferred(r"g?(md5|sha\d*)(sum)?|openssl")
_CHECKS = deferred(r"-[a-z]*c[a-z]*|--check")


class Fetch(Struct, frozen=True):
    """One thing that a command downloads."""

    source: str
    files: tuple[str, ...]
    """The names that the command gives it. With none, it keeps its own."""
    folder: str | None
    hashes: tuple[str, ...]
    revisions: tuple[str, ...]
    row: dict[str, Any]

    def saved_as(self, own_name: str) -> list[str]:
        return [f"{self.folder}/{file}" if self.folder else file for file in self.files or [own_name]]


def fetcher_of(command: Command) -> dict[str, Any] | None:
    """Its row, with the number of words that name it under `skip`."""
    table = library_table("downloads.yaml")["commands"]
    for count in (3, 2, 1):
        if row := table.get(" ".join((command.name, *command.words[1:count]))):
            return {**row, "skip": min(count, len(command.words))}
    return None


def fetches(command: Command) -> Iterator[Fetch]:
    if (row := fetcher_of(command)) is None:
        return
    keys = ("valued", "file", "folder", "source", "list", "hash", "revision")
    flags = {key: str(row.get(key, "")).split() for key in (*keys, "not")}
    options = read_options(command.words[row["skip"] :], [flag for key in keys for flag in flags[key]], anywhere=True)
    files = [file for file in options.all(*flags["file"]) if file != "-"] or [*filter(None, [command.stdout])]
    if options.has(*flags["not"]) or "/dev/null" in files:
        return
    sources, folder = [*options.all(*flags["source"]), *options.operands], options.last(*flags["folder"])
    sources += [HOLE] if options.has(*flags["list"]) else []
    if row.get("copies") and len(sources) > 1:
        *sources, folder = sources
    hashes, revisions = (tuple(options.all(*flags[key])) for key in ("hash", "revision"))
    for source in sources[: row.get("most")]:
        if re.search(row.get("only", ""), source):
            yield Fetch(source, tuple(files), folder, hashes, revisions, row)


def downloads_files(command: Command) -> bool:
    """A clone is as a rule that of the repository itself."""
    return any(not each.row.get("clones") for each in fetches(command))


def checks_sums(command: Command) -> bool:
    return bool(SUM_TOOL.fullmatch(command.name)) and any(map(_CHECKS.fullmatch, command.words))


def lists_checked(command: Command) -> list[File]:
    """The files that a check of sums is given."""
    words = (*command.words[1:], command.stdin or "") if checks_sums(command) else ()
    return list(filter(None, map(command.file, words)))
