"""Paths that part and meet again: the arms of a branch, and jumps to the end of a call or a loop."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from reprolint.interpreter.events import UNEVEN, Assert, Condition, Doubt, Exit, Mark
from reprolint.interpreter.flags import chosen, of_paths
from reprolint.interpreter.state import NOWHERE, Departure, State, Target
from reprolint.interpreter.store import Changes
from reprolint.interpreter.values import (
    NOTHING,
    SETTLING,
    UNKNOWN,
    Arguments,
    Cell,
    Value,
    either,
    made_from,
    plain,
    truth,
    unknown,
)
from reprolint.ir import nodes

Thunk = Callable[[], Value]

_UNREAL = ("other-settings", "dead")


class _Arm(Struct, gc=False):
    condition: Condition | None
    is_live: bool
    escaped: int
    value: Value
    changes: Changes
    lingering: tuple[Condition, ...]

    @property
    def fails(self) -> bool:
        return not self.is_live and self.escaped == NOWHERE


def nothing() -> Value:
    return NOTHING


def _run_arms(m: State, arms: Sequence[tuple[Condition | None, Thunk]]) -> list[_Arm]:
    """Each starts from the state as it is now, which is also how they leave it."""
    before, escaped, mark, born = m.conditions, m.escaped, len(m.store.journal), m.store.tick()
    m.forks += 1
    ended = []
    for condition, run in arms:
        if run is nothing:
            ended.append(_Arm(condition, True, NOWHERE, NOTHING, {}, ()))
            continue
        m.conditions = inner = (*before, condition) if condition else before
        m.live, m.escaped = True, NOWHERE
        value = run()
        changes = m.store.take_back(mark, born) if len(m.store.journal) > mark else {}
        m.steps += sum([value.weight for value in changes.values()]) // 8 if changes else 0
        ended.append(_Arm(condition, m.live, m.escaped, value, changes, m.conditions[len(inner) :]))
    m.forks -= 1
    m.conditions, m.escaped = before, escaped
    return ended


def fork(m: State, arms: Sequence[tuple[Condition, Thunk]]) -> Value:
    """Exactly one of the arms runs, and it is not known which."""
    going, left, until = [], [], NOWHERE
    for arm in _run_arms(m, arms):
        m.escaped = min(m.escaped, arm.escaped)
        if arm.is_live:
            going.append(arm)
        elif arm.escaped < NOWHERE:
            left.append(arm)
            until = min(until, arm.escaped)
    if len(going) + len(left) == 1 and (only := (going or left)[0].condition):
        only.is_void = True
    m.live = bool(going)
    if not going:
        return UNKNOWN
    if left:
        own = going[0].condition or arms[0][0]
        m.conditions += (
            Condition(own.kind, own.place, own.test if len(going) == 1 else UNKNOWN, own.holds, until=until),
        )
    if lingering := [each for arm in going for each in arm.lingering]:
        m.conditions += tuple(dict.fromkeys(lingering))
    if len(going) == 1:
        m.store.apply(going[0].changes)
        return going[0].value
    merge = partial(chosen, going[0].condition) if m.host.follows_comparisons else either
    m.store.join([(arm.changes, NOWHERE) for arm in going], {}, merge)
    return merge([arm.value for arm in going])


def perhaps(m: State, kind: Doubt, line: int, run: Thunk, tag: str = "") -> Value:
    """Gives the value of the code if it does run."""
    values: list[Value] = []

    def kept() -> Value:
        values.append(run())
        return NOTHING

    fork(m, ((Condition(kind, m.at(line), tag=tag), kept), (Condition(kind, m.at(line), holds=False), nothing)))
    return values[0]


def one_of(m: State, line: int, runs: Sequence[Thunk]) -> Value:
    if len(runs) == 1:
        return runs[0]()
    first, conditions = len(m.events), [Condition("choice", m.at(line)) for _ in runs]
    value = fork(m, list(zip(conditions, runs, strict=True)))
    if m.host.follows_comparisons:
        checks = (each for each in m.events[first:] if type(each) is Assert or (type(each) is Exit and each.fails))
        if not {condition for each in checks for condition in each.conditions}.issuperset(conditions):
            for condition in conditions:
                condition.tag = UNEVEN
    return value


def branch(m: State, test: Value, line: int, then: Thunk, otherwise: Thunk, written: nodes.Node | None = None) -> Value:
    test = plain(test)
    known = truth(test)
    if m.host.looks_everywhere and made_from(test, "installed"):
        m.emit(Mark, line, "tests", arguments=Arguments((test,)))
    if known is None:
        place = m.at(line)
        yes = Condition("branch", place, test, True, written=written)
        no = Condition("branch", place, test, False, written=written)
        return fork(m, ((yes, then), (no, otherwise)))
    m.decided += 1
    taken, other = (then, otherwise) if known else (otherwise, then)
    if m.host.looks_everywhere or (test.sources and not SETTLING.isdisjoint([each.kind for each in test.sources])):
        kind: Doubt = "dead" if type(written) is nodes.Constant else "other-settings"
        return _settled(m, Condition(kind, m.at(line), test, not known, written=written), taken, other)
    return taken()


def look_at_dead(m: State, line: int, run: Thunk) -> None:
    """What follows a jump."""
    _run_arms(m, ((Condition("dead", m.at(line)), run),))
    m.live = False


def _settled(m: State, condition: Condition, taken: Thunk, other: Thunk) -> Value:
    """The arm that is not taken is looked at too, and is where the run goes on if the other ends it."""

    def noted() -> Value:
        outer, m.settled_by = m.settled_by, condition.test
        value = taken()
        m.settled_by = outer
        return value

    real, unreal = _run_arms(m, ((None, noted), (condition, other)))
    going = real if real.is_live or not (unreal.is_live or real.fails) else unreal
    m.live, m.escaped = going.is_live, min(m.escaped, real.escaped, going.escaped)
    if going is unreal and real.fails:
        condition.is_void = True
    elif going is unreal:
        m.conditions += (
            Condition(condition.kind, condition.place, condition.test, condition.holds, until=real.escaped),
        )
    m.conditions += going.lingering
    m.store.apply(going.changes)
    return going.value


def enter(m: State) -> Target:
    m.depth += 1
    target, m.escaped = Target(m), NOWHERE
    return target


def jump(m: State, target: Target, value: Value, own: Cell | None = None) -> Value:
    """`own` is a scope that ends at the target."""
    cleanups = m.cleanups
    for at in reversed(range(len(cleanups))):
        if m.live and cleanups[at][0] >= target.depth:
            m.cleanups = cleanups[:at]
            cleanups[at][1]()
            m.cleanups = cleanups
            if not m.live:
                return UNKNOWN
    # A path that has left by an earlier `break` or `continue` may still come to the target.
    is_alone = all(each.until is None for each in m.conditions[len(target.conditions) :])
    if m.forks == target.forks and is_alone and not target.departures:
        target.value = value
    else:
        target.departures.append(_departure(m, target, value, own))
    m.live, m.escaped = False, min(m.escaped, target.depth)
    return UNKNOWN


def followed_by(m: State, body: Thunk, cleanup: Callable[[], object]) -> Value:
    """The cleanup runs however the body ends."""
    frame, outer, has_run, first, around = m.frame, m.cleanups, False, len(m.events), len(m.conditions)

    def run() -> None:
        nonlocal has_run
        inner, m.frame, has_run = m.frame, frame, True
        with ending_errors(m, first, around):
            cleanup()
        m.frame = inner

    m.cleanups = (*outer, (m.depth, run))
    try:
        value = body()
    finally:
        m.cleanups = outer
    if (was_live := m.live) or not has_run:
        m.live = True
        run()
        m.live = m.live and was_live
    return value


@contextmanager
def ending_errors(m: State, first: int, around: int) -> Iterator[None]:
    """A cleanup that leaves by a jump drops the error that it ran for, which casts doubt on the `first` event on."""
    last, escaped, m.escaped = len(m.events), m.escaped, NOWHERE
    yield
    if m.escaped < NOWHERE and m.host.follows_comparisons and first < last:
        doubt = Condition("callback", m.events[first].place, tag="cleanup")
        m.events[first:last] = [
            replace(each, conditions=(*each.conditions[:around], doubt, *each.conditions[around:]))
            for each in m.events[first:last]
        ]
    m.escaped = min(escaped, m.escaped)


def _departure(m: State, target: Target, value: Value, own: Cell | None) -> Departure:
    return Departure(m.store.changes(target.mark, own), m.store.clock, value, m.conditions[len(target.conditions) :])


def leave(m: State, target: Target, value: Value, own: Cell | None = None) -> Value:
    """`value` is that of the path which comes to the end without a jump."""
    m.depth = target.depth - 1
    if target.departures:
        value = _arrive(m, target, value, own)
    elif target.value is not None:
        m.live, value = True, target.value
    if m.conditions is not target.conditions or m.escaped < target.depth:
        _linger(m, target)
    m.escaped = min(target.escaped, m.escaped if m.escaped < target.depth else NOWHERE)
    return value


def _linger(m: State, target: Target) -> None:
    """A path that has jumped further out still casts doubt on what follows."""
    since = m.conditions[len(target.conditions) :]
    kept = tuple(each for each in since if each.until is not None and each.until < target.depth)
    if not kept and target.departures and m.escaped < target.depth:
        place = next((each.place for path in target.departures for each in path.conditions), m.at(1))
        tests = [each.test for path in target.departures for each in path.conditions if m.host.follows_comparisons]
        kept = (Condition("branch", place, unknown(tests), until=m.escaped),)
    m.conditions = target.conditions + kept


def _arrive(m: State, target: Target, value: Value, own: Cell | None) -> Value:
    paths = [*target.departures, *([_departure(m, target, value, own)] if m.live else ())]
    real = [path for path in paths if all(each.kind not in _UNREAL or each.is_void for each in path.conditions)]
    paths = real or paths
    base = {slot: old for slot, old in m.store.before(target.mark).items() if slot[0] is not own}
    m.live, merge = True, partial(of_paths, paths) if m.host.follows_comparisons else either
    m.store.join([(path.changes, path.time) for path in paths], base, merge)
    values = [path.value for path in paths]
    return of_paths(paths, values, is_item=True) if m.host.follows_comparisons else either(values)


def fail(m: State, line: int, *, is_assertion: bool = False, function: str = "") -> Value:
    """Most code is full of errors that it raises on bad arguments, and only the verdict on a job asks about those."""
    doubts = [each for each in m.conditions if not each.is_void]
    if m.host.follows_comparisons or not doubts or any(each.test.sources for each in doubts):
        m.emit(Exit, line, True, m.settled_by, is_assertion, function=function)
    for attempt in m.attempts:
        for (cell, key), value in m.store.changes(attempt.mark, m.files.cell).items():
            attempt.note(cell, key, value)
    # The author of code that always stops means it to be edited, and the rest to run.
    m.live = m.host.looks_everywhere and all(each.kind == "uncalled" for each in doubts)
    return UNKNOWN
