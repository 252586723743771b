"""Operators, and the way in which any function of single values spreads over alternatives and vectors."""

import math
import operator
import re
import shlex
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

from reprolint.interpreter.files import may_fit
from reprolint.interpreter.values import (
    CALLABLE,
    MOST_ITEMS,
    MOST_OPTIONS,
    NOTHING,
    Instance,
    Items,
    Library,
    Made,
    Module,
    OneOf,
    Record,
    Scalar,
    Text,
    Unknown,
    Value,
    all_plain,
    as_text,
    common_shape,
    derived_from,
    either,
    items,
    known_text,
    options,
    plain,
    present,
    record,
    sources_of,
    text,
    truth,
    unknown,
    whole_number,
    worked_out,
)
from reprolint.ir.building import as_one_kind
from reprolint.ir.semantics import Semantics, Spell
from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred

_HIGHEST_POWER = 64
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "//": operator.floordiv},
    "**": lambda base, power: (
        base**power if type(power) is int and abs(power) < _HIGHEST_POWER else math.pow(base, power)
    ),
    **{"%": operator.mod, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
COMPARING = frozenset({"==", "!=", "<", "<=", ">", ">=", "-", "/", "is", "approx"})
_FIELD = deferred(r"%(?:\((\w+)\)|(\d+)\$)?([-+ #0]*\d{0,3}(?:\.\d{1,2})?)([a-zA-Z%])")
_OBJECTS = (*CALLABLE, Instance, Made, Module, Items, Record, Text)
_LONGEST_RANGE = 400


def spread(function: Callable[..., Value], values: Sequence[Value], vectorised: bool = False) -> Value:
    """The function is given one alternative of each value, and in a vectorised language one item of each."""
    values = all_plain(values)
    if OneOf not in map(type, values):
        return _applied(function, values, vectorised)
    choices = list(map(options, values))
    while math.prod(map(len, choices)) > MOST_OPTIONS:
        widest = max(range(len(choices)), key=lambda at: len(choices[at]))
        choices[widest] = (_blurred(values[widest]),)
    return either([_applied(function, choice, vectorised) for choice in product(*choices)])


def _applied(function: Callable[..., Value], values: tuple[Value, ...], vectorised: bool) -> Value:
    if vectorised and (Items in map(type, values) or Record in map(type, values)):
        return _item_by_item(function, values)
    sources = sources_of(values)
    return derived_from(function(*values), sources) if sources else function(*values)


def _blurred(value: Value) -> Value:
    texts = [each for each in options(value) if type(each) is Text]
    return common_shape(texts) if len(texts) == len(options(value)) else unknown([value])


def _item_by_item(function: Callable[..., Value], values: Sequence[Value]) -> Value:
    columns = [listed(value) for value in values]
    if any(column.open for column in columns):
        return items(options(spread(function, [either(column.values) for column in columns])), open=True)
    if not all(column.values for column in columns):
        return Items(sources=sources_of(values))
    rows = range(max(len(column.values) for column in columns))
    results = [spread(function, [column.values[row % len(column.values)] for column in columns]) for row in rows]
    return results[0] if len(results) == 1 else items(results)


def listed(value: Value) -> Items:
    """The items of a sequence, the entries of a mapping, or the value alone."""
    value = plain(value)
    if type(value) is Record:
        return items((present(entry) for _, entry in value.entries), value.open)
    return value if type(value) is Items else items([value])


def joined(*parts: Value, spell: Spell | None = None, between: str = "") -> Value:
    return text(between.join([as_text(part, spell) for part in parts]))


def joined_path(*parts: Value, restarts: bool = True) -> Value:
    """With `restarts`, an absolute part takes the place of those before it."""
    path = ""
    for part in map(as_text, parts):
        is_start = not path or (restarts and part.startswith("/"))
        path = part if is_start else path + "/" * (not path.endswith(("/", "\\"))) + part
    return text(path)


def shell_quoted(word: str) -> str:
    return HOLE.join(part and shlex.quote(part) for part in word.split(HOLE)) or "''"


def formatted(value: Value, form: str, spell: Spell, *, percent: bool) -> str:
    """Padded, cut and rounded as the format says."""
    written = as_text(value, spell)
    if form in ("", "s"):
        return written
    given: object = None if HOLE in written else written
    if type(value) is Scalar and not form.endswith("s"):
        given = whole_number(value) if form.endswith(("d", "i")) else value.value
    if given is None or form.endswith(("r", "a")):
        return HOLE
    try:
        return f"%{form}" % given if percent else format(given, form if len(form) < 8 else "?")
    except (TypeError, ValueError, OverflowError):
        return HOLE


def printf(spell: Spell, template: Value, *values: Value) -> Value:
    following = iter(values)

    def filled(field: re.Match[str]) -> str:
        key, position, width, kind = field.groups()
        if kind == "%":
            return "%"
        value = values[int(position) - 1] if position and 0 < int(position) <= len(values) else next(following, None)
        if key:
            value = values[0].get(key) if values and type(values[0]) is Record else None
        return HOLE if value is None else formatted(value, width + kind, spell, percent=True)

    return text(_FIELD.sub(filled, as_text(template)))


def are_equal(left: Value, right: Value) -> bool | None:
    if type(left) is Scalar and type(right) is Scalar:
        return left.value == right.value
    if type(left) is Text and type(right) is Text:
        if HOLE in left.text and HOLE in right.text:
            return None
        is_possible = may_fit(left.text, right.text) or may_fit(right.text, left.text)
        return None if is_possible and HOLE in left.text + right.text else is_possible
    for one, other in ((left, right), (right, left)):
        if type(one) is Scalar and one.value is None and isinstance(other, _OBJECTS):
            return False
        if type(one) is Scalar and type(other) is Text and HOLE not in other.text:
            return None if other.text.lower() in (as_text(one).lower(), "t", "f") else False
    return None


def contains(container: Value, item: Value) -> bool | None:
    if type(container) is Text and type(item) is Text and HOLE not in item.text:
        return item.text in container.text or (None if HOLE in container.text else False)
    if type(container) is Record and (key := key_of(item)) is not None:
        entry = container.get(key)
        return (None if container.open else False) if entry is None else present(entry) is entry or None
    if type(container) is Items:
        answers = {are_equal(each, item) for each in container.values}
        return False if answers <= {False} else True if True in answers and not container.open else None
    return None


def key_of(value: Value) -> str | int | None:
    return value.text if type(value) is Text and HOLE not in value.text else whole_number(value)


def known_slice(bounds: Sequence[Value]) -> slice | None:
    """None unless each of start, stop and step is a whole number or left out, and the step is not zero."""
    ends = [whole_number(bound) for bound in bounds]
    is_known = all(end is not None or bound == NOTHING for end, bound in zip(ends, bounds, strict=True))
    return slice(*ends) if is_known and ends[2] != 0 else None


def numbers(
    start: Value, stop: Value, step: Value | None = None, *, inclusive: bool = True, turns: bool = False
) -> Value:
    """With no step, one that `turns` goes down to a lower end."""
    first, last, stride = whole_number(start), whole_number(stop), 1 if step is None else whole_number(step)
    if first is not None and last is not None and stride:
        stride = -1 if turns and step is None and last < first else stride
        span = range(first, last + inclusive * (1 if stride > 0 else -1), stride)
        if len(span) <= _LONGEST_RANGE:
            return Items(tuple(map(Scalar, span)))
    return items([worked_out("range", (start, stop, step or Scalar(1)))], open=True)


def operate(name: str, operands: Sequence[Value], semantics: Semantics) -> Value:
    if name == "not":
        operand = plain(operands[0])
        if semantics.vectorised and type(operand) is Items:
            return spread(lambda each: operate(name, [each], semantics), [operand], True)
        known = truth(operand)
        return worked_out(name, (operand,)) if known is None else Scalar(not known, sources=operand.sources)
    if name == "range":
        return spread(partial(numbers, turns=semantics.counts_down), operands)
    if name == "in" and semantics.vectorised:
        pool = plain(operands[1])
        pool = listed(pool) if type(pool) in (Text, Scalar, Record) else pool
        return spread(lambda item: _answer(contains(pool, item), name, item, pool), operands[:1], True)
    if name == "%" and type(template := plain(operands[0])) is Text:
        given = plain(operands[1])
        values = given.values if type(given) is Items and not given.open else [given]
        return spread(partial(printf, semantics.spell), (template, *values))
    if len(operands) != 2:
        return spread(_negated, operands, semantics.vectorised) if name == "neg" else worked_out(name, tuple(operands))
    return spread(lambda left, right: _binary(name, left, right, semantics), operands, semantics.vectorised)


def _negated(value: Value) -> Value:
    return Scalar(-value.value) if type(value) is Scalar and value.value is not None else worked_out("neg", (value,))


def _answer(known: bool | None, name: str, *operands: Value) -> Value:
    return worked_out(name, operands) if known is None else Scalar(known, sources=sources_of(operands))


def _binary(name: str, left: Value, right: Value, semantics: Semantics) -> Value:
    if name in ("==", "!=", "is"):
        same = are_equal(left, right)
        if same and name == "is" and type(left) is Scalar and type(right) is Scalar:
            same = type(left.value) is type(right.value)
        return _answer(same if same is None else same == (name != "!="), name, left, right)
    if name == "in":
        return _answer(contains(right, left), name, left, right)
    if type(left) is Scalar and type(right) is Scalar:
        return _of_scalars(name, left, right, semantics)
    if Text in (type(left), type(right)) and {type(left), type(right)}.isdisjoint((Items, Record, Scalar)):
        if name == semantics.joins_texts:
            return joined(left, right)
        if name == "/":
            return joined_path(left, right)
    if name in ("&", "|") and (name == "|") in (truth(left), truth(right)) and Scalar in (type(left), type(right)):
        return Scalar(name == "|")
    return _of_collections(name, left, right) or worked_out(name, (left, right), getattr(left, "maker", ""))


def _of_scalars(name: str, left: Scalar, right: Scalar, semantics: Semantics) -> Value:
    if left.value is None or right.value is None:
        return Scalar(None) if name in ("+", "-") else Unknown()
    if name in ("&", "|") and bool in (type(left.value), type(right.value)):
        return Scalar(bool(left.value and right.value if name == "&" else left.value or right.value))
    try:
        result = _ARITHMETIC[name](left.value, right.value)
    except (KeyError, ArithmeticError, ValueError):
        return Unknown()
    if not abs(result) < 2**63:
        return Unknown()
    return Scalar(result if semantics.keeps_floats or type(result) is bool else as_one_kind(result))


def _of_collections(name: str, left: Value, right: Value) -> Value | None:
    left, right = (Unknown() if type(side) is Library else side for side in (left, right))
    if name == "+" and Items in (type(left), type(right)) and {type(left), type(right)} <= {Items, Unknown}:
        sides = listed(left), listed(right)
        return items(
            (*sides[0].values, *sides[1].values), Unknown in (type(left), type(right)) or sides[0].open or sides[1].open
        )
    if name in ("-", "&") and type(left) is Items and type(right) is Items:
        is_known = not right.open and all(map(known_text, (*left.values, *right.values)))
        return (
            items((each for each in left.values if contains(right, each) is (name == "&")), left.open)
            if is_known
            else None
        )
    if name == "|" and type(left) is Record and type(right) is Record:
        return record((*left.entries, *right.entries), left.open or right.open)
    if name == "*" and type(left) is Items and (times := whole_number(right)) is not None:
        return items(left.values * times, left.open) if times * len(left.values) <= MOST_ITEMS // 10 else None
    return None
