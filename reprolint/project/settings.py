"""Finds and checks the audited repository's settings. schemas/settings.schema.json says the same to editors."""

import re
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from reprolint.model.location import Location
from reprolint.model.rules import why_not_waivable
from reprolint.model.settings import Settings
from reprolint.model.terms import RUNGS
from reprolint.model.wording import did_you_mean, listed
from reprolint.project import Project
from reprolint.readers.documents import read_toml
from reprolint.readers.text import line_at
from reprolint.support.errors import MalformedError, UnreadableError, UsageError
from reprolint.support.patterns import deferred

OWN_FILE = ".reprolint.toml"
_PYPROJECT = "pyproject.toml"
_KEYS = ("version", "min-level", "exclude", "ignore", "environment", "command", "outputs", "require-preflight")
_MOST_WILDCARDS = 8
_SPELLING = ' Text goes in straight quotes, as in min-level = "L1", and a path is written with /.'
_SECTION = deferred(r"^[ \t]*+\[?[ \t]*tool\s*\.\s*reprolint\b|^[ \t]*reprolint\s*(\.|=\s*\{)", re.MULTILINE)


def find_settings(project: Project) -> Settings:
    """From .reprolint.toml, or else from [tool.reprolint] in pyproject.toml."""
    for path in (OWN_FILE, _PYPROJECT):
        text = project.text(path)
        if text is None and path == OWN_FILE and project.exists(path):
            raise UsageError(f"{path} cannot be read; it must be a plain text file, not a link.")
        if text is not None and (path == OWN_FILE or _SECTION.search(text)):
            settings = _SettingsFile(path, text).settings()
            return replace(settings, shadowed=_in_pyproject(project)) if path == OWN_FILE else settings
    return Settings()


def _in_pyproject(project: Project) -> Location | None:
    """Where it has settings, usable or not. The pattern alone would also take a dependency on reprolint."""
    text = project.text(_PYPROJECT) or ""
    with suppress(UsageError):
        if _SECTION.search(text) and (file := _SettingsFile(_PYPROJECT, text)).table:
            return file.source
    return None


class _SettingsFile:
    def __init__(self, path: str, text: str) -> None:
        self._path, self._text = path, text
        section = _SECTION.search(text)
        self._start = section.end() if section else 0
        self.source = Location(path, line_at(text, self._start))
        try:
            document = read_toml(text)
        except MalformedError as error:
            raise UsageError(f"{Location(path, error.line)} {error.message}.{_SPELLING}") from None
        except UnreadableError as error:
            raise UsageError(f"{path} {error}.") from None
        tool = document.get("tool")
        nested = tool.get("reprolint") if isinstance(tool, dict) else None
        # People paste the pyproject.toml form into .reprolint.toml.
        pasted = nested is not None and len(document) == 1
        table = document if path == OWN_FILE and not pasted else nested or {}
        if not isinstance(table, dict):
            raise UsageError(f"{path}: [tool.reprolint] must be a table of settings.")
        self.table: dict[str, Any] = table

    def settings(self) -> Settings:
        for key in self.table:
            if key not in _KEYS:
                raise self._fault(key, f"is not a setting{did_you_mean(key, _KEYS) or f'; they are {listed(_KEYS)}.'}")
        if self.table.get("version", 1) != 1:
            raise self._fault("version", "must be 1; a higher one needs a newer reprolint.")
        return Settings(
            source=self.source,
            min_level=self._min_level(),
            exclude=self._exclude(),
            ignore=self._ignore(),
            environment=self._word("environment"),
            command=self._word("command"),
            outputs=self._words("outputs"),
            require_preflight=self._switch("require-preflight"),
        )

    def _min_level(self) -> str | None:
        level = self._word("min-level")
        if level is not None and level.upper() not in RUNGS:
            raise self._fault("min-level", f'is "{level}"; it must be "L0", "L1", "L2" or "L3".')
        return level and level.upper()

    def _exclude(self) -> tuple[str, ...]:
        patterns = tuple(re.sub(r"^\./", "/", pattern.replace("\\", "/")) for pattern in self._words("exclude"))
        if any(len(re.findall(r"\*+", pattern)) > _MOST_WILDCARDS for pattern in patterns):
            raise self._fault("exclude", f"holds a pattern with more than the limit of {_MOST_WILDCARDS} wildcards.")
        if patterns:
            from pathspec import GitIgnoreSpec

            try:
                GitIgnoreSpec.from_lines(patterns)
            except (ValueError, re.error) as error:
                raise self._fault("exclude", f"holds a pattern that .gitignore would not accept ({error}).") from None
        return patterns

    def _ignore(self) -> tuple[str, ...]:
        rules = self._words("ignore")
        for rule in rules:
            if fault := why_not_waivable(rule):
                raise self._fault("ignore", fault if fault.endswith("?") else f"{fault}.")
        return rules

    def _switch(self, key: str) -> bool:
        value = self.table.get(key, False)
        if not isinstance(value, bool):
            raise self._fault(key, "must be true or false, with no quotes.")
        return value

    def _word(self, key: str) -> str | None:
        value = self.table.get(key)
        if value is not None and not (isinstance(value, str) and value.strip()):
            raise self._fault(key, "must be text in quotes.")
        return value and value.strip()

    def _words(self, key: str) -> tuple[str, ...]:
        values = self.table.get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise self._fault(key, f'must be a list of texts, such as {key} = ["one", "two"].')
        return tuple(values)

    def _fault(self, key: str, complaint: str) -> UsageError:
        found = re.compile(rf"\b{re.escape(key)}\b\W*=").search(self._text, self._start)
        return UsageError(f"{Location(self._path, found and line_at(self._text, found.start()))}: `{key}` {complaint}")
