"""Starts a command with no shell, and shows and stores its output as it comes."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, TextIO

_GRACE = 2
"""Seconds to wait for a stopped command, and for the output of what an ended one left running."""
_LAST_PIECES = 32
"""More than a pipe can hold when its writer ends."""


def execute(program: str, command: list[str], spools: list[Path]) -> int | None:
    """The exit status, or None if the user interrupted the command."""
    pipe = subprocess.PIPE
    # Python would hold back its output until the end, since it goes to a pipe.
    variables = {"PYTHONUNBUFFERED": "1", **os.environ}
    try:
        process = subprocess.Popen(command, executable=program, stdout=pipe, stderr=pipe, bufsize=0, env=variables)
    except OSError as error:
        spools[1].write_text(message := f"{command[0]} could not be started: {error.strerror}\n", "utf-8", "replace")
        sys.stderr.write(message)
        return 126
    copiers = [
        _Copier(source, spool, screen)
        for source, spool, screen in zip(
            (process.stdout, process.stderr), spools, (sys.stdout, sys.stderr), strict=True
        )
        if source
    ]
    status = None
    try:
        for copier in copiers:
            copier.start()
        status = process.wait()
    except KeyboardInterrupt:
        process.terminate()
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            process.wait(_GRACE)
        process.kill()
    for copier in copiers:
        copier.drain()
    return status


class _Copier(threading.Thread):
    """Takes one stream of the command to its spool and to the screen."""

    def __init__(self, source: IO[bytes], spool: Path, screen: TextIO) -> None:
        super().__init__(daemon=True)
        self._source, self._spool, self._screen = source, spool, screen
        self._showing, self._pieces = False, 0
        self._fault: OSError | None = None

    def run(self) -> None:
        try:
            with self._source, self._spool.open("wb") as file:
                while piece := self._source.read(2**16):
                    self._showing, self._pieces = True, self._pieces + 1
                    file.write(piece)
                    file.flush()
                    with suppress(OSError, ValueError):
                        self._screen.buffer.write(piece)
                        self._screen.buffer.flush()
                    self._showing = False
        except OSError as error:
            self._fault = error

    def drain(self) -> None:
        """Wait for a slow screen, but not for a process that the command left behind with the pipe open."""
        last = self._pieces + _LAST_PIECES
        self.join(_GRACE)
        while self.is_alive() and self._showing and self._pieces < last:
            self.join(_GRACE)
        if self._fault:
            raise self._fault
