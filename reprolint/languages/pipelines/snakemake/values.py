"""Works out the expressions of a Snakefile as far as they name files. What cannot be known is HOLE."""

import ast
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

import yaml

from reprolint.facts.pipelines import WILDCARD
from reprolint.model.holes import HOLE
from reprolint.readers.tree import Tree

MOST_ITEMS = 500
_LONGEST = 20_000
_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_TYPED = re.compile(r"(?i)[-+]?\.?\d[\d_.e+-]{0,30}|true|false|yes|no|on|off")
_AS_IN_PYTHON = re.compile(r"(0|[1-9]\d*)(\.\d{0,3}[1-9])?")
"""Most numbers, which need not be loaded one by one."""
_UNCHANGED = re.compile(
    "temp|temporary|protected|directory|ancient|report|touch|pipe|ensure|local|str|Path|list|sorted|tuple|normpath|storage|http"
)


class Named(list[Any]):
    """A directive's arguments, of which some have names."""

    def __init__(self, values: list[Any], names: Mapping[str, Any]) -> None:
        super().__init__(values)
        self.names = names


def plain(tree: Tree) -> Any:
    if isinstance(tree.value, dict):
        return {key: plain(item) for key, item in tree.items()}
    if isinstance(tree.value, list):
        return list(map(plain, tree))
    return tree.value if tree.value is None or tree.is_quoted or tree.tag else _as_python_writes(tree.value)


def given_setting(word: str) -> str:
    """On the command line only numbers are converted."""
    for kind in (int, float):
        with suppress(ValueError):
            return str(kind(word))
    return word


def _as_python_writes(setting: str) -> str:
    """A value of YAML in a path: `0.10` is `0.1`, and `yes` is `True`."""
    if _AS_IN_PYTHON.fullmatch(setting) or not _TYPED.fullmatch(setting):
        return setting
    try:
        return str(yaml.safe_load(setting))
    except ValueError:
        return setting


def leaves(value: Any) -> list[str]:
    def walk(item: Any) -> Iterator[Any]:
        yield None if isinstance(item, list | dict) else item
        for each in item if isinstance(item, list | dict) else ():
            yield from walk(each)

    found = list(islice(walk(value), MOST_ITEMS + 1))
    return [str(item) for item in found if item is not None] + [HOLE] * (len(found) > MOST_ITEMS)


def text_of(value: Any) -> str:
    return HOLE if isinstance(value, list | dict) or len(str(value)) > _LONGEST else str(value)


def member(value: Any, key: Any) -> Any:
    names = value.names if isinstance(value, Named) else value if isinstance(value, dict) else {}
    if isinstance(value, list) and re.fullmatch(r"-?[0-9]{1,4}", str(key)) and HOLE not in value:
        return value[int(key)] if -len(value) <= int(key) < len(value) else HOLE
    return names.get(text_of(key), HOLE)


def formatted(template: str, field: Callable[[str], str]) -> str:
    return _FIELD.sub(lambda match: match[0][0] if match[1] is None else field(match[1]), template)


def evaluate(node: ast.AST | None, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Constant():
            return node.value
        case ast.Name():
            return names.get(node.id, HOLE)
        case ast.List() | ast.Tuple() | ast.Set():
            return [item for element in node.elts for item in _spread(element, names)]
        case ast.Dict():
            return {
                text_of(evaluate(key, names)): evaluate(item, names)
                for key, item in zip(node.keys, node.values, strict=True)
            }
        case ast.JoinedStr():
            return text_of("".join(text_of(evaluate(part, names)) for part in node.values))
        case ast.FormattedValue(format_spec=None):
            return evaluate(node.value, names)
        case ast.Attribute():
            return member(evaluate(node.value, names), node.attr)
        case ast.Subscript():
            return member(evaluate(node.value, names), evaluate(node.slice, names))
    return _computed(node, names)


def absent_keys(node: ast.AST, names: Mapping[str, Any]) -> Iterator[ast.Subscript]:
    """Where it is sure to look up a setting that `config` does not hold."""
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, str):
        owner = evaluate(node.value, names) if ast.unparse(node.value).partition("[")[0] == "config" else None
        if isinstance(owner, dict) and isinstance(node.ctx, ast.Load) and not {node.slice.value, HOLE} & owner.keys():
            yield node
    if not isinstance(node, ast.Lambda | ast.IfExp | ast.BoolOp | ast.FunctionDef | ast.ClassDef | ast.With):
        for child in [node.generators[0].iter] if hasattr(node, "generators") else ast.iter_child_nodes(node):
            yield from absent_keys(child, names)


def _computed(node: ast.AST | None, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.BinOp(op=ast.Add() | ast.Div()):
            left, right = evaluate(node.left, names), evaluate(node.right, names)
            if isinstance(left, list) or isinstance(right, list):
                return leaves([left, right])
            is_text = isinstance(left, str) and isinstance(right, str)
            return text_of(f"{left}{'/' * isinstance(node.op, ast.Div)}{right}") if is_text else HOLE
        case ast.ListComp(generators=[ast.comprehension(target=ast.Name(id=name), ifs=[]) as loop]):
            # Loops within loops multiply.
            items = [HOLE] if " loop" in names else leaves(evaluate(loop.iter, names))
            return [evaluate(node.elt, {**names, name: item, " loop": True}) for item in items]
        case ast.Lambda():
            return evaluate(node.body, {**names, **{each.arg: HOLE for each in node.args.args}})
        case ast.Call():
            return _called(node, names)
    return HOLE


def _spread(node: ast.expr, names: Mapping[str, Any]) -> list[Any]:
    return leaves(evaluate(node.value, names)) if isinstance(node, ast.Starred) else [evaluate(node, names)]


def arguments_of(call: ast.Call, names: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    positional = [item for argument in call.args for item in _spread(argument, names)]
    return positional, {each.arg or "**": evaluate(each.value, names) for each in call.keywords}


def _called(call: ast.Call, names: Mapping[str, Any]) -> Any:
    function = call.func
    name = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")
    owner = evaluate(function.value, names) if isinstance(function, ast.Attribute) else HOLE
    values, keywords = arguments_of(call, names)
    match name, *values:
        case "expand", patterns, *_:
            return _expanded(leaves(patterns), keywords, len(values) > 1)
        case "multiext", str(stem), *endings:
            return [stem + text_of(ending) for ending in endings]
        case "get", key, *default if isinstance(owner, dict):
            return owner.get(text_of(key), default[0] if default and HOLE not in owner else HOLE)
        case ("keys",) if isinstance(owner, dict):
            return list(owner)
        case "format", *_ if isinstance(owner, str):
            given = iter(values)
            return text_of(formatted(owner, lambda key: text_of(member(keywords, key) if key else next(given, HOLE))))
        case "join", _, *_ if ast.unparse(function) in ("os.path.join", "path.join", "join"):
            return text_of(posixpath.join(*map(text_of, values)))
        case (("source_path" | "srcdir"), str(path)):
            return f"{member(names['workflow'], 'current_basedir')}/{path}"
        case "Path", _, _, *_:
            return text_of(posixpath.join(*map(text_of, values)))
        case _, first, *_ if _UNCHANGED.fullmatch(name):
            return first
    return names.get(f"{name}()", HOLE) if isinstance(function, ast.Name) else HOLE


def _expanded(patterns: list[str], keywords: dict[str, Any], is_zipped: bool) -> list[str]:
    keeps = keywords.pop("allow_missing", False)
    axes = [leaves(value) for value in keywords.values()]
    found = []
    for values in islice(zip(*axes, strict=False) if is_zipped else product(*axes), MOST_ITEMS + 1):
        given = dict(zip(keywords, values, strict=True))

        def field(key: str, given: Mapping[str, str] = given) -> str:
            return given.get(key, f"{{{key}}}" if keeps and WILDCARD.fullmatch(f"{{{key}}}") else HOLE)

        found += [text_of(formatted(pattern, field)) for pattern in patterns]
    return leaves(found)
