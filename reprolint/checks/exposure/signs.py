"""Which of the signs in rules/libraries/exposures.yaml a call, name or text is."""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from msgspec import Struct

from reprolint.facts.code import Call
from reprolint.support.resources import library_table


def table() -> dict[str, Any]:
    known: dict[str, Any] = library_table("exposures.yaml")
    return known


@cache
def sign_of_variable() -> dict[str, str]:
    return {name: sign for sign, names in table()["variables"].items() for name in names.split()}


class _Entry(Struct, frozen=True):
    sign: str
    conditions: tuple[str, ...]

    def holds_for(self, call: Call) -> bool:
        return all(_is_given(call, word.lstrip("!")) != word.startswith("!") for word in self.conditions)


def _is_given(call: Call, word: str) -> bool:
    return (call.argument(int(word)) if word.isdecimal() else call.argument(None, word)) is not None


class Signs:
    """The signs of one language."""

    def __init__(self, language: str) -> None:
        described = {"not-a-path": {"calls": table()["not-paths"]}, **table().get(language, {})}
        self._calls: dict[str, list[_Entry]] = defaultdict(list)
        self._entries_of: dict[str, list[_Entry]] = {}
        for sign, ways in described.items():
            for word in ways.get("calls", "").split():
                name, _, conditions = word.rstrip(")").partition("(")
                self._calls[name].append(_Entry(sign, tuple(filter(None, conditions.split(",")))))
        self.imports, self.targets, self.operators = (
            {name: sign for sign, ways in described.items() for name in ways.get(way, "").split()}
            for way in ("imports", "targets", "operators")
        )
        patterns = {sign: ways["texts"] for sign, ways in described.items() if "texts" in ways}
        patterns |= {"machine-path": table()["machine-paths"], "host-path": table()["host-paths"]}
        self._text_signs = tuple(patterns)
        groups = (f"(?P<_{index}>{pattern})" for index, pattern in enumerate(patterns.values()))
        self._texts = re.compile("|".join(groups), re.VERBOSE)
        self._has_methods = language == "python"

    def of_call(self, call: Call) -> list[str]:
        entries = self._entries_of.get(call.function)
        if entries is None:
            entries = self._entries_of[call.function] = self._look_up(call.function)
        return [entry.sign for entry in entries if entry.holds_for(call)] if entries else []

    def of_text(self, text: str) -> str | None:
        found = self._texts.fullmatch(text)
        return self._text_signs[int(found.lastgroup[1:])] if found and found.lastgroup else None

    def _look_up(self, function: str) -> list[_Entry]:
        parts = function.split(".")
        names = [function.rpartition("::")[2], *(".".join(parts[:end]) + ".*" for end in range(1, len(parts)))]
        if self._has_methods and len(parts) > 1:
            names.append(f".{parts[-1]}")
        return [entry for name in names for entry in self._calls.get(name, ())]


@cache
def signs_of(language: str) -> Signs:
    return Signs(language)
