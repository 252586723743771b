"""The one interface to a work tree, a commit, an index, a folder or an archive."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Literal, Self

from msgspec import Struct

from reprolint.support.errors import LimitError, UnreadableError

CHUNK = 2**20

Kind = Literal["file", "link", "submodule"]
State = Literal["committed", "staged", "modified", "untracked"]


class Entry(Struct, frozen=True):
    kind: Kind = "file"
    blob: str | None = None
    """The git object id of these very bytes (of the commit, for a submodule), where that is known without reading."""
    state: State = "committed"
    """Every file of a plain folder or archive counts as committed."""
    archive: str | None = None
    """For a member of an inner archive, that archive's path, which its own path continues.

    A clean copy holds such a file only once the archive is unpacked.
    """
    executable: bool | None = None
    """As git records it. None for a file that git does not track."""


class Origin(Struct, frozen=True):
    name: str
    kind: Literal["work tree", "commit", "index", "folder", "archive"]
    versioned: bool = False
    """It has a commit, or a staged first commit."""
    commit: str | None = None
    remote: str | None = None
    """Without credentials."""
    prefix: str = ""
    """The audited folder's path inside its repository, ending in `/` unless it is the root."""
    deleted: tuple[str, ...] = ()
    """Files of HEAD that the work tree or the index no longer has."""
    left_out: tuple[str, ...] = ()
    """Folders that could not be listed, and members of an archive whose names point outside it."""
    unopened: tuple[tuple[str, str], ...] = ()
    """Inner archives whose members are not known, each with a reason that completes "The file ..."."""
    empty_folders: tuple[str, ...] = ()
    """Those that an archive or a plain folder has, with no file in them. Git keeps none."""
    guessed_encoding: str | None = None
    """Of the names in a zip file that does not state it."""


class Commit(Struct, frozen=True):
    id: str
    parents: tuple[str, ...]
    date: str
    """The committer's date, in ISO 8601."""
    subject: str


class FileChange(Struct, frozen=True):
    """What one commit did to one file."""

    commit: str
    path: str
    """From the root of the repository."""
    before: str | None
    """The blob in the first parent. None where the file is new, as `after` is where it was removed."""
    after: str | None


class History(ABC):
    """The commits of the repository. Where a shallow or partial clone cannot answer, the answer is None."""

    shallow: bool

    @abstractmethod
    def near(self, revision: str) -> str:
        """For a name that does not resolve, a clause that suggests a branch or tag, or nothing."""

    @abstractmethod
    def resolve(self, revision: str) -> str | None: ...

    @abstractmethod
    def is_ancestor(self, ancestor: str, commit: str) -> bool | None: ...

    @abstractmethod
    def merge_base(self, one: str, other: str) -> str | None: ...

    @abstractmethod
    def changed_between(self, one: str, other: str) -> tuple[str, ...] | None:
        """Paths from the root of the repository, also outside the audited folder."""

    @abstractmethod
    def log(self, commit: str, *paths: str, first_parent: bool = False, most: int | None = None) -> tuple[Commit, ...]:
        """Newest first. With paths (from the audited folder), only the commits that changed one of them."""

    @abstractmethod
    def changes(self, commit: str, suffix: str) -> tuple[FileChange, ...] | None:
        """Of the files so named in the whole repository, children before parents. A rename is two changes.

        A merge has only those that none of its parents brought.
        """

    @abstractmethod
    def chunks(self, blob: str) -> Iterator[bytes]:
        """The bytes of a blob that `changes` named. Raises UnreadableError."""

    @abstractmethod
    def at(self, commit: str) -> Snapshot:
        """The audited folder at another commit."""


class Snapshot(ABC):
    origin: Origin
    entries: Mapping[str, Entry]
    """By path, sorted. Paths are relative to the audited folder and use `/`."""
    history: History | None = None

    @abstractmethod
    def chunks(self, path: str) -> Iterator[bytes]:
        """A file's bytes piece by piece, or the text of a link. Raises UnreadableError."""

    def readable(self, path: str) -> Entry:
        """The entry of a file or link. Raises UnreadableError."""
        entry = self.entries.get(path)
        if entry is None:
            raise UnreadableError("is not among the audited files")
        if entry.kind == "submodule":
            raise UnreadableError("is a submodule, which is not followed")
        return entry

    def read(self, path: str, limit: int) -> bytes:
        return joined_within(self.chunks(path), limit)

    def open_on_disk(self, path: str) -> IO[bytes] | None:
        """For reading a large file in parts. None where only `chunks` gives its bytes."""
        return None

    def close(self) -> None:  # noqa: B027
        """Release processes and temporary files."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def joined_within(chunks: Iterable[bytes], limit: int) -> bytes:
    """Raises LimitError as soon as there are more than `limit` bytes."""
    pieces, size = [], 0
    for piece in chunks:
        size += len(piece)
        if size > limit:
            raise LimitError(f"is over the size limit of {limit // 2**20} MB")
        pieces.append(piece)
    return b"".join(pieces)
