"""A library's table or array that is changed in place is changed under each of its names.

Only the verdict on a comparison turns on this, so it is followed for what was read from a file, and by no other host.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    Cell,
    Instance,
    Items,
    Made,
    Record,
    Scope,
    Shared,
    Unknown,
    Value,
    made_from,
    worked_out,
)


def change_every_alias(m: State, old: Value, new: Value) -> None:
    is_followed = m.host.follows_comparisons and m.frame.unit.semantics.has_modules
    if not (is_followed and type(old) is Unknown and made_from(old, "file")):
        return
    for cell in _cells_in_sight(m):
        for key, value in list(cell.values.items()):
            if (changed := _with(value, old, new)) is not value:
                m.store.set(cell, key, changed)
    if (whole := _viewed(m, old)) is not None:
        change_every_alias(m, whole, worked_out("a change of a part!", (whole, new), getattr(whole, "maker", "")))


def _viewed(m: State, value: Unknown) -> Value | None:
    """The array whose memory it shares."""
    if not (term := value.term) or not term.operands:
        return None
    is_a_slice = term.operator == "[]" and any(type(key) is Made for key in term.operands[1:])
    return term.operands[0] if is_a_slice or term.operator in m.frame.unit.table.words("give-views") else None


def _cells_in_sight(m: State) -> Iterator[Cell]:
    """The scopes of the calls under way, and the lists and objects that they hold."""
    waiting: list[Cell | None] = [frame.scope for frame in m.frame.outwards()]
    seen: set[Cell] = set()
    while waiting:
        if (cell := waiting.pop()) and cell not in seen:
            seen.add(cell)
            yield cell
            held = (part for value in cell.values.values() for part in (value, *_parts(value)))
            waiting += [each.cell for each in held if isinstance(each, (Shared, Instance))]
            waiting += [cell.parent] if type(cell) is Scope else ()


def _parts(value: Value) -> tuple[Value, ...]:
    if type(value) is Record:
        return tuple(entry for _, entry in value.entries)
    return value.values if type(value) is Items else ()


def _with(value: Value, old: Value, new: Value) -> Value:
    if value is old:
        return new
    if not any(part is old for part in _parts(value)):
        return value
    parts, sources = tuple(new if part is old else part for part in _parts(value)), value.sources | new.sources
    if type(value) is Record:
        return replace(value, entries=tuple(zip(dict(value.entries), parts, strict=True)), sources=sources)
    return replace(value, values=parts, sources=sources)
