"""Which data a README says are in the package, and which are not."""

import re
from collections.abc import Iterator

from msgspec import Struct

ANY_FOLDER = ("data", "raw", "input", "inputs", "code", "src", "..")
"""Names that single out no data."""


class Statement(Struct, frozen=True):
    text: str
    withholds: bool | None = None
    """False if it says that they are included, and None if it says neither."""
    is_general: bool = False
    """It withholds data, and does not say which files."""


class Availability(Struct, frozen=True):
    statements: tuple[Statement, ...] = ()

    def withholds(self, path: str) -> bool:
        """What is said of the file counts before what is said of its folder, and that before a general statement."""
        is_named = False
        for name in _names(path):
            word = re.compile(rf"(?i)(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])")
            said = {each.withholds for each in self.statements if word.search(each.text)}
            if said - {None}:
                return True in said
            is_named |= bool(said)
        return is_named and any(each.is_general for each in self.statements)


def _names(path: str) -> Iterator[str]:
    """The closest first."""
    *folders, name = path.split("/")
    names = ["/".join([*folders[-1:], name]), name, name.partition(".")[0]]
    names += ["/".join(folders)] * (len(folders) > 1)
    names += [each for each in reversed(folders) if each.lower() not in ANY_FOLDER]
    return (each for each in names if len(each) > 2)
