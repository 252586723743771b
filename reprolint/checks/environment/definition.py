"""An environment definition, whatever file or command it comes from."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from itertools import dropwhile, takewhile

from msgspec import Struct

from reprolint.analysis.codebase import codebase
from reprolint.checks.environment.stock import known, stock_of
from reprolint.commands.installs import Installation, installations
from reprolint.commands.model import Command, Container, Image, Trace
from reprolint.facts.code import Program
from reprolint.facts.environments import ImageName, Recipe
from reprolint.facts.images import is_pinned
from reprolint.facts.profiles import Profile
from reprolint.ir.listing import names_called
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.tables.names import is_standard

JOB_CONTAINER = "CI job's container"


class Definition(Struct, frozen=True, eq=False, dict=True):
    """An image, together with what one start of it runs. A recipe that nothing starts has no session."""

    project: Project
    kind: str
    location: Location
    images: tuple[ImageName, ...]
    """The outside images that must not move."""
    name: ImageName | None = None
    """The name that it is pulled or tagged by."""
    built: Image | None = None
    """How the repository makes its contents. None when they are unknown."""
    pulled: bool = False
    """It comes from a registry, so the digest of `name` fixes it whatever it was built from."""
    container: Container | None = None
    session: Trace = ()
    paths: tuple[str, ...] = ()
    """The files by which the setting `environment` can name it."""
    declared: bool = False
    """A file declares it as an environment, as Compose does. A script or job may start an image for any purpose."""
    editor: bool = False
    features: tuple[ImageName, ...] = ()
    """Tools that a devcontainer adds to its image."""
    profile: Profile | None = None
    """Set when Nix or Guix provides it in place of an image."""

    @property
    def recipe(self) -> Recipe | None:
        return self.built.recipe if self.built else None

    @property
    def label(self) -> str:
        if self.recipe and not self.pulled:
            return self.recipe.path
        return short_name(self.name) if self.name else self.location.path

    @property
    def description(self) -> str:
        return f"the container made from {self.label}" if self.pulled else self.label

    @property
    def may_be_our_own(self) -> bool:
        """A bare name that nothing is seen to build, as when only a README gives the `docker build` line."""
        if self.built or self.name is None or is_pinned(self.name.resolved):
            return False
        stock = stock_of(self.name)
        return self.name.resolved is None or ("/" not in self.name.resolved and not (stock and stock.languages))

    @property
    def build(self) -> Trace:
        return self.built.build if self.built else ()

    @property
    def commands(self) -> Trace:
        """Those of the build, and then those of the session."""
        return *self.build, *self.session

    @cached_property
    def building(self) -> tuple[Installation, ...]:
        """What is installed while the image is built."""
        return tuple(self._installed(self.build))

    @cached_property
    def starting(self) -> tuple[Installation, ...]:
        """What is installed after it has started."""
        return tuple(self._installed(self.session))

    @cached_property
    def analysis(self) -> Trace:
        """The commands of the session that run analysis code."""
        return tuple(command for command in self.session if runs_analysis(self.project, command))

    def between(self, first: Command, end: Command | None) -> Trace:
        """The commands from the first on, up to the end and without it."""
        after = dropwhile(lambda each: each is not first, self.commands)
        return tuple(takewhile(lambda each: each is not end, after))

    def runs(self, language: str) -> bool:
        return any(may_need_packages(command, language) for command in self.analysis)

    def _installed(self, trace: Trace) -> Iterator[Installation]:
        launchers = {words for command in self.analysis for words in command.launchers}
        found = (installation for command in trace for installation in installations(command, self.project))
        return (each for each in found if not each.is_passing or each.command.words in launchers)


def short_name(image: ImageName) -> str:
    """Without the digest, which would fill a line."""
    return (image.resolved or image.written).partition("@")[0] or image.written


def may_need_packages(command: Command, language: str) -> bool:
    """It runs code of the language that reaches beyond its own file and the standard library."""
    return any(
        each.includes or each.shell or each.unnamed_needs or not all(is_standard(n.name, language) for n in each.needs)
        for each in command.programs
        if each.language == language
    )


def runs_analysis(project: Project, command: Command) -> bool:
    paths, names = _analysis_files(project)
    if command.products or any(program.path in paths or _starts_a_run(program, names) for program in command.programs):
        return True
    name = command.name
    if name in known("runners")["programs"] or (name == "jupyter" and {"nbconvert", "execute"} & set(command.words)):
        return True
    # In an image of unknown layout the script cannot be traced to its file, but its name still tells.
    interpreted = name.startswith(("python", "Rscript", "julia")) and not command.programs
    return interpreted and any(posixpath.basename(word) in names for word in command.words[1:2])


def _starts_a_run(program: Program, names: frozenset[str]) -> bool:
    calls = {name.rpartition(":")[2] for name in names_called(program.code)}
    sourced = {posixpath.basename(path) for path, _ in program.includes}
    return not (calls.isdisjoint(known("runners")["functions"]) and sourced.isdisjoint(names))


@derived
def _analysis_files(project: Project) -> tuple[frozenset[str], frozenset[str]]:
    paths = frozenset(program.path for program in codebase(project).analysis)
    return paths, frozenset(map(posixpath.basename, paths))
