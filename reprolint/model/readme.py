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
_ANY_FOLDER = ("data", "raw", "input", "inputs", "code", "src", "..")


class Readme(Struct, frozen=True):
    path: str
    text: str = ""
    stated: tuple[str, ...] = ()
    withholds: bool = False
    """It says that some data are not in the package."""
    fault: str | None = None
    """Why it could not be read."""

    def accounts_for(self, path: str) -> bool:
        """It says that data are withheld, and names this file or a folder of it."""
        *folders, name = path.split("/")
        names = [name.partition(".")[0], *(each for each in folders if each.lower() not in _ANY_FOLDER)]
        names += ["/".join(folders)] * (len(folders) > 1)
        words = (rf"(?i)(?<![a-z0-9]){re.escape(each)}(?![a-z0-9])" for each in names if len(each) > 2)
        return self.withholds and any(re.search(each, self.text) for each in words)


def licence_file(paths: Iterable[str]) -> str | None:
    return _uppermost(paths, r"(?:^|/)(?:(?:\w+[-_])?(?:un)?licen[cs]e|copying)")


def citation_file(paths: Iterable[str]) -> str | None:
    return _uppermost(paths, r"(?:^|/)(?:citation(?:\.(?:cff|bib|md|txt))?|codemeta\.json)$")


def _uppermost(paths: Iterable[str], pattern: str) -> str | None:
    near_the_top = (path for path in paths if path.count("/") < 2)
    return min(filter(re.compile(pattern, re.IGNORECASE).search, near_the_top), key=len, default=None)
