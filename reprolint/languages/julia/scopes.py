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
    return frozenset(re.findall(r"\w+", " ".join(re.findall(rf"\b{word}\b([\w ,]+)", text_of(node)))))


def bound_by(bindings: Iterable[Node]) -> set[str]:
    """The names on the left of those of a loop or a `let`."""
    targets = (each.named_children[0] if each.named_children else each for each in bindings)
    return {name for each in targets for name in re.findall(r"(?<![:\w])\w+", text_of(each))}


def reads_itself_first(statement: Node, name: str) -> bool:
    """Of `total += 1` or `total = total + 1`, where nothing earlier in the outermost loop names `total`."""
    loop, above = statement, statement.parent
    while above and above.type in _STATEMENTS:
        loop, above = above if above.type in _LOOPS else loop, above.parent
    before = (loop.text or b"")[: statement.start_byte - loop.start_byte].decode(errors="replace")
    value = statement.named_children[-1]
    operands = value.named_children if value.type == "binary_expression" else ()
    is_read = statement.type != "assignment" or name in map(text_of, operands)
    return is_read and above is None and not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", before)


def _assigned(node: Node) -> Iterator[str]:
    for child in node.named_children:
        if child.type in _ASSIGNMENTS and child.named_children[0].type == "identifier" and not _is_in_place(child):
            yield text_of(child.named_children[0])
        elif child.type in _STATEMENTS:
            yield from _assigned(child)


def _is_in_place(assignment: Node) -> bool:
    """`x .= y` and `x .+= y` change the array, and bind no name."""
    return text_of(assignment.named_children[1]).startswith(".")
