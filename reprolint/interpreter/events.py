"""What a run does that anything outside it could notice. Checks ask their questions of these."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from reprolint.interpreter.values import NO_SOURCES, UNKNOWN, Arguments, Sources, Value
from reprolint.ir.nodes import Node
from reprolint.model.location import Location

Doubt = Literal["branch", "loop", "try", "handler", "choice", "callback", "namesake", "other-settings", "uncalled"]
"""
branch          a test whose answer is not known, or an earlier exit under one
loop            a loop that may not go round
try             an error may cut the block short, and a handler goes on
handler         it runs only after an error
choice          the callee is one of several
callback        a library may call the function, at a time that cannot be seen
namesake        the object's class is not known, and the repository has a method of that name
other-settings  it runs only when an option or an environment variable is given another value
uncalled        no run was seen to call the function
"""


class Condition(Struct, eq=False):
    """A reason why an event may not happen."""

    kind: Doubt
    place: Location
    test: Value = UNKNOWN
    holds: bool = True
    """The truth that the test has on the way to the event."""
    node: Node | None = None
    """The test as it is written."""
    catches: tuple[str, ...] | None = None
    """For `try`, the kinds of error after which the program goes on. None is every kind."""
    tag: str = ""
    """What a table says of a callback."""
    until: int | None = None
    """Set after an early exit: the depth of what was left, at whose end the doubt is over."""
    is_void: bool = False
    """Every way round it turned out to end in a failure."""


class Event(Struct, frozen=True, kw_only=True):
    place: Location = Location("")
    via: tuple[Location, ...] = ()
    """The calls, includes and commands that led here, outermost first."""
    conditions: tuple[Condition, ...] = ()
    function: str = ""
    """The library function or command that does it."""

    @property
    def always(self) -> bool:
        """It happens in every run that does not fail. Otherwise it is a maybe."""
        return all(condition.is_void for condition in self.conditions)

    @property
    def doubts(self) -> tuple[Condition, ...]:
        return tuple(condition for condition in self.conditions if not condition.is_void)

    def under(self, *kinds: Doubt) -> Condition | None:
        return next((each for each in self.conditions if each.kind in kinds and not each.is_void), None)


Presence = Literal["shipped", "made", "absent", "unknown"]
"""`shipped` is as the checkout has it, and `made` is by an earlier event on every path."""


class Path(Struct, frozen=True):
    """A path as code gives it, and where that leads. Each part may have holes."""

    written: str
    folder: str
    """The working folder, as an absolute path."""
    absolute: str
    inside: str | None
    """From the top of the repository, or None when it lies elsewhere or may do."""
    origin: Location | None = None
    """Of the literal that it starts with."""
    sources: Sources = NO_SOURCES


class FileEvent(Event, frozen=True):
    path: Path
    found: Presence = "unknown"
    """What was there before."""


class Read(FileEvent, frozen=True):
    writers: tuple[Location, ...] = ()
    """The lines that may have written what it reads."""
    is_optional: bool = False
    """The function goes on if the file is absent."""


class Write(FileEvent, frozen=True):
    folder_found: Presence = "unknown"
    data: Sources = NO_SOURCES
    """What the contents were made from."""
    appends: bool = False
    copy_of: Path | None = None
    """The file or archive that the contents are taken from as they are."""


class MakeDir(FileEvent, frozen=True):
    folder_found: Presence = "unknown"
    """Of its parent. `made` where the call makes that too."""
    is_optional: bool = False
    """The function goes on if it fails."""


class Remove(FileEvent, frozen=True):
    pass


class ChangeDir(FileEvent, frozen=True):
    pass


class Probe(FileEvent, frozen=True):
    """The code asks whether a path exists, or which paths fit a pattern."""


class Include(FileEvent, frozen=True):
    """Another file's code is run."""

    how: Literal["import", "source", "render", "start"] = "source"
    """`render` and `start` give it a process of its own."""


class SearchPath(FileEvent, frozen=True):
    """A folder is added to those in which code is looked for."""


class Download(Event, frozen=True):
    name: str
    """An address, or a name on a hub."""
    targets: tuple[Path, ...] = ()


class Shell(Event, frozen=True):
    text: str
    folder: str
    is_checked: bool = False
    """The program fails if the command does."""


class LoadPackage(Event, frozen=True):
    name: str
    """It has a hole where it cannot be worked out."""
    language: str


class Install(Event, frozen=True):
    name: str | None
    """None when it cannot be worked out."""


class Seed(Event, frozen=True):
    stream: str
    quality: Literal["fixed", "unknown", "none", "clock"]


class Draw(Event, frozen=True):
    stream: str


class Assert(Event, frozen=True):
    """The program fails unless the test has this truth."""

    test: Value
    holds: bool


class Exit(Event, frozen=True):
    """The program ends here, by a call or by an error that nothing catches."""

    fails: bool | None


class Prompt(Event, frozen=True):
    """The call needs a person at the keyboard, or an editor around it."""


class Undefined(Event, frozen=True):
    """A name that nothing was seen to define."""

    name: str
    is_called: bool = False
    attached: tuple[str, ...] = ()
    """The packages whose names are in sight, any of which may supply it."""


class Refused(Event, frozen=True):
    """The language does not accept this code."""

    reason: str


class Mark(Event, frozen=True):
    """A call that a table asks to be noted under a name."""

    mark: str
    arguments: Arguments = Arguments()


class GaveUp(Event, frozen=True):
    """Something was not followed, and may have done anything."""

    reason: str
    is_limit: bool = False
