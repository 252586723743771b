"""Reads nextflow.config: parameters, profiles, and what is set for all or some processes."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

from msgspec import Struct

from reprolint.facts.ci import Caveat
from reprolint.languages.pipelines import MOST_FILES, Source
from reprolint.languages.pipelines.nextflow.syntax import Statement, Token, parse, unquoted, values_of
from reprolint.languages.pipelines.places import located
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.support.errors import MalformedError

_USED = re.compile(
    r"params\..+|\w+\.enabled|docker\.registry|process\.(container|conda|errorStrategy|publishDir|storeDir|ext\.when)"
)


class Setting(Struct, frozen=True):
    key: str
    """Dotted: `process.container`, `params.outdir`."""
    tokens: list[Token]
    path: str
    profile: str = ""
    selector: tuple[str, str] | None = None
    """(`withName` or `withLabel`, its pattern)."""


class Settings:
    def __init__(self, source: Source, names: Mapping[str, str]) -> None:
        self._source, self._names = source, names
        self._reads = 0
        self.all: list[Setting] = []
        self.gaps: list[Caveat] = []

    @property
    def profiles(self) -> list[str]:
        """Those that may give a process another image or other packages."""
        telling = (each for each in self.all if re.search("container|image|conda$", each.key, re.IGNORECASE))
        return list(dict.fromkeys(setting.profile for setting in telling if setting.profile))

    def read(self, path: str, within: Setting | None = None, chain: tuple[str, ...] = ()) -> None:
        self._reads += 1
        if path in chain or self._reads > MOST_FILES:
            return
        try:
            statements = parse(self._source.text(path) or "")
        except MalformedError as error:
            self.gaps.append(Caveat(f"{path} {error.message}", Location(path, error.line)))
            return
        self._block(statements, within or Setting("", [], path), (*chain, path))

    def _block(self, statements: Sequence[Statement], outer: Setting, chain: tuple[str, ...]) -> None:
        path = chain[-1]
        for statement in statements:
            first, *rest = statement.words
            key = f"{outer.key}.{unquoted(statement.tokens[0])}".lstrip(".")
            if first == "includeConfig":
                for written, _ in values_of(statement.tokens[1:], self._names):
                    self.read(located(posixpath.dirname(path), written), outer, chain)
            elif rest[:1] == ["="]:
                if _USED.fullmatch(key):
                    self.all.append(Setting(key, statement.everything[2:], path, outer.profile, outer.selector))
            elif first in ("withName", "withLabel"):
                selector = first, "".join(map(unquoted, statement.tokens[2:]))
                self._block(statement.body, Setting(outer.key, [], path, outer.profile, selector), chain)
            elif outer.key == "profiles":
                self._block(statement.body, Setting("", [], path, unquoted(statement.tokens[0])), chain)
            elif not rest and first != "try":
                self._block(statement.body, Setting(key, [], path, outer.profile, outer.selector), chain)
            else:
                self._block(statement.body, outer, chain)

    def under(self, profiles: Collection[str]) -> list[Setting]:
        return [each for each in self.all if not each.profile] + [each for each in self.all if each.profile in profiles]


def for_process(settings: Sequence[Setting], names: Collection[str], labels: Collection[str]) -> Iterator[Setting]:
    """Those under a selector that fits, the weakest first."""
    for kind, own in (("withLabel", labels), ("withName", names)):
        yield from (
            each for each in settings if each.selector and each.selector[0] == kind and _fits(each.selector[1], own)
        )


def _fits(pattern: str, names: Collection[str]) -> bool:
    """Selectors are regular expressions, in practice alternatives of names with `.*`. A workflow's name is left out."""
    options = (option.rpartition(":")[2] for option in re.sub(r"[()^$!]", "", pattern).split("|"))
    globs = [re.sub(r"\.[*+]", "*", option).replace(HOLE, "*") for option in options]
    return pattern.startswith("!") != any(fnmatchcase(name, glob) for glob in globs for name in names)
