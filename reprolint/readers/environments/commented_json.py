"""JSON with comments and trailing commas, as editors write it."""

import json
import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.readers.documents import read_json
from reprolint.readers.tree import Tree

_STRING = r'"(?:\\.|[^"\\])*"'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}}\n]|[\w.+-]+", re.DOTALL)

Tokens = Iterator[tuple[str, int]]


def read_commented_json(text: str) -> Tree:
    for noise in (_COMMENT, _TRAILING_COMMA):
        text = noise.sub(lambda match: match[1] or " " + "\n" * match[0].count("\n"), text)
    read_json(text)
    tokens = _tokens(text)
    return _node(*next(tokens), tokens)


def _tokens(text: str) -> Tokens:
    line = 1
    for token in _TOKEN.findall(text):
        if token != "\n":
            yield token, line
        line += token.count("\n")


def _node(token: str, line: int, tokens: Tokens) -> Tree:
    if token not in ("[", "{"):
        return Tree(None if token == "null" else json.loads(token, strict=False) if token[0] == '"' else token, line)
    children = []
    while (child := next(tokens))[0] not in ("]", "}"):
        children.append(_node(*child, tokens))
    if token == "[":
        return Tree(children, line)
    pairs = zip(children[::2], children[1::2], strict=True)
    return Tree({key.text: replace(value, key_line=key.line) for key, value in pairs}, line)
