"""Starts a command with no shell, and shows and stores its output as it comes."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, TextIO

import psutil
from msgspec import Struct

from reprolint.rerun.model import Limits
from reprolint.support.signals import uninterrupted

_MARK = "REPROLINT_RUN"
"""A variable by which a run's processes are known once their parent is gone. A process group would take the terminal
from them."""
_GRACE = 2
"""Seconds to wait for a stopped command, and for the output of what an ended one left running."""
_POLL = 0.05
_SECONDS_FOR_AN_ANSWER = 60
_LAST_PIECES = 32
"""More than a pipe can hold when its writer ends."""


class Launch(Struct, frozen=True):
    words: list[str]
    variables: dict[str, str]
    folder: Path | None = None
    stop: tuple[str, ...] = ()
    """A command that ends what an engine runs outside our own processes."""


class Ending(Struct, frozen=True):
    status: int | None
    """None if it was stopped."""
    over_limit: str = ""
    """A clause on the limit that it passed."""


def execute(
    launch: Launch,
    spools: Sequence[Path],
    mark: str,
    limits: Limits = Limits(),  # noqa: B008
    screens: Sequence[TextIO | None] | None = None,
    *,
    attended: bool = False,
) -> Ending:
    """`mark` is this run's alone. An `attended` command has the keyboard, and Ctrl-C ends only the command."""
    pipe, name = subprocess.PIPE, launch.words[0]
    # Python would hold back its output until the end, since it goes to a pipe.
    variables = {"PYTHONUNBUFFERED": "1", **launch.variables, _MARK: mark}
    keyboard = None if attended else subprocess.DEVNULL
    process, copiers, ending = None, [], Ending(None)
    try:
        with uninterrupted():
            process = subprocess.Popen(
                launch.words, stdin=keyboard, stdout=pipe, stderr=pipe, bufsize=0, env=variables, cwd=launch.folder
            )
            streams = zip((process.stdout, process.stderr), spools, screens or (sys.stdout, sys.stderr), strict=True)
            copiers = [_Copier(source, spool, screen) for source, spool, screen in streams if source]
            for copier in copiers:
                copier.start()
        ending = _waited_for(process, limits)
    except OSError as error:
        spools[1].write_text(message := f"{name} could not be started: {error.strerror}\n", "utf-8", "replace")
        sys.stderr.write(message)
        ending = Ending(126)
    except KeyboardInterrupt:
        if not attended:
            raise
    finally:
        if process:
            _clear_up(process, launch, mark, has_ended=ending.status is not None)
        for copier in copiers:
            copier.drain()
    return ending


def _waited_for(process: "subprocess.Popen[bytes]", limits: Limits) -> Ending:
    start = time.monotonic()
    while True:
        with suppress(subprocess.TimeoutExpired):
            return Ending(process.wait(None if limits == Limits() else _POLL))
        if limits.seconds and time.monotonic() - start > limits.seconds:
            return Ending(None, f"it took longer than the limit of {limits.seconds:g} seconds")
        if limits.megabytes and sum(map(_resident, _family(process.pid))) > limits.megabytes * 2**20:
            return Ending(None, f"it took more memory than the limit of {limits.megabytes:,} MB")


def _resident(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0


def _clear_up(process: "subprocess.Popen[bytes]", launch: Launch, mark: str, *, has_ended: bool) -> None:
    with uninterrupted():
        if launch.stop and not has_ended:
            answer(Launch(list(launch.stop), launch.variables))
        left = end_processes(mark, () if has_ended else _family(process.pid))
        process.poll()
    if left and has_ended:
        sys.stderr.write("What the command left running was stopped. Give a command that waits for its work.\n")


def answer(launch: Launch) -> str | None:
    """What a quick question to a program prints. None if it fails."""
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(
            launch.words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            encoding="utf-8",
            errors="replace",
            env=launch.variables,
            cwd=launch.folder,
            timeout=_SECONDS_FOR_AN_ANSWER,
        ).stdout
    return None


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

    def __init__(self, source: IO[bytes], spool: Path, screen: TextIO | None) -> None:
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
                        if self._screen:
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
