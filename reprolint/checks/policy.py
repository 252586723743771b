"""A policy's own rules: files that must or must not be there, and calls and packages that are forbidden."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import filterfalse

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.checks.packages.installs import installed_by
from reprolint.checks.packages.uses import loaded_by
from reprolint.facts.code import Program
from reprolint.languages import calls_in
from reprolint.model.location import Location
from reprolint.model.policy import Demand, Policy
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.readers.text import decode
from reprolint.snapshot.names import LITTER
from reprolint.support.errors import UnreadableError
from reprolint.support.patterns import glob_expression
from reprolint.tables.spelling import folded

_BUILT_IN = {"python": "builtins.", "julia": "Base."}


def check_policy(project: Project, policy: Policy) -> Iterator[Finding]:
    for demand in policy.demands:
        yield from (replace(finding, own_rule=demand.rule) for finding in _TESTS[demand.test](project, demand))


def _required_file(project: Project, demand: Demand) -> Iterator[Finding]:
    top = _wrapping_folder(project)
    paths = [path for start in dict.fromkeys(("", top)) for path in _matching(project, demand.patterns, below=start)]
    paths = list(filterfalse(LITTER.search, paths))
    if any(project.is_committed(path) and _has_contents(project, path) for path in paths):
        return
    if paths:
        fault = "is empty or cannot be read" if project.is_committed(paths[0]) else "is not committed"
        yield Finding(demand.rule.id, f"the file {fault}", Location(paths[0]))
    else:
        yield Finding(demand.rule.id, f"no file matches {listed(demand.patterns, conjunction='or')}")


def _wrapping_folder(project: Project) -> str:
    """With its `/`, the one folder in which a package lies after it was packed or unpacked. Else empty."""
    entries = project.snapshot.entries
    archives = {entry.archive for entry in entries.values()}
    paths = [path for path in entries if not (path.startswith(".") or path in archives or LITTER.search(path))]
    top = paths[0].partition("/")[0] if paths else ""
    if top in archives and len(inner := {path.split("/")[1] for path in paths if path.startswith(f"{top}/")}) == 1:
        below = f"{top}/{inner.pop()}"
        top = top if below in entries else below
    return f"{top}/" if all(path.startswith(f"{top}/") for path in paths) else ""


def _forbidden_file(project: Project, demand: Demand) -> Iterator[Finding]:
    for path in _matching(project, demand.patterns, anywhere=True):
        yield Finding(demand.rule.id, "the policy does not allow this file", Location(path), subject=path)


def _matching(project: Project, patterns: Iterable[str], *, anywhere: bool = False, below: str = "") -> list[str]:
    """A pattern that names a folder matches all that is in it."""

    def expression(pattern: str) -> str:
        start = "**/" if anywhere and "/" not in pattern.rstrip("/") else ""
        return glob_expression(start + pattern.strip("/")) + ("/.*" if pattern.endswith("/") else "(?:/.*)?")

    wanted = re.compile("|".join(map(expression, patterns)), re.IGNORECASE | re.DOTALL)
    return [
        path for path in project.snapshot.entries if path.startswith(below) and wanted.fullmatch(path[len(below) :])
    ]


def _has_contents(project: Project, path: str) -> bool:
    snapshot = project.snapshot
    try:
        if snapshot.entries[path].kind == "link":
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), decode(snapshot.read(path, 2**20))))
        return snapshot.readable(path).kind == "file" and any(decode(piece).strip() for piece in snapshot.chunks(path))
    except UnreadableError:
        return False


def _forbidden_calls(project: Project, demand: Demand) -> Iterator[Finding]:
    for program in (each for each in _programs(project, demand) if _may_name(project, each, demand.patterns)):
        forbidden = _call_test(demand.patterns, program.language)
        starred = [need.name for need in program.needs if any(name == "*" for name, _ in need.members)]
        calls = (
            (name, place)
            for name, place in calls_in(program)
            if any(map(forbidden, (name, *(f"{module}.{name}" for module in starred))))
        )
        yield from _folded(demand, calls, "the code calls `{}`, which the policy does not allow")
    yield from _unread(project, demand)


def _may_name(project: Project, program: Program, patterns: tuple[str, ...]) -> bool:
    """Following the code is costly, and under any alias a script spells a name's last word. Stata may abbreviate it."""
    if program.language == "stata" or program.kind != "script" or program.path.lower().endswith(".mlx"):
        return True
    text = (project.text(program.path) or "").lower()
    return not text or any("".join(re.findall(r"\w+", each)[-1:]).lower() in text for each in patterns)


@cache
def _call_test(patterns: tuple[str, ...], language: str) -> Callable[[str], object]:
    """Also takes the other ways in which the language spells a name."""
    names = list(patterns)
    if language == "r":
        names += [f"*::{name}" for name in patterns if "::" not in name]
        names += [name.rpartition("::")[2] for name in patterns if "*" not in name]
    elif language in _BUILT_IN:
        names += [_BUILT_IN[language] + name for name in patterns]
    elif language == "stata":
        from reprolint.tables.stata import names_of

        names += [other for name in patterns for other in (*names_of(name), f"{name}()", f"{name} *")]
    return _any_of(names).fullmatch


def _forbidden_packages(project: Project, demand: Demand) -> Iterator[Finding]:
    forbidden = _any_of(map(folded, demand.patterns)).fullmatch
    for program in _programs(project, demand):
        uses = [((each.name, each.top), each.location) for each in loaded_by(project, program)]
        uses += [((each.name or "",) * 2, program.at(each.line)) for each in program.installs]
        uses += [((each.name or "",) * 2, each.location) for each in installed_by(project, program)]
        found = ((names[0], place) for names, place in uses if any(name and forbidden(folded(name)) for name in names))
        yield from _folded(demand, found, "the code uses the package {}, which the policy does not allow")
    yield from _unread(project, demand)


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(name).replace(r"\*", ".*") for name in names))


def _programs(project: Project, demand: Demand) -> list[Program]:
    return [each for each in codebase(project).analysis if not demand.languages or each.language in demand.languages]


def _folded(demand: Demand, uses: Iterable[tuple[str, Location]], message: str) -> Iterator[Finding]:
    places: dict[str, set[Location]] = {}
    for name, place in uses:
        places.setdefault(name, set()).add(place)
    for name, found in places.items():
        first, *others = sorted(found, key=lambda place: place.order)
        yield Finding(demand.rule.id, message.format(name), first, subject=name, repeats=tuple(others))


def _unread(project: Project, demand: Demand) -> Iterator[Finding]:
    """What cannot be read is not known to keep the rule."""
    places = [Location(path) for path in codebase(project).unreadable]
    places += [each.at(each.unparsed_line) for each in _programs(project, demand) if each.unparsed_line is not None]
    if places:
        message, remedy = "this code cannot be read, so the rule cannot be checked", "Mend the file, or remove it."
        yield Finding(demand.rule.id, message, places[0], remedy, repeats=tuple(places[1:]))


_TESTS: dict[str, Callable[[Project, Demand], Iterator[Finding]]] = {
    "require-file": _required_file,
    "forbid-file": _forbidden_file,
    "forbid-call": _forbidden_calls,
    "forbid-package": _forbidden_packages,
}
