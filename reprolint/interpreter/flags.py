"""Where paths meet and comparisons are followed, a value keeps the test that chose it."""

from collections.abc import Sequence

from reprolint.interpreter.events import Condition
from reprolint.interpreter.state import Departure
from reprolint.interpreter.values import (
    ABSENT,
    Scalar,
    Unknown,
    Value,
    either,
    is_a_list,
    made_from,
    operands_of,
    operator_of,
    plain,
    truth,
    worked_out,
)


def of_paths(paths: Sequence[Departure], values: list[Value], *, is_item: bool = False) -> Value:
    """The first path whose own tests all hold gives its value."""
    if len(values) != len(paths):
        return either(values)
    value = values[-1]
    for path, own in zip(paths[-2::-1], values[-2::-1], strict=True):
        tests = [each for each in path.conditions if each.kind == "branch" and each.until is None and not each.is_void]
        last = path.conditions[-1] if path.conditions else None
        taken = chosen(last, [own, value], is_item=is_item)
        for test in reversed([each for each in tests if each is not last]):
            taken = chosen(test, [taken, value], is_item=is_item)
        value = taken
    return value


def chosen(condition: Condition | None, values: list[Value], *, is_item: bool = False) -> Value:
    """A flag, a count or a list of faults that is set under a test carries the test's result."""
    if condition and condition.kind == "loop" and not is_item and _is_of_files(values[0]):
        # A file is taken to have rows, and a folder files.
        return values[0]
    test = condition.test if condition else None
    if condition and test is not None and test.sources and len(values) == 2:
        one, other = map(plain, values if condition.holds else values[::-1])
        if is_item and (one is ABSENT) != (other is ABSENT):
            # The item of a list that is made with a filter.
            item = one if other is ABSENT else other
            return either(
                (ABSENT, worked_out("filtered", (test, Scalar(other is ABSENT), Scalar(one is ABSENT), item)))
            )
        if operator_of(test) in (">", ">=") and operands_of(test) == (one, other):
            return worked_out("max", (one, other))
        is_carried = any(operator_of(each) == "if" for each in (one, other))
        is_shortcut = any(_is_a_flag(flag) and _is_of_files(rest) for flag, rest in ((one, other), (other, one)))
        is_of_faults = len(made_from(test, "file")) > 1 and is_a_list(one) and is_a_list(other)
        if is_carried or is_shortcut or is_of_faults or {truth(one), truth(other)} == {True, False}:
            return worked_out("if", (test, one, other))
    are_terms = all(map(operator_of, values)) or (all(map(_is_of_files, values)) and any(map(operator_of, values)))
    if are_terms and any(each is not values[0] for each in values):
        return worked_out("either", tuple(values), getattr(values[0], "maker", ""))
    return either(values)


def _is_of_files(value: Value) -> bool:
    return type(value) is Unknown and bool(made_from(value, "file"))


def _is_a_flag(value: Value) -> bool:
    return type(value) is Scalar and type(value.value) is bool
