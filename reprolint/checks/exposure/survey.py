"""The signs that one program shows. It looks at nothing but that program."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from reprolint.checks.exposure.signs import sign_of_variable, signs_of, table
from reprolint.facts.code import Assignment, Call, Computed, Constant, Items, Joined, Name, Program, Statement, Value
from reprolint.model.location import Location
from reprolint.model.wording import called

_NEARBY = 60
"""How many statements are searched for what sorts a listing."""
_COMPARISONS = ("-", "<", ">", "<=", ">=")
_ENVIRONMENTS = ("os.environ.", "ENV.")
_UNSEEN = ("sorts", "counts", "keeps-order", "not-a-path", "sets-variables", "listing", "unordered", "today")
"""Signs that mean something only by what surrounds them."""


class Sighting(Struct, frozen=True):
    sign: str
    what: str
    """As a message names it: `glm()`, `"cuda"`."""
    location: Location


def surveys(programs: tuple[Program, ...]) -> tuple[Sighting, ...]:
    """Of one file."""
    return tuple(sighting for program in programs for sighting in survey(program))


def survey(program: Program) -> tuple[Sighting, ...]:
    surveyor = _Surveyor(program)
    for need in program.needs:
        if sign := surveyor.signs.imports.get(need.name.partition(".")[0] or need.name):
            surveyor.note(sign, need.name, need.line)
    surveyor.walk(program.body)
    for definition in program.definitions:
        surveyor.walk(definition.body)
        for _, default in definition.parameters:
            surveyor.look_into(default, definition.line)
    return (*sorted(surveyor.seen.values(), key=lambda seen: seen.location.order), *_disorder(program))


def _disorder(program: Program) -> list[Sighting]:
    run = [(cell.execution_count, cell) for cell in program.cells if cell.execution_count is not None]
    for (before, above), (count, cell) in pairwise(run):
        if count <= before:
            what = f"this cell was run as number {count}, and cell {above.number} above it as number {before}"
            return [Sighting("out-of-order", what, program.at(cell.line))]
    return []


class _Surveyor:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.signs = signs_of(program.language)
        self.seen: dict[tuple[str, int], Sighting] = {}
        self._own = {definition.name for definition in program.definitions}

    def note(self, sign: str, what: str, line: int) -> None:
        """Each path and listing has to be mended by itself. Of any other sign, the first case is evidence enough."""
        key = sign, line if sign.endswith(("path", "listing")) else 0
        if key not in self.seen:
            self.seen[key] = Sighting(sign, what, self.program.at(line))

    def walk(self, body: Sequence[Statement]) -> None:
        for following, statement in enumerate(body, 1):
            if not isinstance(statement, Call):
                if isinstance(statement, Assignment):
                    self._assignment(statement)
                self.look_into(statement.value, statement.line)
                continue
            signs = self._signs(statement)
            self._call(statement, signs)
            if (is_list := "listing" in signs) or "unordered" in signs:
                nearby = body[following : following + _NEARBY]
                if self._order_is_used(statement, nearby, is_list=is_list):
                    self.note(
                        "unsorted-listing" if is_list else "hash-order",
                        called(statement.function, self.program.language),
                        statement.line,
                    )

    def look_into(self, value: Value | None, line: int) -> None:
        """Calls inside the value are statements of their own."""
        if isinstance(value, Constant):
            if isinstance(value.value, str) and (sign := self.signs.of_text(value.value)):
                self.note(sign, f'"{value.value}"', line)
        elif isinstance(value, Joined):
            # Further on in a text, "/data/x" is the end of a path and not its start.
            self.look_into(value.parts[0] if value.parts else None, line)
        elif isinstance(value, Items):
            for item in value.values:
                self.look_into(item, line)
        elif isinstance(value, Computed):
            self._operation(value, line)

    def _operation(self, value: Computed, line: int) -> None:
        if sign := self.signs.operators.get(value.operator):
            self.note(sign, f"the operator {value.operator}", line)
        for operand in value.operands[: 1 if value.operator in ("+", "/") else None]:
            self.look_into(operand, line)
        for operand in value.operands if value.operator in _COMPARISONS else ():
            if isinstance(operand, Call) and "today" in self._signs(operand):
                self.note("date-arithmetic", called(operand.function, self.program.language), line)

    def _signs(self, call: Call) -> list[str]:
        if call.function in self._own or (call.function.endswith(".glob") and not self._may_glob_a_folder(call)):
            return []
        return self.signs.of_call(call)

    def _may_glob_a_folder(self, call: Call) -> bool:
        """Other objects than paths have a method of that name."""
        is_text = isinstance(call.argument(0), (Constant, Joined, Computed))
        return is_text or any(need.name in ("pathlib", "glob") for need in self.program.needs)

    def _call(self, call: Call, signs: list[str]) -> None:
        for sign in signs:
            if sign not in _UNSEEN and call.arguments[:1] != (Constant(False),):
                self.note(sign, called(call.function, self.program.language), call.line)
        if "not-a-path" in signs:
            return
        for argument in call.arguments:
            self.look_into(argument, call.line)
        for key, argument in call.keywords:
            if "sets-variables" in signs:
                self._variable(key, call.line)
            elif key != "help":
                self.look_into(argument, call.line)
        if call.function == "os.environ.setdefault" and isinstance(name := call.argument(0), Constant):
            self._variable(str(name.value), call.line)

    def _assignment(self, assignment: Assignment) -> None:
        target = assignment.target
        if target.startswith(_ENVIRONMENTS):
            self._variable(target.rpartition(".")[2], assignment.line)
        elif (sign := self.signs.targets.get(target)) and assignment.value != Constant(False):
            self.note(sign, target, assignment.line)

    def _variable(self, name: str, line: int) -> None:
        if name in sign_of_variable() and name not in table()["read-at-start"].split():
            self.note(sign_of_variable()[name], name, line)

    def _order_is_used(self, call: Call, following: Sequence[Statement], *, is_list: bool) -> bool:
        """Whether the items are looped over or kept in order, and neither they nor what is made of them is sorted."""
        carriers: list[Value] = [call]
        used = False
        for statement in following:
            signs = self._signs_around(statement if isinstance(statement, Call) else statement.value, carriers)
            if signs is None:
                continue
            if "sorts" in signs or ("counts" in signs and statement.line <= call.line):
                return False
            used = used or "keeps-order" in signs
            if isinstance(statement, Assignment) and (is_list or statement.each):
                carriers.append(Name(statement.target))
                used = True
            elif isinstance(statement, Call) and statement.function.endswith((".append", ".extend")):
                carriers.append(Name(statement.function.rpartition(".")[0]))
        return used

    def _signs_around(self, value: Value, carriers: Sequence[Value]) -> list[str] | None:
        """The signs of the calls that enclose one of the carriers. None when the value holds none of them."""
        if value in carriers:
            return []
        parts: Sequence[Value] = ()
        match value:
            case Call(function, _, arguments, _, receiver):
                parts = (receiver or Name(function.rpartition(".")[0]), *arguments)
            case Items(parts) | Joined(parts) | Computed(parts):
                pass
        for part in parts:
            if (inner := self._signs_around(part, carriers)) is not None:
                return inner + (self._signs(value) if isinstance(value, Call) else [])
        return None
