"""A process's environment variables, and the settings of its session."""

import posixpath

from reprolint.interpreter.events import Hitch, Lacking, Mark
from reprolint.interpreter.functions import spread_out
from reprolint.interpreter.operators import spread
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import (
    ABSENT,
    NO_SOURCES,
    NOTHING,
    UNKNOWN,
    UNSET_VARIABLE,
    Made,
    Source,
    Sources,
    Text,
    Unknown,
    Value,
    derived_from,
    either,
    known_text,
    options,
    plain,
    present,
    text,
)
from reprolint.model.holes import CHANGING, HOLE


def as_given(word: str, sources: Sources = NO_SOURCES) -> Text:
    return text(word, sources | {Source("clock", "the shell")}) if CHANGING in word else Text(word, sources=sources)


def _environment(site: Site) -> Value | None:
    m = site.m
    if site.row["from"] is not None and getattr(site.raw("from"), "kind", "") != "environment":
        return None

    def variable(name: Value) -> Value:
        if (written := known_text(name)) is None:
            return UNKNOWN
        usual = m.frame.unit.table.facts["usual-variables"]
        given = m.process.start.variables.get(written, usual.get(written))
        m.outside += written not in usual
        if (value := m.process.cell.values.get(("variable", written))) is not None or given is not None:
            return derived_from(value or as_given(given or ""), site.source("machine", written))
        default = site.get("default") if m.host.knows_environment else None
        sources = site.source("environment", written)
        may_be_loaded = ("variable", HOLE) in m.process.cell.values
        if m.host.knows_environment and site.row["insists"]:
            site.emit(Lacking, f"nothing sets the environment variable {written}")
        elif m.host.knows_environment and not may_be_loaded and site.find(site.row["default"] or "") in (None, NOTHING):
            sources |= site.source(UNSET_VARIABLE, written)
        return Unknown(sources=sources) if default is None else derived_from(default, sources)

    return spread(variable, [site.get("name") or UNKNOWN])


def _set_environment(site: Site) -> None:
    m = site.m
    pairs = list(site.arguments.named)
    if site.row["name"] is not None:
        pairs = [(site.text("name") or HOLE, site.get("value") or UNKNOWN)]
    for each in site.every("with"):
        spread_out(plain(each), [], pairs)
    for name, value in pairs:
        is_set = ("variable", name) in m.process.cell.values or name in m.process.start.variables
        if not (site.row["keeps"] and is_set):
            m.store.set(m.process.cell, ("variable", name), present(value))
        site.emit(Mark, "sets-variable", given=(("name", Text(name)), ("value", value)))


def _load_environment(site: Site) -> None:
    """From a file, which may set any variable. Some loaders look for it in the folders above."""
    if site.m.host.named(posixpath.basename(site.text("path") or ".env")):
        site.m.store.set(site.m.process.cell, ("variable", HOLE), UNKNOWN)


def _hitch(site: Site) -> None:
    """The call needs surroundings that the run does not have. `within` limits that to one kind of file."""
    m = site.m
    kinds = {m.process.unit.program.kind, m.frame.unit.program.kind}
    if (not site.row["within"] or kinds == {site.row["within"]}) and not m.process.open_libraries:
        site.emit(Hitch, site.row["reason"].replace("NAME", site.name))


def _remember(site: Site) -> None:
    """Settings of the session, by their keywords."""
    for name, value in site.arguments.named:
        site.m.store.set(site.m.process.cell, ("setting", name), value)


def _recall(site: Site) -> Value:
    default = site.get("default") or UNKNOWN
    known = site.m.process.cell.values.get(("setting", site.text("name")), ABSENT)
    site.m.outside += 1
    found = either(default if each in (ABSENT, NOTHING) else each for each in options(known))
    return found if found is UNKNOWN else derived_from(found, site.source("option"))


ACTIONS: dict[str, Action] = {
    "environment": _environment,
    "environment-object": lambda _: Made("environment", UNKNOWN),
    "set-environment": _set_environment,
    "load-environment": _load_environment,
    "hitch": _hitch,
    "remember": _remember,
    "recall": _recall,
}
