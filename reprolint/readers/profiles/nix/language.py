"""Works out a Nix expression from its syntax. Nothing is fetched or built, and the work is bounded."""

from __future__ import annotations

import posixpath
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.profiles import Load
from reprolint.readers.profiles.nix import library, pins
from reprolint.readers.profiles.nix.values import (
    Attrs,
    Function,
    Lazy,
    Outside,
    Path,
    Text,
    Unknown,
    Value,
    known,
    merged,
    merged_later,
    unknown,
)
from reprolint.readers.syntax import parse, text_of
from reprolint.support.errors import LimitError

if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_STEPS = 200_000
_LONGEST = 100_000
_CONSTANTS = {"true": True, "false": False, "null": None}


class _Scope(Struct, frozen=True):
    path: str
    names: tuple[dict[str, Lazy], ...] = ()
    withs: tuple[Lazy, ...] = ()
    """Both with the innermost first."""

    def at(self, node: Node) -> Location:
        return Location(self.path, node.start_point[0] + 1)

    def binding(self, names: dict[str, Lazy]) -> _Scope:
        return replace(self, names=(names, *self.names))


class Evaluator:
    def __init__(self, load: Load, search_path: str = "") -> None:
        """`search_path` is the address that `<nixpkgs>` is given on a command line."""
        self._load = load
        self._search_path = search_path
        self._files: dict[str, Lazy] = {}
        self._steps = 0
        self.paths: dict[str, None] = {}
        """The files that were read."""

    def load(self, path: str) -> str | None:
        text = self._load(path)
        if text is not None:
            self.paths[path] = None
        return text

    def file(self, path: str) -> Value:
        path = path if path.endswith(".nix") else posixpath.join(path, "default.nix")
        if path not in self._files:
            self._files[path] = Lazy(lambda: pins.of_pinning_tool(self.load, path) or self.text(path, self.load(path)))
        return self._files[path]()

    def text(self, path: str, text: str | None) -> Value:
        return self._value(parse("nix", text or "").child_by_field_name("expression"), _Scope(path))

    def spend(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise LimitError("takes more steps to work out than the limit")

    def apply(self, function: Value, argument: Lazy, at: Location) -> Value:
        self.spend()
        if isinstance(function, Function):
            return function.call(argument, at)
        if isinstance(function, Outside):
            return library.call(self, function, argument, at)
        return unknown(at, (function, argument))

    def _lazy(self, node: Node | None, scope: _Scope) -> Lazy:
        return Lazy(partial(self._value, node, scope))

    def _value(self, node: Node | None, scope: _Scope) -> Value:
        self.spend()
        if node is None:
            return Unknown()
        part, at = node.child_by_field_name, scope.at(node)
        match node.type.removesuffix("_expression"):
            case "variable":
                return self._named(text_of(node), scope, at)
            case "parenthesized" | "interpolation":
                return self._value(part("expression"), scope)
            case "assert":
                return self._value(part("body"), scope)
            case "integer":
                return int(text_of(node)[:18])
            case "uri":
                return Text(text_of(node), at)
            case "string" | "indented_string":
                return self._string(node, scope)
            case "path":
                path = posixpath.normpath(posixpath.join(posixpath.dirname(scope.path), text_of(node)))
                return Unknown(at) if path.startswith(("/", "..")) or "${" in path else Path(path.removesuffix("."))
            case "spath":
                return Outside(pins.of_search_path(text_of(node), self._search_path, at), at)
            case "list":
                return [self._lazy(element, scope) for element in node.children_by_field_name("element")]
            case "attrset" | "rec_attrset":
                return Attrs(self._bindings(node, scope, recursive=node.type.startswith("rec")))
        return self._operation(node, scope)

    def _operation(self, node: Node, scope: _Scope) -> Value:
        part, at = node.child_by_field_name, scope.at(node)
        match node.type.removesuffix("_expression"):
            case "select" | "has_attr":
                return self._selected(node, scope)
            case "let":
                return self._value(part("body"), scope.binding(self._bindings(node, scope, recursive=True)))
            case "with":
                withs = (self._lazy(part("environment"), scope), *scope.withs)
                return self._value(part("body"), replace(scope, withs=withs))
            case "apply":
                return self.apply(self._value(part("function"), scope), self._lazy(part("argument"), scope), at)
            case "function":
                return self._function(node, scope)
            case "if":
                branches = self._lazy(part("alternative"), scope), self._lazy(part("consequence"), scope)
                condition = self._value(part("condition"), scope)
                return branches[condition]() if isinstance(condition, bool) else Unknown(at, branches)
            case "unary":
                value = self._value(part("argument"), scope)
                return not value if isinstance(value, bool) else Unknown(at)
            case "binary":
                left, right = self._value(part("left"), scope), self._value(part("right"), scope)
                return self._combined(text_of(part("operator")), left, right, at)
        return Unknown(at)

    def _named(self, name: str, scope: _Scope, at: Location) -> Value:
        for names in scope.names:
            if name in names:
                return names[name]()
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        if name in library.GLOBALS:
            return Outside(None, at, (name,))
        holders = [holder() for holder in scope.withs]
        holder = next((each for each in holders if library.may_hold(each, name)), holders[-1] if holders else None)
        return library.select(holder, name, at)

    def _string(self, node: Node, scope: _Scope) -> Text:
        text = ""
        parts: list[Lazy] = []
        for child in node.named_children:
            if child.type == "interpolation":
                value = self._value(child, scope)
                text += library.as_text(value)
                parts += value.parts if isinstance(value, Text) else [known(value)]
            elif child.type == "escape_sequence":
                letter = text_of(child)[-1]
                text += "''" if text_of(child) == "'''" else {"n": "\n", "t": "\t"}.get(letter, letter)
            elif child.type == "string_fragment":
                text += text_of(child)
        self.spend(len(parts))
        return Text(text if len(text) < _LONGEST else HOLE, scope.at(node), tuple(parts))

    def _name(self, node: Node, scope: _Scope) -> str:
        return text_of(node) if node.type == "identifier" else library.as_text(self._value(node, scope))

    def _names(self, node: Node | None, scope: _Scope) -> list[str]:
        return [self._name(attr, scope) for attr in node.children_by_field_name("attr")] if node else []

    def _selected(self, node: Node, scope: _Scope) -> Value:
        part, at = node.child_by_field_name, scope.at(node)
        value, asks = self._value(part("expression"), scope), node.type == "has_attr_expression"
        for name in self._names(part("attrpath"), scope):
            is_absent = isinstance(value, Attrs) and name not in value.items and value.rest is None
            if is_absent and (asks or part("default")):
                return False if asks else self._value(part("default"), scope)
            value = library.select(value, name, at)
        return value if not asks else Unknown(at) if isinstance(value, Outside | Unknown) else True

    def _bindings(self, node: Node, outer: _Scope, recursive: bool) -> dict[str, Lazy]:
        items: dict[str, Lazy] = {}
        scope = outer.binding(items) if recursive else outer
        for binding in (each for child in node.children if child.type == "binding_set" for each in child.children):
            value = self._lazy(binding.child_by_field_name("expression"), scope)
            if binding.type == "binding":
                first, *rest = self._names(binding.child_by_field_name("attrpath"), scope)
                for name in reversed(rest):
                    value = known(Attrs({name: value}))
                items[first] = merged_later(items[first], value, scope.at(binding)) if first in items else value
            elif inherited := binding.child_by_field_name("attrs"):
                for attr in inherited.children_by_field_name("attr"):
                    name, at = self._name(attr, outer), scope.at(attr)
                    is_plain = binding.type == "inherit"
                    items[name] = Lazy(partial(self._named, name, outer, at)) if is_plain else _from(value, name, at)
        return items

    def _function(self, node: Node, scope: _Scope) -> Function:
        listed = node.child_by_field_name("formals")
        defaults = {
            text_of(formal.child_by_field_name("name")): formal.child_by_field_name("default")
            for formal in (listed.children_by_field_name("formal") if listed else ())
        }

        def call(argument: Lazy, at: Location) -> Value:
            whole = node.child_by_field_name("universal")
            names = {text_of(whole): argument} if whole else {}
            inner = scope.binding(names)
            for name, default in defaults.items():
                given = argument()
                is_given = isinstance(given, Attrs) and name in given.items
                names[name] = self._lazy(default, inner) if default and not is_given else _from(argument, name, at)
            return self._value(node.child_by_field_name("body"), inner)

        return Function(call, tuple((name, default is not None) for name, default in defaults.items()))

    def _combined(self, operator: str, left: Value, right: Value, at: Location) -> Value:
        if operator == "++":
            joined = [*library.as_list(left, at), *library.as_list(right, at)]
            self.spend(len(joined))
            return joined
        if operator == "//":
            return merged(left, right, at)
        if operator == "+" and isinstance(left, Path) and isinstance(right, Text):
            return Path(posixpath.normpath(f"{left.path}{right.text}").lstrip("/"))
        if operator == "+" and isinstance(left, Text):
            return replace(left, text=(left.text + library.as_text(right))[:_LONGEST])
        plain = all(
            isinstance(side, Text | int | None) and HOLE not in getattr(side, "text", "") for side in (left, right)
        )
        if operator in ("==", "!=") and plain:
            return (left == right) == (operator == "==")
        if operator in ("&&", "||") and plain:
            return bool(left and right) if operator == "&&" else bool(left or right)
        return unknown(at, (left, right))


def _from(holder: Lazy, name: str, at: Location) -> Lazy:
    return Lazy(lambda: library.select(holder(), name, at))
