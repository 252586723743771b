"""The only module that loads tree-sitter."""

from __future__ import annotations

import re
from functools import cache
from time import thread_time
from typing import TYPE_CHECKING, Any, cast

from reprolint.support.errors import LimitError
from reprolint.support.timing import time_limit

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Parser, Tree

MOST_SIGNS = 1_000_000
MOST_PASSES = 100
_ALWAYS_QUICK = 4096
_PIECE = 512


@cache
def grammar(name: str) -> Language:
    from tree_sitter_language_pack import get_language

    return get_language(cast(Any, name))


@cache
def _parser(name: str) -> Parser:
    from tree_sitter import Parser

    return Parser(grammar(name))


def parse(name: str, text: str) -> Node:
    """Raises LimitError."""
    refuse_dense(text)
    data, parser = text.encode(errors="replace"), _parser(name)
    if len(data) < _ALWAYS_QUICK:
        return parser.parse(data).root_node
    tree = _metered(parser, data)
    # Nodes of the metered tree would be slow to give their text. Parsing again takes over a sound tree as it is.
    return (parser.parse(data) if tree.root_node.has_error else parser.parse(data, tree)).root_node


def refuse_dense(text: str) -> None:
    """A syntax tree takes some hundred bytes for each of these, so a table of numbers in a script can fill memory."""
    if len(text) > MOST_SIGNS and sum(map(text.count, ",;([{=+-*/|\n")) > MOST_SIGNS:
        raise LimitError(f"holds more than the limit of {MOST_SIGNS:,} lines, commas, brackets and operators")


def _metered(parser: Parser, data: bytes) -> Tree:
    """The parser cannot be interrupted, but it ends when it is given no more text.

    On an unclosed comment and the like, a grammar goes over the rest of the text again for each character.
    """
    pieces_left = MOST_PASSES * max(len(data), 2**16) // _PIECE
    seconds = 3 + 5 * len(data) // 2**20
    deadline = thread_time() + seconds

    def piece(start: int, _: object) -> bytes:
        nonlocal pieces_left
        pieces_left -= 1
        return data[start : start + _PIECE] if pieces_left > 0 and thread_time() < deadline else b""

    with time_limit(0):
        tree = parser.parse(piece)
    if thread_time() >= deadline:
        raise LimitError(f"takes longer to parse than the limit of {seconds} seconds")
    if pieces_left <= 0:
        raise LimitError(f"takes more than the limit of {MOST_PASSES} passes to parse")
    return tree


def text_of(node: Node | None) -> str:
    return "" if node is None or node.text is None else node.text.decode(errors="replace")


def first_error(node: Node) -> Node:
    """Of a tree that has one. A part that the parser gave up on often starts long before the fault."""
    while (inner := next((child for child in node.children if child.has_error), None)) is not None:
        node = inner
    return node


def parse_with_any_spaces(name: str, text: str, spaces: str) -> Node:
    """For a language that takes more characters for white space than its grammar here does."""
    root = parse(name, text)
    return parse(name, re.sub(f"[{spaces}]", " ", text)) if root.has_error and not text.isascii() else root
