"""Many sightings of a package, merged into its line of the table."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from reprolint.tables.spelling import Release, release_of
from scripts.distillation.sighting import Sighting

_FINAL_VERSION = re.compile(r"(\d+(?:[.-]\d+)*)(?:\.post\d+)?(?:\+.*)?")


@dataclass
class _Version:
    always: set[str] = field(default_factory=set)
    # What no lock has spoken against; None until a lock lists any dependency.
    unopposed: set[str] | None = None

    def add(self, sighting: Sighting, lists_any: bool) -> None:
        # An empty list is as often metadata that the tool could not read, so it yields to any other.
        if lists_any:
            allowed = sighting.always | sighting.undecided
            self.unopposed = allowed if self.unopposed is None else self.unopposed & allowed
            self.always |= sighting.always

    def verdict(self, name: str) -> bool | None:
        if self.unopposed is None:
            return None
        if name not in self.unopposed:
            return False
        return True if name in self.always else None


class Table:
    def __init__(self) -> None:
        self._versions: dict[str, dict[Release, _Version]] = defaultdict(lambda: defaultdict(_Version))
        self._seen: dict[str, set[str]] = defaultdict(set)

    def __len__(self) -> int:
        return len(self._versions)

    def add(self, sighting: Sighting) -> None:
        final = _FINAL_VERSION.fullmatch(sighting.version)
        release = release_of(final[1]) if final else None
        if release is not None:
            self._versions[sighting.name][release].add(sighting, bool(sighting.always or sighting.undecided))
            self._seen[sighting.name] |= sighting.always | sighting.sometimes | sighting.undecided

    def to_json(self) -> str:
        lines = (
            f"{json.dumps(name)}:{json.dumps(self._line(name), separators=(',', ':'))}"
            for name in sorted(self._versions)
        )
        return '{"schema_version":1,"packages":{\n' + ",\n".join(lines) + "\n}}\n"

    def _line(self, name: str) -> list[object]:
        releases = _without_blanks(self._versions[name])
        needs = _needs([self._versions[name][release] for release in releases], name)
        sometimes = self._seen[name].difference({name}, *needs)
        line: list[object] = [" ".join(sorted(sometimes))]
        for needed, group in groupby(zip(releases, needs, strict=True), key=lambda pair: pair[1]):
            span = [".".join(map(str, release)) for release, _ in group]
            line.append([span[0], span[-1], " ".join(sorted(needed))])
        return line


def _without_blanks(versions: dict[Release, _Version]) -> list[Release]:
    """The versions in order, less any that lists nothing between two that do: its metadata was probably unread."""
    listed = [release for release, version in versions.items() if version.always]
    first, last = min(listed, default=()), max(listed, default=())
    return sorted(
        release for release, version in versions.items() if version.unopposed is not None or not first < release < last
    )


def _needs(versions: list[_Version], own_name: str) -> list[set[str]]:
    """What each version needs. Where no lock could tell, the nearest versions on both sides decide."""
    needs: list[set[str]] = [set() for _ in versions]
    for name in set().union(*(version.always for version in versions)) - {own_name}:
        verdicts = [version.verdict(name) for version in versions]
        for index, verdict in enumerate(verdicts):
            if verdict is None:
                verdict = _nearest(verdicts[index::-1]) and _nearest(verdicts[index:])
            if verdict:
                needs[index].add(name)
    return needs


def _nearest(verdicts: list[bool | None]) -> bool:
    return next((verdict for verdict in verdicts if verdict is not None), False)
