"""Giving a value to a target, and changing a list, a mapping or an object."""

from collections.abc import Callable

from reprolint.interpreter.aliases import change_every_alias
from reprolint.interpreter.files import may_fit
from reprolint.interpreter.functions import shared
from reprolint.interpreter.loops import items_of
from reprolint.interpreter.operators import key_of, spread
from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    ABSENT,
    CALLABLE,
    NOTHING,
    UNKNOWN,
    Arguments,
    Bound,
    Class,
    Instance,
    Items,
    Library,
    Made,
    Method,
    Module,
    Record,
    Results,
    Scalar,
    Shared,
    Text,
    Unknown,
    Value,
    as_text,
    derived_from,
    either,
    items,
    known_text,
    made_from,
    operator_of,
    options,
    plain,
    record,
    unknown,
    worked_out,
)
from reprolint.interpreter.variables import DATA, class_member, find, set_variable
from reprolint.ir import nodes
from reprolint.ir.listing import spelling
from reprolint.model.holes import HOLE


def assign(m: State, target: nodes.Node, value: Value, where: str = "local") -> None:
    if type(target) is nodes.Name:
        set_variable(m, target.id, value, where)
    elif type(target) is nodes.ComputedName:
        for name in map(as_text, options(m.evaluate(target.name))):
            set_variable(m, name, value, where)
            if HOLE in name:
                m.process.has_unseen_names = True
                m.store.set(m.frame.scope, "", UNKNOWN)
    elif type(target) is nodes.Sequence:
        _unpack(m, target.items, value, where)
    elif type(target) is nodes.Member:
        _set_part(m, target.owner, Text(target.name), value, where)
    elif type(target) is nodes.Index:
        keys = [m.evaluate(key) for key in target.keys]
        _set_part(m, target.owner, keys[0] if len(keys) == 1 else Results(tuple(keys)), value, where, is_item=True)


def _unpack(m: State, targets: tuple[nodes.Node, ...], value: Value, where: str) -> None:
    alternatives = [
        items(each.values) if type(each) is Results else items_of(m, each) for each in options(plain(value))
    ]
    is_plain = nodes.Spread not in map(type, targets)
    for at, target in enumerate(targets):
        parts = [
            each.values[at] if is_plain and not each.open and at < len(each.values) else _any_item(each)
            for each in alternatives
        ]
        if type(target) is nodes.Spread:
            assign(m, target.value, items(parts, open=True), where)
        else:
            assign(m, target, either(parts), where)


def _any_item(listing: Items) -> Value:
    return either(listing.values) if listing.open and listing.values else unknown([listing])


def _set_part(m: State, holder: nodes.Node, key: Value, value: Value, where: str, *, is_item: bool = False) -> None:
    """In a language of values, a changed copy takes the place of the whole."""
    is_new = type(holder) is nodes.Name and m.frame.unit.semantics.closed_scopes and find(m, holder.id) is None
    whole = Record() if is_new else m.evaluate(holder)
    if type(whole) is Library and not m.frame.unit.semantics.has_modules:
        whole = UNKNOWN
    put(m, whole, key, value, holder.line, is_item=is_item)
    is_data = all(isinstance(owner, DATA) for owner in options(whole))
    if is_data and (changed := either([with_entry(m, owner, key, value) for owner in options(whole)])) is not whole:
        change_every_alias(m, whole, changed)
        assign(m, holder, changed, where)


def put(m: State, whole: Value, key: Value, value: Value, line: int, *, is_item: bool = False) -> None:
    """Into whatever can be changed in place."""
    name, owners = key_of(key), options(whole)
    change_in_place(m, whole, lambda contents: with_entry(m, contents, key, value))
    for owner in owners:
        cell = (
            owner.scope if isinstance(owner, Module) else owner.cell if isinstance(owner, (Instance, Class)) else None
        )
        if type(owner) is Instance and (method := _setter(owner, key, value, is_item=is_item)):
            m.call(method, Arguments(), line)
        elif cell is not None and name is not None:
            m.store.set(cell, name, value if len(owners) == 1 else either((cell.values.get(name, ABSENT), value)))
        elif type(owner) is Instance and not is_item:
            unsettle(m, owner, as_text(key))
        elif type(owner) is Made and value is not ABSENT:
            m.call(Method(owner, "[]="), Arguments((key, value)), line)
        elif type(owner) is Unknown and m.frame.unit.table.rows(f".{name}="):
            m.call(Method(owner, f"{name}="), Arguments((value,)), line)
        elif type(owner) is Library and m.frame.unit.table.rows(setter := f"{owner.name}.{name}="):
            m.call(Library(setter), Arguments((value,)), line)
        elif type(owner) is Library and name and not is_item and _may_be_code(m, value):
            m.replace_named(f"{owner.name}.{name}", value)
            # The owner may be a class, and so the name that of any object's method.
            m.replace_named(f".{name}", value)


def _may_be_code(m: State, value: Value) -> bool:
    """What a library makes of a function mostly does the same, which is not enough to credit a comparison."""
    kinds = (*CALLABLE, Library, Unknown) if m.host.follows_comparisons else (*CALLABLE, Library)
    return any(isinstance(each, kinds) for each in options(value))


def unsettle(m: State, owner: Instance, pattern: str = HOLE) -> None:
    """Any of its settings whose name fits may have been given another value."""
    cells = (*owner.kind.lineage[::-1], owner.cell)
    for name, value in {name: value for cell in cells for name, value in cell.values.items()}.items():
        if type(value) in (Text, Scalar) and may_fit(str(name), pattern) and not str(name).startswith("__"):
            m.store.set(owner.cell, name, either((value, UNKNOWN)))


def _setter(owner: Instance, key: Value, value: Value, *, is_item: bool) -> Bound | None:
    method = class_member(owner.kind, "__setitem__" if is_item else f"{key_of(key)}=")
    given = (owner, key, value) if is_item else (owner, value)
    return Bound(method, Arguments(given)) if method and value is not ABSENT else None


def change_in_place(
    m: State, owner: Value, changed: Callable[[Value], Value], holder: nodes.Node | None = None
) -> None:
    """A list or mapping that has no cell yet gets one in its `holder`."""
    owners = options(owner)
    for each in owners:
        if type(each) is Shared:
            new = spread(changed, [each])
            m.store.set(each.cell, "", new if len(owners) == 1 else either((plain(each), new)))
    if holder and any(type(each) in (Items, Record) for each in owners):
        new_owners = (shared(m, changed(each)) if type(each) in (Items, Record) else each for each in owners)
        assign(m, holder, either(new_owners), _where_bound(m, holder))


def _where_bound(m: State, holder: nodes.Node) -> str:
    """A function changes a variable of the scopes around it, and makes none of its own."""
    while isinstance(holder, (nodes.Member, nodes.Index)):
        holder = holder.owner
    return "local" if spelling(holder) in m.frame.scope.values else "outer"


def _without(whole: Items | Record, name: str | int | None, first: int) -> Value:
    if isinstance(whole, Items):
        at = name - first if isinstance(name, int) and not whole.open else -1
        is_known = 0 <= at < len(whole.values)
        return items((each for own, each in enumerate(whole.values) if own != at or not is_known), not is_known)
    if name is None:
        return record(((key, either((ABSENT, entry))) for key, entry in whole.entries), whole.open)
    return record((pair for pair in whole.entries if pair[0] != name), whole.open)


def _possibly_set(whole: Record, key: Value, value: Value) -> dict[str | int, Value]:
    """A key that is not known may be any of those that are."""
    names = set(map(known_text, options(key)))
    changed = {name: either((entry, value)) for name, entry in whole.entries if None in names or name in names}
    return changed if names <= changed.keys() else {HOLE: value, **changed}


def with_entry(m: State, whole: Value, key: Value, value: Value) -> Value:
    """`ABSENT` takes the entry out."""
    name, first = key_of(key), m.frame.unit.semantics.first_index
    if type(whole) is Record and m.frame.unit.semantics.counts_entries and isinstance(name, int):
        keys = [] if whole.open else [own for own, _ in whole.entries]
        name = None if whole.open or name < first else keys[name - first] if name - first < len(keys) else len(keys)
    if value is ABSENT and isinstance(whole, (Items, Record)):
        return derived_from(_without(whole, name, first), whole.sources)
    value = NOTHING if value is ABSENT else value
    if (type(whole) is Items and not whole.values and isinstance(name, str)) or (whole == NOTHING and first):
        whole = Record() if isinstance(name, str) else Items()
    if type(whole) is Record:
        changed = {name: value} if name is not None else _possibly_set(whole, key, value)
        return record((*whole.entries, *changed.items()), whole.open or HOLE in changed)
    if type(whole) is Items:
        if isinstance(name, int) and not whole.open and 0 <= name - first <= len(whole.values):
            return items((*whole.values[: name - first], value, *whole.values[name - first + 1 :]))
        return items((*whole.values, value), open=True)
    if type(whole) is Unknown and m.host.follows_comparisons and made_from(whole, "file"):
        return worked_out("[]=", (whole, key, value), whole.maker)
    if type(whole) is Unknown and isinstance(name, str) and type(value) in (Text, Scalar) and not whole.maker:
        return derived_from(record([(name, value)], open=True), whole.sources)
    return derived_from(whole if type(whole) is Unknown else unknown([whole]), plain(value).sources)


def opened(contents: Value) -> Value:
    """After a change that is not known."""
    if type(contents) is Items:
        return items((*contents.values, UNKNOWN), open=True)
    if type(contents) is Record:
        return record(((key, either((entry, UNKNOWN))) for key, entry in contents.entries), open=True)
    return unknown([contents]) if operator_of(contents) else contents
