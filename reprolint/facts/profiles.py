"""Environments that Nix or Guix builds. Each is a lock and an environment definition at once."""

from msgspec import Struct

from reprolint.facts.environments import Run
from reprolint.model.location import Location


class Source(Struct, frozen=True):
    """Where packages or their definitions come from: nixpkgs, a flake's input, a channel, a git repository."""

    name: str
    location: Location
    pin: str | None = None
    """A commit, a content hash or a date. None when it can move."""
    fault: str = ""
    """Why it can move, as a clause."""
    remedy: str = ""
    dated: bool = False
    """Only a branch that is named after a date pins it."""


class Package(Struct, frozen=True):
    name: str
    """As Nix or Guix spells it, without the prefix for its language."""
    ecosystem: str
    """`cran`, `pypi`, `julia`, or `system` for any other program."""
    location: Location
    pin: str | None = None
    """That of its own source, when it does not come from the package collection."""
    defined_here: bool = False
    """The repository defines it, so its dependencies are listed beside it."""
    certain: bool = True
    """False under a condition or a function that was not worked out."""


class Profile(Struct, frozen=True):
    """A Nix shell or derivation, or a Guix manifest with its channels."""

    location: Location
    kind: str
    """ "Nix flake", "Guix manifest"."""
    tool: str
    """`nix` or `guix`."""
    paths: tuple[str, ...]
    """The files that it is made from."""
    sources: tuple[Source, ...]
    """The package collection comes first."""
    packages: tuple[Package, ...] = ()
    attribute: str = ""
    """Its name in a file that defines several: `devShells.default`."""
    hooks: tuple[Run, ...] = ()
    """What runs when the shell is entered."""
    script: tuple[Run, ...] = ()
    """What building it runs, or the text of the program that it is."""
    is_program: bool = False
    builds: tuple[str, ...] = ()
    """The locks of other tools that it builds packages from, as poetry2nix does."""
    unread: Location | None = None
    """A part of its list of packages that could not be worked out."""
    variables: tuple[tuple[str, str], ...] = ()

    @property
    def moving(self) -> tuple[Source, ...]:
        return tuple(source for source in self.sources if source.pin is None)
