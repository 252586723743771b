"""The state of the walk at one point of a program."""

from __future__ import annotations

from operator import attrgetter

from msgspec import Struct, field

from reprolint.checks.verification.code.data import Data
from reprolint.commands.model import Cause
from reprolint.facts.code import Call, Definition, Program


class Frame(Struct):
    """Where the walk is, and what surrounds it."""

    program: Program
    definition: Definition | None = None
    line: int = 1
    folder: str = ""
    """The working folder, relative to that of the command."""
    variables: dict[str, Data] = field(default_factory=dict)
    file_variables: dict[str, Data] = field(default_factory=dict)
    """Those of the top level, which a function sees behind its own."""
    results: dict[int, Data] = field(default_factory=dict)
    failing: set[int] = field(default_factory=set)
    """The ids of the tests under which the program fails."""
    hints: tuple[str, ...] = ()
    """The texts that the function was called with, which tell one call's paths from another's."""
    masked: Cause | None = None
    skippable: Cause | None = None
    doubt: Cause | None = None
    imported: bool = False

    def copy(self) -> Frame:
        """Far quicker than `replace`, and the walk makes a frame for nearly every statement."""
        return Frame(*_FIELDS(self))

    def at(self, line: int) -> Frame:
        if line == self.line:
            return self
        frame = self.copy()
        frame.line = line
        return frame

    def under(self, call: Call) -> Frame:
        if not call.caught and not call.conditional:
            return self
        frame = self.copy()
        if call.caught and not self.masked:
            frame.masked = Cause("an error here is caught, and the program goes on", self.program.at(call.line))
        if call.conditional and not self.skippable:
            frame.skippable = Cause("this line runs only under a condition", self.program.at(call.line))
        return frame


_FIELDS = attrgetter(*Frame.__struct_fields__)
