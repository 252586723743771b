"""Tells whether a stored result still answers the same question about the same files."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from reprolint.model.report import Report
from reprolint.screen.model import Criteria, Submission
from reprolint.snapshot import is_git_url

_STATE_OF_GIT = ("HEAD", "index", "packed-refs", "logs/HEAD", "config")


def fingerprint(submission: Submission, criteria: Criteria, dismissed: Mapping[str, str]) -> str:
    """Files count by size and time stamps. What a URL holds is not looked at."""
    asked = (submission.name, submission.target, submission.rev, submission.locator, submission.fault)
    digest = hashlib.sha256(ascii((asked, criteria, dict(dismissed))).encode())
    if not submission.fault and not is_git_url(submission.address):
        for path in _files(Path(submission.address), submission.rev):
            with suppress(OSError):
                status = path.lstat()
                digest.update(ascii((str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode())
    return digest.hexdigest()


def materials_of(submission: Submission, report: Report) -> str:
    """The same for a copy of the same files."""
    if report.subject.commit and "dirty-tree" not in report.qualifiers:
        return report.subject.commit
    digest = hashlib.sha256()
    for path in _files(Path(submission.address), None):
        with suppress(OSError):
            if path.is_file() and not path.is_symlink():
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _files(target: Path, rev: str | None) -> Iterator[Path]:
    target = Path(os.path.realpath(target))
    if not os.path.isdir(target):  # noqa: PTH112
        yield target
        return
    for folder, folders, names in os.walk(target):
        is_git_folder = "HEAD" in names and "refs" in folders
        folders[:] = sorted(name for name in folders if not (is_git_folder and name == "objects"))
        yield from (Path(folder, name) for name in sorted(names))
    # A folder inside a repository is audited at that repository's commit only if the list names one.
    for parent in target.parents if rev else ():
        yield from (parent / ".git" / name for name in _STATE_OF_GIT)
