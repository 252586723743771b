"""The lines where a draw changes no result."""

import re
from collections.abc import Iterator

from reprolint.facts.code import Assertion, Assignment, Call, Computed, Constant, Definition, Program, Return, Value
from reprolint.support.patterns import deferred

_COSMETIC = deferred(r"jitter|colou?rs?$|palette|brewer", re.IGNORECASE)
_LABEL = deferred(
    r"(^|[._])((run|job|exp|experiment|session)_?(name|id)|te?mp_?(file|dir|name|path)|(master|free)_?port|logo|banner)$",
    re.IGNORECASE,
)
_SAMPLES_ROWS = (".sample", "sample_n", "slice_sample")
_SHOWS = frozenset({"print", "display", "IPython.display.display", "View", "glimpse"})
_FEW_ROWS = range(1, 21)
_MOST_STEPS = 30
"""Statements that may stand between a call and the one that takes its result."""


def idle_lines(program: Program, plots: bool) -> Iterator[int]:
    """A self-test, a preview, the name of a run or a temporary file, and in a file that `plots`, jitter and colours."""

    def is_idle(name: str) -> bool:
        return bool(_LABEL.search(name) or (plots and _COSMETIC.search(name)))

    for statement in (found for scope in (None, *program.definitions) for found in (scope or program).body):
        if isinstance(statement, Assignment):
            if is_idle(statement.target):
                yield statement.line
                yield from _call_lines(statement.value)
            if isinstance(table := statement.value, Computed) and table.operator == "dict":
                for key, value in zip(table.operands[::2], table.operands[1::2], strict=False):
                    if isinstance(key, Constant) and _LABEL.search(str(key.value)):
                        yield from _call_lines(value)
    yield from _previews(program)
    for definition in program.definitions:
        if _is_self_test(definition) or (definition.bases is None and is_idle(definition.name)):
            yield from range(definition.line, definition.end_line + 1)


def _previews(program: Program) -> Iterator[int]:
    """A few rows of a table that are only shown, as `head()` would show them."""
    for position, call in enumerate(program.body):
        if type(call) is Call and call.function.endswith(_SAMPLES_ROWS) and call.function != "random.sample":
            count = call.argument(None, "n", "size") or (call.arguments or (None,))[-1]
            if isinstance(count, Constant) and count.value in _FEW_ROWS:
                users = program.body[position + 1 : position + _MOST_STEPS]
                if not any(_uses(user if isinstance(user, Call) else user.value, call) for user in users):
                    yield call.line


def _uses(value: Value | None, call: Call, depth: int = 0) -> bool:
    if value is call or depth > 8:
        return True
    if isinstance(value, Call):
        return value.function not in _SHOWS and any(
            _uses(part, call, depth + 1) for part in (value.receiver, *value.given)
        )
    parts = (part for field in ("operands", "parts", "values") for part in getattr(value, field, ()))
    return any(_uses(part, call, depth + 1) for part in parts)


def _call_lines(value: Value, depth: int = 0) -> Iterator[int]:
    if isinstance(value, Call):
        yield value.line
    for field in ("arguments", "operands", "parts", "values") if depth < 8 else ():
        for part in getattr(value, field, ()):
            yield from _call_lines(part, depth + 1)


def _is_self_test(definition: Definition) -> bool:
    if definition.parameters or "test" not in definition.name.split("_"):
        return False
    kinds = set(map(type, definition.body))
    return Assertion in kinds and Return not in kinds
