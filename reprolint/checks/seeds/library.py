"""Calls that leave the repository's code: which entries of the table apply, and what to make of the others."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from reprolint.checks.seeds.actions import ACTIONS
from reprolint.checks.seeds.effects import Draw, Effects
from reprolint.checks.seeds.frame import Frame
from reprolint.checks.seeds.settings import entry_of, loaded_settings
from reprolint.checks.seeds.site import Site
from reprolint.checks.seeds.table import Entry, library_of
from reprolint.checks.seeds.things import (
    CLOCK,
    NOTHING,
    Choice,
    Generator,
    Instance,
    Made,
    Method,
    Outside,
    Settings,
    Thing,
    options_in,
)
from reprolint.facts.code import Call, Constant, Name, Value
from reprolint.support.patterns import deferred

if TYPE_CHECKING:
    from reprolint.checks.seeds.flow import Flow

_CHANGES = deferred("update|merge|setattr")
_SEEDS = deferred(r"(set|fix|init|manual|with|use)\w*seed|seed_?(all|every|rng)|^seed$", re.IGNORECASE)


def call_library(flow: Flow, frame: Frame, call: Call, owner: Thing, callee: Thing) -> Thing:
    name = callee.dotted if isinstance(callee, Outside) else call.function
    site = Site(flow, frame, call, name, frame.arguments(call))
    if isinstance(owner, Generator):
        return _on_generator(site, owner)
    if isinstance(owner, Settings):
        return entry_of(site, owner)
    if settings := loaded_settings(site):
        return settings
    entries = _matching(site, owner, callee)
    result = None if entries else _unlisted(site, owner, callee)
    for entry in entries:
        if site.meets(entry) is not False:
            result = ACTIONS[entry.does](site, entry) or result
    if result or site.table.shared_names:
        return result
    if isinstance(callee, Outside) and "." in name:
        return Made(name.partition(".")[0])
    return owner if isinstance(owner, Made) else None


def outside_a_body(flow: Flow, frame: Frame, value: Value) -> Thing:
    """A parameter's default or a decorator, which may make a generator, read the clock or declare a flag."""
    if not isinstance(value, Call):
        return frame.value(value) if isinstance(value, (Constant, Name)) else None
    for inner in value.arguments:
        if isinstance(inner, Call):
            frame.results[id(inner)] = outside_a_body(flow, frame, inner)
    if any(entry.does in ("generator", "clock", "pass", "option") for entry in flow.units.entries(value.function)):
        return call_library(flow, frame, value, None, Outside(value.function))
    return CLOCK if CLOCK in frame.arguments(value).positional else None


def _matching(site: Site, owner: Thing, callee: Thing) -> list[Entry]:
    units = site.flow.units
    if isinstance(callee, Outside):
        for prefix in ("", *(f"{library}." for library in site.frame.unit.open_libraries)):
            if entries := units.entries(prefix + site.name):
                return entries
    methods = units.entries(site.name[site.name.rfind(".") :]) if "." in site.name else []
    return [
        entry
        for entry in methods
        if not entry.of or owner == Made(entry.of) or (entry.of in units.packages and _shows_signs(site, entry, owner))
    ]


def _shows_signs(site: Site, entry: Entry, owner: Thing) -> bool:
    """A keyword gives the package away. A bare number does only where nothing else has a method of that name."""
    if site.arguments.find(sign for sign in entry.signs if isinstance(sign, str))[0]:
        return True
    is_alone = owner is None and not any(site.flow.units.methods(site.name.rpartition(".")[2]))
    has_number = isinstance(site.arguments.find(entry.signs)[1], Constant)
    return is_alone and has_number and entry.of in site.frame.unit.packages


def _on_generator(site: Site, generator: Generator) -> Thing:
    variable, _, method = site.call.function.rpartition(".")
    for entry in site.flow.units.entries(f".{method}"):
        if entry.does == "reseed":
            reseeded = Generator(generator.stream, site.seed(entry))
            if variable:
                site.frame.assign(variable, reseeded)
            return reseeded
        if entry.does == "spawn":
            return generator
    site.note(Effects().draw(Draw(generator.stream, site.place, site.name), generator.seed))
    return None


def _unlisted(site: Site, owner: Thing, callee: Thing) -> Thing:
    things = site.arguments.everything()
    for thing in things:
        if isinstance(thing, Settings) and _CHANGES.search(site.name):
            thing.attributes.clear()
        if isinstance(thing, Generator):
            site.note(Effects().draw(Draw(thing.stream, site.place, site.name), thing.seed))
    for option in options_in(things):
        # A class is more often passed as a type than to be called.
        if isinstance(option, Method) or option.definition.bases is None:
            effects = site.call_back(option)
            site.note(effects.doubted() if site.arguments.find(["seed"])[0] else effects.postponed())
    last = site.name if site.table.shared_names else site.name.rpartition(".")[2]
    if owner is None and callee is None and "." in site.name:
        site.note(site.flow.namesakes(last, site.arguments))
    if _SEEDS.search(last) and NOTHING not in things and _is_stranger(site, callee, last):
        site.doubt()
    if isinstance(owner, Choice) or (isinstance(owner, Instance) and site.flow.names.has_outside_base(owner.kind)):
        # `model.to(device)` and its like give the object back.
        return owner
    return CLOCK if owner is CLOCK or CLOCK in site.arguments.positional[:1] else None


def _is_stranger(site: Site, callee: Thing, last: str) -> bool:
    """A library in the table has no other seeding calls, and `env.seed(1)` seeds an object of its own."""
    return library_of(site.name) not in site.table.libraries if isinstance(callee, Outside) else last != "seed"
