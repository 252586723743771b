"""Calls that read, set or remove variables and attributes by their names."""

from functools import partial

from reprolint.interpreter.actions.packages import package_names
from reprolint.interpreter.assignments import put
from reprolint.interpreter.events import Seed, Undefined
from reprolint.interpreter.files import may_fit
from reprolint.interpreter.laziness import called_for
from reprolint.interpreter.operators import listed, spread
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import (
    ABSENT,
    NOTHING,
    UNKNOWN,
    Class,
    Function,
    Instance,
    Library,
    Module,
    Record,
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
    plain,
    present,
    record,
)
from reprolint.interpreter.variables import find, look_up, member, set_variable
from reprolint.model.holes import HOLE


def _variable(site: Site) -> Value:
    """A variable or an attribute whose name is a text: to read it, to set it, or to ask whether it is there."""
    m, value, elsewhere = site.m, site.raw("value"), site.raw("elsewhere")
    owner = elsewhere if type(elsewhere) is Shared else site.raw("object")

    def set_(name: Value, value: Value) -> Value:
        written = known_text(name)
        m.process.has_unseen_names |= written is None
        if owner is not None:
            put(m, owner, name, value, site.line)
        # Code may yet be run in the environment that is given the variable.
        if written is not None and (owner is None or (owner is elsewhere and find(m, written) is None)):
            set_variable(m, written, value, "global" if elsewhere else "local")
        return value

    def get(name: Value) -> Value:
        if (written := known_text(name)) is None:
            return any_named(site, owner, name)
        found = find(m, written) if owner is None else member(m, owner, written, site.line)
        if site.row["asks"]:
            is_open = m.process.has_unseen_names or owner is not None or (found and present(found) is not found)
            return UNKNOWN if is_open else Scalar(found is not None, sources=site.source("switch", written))
        if site.row["declares"] and not found:
            return UNKNOWN
        return called_for(m, present(found) if found else look_up(m, written, site.line), site.line)

    return spread(get if value is None else partial(set_, value=value), [site.get("name") or UNKNOWN])


def any_named(site: Site, owner: Value | None, name: Value) -> Value:
    """What a name that is not known stands for. If that may be one of the code's functions, calling it gives up."""
    if isinstance(owner, (Instance, Class)):
        cells = (owner.kind if isinstance(owner, Instance) else owner).lineage
    else:
        cells = (owner.scope,) if type(owner) is Module else () if owner else (site.m.frame.scope.globals,)
    own = (key for cell in cells for key, value in cell.values.items() if isinstance(value, (Function, Class)))
    return Unknown(sources=site.source("own-name")) if any(may_fit(key, as_text(name)) for key in own) else UNKNOWN


def _forget(site: Site) -> None:
    m = site.m
    given = site.every("variables")
    names = [name for value in given for name in ([HOLE] if listed(value).open else package_names(site, value))]
    if site.row["all-if-none"] and names in ([], ["all"]):
        names = [
            name for name, value in m.frame.scope.values.items() if type(value) is not Function and name[:1] != "$"
        ]
    for name in names if all(HOLE not in name and name[:1] != "-" for name in names) else ():
        stream = m.frame.unit.table.facts.get("seed-variables", {}).get(name)
        if (Seed, stream) in m.process.met and m.frame.function is None:
            site.emit(Seed, stream, "none", removes=True)
        if name in m.frame.scope.values:
            m.store.set(m.frame.scope, name, ABSENT)
            m.process.removed[name] = m.at(site.line)


def _forget_globals(site: Site) -> None:
    m, prefix = site.m, site.m.frame.unit.semantics.global_prefix
    for name in [name for name in m.process.scope.values if name.startswith(prefix)] if site.applies() else ():
        m.store.set(m.process.scope, name, ABSENT)


def _names_in_scope(site: Site) -> Value:
    """Asked with a pattern or of another scope, it may give any of them."""
    names = [Text(name) for name in site.m.frame.scope.values if name[:1] not in ("_", "<", ".", "")]
    names += map(Text, site.m.frame.unit.table.facts.get("seed-variables", ())) if site.flag("hidden") else ()
    return UNKNOWN if site.arguments.positional or site.find("pattern envir") else items(names)


def _own_modules(site: Site) -> Value:
    """Only the module at hand, under its own name. Which others are loaded turns on the machine."""
    scope = site.m.frame.scope.globals
    own = record([(as_text(scope.values.get("__name__", UNKNOWN)), Module(scope, site.m.frame.unit, "."))])
    return derived_from(own, site.source("machine", site.name))


def _define_names(site: Site) -> None:
    site.m.process.has_unseen_names = True
    site.m.outside += 1


def _unbound(site: Site) -> None:
    site.emit(Undefined, site.text("name"), False, (), site.m.frame.unit.program.language, True)


def _define_each(site: Site) -> Value:
    given = [plain(each) for each in site.every("with")]
    entries = (entry for each in given if type(each) is Record for entry in each.entries)
    for name, value in (*entries, *site.arguments.named):
        set_variable(site.m, str(name), present(value), "global")
    return NOTHING


def _method(site: Site) -> None:
    """It is named after its generic function, which finds it by that."""
    if (generic := site.text("generic")) and (function := site.get("function")):
        set_variable(site.m, f"{generic}.<{site.m.at(site.line)}>", function, "global")


def _replace(site: Site) -> Value:
    """For how long is not followed, so the library's own function may be back at any time."""
    owner, name = site.get("object"), site.text("name")
    if name and (owner is None or type(owner) is Library):
        whole = f"{owner.name}.{name}" if owner else name
        site.m.replace_named(whole, either((ABSENT, site.raw("value") or UNKNOWN)))
    return UNKNOWN


ACTIONS: dict[str, Action] = {
    "own-modules": _own_modules,
    "replace-name": _replace,
    "define-each": _define_each,
    "variable": _variable,
    "method": _method,
    "forget": _forget,
    "forget-globals": _forget_globals,
    "names-in-scope": _names_in_scope,
    "unbound": _unbound,
    "define-names": _define_names,
}
