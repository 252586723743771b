"""Paths that work on one machine or system only, written anew in the line that has them."""

import json
import posixpath
import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from reprolint.fix.lines import lines_of
from reprolint.fix.mends.model import Fault, Mend
from reprolint.fix.mends.roots import root_and_base, stands_for_the_repository
from reprolint.fix.plan import Plan
from reprolint.interpreter.table import table_for
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project.modules import programs_at

_NOTEBOOK_LINE = re.compile(r'(\s*(?:"source": *)?)("(?:[^"\\]|\\.)*")(,?\s*)')
_QUOTED = re.compile(r"""("|').*?\1""")
_PARTS_AT_BACKSLASHES = re.compile(
    r"""(split|sub|replace|partition|find|index)\w*\([^\n)]{0,60}?["'][^\w"']*\\\\[^\w"']*["']"""
)
_COUNTS_FOLDERS = re.compile(
    r"""(split\w*\([^\n)]{0,60}?(["'][/\\]+["']|sep)[^\n)]{0,30}\)+(\[\[1]])?|\.parts)\[([2-9]|\d\d)"""
)
"""Code that takes a part of a path by its place from the start, which a shorter path would move."""
_BACKSLASHES = re.compile(r"(\w*)\\+(?=(\w*))")


def relative(plan: Plan, fault: Fault) -> Mend | None:
    root, base = root_and_base(fault.event.path)
    is_known = fault.event.path.inside is not None and any(root) and HOLE not in "".join((*root, base))
    if not (is_known and stands_for_the_repository(plan.project, fault)) or _code_has(plan, fault, _COUNTS_FOLDERS):
        return None
    start = posixpath.relpath(base, fault.folder)
    # A root that is kept in a name must outlast a change of folder.
    if fault.event.place != fault.stop.location and (folder := _fact(plan, fault, "working-folder")):
        start = folder if start == "." else f"{folder}/{start}"
    written = re.compile(r"""(?<=["'\s=(])""" + r"[\\/]+".join(map(re.escape, root)) + r"([\\/]+(\w)?|(?![\w.-]))")

    def anew(match: re.Match[str]) -> str:
        return match[2] if start == "." and match[2] else start + "/" * bool(match[1]) + (match[2] or "")

    return _in_line(fault.stop.location, partial(written.sub, anew))


def _code_has(plan: Plan, fault: Fault, pattern: re.Pattern[str]) -> bool:
    return any(pattern.search(plan.project.text(path) or "") for path in fault.step.loaded)


def _fact(plan: Plan, fault: Fault, name: str) -> str | None:
    languages = (each.language for each in programs_at(plan.project, fault.stop.location.path) if each.code)
    return next((table_for(language).facts.get(name) for language in languages), None)


def forward(plan: Plan, fault: Fault) -> Mend | None:
    """Only between words of the path, and in one text, since the line may hold a `\\n` or LaTeX too."""
    if _code_has(plan, fault, _PARTS_AT_BACKSLASHES):
        return None
    pieces = [re.findall(r"\w+", piece) or [""] for piece in re.split(r"[\\/]+", fault.stop.subject)]
    ends, starts = {each[-1] for each in pieces[:-1]} - {""}, {each[0] for each in pieces[1:]} - {""}

    def anew(match: re.Match[str]) -> str:
        return f"{match[1]}/" if match[1] in ends or match[2] in starts else match[0]

    def in_the_first_text(line: str) -> str:
        for text in _QUOTED.finditer(line):
            if (mended := _BACKSLASHES.sub(anew, text[0])) != text[0]:
                return line[: text.start()] + mended + line[text.end() :]
        return _BACKSLASHES.sub(anew, line)

    return _in_line(fault.stop.location, in_the_first_text)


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
