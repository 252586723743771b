"""What one host remembers from one command to the next."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import partial

from msgspec.structs import replace

from reprolint.commands.model import Cause, Command, Container, Entered, File, Image
from reprolint.commands.outcome import Ledger, Outcome, failure_of
from reprolint.commands.paths import absolute, below
from reprolint.facts.environments import ImageName, Service
from reprolint.facts.profiles import Source
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.limits import limits_reached
from reprolint.project.paths import folder_of, is_within, name_of

MOST_STEPS = 4000
"""Shell commands and make targets in one trace."""
TOO_LONG = f"more than {MOST_STEPS} commands would have to be followed"
DEEPEST = 16
"""Scripts, functions and containers within one another."""

Supposed = Callable[[str], bool | None]
"""Whether an absolute path is to be taken as there. A test that this settles goes one way only."""


@derived
def _listings(project: Project) -> dict[str, list[str]]:
    listings: dict[str, list[str]] = {}
    for path in sorted({*project.snapshot.entries, *project.folders} - {""}):
        listings.setdefault(folder_of(path), []).append(name_of(path))
    return listings


def image_key(name: str) -> str:
    """One spelling for all the names of a tag."""
    name = re.sub(r"^(localhost|(index\.)?docker\.io)/(library/)?", "", name)
    return name if ":" in name_of(name) else f"{name}:latest"


class Session:
    def __init__(
        self, project: Project, dispatch: Callable[[Session, Command], Outcome], supposed: Supposed | None = None
    ) -> None:
        """`dispatch` follows a command into what it starts."""
        self.project, self.supposed = project, supposed
        self.execute: Callable[[Command], Outcome] = partial(dispatch, self)
        self.ledger = Ledger()
        self.steps = self.earlier_steps = 0
        self.images: dict[str, Image] = {}
        self.services: dict[Service, Image | None] = {}
        self.containers: dict[str, Command] = {}
        """By name or id: the setting in which a command given to that container would run."""
        self.waiting: dict[Container | None, tuple[str, ...]] = {}
        """The command of each container that was created and not started."""
        self.exported: dict[str, str] = {}
        """What was written to $GITHUB_ENV."""
        self.channels: tuple[Source, ...] = ()
        """What `guix pull` has moved Guix to."""
        self.entered: Entered | None = None
        """The Nix shell whose variables were written to $GITHUB_ENV, so that later steps run in it."""
        self.removed: list[File] = []
        self.touched: list[File] = []
        self.spliced: tuple[Location | None, Sequence[Location]] = (None, ())
        """The very object that marks the start of a script made of pieces, and the place of each of its lines."""

    def begin(self) -> None:
        self.ledger = Ledger()
        self.earlier_steps += self.steps
        self.steps = 0

    def spend(self) -> bool:
        """Count one step. False once the limit is passed."""
        self.steps += 1
        return self.steps <= MOST_STEPS

    @contextmanager
    def tentatively(self, is_doubtful: bool) -> Iterator[None]:
        """What is removed or touched by commands that may not run cannot be counted on."""
        removed, touched = len(self.removed), len(self.touched)
        yield
        if is_doubtful:
            del self.removed[removed:], self.touched[touched:]

    def record(self, command: Command, unfollowed: str | None = None) -> Outcome:
        if unfollowed:
            command = replace(command, unfollowed=Cause(unfollowed, command.location))
        bit = failure_of(self.ledger.add(command))
        return Outcome(ran=bit, fails=bit)

    def stop_at_limit(self, command: Command, clause: str) -> Outcome:
        limits_reached(self.project).setdefault(clause, command.location)
        return self.record(command, clause)

    def image(self, name: ImageName) -> Image:
        return self.images.get(image_key(name.resolved or name.written)) or Image(name)

    def find(self, command: Command, word: str) -> str | None:
        """The repository's file that a word names, if there is one."""
        file = command.file(word)
        return file.path if file and self.project.exists(file.path) else None

    def is_present(self, command: Command, word: str) -> bool:
        """Whether a word names a file or folder that a fresh checkout holds, and that nothing has removed since."""
        file = command.file(word)
        if file is None or not (self.project.is_committed(file.path) or file.path in self.project.folders):
            return False
        return not any(is_within(file.path, gone.path) and gone.private_to is file.private_to for gone in self.removed)

    def glob(self, command: Command, pattern: str) -> list[str]:
        """Removed files match too, because they are usually made again."""
        if HOLE in pattern:
            return []
        found = [""]
        for index, piece in enumerate(pattern.split("/")):
            folders = [folder + "/" if index else "" for folder in found]
            if re.search(r"[*?[]", piece):
                found = [folder + name for folder in folders for name in self._matching(command, folder, piece)]
                # With `..`, a pattern can name the same few files in any number of ways.
                if len(found) > len(self.project.snapshot.entries) + MOST_STEPS:
                    return []
            else:
                found = [folder + piece for folder in folders]
        files = ((path, command.file(path)) for path in found)
        return [
            path
            for path, file in files
            if file and (self.project.exists(file.path) or file.path in self.project.folders)
        ]

    def _matching(self, command: Command, folder: str, pattern: str) -> list[str]:
        file = command.file(folder or ".")
        names = set(_listings(self.project).get(file.path, ())) if file else set()
        names.update(_linked_names(command.container, absolute(folder, command.cwd)))
        return sorted(name for name in names if fnmatchcase(name, pattern) and (name[0] != "." or pattern[0] == "."))


def _linked_names(container: Container | None, folder: str) -> Iterator[str]:
    for link in (*container.mounts, *container.image.copies) if container else ():
        if rest := below(link.target, folder):
            yield rest.partition("/")[0]
