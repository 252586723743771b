"""A git repository as seen from the audited folder: its commits, their files and their history."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from reprolint.model.git import OBJECT_ID
from reprolint.model.wording import did_you_mean, suggestion
from reprolint.snapshot.base import Commit, Entry, FileChange, History, Kind, Origin, Snapshot
from reprolint.snapshot.git import Blobs, Git
from reprolint.snapshot.names import by_printable_name, decoded, is_elsewhere, printable, without_credentials
from reprolint.support.errors import TargetError, UnreadableError, UsageError
from reprolint.support.patterns import deferred

_TREE_LINE = deferred(rb"(\d+) \w+ (\w+) *([^\t]*)\t([^\0]+)\0")
EXECUTABLE = b"100755"
_KINDS: dict[bytes, Kind] = {b"120000": "link", b"160000": "submodule"}


class Stored(NamedTuple):
    """A file of a commit."""

    kind: Kind
    id: str
    size: int | None
    executable: bool

    @classmethod
    def of(cls, mode: bytes, blob: bytes, size: bytes) -> Stored:
        return cls(kind_of(mode), blob.decode(), int(size) if size.isdigit() else None, mode == EXECUTABLE)

    @property
    def entry(self) -> Entry:
        return Entry(self.kind, self.id, executable=self.executable)


def kind_of(mode: bytes) -> Kind:
    return _KINDS.get(mode, "file")


def stays_inside(path: str) -> bool:
    """Git accepts trees and indexes with paths that it would refuse to check out."""
    return {"", ".", "..", ".git"}.isdisjoint(path.replace(os.sep, "/").split("/"))


def find_repository(folder: Path, *, alone: bool = False) -> Repository | None:
    """With `alone`, only one whose top is the folder."""
    places = (folder,) if alone else (folder, *folder.parents)
    if not any(os.path.lexists(place / ".git") for place in places) and not _looks_bare(folder):
        return None
    git = Git(folder)
    questions = ("--is-inside-work-tree", "--is-shallow-repository", "--absolute-git-dir", "--show-prefix")
    done = git.call("rev-parse", *questions, "--verify", "--quiet", "HEAD^{commit}")
    if b"not a git repository" in done.stderr:
        return None
    if b"safe.directory" in done.stderr:
        owned = re.search(r"safe\.directory (.+)", decoded(done.stderr))
        raise UsageError(
            "git refuses this repository because another user owns it; if you trust it, run "
            f"`git config --global --add safe.directory {printable(owned[1] if owned else str(folder))}`."
        )
    if done.returncode > 1:
        raise git.failure(done.stderr)
    answers = decoded(done.stdout).split("\n")[:-1]
    head = None if done.returncode else answers.pop()
    if len(answers) != len(questions):
        raise UsageError(f"The path {printable(str(folder))} has a line break in it, which git cannot report.")
    in_work_tree, shallow, git_dir, prefix = answers
    bare = in_work_tree != "true"
    if alone and prefix:
        return None
    if bare and Path(git_dir) != folder and not os.path.lexists(folder / ".git"):
        return None
    return Repository(git, Path(git_dir), prefix, head, bare, shallow == "true")


def _looks_bare(folder: Path) -> bool:
    return (folder / "HEAD").is_file() and (folder / "objects").is_dir()


@dataclass
class Repository(History):
    git: Git
    git_dir: Path
    prefix: str
    head: str | None
    bare: bool
    shallow: bool

    @property
    def never_checked_out(self) -> bool:
        """As after `git clone --no-checkout`: the files were not deleted, they were never there."""
        if self.head is None or (self.git_dir / "index").exists():
            return False
        return all(path.name == ".git" for path in self.git.folder.iterdir())

    @cached_property
    def blobs(self) -> Blobs:
        return Blobs(self.git)

    @cached_property
    def settings(self) -> dict[str, str]:
        listing = self.git.answer("config", "-z", "--get-regexp", r"^(remote\..*\.url|core\.autocrlf)$") or ""
        settings: dict[str, str] = {}
        for name, _, text in (item.partition("\n") for item in listing.split("\0") if item):
            # Git fetches from a remote's first address; for other settings the last one holds.
            if name not in settings or not name.startswith("remote."):
                settings[name] = text
        return settings

    def origin(self, kind: Literal["work tree", "commit", "index"], commit: str | None) -> Origin:
        names = ("remote.origin.url", *(name for name in self.settings if name.startswith("remote.")))
        remote = next(filter(is_elsewhere, (self.settings.get(name, "") for name in names)), None)
        folder = self.git.folder.parent if self.git.folder.name == ".git" else self.git.folder
        return Origin(
            name=printable(folder.name.removesuffix(".git")),
            kind=kind,
            versioned=commit is not None,
            commit=commit,
            remote=remote and printable(without_credentials(remote)),
            prefix=printable(self.prefix),
        )

    def tree(self, commit: str | None, *, sizes: bool = False) -> dict[str, Stored]:
        """The audited folder's files at a commit. A partial clone may not know their sizes."""
        if commit is None:
            return {}
        sized = self.git.call("ls-tree", "-rzl", commit) if sizes else None
        listing = sized.stdout if sized and not sized.returncode else self.git.output("ls-tree", "-rz", commit)
        return {
            decoded(path): Stored.of(mode, blob, size)
            for mode, blob, size, path in map(re.Match.groups, _TREE_LINE.finditer(listing))
            if stays_inside(decoded(path))
        }

    def at_revision(self, revision: str | None, shown: str) -> StoredSnapshot:
        commit = self.head if revision is None else self.resolve(revision)
        if commit is None and revision is None:
            raise TargetError(f"{shown} has no commit on its default branch; name a branch with --rev.")
        if commit is None:
            hint = ", which is a shallow clone (`git fetch --unshallow` gets the rest)" if self.shallow else ""
            place, end = "this repository" if shown == "." else shown, self.near(revision or "") or "."
            raise TargetError(f"There is no commit named '{printable(revision or '')}' in {place}{hint}{end}")
        snapshot = self.at(commit)
        if self.prefix and not snapshot.entries:
            raise TargetError(f"The folder {printable(self.prefix)} is not in commit {commit[:7]}.")
        snapshot.on_close = self.blobs.close
        return snapshot

    def at(self, commit: str) -> StoredSnapshot:
        found = commit if OBJECT_ID.fullmatch(commit) else self.resolve(commit)
        if found is None:
            raise UsageError(f"There is no commit named '{printable(commit)}' in this repository.")
        entries = {path: stored.entry for path, stored in self.tree(found).items()}
        return StoredSnapshot(self, self.origin("commit", found), entries)

    def resolve(self, revision: str) -> str | None:
        if not _is_revision(revision):
            return None
        found = (self.git.answer("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}") or "").strip()
        return found if OBJECT_ID.fullmatch(found) else None

    def near(self, revision: str) -> str:
        listing = self.git.answer("for-each-ref", "--count=2000", "--format=%(refname:short)") or ""
        names = [printable(name) for name in listing.split("\n")]
        other = {"master": "main", "main": "master"}.get(revision, revision)
        same = [name for wanted in (revision, other) for name in names if wanted in (name, name.partition("/")[2])]
        return suggestion(same[0]) if same else did_you_mean(revision, names)

    def parents(self, commit: str) -> list[str]:
        """As the commit names them, also where a shallow clone lacks them."""
        header = decoded(self.git.output("cat-file", "commit", commit)).partition("\n\n")[0]
        return re.findall(r"^parent (\w+)$", header, re.MULTILINE)

    def is_ancestor(self, ancestor: str, commit: str) -> bool | None:
        if not _is_revision(ancestor, commit):
            return None
        status = self.git.call("merge-base", "--is-ancestor", ancestor, commit).returncode
        return {0: True, 1: None if self.shallow else False}.get(status)

    def merge_base(self, one: str, other: str) -> str | None:
        found = self.git.answer("merge-base", one, other) if _is_revision(one, other) else None
        return found.strip() if found else None

    def changed_between(self, one: str, other: str) -> tuple[str, ...] | None:
        options = (
            "-r",
            "-z",
            "--name-only",
            "--no-renames",
            "--no-ext-diff",
            "--no-textconv",
            "--ignore-submodules=none",
        )
        listing = self.git.answer("diff-tree", *options, one, other, "--") if _is_revision(one, other) else None
        return None if listing is None else tuple(printable(path) for path in listing.split("\0") if path)

    def log(self, commit: str, *paths: str, first_parent: bool = False, most: int | None = None) -> tuple[Commit, ...]:
        options = ["--format=%H%x00%P%x00%cI%x00%s", "--encoding=UTF-8", "--date-order"]
        options += ["--first-parent"] if first_parent else []
        options += [] if most is None else [f"--max-count={most}"]
        listing = self.git.answer("rev-list", *options, commit, "--", *paths) if _is_revision(commit) else None
        records = (line.split("\0", 3) for line in (listing or "").split("\n") if "\0" in line)
        return tuple(Commit(id_, tuple(parents.split()), date, printable(text)) for id_, parents, date, text in records)

    def changes(self, commit: str, suffix: str) -> tuple[FileChange, ...] | None:
        commits = self.git.answer("rev-list", "--topo-order", commit, "--") if _is_revision(commit) else None
        if commits is None:
            return None
        options = "--stdin -r -z -c --root --raw --no-abbrev --no-renames --no-ext-diff --no-textconv"
        pattern = f":(top,icase)*{suffix}"
        done = self.git.call(
            "--no-literal-pathspecs", "diff-tree", *options.split(), "--", pattern, feed=commits.encode()
        )
        return None if done.returncode else tuple(_file_changes(decoded(done.stdout)))

    def chunks(self, blob: str) -> Iterator[bytes]:
        return self.blobs.chunks(blob)


def _file_changes(listing: str) -> Iterator[FileChange]:
    fields, commit = iter(listing.split("\0")), ""
    for field in fields:
        if not field.startswith(":"):
            commit = field
            continue
        blobs = [blob if blob.strip("0") else None for blob in field.split() if OBJECT_ID.fullmatch(blob)]
        yield FileChange(commit, printable(next(fields)), blobs[0], blobs[-1])


def _is_revision(*texts: str) -> bool:
    """Revisions also come from run lists and settings, so none may pass for an option."""
    return all(text and text.isprintable() and not text.startswith("-") for text in texts)


def with_deleted(origin: Origin, committed: Mapping[str, Stored], entries: Mapping[str, Entry]) -> Origin:
    return replace(origin, deleted=tuple(sorted(printable(path) for path in committed if path not in entries)))


class StoredSnapshot(Snapshot):
    """A commit or the index: every file comes from git's object store."""

    on_close: Callable[[], None] | None = None
    """Set on the snapshot that was opened. Those that its history gives share its process and leave it running."""

    def __init__(self, repository: Repository, origin: Origin, entries: Mapping[str, Entry]) -> None:
        self.origin = origin
        self.entries, _ = by_printable_name(entries)
        self.history = repository
        self._blobs = repository.blobs

    def chunks(self, path: str) -> Iterator[bytes]:
        blob = self.readable(path).blob
        if blob is None:
            raise UnreadableError("is not stored in git")
        return self._blobs.chunks(blob)

    def close(self) -> None:
        if self.on_close:
            self.on_close()
