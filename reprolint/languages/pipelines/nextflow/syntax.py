"""Splits Nextflow's Groovy into statements and blocks, which is all that directives and settings need."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from reprolint.model.holes import HOLE
from reprolint.support.errors import MalformedError

_INNER = r"\$\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_TOKEN = re.compile(
    rf'''(?P<skip>//[^\n]*|/\*.*?(?:\*/|\Z)|\\\n|\A\#![^\n]*)
    |(?P<text>"""(?:\\.|{_INNER}|(?!""")[^\\])*+"""|\'\'\'(?:\\.|(?!\'\'\')[^\\])*+\'\'\'
        |"(?:\\.|{_INNER}|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|(?<=[~(,=\ ])/(?![\ /*=])(?:\\.|[^/\\\n])++/)
    |(?P<word>[\w.$]+)|(?P<sign>==|!=|&&|\|\||\?:|\S|\n)''',
    re.DOTALL | re.VERBOSE,
)
_PLACEHOLDER = re.compile(rf"\\(.)|({_INNER}|\$[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)", re.DOTALL)
_GOES_ON = frozenset({"?", ":", "?:", "&&", "||", "+", ",", "=", "|"})
_SECTIONS = frozenset(["input", "output", "when", "script", "shell", "exec", "stub", "take", "main", "emit", "publish"])


class Token(Struct, frozen=True):
    kind: str
    text: str
    line: int


@dataclass(slots=True)
class Statement:
    tokens: list[Token] = field(default_factory=list)
    body: list["Statement"] = field(default_factory=list)
    """What stands between its braces."""
    section: str = ""
    """The label, such as `script:`, under which it stands."""

    @property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]

    def walk(self) -> Iterator["Statement"]:
        yield self
        for inner in self.body:
            yield from inner.walk()

    @property
    def everything(self) -> list[Token]:
        return [token for statement in self.walk() for token in statement.tokens]


def tokens_of(text: str, line: int = 1) -> list[Token]:
    found = []
    for match in _TOKEN.finditer(text):
        if match.lastgroup != "skip":
            found.append(Token(match.lastgroup or "", match[0], line))
        line += match[0].count("\n")
    return found


def parse(text: str) -> list[Statement]:
    tokens = tokens_of(text)
    stack: list[tuple[list[Statement], Statement, int]] = []
    body, current, depth = list[Statement](), Statement(), 0
    for token, following in zip(tokens, [*tokens[1:], Token("", "", 0)], strict=False):
        sign = token.text if token.kind == "sign" else ""
        is_label = sign == ":" and not depth and len(current.tokens) == 1 and current.words[0] in _SECTIONS
        if is_label:
            current = Statement(section=current.words[0])
        elif sign == "{":
            stack.append((body, current, depth))
            body, current, depth = current.body, Statement(), 0
        elif sign == "}" and stack:
            body += [current] if current.tokens else []
            body, current, depth = stack.pop()
        elif sign in ("\n", ";"):
            goes_on = current.tokens and (depth or current.tokens[-1].text in _GOES_ON or following.text in _GOES_ON)
            if current.tokens and not goes_on:
                body.append(current)
                current = Statement(section=current.section)
        else:
            depth = max(0, depth + (sign in ("(", "[")) - (sign in (")", "]")))
            current.tokens.append(token)
    if stack:
        raise MalformedError("has a brace that is never closed", next((each.line for each in stack[0][1].tokens), None))
    return [*body, current] if current.tokens else body


def unquoted(token: Token) -> str:
    width = 3 if token.text[:3] in ('"""', "'''") else 1
    return token.text[width:-width] if token.kind == "text" else token.text


def interpolated(text: str, names: Mapping[str, str], unknown: str = HOLE) -> str:
    def value(match: re.Match[str]) -> str:
        if match[1]:
            return match[1] if match[1] in "\\$\"'" else match[0]
        return names.get(match[2].strip("${} "), unknown) + "\\\n" * match[2].count("\n")

    return _PLACEHOLDER.sub(value, text)


def values_of(tokens: list[Token], names: Mapping[str, str]) -> list[tuple[str, int]]:
    """What an expression may come to, each with its line: one value for each arm of a `? :`."""
    if len(tokens) == 1 and re.fullmatch(_INNER, whole := unquoted(tokens[0])) and "?" in whole:
        return values_of([each for each in tokens_of(whole[2:-1], tokens[0].line) if each.text != "\n"], names)
    arms: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "sign" and token.text in ("?", ":", "?:"):
            arms = [*arms[: -1 if token.text == "?" else None], []]
        elif token.kind != "sign" or token.text not in "()+":
            arms[-1].append(token)
    return [
        ("".join(_value(token, names) for token in arm)[:4000], arm[0].line)
        for arm in arms
        if arm and arm[0].text != "null"
    ]


def _value(token: Token, names: Mapping[str, str]) -> str:
    if token.kind == "text":
        return interpolated(unquoted(token), names) if token.text[0] == '"' else unquoted(token)
    return token.text if token.text in ("true", "false") or token.text.isdecimal() else names.get(token.text, HOLE)
