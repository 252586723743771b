"""Finds a claim's value in a run's output. Where a rule could mean two things, it finds nothing and says why."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from decimal import Decimal
from functools import partial

from reprolint.attempts import Json
from reprolint.attempts.cells import by_cell
from reprolint.attempts.numbers import NoValueError, number
from reprolint.attempts.rules import pattern_fault
from reprolint.model.wording import clipped, did_you_mean
from reprolint.readers.text import decode, line_at
from reprolint.records.document import Node, quoted
from reprolint.records.parsing import read_document
from reprolint.support.errors import LimitError, UnreadableError
from reprolint.support.timing import time_limit

PATTERN_SECONDS = 10.0

_TOKEN = re.compile(
    r"(?:(?<![\w)\]])[-−])?(?<![\w.])(?:[0-9]+(?:,[0-9]{3}(?![0-9]))*\.?[0-9]*|\.[0-9]+)(?:(?:[eE][-+−]?|[dD][-+])[0-9]+)?"
)
_RUNS_ON = re.compile(r"[0-9]|\.[0-9]|([eE][-+−]?|[dD][-+])[0-9]")
_RUNS_BACK = re.compile(r"([0-9]|(?<![A-Za-z.])\.|[0-9]([eE][-+−]?|[dD][-+])|(?<![\w)\]-])[-−])\Z")
_COMMA = re.compile(",[0-9]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LONGEST_EXCERPT = 240


def source_of(rule: Json) -> str:
    return str(rule.get("file") or f"<{rule.get('stream', 'stdout')}>")


def scored(
    rules: dict[str, Json], outputs: dict[str, Json], read: Callable[[str], bytes], plain: Collection[str] = ()
) -> Json:
    """By claim, the values that the rules find, and why the others find none. `plain` ones read plain tables only."""
    values, gaps = {}, {}
    for name, rule in rules.items():
        try:
            values[name] = extract(rule, outputs, read, is_plain=name in plain)
        except NoValueError as error:
            gaps[name] = str(error)
    return {"values": values, "gaps": gaps}


def extract(rule: Json, outputs: dict[str, Json], read: Callable[[str], bytes], *, is_plain: bool = False) -> Json:
    """The value and its excerpt, from a run's outputs by name. `read` gives an artifact's bytes."""
    name = source_of(rule)
    if name not in outputs:
        raise NoValueError(f"the command did not write {name}")
    text, old = _text(name, outputs[name], read), outputs[name].get("old_lines", 0)
    try:
        value, line = (
            _by_key if "key" in rule else _by_pattern if "pattern" in rule else partial(by_cell, is_plain=is_plain)
        )(rule, text, old)
    except NoValueError as error:
        raise NoValueError(f"{name} {error}") from None
    return {"value": str(value), "excerpt": _excerpt(name, outputs[name], text, line, value)}


def located(value: Decimal, name: str, output: Json, read: Callable[[str], bytes], line: int | None) -> list[Json]:
    """An excerpt for each line that holds this very number."""
    text = _text(name, output, read)
    numbers = [
        number
        for number, each in enumerate(text.split("\n"), 1)
        if line in (None, number) and number > output.get("old_lines", 0) and _place(value, each) is not None
    ]
    return [_excerpt(name, output, text, number, value) for number in numbers[:10]]


def _text(name: str, output: Json, read: Callable[[str], bytes]) -> str:
    try:
        return _COLOUR.sub("", decode(read(output["sha256"])))
    except UnreadableError as error:
        raise NoValueError(f"{name} {error}") from None


def _place(value: Decimal, line: str) -> int | None:
    for token in _TOKEN.finditer(line):
        with suppress(NoValueError):
            if number(token[0], ".") == value:
                return token.start()
    return None


def _excerpt(name: str, output: Json, text: str, line: int, value: Decimal) -> Json:
    whole = text.split("\n", line)[line - 1].strip()
    start = max((_place(value, whole) or 0) - _LONGEST_EXCERPT // 2, 0) if len(whole) > _LONGEST_EXCERPT else 0
    shown = clipped("…" * bool(start) + whole[start:], _LONGEST_EXCERPT)
    return {"name": name, "sha256": output["sha256"], "line": line, "text": shown}


def _by_key(rule: Json, text: str, old: int) -> tuple[Decimal, int]:
    document, key = read_document("", text.encode()), rule["key"]
    if not document.complete:
        raise NoValueError(f"is not JSON: {document.faults[-1].message}")
    if key.startswith("/"):
        steps = [step.replace("~1", "/").replace("~0", "~") for step in key.split("/")[1:]]
    else:
        steps = [key] if key in document.root.members() else key.split(".")
    node = document.root
    for step in steps:
        node = _child(node, step)
    # R's jsonlite wraps every number in a list.
    node = node[0] if isinstance(node.raw, list) and len(node.raw) == 1 else node
    for fault in document.faults:
        if fault.rule != "record-not-finite" and f"{node.pointer}/".startswith(f"{fault.pointer}/"):
            raise NoValueError(f"is not sound JSON: {fault.message}")
    if type(node.raw) not in (int, float, Decimal):
        raise NoValueError(f"has {quoted(node.raw)} at {quoted(key)}, not a number")
    if (line := node.location.line or 1) <= old:
        raise NoValueError("had that value before the run")
    return Decimal(node.raw), line


def _child(node: Node, step: str) -> Node:
    children = node.members() or {str(index): item for index, item in enumerate(node)}
    if step not in children:
        raise NoValueError(f"has no key {quoted(step)}{did_you_mean(step, children).rstrip('?')}")
    return children[step]


def _by_pattern(rule: Json, text: str, old: int) -> tuple[Decimal, int]:
    if fault := pattern_fault(rule["pattern"]):
        raise NoValueError(f"cannot be searched, since the pattern {fault}")
    start = len(text) - len(text.split("\n", min(old, len(text)))[-1])
    try:
        # A pattern may come from a stranger's bundle.
        with time_limit(PATTERN_SECONDS):
            matches = [each for each in re.compile(rule["pattern"], re.MULTILINE).finditer(text, start) if each[1]]
    except LimitError:
        raise NoValueError("took too long to search with the pattern") from None
    if not matches:
        raise NoValueError("has no match for the pattern")
    if "occurrence" not in rule and len({each[1] for each in matches}) > 1:
        raise NoValueError(f'has {len(matches)} matches that differ, and the rule has no "occurrence"')
    match = matches[-1 if rule.get("occurrence") == "last" else 0]
    written, before = match[1], text[max(match.start(1) - 4, 0) : match.start(1)]
    runs_on = written[-1] in "0123456789." and _RUNS_ON.match(text, match.end(1))
    # A comma that the pattern does not expect may be a decimal comma, or stand between thousands.
    runs_on = runs_on or ("." not in written and match.end(1) == match.end() and _COMMA.match(text, match.end()))
    if runs_on or (written[0] in "0123456789." and _RUNS_BACK.search(before)):
        raise NoValueError(f"has a longer number where the pattern takes only {quoted(written)}")
    # A sentence's full stop or comma comes with a group such as (\S+).
    return number(written.rstrip(".,;"), rule.get("decimal")), line_at(text, match.start(1))
