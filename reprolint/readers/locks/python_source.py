"""Manifests that are Python source: setup.py, and the header of a script (PEP 723). Neither is run."""

import ast
import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.facts.locks import Entry, Manifest
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_toml, string
from reprolint.readers.locks.pep508 import requirement
from reprolint.readers.locks.values import TomlLines
from reprolint.readers.python_lines import parse_strictly
from reprolint.readers.text import decode, line_at
from reprolint.support.errors import MalformedError
from reprolint.support.patterns import deferred

_HEADER = deferred(r"^# /// script[ \t]*\n((?:#(?: .*)?\n)+?)# ///[ \t]*$", re.MULTILINE)


def read_script(path: str, data: bytes) -> Manifest | None:
    text = decode(data)
    if not (header := _HEADER.search(text)):
        return None
    toml = "\n" * line_at(text, header.start()) + re.sub(r"(?m)^# ?", "", header[1])
    try:
        wanted = filter(None, map(string, items(read_toml(toml).get("dependencies"))))
    except MalformedError as error:
        raise MalformedError(f"has a script header that {error.message}", error.line) from None
    lines = TomlLines(toml)
    entries = (requirement(each, Location(path, lines.of("", "dependencies", each))) for each in wanted)
    return Manifest(Location(path), "python", entries=tuple(filter(None, entries)), tool="uv script")


def read_setup(path: str, data: bytes) -> Manifest | None:
    """What is worked out as it runs is left out, so nothing is asked of a lock that the file does not plainly ask."""
    try:
        module, _ = parse_strictly(decode(data))
    except (SyntaxError, ValueError, MemoryError):
        return None
    calls = (each for each in ast.walk(module) if isinstance(each, ast.Call))
    call = next((each for each in calls if "setup" in (getattr(each.func, key, "") for key in ("id", "attr"))), None)
    if call is None:
        return None
    values = _set_once(module)
    given = {each.arg: each.value for each in call.keywords}
    name = next((text for text, _ in _strings(given.get("name"), values)), None)
    entries = [
        *_entries(path, given.get("install_requires"), values),
        *(replace(each, optional=True) for each in _entries(path, given.get("extras_require"), values)),
    ]
    return Manifest(Location(path), "python", name, tuple(entries)) if name or entries else None


def _set_once(module: ast.Module) -> dict[str, ast.expr]:
    stored = [each.id for each in ast.walk(module) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]
    return {
        target.id: statement.value
        for statement in module.body
        if isinstance(statement, ast.Assign)
        for target in statement.targets
        if isinstance(target, ast.Name) and stored.count(target.id) == 1
    }


def _strings(node: ast.expr | None, values: dict[str, ast.expr]) -> Iterator[tuple[str, int]]:
    parts: list[ast.expr] = []
    match node:
        case ast.Constant(value=str(text)):
            yield from ((line, node.lineno + offset) for offset, line in enumerate(text.split("\n")))
        case ast.Name(id=name) if name in values:
            # Each name is used up, which ends any loop.
            parts = [values.pop(name)]
        case ast.List(elts=parts) | ast.Tuple(elts=parts) | ast.Set(elts=parts) | ast.Dict(values=parts):
            pass
        case ast.BinOp(op=ast.Add()) if not isinstance(node.left, ast.Constant) and not isinstance(
            node.right, ast.Constant
        ):
            parts = [node.left, node.right]
    for part in parts:
        yield from _strings(part, values)


def _entries(path: str, node: ast.expr | None, values: dict[str, ast.expr]) -> Iterator[Entry]:
    return filter(None, (requirement(text, Location(path, line)) for text, line in _strings(node, values)))
