"""Loops: round by round while their items are known and that is worth it, and otherwise until nothing changes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from reprolint.interpreter.events import Mark
from reprolint.interpreter.forks import Thunk, branch, enter, jump, leave, nothing, perhaps
from reprolint.interpreter.pending import await_, drained
from reprolint.interpreter.rounds import counter_of, counts_every_row, is_of_a_round, rounds_over, with_any_gaps
from reprolint.interpreter.state import State, Target
from reprolint.interpreter.values import (
    ABSENT,
    NOTHING,
    UNKNOWN,
    Arguments,
    Cell,
    Items,
    Made,
    OneOf,
    Record,
    Scalar,
    Shared,
    Text,
    Unknown,
    Value,
    common_shape,
    derived_from,
    either,
    items,
    made_from,
    options,
    plain,
    present,
    record,
    truth,
    unknown,
    with_inner_sources,
    worked_out,
)
from reprolint.ir import nodes
from reprolint.model.holes import HOLE

_IDLE_STEPS = 200
"""What the rounds of one loop may cost while they meet no new path."""
_IDLE_STEPS_OF_A_COUNT = 12
_STEPS_FOR_A_SETTING = 8
"""Enough to copy it. Rounds that are followed together would mix each name with every value."""
_MOST_ROUNDS = 1000
_MOST_PASSES = 3


def items_of(m: State, value: Value) -> Items:
    """What a loop over the value takes."""
    semantics = m.frame.unit.semantics
    value, is_shared = plain(value), type(value) is Shared
    if m.host.follows_comparisons and (value := with_inner_sources(value)).sources:
        await_(m, value, "items")
        value = drained(m, value)
        value = worked_out("each", (value,), value.maker) if type(value) is Unknown and value.maker else value
    if type(value) is Items:
        return value
    if type(value) is Record:
        pairs = [(from_key(key), present(entry)) for key, entry in value.entries]
        taken = [key if semantics.iterates_keys else entry for key, entry in pairs]
        if semantics.iterates_pairs:
            taken = [items(pair) if is_shared else either((items(pair), pair[1])) for pair in pairs]
        is_open = value.open or any(present(entry) is not entry for _, entry in value.entries)
        return items([*taken, *[unknown([value])] * value.open], is_open)
    if type(value) is OneOf:
        return items((item for each in value.options for item in items_of(m, each).values), open=True)
    if type(value) is Scalar and value.value is None:
        return Items()
    if type(value) is Text and semantics.iterates_keys and HOLE not in value.text:
        return items(Text(letter, sources=value.sources) for letter in value.text)
    if type(value) in (Text, Scalar) and not semantics.iterates_keys:
        return items([value])
    is_kept = type(value) is Unknown or (type(value) is Made and value.kind == "generator")
    return items([value if is_kept else unknown([value])], open=True)


def from_key(key: str | int) -> Value:
    return Text(key) if isinstance(key, str) else Scalar(key)


def _round(m: State, whole: Target, body: Thunk) -> Value:
    """One round of the loop that ends at `whole`."""
    frame, outer, own = m.frame, m.frame.loops, enter(m)
    frame.loops = whole, own
    value = leave(m, own, body())
    frame.loops = outer
    return value


def for_each(
    m: State,
    line: int,
    values: Items,
    body: Callable[[Value], Value],
    otherwise: Thunk = nothing,
    *,
    is_by_effect: bool = False,
) -> Items:
    """Gives the values of the rounds, which a loop that works `is_by_effect` has no use for."""
    whole = enter(m)
    results: list[Value] = []
    unordered = frozenset(made_from(values, "unordered")).union(
        *(made_from(each, "unordered") for each in values.values[:1])
    )
    if unordered:
        m.emit(Mark, line, "keeps-order", arguments=Arguments((Unknown(sources=unordered),)))
    if m.host.looks_everywhere and not values.values:
        values = items([UNKNOWN], open=True)

    def once(item: Value) -> Value:
        results.append(_round(m, whole, partial(body, item)))
        return NOTHING

    done, last_news, progress = 0, m.steps, m.progress
    patience = _IDLE_STEPS if values.values and type(values.values[0]) is not Scalar else _IDLE_STEPS_OF_A_COUNT
    if made_from(values, "option") and all(map(_is_named, values.values)):
        patience += _STEPS_FOR_A_SETTING * len(values.values)
    while not values.open and done < len(values.values) and m.live and m.steps - last_news < patience:
        once(values.values[done])
        done += 1
        if m.progress != progress:
            last_news, progress = m.steps, m.progress
    if is_open := m.live and done < len(values.values):
        rest = derived_from(either(values.values[done:]), values.sources if values.open else frozenset())
        rest = with_any_gaps(m, rest)
        if rounds := rounds_over(m, rest) if is_by_effect else ():
            _in_rounds(m, line, [partial(once, item) for item in rounds])
        else:
            repeat(m, line, lambda: once(rest))
    if m.live:
        otherwise()
    leave(m, whole, NOTHING)
    collected = items((result for result in results if result is not ABSENT), is_open)
    return replace(collected, sources=collected.sources | unordered)


def _is_named(item: Value) -> bool:
    """A name, or a pair of a name and a value."""
    return type(item.values[0] if type(item) is Items and len(item.values) == 2 else item) is Text


def while_true(m: State, line: int, test: Thunk, body: Thunk, otherwise: Thunk) -> Value:
    whole = enter(m)

    def once() -> Value:
        _round(m, whole, body)
        return NOTHING

    def tested() -> Value:
        return branch(m, test(), line, once, nothing)

    rounds, last_news, progress, known = 0, m.steps, m.progress, truth(test())
    while known and m.live and rounds < _MOST_ROUNDS and m.steps - last_news < _IDLE_STEPS and not whole.departures:
        once()
        rounds, known = rounds + 1, truth(test()) if m.live else False
        if m.progress != progress:
            last_news, progress = m.steps, m.progress
    if m.live and (known is not False or (m.host.looks_everywhere and not rounds)):
        repeat(m, line, tested)
    if m.live:
        otherwise()
    return leave(m, whole, NOTHING)


def counted(m: State, node: nodes.While, test: Thunk, body: Thunk) -> bool:
    """Follows `while i < len(rows)` as a loop over those rows. Says whether it is one."""
    if not (counter := counter_of(m, node)):
        return False
    bound, line = test(), node.line
    if not (rounds := rounds_over(m, Unknown(sources=bound.sources))):
        return False
    is_whole = counts_every_row(m, node, counter, bound)
    whole = enter(m)

    def once(item: Value) -> Value:
        m.store.set(m.frame.scope, counter, item)
        _round(m, whole, body if is_whole else lambda: branch(m, test(), line, body, nothing))
        return NOTHING

    _in_rounds(m, line, [partial(once, item) for item in rounds])
    leave(m, whole, NOTHING)
    return True


def skip(m: State, *, is_break: bool) -> Value:
    return jump(m, m.frame.loops[not is_break], ABSENT) if m.frame.loops else NOTHING


def repeat(m: State, line: int, body: Thunk) -> None:
    """Any number of times. What a pass changes is made vaguer, and the next starts from that."""
    for done in range(_MOST_PASSES):
        mark, born, outside, decided = len(m.store.journal), m.store.tick(), m.outside, m.decided
        perhaps(m, "loop", line, body)
        is_moving = False
        for cell, key, old, new in _overwritten(m, mark, born):
            if _is_news(old, new):
                m.store.set(cell, key, _widened(new, done))
                # Another pass matters for the paths that it uses, the answers to its tests, and texts that it hands on.
                is_read = m.outside != outside or m.host.looks_everywhere or m.host.follows_comparisons
                is_tested = m.decided != decided and type(old) in (Scalar, Text)
                is_moving |= Text in map(type, options(new)) or ((is_read or is_tested) and not done)
        if not is_moving:
            return


def _in_rounds(m: State, line: int, rounds: Sequence[Thunk]) -> None:
    """A variable that a round has worked out from its item keeps that term. The others are made vaguer."""
    mark, born = len(m.store.journal), m.store.tick()

    def widen(passes: int) -> None:
        for cell, key, old, new in _overwritten(m, mark, born):
            if not is_of_a_round(new):
                m.store.set(cell, key, _widened(either((old, new)), passes))

    def body() -> Value:
        for done, run in enumerate(rounds):
            if m.live:
                run()
                widen(done)
        return NOTHING

    perhaps(m, "loop", line, body)
    widen(1)


def _overwritten(m: State, mark: int, born: int) -> Iterator[tuple[Cell, object, Value, Value]]:
    """The slots that held a value before the loop and were set since, each with its old value and its new one."""
    for (cell, key), old in m.store.before(mark).items():
        if cell.born < born and cell is not m.files.cell and old is not ABSENT:
            yield cell, key, old, cell.values.get(key, ABSENT)


def _is_news(old: Value, new: Value) -> bool:
    return type(old) is not Unknown and old != new and UNKNOWN not in options(old)


def _widened(value: Value, passes: int) -> Value:
    listed = options(value)
    if type(value) is Record:
        return record(((key, _widened(entry, passes)) for key, entry in value.entries), value.open)
    if sum(type(each) is Scalar and type(each.value) in (int, float) for each in listed) > 1:
        return unknown(listed)
    if len(lists := [each for each in listed if type(each) is Items]) > 1:
        return items((item for each in lists for item in each.values), open=True)
    if passes and len(texts := [each for each in listed if type(each) is Text]) > 1:
        return either([common_shape(texts), *(each for each in listed if type(each) is not Text)])
    return value
