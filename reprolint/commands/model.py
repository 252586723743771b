"""What the tracer reports: each command that a shell line comes to run, where, and whether its failure counts."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from msgspec import Struct, field

from reprolint.commands.paths import CHECKOUT, absolute, below
from reprolint.facts.code import Program, Snippet
from reprolint.facts.environments import ImageName, Recipe
from reprolint.facts.profiles import Profile
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.support.structs import shown_without


class Link(Struct, frozen=True):
    """Makes a file or folder of the host visible at another path: a mount, or a copy into an image."""

    source: str | None
    """Relative to the repository; "" is its root. None for a volume or a folder outside the repository."""
    target: str
    location: Location
    bind: bool = True
    """False for a volume, which starts with the image's files and so hides none."""
    by_pattern: bool = False
    """A copy's wildcard has matched it."""


@shown_without("stages", "context_files")
class Image(Struct, frozen=True, eq=False):
    name: ImageName | None = None
    """The name that it is run or tagged by."""
    recipe: Recipe | None = None
    """Set when this trace built it from the repository."""
    draws_on: tuple[ImageName, ...] = ()
    """The outside images that the built stage depends on."""
    build: tuple[Command, ...] = ()
    copies: tuple[Link, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    workdir: str = "/"
    user: str = ""
    entrypoint: tuple[str, ...] = ()
    command: tuple[str, ...] = ()
    stage: int | None = None
    """The index of the recipe's stage that it is."""
    stages: Mapping[int, Image] = field(default_factory=dict)
    """Every stage that its build went through."""
    tags: tuple[str, ...] = ()
    """Every name that its build gave it."""
    context_files: Collection[str] = ()
    """The repository's files, which tell which of two overlapping copies holds a path."""


class Container(Struct, frozen=True, eq=False):
    """One start of an image, or one build stage. Commands in the same container share its files."""

    image: Image
    location: Location
    mounts: tuple[Link, ...] = ()
    interactive: bool = False
    building: bool = False


class Entered(Struct, frozen=True, eq=False):
    """One start of a Nix or Guix environment."""

    profile: Profile | None
    """None when the repository does not show which."""
    location: Location
    container: Container | None


class File(Struct, frozen=True):
    """A path of the repository, as one command sees it."""

    path: str
    private_to: Container | None = None
    """Set when it is a container's own copy, so that what is written there does not reach the host."""


class Cause(Struct, frozen=True):
    reason: str
    location: Location
    remedy: str | None = None
    """Where one fits better than that of the rule."""


class Products(Struct, frozen=True):
    """The files that a workflow's step declares, by their absolute paths."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


class Reservations(Struct, frozen=True):
    """What the commands of a workflow or a Makefile do not show of whether it gets to its end. Paths are absolute."""

    may_make_any_file: bool = False
    acting_files: frozenset[str] = frozenset()
    """The repository's files whose own code may make any file that they name."""
    lack: Cause | None = None
    """What it demands before any step runs, and was not seen to get."""
    spare_rules: frozenset[Location] = frozenset()
    """Those that it leaves out for as long as `spare_inputs` are absent, since what they lead to is committed."""
    spare_inputs: frozenset[str] = frozenset()
    promised: tuple[tuple[str, Location], ...] = ()
    """Each output that a rule's code must write, with the rule."""


class Target(Struct, frozen=True):
    """A path of the repository that `make` has a way to make."""

    path: str
    recipe: range
    """The places of its commands in the trace, counted from that `make`. A built-in rule has none."""


class Command(Struct, frozen=True):
    words: tuple[str, ...]
    """Expanded, and without wrappers such as `sudo`, `env`, `time` or `xvfb-run`. `python -m pip` is `pip`."""
    location: Location
    via: tuple[Location, ...] = ()
    """The lines that led here, outermost first."""
    cwd: str = CHECKOUT
    variables: Mapping[str, str] = field(default_factory=dict)
    container: Container | None = None
    user: str = ""
    """Whom it runs as, where a recipe or a command says so."""
    launchers: tuple[tuple[str, ...], ...] = ()
    """What it runs under, such as `uv run`, `conda run -n x` or `nix develop`. Each is a command of the trace too."""
    programs: tuple[Program, ...] = ()
    """The repository's scripts or documents that it runs, or the code given in its words (`R -e`, `python -c`)."""
    stdout: str | None = None
    """The path that its output is redirected to."""
    appends: bool = False
    """It is added to what that file holds."""
    piped_from: Command | None = None
    masked: Cause | None = None
    """Why the caller would still succeed if this command failed."""
    skippable: Cause | None = None
    """Why it may not run at all: a condition, or a `make` target that may be up to date."""
    unfollowed: Cause | None = None
    """Why what it goes on to run, or whether its failure counts, cannot be known."""
    inverted: bool = False
    """A `test` or `grep` whose success fails the caller, as in `if [ -n "$x" ]; then exit 1; fi`. It is not masked."""
    heeded: bool = False
    """It reports a value on which a later step may fail the job."""
    substituted: tuple[Command, ...] = ()
    """The commands whose output is in its words: `$(...)`, `<(...)`, or a variable set from one."""
    interpreter: str | None = None
    """The one that is not among its words: that of `python -m`, or of a script's first line."""
    started_file: str | None = None
    """The repository's file that it starts by its path, which takes the right to execute it."""
    stdin: str | None = None
    """The path that its input is redirected from."""
    input_text: Snippet | None = None
    """Its input, where that is known: a here-document, or what `echo` pipes in."""
    images: tuple[Image, ...] = ()
    """What it builds, tags, pulls, pushes or starts."""
    started: tuple[Container, ...] = ()
    """The containers that it starts, also those whose command is not known."""
    copied: tuple[tuple[File, File], ...] = ()
    """(from, to) for `docker cp`."""
    products: Products | None = None
    """Set on the command that stands for the end of a workflow's step."""
    requires: tuple[tuple[str, Location], ...] = ()
    """The absolute paths that `make` or a workflow needs and has no rule for, each with the line that names it."""
    reservations: Reservations | None = None
    """Set on the command that starts Snakemake or make."""
    targets: tuple[Target, ...] = ()
    """Those of a `make` that are there already."""
    enters: Entered | None = None
    """The Nix or Guix environment that it starts."""
    within: Entered | None = None
    """The last that was started on the way here."""

    @property
    def shell(self) -> Entered | None:
        """The Nix or Guix environment that it runs in. A container that is started from one is not in it."""
        return self.within if self.within and self.within.container is self.container else None

    @property
    def is_unprivileged(self) -> bool:
        return self.user.partition(":")[0] not in ("", "root", "0")

    @property
    def is_fed(self) -> bool:
        return bool(self.input_text or self.stdin or self.piped_from)

    @property
    def name(self) -> str:
        """The program, without its folder."""
        return self.words[0].rpartition("/")[2] if self.words else ""

    def file(self, word: str) -> File | None:
        """The repository's path that a word names here, whether or not it exists. None when it lies elsewhere."""
        return resolve(word, self.cwd, self.container)


Trace = tuple[Command, ...]
"""In the order of execution. `make`, `docker run` or a script is listed itself, before the commands that it runs."""


def resolve(word: str, cwd: str, container: Container | None) -> File | None:
    """From a path as a command writes it to a path of the repository, through mounts and copies."""
    path = absolute(word, cwd)
    if not word or HOLE in path or word.startswith("~"):
        return None
    if container is not None:
        mounts = _holding(container.mounts, path)
        mount = max(mounts, key=lambda link: len(link.target), default=None)
        if mount is not None and mount.bind:
            return (
                None if mount.source is None else File(_through(mount, path), container if container.building else None)
            )
        if copies := _holding(container.image.copies, path):
            present = (link for link in copies if _through(link, path) in container.image.context_files)
            copy = next(present, None) or max(copies, key=lambda link: len(link.target))
            return None if copy.source is None else File(_through(copy, path), container)
    rest = below(path, CHECKOUT)
    return None if rest is None else File(rest)


def _holding(links: tuple[Link, ...], path: str) -> list[Link]:
    """The latest first."""
    return [link for link in reversed(links) if below(path, link.target) is not None]


def _through(link: Link, path: str) -> str:
    return "/".join(part for part in (link.source, below(path, link.target)) if part)
