"""What libraries do with the code's own classes and objects: make them, copy them and set their fields."""

import re
from functools import partial

from msgspec.structs import replace

from reprolint.interpreter.assignments import unsettle
from reprolint.interpreter.functions import shared, spread_out
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    NOTHING,
    UNKNOWN,
    Arguments,
    Cell,
    Class,
    Function,
    Instance,
    Items,
    Made,
    OneOf,
    Record,
    Scope,
    Shared,
    Value,
    either,
    plain,
    present,
)
from reprolint.interpreter.variables import class_member
from reprolint.model.holes import HOLE

_DEEPEST_COPY = 4


def _class_of_fields(site: Site) -> Value | None:
    fields = [name for text in site.texts("fields") for name in re.findall(r"[^\s,]+", text)]
    if not fields or any(HOLE in name for name in fields):
        return None
    scope = site.m.store.new(Scope())
    scope.values |= dict.fromkeys(fields, UNKNOWN)
    return Class(site.text("name") or "", scope)


def _changed_copy(site: Site) -> Value | None:
    """The new fields are its keywords, or the entries of the mapping `changes`."""
    original, changes = site.get("value"), site.get("changes")
    if type(original) is not Instance:
        return None
    given = dict(site.arguments.named if changes is None else getattr(changes, "entries", ()))
    if site.arguments.partial or (changes is not None and (type(changes) is not Record or changes.open)):
        return UNKNOWN
    cell = site.m.store.new(Cell())
    cell.values = original.cell.values | given
    copy = Instance(original.kind, cell)
    if finish := class_member(copy.kind, "__post_init__"):
        site.m.call(finish, Arguments((copy,)), site.line)
    return copy


def _copied(m: State, value: Value, depth: int) -> Value:
    """What lies deeper is shared with the original."""
    inner = partial(_copied, m, depth=depth - 1)
    if not depth:
        return value
    if type(value) is Shared:
        return shared(m, _copied(m, plain(value), depth))
    if type(value) is Instance:
        cell = m.store.new(Cell())
        cell.values = {name: inner(each) for name, each in value.cell.values.items()}
        return Instance(value.kind, cell)
    if type(value) is OneOf:
        return either([_copied(m, each, depth) for each in value.options])
    if type(value) is Record:
        return replace(value, entries=tuple((key, inner(entry)) for key, entry in value.entries))
    return replace(value, values=tuple(map(inner, value.values))) if type(value) is Items else value


def _copy(site: Site) -> Value:
    return _copied(site.m, site.raw("value") or UNKNOWN, _DEEPEST_COPY if site.row["deep"] else 1)


def _set_fields(site: Site) -> Value | None:
    """Through the mapping that holds an object's attributes."""
    if type(owner := getattr(site.owner, "about", None)) is not Instance:
        return None
    positional, named = list[Value](), list(site.arguments.named)
    is_open = any([spread_out(plain(each), positional, named) for each in site.arguments.positional])  # noqa: C419
    if (is_open or site.arguments.partial) and not site.row["only-known"]:
        unsettle(site.m, owner)
    for name, value in named:
        site.m.store.set(owner.cell, name, present(value))
    return NOTHING


def _add_setter(site: Site) -> Value | None:
    """The class keeps it under the property's name and `=`, and the property stays what it was."""
    if type(setter := site.get("function")) is not Function:
        return None
    site.m.store.set(site.m.frame.scope, f"{setter.node.name}=", setter)
    return getattr(site.owner, "about", None)


def _give_class(site: Site) -> Value | None:
    site.m.process.classes |= dict.fromkeys(site.texts("class"))
    return site.raw("value")


ACTIONS: dict[str, Action] = {
    "give-class": _give_class,
    "class-of-fields": _class_of_fields,
    "changed-copy": _changed_copy,
    "copy-value": _copy,
    "view": lambda site: Made(site.row["kind"], site.owner or UNKNOWN),
    "set-fields": _set_fields,
    "add-setter": _add_setter,
}
