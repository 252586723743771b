"""The faults that reprolint expects. Any other exception is a fault of its own."""

import os

REPORT_FAULT = "Please report it. `REPROLINT_DEBUG=1 reprolint` prints the details."


def is_debugging() -> bool:
    """Whether a fault of reprolint's own is to end the program with a traceback."""
    return bool(os.environ.get("REPROLINT_DEBUG"))


class UsageError(Exception):
    """The call or its target is unusable. The message is one sentence for the user."""


class TargetError(UsageError):
    """The target itself is at fault, and not this computer, its network or the call."""


class UnreadableError(Exception):
    """A file's bytes cannot be had. The message completes "The file ...", as in "is over the limit of 8 MB"."""


class MalformedError(Exception):
    """A file is not what its format demands. The message completes "The file ...", as in "is not valid JSON"."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message, line)
        self.message = message
        self.line = line


class LimitError(UnreadableError):
    """A file is past one of the stated limits, which the message names."""
