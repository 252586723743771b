"""Stata's macros. A global is the name `$root`, and a local is `` `root' ``."""

import re

from reprolint.facts.code import Call, Computed, Constant, Joined, Name, Value
from reprolint.facts.texts import NOT_KNOWN, UNRESOLVED, Evaluator, Texts, distinct
from reprolint.languages.stata.lexer import split, unquoted, words

_MACRO = re.compile(r"""(\$\{[^{}]*\}|\$[A-Za-z_]\w*|`(?!")(?:[^`']|`[^`']*+')*+')""")
_CALL = re.compile(r"(\w+)\((.*)\)", re.DOTALL)
_SYSTEM = re.compile(r"\bc\((\w+)\)")
_NUMBER = re.compile(r"-?\d{1,18}")
_SAME_TEXT = frozenset({"lower", "strlower", "trim", "strtrim", "string", "strofreal", "real"})


def local(name: str) -> str:
    return f"`{name}'"


def text_value(text: str) -> Value:
    """Text in which macros are filled in."""
    pieces = _MACRO.split(unquoted(text))
    parts = [_macro(piece) if index % 2 else Constant(piece) for index, piece in enumerate(pieces) if piece]
    if len(parts) > 1:
        return Joined(tuple(parts))
    return Constant(int(text)) if _NUMBER.fullmatch(text) else parts[0] if parts else Constant("")


def _macro(written: str) -> Value:
    name = written.strip("${}") if written[0] == "$" else written[1:-1].strip()
    if name in ("S_TIME", "S_DATE"):
        return Call(f"c(current_{name[2:].lower()})", 0)
    if re.fullmatch(r"\w+", name):
        return Name(f"${name}" if written[0] == "$" else local(name))
    if name.startswith("="):
        return expression_value(name[1:])
    return expression_value(name) if _SYSTEM.fullmatch(name) else extended_value(name.removeprefix(":"))


def extended_value(text: str) -> Value:
    """What follows the colon in `local here : pwd`."""
    return Constant(".") if text.strip() == "pwd" else Computed()


def expression_value(text: str, depth: int = 0) -> Value:
    text = text.strip()
    if system := _SYSTEM.fullmatch(text):
        return Constant(".") if system[1] == "pwd" else Call(text, 0)
    if depth < 16:
        left, right = split(text, "+")
        if right is not None and '"' in text:
            return Joined((expression_value(left, depth + 1), expression_value(right, depth + 1)))
        if (call := _CALL.fullmatch(text)) and call[1] in _SAME_TEXT and split(call[2], ",")[1] is None:
            return expression_value(call[2], depth + 1)
    if unquoted(text) != text or _NUMBER.fullmatch(text) or _MACRO.fullmatch(text):
        return text_value(text)
    inner = (_macro(found) for found in _MACRO.findall(text) if "=" not in found)
    return Computed((*inner, *(Call(found[0], 0) for found in _SYSTEM.finditer(text))))


class Macros(Evaluator):
    """What the macros of one file may hold at the line that is being read."""

    def __init__(self) -> None:
        super().__init__()
        self._held: dict[str, Texts] = {}

    def name(self, dotted: str) -> Texts:
        return self._held.get(dotted, NOT_KNOWN)

    def of(self, value: Value) -> Texts:
        self.steps = 0
        return self.texts(value) or NOT_KNOWN

    def expand(self, text: str) -> Texts:
        return self.of(text_value(text))

    def assign(self, name: str, texts: Texts, conditional: bool) -> None:
        self._held[name] = distinct((*self._held.get(name, ()), *texts)) if conditional else texts

    def items(self, text: str) -> list[str]:
        """The words of a list, with UNRESOLVED where it cannot be worked out."""
        filled = (each for word in words(text) for each in self._items_of(word))
        return list(dict.fromkeys(filled)) or [UNRESOLVED]

    def _items_of(self, word: str) -> list[str]:
        if word.startswith(('"', '`"')):
            return list(self.expand(word))
        return [unquoted(item) for text in self.expand(word) for item in words(text)]

    def take_each(self, name: str, items: list[str]) -> None:
        """A loop's variable. Lists of packages are longer than the number of texts that a value may have."""
        self._held[name] = tuple(items[:500])
