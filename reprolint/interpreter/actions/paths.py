"""Putting paths together and taking them apart."""

import posixpath
from collections.abc import Callable
from functools import partial

from reprolint.interpreter.events import Hitch
from reprolint.interpreter.files import tidied
from reprolint.interpreter.operators import joined_path
from reprolint.interpreter.site import Action, Site, exactly
from reprolint.interpreter.values import UNKNOWN, Results, Scalar, Text, Value, as_text, items, plain
from reprolint.model.holes import HOLE
from reprolint.support.patterns import deferred

_MOST_PARENTS = 8
_TOP_OR_ABOVE = deferred(r"/__\w+(/\.\.)*/?")


def _split(path: str, *, keeps_slash: bool = False) -> tuple[str, str]:
    """A hole at the end is taken for a name with no folder in it, unless it is all that there is."""
    if _TOP_OR_ABOVE.fullmatch(path):
        # What lies above the repository is no root, though the repository is placed right below one.
        return f"{path.rstrip('/')}/..", posixpath.basename(path.rstrip("/"))
    return (HOLE, HOLE) if path == HOLE else posixpath.split(path if keeps_slash else path.rstrip("/") or path)


def _suffix(path: str) -> str:
    return HOLE if path.endswith(HOLE) else posixpath.splitext(path)[1]


def _parents(path: str) -> Value:
    found = [path := _split(path)[0] or "." for _ in range(_MOST_PARENTS)]
    return items(map(Text, found))


def _stem(path: str) -> str:
    return posixpath.splitext(_split(path)[1])[0]


_PARTS: dict[str, Callable[[str], str | Value]] = {
    "folder": lambda path: _split(path, keeps_slash=True)[0],
    "after-folder": lambda path: _split(path, keeps_slash=True)[1],
    "parent": lambda path: _split(path)[0] or ".",
    "parents": _parents,
    "name": lambda path: _split(path)[1],
    "stem": _stem,
    "suffix": _suffix,
    "bare-suffix": lambda path: _suffix(path).lstrip("."),
    "without-suffix": lambda path: posixpath.splitext(path)[0],
    "normal": tidied,
    "folder-and-name": lambda path: items(map(Text, _split(path, keeps_slash=True))),
    "rest-and-suffix": lambda path: items(map(Text, (posixpath.splitext(path)[0], _suffix(path)))),
    "folder-stem-suffix": lambda path: Results(tuple(map(Text, (_split(path)[0], _stem(path), _suffix(path))))),
}


def _part(site: Site) -> Value:
    def part(value: Value) -> Value:
        found = _PARTS[site.row["part"]](as_text(value))
        return Text(found) if isinstance(found, str) else found

    return site.spread(part, site.get("path") or UNKNOWN)


def _join(site: Site) -> Value:
    parts = [
        part for part in site.every("parts") if not (type(part) is Scalar and part.value is None and not part.sources)
    ]
    parts += [UNKNOWN] * site.arguments.partial
    if site.row["plainly"]:
        return site.spread(lambda *given: Text("/".join(map(as_text, given))), *parts)
    return site.spread(partial(joined_path, restarts=not site.row["keeps-start"]), *parts or [Text(".")])


def _changed(site: Site) -> Value:
    def changed(path: Value, new: Value) -> Value:
        folder, name = _split(as_text(path))
        stem, suffix = posixpath.splitext(name)
        name = {"name": as_text(new), "stem": as_text(new) + suffix, "suffix": stem + as_text(new)}[site.row["part"]]
        return Text(posixpath.join(folder, name))

    return site.spread(changed, site.get("path") or UNKNOWN, site.get("new") or UNKNOWN)


def _this_file(site: Site) -> Value:
    unit = site.m.process.unit if site.row["started"] else site.m.frame.unit
    if site.row["started"]:
        site.m.single_out()
    if unit.program.kind == site.row["not-within"]:
        site.emit(Hitch, f"a {unit.program.kind} has no {site.name}")
    found = _PARTS[site.row["part"]](unit.file) if site.row["part"] else unit.file
    here = Text(found) if isinstance(found, str) else found
    return site.spread(joined_path, here, *map(plain, site.every("parts")))


ACTIONS: dict[str, Action] = {
    "join-path": _join,
    "path-part": exactly(_part),
    "with-part": _changed,
    "this-file": _this_file,
}
