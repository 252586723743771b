"""Runs git so that the repository's configuration can run nothing and nothing is written or fetched.

Only commands that never convert a file's contents are used: `status`, `diff` and `hash-object` would run filters.
"""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from reprolint.snapshot.base import CHUNK
from reprolint.snapshot.names import decoded, printable
from reprolint.support.errors import UnreadableError, UsageError

SECONDS = 120
NOT_INSTALLED = "git is needed to read this repository, but it is not installed or not on the PATH."

# fsmonitor is empty, not `false`: git before 2.35.2 would run that word.
_SETTINGS = ("core.fsmonitor=", f"core.hooksPath={os.devnull}", "core.useReplaceRefs=false", "core.untrackedCache=keep")
_OPTIONS = ("--no-pager", *(word for setting in _SETTINGS for word in ("-c", setting)))

_GUARDS = {
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_GRAFT_FILE": os.devnull,
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
    "NoDefaultCurrentDirectoryInExePath": "1",
}
# The user's own choices. Other GIT_ variables, as a hook gets them, would point git at another repository.
_INHERITED = ("GIT_CONFIG_", "GIT_CEILING_", "GIT_DISCOVERY_", "GIT_EXEC_PATH", "GIT_SSH", "GIT_SSL_", "GIT_PROXY_")


def git_command() -> tuple[str, ...]:
    """By its whole path: Windows would look in the current folder first, and so would a PATH that holds `.`."""
    name = "git.exe" if sys.platform == "win32" else "git"
    for program in (Path(folder, name) for folder in os.get_exec_path()):
        if program.is_absolute() and os.access(program, os.X_OK) and program.is_file():
            return str(program), *_OPTIONS
    raise UsageError(NOT_INSTALLED)


def environment(**more: str) -> dict[str, str]:
    kept = {name: text for name, text in os.environ.items() if name[:4] != "GIT_" or name.startswith(_INHERITED)}
    return kept | _GUARDS | more


def complaint(stderr: bytes) -> str:
    """Git's reason for failing, as part of a sentence."""
    lines = [line.strip() for line in decoded(stderr).splitlines() if line.strip()]
    reasons = [line.partition(": ")[2] for line in lines if line.startswith(("fatal: ", "error: "))]
    return printable((reasons or lines or ["it gave no reason"])[0].rstrip(".:"))


class Git:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def call(self, *arguments: str, feed: bytes = b"", index: Path | None = None) -> subprocess.CompletedProcess[bytes]:
        command = [*git_command(), "-C", str(self.folder), *arguments]
        variables = environment(GIT_INDEX_FILE=str(index)) if index else environment()
        try:
            return subprocess.run(command, input=feed, capture_output=True, env=variables, timeout=SECONDS, check=False)
        except FileNotFoundError:
            raise UsageError(NOT_INSTALLED) from None
        except subprocess.TimeoutExpired:
            raise UsageError(f"git {arguments[0]} did not finish in {SECONDS} seconds.") from None

    def output(self, *arguments: str, feed: bytes = b"", index: Path | None = None) -> bytes:
        done = self.call(*arguments, feed=feed, index=index)
        if done.returncode:
            raise self.failure(done.stderr)
        return done.stdout

    def answer(self, *arguments: str) -> str | None:
        done = self.call(*arguments)
        return None if done.returncode else decoded(done.stdout)

    def failure(self, stderr: bytes) -> UsageError:
        return UsageError(f"git cannot read the repository at {printable(str(self.folder))}: {complaint(stderr)}.")


class Blobs:
    """Reads blobs through one `git cat-file --batch`, started when first needed."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._by_process: dict[int, list[subprocess.Popen[bytes]]] = {}
        self._present: frozenset[str] | None = None

    @property
    def _idle(self) -> list[subprocess.Popen[bytes]]:
        """A forked copy must not use its parent's pipes."""
        return self._by_process.setdefault(os.getpid(), [])

    def chunks(self, blob: str) -> Iterator[bytes]:
        if self._present is not None and blob not in self._present:
            raise self._missing()
        # A reader holds the process until its blob ends, so two blobs can be read side by side.
        process = self._idle.pop() if self._idle else self._start()
        piece, reusable = b"", False
        try:
            left = self._request(process, blob)
            assert process.stdout
            while left:
                if piece:
                    yield piece
                piece = process.stdout.read(min(left, CHUNK))
                if not piece:
                    raise UnreadableError("is damaged in the git repository")
                left -= len(piece)
            reusable = process.stdout.read(1) == b"\n"
        finally:
            if reusable:
                self._idle.append(process)
            else:
                _stop(process)
        # Last, so that a caller who wants only the start of a small file does not cost a process.
        if piece:
            yield piece

    def _request(self, process: subprocess.Popen[bytes], blob: str) -> int:
        assert process.stdin
        assert process.stdout
        with suppress(OSError):
            process.stdin.write(f"{blob}\n".encode())
            process.stdin.flush()
        header = process.stdout.readline().split()
        if header[1:2] == [b"blob"]:
            return int(header[2])
        if self._present is None:
            # In a partial clone each missing blob ends the process, so learn once which are there.
            listing = self._git.answer("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)")
            self._present = frozenset(listing.split()) if listing else None
        raise self._missing()

    @staticmethod
    def _missing() -> UnreadableError:
        return UnreadableError("is missing from this clone, which is partial or damaged")

    def _start(self) -> subprocess.Popen[bytes]:
        command = [*git_command(), "-C", str(self._git.folder), "cat-file", "--batch"]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment())

    def close(self) -> None:
        while self._idle:
            _stop(self._idle.pop())


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
