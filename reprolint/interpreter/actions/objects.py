"""Classes and objects that a library makes of the code's own fields."""

import re

from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import UNKNOWN, Arguments, Cell, Class, Instance, Record, Scope, Value
from reprolint.interpreter.variables import class_member
from reprolint.model.holes import HOLE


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


ACTIONS: dict[str, Action] = {"class-of-fields": _class_of_fields, "changed-copy": _changed_copy}
