"""Seeds, generators and draws."""

import re

from reprolint.interpreter.events import Condition, Draw, Quality, Seed, Seeding
from reprolint.interpreter.functions import shared
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.state import State
from reprolint.interpreter.table import described
from reprolint.interpreter.values import (
    Arguments,
    Bound,
    Function,
    Items,
    Library,
    Made,
    Record,
    Scalar,
    Shared,
    Source,
    Text,
    Unknown,
    Value,
    made_from,
    operator_of,
    options,
    plain,
    unknown,
    whole_number,
)
from reprolint.ir import nodes
from reprolint.model.location import Location

BEST_FIRST: tuple[Quality, ...] = ("fixed", "unknown", "clock", "none")
_FEW_ROWS = range(1, 21)


def generator_in(value: Value | None) -> Made | None:
    """Of several, the one with the best seed."""
    found = [each for each in options(value) if type(each) is Made and each.kind == "generator"] if value else []
    return min(found, key=lambda each: BEST_FIRST.index(seed_of(each).quality), default=None)


def seed_of(generator: Made) -> Seeding:
    states = [
        (quality, each)
        for quality in BEST_FIRST
        for each in options(plain(generator.about))
        if getattr(each, "text", "") == quality
    ]
    quality, state = states[0] if states else ("unknown", generator)
    source = next(iter(made_from(state, "seed")), Source(""))
    return Seeding(quality, source.place or Location(""), int(source.subject) if source.subject else None)


def quality_of(value: Value) -> Quality:
    """What comes from a setting, a file or a loop counts as fixed. Of alternatives, the best counts."""
    if generator := generator_in(value):
        return seed_of(generator).quality
    alive = [each for each in options(value) if not (type(each) is Scalar and each.value is None)]
    return "none" if not alive else "clock" if all(made_from(each, "clock", "today") for each in alive) else "fixed"


def _seed_argument(site: Site) -> Value | None:
    """With `seed-entry`, the seed is that entry of the argument, or of each of its items."""
    value, key = site.get("seed"), site.row["seed-entry"]
    if key and isinstance(value, (Function, Bound)):
        value = plain(site.m.call(value, Arguments(partial=True), site.line))
    if key and type(value) is Items and value.values:
        value = plain(value.values[0])
    return value.get(key) if key and type(value) is Record and not value.open else value


def _seed_given(site: Site) -> Seeding:
    value, place = _seed_argument(site), site.m.at(site.line)
    if generator := generator_in(value):
        return seed_of(generator)
    quality = "unknown" if value is None and site.arguments.partial else "none" if value is None else quality_of(value)
    if quality == "none" and value and made_from(value, "file") and _has_an_option_for_it(site.m):
        quality = "unknown"
    is_by_default = site.row["fixed-default"] and quality in ("none", "unknown")
    return Seeding("fixed" if is_by_default else quality, place, whole_number(value))


def _has_an_option_for_it(m: State) -> bool:
    """A seed that a settings file leaves empty may be filled from the command line."""
    return any(key[0] == "option" and "seed" in key[1] for key in m.process.cell.values)


def _salted(site: Site) -> Value:
    """The hash of a text differs from one process to the next, unless a variable fixes it."""
    is_free = type(site.get("value")) is Text and site.row["fixed-by"] not in site.m.process.start.variables
    return Unknown(sources=site.source("clock", site.name)) if is_free else unknown(site.arguments.values)


def _stream(site: Site, name: str) -> str:
    """A function that is compiled may have generators of its own under the usual names."""
    frame = site.m.frame
    within = frame.unit.table.facts.get("streams-within", {})
    kinds = (each.function.kind for each in frame.outwards() if each.function) if within else ()
    return next((within[kind].get(name, name) for kind in kinds if kind in within), name)


def _seed(site: Site) -> None:
    """With `by-default`, an argument whose value is not known is taken for a seed."""
    if site.applies() or site.row["by-default"]:
        given = _seed_given(site)
        quality = site.row["quality"] or given.quality
        for stream in (_stream(site, each) for each in site.row["streams"]):
            site.m.process.met.add((Seed, stream))
            site.emit(Seed, stream, "unknown" if site.row["partly"] and quality == "fixed" else quality, given.number)


def _state(site: Site) -> Text:
    quality, place, number, _ = _seed_given(site)
    return Text(quality, sources=frozenset({Source("seed", "" if number is None else str(number), place)}))


def _generator(site: Site) -> Value:
    seed = site.get("seed")
    if site.row["falls-back-on"] and type(seed) is Scalar and seed.value is None:
        return Library(site.row["falls-back-on"])
    generator = Made("generator", shared(site.m, _state(site)), site.row["stream"])
    if seed_of(generator).quality in ("fixed", "unknown"):
        # Its draws may be out of sight, and the seed is still worth telling.
        site.emit(Draw, generator.detail, site.row, seed_of(generator), False)
    return generator


def _reseed(site: Site) -> Value | None:
    generator = generator_in(site.raw("generator"))
    if generator and type(generator.about) is Shared:
        site.m.store.set(generator.about.cell, "", _state(site))
    return generator


def draw_from(site: Site, generator: Made) -> None:
    site.emit(Draw, generator.detail, None, seed_of(generator), True, _purposes(site))


def _draw(site: Site) -> None:
    m, row, given = site.m, site.row, _seed_argument(site)
    if _is_idle(site):
        return
    if generator := generator_in(given):
        draw_from(site, generator)
        return
    # `random_state=np.random` means the global stream.
    is_global = (
        given is None or quality_of(given) == "none" or (type(given) is Library and given.name.endswith("random"))
    )
    is_sure = bool(site.applies() or row["by-default"]) and not (
        given is None and site.arguments.partial and described(row["seed"] or "").names
    )
    if row["generator-only"]:
        is_global, is_sure = True, is_sure and not (type(given) is Unknown and _is_named_like_a_generator(site))
    is_fallback = bool(m.conditions) and _asks_for_a_value(m.conditions[-1])
    seed = _seed_given(site) if row["fixed-default"] or not is_global else None
    site.emit(Draw, _stream(site, row["stream"]), row, seed, is_sure and not is_fallback, _purposes(site))


def _asks_for_a_value(condition: Condition) -> bool:
    """`if x is None`, or `if "seed" not in options`: the draw stands in for what a caller may well give."""
    test = condition.written
    while type(test) is nodes.Operation and test.operator == "not":
        test = test.operands[0]
    if condition.kind != "branch" or not isinstance(test, (nodes.Operation, nodes.Call)):
        return False
    if isinstance(test, nodes.Call):
        return operator_of(condition.test) == "is"
    return test.operator == "is" or (test.operator == "in" and "seed" in str(getattr(test.operands[0], "value", "")))


def _is_named_like_a_generator(site: Site) -> bool:
    first = site.node.arguments[0][1] if type(site.node) is nodes.Call and site.node.arguments else None
    return bool(re.search("(?i)rng|seed", getattr(first, "id", "") or getattr(first, "name", "")))


def _is_idle(site: Site) -> bool:
    """Letters for a name, what only an assertion sees, or a few rows of a table that are only shown."""
    table, statement = site.m.frame.unit.table, site.m.frame.statement
    if any(made_from(plain(value), "alphabet") for value in site.arguments.positional[:1]):
        return True
    if type(statement) is nodes.Branch and getattr(statement.otherwise, "error", "") == "AssertionError":
        return True
    if site.row["rows"] is None or whole_number(site.get("rows")) not in _FEW_ROWS or site.m.frame.function:
        return False
    is_printed = type(statement) is nodes.Call and getattr(statement.callee, "id", "") in table.words("shows")
    return statement is site.node or (
        is_printed and any(node is site.node for _, node in getattr(statement, "arguments", ()))
    )


def _purposes(site: Site) -> tuple[str, ...]:
    frames = list(site.m.frame.outwards())
    return *(frame.assigning for frame in frames if frame.assigning), *(
        f"{frame.function.node.name}()" for frame in frames if frame.function
    )


def _use_generator(site: Site) -> None:
    if generator := generator_in(site.owner):
        draw_from(site, generator)


ACTIONS: dict[str, Action] = {
    "seed": _seed,
    "salted": _salted,
    "generator": _generator,
    "reseed": _reseed,
    "draw": _draw,
    "use-generator": _use_generator,
}
