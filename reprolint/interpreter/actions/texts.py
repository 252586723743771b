"""Texts: putting them together, changing them and testing them."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count

from reprolint.interpreter.loops import items_of
from reprolint.interpreter.operators import formatted, joined, listed, printf, shell_quoted, spread
from reprolint.interpreter.site import Action, Site, exactly
from reprolint.interpreter.values import (
    NOTHING,
    UNKNOWN,
    Items,
    Record,
    Scalar,
    Text,
    Value,
    as_text,
    derived_from,
    items,
    known_text,
    plain,
    sources_of,
    text,
    truth,
    whole_number,
    worked_out,
)
from reprolint.ir.building import as_one_kind
from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred

_FIELD = deferred(r"\{\{|\}\}|\{(\w*)([^{}:!]*(?:!r)?)(?:!s)?(?::([^{}]*))?\}")
_VARIABLE = deferred(r"\$\w+|\$\{\w+\}")
PLAIN_PATTERN = deferred(
    r"\^?(?:[\w /,;:=<>%#-]|\\[^\w\s]|\\[dw]\+?|\\s[+*]?|\[\^?[\w .,/\\-]+\]\+?|\.|\|){0,60}"
    r"(?:\.[*+])?[\w /.,:=-]{0,30}\$?"
)
"""A stranger's expression of another form could take very long to match."""


def _concat(site: Site) -> Value:
    """With `pads`, a part that is null or has no items is an empty text. Otherwise it is left out."""
    parts = site.every("parts") + [UNKNOWN] * site.arguments.partial
    if site.row["pads"] and not all(map(_is_empty, parts)):
        parts = [Text("", sources=part.sources) if _is_empty(part) else part for part in parts]
    parts = [part for part in parts if part != NOTHING]
    separator = site.get("separator") or Text("")

    def concat(between: Value, *given: Value) -> Value:
        return joined(*given, spell=site.spell, between=as_text(between))

    whole = site.spread(concat, separator, *parts)
    collapse = site.get("collapse")
    return whole if collapse is None or type(collapse) is Scalar else _collapsed(site, whole, collapse)


def _is_empty(value: Value) -> bool:
    return value == NOTHING or (type(value) is Items and truth(value) is False)


def _collapsed(site: Site, parts: Value, separator: Value) -> Value:
    def collapse(listing: Value, between: Value) -> Value:
        values = items_of(site.m, listing) if type(listing) in (Text, Record) else listed(listing)
        return (
            Text(HOLE)
            if values.open
            else spread(partial(joined, spell=site.spell, between=as_text(between)), values.values)
        )

    return spread(collapse, (parts, separator))


def _format(site: Site) -> Value:
    values, names, spell = site.arguments.values, [key for key, _ in site.arguments.named], site.spell

    def format_(template: Value, *given: Value) -> Value:
        known = {str(at): value for at, value in enumerate(given)} | dict(zip(names[::-1], given[::-1], strict=False))
        pieces = (
            before + (formatted(known[key], form, spell, percent=False) if key in known else HOLE * bool(key))
            for before, key, form in _fields_of(as_text(template))
        )
        return text("".join(pieces))

    return spread(format_, (site.get("text") or UNKNOWN, *values))


@lru_cache(256)
def _fields_of(template: str) -> list[tuple[str, str, str]]:
    """Each with the text before it, its argument's name or number, and its format. The last has only the text."""
    found, before, end, following = [], "", 0, count()
    for field in _FIELD.finditer(template):
        before, end = before + template[end : field.start()], field.end()
        if field[1] is None:
            before += field[0][0]
        else:
            found.append((before, HOLE if field[2] else field[1] or str(next(following)), field[3] or ""))
            before = ""
    return [*found, (before + template[end:], "", "")]


def _field(site: Site) -> Value:
    """One value under a format of its own, as in `f"{n:03d}"` or `formatC(n, width = 3, flag = "0")`."""
    form, width = site.get("form"), whole_number(site.get("width"))
    padded = f"0{width}d" if width and site.text("pad") == "0" else None
    written = padded or (HOLE if width else "" if form is None else as_text(form))
    is_percent = written.startswith("%")

    def field(value: Value) -> Value:
        return (
            Text(formatted(value, written.lstrip("%"), site.spell, percent=is_percent))
            if type(value) in (Text, Scalar)
            else UNKNOWN
        )

    return site.spread(field, site.get("value") or UNKNOWN)


def _method(site: Site) -> Value:
    """Python's own method of that name, where the text and the arguments are known."""
    name = site.row["method"] or site.name.rpartition(".")[2]

    def method(whole: Value, *given: Value) -> Value:
        arguments = [known_text(each) if type(each) is Text else whole_number(each) for each in given]
        written = as_text(whole)
        if (
            type(whole) not in (Text, Scalar)
            or None in arguments
            or any(isinstance(each, int) and each > 99 for each in arguments)
        ):
            return worked_out(site.name, (whole, *given))
        try:
            result = getattr(written, name)(*arguments)
        except (TypeError, ValueError):
            return UNKNOWN
        if isinstance(result, str):
            return text(result)
        if isinstance(result, bool):
            edge = written[:1] if name == "startswith" else written[-1:]
            return (
                Scalar(result)
                if result or HOLE not in written or (edge != HOLE and len(str(arguments[0])) == 1)
                else UNKNOWN
            )
        return items(map(Text, result), HOLE in written)

    return site.spread(method, site.get("text") or UNKNOWN, *site.every("arguments"))


def _with_pattern(site: Site, use: Callable[[re.Pattern[str], str, str], Value]) -> Value:
    def applied(pattern: Value, whole: Value, other: Value) -> Value:
        written = known_text(pattern)
        if written is not None and site.flag("fixed"):
            written = re.escape(written)
        if written is None or type(whole) is not Text or not (site.flag("fixed") or PLAIN_PATTERN.fullmatch(written)):
            return worked_out(site.name, (pattern, whole))
        try:
            return use(re.compile(written, re.IGNORECASE if site.flag("any-case") else 0), whole.text, as_text(other))
        except re.error:
            return UNKNOWN

    return site.spread(
        applied, site.get("pattern") or UNKNOWN, site.get("text") or UNKNOWN, site.get("new") or Text("")
    )


def _replace(site: Site) -> Value:
    def replace(pattern: re.Pattern[str], whole: str, new: str) -> Value:
        return (
            Text(HOLE)
            if re.search(r"\\\d", new)
            else text(pattern.sub(lambda _: new, whole, int(bool(site.row["once"]))))
        )

    return _with_pattern(site, replace)


def _matches(site: Site) -> Value:
    return _with_pattern(
        site, lambda pattern, whole, _: UNKNOWN if HOLE in whole else Scalar(bool(pattern.search(whole)))
    )


def _select(site: Site) -> Value:
    """The items that match, or their positions."""
    found, whole = listed(_matches(site)), listed(site.get("text") or UNKNOWN)
    if found.open or any(type(each) is not Scalar for each in found.values):
        mask = worked_out("grepl", (site.get("pattern") or UNKNOWN, given := site.get("text") or UNKNOWN))
        return worked_out("[]", (given, mask)) if site.flag("values") else worked_out("which", (mask,))
    kept = [at for at, each in enumerate(found.values) if truth(each)]
    values = [whole.values[at] if site.flag("values") else Scalar(at + 1) for at in kept if at < len(whole.values)]
    return values[0] if len(values) == 1 else derived_from(items(values), whole.sources)


def _split(site: Site) -> Value:
    def split(pattern: re.Pattern[str], whole: str, _: str) -> Value:
        pieces = pattern.split(whole) if pattern.pattern else list(whole)
        return items(
            map(Text, pieces[:-1] if site.row["drops-last"] and pieces[-1:] == [""] else pieces), HOLE in whole
        )

    found = _with_pattern(site, split)
    return items([found]) if site.row["nested"] and type(site.get("text")) is Text else found


def words_in(written: str) -> list[str]:
    """As a macro language lists them: a quoted phrase is one word."""
    return [
        compound or quoted or word for compound, quoted, word in re.findall(r"""`"(.*?)"'|"([^"]*)"|(\S+)""", written)
    ]


def _words(site: Site) -> Value:
    def words(whole: Value) -> Value:
        found = [Text(word, sources=whole.sources) for word in words_in(as_text(whole))]
        return items(found, any(HOLE in word.text for word in found))

    return spread(words, [site.get("text") or UNKNOWN])


def _substring(site: Site) -> Value:
    def substring(whole: Value, start: Value, end: Value) -> Value:
        written, first, last = known_text(whole), whole_number(start), whole_number(end)
        if written is None or first is None or last is None or first < 1:
            return Text(HOLE)
        return Text(written[first - 1 : last + (first - 1) * bool(site.row["counts"])])

    return site.spread(substring, *(site.get(field) or UNKNOWN for field in ("text", "start", "end")))


def _to_text(site: Site) -> Value:
    def to_text(value: Value) -> Value:
        if site.row["quoted"]:
            return Text(shell_quoted(as_text(value)))
        is_known = type(value) in (Text, Scalar) or as_text(value) != HOLE
        return Text(as_text(value, site.spell)) if is_known and type(value) is not Text else value

    return site.spread(to_text, site.get("value") or UNKNOWN)


def _to_number(site: Site) -> Value:
    def to_number(value: Value) -> Value:
        given = value.value if type(value) is Scalar else known_text(value) or ""
        if given is None:
            return value
        try:
            number = float(given)
        except (ValueError, OverflowError):
            return worked_out(site.name, (value,))
        if not abs(number) < 2**53:
            return UNKNOWN
        number = int(number) if site.row["whole"] else number
        return Scalar(number if site.m.frame.unit.semantics.keeps_floats else as_one_kind(number))

    return site.spread(to_number, site.get("value") or UNKNOWN)


def _with_variables(site: Site) -> Value:
    return spread(lambda each: text(_VARIABLE.sub(HOLE, as_text(each))), [site.get("text") or UNKNOWN])


def _beside(site: Site) -> Value:
    """Brackets that join texts if they hold any, and otherwise make a list."""
    parts = [plain(part) for part in site.every("parts")]
    if len(parts) == 1:
        return parts[0]
    if any(type(part) in (Items, Record) and listed(part).values for part in parts) or not any(
        _is_text(p) for p in parts
    ):
        lists = [listed(part) for part in parts]
        is_open = any(each.open for each in lists) or not all(type(part) in (Items, Scalar, Text) for part in parts)
        return derived_from(items((item for each in lists for item in each.values), is_open), sources_of(parts))
    return spread(
        lambda *given: text("".join(map(as_text, given))), [part for part in parts if type(part) is not Items]
    )


def _is_text(value: Value) -> bool:
    return type(value) is Text or any(type(each) is Text for each in getattr(value, "options", ()))


ACTIONS: dict[str, Action] = {
    "concat": _concat,
    "collapse": lambda site: _collapsed(site, site.get("parts") or UNKNOWN, site.get("separator") or Text("")),
    "printf": lambda site: site.spread(partial(printf, site.spell), *site.every("parts") or [UNKNOWN]),
    "format": _format,
    "field": exactly(_field),
    "text-method": exactly(_method),
    "replace": exactly(_replace),
    "matches": exactly(_matches),
    "split": exactly(_split),
    "select": exactly(_select),
    "words": _words,
    "substring": exactly(_substring),
    "to-text": _to_text,
    "to-number": exactly(_to_number),
    "with-variables": _with_variables,
    "beside": _beside,
}
