"""What a run does that anything outside it could notice. Checks ask their questions of these."""

from __future__ import annotations

from itertools import filterfalse
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from reprolint.facts.code import Program
from reprolint.interpreter.table import Row
from reprolint.interpreter.values import NO_SOURCES, UNKNOWN, Arguments, Source, Sources, Value, texts_in, worked_out
from reprolint.ir import nodes
from reprolint.model.location import Location

Doubt = Literal[
    "branch", "loop", "try", "handler", "choice", "callback", "namesake", "other-settings", "uncalled", "dead"
]
"""
branch          a test whose answer is not known, or an earlier exit under one
loop            a loop that may not go round
try             an error may cut the block short, and a handler goes on
handler         it runs only after an error
choice          the callee is one of several
callback        a library may call the function, at a time that cannot be seen
namesake        the object's class is not known, and the repository has a method of that name
other-settings  it does not run, and would with another option or switch, on another machine, or among other files
uncalled        no run was seen to call the function
dead            it cannot run at all
"""


class Condition(Struct, eq=False):
    """A reason why an event may not happen."""

    kind: Doubt
    place: Location
    test: Value = UNKNOWN
    holds: bool = True
    """The truth that the test has on the way to the event."""
    catches: tuple[str, ...] | None = None
    """For `try`, the kinds of error after which the program goes on. None is every kind."""
    tag: str = ""
    """What a table says of a callback, the tag of a `Try`, or the name of a function that nothing calls."""
    until: int | None = None
    """Set after an early exit: the depth of what was left, at whose end the doubt is over."""
    is_void: bool = False
    """Every way round it turned out to end in a failure."""
    written: nodes.Node | None = None
    """The test as the code has it."""


IS_VOID = attrgetter("is_void")
UNEVEN = "uneven"
"""The tag of a choice of which some alternative asserts nothing."""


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
        return all(map(IS_VOID, self.conditions))

    @property
    def doubts(self) -> tuple[Condition, ...]:
        return tuple(filterfalse(IS_VOID, self.conditions))

    def under(self, *kinds: Doubt) -> Condition | None:
        for each in self.conditions:
            if each.kind in kinds and not each.is_void:
                return each
        return None


Presence = Literal["shipped", "made", "absent", "unknown"]
"""`shipped` is as the checkout has it, and `made` is by an earlier event on every path."""


class Path(Struct, frozen=True):
    """A path as code gives it, and where that leads. Each part may have holes."""

    written: str
    absolute: str
    inside: str | None
    """From the top of the repository, or None when it lies elsewhere or may do."""
    sources: Sources = NO_SOURCES
    foreign: str = ""
    """The place on somebody's machine that it names. `absolute` is then the place here that it seems to stand for."""


class FileEvent(Event, frozen=True):
    path: Path
    found: Presence = "unknown"
    """What was there before."""


class Read(FileEvent, frozen=True):
    is_optional: bool = False
    """The function goes on if the file is absent."""
    is_guess: bool = False
    """No table knows the function, and only its name says that it reads."""
    implies: str = ""
    """The suffix of the files that the function reads."""
    source: Source | None = None
    """What stands for the contents among the sources of a value."""
    arguments: Arguments = Arguments()


class Write(FileEvent, frozen=True):
    folder_found: Presence = "unknown"
    data: Sources = NO_SOURCES
    """What the contents were made from."""
    appends: bool = False
    is_guess: bool = False
    is_optional: bool = False
    copy_of: Path | None = None
    """The file or archive that the contents are taken from as they are."""
    is_link: bool = False


class MakeDir(FileEvent, frozen=True):
    folder_found: Presence = "unknown"
    """Of its parent. `made` where the call makes that too."""
    is_optional: bool = False
    """The function goes on if it fails."""
    must_be_new: bool = False


class Remove(FileEvent, frozen=True):
    pass


class ChangeDir(FileEvent, frozen=True):
    pass


class Unpack(FileEvent, frozen=True):
    """The path is the folder. A `Write` follows for each member that is known."""

    archive: Path | None = None


class Probe(FileEvent, frozen=True):
    """The code asks whether a path exists, or which paths fit a pattern."""

    is_needed: bool = False
    """The call fails where it is absent."""


class Include(FileEvent, frozen=True):
    """Another file's code is run, other than by an import."""


class Begin(Event, frozen=True):
    """A process starts, or a document begins to be rendered. Its events follow, up to its `End`."""

    program: Program
    folder: str
    is_tolerant: bool = False
    """An error in it does not fail what started it."""


class End(Event, frozen=True):
    loaded: tuple[str, ...] = ()
    """The files whose code it has run."""


class SearchPath(FileEvent, frozen=True):
    """A folder is added to those in which code is looked for."""


class Mark(Event, frozen=True):
    """A call that a table asks to be noted under a name."""

    mark: str
    row: Row | None = None
    given: tuple[tuple[str, Value], ...] = ()
    """The arguments that the row names."""
    arguments: Arguments = Arguments()
    is_sure: bool = True
    """False when it turns on an argument that is not known whether the row applies."""

    def get(self, name: str) -> Value | None:
        return next((value for key, value in self.given if key == name), None)

    def texts(self, name: str) -> list[str]:
        """Of each alternative and item. One that is null has none."""
        return texts_in(value) if (value := self.get(name)) is not None else []

    def says(self, field: str) -> Any:
        """A field of its row."""
        return self.row[field] if self.row else None


class Enter(Mark, frozen=True):
    """A library is about to run the code that it was given, up to the `Leave`."""


class Leave(Event, frozen=True):
    pass


class Download(Mark, frozen=True):
    name: str = ""
    """An address, or a name on a hub."""
    targets: tuple[Path, ...] = ()
    is_run: bool = False
    """It is code that the program runs straight from there."""


class Shell(Event, frozen=True):
    text: str
    folder: str
    is_checked: bool = False
    """The program fails if the command does."""
    sources: Sources = NO_SOURCES
    status: Sources = NO_SOURCES
    """What stands for its exit status among the sources of a value."""


class LoadPackage(Mark, frozen=True):
    name: str = ""
    """It has a hole where it cannot be worked out."""
    answer: Sources = NO_SOURCES
    """Where the call tells whether the package is there, what its result is made from."""


class Install(Mark, frozen=True):
    names: tuple[str, ...] = ()
    """As the installer is given them."""


Quality = Literal["fixed", "unknown", "none", "clock", "fresh"]
"""`fresh` puts a stream back to how it is before any seed."""


class Seeding(NamedTuple):
    quality: Quality
    place: Location
    number: int | None = None
    removes: bool = False


class Seed(Event, frozen=True):
    stream: str
    quality: Quality
    number: int | None = None
    removes: bool = False
    """It takes away the state that an earlier seed has set."""


class Draw(Event, frozen=True):
    stream: str
    row: Row | None = None
    seed: Seeding | None = None
    """Set where the call, or its generator, has a seed of its own."""
    is_sure: bool = True
    purposes: tuple[str, ...] = ()
    """The names of the variable that takes the result, and of the functions around the call."""


class Assert(Event, frozen=True):
    """The program fails unless the test has this truth."""

    test: Value
    holds: bool


class Exit(Event, frozen=True):
    """The program ends here, by a call or by an error that nothing catches."""

    fails: bool | None
    settled_by: Value = UNKNOWN
    """The test that led here, where its answer was known."""
    is_assertion: bool = False


class Prompt(Event, frozen=True):
    """The call needs a person at the keyboard, or an editor around it."""


class Undefined(Event, frozen=True):
    """A name that nothing was seen to define."""

    name: str
    is_called: bool = False
    attached: tuple[str, ...] = ()
    """The packages whose names are in sight, any of which may supply it."""
    language: str = ""
    is_sure: bool = True
    """False where the list of the language's own names has gaps."""
    removed_at: Location | None = None
    """Where the code has removed a variable of that name."""


class Lacking(Event, frozen=True):
    """The code demands something that it was not seen to get, and that whoever runs it may supply.

    A re-run takes it that a skipped step with such a lack cannot be made again, and keeps its files.
    """

    reason: str


class Hitch(Event, frozen=True):
    """The call is likely to fail. That is only a doubt, and has no bearing on what a re-run deletes."""

    reason: str


class Refused(Event, frozen=True):
    """The language does not accept this code."""

    reason: str


class Denied(Event, frozen=True):
    """A file is started as a program, and was committed without the right to execute it."""

    script: str


class GaveUp(Event, frozen=True):
    """Something was not followed, and may have done anything."""

    reason: str
    is_limit: bool = False
    hides_code: bool = False
    """It is code of the same process, which may set its variables and seeds."""


def failure_of(event: Event) -> Value | None:
    """For an assertion, or an error that is raised under a test: a value that is true when the program fails there."""
    if type(event) is Assert:
        test, fails_if = event.test, not event.holds
    elif type(event) is Exit and event.fails and (last := deciding(event)):
        test, fails_if = last.test, last.holds
    else:
        return None
    return test if fails_if else worked_out("not", (test,))


def deciding(event: Event) -> Condition | None:
    """The innermost test on the way to an event, of those that rest on anything outside the code."""
    for each in reversed(event.conditions):
        if each.kind in ("branch", "handler") and each.test.sources:
            return each
        if each.kind == "handler":
            # It passes on an error that no test has raised.
            break
    return None


def is_fetched(write: Write) -> bool:
    """The call that writes it is a download."""
    return any(source.kind == "address" and source.place == write.place for source in write.data)
