"""Which variable a name stands for.

In a script, a loop at the top level assigns to variables of its own, unless it declares them `global`. So does a `let`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from reprolint.readers.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_GLOBAL_SCOPE = frozenset({"source_file", "module_definition", "block", "if_statement", "elseif_clause", "else_clause"})
_LOOPS = frozenset({"for_statement", "while_statement"})
_STATEMENTS = _GLOBAL_SCOPE | _LOOPS | {"try_statement", "catch_clause"}
_EVALUATED = frozenset(
    {"binary_expression", "unary_expression", "parenthesized_expression", "call_expression", "argument_list"}
)
_LETTER = r"[\w\u0300-\u036f\u2032-\u2034\u2202\u2207]"
"""Names may also hold accents, primes and the signs of derivatives."""
_ASSIGNMENTS = ("assignment", "compound_assignment_expression")


def locals_of(loop: Node) -> frozenset[str]:
    """None for a loop in a function or another local scope."""
    top = loop
    while top.parent:
        if (top := top.parent).type not in _GLOBAL_SCOPE:
            return frozenset()
    return assigned_in(loop) - declared_in(loop, "global")


def assigned_in(node: Node) -> frozenset[str]:
    return frozenset(_assigned(node))


def declared_in(node: Node, word: str) -> frozenset[str]:
    """By `global` or `local`."""
    lists = re.findall(rf"\b{word}\b((?:{_LETTER}|[ ,])+)", text_of(node))
    return frozenset(re.findall(f"{_LETTER}+", " ".join(lists)))


def bound_by(bindings: Iterable[Node]) -> set[str]:
    """The names on the left of those of a loop or a `let`."""
    targets = (each.named_children[0] if each.named_children else each for each in bindings)
    return {name for each in targets for name in re.findall(rf"(?<!:|{_LETTER}){_LETTER}+", text_of(each))}


def read_first(statement: Node) -> list[str]:
    """The names that it is sure to read, and that nothing earlier in the outermost loop's body names."""
    body, above = None, statement
    while above.parent and above.parent.type in _STATEMENTS:
        body, above = above if above.parent.type in _LOOPS else body, above.parent
    if body is None or above.parent is not None:
        return []
    before = (body.text or b"")[: statement.start_byte - body.start_byte].decode(errors="replace")
    parts = statement.named_children
    read = {"assignment": parts[-1:], "compound_assignment_expression": parts, "if_statement": parts[:1]}
    names = (name for part in read.get(statement.type, [statement]) for name in _read(part))
    return [name for name in names if not re.search(rf"(?a)(?<![A-Za-z_]){re.escape(name)}(?!\w)", before)]


def _read(node: Node) -> Iterator[str]:
    if node.type == "identifier":
        yield text_of(node)
    elif node.type in _EVALUATED:
        is_lazy = node.type == "binary_expression" and text_of(node.named_children[1]) in ("&&", "||")
        yield from (name for child in node.named_children[: 1 if is_lazy else None] for name in _read(child))


def _assigned(node: Node) -> Iterator[str]:
    for child in node.named_children:
        if child.type in _ASSIGNMENTS and child.named_children[0].type == "identifier" and not _is_in_place(child):
            yield text_of(child.named_children[0])
        elif child.type in _STATEMENTS:
            yield from _assigned(child)


def _is_in_place(assignment: Node) -> bool:
    """`x .= y` and `x .+= y` change the array, and bind no name."""
    return text_of(assignment.named_children[1]).startswith(".")
