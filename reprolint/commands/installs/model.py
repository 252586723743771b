"""What a traced command installs."""

import posixpath

from msgspec import Struct

from reprolint.commands.containers.dockerignore import left_out_by
from reprolint.commands.model import Cause, Command, File
from reprolint.facts.code import Install
from reprolint.facts.locks import PartKind
from reprolint.interpreter.events import Event
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project


class Requested(Struct, frozen=True):
    """A package that is asked for by name."""

    name: str | None
    """None for an address with no name, or a name that cannot be worked out."""
    written: str
    specifier: str = ""
    """`==2.1`, `>=1`; conda's and apt's `=1.26`; `@` and an address or a commit."""
    exact: bool = False
    """It names one version or one commit."""


class Selection(Struct, frozen=True):
    """Which of a project's optional parts an installer takes."""

    kinds: frozenset[PartKind]
    named_extras: frozenset[str]
    named_groups: frozenset[str]
    refused_extras: frozenset[str]
    refused_groups: frozenset[str]

    def takes(self, part: str, kind: PartKind) -> bool | None:
        """None where a name on its line cannot be worked out."""
        refused = self.refused_extras if kind == "extra" else self.refused_groups
        named = self.named_extras if kind == "extra" else self.named_groups
        if part not in refused and (part in named or kind in self.kinds):
            return True
        return None if any(HOLE in name or "$" in name for name in named) else False


class Installation(Struct, frozen=True):
    tool: str
    """`pip`, `uv`, `poetry`, `pdm`, `pipenv`, `conda`, `pixi`, `renv`, `packrat`, `rv`, `R`, `apt` ..."""
    ecosystem: str
    """`pypi`, `conda`, `cran` or `system`."""
    command: Command
    location: Location
    """The command's line, or the line of the code that it runs."""
    files: tuple[File, ...] = ()
    """The locks and lists that it installs, as paths of the repository. They may not exist."""
    paths: tuple[str, ...] = ()
    """The same as the command sees them, and those that are not the repository's too."""
    constraints: tuple[File, ...] = ()
    packages: tuple[Requested, ...] = ()
    omits: tuple[str, ...] = ()
    """The packages of the lock that it is told to pass over."""
    selection: Selection | None = None
    """None for a tool that knows no optional parts."""
    is_exact: bool = False
    """It removes the packages that it does not install."""
    projects: tuple[str, ...] = ()
    """Folders and built archives that it installs, as in `pip install -e .`."""
    upgrades: bool = False
    """It replaces the named packages even if a version that fits is installed."""
    resolves: bool = False
    """It chooses every version afresh, whatever a lock says."""
    resolves_before: int = 0
    """It does so too if the tool's major version is below this."""
    apart: bool = False
    """It installs a tool into an environment of its own."""
    is_passing: bool = False
    """The packages are there only for the command that it goes on to run."""
    folder: str | None = None
    """Where the packages go, as the command sees it. None for the runtime's own library, or when it is not known."""
    cache: str | None = None
    """The folder that holds the packages, when `folder` has only links to them."""
    exported_to: str | None = None
    """Set when it only writes the lock out as a list or as archives: the path, or "-" for its output."""
    follows_an_edit: bool = False
    """The code that asks for it has first removed or rewritten the lock."""
    caught: Cause | None = None
    """Why its failure would not stop the code that asks for it."""

    @property
    def system(self) -> bool:
        return self.ecosystem == "system"


def absolute(command: Command, *parts: str) -> str:
    """A path as the command sees it."""
    home = command.variables.get("HOME", "/root")
    return posixpath.normpath(posixpath.join(command.cwd, *(home + p[1:] if p[:1] == "~" else p for p in parts)))


def files_at(command: Command, paths: list[str], project: Project | None) -> tuple[File, ...]:
    files = filter(None, map(command.file, paths))
    return tuple(file for file in files if not (project and left_out_by(project, file)))


def is_on(setting: str | None) -> bool:
    return (setting or "").lower() in ("1", "true", "yes", "on", "t")


def requested(install: Install) -> Requested:
    specifier = f"{'==' if install.source == 'registry' else '@'}{install.pin}" if install.pin else ""
    return Requested(install.name, install.name or "a package", specifier, bool(install.pin))


def caught(event: Event) -> Cause | None:
    return Cause("an error in it is caught", event.place) if event.under("try") else None
