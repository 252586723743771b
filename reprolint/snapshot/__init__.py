"""Opens what is to be audited. This package is the only caller of git."""

from __future__ import annotations

import os
from pathlib import Path

from reprolint.snapshot.base import Commit, Entry, History, Origin, Snapshot
from reprolint.snapshot.folder import FolderSnapshot
from reprolint.snapshot.names import is_git_url, printable, without_credentials
from reprolint.snapshot.repository import Repository, find_repository
from reprolint.snapshot.staging import index_snapshot
from reprolint.snapshot.suggestions import absent, address_advice
from reprolint.snapshot.work_tree import work_tree_snapshot
from reprolint.support.errors import UsageError

__all__ = ["Commit", "Entry", "History", "Origin", "Snapshot", "is_git_url", "open_snapshot", "without_credentials"]


def open_snapshot(
    target: str | os.PathLike[str], *, rev: str | None = None, staged: bool = False, alone: bool = False
) -> Snapshot:
    """Open a folder, repository, archive or git URL. Raises UsageError. The caller closes the snapshot.

    With `alone`, a repository that lies around the folder is taken to be somebody else's.
    """
    text = os.fspath(target)
    if not text:
        raise UsageError("The name of the target is empty; give `.` for the current folder.")
    if rev is not None and staged:
        raise UsageError("--rev and --staged cannot be used together.")
    if is_git_url(text) and not os.path.lexists(text):
        if staged:
            raise UsageError("--staged needs a repository on this computer, not a URL.")
        from reprolint.snapshot.clone import clone_snapshot

        try:
            return clone_snapshot(text, rev)
        except UsageError as error:
            raise type(error)(f"{error}{address_advice(printable(without_credentials(text)))}") from None
    shown = printable(without_credentials(text))
    try:
        return _open_path(Path(os.path.realpath(text, strict=True)), shown, rev, staged, alone)
    except (FileNotFoundError, NotADirectoryError):
        advice = address_advice(shown)
        raise UsageError(f"{shown} {f'does not exist.{advice}' if advice else absent(text)}") from None
    except OSError as error:
        raise UsageError(f"{shown} cannot be opened: {error.strerror}.") from None


def _open_path(path: Path, shown: str, rev: str | None, staged: bool, alone: bool) -> Snapshot:
    repository = find_repository(path, alone=alone) if path.is_dir() else None
    snapshot = repository and _open_repository(repository, shown, rev, staged)
    if snapshot:
        return snapshot
    if rev is not None or staged:
        raise UsageError(f"{'--staged' if staged else '--rev'} needs a git repository, and {shown} is not part of one.")
    if path.is_dir():
        return FolderSnapshot(path)
    from reprolint.snapshot.archive import open_archive

    return open_archive(path, shown)


def _open_repository(repository: Repository, shown: str, rev: str | None, staged: bool) -> Snapshot | None:
    """None for a folder that lies inside the repository but of which git tracks nothing."""
    if staged:
        if repository.bare:
            raise UsageError(f"--staged needs a work tree, and {shown} is a bare repository.")
        return index_snapshot(repository)
    if rev is not None or repository.bare or repository.never_checked_out:
        return repository.at_revision(rev, shown)
    return work_tree_snapshot(repository)
