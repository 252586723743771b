"""Starts a command with no shell, and shows and stores its output as it comes."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, TextIO

import psutil

from reprolint.support.signals import uninterrupted

_MARK = "REPROLINT_RUN"
"""A variable by which a run's processes are known once their parent is gone. A process group would take the terminal
from them."""
_GRACE = 2
"""Seconds to wait for a stopped command, and for the output of what an ended one left running."""
_LAST_PIECES = 32
"""More than a pipe can hold when its writer ends."""


def execute(program: str, command: list[str], spools: list[Path], mark: str) -> int | None:
    """The exit status, or None if the command was interrupted. `mark` is this run's alone."""
    pipe = subprocess.PIPE
    # Python would hold back its output until the end, since it goes to a pipe.
    variables = {"PYTHONUNBUFFERED": "1", **os.environ, _MARK: mark}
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
    with suppress(KeyboardInterrupt):
        with uninterrupted():
            for copier in copiers:
                copier.start()
        status = process.wait()
    left = end_processes(mark, _family(process.pid) if status is None else ())
    process.poll()
    for copier in copiers:
        copier.drain()
    if left and status is not None:
        sys.stderr.write("What the command left running was stopped. Give a command that waits for its work.\n")
    return status


def end_processes(mark: str, known: Iterable[psutil.Process] = ()) -> bool:
    """Ends all that a run started, since what they wrote later would be scored for the next. False if none ran."""
    with uninterrupted():
        running = first = _living({*known, *_marked(mark)})
        for process in running:
            with suppress(psutil.Error):
                process.terminate()
        deadline = time.monotonic() + _GRACE
        while running and (now := time.monotonic()) < deadline + _GRACE:
            for process in running if now > deadline else ():
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.02)
            running = _living({*running, *_marked(mark)})
    return bool(first)


def _family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    return []


def _marked(mark: str) -> list[psutil.Process]:
    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if psutil.Process(pid).environ().get(_MARK) == mark:
                found += _family(pid)
    return found


def _living(processes: Iterable[psutil.Process]) -> list[psutil.Process]:
    """Parents first, so that no script goes on to its next step."""
    born = {}
    for process in processes:
        with suppress(psutil.Error):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                born[process] = process.create_time(), process.pid
    return sorted(born, key=born.__getitem__)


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
