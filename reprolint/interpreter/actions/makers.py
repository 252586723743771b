"""Classes that a library builds from lists of fields and functions, as R6 does. Methods find `self` around them."""

from functools import partial

from msgspec.structs import replace

from reprolint.interpreter.assignments import unsettle
from reprolint.interpreter.forks import perhaps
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
    Library,
    Made,
    Record,
    Scope,
    Value,
    plain,
    present,
)


def _maker(site: Site) -> Value:
    m, parent = site.m, site.get("inherits") or NOTHING
    lists = [plain(each) for field in ("public", "private", "computed") if (each := site.get(field)) is not None]
    members = {str(name): present(value) for each in lists if type(each) is Record for name, value in each.entries}
    base = _class_of(parent)
    computed = dict(getattr(site.get("computed"), "entries", ()))
    has_setters = any(type(each) is not Function or each.node.parameters for each in computed.values())
    if has_setters or not (base or parent == NOTHING) or any(type(each) is not Record or each.open for each in lists):
        # A library's class, or an assignment, may call any of them at any time.
        for function in (each for each in members.values() if type(each) is Function):
            perhaps(m, "callback", site.line, partial(m.call, function, Arguments(), site.line))
        return UNKNOWN
    cell = m.store.new(Scope())
    cell.values = members | {name: replace(value, kind="property") for name, value in computed.items()}
    return Made("maker", Class(site.text("name") or "", cell, ancestors=base.lineage if base else ()))


def _class_of(maker: Value | None) -> Class | None:
    return maker.about if type(maker) is Made and type(maker.about) is Class else None


def _add_member(site: Site) -> Value:
    if (kind := _class_of(site.owner)) and (name := site.text("name")):
        site.m.store.set(kind.cell, name, site.get("value") or UNKNOWN)
    return NOTHING


def _new_object(site: Site) -> Value:
    if (kind := _class_of(site.owner)) is None:
        return UNKNOWN
    m, bare = site.m, Class(kind.name, Scope())
    itself, above = Instance(bare, m.store.new(Cell())), None
    for cell in reversed(kind.lineage):
        around: dict[str, Value] = {
            **dict.fromkeys(site.row["itself"].split(), itself),
            site.row["above"]: above or UNKNOWN,
        }
        for name, value in cell.values.items():
            holder = bare.cell if getattr(value, "kind", "") == "property" else itself.cell
            holder.values[name] = _enclosed(m, value, around)
        above = Instance(bare, m.store.new(Cell()))
        above.cell.values = dict(itself.cell.values)
    # A copy is another object, of which nothing is known.
    itself.cell.values.setdefault(site.row["copies"], Library(site.row["copies"]))
    if constructor := itself.cell.values.get(site.row["constructor"]):
        m.call(constructor, site.arguments, site.line)
    return itself


def _fill(site: Site) -> None:
    if type(target := site.get("object")) is Instance:
        unsettle(site.m, target)


def _enclosed(m: State, value: Value, around: dict[str, Value]) -> Value:
    if type(value) is not Function:
        return value
    scope = m.store.new(Scope(value.scope))
    scope.values = dict(around)
    return replace(value, scope=scope)


ACTIONS: dict[str, Action] = {
    "maker": _maker,
    "add-member": _add_member,
    "new-object": _new_object,
    "fill-object": _fill,
}
