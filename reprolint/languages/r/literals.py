"""R's constants, and the calls that only put a vector or a text together."""

import re
from collections.abc import Callable, Iterator, Sequence

from reprolint.facts.code import Call, Computed, Constant, Items, Joined, Value
from reprolint.languages.r.table import entry_for

_RAW = re.compile(r"""[rR]["'](-*)[({\[](.*)[)}\]]\1["']""", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r"}
_PERCENT = re.compile(r"(%%|%(?:\d+\$)?[-+ #0-9.]*[a-zA-Z])")


def string(text: str) -> str:
    if raw := _RAW.fullmatch(text):
        return raw[2]
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), text[1:-1])


def number(text: str) -> Value:
    digits = text.removesuffix("L")
    try:
        value = float.fromhex(digits) if digits[:2] in ("0x", "0X") else float(digits)
    except (ValueError, OverflowError):
        return Computed()
    return Constant(int(value) if value.is_integer() else value)


def text_in(value: Value | None) -> str | None:
    return value.value if isinstance(value, Constant) and isinstance(value.value, str) else None


def built(call: Call, embedded: Callable[[str], Value]) -> Value | None:
    """The vector or text that the call builds, if that is all it does. `embedded` reads the code in a glue string."""
    entry = entry_for("builders", call.function)
    if entry is None:
        return None
    if entry["form"] == "vector":
        return Items(call.given)
    parts = (*call.arguments, *(value for key, value in call.keywords if key == "**"))
    if entry["form"] == "format":
        template = text_in(call.argument(0))
        return None if template is None else Joined(tuple(_formatted(template, parts[1:])))
    if entry["form"] == "glue":
        return Joined(tuple(piece for part in parts for piece in _glued(part, dict(call.keywords), embedded)))
    if call.argument(None, "collapse") is not None:
        return None
    separator = call.argument(None, "sep", "fsep") or Constant(entry["separator"])
    pieces = [piece for part in parts for piece in (separator, part)][1:]
    return Joined(tuple(piece for piece in pieces if text_in(piece) != "") or (Constant(entry.get("empty", "")),))


def _formatted(template: str, values: Sequence[Value]) -> Iterator[Value]:
    following = iter(values)
    for index, piece in enumerate(_PERCENT.split(template)):
        if index % 2 == 0 or piece == "%%":
            yield from [Constant(piece.replace("%%", "%"))] if piece else ()
        elif "$" in piece:
            position = int(piece[1 : piece.index("$")][:4])
            yield values[position - 1] if 0 < position <= len(values) else Computed()
        else:
            value = next(following, Computed())
            yield value if piece in ("%s", "%d", "%i") else Computed((value,))


def _glued(part: Value, given: dict[str, Value], embedded: Callable[[str], Value]) -> Iterator[Value]:
    template = text_in(part)
    if template is None:
        yield part
        return
    opening, closing = text_in(given.get(".open")) or "{", text_in(given.get(".close")) or "}"
    marks = re.compile("|".join(map(re.escape, (opening, closing))))
    text, start, depth, position = "", 0, 0, 0
    while mark := marks.search(template, position):
        position = mark.end()
        if depth == 0 and template.startswith(mark[0], position):
            # A doubled mark stands for itself.
            text += template[start:position]
            start = position = position + len(mark[0])
        elif depth == 0 and mark[0] == opening:
            text += template[start : mark.start()]
            yield from [Constant(text)] if text else ()
            text, start, depth = "", position, 1
        elif depth and (depth := depth + (-1 if mark[0] == closing else 1)) == 0:
            code, start = template[start : mark.start()], position
            yield given.get(code) or embedded(code)
    if text := text + template[start:]:
        yield Constant(text)
