"""Paths that work on one machine or system only, written anew in the line that has them."""

import json
import posixpath
import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from reprolint.analysis.runs import study
from reprolint.commands.paths import CHECKOUT
from reprolint.fix.lines import lines_of
from reprolint.fix.mends.model import Fault, Mend
from reprolint.fix.plan import Plan
from reprolint.interpreter.events import FileEvent, Path, Read, Write
from reprolint.interpreter.files import may_fit
from reprolint.interpreter.table import table_for
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project.modules import programs_at

_NOTEBOOK_LINE = re.compile(r'(\s*(?:"source": *)?)("(?:[^"\\]|\\.)*")(,?\s*)')
_HOME = re.compile(r"(?i)([a-z]:)?/(users|home)/[^/]+")
_BACKSLASHES = re.compile(r"(\w*)\\+(?=(\w*))")


def relative(plan: Plan, fault: Fault) -> Mend | None:
    path = fault.event.path
    root, base = _root_and_base(path)
    events = [each for step in study(plan.project).own_steps for each in step.events if isinstance(each, FileEvent)]
    own = [each for each in events if each.path.inside and _is_built_on(each, fault)]
    made_here = {each.path.absolute for each in events if type(each) is Write and not each.path.foreign}
    if (
        path.inside is None
        or not any(root)
        or HOLE in "".join((*root, base))
        or not any(_shows(each, fault, made_here) for each in own)
        or any(_would_merge(each, events) for each in own)
    ):
        return None
    start = posixpath.relpath(base, fault.folder)
    # A root that is kept in a name must outlast a change of folder.
    if fault.event.place != fault.stop.location and (folder := _fact(plan, fault, "working-folder")):
        start = folder if start == "." else f"{folder}/{start}"
    written = re.compile(r"""(?<=["'\s=(])""" + r"[\\/]+".join(map(re.escape, root)) + r"([\\/]+(\w)?|(?![\w.-]))")

    def anew(match: re.Match[str]) -> str:
        return match[2] if start == "." and match[2] else start + "/" * bool(match[1]) + (match[2] or "")

    return _in_line(fault.stop.location, partial(written.sub, anew))


def _root_and_base(path: Path) -> tuple[list[str], str]:
    """The folder on the other machine, in parts, and the one here that it is taken for."""
    there, here = path.foreign.split("/"), path.absolute.split("/")
    shared = len(posixpath.commonprefix([there[::-1], here[: CHECKOUT.count("/") : -1]]))
    return there[: len(there) - shared], "/".join(here[: len(here) - shared])


def _is_built_on(event: FileEvent, fault: Fault) -> bool:
    return event is fault.event or any(each.place == fault.stop.location for each in event.path.sources)


def _would_merge(event: FileEvent, events: list[FileEvent]) -> bool:
    """Whether two files of the author's would become one, so that a run mixes them up or overwrites its own input."""
    path = event.path
    for other in (each for each in events if isinstance(each, (Read, Write)) and _may_be_one(each.path, path)):
        if not isinstance(event, (Read, Write)) or other.path.foreign.lower() == path.foreign.lower():
            continue
        kinds = {type(each) for each in (event, other) if type(each) is Write or each.found != "made"}
        if len(kinds) > 1 or (other.path.foreign and not _are_copies(path, other.path)):
            return True
    return False


def _may_be_one(one: Path, other: Path) -> bool:
    first, second = one.absolute.lower(), other.absolute.lower()
    return bool(one.inside and other.inside) and (may_fit(first, second) or may_fit(second, first))


def _are_copies(one: Path, other: Path) -> bool:
    """The project's folder, under one name, in the home folders of two people."""
    homes = {found and found[0].lower() for found in (_HOME.match(each.foreign) for each in (one, other))}
    return (
        len(homes - {None}) == 2 and len({"".join(_root_and_base(each)[0][-1:]).lower() for each in (one, other)}) == 1
    )


def _shows(event: FileEvent, fault: Fault, made_here: set[str]) -> bool:
    """Whether a path that is built on the root leads to something here, so that the root stands for this repository."""
    has_its_folder = type(event) is Write and "/" in (event.path.inside or "") and event.folder_found == "shipped"
    is_miscased = any(each.event is event and each.rule == "data-path-case" for each in fault.step.stops)
    is_here = event.found == "shipped" or event.path.absolute in made_here
    return is_here or has_its_folder or is_miscased


def _fact(plan: Plan, fault: Fault, name: str) -> str | None:
    languages = (each.language for each in programs_at(plan.project, fault.stop.location.path) if each.code)
    return next((table_for(language).facts.get(name) for language in languages), None)


def forward(_: Plan, fault: Fault) -> Mend:
    """Only between words of the path, since the line may hold a `\\n` too."""
    pieces = [re.findall(r"\w+", piece) or [""] for piece in re.split(r"[\\/]+", fault.stop.subject)]
    ends, starts = {each[-1] for each in pieces[:-1]} - {""}, {each[0] for each in pieces[1:]} - {""}

    def anew(match: re.Match[str]) -> str:
        return f"{match[1]}/" if match[1] in ends or match[2] in starts else match[0]

    return _in_line(fault.stop.location, partial(_BACKSLASHES.sub, anew))


def recased(plan: Plan, fault: Fault) -> Mend | None:
    pairs = zip(fault.event.path.absolute.split("/"), fault.stop.detail.split("/"), strict=False)
    wrong, right = next(((was, now) for was, now in pairs if was != now), ("", ""))
    if not wrong:
        return None
    lines, place = lines_of(plan.project.text(fault.stop.location.path) or ""), fault.stop.location
    # Stata and MATLAB add the suffix themselves.
    for was, now in ((wrong, right), (wrong.rpartition(".")[0], right.rpartition(".")[0])):
        word = re.compile(rf"""(?:(?<=["'/\\])|(?<=use )|(?<=using )|(?<=do )){re.escape(was)}(?![\w.-])""")
        found = [number for number, line in enumerate(lines, 1) if was and word.search(line)]
        if place.line in found or len(found) == 1:
            at = replace(place, line=place.line if place.line in found else found[0])
            return _in_line(at, partial(word.sub, now.replace("\\", r"\\")))
    return None


def _in_line(place: Location, edit: Callable[[str], str]) -> Mend:
    def edited(text: str, _: str) -> str:
        lines, at = lines_of(text), (place.line or 1) - 1
        for line in lines[at : at + 1]:
            if not place.path.endswith(".ipynb"):
                lines[at] = edit(line)
            elif parts := _NOTEBOOK_LINE.fullmatch(line):
                lines[at] = parts[1] + json.dumps(edit(json.loads(parts[2])), ensure_ascii=line.isascii()) + parts[3]
        return "".join(lines)

    return Mend(place.path, place.line or 1, edited)
