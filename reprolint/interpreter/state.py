"""Where a run stands. The modules that give the IR its meaning work on this, and `Machine` ties them together."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from reprolint.facts.code import Program
from reprolint.interpreter.events import Condition, Event, GaveUp, Path
from reprolint.interpreter.files import Files
from reprolint.interpreter.host import Host, Start
from reprolint.interpreter.store import Changes, Slot, Store
from reprolint.interpreter.values import (
    ABSENT,
    NO_SOURCES,
    UNKNOWN,
    Arguments,
    Cell,
    Function,
    Library,
    Scope,
    Text,
    Unit,
    Value,
    as_text,
    either,
    options,
)
from reprolint.ir import nodes
from reprolint.model.holes import HOLE
from reprolint.model.location import Location

E = TypeVar("E", bound=Event)

NOWHERE = 10**9
"""As the depth of a target: no path has jumped."""


class OutOfFuelError(Exception):
    pass


class Departure(NamedTuple):
    """One path's arrival at a target."""

    changes: Changes
    time: int
    value: Value
    conditions: tuple[Condition, ...]
    """Those met since the target began."""


class Attempt(NamedTuple):
    """A `try` that is under way."""

    began: int
    mark: int
    met: dict[Slot, list[Value]]
    """What its handlers may meet: each value of a variable, and the contents of objects where an error is raised."""

    def note(self, cell: Cell, key: object, value: Value) -> None:
        if cell.born <= self.began and value not in (values := self.met.setdefault((cell, key), []))[-1:]:
            values.append(value)


class Target:
    """The end of a process, a file, a call, a loop or one round of a loop."""

    __slots__ = ("conditions", "departures", "depth", "escaped", "forks", "mark", "value")

    def __init__(self, state: State) -> None:
        self.mark, self.conditions, self.forks = len(state.store.journal), state.conditions, state.forks
        self.depth, self.escaped = state.depth, state.escaped
        self.departures: list[Departure] = []
        self.value: Value | None = None
        """Set by a jump that every path takes."""


class Frame:
    """One call, or the top level of one file."""

    __slots__ = (
        *("ambient", "arguments", "assigning", "at_exit", "caller", "function", "loops", "on_yield"),
        *("scope", "statement", "target", "unit", "yielded"),
    )

    def __init__(self, unit: Unit, scope: Scope, target: Target, caller: Frame | None) -> None:
        self.unit, self.scope, self.target, self.caller = unit, scope, target, caller
        self.function: Function | None = None
        self.arguments = Arguments()
        self.loops: tuple[Target, Target] | None = None
        """Where `Break` and `Continue` lead."""
        self.statement: nodes.Node | None = None
        self.assigning = ""
        self.ambient = NO_SOURCES
        """What the code was made from, while code that was built from text runs."""
        self.yielded: tuple[Value, ...] = ()
        self.on_yield: Callable[[Value], Value] | None = None
        self.at_exit: tuple[Callable[[], object], ...] = ()

    @property
    def ending(self) -> Scope | None:
        """The scope that nothing sees once the call has returned."""
        return self.scope if self.function and not self.at_exit else None

    def outwards(self) -> Iterator[Frame]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller


class Process:
    def __init__(self, unit: Unit, start: Start, scope: Scope, cell: Cell, target: Target) -> None:
        self.unit, self.start, self.scope, self.target = unit, start, scope, target
        self.cell = cell
        """Its working folder, environment, options and search path."""
        self.attached: set[str] = set()
        self.open_libraries: list[str] = []
        """Those whose every name was imported."""
        self.loaded: dict[Unit, None] = {}
        self.has_unseen_names = False
        self.has_unseen_code = False
        self.commands: list[Function] = []
        """Functions that a library will call as the commands of a command line."""
        self.classes: dict[str, None] = {}
        """Those that the code has given to values, where a class is only a name."""
        self.spent: dict[nodes.Function, int] = {}
        self.met: set[object] = set()
        self.removed: dict[str, Location] = {}
        """Where each variable was last removed."""


class State(ABC):
    frame: Frame
    process: Process

    def __init__(self, host: Host) -> None:
        self.host, self.store = host, Store()
        self.files = Files(self.store, host)
        self.events: list[Event] = []
        self.conditions: tuple[Condition, ...] = ()
        self.via: tuple[Location, ...] = ()
        self.live = True
        """False from a jump or a failure to the place where some path goes on."""
        self.escaped = NOWHERE
        """The outermost target to which a path has jumped."""
        self.forks = self.depth = self.steps = self.last_step = 0
        self.outside = 0
        """Counts the times that code has depended on its process, or has changed a file."""
        self.unique = 0
        """Counts those of them that no other process would repeat: it asked how it was started, or started another."""
        self.progress = 0
        """Counts the paths met for the first time. Code that meets them is worth following in full."""
        self.decided = 0
        """Counts the tests whose answer was known."""
        self.notes_calls = False
        """Whether each call of a library is a `Mark`."""
        self.quoting = 0
        """Above zero within an argument that a library may take as code."""
        self.attempts: tuple[Attempt, ...] = ()
        self.cleanups: tuple[tuple[int, Callable[[], object]], ...] = ()
        """What a jump must run on its way out, such as a `finally`, each with the depth at which it stands."""
        self.settled_by: Value = UNKNOWN
        self.methods: dict[str, dict[nodes.Function, Function]] = {}
        """By name, of every class that has been defined."""
        self.defined: dict[nodes.Function, Function] = {}
        self.followed: set[nodes.Function] = set()
        self.telling: set[nodes.Function] = set()
        """Those that were seen to meet a path, give a text or set a seed."""
        self.made: dict[nodes.Function, tuple[Function, tuple[Condition, ...]]] = {}
        """Where the host looks everywhere, each function of any kind, with the conditions of its definition."""
        self.memory: dict[Any, Any] = {}
        """What is worked out once for all processes."""

    @abstractmethod
    def evaluate(self, node: nodes.Node) -> Value: ...

    @abstractmethod
    def call(self, callee: Value, arguments: Arguments, line: int) -> Value: ...

    @abstractmethod
    def library(self, name: str, line: int, owner: Value | None = None) -> Value | None:
        """The value of a library's variable or property, if the tables have it."""

    @abstractmethod
    def unit(self, program: Program, file: str = "") -> Unit | None:
        """None for a language that cannot be followed."""

    @abstractmethod
    def shell(self, text: str, folder: str, place: Location, variables: dict[str, str]) -> None:
        """Carries out a command line."""

    def lowered(self, unit: Unit, body: nodes.Unlowered) -> nodes.Block:
        return unit.semantics.lower(body)

    def body_of(self, function: Function) -> nodes.Block:
        if isinstance(body := function.node.body, nodes.Block):
            return body
        if body not in self.memory:
            self.memory[body] = self.lowered(function.unit, body)
        lowered: nodes.Block = self.memory[body]
        return lowered

    def named(self, name: str) -> Value:
        """A library's function, or what the code has put in its place."""
        if (found := self.process.cell.values.get(("replaced", name))) is None:
            return Library(name)
        self.outside += 1
        return either(Library(name) if each is ABSENT else each for each in options(found))

    def replace_named(self, name: str, value: Value) -> None:
        prefix = self.frame.unit.table.facts.get("built-ins", "")
        self.store.set(self.process.cell, ("replaced", name.removeprefix(prefix)), value)

    def at(self, line: int) -> Location:
        return self.frame.unit.at(line)

    def emit(self, kind: Callable[..., E], line: int | Location, *fields: Any, **named: Any) -> E:
        place = line if isinstance(line, Location) else self.frame.unit.at(line)
        self.events.append(event := kind(*fields, place=place, via=self.via, conditions=self.conditions, **named))
        return event

    def replay(self, events: list[Event], via: int, conditions: int) -> None:
        """The events of another call or import, which had so many calls and conditions around it."""
        self.steps += len(events) // 8
        self.events += [
            replace(each, via=self.via + each.via[via:], conditions=self.conditions + each.conditions[conditions:])
            for each in events
        ]

    def give_up(self, reason: str, line: int | Location, *, hides_code: bool = False, is_limit: bool = False) -> None:
        """What was not followed may have made any file."""
        event = self.emit(GaveUp, line, reason, is_limit, hides_code)
        self.outside += 1
        if not event.under("other-settings", "uncalled", "handler"):
            self.files.may_make(HOLE)
            if hides_code:
                self.process.has_unseen_names = self.process.has_unseen_code = True

    def single_out(self) -> None:
        """What the code has just done, no other process would do alike."""
        self.outside += 1
        self.unique += 1

    def meets(self, subject: str) -> None:
        """A path, a package or a command. One that is new to the process makes the code around it worth following."""
        if subject not in self.process.met and HOLE not in subject:
            self.process.met.add(subject)
            self.progress += 1

    @contextmanager
    def under(self, condition: Condition | None) -> Iterator[None]:
        """For events alone. What may also change variables needs a fork."""
        before = self.conditions
        self.conditions = (*before, condition) if condition else before
        yield
        self.conditions = before

    @property
    def folder(self) -> Value:
        self.outside += 1
        return self.process.cell.values["folder"]

    def paths(self, written: Text) -> list[Path]:
        """More than one where the working folder is one of several."""
        folders = options(self.folder) if not written.text.startswith(("/", HOLE)) else (written,)
        starts = (Text(as_text(folder), sources=folder.sources) for folder in folders)
        found = (self.files.resolve(written, start, self.frame.unit.file) for start in starts)
        return list({path.absolute: path for path in found}.values())
