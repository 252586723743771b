"""How a repository's level has moved."""

from msgspec import Struct

from reprolint.model.report import Grade


class Turn(Struct, frozen=True):
    """A commit at which the level or its qualifiers changed, or the oldest one audited."""

    commit: str
    date: str
    subject: str
    grade: Grade
    reasons: tuple[str, ...]


class LevelHistory(Struct, frozen=True):
    name: str
    commit_count: int
    complete: bool
    """It reaches back to the first commit."""
    turns: tuple[Turn, ...]
    """Oldest first."""
