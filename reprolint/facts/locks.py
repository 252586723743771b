"""Locks and manifests of every ecosystem."""

from typing import Literal

from msgspec import Struct

from reprolint.facts.profiles import Profile
from reprolint.model.location import Location

RECONSTRUCTED = "# Reconstructed by `reprolint fix`"
"""How the first line of a lock begins that reprolint wrote."""


PartKind = Literal["main", "extra", "default", "group", "optional"]
"""Of groups, `default` ones are those that uv takes unasked, and `optional` ones those that Poetry does not."""


class GitSource(Struct, frozen=True):
    repository: str
    """The last two parts of its address, in lower case: `owner/name`."""
    reference: str = ""
    """The branch, tag or commit that was asked for, where the file says."""

    def __str__(self) -> str:
        return f"{self.repository} at {self.reference}" if self.reference else self.repository


class Entry(Struct, frozen=True):
    """A package as a lock or manifest lists it."""

    name: str
    ecosystem: str
    """`pypi`, `cran`, `conda`, `julia` ..."""
    location: Location
    pin: str | None = None
    """The exact version, full commit or content hash. None when it can move."""
    version: str | None = None
    constraint: str = ""
    """What is asked for, as written."""
    needs: tuple[str, ...] | None = None
    """What it always depends on, where the file records that."""
    optional: bool = False
    """In an optional group, or under a marker that may not hold."""
    local_path: str | None = None
    """Relative to the file, when it is installed from a folder."""
    remote: bool = False
    """It comes from a git repository or an address, not from a registry."""
    allows: tuple[str, ...] = ()
    """The constraint as alternatives, each a list of comparisons like `>=1.2,<2`. Empty when any version will do."""
    indirect: bool = False
    """The file says that it is there only because another package needs it."""
    provides: tuple[tuple[str, str], ...] = ()
    """(ecosystem, name) of what the file says that it stands for in other ecosystems."""
    environments: tuple[str, ...] = ()
    """Those that hold it, where the file locks several."""
    only_with: tuple[str, ...] = ()
    """The project's extras and groups that bring it, where a plain install does not."""
    from_extras: tuple[str, ...] = ()
    """Those of them that are extras, since a group may have an extra's name."""
    extras: tuple[str, ...] = ()
    """The optional parts that are asked for, which bring needs of their own."""
    may_need: tuple[str, ...] = ()
    """Its `needs`, and what it depends on only under a marker or for an extra."""
    git: GitSource | None = None
    build: str = ""
    """Of a conda package. One that is asked for may have wildcards."""
    channel: str = ""
    """The conda channel that is asked for, or the last part of its address."""
    only_on: str = ""
    """conda's selector of platforms, such as `linux`."""

    @property
    def with_extras(self) -> str:
        return f"{self.name}[{','.join(self.extras)}]" if self.extras else self.name


class Lock(Struct, frozen=True):
    """A list of packages to install. Whether it really locks them is for the checks to say."""

    location: Location
    kind: str
    """The format in words: "renv lockfile"."""
    tool: str
    """What installs it: `pip`, `uv`, `poetry`, `pdm`, `pipenv`, `renv`, `packrat`, `rv`, `conda` ..."""
    languages: tuple[str, ...]
    entries: tuple[Entry, ...] = ()
    closure: Literal["solved", "recorded", "listed", "requested"] = "listed"
    """`solved`: complete by construction. `recorded`: a tool wrote it, and entries may say what they need.
    `listed`: names only, which may have been typed. `requested`: seen to hold only what someone asked for."""
    snapshot: str | None = None
    """The date of a snapshot, which pins whatever its registry holds."""
    includes: tuple[tuple[str, Location], ...] = ()
    runtimes: tuple[tuple[str, str], ...] = ()
    """(language, version) as recorded."""
    platforms: tuple[str, ...] = ()
    constraints: tuple[tuple[str, Location], ...] = ()
    """Lists that fix versions for it and install nothing themselves."""
    writer: str | None = None
    """What updates it, where that is not what installs it: `pip-compile`."""
    manifests: tuple[str, ...] = ()
    """The names of the files that it can be made from, best first."""
    only_for: tuple[str, ...] = ()
    """The files that it governs, when it does not govern a folder."""
    closed: str | None = None
    """Why its snapshot can no longer be reached."""
    profile: Profile | None = None
    """The Nix or Guix environment that it stands for."""
    installable: bool = True
    """False for a printout of what was installed, which no tool takes."""
    reconstructed: Location | None = None
    """Where it, or a list that it includes, says that it was worked out after the analysis."""

    @property
    def is_dated(self) -> bool:
        """Whether it pins by a date, for a whole registry or package by package."""
        return self.kind.endswith("snapshot")


class Manifest(Struct, frozen=True):
    """What a project asks for: pyproject.toml, DESCRIPTION, Pipfile."""

    location: Location
    language: str
    name: str | None = None
    """The project's own name."""
    entries: tuple[Entry, ...] = ()
    tool: str | None = None
    """The tool that it is written for, where it shows."""
    parts: tuple[tuple[str, PartKind], ...] = ()
    """Its extras and groups."""
    members: tuple[str, ...] = ()
    """The folders of the projects that share its lock."""
