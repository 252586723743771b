"""A git URL, cloned bare into a temporary folder that closing the snapshot removes."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from reprolint.snapshot.base import Snapshot
from reprolint.snapshot.git import NOT_INSTALLED, complaint, environment, git_command
from reprolint.snapshot.names import printable, without_credentials
from reprolint.snapshot.repository import find_repository
from reprolint.support.errors import TargetError, UsageError

SECONDS = 600
_ASKING_SECONDS = 30
UNATTENDED = {
    "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
    "GIT_ASKPASS": "",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
}
_REFUSED = re.compile(
    rb"terminal prompts disabled|Authentication failed|Permission denied \(|error: 40[134]|repository.* not found"
    rb"|not (appear to be )?a git repository|not exported",
    re.IGNORECASE,
)
"""The server answered. Any other failure may lie with this computer or its network."""


def clone_snapshot(url: str, revision: str | None) -> Snapshot:
    shown = printable(without_credentials(url))
    with ExitStack() as cleanup:
        try:
            scratch = cleanup.enter_context(
                tempfile.TemporaryDirectory(prefix="reprolint-", ignore_cleanup_errors=True)
            )
        except OSError as error:
            raise UsageError(f"This computer's temporary folder cannot take a clone ({error.strerror}).") from None
        folder = Path(scratch).resolve() / "clone.git"
        _clone(url, shown, folder)
        repository = find_repository(folder)
        if repository is None:
            raise UsageError(f"{shown} could not be cloned.")
        cleanup.callback(repository.blobs.close)
        snapshot = repository.at_revision(revision, shown)
        name = re.split(r"[/:]", shown.removesuffix("/").removesuffix(".git").rstrip("/"))[-1]
        snapshot.origin = replace(snapshot.origin, name=name, remote=shown)
        snapshot.on_close = cleanup.pop_all().close
        return snapshot


def has_moved(url: str, revision: str | None, commit: str) -> bool:
    """Whether the branch or tag, or else HEAD, names another commit by now. A host that does not answer says no."""
    name = revision or "HEAD"
    with suppress(UsageError, subprocess.TimeoutExpired):
        _, listed, _ = _ask(
            ["ls-remote", "--", url, name, f"{name}^{{}}"], Path(tempfile.gettempdir()), _ASKING_SECONDS
        )
        return bool(listed) and commit.encode() not in listed
    return False


def _clone(url: str, shown: str, folder: Path) -> None:
    try:
        status, _, stderr = _ask(["clone", "--bare", "--quiet", "--template=", "--", url, str(folder)], folder.parent)
    except subprocess.TimeoutExpired:
        raise UsageError(f"Cloning {shown} took over {SECONDS} seconds; clone it and audit the folder.") from None
    if status:
        raise (TargetError if _REFUSED.search(stderr) else UsageError)(
            f"{shown} could not be cloned: {_reason(stderr, url)}."
        )


def _ask(arguments: list[str], folder: Path, seconds: int | None = None) -> tuple[int, bytes, bytes]:
    try:
        # In a session of its own ssh has no terminal to ask on, and git's helpers can be ended with it.
        process = subprocess.Popen(
            [*git_command(), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment(**UNATTENDED, GIT_DIR=os.devnull),
            cwd=folder,
            start_new_session=True,
        )
    except FileNotFoundError:
        raise UsageError(NOT_INSTALLED) from None
    with process:
        try:
            stdout, stderr = process.communicate(timeout=seconds or SECONDS)
        finally:
            _end(process)
    return process.returncode, stdout, stderr


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is not None:
        return
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _reason(stderr: bytes, url: str) -> str:
    if re.search(rb"terminal prompts disabled|Authentication failed|Permission denied \(", stderr):
        return "it is private or does not exist, and no stored login opens it"
    # Git repeats the address, or a piece of it, and does not always leave the password out.
    reason = re.sub(r"\w+://[^\s']+", lambda match: without_credentials(match[0]), complaint(stderr))
    public = set(re.split(r"[:/@?#&=]", without_credentials(url)))
    for secret in set(re.split(r"[:/@?#&=]", url)) - public - {""}:
        reason = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", reason)
    return reason
