"""Data that a README tells its readers to fetch, for code whose paths do not show what it reads."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.model.git import COMMIT
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred

_ADDRESS = deferred(r"(?:https?|ftp)://[^\s)>\]\"']+")
_COMMAND = deferred(r"^[\s$!>`]*(wget|curl|gdown|kaggle \w+ download|(hf|huggingface-cli) download)\s")
# "were downloaded from" tells where committed data came from, and asks for nothing.
_REQUEST = deferred(r"\b(download|be downloaded)\b", re.IGNORECASE)
_DATA = deferred(
    r"(?<![a-z])(data ?(sets?)?|(test|training) ?sets?|corpus|weights|checkpoints?)(?![a-z])", re.IGNORECASE
)
_NOT_NEEDED = deferred(
    r"\b(not|no need|also|already|optional(ly)?|alternatively|automatically|will download|if you|clone|install\w*)\b"
    r"|\b(this|the) (repo|repository|code)\b",
    re.IGNORECASE,
)
_LINES_TO_THE_LINK = 3


def told_to_fetch(project: Project) -> Iterator[Location]:
    """The first such line of each README."""
    for path in project.paths:
        if name_of(path).lower().partition(".")[0] == "readme" and codebase(project).role(path) == "analysis":
            lines = (project.text(path) or "").splitlines()
            asking = (number for number in range(len(lines)) if _asks(lines[number : number + _LINES_TO_THE_LINK]))
            if (number := next(asking, None)) is not None:
                yield Location(path, number + 1)


def _asks(lines: list[str]) -> bool:
    line = lines[0]
    if _COMMAND.match(line):
        return bool(_DATA.search(line)) and not COMMIT.search(line)
    words = _ADDRESS.sub("", line)
    is_request = _REQUEST.search(words) and _DATA.search(words) and not _NOT_NEEDED.search(words)
    return bool(is_request) and any(map(_ADDRESS.search, lines))
