"""Workflows of Snakemake and Nextflow, reduced to their steps."""

from collections.abc import Mapping

from msgspec import Struct, field

from reprolint.facts.ci import Caveat
from reprolint.facts.environments import ImageName
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.support.patterns import deferred

SYSTEMS = ("snakemake", "nextflow")

WILDCARD = deferred(r"\{\s*(\w+)\s*(?:,((?:[^{}]|\{[\d,]+\})*))?\}")
"""In a path: `{sample}`, or `{sample,[a-z]+}`."""

ROOT = "\ue002"
"""Stands in a step's code for the absolute path of the repository."""

_MARK = deferred("\ue000(\\w+)\ue001")


def marked(text: str) -> str:
    """For shell text, in which braces have other meanings: with each wildcard as a mark that `filled` replaces."""
    return WILDCARD.sub("\ue000\\1\ue001", text)


def filled(text: str, wildcards: Mapping[str, str]) -> str:
    return _MARK.sub(lambda match: wildcards.get(match[1], HOLE), text)


class StepFile(Struct, frozen=True):
    path: str
    """From the repository's root, or else a URL or an absolute path. It may hold wildcards and HOLE."""
    location: Location
    name: str = ""

    @property
    def pattern(self) -> str:
        return WILDCARD.sub(HOLE, self.path)


class Packages(Struct, frozen=True):
    """What a step's `conda` says. With neither a path nor specifications, it cannot be worked out."""

    location: Location
    path: str | None = None
    """The environment file, which may be absent."""
    specifications: tuple[str, ...] = ()


class Code(Struct, frozen=True):
    kind: str
    """`shell`, `python` or `r` for code given in place; `file` for a path; `wrapper` for a published step."""
    text: str
    location: Location
    conditional: bool = False
    given: tuple[str, ...] | None = None
    """The names that it uses and that the workflow or its engine defines. None when they may define any."""


class Step(Struct, frozen=True, eq=False):
    name: str
    location: Location
    code: tuple[Code, ...] = ()
    inputs: tuple[StepFile, ...] = ()
    outputs: tuple[StepFile, ...] = ()
    packages: Packages | None = None
    image: ImageName | None = None
    installs_in_image: bool = False
    """The engine installs the step's packages inside its image, which need not hold them."""
    conditional: Caveat | None = None
    """Why it may be passed over."""
    masked: Caveat | None = None
    existing_environment: str | None = None
    """The name of a conda environment that has to be there already."""
    prepared: tuple[StepFile, ...] = ()
    """The files whose folders the engine makes before the step."""
    touched: tuple[StepFile, ...] = ()
    """Those that are there after the step, whether or not its code writes them."""


class Pipeline(Struct, frozen=True, eq=False):
    system: str
    """`snakemake` or `nextflow`."""
    path: str
    folder: str
    """Where it is run from."""
    steps: tuple[Step, ...] = ()
    files: frozenset[str] = frozenset()
    """The workflow's own file, and those that it includes."""
    image: ImageName | None = None
    """For the steps that name none."""
    goal: str = ""
    """The step that runs when none is asked for."""
    gaps: tuple[Caveat, ...] = ()
    """Where steps may be that could not be read."""
    enables: frozenset[str] = frozenset()
    """Which of `conda` and `containers` its own settings switch on."""
    acts: bool = False
    """Whether reading it runs code that is not followed, and that may make any file."""
    folders: tuple[StepFile, ...] = ()
    """Those that its own code may make before the first step."""
    absent_settings: tuple[StepFile, ...] = ()
    absent_key: Caveat | None = None
    """The first setting that it demands, and that it was not seen to get."""


class Launch(Struct, frozen=True):
    """How a workflow is started."""

    path: str
    folder: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)
    """`--config a=b` or `--a b`."""
    setting_files: tuple[str, ...] = ()
    profiles: tuple[str, ...] | None = None
    """None when any may be chosen."""
