"""What a README says, of the things that data editors ask of it."""

import re
from collections.abc import Iterable

from msgspec import Struct

TOPICS = {
    "data-availability": "where the data come from, and how others can get them",
    "software": "which software, in which version, the analysis ran on",
    "run-time": "how long the analysis takes to run",
    "instructions": "what to run, and in which order",
    "exhibits": "which script makes which table and figure",
}


class Readme(Struct, frozen=True):
    path: str
    text: str = ""
    stated: tuple[str, ...] = ()
    fault: str | None = None
    """Why it could not be read."""


def licence_file(paths: Iterable[str]) -> str | None:
    return _uppermost(paths, r"(?:^|/)(?:(?:\w+[-_])?(?:un)?licen[cs]e|copying)")


def citation_file(paths: Iterable[str]) -> str | None:
    return _uppermost(paths, r"(?:^|/)(?:citation(?:\.(?:cff|bib|md|txt))?|codemeta\.json)$")


def _uppermost(paths: Iterable[str], pattern: str) -> str | None:
    near_the_top = (path for path in paths if path.count("/") < 2)
    return min(filter(re.compile(pattern, re.IGNORECASE).search, near_the_top), key=len, default=None)
