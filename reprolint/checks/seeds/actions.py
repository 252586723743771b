"""What each `does` of a table means. An action notes the call's effects and gives its result."""

from collections.abc import Callable

from msgspec.structs import replace

from reprolint.checks.seeds.effects import UNKNOWN_FILE, Draw, Effects, Hazard, Seed
from reprolint.checks.seeds.site import Site
from reprolint.checks.seeds.table import Entry
from reprolint.checks.seeds.things import (
    CLOCK,
    NOTHING,
    SEED_NAME,
    Arguments,
    Generator,
    Instance,
    Method,
    Outside,
    Routine,
    Thing,
    options_in,
)
from reprolint.facts.code import Call, Computed, Constant, Name


def _seed(site: Site, entry: Entry) -> None:
    if site.meets(entry) is None:
        return
    seed = site.seed(entry)
    if entry.partly and seed.quality == "fixed":
        seed = Seed("unknown", seed.place)
    site.note(Effects(seeds=dict.fromkeys(entry.streams, seed)))


def _generator(site: Site, entry: Entry) -> Thing:
    if entry.falls_back_on and site.arguments.find(entry.seed)[1] == NOTHING:
        return Outside(entry.falls_back_on)
    seed = site.seed(entry)
    if not seed.is_bad:
        # Its draws may be out of sight, and the seed is still worth telling.
        site.note(Effects().draw(Draw(entry.stream, site.place, site.name, doubtful=True), seed))
    return Generator(entry.stream, seed)


def _draw(site: Site, entry: Entry) -> None:
    pool = site.call.argument(0)
    parts = pool.operands if isinstance(pool, Computed) else (pool,)
    sources = (site.frame.value(part) for part in parts if isinstance(part, Name))
    is_a_name = any(isinstance(source, Outside) and source.dotted in site.table.alphabets for source in sources)
    if is_a_name or site.call.line in site.frame.unit.idle_lines:
        return
    argument = next((key for key in entry.seed if isinstance(key, str)), "")
    doubtful = site.meets(entry) is None or site.frame.is_fallback(site.call)
    draw = Draw(entry.stream, site.place, site.name, argument, entry.later, doubtful, entry.void_after)
    given, thing = site.arguments.find(entry.seed)
    # `random_state=np.random` means the global stream.
    is_global = thing == NOTHING or (isinstance(thing, Outside) and thing.dotted.rpartition(".")[2] == "random")
    seed = None
    if isinstance(thing, Generator):
        draw, seed = replace(draw, stream=thing.stream, argument=""), thing.seed
    elif entry.generator_only:
        first = site.call.argument(0)
        if isinstance(first, Name) and SEED_NAME.search(first.dotted) and thing is None:
            draw = replace(draw, doubtful=True)
    elif (given and not is_global) or entry.fixed_default:
        seed = site.seed(entry)
    elif argument and not given and site.arguments.partial:
        draw = replace(draw, doubtful=True)
    site.note(Effects().draw(draw, seed))


def _inside(site: Site, entry: Entry) -> Effects:
    """What the code, the functions and the files given to a call do."""
    (_apply if entry.spreads else _map)(site, entry)
    site.flow.load(site.frame, site.call.line + 1)
    return site.frame.take(site.call.inner)


def _scope(site: Site, entry: Entry) -> None:
    effects = Effects(seeds=dict.fromkeys(entry.streams, site.seed(entry))).then(_inside(site, entry))
    site.note(replace(effects, seeds={}))


def _parallel(site: Site, entry: Entry) -> None:
    given, seed = site.arguments.find(entry.seed)
    if isinstance(seed, Constant) and type(seed.value) is int:
        _scope(site, entry)
        return
    inside = replace(_inside(site, entry), seeds={})
    draw = next((draw for draw in inside.open.values() if not draw.doubtful), None)
    if draw and entry.remedy and (not given or seed in (NOTHING, Constant(False))):
        inside.hazards[site.place] = Hazard(site.place, site.name, draw.place, entry.mark, entry.remedy)
    site.note(inside.voided_by(entry.void_after) if entry.void_after else inside)


def _ignore(site: Site, entry: Entry) -> None:
    inside = site.frame.take(site.call.inner)
    if entry.void_after:
        site.note(inside.voided_by(entry.void_after))


def _defer(site: Site, entry: Entry) -> None:
    """Functions written in the arguments are only stored."""
    for value in (*site.call.arguments, *(value for _, value in site.call.keywords)):
        if isinstance(value, Computed) and not value.operator and len(value.operands) == 1:
            site.note(site.frame.take(site.call.inner).doubted())
            return


def _map(site: Site, entry: Entry) -> None:
    """The first function among the arguments is called on the others."""
    positional, named, partial = site.arguments
    things = site.arguments.everything()
    if options := options_in(things):
        others = (None,) * max(1, len(positional) - (options[0] in positional))
        site.note(site.flow.run(options[0], Arguments(others, named, partial))[0])
    elif len(things) > 1 and isinstance(function := things[1], Outside):
        passed = site._replace(call=Call(function.dotted, site.call.line), name=function.dotted)
        for found in site.flow.units.entries(function.dotted):
            if found.does == "draw":
                _draw(passed, found)


def _apply(site: Site, entry: Entry) -> None:
    """The function is called now, with arguments that cannot be seen."""
    things = site.arguments.everything()
    if things and isinstance(first := things[0], Constant) and isinstance(first.value, str):
        things.append(site.flow.names.function(first.value, site.frame.unit))
    for option in options_in(things):
        site.note(site.call_back(option))


def _dispatch(site: Site, entry: Entry) -> None:
    """A generic function calls one of the functions named after it, and which one is certain only if there is one."""
    generic = site.arguments.find([0])[1]
    prefix = f"{generic.value}." if isinstance(generic, Constant) else None
    methods = [found[0] for name, found in site.flow.units.by_last_name.items() if prefix and name.startswith(prefix)]
    for method in methods:
        effects = site.call_back(method)
        site.note(effects if len(methods) == 1 else effects.doubted())


def _start(site: Site, entry: Entry) -> None:
    """A command line is made of a function, a class or the whole file, and the defaults are the flags'."""
    own = [routine for name, routine in site.frame.unit.routines.items() if "." not in name]
    for option in options_in(site.arguments.everything()) or own:
        effects, instance = site.flow.run(option, Arguments())
        site.note(effects)
        if isinstance(instance, Instance) and isinstance(option, Routine):
            for name, routine in option.unit.routines.items():
                if name.startswith(f"{option.definition.name}.") and "._" not in name:
                    site.note(site.flow.run(Method(routine, instance), Arguments())[0])


def _include(site: Site, entry: Entry) -> None:
    if any(line == site.call.line for line, _ in site.frame.unit.includes):
        site.flow.load(site.frame, site.call.line + 1)
    else:
        # A file that is named and absent is none of the repository's scripts.
        if not isinstance(site.call.argument(0, "file"), Constant):
            site.note(Effects(marks={UNKNOWN_FILE: site.place}))
        site.doubt()


def _mark(site: Site, entry: Entry) -> None:
    site.note(Effects(marks={entry.mark: site.place}))


def _pass(site: Site, entry: Entry) -> Thing:
    given, thing = site.arguments.find(entry.seed)
    return NOTHING if entry.or_nothing and not given and not site.arguments.partial else thing


def _is_nothing(site: Site, entry: Entry) -> Thing:
    thing = site.arguments.find([0])[1]
    return Constant(thing == NOTHING) if isinstance(thing, Constant) or thing is CLOCK else None


def _option(site: Site, entry: Entry) -> None:
    named = dict(site.arguments.named)
    words = [named.get("dest"), *site.arguments.positional]
    flags = [word.value for word in words if isinstance(word, Constant) and isinstance(word.value, str)]
    flag = next((flag for flag in flags if len(flag) > 2), "")
    if not SEED_NAME.search(flag) or "action" in named or "is_flag" in named:
        return
    given, default = site.arguments.find(entry.seed)
    if not given or (default == NOTHING and not entry.fixed_default):
        is_required = named.get("required", NOTHING) not in (NOTHING, Constant(False))
        is_optional = any(flag.startswith("-") for flag in flags) and not is_required
        default = NOTHING if is_optional and not site.arguments.partial else None
    site.flow.options[flag.lstrip("-").replace("-", "_")] = default


ACTIONS: dict[str, Callable[[Site, Entry], Thing]] = {
    "seed": _seed,
    "draw": _draw,
    "generator": _generator,
    "clock": lambda *_: CLOCK,
    "scope": _scope,
    "parallel": _parallel,
    "ignore": _ignore,
    "defer": _defer,
    "map": _map,
    "apply": _apply,
    "dispatch": _dispatch,
    "start": _start,
    "include": _include,
    "mark": _mark,
    "pass": _pass,
    "is-nothing": _is_nothing,
    "option": _option,
    # These are looked up where they matter: on a generator, and in finding the programs.
    **dict.fromkeys(("reseed", "spawn", "render"), lambda *_: None),
}
