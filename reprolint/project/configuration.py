"""A settings file that code loads, as a value whose entries can be followed."""

from contextlib import suppress
from typing import Any

from reprolint.facts.code import Computed, Constant, Items, Value
from reprolint.project import Project, derived
from reprolint.project.paths import join, parents
from reprolint.readers.documents import read_json, read_toml
from reprolint.readers.tree import Tree
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.support.patterns import deferred

LOADS_SETTINGS = deferred(
    r"(yaml\.(safe_|full_)?load|json\.load|toml(lib|i)?\.load|OmegaConf\.load|read_yaml|yaml\.load_file|read_json"
    r"|fromJSON|config::get)$"
)
_MOST_CHARACTERS = 50_000


def settings_in(project: Project, loader: str, written: str) -> Value | None:
    """`written` is a path in the file `loader`."""
    path = next((path for folder in parents(loader) if (path := join(folder, written)) and project.exists(path)), None)
    return _settings(project, path) if path else None


@derived
def _settings(project: Project, path: str) -> Value | None:
    text = project.text(path) if path.endswith((".yaml", ".yml", ".json", ".toml")) else None
    if text and len(text) < _MOST_CHARACTERS:
        from reprolint.readers.yaml_tree import read_yaml

        with suppress(MalformedError, UnreadableError):
            return _value({"json": read_json, "toml": read_toml}.get(path[-4:], read_yaml)(text), 0)
    return None


def _value(plain: Any, depth: int) -> Value:
    plain = plain.value if isinstance(plain, Tree) else plain
    if depth > 6:
        return Computed()
    if isinstance(plain, dict):
        pairs = ((Constant(key), _value(entry, depth + 1)) for key, entry in plain.items())
        return Computed(tuple(value for pair in pairs for value in pair), "dict")
    if isinstance(plain, list):
        return Items(tuple(_value(item, depth + 1) for item in plain))
    return Constant(None if plain is None else str(plain))
