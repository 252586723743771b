"""How a repository's level has moved."""

from reprolint.model.report import Grade
from reprolint.support.frozen import frozen


@frozen
class Turn:
    """A commit at which the level or its qualifiers changed, or the oldest one audited."""

    commit: str
    date: str
    subject: str
    grade: Grade
    reasons: tuple[str, ...]


@frozen
class LevelHistory:
    name: str
    commit_count: int
    complete: bool
    """It reaches back to the first commit."""
    turns: tuple[Turn, ...]
    """Oldest first."""
