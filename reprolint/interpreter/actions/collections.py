"""Lists and mappings, and the functions that apply another to each item."""

from functools import partial
from itertools import compress, cycle, islice, product
from math import prod
from operator import itemgetter

from reprolint.interpreter.actions.changes import change, without_repeats
from reprolint.interpreter.assignments import with_entry
from reprolint.interpreter.forks import branch
from reprolint.interpreter.laziness import function_name
from reprolint.interpreter.loops import for_each, from_key, items_of
from reprolint.interpreter.operators import are_equal, contains, key_of, listed, numbers, operate, spread
from reprolint.interpreter.pending import as_a_task, await_, once_only
from reprolint.interpreter.rounds import is_of_a_round
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.table import described
from reprolint.interpreter.values import (
    ABSENT,
    MOST_ITEMS,
    NOTHING,
    UNKNOWN,
    Arguments,
    Items,
    Library,
    Made,
    Record,
    Scalar,
    Sources,
    Text,
    Unknown,
    Value,
    derived_from,
    either,
    from_plain,
    items,
    known_text,
    made_from,
    operator_of,
    options,
    plain,
    present,
    record,
    sources_of,
    truth,
    unknown,
    with_inner_sources,
    worked_out,
)
from reprolint.interpreter.variables import index, look_up
from reprolint.model.holes import HOLE


def _collect(site: Site) -> Value:
    """Its arguments are its items, and with `flat` so are theirs. With keywords it is a mapping."""
    entries: list[tuple[str | int, Value]] = []
    is_open = site.arguments.partial
    for key, value in (*(("", each) for each in site.arguments.positional), *site.arguments.named):
        inner = plain(value)
        if not site.row["flat"] or type(inner) in (Text, Scalar) or operator_of(inner) == "if" or is_of_a_round(inner):
            entries += [(key or len(entries), value)] if not (site.row["flat"] and inner == NOTHING) else []
        elif type(inner) is Record:
            entries += [
                (name if isinstance(name, str) else len(entries) + name, entry) for name, entry in inner.entries
            ]
            is_open = is_open or inner.open
        else:
            more = items_of(site.m, inner)
            entries += enumerate(more.values, len(entries))
            is_open = is_open or more.open
    if any(isinstance(key, str) for key, _ in entries):
        return record(entries, is_open)
    is_single = site.row["flat"] and len(entries) == 1 and not is_open and not is_of_a_round(entries[0][1])
    return entries[0][1] if is_single else items((value for _, value in entries), is_open)


def _sorted(values: list[Value], sources: Sources, *, has_key: bool) -> list[Value]:
    """A pair goes by its first part."""
    heads = [each.values[0] if type(each) is Items and each.values else each for each in values]
    texts, numbers_ = list(map(known_text, heads)), [getattr(each, "value", None) for each in heads]
    for keys in () if has_key else (texts, numbers_):
        if None not in keys and (heads == values or len(set(keys)) == len(keys)):
            return [value for _, value in sorted(zip(keys, values, strict=True), key=itemgetter(0))]
    if None not in numbers_ or any(type(each) is Text for head in heads for each in options(head)):
        # Which comes first depends on what is not known.
        return [derived_from(either(values), sources)] * len(values)
    return [derived_from(each, sources) for each in values]


def _listing(site: Site) -> Value:
    """A new list of the items of its argument."""
    given = site.get("items")
    unordered = site.source("unordered", site.name) if site.row["unordered"] and given else frozenset()
    if type(given) is Unknown:
        return derived_from(worked_out(site.name, (given, *site.every("without")), given.maker), unordered)
    found = Items() if given is None else items_of(site.m, given)
    values = list(found.values)
    if site.row["flat"]:
        values = [
            inner
            for each in values
            for inner in listed(each).values
            if not (site.row["drops-null"] and inner == NOTHING)
        ]
        if site.row["drops-null"] and values and all(operator_of(each) == "if" for each in values):
            # Each is a list of faults, which may be empty.
            return values[0] if len(values) == 1 else worked_out("or", tuple(values))
    if site.row["sorts"]:
        values = _sorted(values, found.sources, has_key=site.raw("key") is not None)
    values = without_repeats(values) if site.row["distinct"] else values
    is_open = found.open or any(listed(each).open for each in found.values if site.row["flat"])
    if (other := site.get("without")) is not None:
        answers = [contains(listed(other), each) for each in values]
        values, is_open = (
            [each for each, is_in in zip(values, answers, strict=True) if not is_in],
            is_open or None in answers,
        )
    sources = sources_of([found, other or NOTHING]) | unordered
    listing = derived_from(items(values[::-1] if site.flag("reverses") else values, is_open), sources)
    return change(site, lambda _: listing) if site.row["in-place"] else listing


def _mapping(site: Site) -> Value:
    entries: list[tuple[str | int, Value]] = []
    is_open, given = (
        site.arguments.partial or bool(site.row["open"]),
        [plain(each) for each in site.arguments.positional],
    )
    if site.row["alternating"]:
        given = [items(given[at : at + 2]) for at in range(0, len(given), 2)]
    for value in given:
        listing = items([value]) if site.row["pairs"] or site.row["alternating"] else items_of(site.m, value)
        pairs = listing.values
        if type(value) is Record:
            entries, is_open, pairs = [*entries, *value.entries], is_open or value.open, ()
        for pair in map(listed, pairs):
            key = key_of(pair.values[0]) if len(pair.values) == 2 else None
            for entry in pair.values[-1:]:
                entries.append((HOLE if key is None else key, either((ABSENT, entry)) if listing.open else entry))
            is_open = is_open or key is None
    return record([*entries, *site.arguments.named], is_open)


def _range(site: Site) -> Value:
    start, stop, step = site.get("start"), site.get("stop"), site.get("step")
    turns = stop is not None and site.m.frame.unit.semantics.counts_down
    if stop is None:
        start, stop = Scalar(site.m.frame.unit.semantics.first_index), start
    if (along := site.get("along")) is not None:
        stop = _length_of(site, along)
    is_inclusive = bool(site.m.frame.unit.semantics.first_index)
    ends = start or UNKNOWN, stop or UNKNOWN, *filter(None, [step])
    return spread(partial(numbers, inclusive=is_inclusive, turns=turns), ends)


def _zipped(columns: list[Items]) -> Items:
    if any(column.open for column in columns):
        return items([items(either(column.values) for column in columns)], open=True)
    return items(items(row) for row in zip(*(column.values for column in columns), strict=False))


def _lazily(site: Site, value: Value) -> Value:
    return once_only(site.m, value) if site.row["once-only"] else value


def _zip(site: Site) -> Value:
    columns = [items_of(site.m, each) for each in site.every("items")] or [items([UNKNOWN], True)]
    if site.row["pads"]:
        longest = max(len(column.values) for column in columns)
        columns = [items((*each.values, *[UNKNOWN] * (longest - len(each.values))), each.open) for each in columns]
    return _lazily(site, _zipped(columns))


def _enumerate(site: Site) -> Value:
    values, start = items_of(site.m, site.get("items") or UNKNOWN), site.get("start") or UNKNOWN
    steps = (operate("+", (start, Scalar(at)), site.m.frame.unit.semantics) for at in range(len(values.values)))
    return _lazily(site, _zipped([items([UNKNOWN], open=True) if values.open else items(steps), values]))


def _product(site: Site) -> Value:
    columns = [items_of(site.m, each) for each in site.every("items")]
    if site.arguments.named or any(c.open for c in columns) or prod(len(c.values) for c in columns) > MOST_ITEMS // 4:
        return items([items((either(column.values) for column in columns), bool(site.arguments.named))], open=True)
    return items(map(items, product(*(column.values for column in columns))))


def _entries(site: Site) -> Value | None:
    whole = site.get("mapping")
    if type(whole) is not Record:
        return None
    keys = items([*(from_key(key) for key, _ in whole.entries), *[UNKNOWN] * whole.open], whole.open)
    values = items([*listed(whole).values, *[unknown([whole])] * whole.open], whole.open)
    found = {"keys": keys, "values": values, "both": _zipped([keys, values])}[site.row["part"]]
    return items(found.values, open=True) if any(present(entry) is not entry for _, entry in whole.entries) else found


def _get(site: Site) -> Value | None:
    whole, key, default = site.get("from"), site.get("key") or UNKNOWN, site.get("default") or NOTHING
    if type(whole) is not Record:
        return None
    if (name := key_of(key)) is None:
        found = either((index(site.m, whole, [key], site.line), default))
    else:
        entry = whole.get(name) or (either((ABSENT, unknown([whole]))) if whole.open else ABSENT)
        found = either(derived_from(default, whole.sources) if each is ABSENT else each for each in options(entry))
    if site.row["sets"] or site.row["removes"]:
        change(site, lambda contents: with_entry(site.m, contents, key, found if site.row["sets"] else ABSENT))
    return found


def _may_be_a_column(value: Value) -> bool:
    """A text that is put together from data stands for one for each row, and so perhaps for none."""
    return type(value) is Text and HOLE in value.text and bool(made_from(value, "file"))


def _length_of(site: Site, value: Value) -> Value:
    def length(each: Value) -> Value:
        is_one = site.m.frame.unit.semantics.vectorised and not site.row["letters"]
        if is_one and any(map(_may_be_a_column, listed(each).values)):
            return worked_out("length", (each,))
        if type(each) is Text:
            return Scalar(1) if is_one else Scalar(len(each.text)) if HOLE not in each.text else Unknown()
        if type(each) is Scalar:
            return Scalar(int(each.value is not None))
        if type(each) in (Items, Record) and not listed(each).open:
            return Scalar(len(listed(each).values))
        return worked_out("len", (with_inner_sources(each) if site.m.host.follows_comparisons else each,))

    return spread(length, [value])


def _map(site: Site) -> Value:
    m, function = site.m, site.raw("function") or UNKNOWN
    if (name := function_name(m, function)) and not m.frame.unit.semantics.has_modules:
        function = look_up(m, name, site.line, is_called=True)
    given = [*site.every("items"), *site.every("other-items")]
    columns = [items_of(m, each) for each in given]
    if m.frame.unit.semantics.vectorised and len(columns) > 1:
        longest = max(len(column.values) for column in columns)
        columns = [each if each.open else items(islice(cycle(each.values), longest)) for each in columns]
    if site.row["with-position"] and columns:
        columns.append(items([UNKNOWN] * len(columns[0].values), columns[0].open))
    own = {
        name for field in ("function", "items", "other-items", "own") for name in described(site.row[field] or "").names
    }
    named = tuple((key, value) for key, value in site.arguments.named if key not in own)
    more = tuple(site.every("more"))

    def once(row: Value) -> Value:
        values = listed(row).values
        if site.row["spreads"]:
            inner = listed(values[0])
            return m.call(function, Arguments(() if inner.open else inner.values, named, inner.open), site.line)
        return m.call(function, Arguments((*values, *more), named), site.line)

    run = partial(for_each, m, site.line, _zipped(columns) if columns else items([UNKNOWN], open=True), once)
    is_eager = not site.row["task"] or getattr(site.owner, "maker", "") in (site.row["eager-in"] or ())
    results = run() if is_eager else as_a_task(m, site.line, run, site.row["task"])
    return _lazily(site, _kept(columns[0], listed(results)) if site.row["filters"] and columns else results)


def _kept(given: Items, tests: Items) -> Value:
    """Which items are left turns on whatever their tests do."""
    truths = [truth(plain(each)) for each in tests.values]
    is_known = not (given.open or tests.open) and len(truths) == len(given.values) and None not in truths
    kept = compress(given.values, truths) if is_known else given.values
    asked = frozenset(source for each in tests.values for source in made_from(each, "exists"))
    return derived_from(items(kept, open=not is_known), asked)


def _same(site: Site) -> Value:
    if (value := site.raw("value")) is None:
        return UNKNOWN
    return derived_from(value, site.source(site.row["gives"])) if site.row["gives"] else value


def _constant(site: Site) -> Value:
    value = from_plain(
        site.row["value"], site.source(site.row["gives"], site.name) if site.row["gives"] else frozenset()
    )
    value = unknown([value]) if "value" not in site.row.fields else value
    if not site.row["kind"]:
        return value
    about, held = items(site.every("about")), sources_of(site.every("holds"))
    return Made(site.row["kind"], about, site.row["detail"] or "", sources=held)


def _is_nothing(site: Site) -> Value:
    def is_nothing(value: Value) -> Value:
        if site.row["or-empty"] and type(value) in (Text, Items, Record):
            return worked_out("empty", (value,)) if (known := truth(value)) is None else Scalar(not known)
        known = (type(value) is Library and value.name == site.row["or-name"]) or are_equal(value, NOTHING)
        return worked_out("is", (value, NOTHING)) if known is None else Scalar(known)

    found = spread(is_nothing, [site.get("value") or UNKNOWN])
    return operate("not", [found], site.m.frame.unit.semantics) if site.row["negated"] else found


def _operator(site: Site) -> Value:
    operands = [*site.every("operands"), *map(from_plain, site.row["with"] or ())]
    if site.row["any-case"]:
        operands = [spread(lambda each: Text(each.text.lower()) if type(each) is Text else each, [o]) for o in operands]
    return operate(site.row["operator"], operands[:2] or [UNKNOWN], site.m.frame.unit.semantics)


def _quantify(site: Site) -> Value | None:
    """`any` or `all`. A test that is not known stays as it is, so that its term is not lost."""
    value, decisive = site.get("items") or UNKNOWN, bool(site.row["any"])
    await_(site.m, value, "items")
    found = listed(value)
    truths = {truth(each) for each in found.values}
    if truths <= {not decisive} or (decisive in truths and not found.open):
        return Scalar(decisive in truths if decisive else decisive not in truths, sources=value.sources)
    return worked_out(site.name, found.values[:8])


def _choose(site: Site) -> Value:
    test = site.get("test") or UNKNOWN
    if site.row["lazy"] and type(test) is Scalar:
        return branch(
            site.m, test, site.line, lambda: site.get("then") or UNKNOWN, lambda: site.get("otherwise") or UNKNOWN
        )
    arms = [site.get(field) or UNKNOWN for field in ("then", "otherwise")]
    if type(test) is Items or (type(test) is Unknown and not all(type(arm) is Text for arm in arms)):
        return worked_out("if", (test, *arms))
    return branch(site.m, test, site.line, lambda: arms[0], lambda: arms[1])


def _fall_back(site: Site) -> Value:
    """Only null gives way to the other value, and not zero or false."""
    value = site.raw("value") or UNKNOWN
    kept = either(each for each in options(value) if not are_equal(each, NOTHING))
    return branch(site.m, _is_nothing(site), site.line, lambda: site.get("otherwise") or UNKNOWN, lambda: kept)


ACTIONS: dict[str, Action] = {
    "collect": _collect,
    "listing": _listing,
    "mapping": _mapping,
    "range": _range,
    "zip": _zip,
    "enumerate": _enumerate,
    "product": _product,
    "entries": _entries,
    "get": _get,
    "length": lambda site: _length_of(site, site.get("value") or UNKNOWN),
    "map": _map,
    "same": _same,
    "once-only": lambda site: once_only(site.m, site.raw("items") or UNKNOWN),
    "constant": _constant,
    "is-nothing": _is_nothing,
    "operator": _operator,
    "quantify": _quantify,
    "choose": _choose,
    "fall-back": _fall_back,
    "first": lambda site: spread(lambda each: (*listed(each).values, UNKNOWN)[0], [site.get("items") or UNKNOWN]),
    "about": lambda site: plain(getattr(site.owner, "about", UNKNOWN)),
}
