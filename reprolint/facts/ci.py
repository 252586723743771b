"""CI jobs of any forge, reduced to the shell text that they run."""

from msgspec import Struct

from reprolint.facts.environments import ImageName, Volume
from reprolint.model.location import Location

AUTOMATIC = ("push", "pull_request", "schedule")
"""The events that start a job with nobody asking. Every reader words them so."""


WORKSPACE = "${GITHUB_WORKSPACE}"
"""Stands in text for the folder that a job starts in."""


class Caveat(Struct, frozen=True):
    reason: str
    """A clause that makes sense beside the location."""
    location: Location
    shown_by_run: bool = False
    """The forge's list of a run's steps tells whether it came true."""


class Signal(Struct, frozen=True):
    """A value that a step reports, and on which a later step may fail the job."""

    channel: str
    """The variable that names the file to report it in."""
    name: str
    otherwise: bool | None
    """Whether the job fails on a value that is not listed. None where that cannot be known."""
    verdicts: tuple[tuple[str, bool | None], ...] = ()
    """The same for each listed value, in lower case."""


class Step(Struct, frozen=True):
    script: str
    """Shell text that starts on the line of `location`. A ready-made action is given as the commands it stands for."""
    location: Location
    name: str = ""
    """As the forge displays it."""
    shell: tuple[str, ...] = ("sh", "-e")
    folder: str = ""
    """Where it starts, as written."""
    variables: tuple[tuple[str, str], ...] = ()
    via: tuple[Location, ...] = ()
    masked: Caveat | None = None
    """Why the job goes on when it fails."""
    disabled: Caveat | None = None
    """Why it never runs."""
    conditional: Caveat | None = None
    """Why it may not run."""
    unfollowed: Caveat | None = None
    """Why what it does cannot be known."""
    lines: tuple[Location, ...] = ()
    """The place of each line of a script that is put together from several."""
    signals: tuple[Signal, ...] = ()


class Job(Struct, frozen=True):
    """One way in which a job runs. Matrix legs or events that run different commands are separate jobs here."""

    kind: str
    """ "GitHub Actions job"."""
    name: str
    location: Location
    display_names: tuple[str, ...] = ()
    """What the forge calls each leg that has to pass. A name may hold HOLE."""
    events: tuple[str, ...] = ()
    """The events on which it runs in this way."""
    trigger: Location | None = None
    """The line that decides those events."""
    image: ImageName | None = None
    """The container that every step runs in."""
    volumes: tuple[Volume, ...] = ()
    steps: tuple[Step, ...] = ()
    checkout_folder: str = ""
    """Where the repository lies within the workspace."""
    elsewhere: Caveat | None = None
    """Why the files that it works on may not be those of the commit that started it."""
    listed_under: str = ""
    """The file that the forge lists its runs under, where that may not be the one that defines it."""
    after: tuple[str, ...] = ()
    """The jobs that finish before it starts, whose images it can pull."""
    receives: tuple[tuple[str, Location], ...] = ()
    """The paths that earlier jobs hand on to it, which replace the committed files."""
    always: bool = False
    """It has no condition of its own, and so is part of every pipeline."""
    doubts: tuple[tuple[str, Caveat], ...] = ()
    """Gates that its definition leaves open, each with the reason."""

    @property
    def workflow(self) -> str:
        return self.listed_under or self.location.path

    @property
    def is_automatic(self) -> bool:
        return any(event in AUTOMATIC for event in self.events)
