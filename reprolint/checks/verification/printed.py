"""Finds the test that acts on what a comparison prints, where its own exit status says nothing or is lost."""

from collections.abc import Sequence

from reprolint.checks.verification.files import Place, place_of
from reprolint.commands.model import Command

TESTS = ("test", "[", "[[", "grep")
_MOST_HANDLERS = 3


def key_of(command: Command | None) -> object:
    """What a command is known by. The one that a later command points back to may be a copy."""
    first = command
    while first and first.piped_from:
        first = first.piped_from
    # Two pipes on one line may end alike.
    return command and first and (command.location, command.via, command.words, first.words, first.stdin)


def judge_of(source: Command, later: Sequence[Command]) -> tuple[Command, bool | None] | None:
    """The command that is given the output, and whether it succeeds on any text or only on none, if that is clear."""
    carriers, counted, is_whole = {key_of(source)}, False, True
    whole = {_written(source, source.stdout)} - {None}
    marks = {place for command in later[:_MOST_HANDLERS] if command.skippable for place in _marks(command)}
    for command in later:
        named = {place_of(command, word) for word in (*command.words[1:], command.stdin or "")} if whole | marks else ()
        is_fed = any(key_of(each) in carriers for each in (command.piped_from, *command.substituted))
        is_read = not whole.isdisjoint(named)
        if (command.unfollowed or command.heeded) and (is_fed or is_read):
            return command, None
        if command.name in TESTS and (is_fed or is_read):
            return command, _succeeds_on_output(command, counted, is_fed) if is_whole else None
        if command.name in TESTS and not marks.isdisjoint(named):
            return command, None
        if is_fed or is_read:
            carriers.add(key_of(command))
            counted |= command.name == "wc"
            is_whole &= command.name in ("wc", "cat", "tee", "echo", "sort")
            copies = command.words[1:] if command.name == "tee" else (command.stdout,)
            whole |= {_written(command, word) for word in copies if not counted} - {None}
    return None


def _written(command: Command, word: str | None) -> Place | None:
    return None if not word or word.startswith(("-", "/dev/")) else place_of(command, word)


def _marks(command: Command) -> list[Place]:
    """The files by which `diff a b || touch failed` leaves word of a difference."""
    words = command.words[1:] if command.name == "touch" else (command.stdout,)
    return [place for word in words if (place := _written(command, word))]


def _succeeds_on_output(test: Command, counted: bool, is_text: bool) -> bool | None:
    match [word for word in test.words[1:] if word not in ("]", "]]", "-q")]:
        case ["." | "^", *_] if test.name == "grep" and not counted:
            return True
        case _ if test.name == "grep":
            return None
        case [_, "-eq" | "-ne" | "-gt" as operator, "0"] if counted:
            return operator != "-eq"
        case _ if counted:
            return None
        case ["-s", _] | ["!", "-s", _] as words if not is_text:
            return words[0] != "!"
        case ["-z", _] | ["!", "-n", _] | [_, "=" | "==", ""] if is_text:
            return False
        case ["-n", _] | ["!", "-z", _] | [_, "!=", ""] | [_] if is_text:
            return True
    return None
