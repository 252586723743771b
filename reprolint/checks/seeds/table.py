"""What rules/libraries/randomness-LANGUAGE.yaml says of a language. docs/seeds.md describes the format."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from typing import Any

from msgspec import Struct, field

from reprolint.support.resources import RULES, library_table


class Entry(Struct, frozen=True):
    does: str
    package: str = ""
    """The package that must be loaded for the bare name to mean this function."""
    stream: str = ""
    streams: tuple[str, ...] = ()
    seed: tuple[int | str, ...] = ()
    fixed_default: bool = False
    or_nothing: bool = False
    generator_only: bool = False
    when: dict[str, list[Any]] = field(default_factory=dict)
    unless: dict[str, list[Any]] = field(default_factory=dict)
    later: bool = False
    mark: str = ""
    void_after: str = ""
    of: str = ""
    signs: tuple[int | str, ...] = ()
    remedy: str = ""
    partly: bool = False
    spreads: bool = False
    falls_back_on: str = ""


class Table:
    def __init__(self, written: dict[str, Any]) -> None:
        self.streams: dict[str, dict[str, str]] = written["streams"]
        self.shared_names: bool = written.get("shared-names", False)
        self.profile: str = written.get("profile", "")
        self.hooks: dict[str, str | None] = written.get("hooks", {})
        self.alphabets: list[str] = written.get("alphabets", [])
        self.plotting: list[str] = written.get("plotting", [])
        self.commands = tuple(written.get("commands", ()))
        self.attaches: dict[str, list[str]] = written.get("attaches", {})
        self.doubts: list[dict[str, list[str]]] = written.get("doubts", [])
        self.entries: dict[str, list[Entry]] = defaultdict(list)
        self.libraries: set[str] = set()
        for group in written["calls"]:
            fields = {
                key.replace("-", "_"): tuple(value) if isinstance(value, list) else value
                for key, value in group.items()
                if key != "names"
            }
            for prefixes, names in group["names"].items():
                for prefix in prefixes.split() or [""]:
                    self._add(prefix, names.split(), fields)

    def _add(self, prefix: str, names: list[str], fields: dict[str, Any]) -> None:
        entry = Entry(**fields)
        self.libraries.add(library_of(prefix))
        bare = Entry(**fields, package=prefix[:-2]) if prefix.endswith("::") else None
        for name in names:
            self.entries[prefix + name].append(entry)
            if bare:
                self.entries[name].append(bare)


def library_of(name: str) -> str:
    return name.partition("::" if "::" in name else ".")[0]


@cache
def table_for(language: str) -> Table | None:
    name = f"randomness-{language}.yaml"
    return Table(library_table(name)) if (RULES / "libraries" / name).is_file() else None
