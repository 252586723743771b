"""Pairs the findings of two audits, so that moved lines and renamed files bring nothing new."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache

from msgspec import Struct

from reprolint.auditing.single import Audit
from reprolint.model.results import Finding
from reprolint.project import Project
from reprolint.project.paths import folder_of, name_of

_ALIKE = 0.5
"""The share of lines that a renamed file keeps, as in git."""
_MOST_COMPARISONS = 250_000
_NAME = re.compile(r"[\w./+@~-]*\w")


class _Traits(Struct, frozen=True):
    """A finding in the terms of the later audit's file names."""

    rule: str
    subject: str
    path: str
    paths: frozenset[str]
    gist: str
    line: str

    @property
    def quoted(self) -> str:
        """The name of a file that is in the message, and ends a text in the line."""
        names = (name_of(word) for word in _NAME.findall(self.gist))
        return next((name for name in names if "." in name and any(name + end in self.line for end in "\"'\\")), "")


_LIKENESSES: tuple[Callable[[_Traits], Hashable], ...] = (
    lambda each: (each.subject, each.path, each.gist, each.line),
    lambda each: (each.subject, each.path, each.gist),
    # The line went to another file.
    lambda each: (each.subject, each.gist, each.line) if each.line else None,
    # The message names the subject, or else it differs only in a count.
    lambda each: (each.path, each.subject or re.sub(r"\d[\d,]*|s\b", "", each.gist)),
    # The path went into another statement.
    lambda each: each.gist if each.quoted else None,
)
"""Closest first. None is like nothing."""


def _in_another_folder(each: _Traits) -> Hashable:
    """A file that was never there moves with its folder too."""
    return (each.path, each.quoted) if each.quoted else None


def unmatched(
    before: Sequence[Finding], after: Sequence[Finding], earlier: Project, later: Project, moved: Mapping[str, str]
) -> tuple[list[Finding], list[Finding]]:
    """The findings that are gone, and those that are new. One that has become an error is new."""
    old, new = _traits(before, earlier, moved), _traits(after, later, {})
    pairs: dict[int, int] = {}
    has_moved_folders = any(folder_of(was) != folder_of(now) for was, now in moved.items())
    for likeness in (*_LIKENESSES, _in_another_folder) if has_moved_folders else _LIKENESSES:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for number in sorted(set(range(len(old))) - set(pairs.values())):
            if (key := likeness(old[number])) is not None:
                waiting[old[number].rule, key].append(number)
        for number, each in enumerate(new):
            if number not in pairs and (queue := waiting.get((each.rule, likeness(each)))):
                pairs[number] = queue.popleft()
    _pair_by_repeats(old, new, pairs)
    lasting = set(pairs.values())
    return [finding for number, finding in enumerate(before) if number not in lasting], [
        finding
        for number, finding in enumerate(after)
        if number not in pairs or finding.severity == "error" != before[pairs[number]].severity
    ]


def _pair_by_repeats(old: list[_Traits], new: list[_Traits], pairs: dict[int, int]) -> None:
    """A fault in several files is placed in the first of them, which a change can make another."""
    left: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for number in sorted(set(range(len(old))) - set(pairs.values())):
        left[old[number].rule, old[number].subject or old[number].gist].append(number)
    for number, each in enumerate(new):
        rivals = left[each.rule, each.subject or each.gist] if number not in pairs else []
        if (match := next((rival for rival in rivals if old[rival].paths & each.paths), None)) is not None:
            rivals.remove(match)
            pairs[number] = match


def _traits(findings: Sequence[Finding], project: Project, moved: Mapping[str, str]) -> list[_Traits]:
    lines = cache(lambda path: (project.text(path) or "").split("\n"))
    names = {name_of(old): name_of(new) for old, new in moved.items()} | dict(moved)

    def renamed(text: str) -> str:
        return names.get(text) or _NAME.sub(lambda word: names.get(word[0], word[0]), text)

    traits = []
    for finding in findings:
        place = finding.location
        line = "".join(lines(place.path)[place.line - 1 : place.line]).strip() if place and place.line else ""
        paths = [moved.get(each.path, each.path) for each in (place, *finding.repeats) if each] or [""]
        traits.append(
            _Traits(finding.rule, renamed(finding.subject), paths[0], frozenset(paths), renamed(finding.gist), line)
        )
    return traits


def renames(before: Audit, after: Audit) -> dict[str, str]:
    """The new path of each file that moved. Edited files are followed only if the earlier audit rested on them."""
    was, now = before.project.snapshot.entries, after.project.snapshot.entries
    gone, come = [path for path in was if path not in now], [path for path in now if path not in was]
    by_blob = defaultdict(list)
    for path in come:
        by_blob[now[path].blob].append(path)
    moved = {}
    for path in gone:
        if was[path].blob and (same := by_blob[was[path].blob]):
            moved[path] = next((each for each in same if name_of(each) == name_of(path)), same[0])
            same.remove(moved[path])
    taken = set(moved.values())
    old = _line_sets(before, [path for path in gone if path not in moved])
    new = _line_sets(after, [path for path in come if path not in taken]) if old else {}
    everything = len(old) * len(new) <= _MOST_COMPARISONS
    scores = [
        (len(lines & others) / max(len(lines), len(others)), path, other)
        for path, lines in old.items()
        for other, others in new.items()
        if everything or name_of(path) == name_of(other)
    ]
    for score, path, other in sorted(scores, reverse=True):
        if score >= _ALIKE and path not in moved and other not in taken:
            moved[path] = other
            taken.add(other)
    return moved


def _line_sets(audit: Audit, paths: list[str]) -> dict[str, set[str]]:
    known = audit.project.consulted | {finding.location.path for finding in audit.report.findings if finding.location}
    texts = {path: audit.project.text(path) or "" for path in paths if path in known}
    return {path: lines for path, text in texts.items() if (lines := set(map(str.strip, text.split("\n"))) - {""})}
