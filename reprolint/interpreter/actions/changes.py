"""Calls that change a list or a mapping."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from reprolint.interpreter.assignments import change_in_place, opened
from reprolint.interpreter.loops import items_of
from reprolint.interpreter.operators import listed, spread
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import (
    NOTHING,
    UNKNOWN,
    Items,
    Record,
    Scalar,
    Shared,
    Text,
    Value,
    derived_from,
    either,
    items,
    known_text,
    operator_of,
    plain,
    record,
    sources_of,
    unknown,
)


def without_repeats(values: list[Value]) -> list[Value]:
    return list(dict.fromkeys(values)) if all(type(each) in (Text, Scalar) for each in values) else values


def change(site: Site, changed: Callable[[Value], Value]) -> Value:
    """In place where the list is shared. A method gives nothing, and a function the new contents."""
    owner = site.raw("to") or site.owner or UNKNOWN
    contents = spread(changed, [plain(owner)])
    change_in_place(site.m, owner, (lambda _: contents) if type(owner) is Shared else changed, site.holder)
    return NOTHING if site.owner and type(plain(site.owner)) in (Items, Record) else contents


def _disturb(site: Site) -> None:
    """It changes its list or mapping in a way that is not followed, or only `reorders` it."""

    def reordered(contents: Value) -> Value:
        found = contents.values if type(contents) is Items else ()
        return replace(contents, values=(either(found),) * len(found)) if type(contents) is Items else contents

    change(site, reordered if site.row["reorders"] else opened)


def _rename(site: Site) -> Value:
    value, names = site.raw("value") or UNKNOWN, listed(site.get("new") or UNKNOWN)
    if type(value) is not Record:
        return value
    keys = [key for key in map(known_text, names.values) if key]
    if value.open or names.open or len(keys) != len(value.entries):
        return unknown([value])
    return derived_from(record(zip(keys, (entry for _, entry in value.entries), strict=True)), value.sources)


def _append(site: Site) -> Value:
    given = site.every("items")
    more = [items_of(site.m, each) if site.row["each"] else items([each]) for each in given]

    def appended(contents: Value) -> Value:
        if operator_of(contents) == "if":
            # A list of faults, which may be empty so far.
            return items([contents, *given])
        if type(contents) not in (Items, Text, Scalar):
            return derived_from(contents, sources_of(map(plain, given)))
        lists = [items_of(site.m, contents), *more]
        values = [item for each in lists for item in each.values]
        return items(without_repeats(values) if site.row["distinct"] else values, any(each.open for each in lists))

    return change(site, appended)


def _merged_into(whole: Record, entries: Sequence[tuple[str | int, Value]]) -> list[tuple[str | int, Value]]:
    """A mapping that takes the place of another keeps that one's other entries."""

    def merged(old: Value | None, new: Value) -> Value:
        if type(old) is not Record or type(new) is not Record:
            return new
        return record([*old.entries, *_merged_into(old, new.entries)], old.open or new.open)

    return [(key, merged(whole.get(key), entry)) for key, entry in entries]


def _update(site: Site) -> Value:
    given = [plain(each) for each in site.every("with")]

    def updated(contents: Value) -> Value:
        if type(contents) is not Record:
            return unknown([contents, *given])
        if all(type(each) is Record and not each.open for each in given) and not site.arguments.partial:
            more = [entry for each in given if type(each) is Record for entry in each.entries]
            more = _merged_into(contents, more) if site.row["deep"] else more
            return record([*contents.entries, *more, *site.arguments.named], contents.open)
        return record(((key, either((entry, UNKNOWN))) for key, entry in contents.entries), open=True)

    return change(site, updated)


ACTIONS: dict[str, Action] = {
    "append": _append,
    "disturb": _disturb,
    "rename": _rename,
    "update": _update,
}
