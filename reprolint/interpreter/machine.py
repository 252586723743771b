"""Walks the IR."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from reprolint.facts.code import Program
from reprolint.interpreter import assignments, blocks, definitions, forks, loading, loops, variables
from reprolint.interpreter.actions import ACTIONS
from reprolint.interpreter.aliases import change_every_alias
from reprolint.interpreter.events import Event, LoadPackage, Mark, Refused
from reprolint.interpreter.functions import call_function, instantiate, shared, spread_out, takes
from reprolint.interpreter.host import Host, Start
from reprolint.interpreter.laziness import called_for, passed_to
from reprolint.interpreter.libraries import Listed, call_library, listed_as, with_rows
from reprolint.interpreter.literals import constant, given_to
from reprolint.interpreter.operators import COMPARING, joined, key_of, listed, operate, spread
from reprolint.interpreter.site import Site
from reprolint.interpreter.state import OutOfFuelError, State
from reprolint.interpreter.table import table_for
from reprolint.interpreter.values import (
    ABSENT,
    NOTHING,
    UNKNOWN,
    Arguments,
    Bound,
    Class,
    Deferred,
    Function,
    Instance,
    Items,
    Library,
    Made,
    Method,
    OneOf,
    Record,
    Results,
    Scalar,
    Shared,
    Text,
    Unit,
    Unknown,
    Value,
    as_text,
    derived_from,
    either,
    items,
    made_from,
    options,
    plain,
    record,
    truth,
    worked_out,
)
from reprolint.ir import nodes
from reprolint.ir.semantics import Semantics
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.support.stack import with_deep_stack

_MOST_CALLEES = 12
_SIGNS = frozenset({"+", "-", "*", "/", "<", ">", "<=", ">=", "==", "!="})
"""Code may define a function with such a name."""
_OF_NUMBERS = _SIGNS | {"**", "neg"}
_AS_THEY_ARE = frozenset({Unknown, Text, Scalar, Instance, Shared, Items, Record})


class Machine(State):
    def __init__(self, host: Host, semantics_of: Callable[[str], Semantics | None]) -> None:
        super().__init__(host)
        self._semantics_of = semantics_of
        self._units: dict[tuple[int, str], Unit] = {}
        self._compared = ("today", "hash", *["file"] * host.follows_comparisons)
        """The sources of the values whose comparisons some check asks about."""
        self._constants: dict[nodes.Node, Value] = {}

    def run(
        self, program: Program, start: Start, fuel: int | None = None, then: Callable[[], object] | None = None
    ) -> list[Event]:
        """Starts a process, and gives its events. One that another starts shares the other's fuel."""
        first = len(self.events)
        self.last_step = self.last_step if fuel is None else self.steps + fuel
        if unit := self.unit(program, start.file):
            with_deep_stack(partial(loading.run_process, self, unit, start, then))
        else:
            self.give_up(f"{program.path} is in a language that is not followed", Location(program.path, 1))
        return self.events[first:]

    def unit(self, program: Program, file: str = "") -> Unit | None:
        file = file or f"{self.host.top}/{program.path}"
        if (key := (id(program), file)) not in self._units:
            if program.code is None or not (semantics := self._semantics_of(program.language)):
                return None
            self._units[key] = Unit(program, file, semantics, table_for(program.language))
        return self._units[key]

    def shell(self, text: str, folder: str, place: Location, variables: dict[str, str]) -> None:
        """By itself the machine follows no command."""

    def evaluate(self, node: nodes.Node) -> Value:
        return _MEANINGS[type(node)](self, node) if self.live else UNKNOWN

    def library(self, name: str, line: int, owner: Value | None = None) -> Value | None:
        row = self.frame.unit.table.properties.get(name)
        return ACTIONS[row.does](Site(self, row, name, owner, Arguments(), nodes.Node(line))) if row else None

    def call(self, callee: Value, arguments: Arguments, line: int) -> Value:
        if type(callee) is Function:
            return call_function(self, callee, arguments, line) if self.live else UNKNOWN
        if isinstance(callee, (Library, Method)):
            return call_library(self, callee, arguments, nodes.Node(line), listed_as(self, callee))
        if type(callee) is Bound:
            first = callee.arguments
            whole = Arguments(first.positional + arguments.positional, first.named + arguments.named, arguments.partial)
            return self.call(callee.function, whole, line)
        if type(callee) is Class:
            return instantiate(self, callee, arguments, line)
        if type(callee) is OneOf:
            fitting = [each for each in callee.options if type(each) is not Function or takes(each, arguments)]
            runs = [partial(self.call, each, arguments, line) for each in (fitting or callee.options)[:_MOST_CALLEES]]
            return forks.one_of(self, line, runs)
        return self._call_object(callee, arguments, line)

    def _call_object(self, callee: Value, arguments: Arguments, line: int) -> Value:
        table = self.frame.unit.table
        for name in table.facts.get("called-as", ()) if type(callee) is Instance else ():
            if type(method := variables.member(self, callee, name, line, is_called=True)) is Bound:
                return self.call(method, arguments, line)
        if type(callee) is Unknown and made_from(callee, "own-name"):
            self.give_up("it calls a function whose name cannot be worked out", line)
        if type(callee) is Made and callee.kind == "script":
            return self.call(Library("<script>"), Arguments((callee.about,)), line)
        if self.frame.unit.semantics.brackets_call and type(callee) is not Made:
            return variables.index(self, callee, list(arguments.positional), line) if arguments.positional else callee
        return self.call(Method(callee, "()"), arguments, line)

    def _block(self, node: nodes.Block) -> Value:
        value: Value = NOTHING
        frame = self.frame
        for statement in node.body:
            if not self.live:
                if self.host.looks_everywhere:
                    rest = nodes.Block(statement.line, node.body[node.body.index(statement) :])
                    forks.look_at_dead(self, statement.line, partial(self._block, rest))
                break
            self.steps += 1
            if self.steps > self.last_step:
                raise OutOfFuelError
            frame.statement = statement
            value = _MEANINGS[type(statement)](self, statement)
        return value

    def _constant(self, node: nodes.Constant) -> Value:
        if self.frame.ambient:
            return derived_from(constant(node, self.frame.unit, is_built=True), self.frame.ambient)
        if (value := self._constants.get(node)) is None:
            value = constant(node, self.frame.unit)
            if type(node.value) is str and (sign := self.frame.unit.table.sign_of(node.value)):
                self.emit(Mark, node.line, sign, function=f'"{node.value}"')
            else:
                self._constants[node] = value
        return value

    def _name(self, node: nodes.Name) -> Value:
        frame = self.frame
        value = frame.scope.values.get(node.id)
        if value is not None and type(value) in _AS_THEY_ARE and not frame.unit.semantics.global_prefix:
            return value
        value = variables.look_up(self, node.id, node.line)
        if frame.unit.semantics.lazy_arguments:
            return called_for(self, value, node.line)
        return self._used(value, node.line) if frame.unit.semantics.brackets_call else value

    def _used(self, value: Value, line: int) -> Value:
        """In some languages the bare name of a function or script runs it."""
        if type(value) in (Library, Function, Made):
            is_handle = (type(value) is Function and not value.node.name) or (
                type(value) is Made and value.kind != "script"
            )
            return value if is_handle else _first_result(self.call(value, Arguments(), line))
        return value

    def _computed_name(self, node: nodes.ComputedName) -> Value:
        def named(name: Value) -> Value:
            return UNKNOWN if HOLE in as_text(name) else variables.look_up(self, as_text(name), node.line)

        return spread(named, [self.evaluate(node.name)])

    def _builtin(self, node: nodes.Builtin) -> Value:
        if self.host.looks_everywhere and "::" in node.name:
            self.emit(LoadPackage, node.line, "namespace", name=node.name.partition("::")[0])
        return self.library(node.name, node.line) or Library(node.name)

    def _owner(self, node: nodes.Node) -> Value:
        if type(node) is nodes.Name and self.frame.unit.semantics.brackets_call:
            return variables.look_up(self, node.id, node.line)
        return _MEANINGS[type(node)](self, node) if self.live else UNKNOWN

    def _member(self, node: nodes.Member) -> Value:
        return variables.member(self, self._owner(node.owner), node.name, node.line)

    def _index(self, node: nodes.Index) -> Value:
        owner = self.evaluate(node.owner)
        self.quoting += (is_lazy := self.frame.unit.semantics.lazy_arguments)
        keys = [self.evaluate(key) for key in node.keys]
        self.quoting -= is_lazy
        found = variables.index(self, owner, keys, node.line)
        return self._like([owner], found) if keys and type(keys[0]) is Made else found

    def _sequence(self, node: nodes.Sequence) -> Value:
        values: list[Value] = []
        is_open = False
        for item in node.items:
            if type(item) is nodes.Spread:
                inner = loops.items_of(self, self.evaluate(item.value))
                values, is_open = [*values, *inner.values], is_open or inner.open
            else:
                values.append(self.evaluate(item))
        return shared(self, items(values, is_open)) if node.shared else items(values, is_open)

    def _mapping(self, node: nodes.Mapping) -> Value:
        entries: list[tuple[str | int, Value]] = []
        is_open, frame, assigning = False, self.frame, self.frame.assigning
        for key, entry in node.entries:
            name = None if key is None else key_of(self.evaluate(key))
            frame.assigning = name if isinstance(name, str) else assigning
            value = self.evaluate(entry.value if type(entry) is nodes.Spread else entry)
            if key is not None:
                entries.append((f"{HOLE}{len(entries)}" if name is None else name, value))
            elif type(inner := plain(value)) is Record:
                entries += inner.entries
                name = None if inner.open else ""
            else:
                entries = [(known, either((earlier, UNKNOWN))) for known, earlier in entries]
            is_open = is_open or name is None
        frame.assigning = assigning
        return shared(self, record(entries, is_open)) if node.shared else record(entries, is_open)

    def _template(self, node: nodes.Template) -> Value:
        semantics, parts = self.frame.unit.semantics, [self.evaluate(part) for part in node.parts]
        return spread(lambda *given: joined(*given, spell=semantics.spell), parts, semantics.vectorised)

    def _operation(self, node: nodes.Operation) -> Value:
        name = node.operator
        if name in ("and", "or"):
            return self._shortcut(node, 0)
        operands = [self.evaluate(operand) for operand in node.operands]
        if name == "slice":
            return Made(name, items(operands))
        if name == "results":
            return Results(tuple(operands))
        if rows := self.frame.unit.table.rows(f"<operator>{name}"):
            return call_library(self, Library(name), Arguments(tuple(operands)), node, with_rows(self, name, rows))
        if Instance in map(type, operands) and (method := variables.operator_method(self, name, operands)):
            return self.call(method, Arguments(), node.line)
        if name in _OF_NUMBERS and all(each is UNKNOWN for each in operands):
            return UNKNOWN
        if (
            type(own := name in _SIGNS and self.process.scope.values.get(name)) is Function
            and not own.unit.semantics.overloads
        ):
            return self.call(own, Arguments(tuple(operands)), node.line)
        result = operate(name, operands, self.frame.unit.semantics)
        if result.sources and name in COMPARING and made_from(result, *self._compared):
            self.emit(Mark, node.line, "compares", arguments=Arguments((result,)), function=name)
        if node.in_place:
            assignments.change_in_place(self, operands[0], lambda _: result)
            # A number is not changed in place, and an array is.
            change_every_alias(self, operands[0], either((operands[0], result)))
        return operands[0] if node.in_place and type(operands[0]) is Shared else self._like(operands, result)

    def _like(self, given: Sequence[Value], result: Value) -> Value:
        """What is made of a list that can be changed in place can be changed too."""
        return shared(self, result) if type(result) in (Items, Record) and Shared in map(type, given) else result

    def _shortcut(self, node: nodes.Operation, at: int) -> Value:
        left = self.evaluate(node.operands[at])
        if at == len(node.operands) - 1:
            return left
        rights: list[Value] = []

        def rest() -> Value:
            rights.append(value := self._shortcut(node, at + 1))
            return value

        is_or = node.operator == "or"
        arms = (lambda: _narrowed(left, is_or), rest)
        value = forks.branch(self, left, node.line, *(arms if is_or else arms[::-1]))
        if truth(plain(left)) is not None or not self.live or type(value) in (Text, Instance, Made):
            return derived_from(value, left.sources) if type(value) is Scalar else value
        if type(right := plain(rights[0])) is Scalar and truth(right) is is_or and type(right.value) is bool:
            return right
        is_test = all(type(each) in (Scalar, Unknown) for each in options(value))
        return worked_out(node.operator, (left, right)) if is_test else value

    def _call(self, node: nodes.Call) -> Value:
        self.steps += 1
        target = node.callee
        if type(target) is nodes.Name:
            callee = variables.look_up(self, target.id, target.line, is_called=True)
            callee = called_for(self, callee, node.line) if self.frame.unit.semantics.lazy_arguments else callee
        elif type(target) is nodes.Member:
            callee = variables.member(self, self._owner(target.owner), target.name, target.line, is_called=True)
        else:
            callee = self.evaluate(target)
        brackets_call = self.frame.unit.semantics.brackets_call
        if type(callee) is Unknown and callee.maker and not brackets_call:
            callee = Method(callee, "()")
        if type(callee) is Library or type(callee) is Method:
            known, first = listed_as(self, callee), len(self.events)
            arguments = self._arguments(node, known)
            if known.only_looks and len(self.events) > first:
                # A text that is only printed or searched for is no sign of anything.
                self.events[first:] = [each for each in self.events[first:] if not each.function.startswith('"')]
            value = call_library(self, callee, arguments, node, known) if self.live else UNKNOWN
        else:
            patient = callee if type(callee) is Function and callee.unit.semantics.lazy_arguments else None
            is_dropped = self.frame.statement is node and not (
                self.frame.function and self.frame.function.node.returns_last
            )
            arguments = self._arguments(node, None, patient)
            value = UNKNOWN if is_dropped and _only_prepares(callee) else self.call(callee, arguments, node.line)
        return _first_result(value) if brackets_call and node.results < 2 else value

    def _arguments(self, node: nodes.Call, known: Listed | None, patient: Function | None = None) -> Arguments:
        """A `patient` function may be given promises."""
        positional: list[Value] = []
        named: list[tuple[str, Value]] = []
        is_partial, frame = False, self.frame
        lazy, may_quote, takes_data = (
            (known.lazy, known.may_quote, known.evaluates_first) if known else (None, True, False)
        )
        self.quoting += (is_quoted := may_quote and frame.unit.semantics.lazy_arguments)
        for key, argument in node.arguments:
            if type(argument) is nodes.Spread:
                is_partial |= spread_out(plain(self.evaluate(argument.value)), positional, named)
                continue
            value: Value
            if lazy and lazy.takes(key, len(positional)):
                value = Deferred(argument, frame.unit, frame.scope)
            elif (
                is_quoted
                and not (takes_data and positional)
                and (key in frame.unit.table.words("evaluate-keywords") or (takes_data and not (key or named)))
            ):
                self.quoting -= 1
                value = passed_to(self, patient, argument, key, 0) if patient else self.evaluate(argument)
                self.quoting += 1
            elif patient:
                value = passed_to(self, patient, argument, key, len(positional))
            else:
                value = _MEANINGS[type(argument)](self, argument) if self.live else UNKNOWN
            if key:
                named.append((key, value))
            elif not is_partial:
                positional.append(value)
        self.quoting -= is_quoted
        return Arguments(tuple(positional), tuple(named), is_partial)

    def _assign(self, node: nodes.Assign) -> Value:
        frame, target = self.frame, node.target
        outer, frame.assigning = frame.assigning, getattr(target, "id", None) or getattr(target, "name", "")
        value = self.evaluate(node.value)
        frame.assigning = outer
        if type(node.value) is nodes.Constant and frame.function is None:
            value = given_to(getattr(target, "id", ""), value, self.at(node.line), frame.unit.semantics)
        if self.live:
            assignments.assign(self, target, value, node.scope)
        return value

    def _delete(self, node: nodes.Delete) -> Value:
        assignments.assign(self, node.target, ABSENT, node.scope)
        return NOTHING

    def _branch(self, node: nodes.Branch) -> Value:
        test = plain(self.evaluate(node.test))
        if self.frame.unit.semantics.first_index and type(test) in (Items, Record) and listed(test).values:
            test = (
                test.values[0]
                if type(test) is Items and len(test.values) == 1 and not test.open
                else worked_out("all", (test,))
            )
        otherwise = forks.nothing if node.otherwise is None else partial(self.evaluate, node.otherwise)
        then = partial(self.evaluate, node.then)
        return forks.branch(self, test, node.line, then, otherwise, node.test) if self.live else UNKNOWN

    def _each(self, node: nodes.Each) -> Value:
        def once(item: Value) -> Value:
            assignments.assign(self, node.target, item)
            return self.evaluate(node.body)

        values = loops.items_of(self, self.evaluate(node.items))
        otherwise = forks.nothing if node.otherwise is None else partial(self.evaluate, node.otherwise)
        if not self.live:
            return UNKNOWN
        results = loops.for_each(self, node.line, values, once, otherwise, is_by_effect=not node.collects)
        return blocks.collected(self, results) if node.collects else NOTHING

    def _while(self, node: nodes.While) -> Value:
        otherwise = forks.nothing if node.otherwise is None else partial(self.evaluate, node.otherwise)
        test, body = partial(self.evaluate, node.test), partial(self._block, nodes.Block(node.line, (node.body,)))
        if self.host.follows_comparisons and loops.counted(self, node, test, body):
            return NOTHING
        return loops.while_true(self, node.line, test, body, otherwise)

    def _return(self, node: nodes.Return) -> Value:
        value, frame = NOTHING if node.value is None else self.evaluate(node.value), self.frame
        return forks.jump(self, frame.target, value, frame.ending) if self.live else UNKNOWN

    def _yield(self, node: nodes.Yield) -> Value:
        value, frame = NOTHING if node.value is None else self.evaluate(node.value), self.frame
        if frame.on_yield:
            body, frame.on_yield = frame.on_yield, None
            return body(value)
        frame.yielded = (*frame.yielded[-64:], value)
        return UNKNOWN

    def _raise(self, node: nodes.Raise) -> Value:
        if node.value is not None and self.host.looks_everywhere:
            self.evaluate(node.value)
        return forks.fail(self, node.line, is_assertion=node.error == "AssertionError")

    def _opaque(self, node: nodes.Opaque) -> Value:
        value = worked_out("", tuple([self.evaluate(operand) for operand in node.operands]))
        return derived_from(value, self.frame.ambient)

    def _unreadable(self, node: nodes.Unreadable) -> Value:
        # Text that a program has put together may be other than we take it to be.
        if node.is_refused and not self.memory.get(Text):
            self.emit(Refused, node.line, node.reason)
            self.process.has_unseen_names = True
        else:
            self.give_up(node.reason, node.line, hides_code=True)
        return UNKNOWN


def _only_prepares(callee: Value) -> bool:
    """A generator or a coroutine does nothing until something asks for its result. A decorator may do that."""
    function = callee.function if type(callee) is Bound else callee
    return type(function) is Function and (function.node.yields or function.node.waits) and not function.marks


def _first_result(value: Value) -> Value:
    return spread(lambda each: each.values[0] if type(each) is Results else each, [value])


def _narrowed(value: Value, holds: bool) -> Value:
    """The alternatives that have this truth."""
    kept = [each for each in options(value) if truth(each) is not (not holds)]
    return (
        value
        if len(kept) in (0, len(options(value)))
        else kept[0]
        if len(kept) == 1
        else replace(value, options=tuple(kept))
    )


_MEANINGS: dict[type, Callable[[Machine, Any], Value]] = {
    nodes.Block: Machine._block,
    nodes.Constant: Machine._constant,
    nodes.Name: Machine._name,
    nodes.ComputedName: Machine._computed_name,
    nodes.Builtin: Machine._builtin,
    nodes.Member: Machine._member,
    nodes.Index: Machine._index,
    nodes.Spread: lambda m, node: m.evaluate(node.value),
    nodes.Sequence: Machine._sequence,
    nodes.Mapping: Machine._mapping,
    nodes.Template: Machine._template,
    nodes.Operation: Machine._operation,
    nodes.Call: Machine._call,
    nodes.Assign: Machine._assign,
    nodes.Delete: Machine._delete,
    nodes.Branch: Machine._branch,
    nodes.Each: Machine._each,
    nodes.While: Machine._while,
    nodes.Break: lambda m, _: loops.skip(m, is_break=True),
    nodes.Continue: lambda m, _: loops.skip(m, is_break=False),
    nodes.Return: Machine._return,
    nodes.Yield: Machine._yield,
    nodes.Raise: Machine._raise,
    nodes.Opaque: Machine._opaque,
    nodes.Unreadable: Machine._unreadable,
    nodes.Import: loading.import_,
    nodes.Function: definitions.define_function,
    nodes.Class: definitions.define_class,
    nodes.Try: blocks.try_,
    nodes.With: blocks.with_,
    nodes.Expanded: blocks.expanded,
}
