"""What small pieces of Julia's syntax say: names, literals, imports and signatures."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from reprolint.ir.nodes import Constant
from reprolint.readers.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node


def dotted(node: Node) -> str | None:
    if node.type in ("identifier", "operator"):
        return text_of(node)
    parts = node.named_children
    if node.type == "parametrized_type_expression":
        return dotted(parts[0])
    if node.type == "field_expression" and (owner := dotted(parts[0])):
        return f"{owner}.{text_of(parts[-1]).strip(':()')}"
    return None


def literal(node: Node, line: int) -> Constant | None:
    kind = node.type
    if kind == "content":
        return Constant(line, text_of(node))
    if kind == "escape_sequence":
        return Constant(line, {"n": "\n", "t": "\t"}.get(text_of(node)[1:], text_of(node)[1:]))
    if kind == "boolean_literal":
        return Constant(line, text_of(node) == "true")
    if kind == "quote_expression" and node.named_children[-1:] and node.named_children[-1].type == "identifier":
        return Constant(line, text_of(node)[1:])
    if kind in ("integer_literal", "float_literal"):
        text = text_of(node).replace("_", "")
        try:
            return Constant(
                line, float(text.replace("f", "e")) if kind[0] == "f" else int(text, 10 if text.isdigit() else 0)
            )
        except ValueError:
            return Constant(line, text)
    return None


def imports_in(node: Node) -> Iterator[tuple[str | None, str | None, tuple[tuple[str, str], ...]]]:
    """The package, its alias and its members. A local module keeps its dots, and `$name` has no package."""
    for part in node.named_children:
        if part.type.endswith("comment"):
            continue
        module, *members = part.named_children if part.type == "selected_import" else [part]
        path, _, alias = text_of(module).partition(" as ")
        path = path.strip()
        name = path if path.startswith(".") else path.partition(".")[0]
        pairs = (text_of(member).partition(" as ") for member in members if not member.type.endswith("comment"))
        listed = tuple((member, known or member) for member, _, known in pairs)
        if name.startswith("$"):
            yield None, None, ()
        elif name.lstrip(".").replace(".", "_").isidentifier():
            yield name, alias.strip() if alias and name == path else None, listed


def signature_of(node: Node) -> tuple[str, Node] | None:
    """The name and the parameter list, if the node is the head of a function."""
    while node.type in ("signature", "where_expression", "typed_expression") and node.named_children:
        node = node.named_children[0]
    if node.type != "call_expression" or len(node.named_children) < 2:
        return None
    callee, parameters = node.named_children[:2]
    # `(model::Model)(x)` makes the instances of a type callable.
    return dotted(callee) or text_of(callee).rpartition("::")[2].strip("()"), parameters
