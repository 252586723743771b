"""An interpreter whose exit status is always 0, and the step that looks through its log for an error."""

import posixpath
from itertools import dropwhile, takewhile

from msgspec import Struct

from reprolint.checks.verification.files import Maker
from reprolint.commands.interpreters import logging_of
from reprolint.commands.model import Command, Trace
from reprolint.project.paths import name_of

_ONLY_HANDLE = ("cat", "tail", "head", "rm", "cp", "mv")
_HARMLESS_OPTIONS = frozenset({"-E", "-q", "-n", "-H", "-qE", "-Eq", "-nE", "-En"})


class LogSearch(Struct, frozen=True):
    command: Command
    is_shown_to_fail: bool


def log_search(trace: Trace, maker: Maker) -> LogSearch | None:
    """None unless the maker's failure is lost for that reason alone, and a later command reads a log."""
    logging = logging_of(maker.command)
    if not (logging and maker.masked and maker.masked.reason == logging["status"]):
        return None
    later = list(dropwhile(lambda each: each is not maker.command, trace))[1:]
    naming = list(filter(_names_a_log, later))
    while_intact = filter(_names_a_log, takewhile(lambda each: not _may_spoil_the_log(each, maker), later))
    if sure := next((each for each in while_intact if _fails_on(each, maker, logging["logged-error"])), None):
        return LogSearch(sure, is_shown_to_fail=True)
    return next((LogSearch(each, is_shown_to_fail=False) for each in naming if each.name not in _ONLY_HANDLE), None)


def _names_a_log(command: Command) -> bool:
    return any(word.endswith(".log") for word in command.words[1:])


def _may_spoil_the_log(command: Command, maker: Maker) -> bool:
    """A script of the same name writes over it."""
    is_again = logging_of(command) and any(name_of(each.path) == name_of(maker.path) for each in command.programs)
    return bool(is_again) or (command.name in ("rm", "mv") and _names_a_log(command))


def _fails_on(command: Command, maker: Maker, patterns: dict[str, list[str]]) -> bool:
    options = {word for word in command.words[1:] if word.startswith("-")}
    pattern, *files = [word for word in command.words[1:] if word not in options] or [""]
    is_extended = command.name == "egrep" or any("E" in each for each in options)
    is_for_errors = options <= _HARMLESS_OPTIONS and pattern in patterns["extended" if is_extended else "basic"]
    is_heeded = command.inverted and not (command.masked or command.skippable)
    stem = posixpath.splitext(name_of(maker.path))[0]
    own = {maker.command.file(name) for name in (f"{stem}.log", "*.log")} - {None}
    return (
        command.name in ("grep", "egrep")
        and is_for_errors
        and is_heeded
        and not own.isdisjoint(map(command.file, files))
    )
