"""What a small file of settings holds, for the code that reads it."""

import posixpath
import re
from contextlib import suppress
from typing import Any

from reprolint.interpreter.literals import blamed, is_suspect
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.readers.documents import read_json, read_toml
from reprolint.readers.text import line_at
from reprolint.readers.tree import Tree
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.support.patterns import deferred

_MAY_MEAN_OTHERWISE = deferred(r"%|\$\{|\s[#;]")
_REFERENCE = deferred(r"%\((\w+)\)s|\$\{([\w :]+)\}")
_FILLED_IN = deferred(r"\$\{.*\}")
"""By OmegaConf and its like, or by the code that reads the file."""
_DEEPEST_REFERENCE, _LONGEST_REFERENCE = 3, 300
_SECTIONED = (".ini", ".cfg")
SETTINGS_SUFFIXES = (".yaml", ".yml", ".json", ".toml", *_SECTIONED)
_WHOLE_NUMBER = deferred(r"-?[0-9]{1,15}")
_LARGEST_SETTINGS = 50_000
_LONGEST_LIST = 2_000
_DEEPEST_SETTINGS = 8


@derived
def settings_in(project: Project, path: str) -> object:
    if path.endswith(".txt") and len(lines := project.text(path) or "") < _LONGEST_LIST:
        return [line for line in map(str.strip, lines.splitlines()) if line and line[0] != "#"] or None
    text = project.text(path) if path.endswith(SETTINGS_SUFFIXES) else None
    if text and len(text) < _LARGEST_SETTINGS:
        try:
            return _with_places(_parsed(path, text), path, text)
        except MalformedError as error:
            return error
        except UnreadableError:
            return None
    return None


def _parsed(path: str, text: str) -> object:
    if path.endswith(_SECTIONED):
        return _sections(text)
    from reprolint.readers.yaml_tree import read_yaml

    return _plain({".json": read_json, ".toml": read_toml}.get(posixpath.splitext(path)[1], read_yaml)(text), 0)


def _with_places(value: object, path: str, text: str) -> object:
    """A text that may be to blame for a path remembers its line, as one in code does."""
    if isinstance(value, dict):
        return {key: _with_places(entry, path, text) for key, entry in value.items()}
    if isinstance(value, list):
        return [_with_places(item, path, text) for item in value]
    if isinstance(value, str) and is_suspect(value):
        spelled = re.escape(value).replace("\\\\", r"\\{1,2}")
        if found := re.search(rf"(?m)^[^#;\n]*?({spelled})(?![\w/\\.-])", text):
            return blamed(value, Location(path, line_at(text, found.start(1))))
    return _FILLED_IN.sub(HOLE, value) if isinstance(value, str) else value


def _sections(text: str) -> object:
    """A value that may end in a comment is not known. One that refers to others may be changed through them."""
    import configparser

    parser = configparser.ConfigParser(interpolation=None)

    def value_of(section: str, written: str) -> object:
        def referred(found: re.Match[str]) -> str:
            other, _, key = (found[1] or found[2]).rpartition(":")
            return parser.get(other or section, key, fallback="%")[:_LONGEST_REFERENCE]

        value = written
        for _ in range(_DEEPEST_REFERENCE):
            value = _REFERENCE.sub(referred, value, 4)
        return HOLE if _MAY_MEAN_OTHERWISE.search(value) else value if value == written else (value, HOLE)

    with suppress(configparser.Error):
        parser.read_string(text)
        return {name: {key: value_of(name, each) for key, each in section.items()} for name, section in parser.items()}
    return None


def _plain(value: Any, depth: int) -> object:
    if isinstance(value, Tree):
        value = value.value
        words = {"true": True, "false": False, "null": None, "~": None}
        value = (
            words.get(value.lower(), int(value) if _WHOLE_NUMBER.fullmatch(value) else value)
            if isinstance(value, str)
            else value
        )
    if isinstance(value, dict):
        return {key: _plain(entry, depth + 1) for key, entry in value.items()} if depth < _DEEPEST_SETTINGS else {}
    return (
        [_plain(item, depth + 1) for item in value[:200] if depth < _DEEPEST_SETTINGS]
        if isinstance(value, list)
        else value
    )
