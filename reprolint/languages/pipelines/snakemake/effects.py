"""What a Snakefile's own Python does beside giving names values."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import Any

from reprolint.languages.pipelines.snakemake.values import evaluate, leaves, text_of
from reprolint.support.resources import library_table

_WRITING_MODE = re.compile(r"'[wax][bt+]*'")
_MKDIR = re.compile(r"\s*mkdir(?: -p)?((?: +[^\s;&|<>$`'\"{-][^\s;&|<>$`'\"{]*)+)\s*")


def kind_of(call: ast.Call) -> str | None:
    name = ast.unparse(call.func)
    kinds = library_table("pipelines.yaml")["snakemake"]["calls"]
    return next((kind for kind, pattern in kinds.items() if re.fullmatch(pattern, name, re.VERBOSE)), None)


def folders_made(call: ast.Call, names: Mapping[str, Any]) -> list[str]:
    first = call.args[0] if call.args else None
    match kind_of(call):
        case "makes-folder":
            return leaves(evaluate(first, names))
        case "makes-itself" if isinstance(call.func, ast.Attribute):
            return leaves(evaluate(call.func.value, names))
        case "starts-a-command" if found := _MKDIR.fullmatch(text_of(evaluate(first, names))):
            return found[1].split()
    return []


def may_write(node: ast.stmt) -> bool:
    """Of a statement that is no bare call, and without its body."""
    if isinstance(node, ast.With):
        return any(_WRITING_MODE.search(ast.unparse(item)) for item in node.items)
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call)) if isinstance(node, ast.Assign) else ()
    return any(kind_of(call) == "starts-a-command" for call in calls)


def names_bound(module: ast.Module) -> Iterator[str]:
    """In any scope. `*` where it may bind names that it does not spell out."""
    for node in ast.walk(module):
        if isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Name | ast.Attribute) and _name(node) in ("globals", "locals", "vars", "exec"):
            yield "*"


def _name(node: ast.Name | ast.Attribute) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr
