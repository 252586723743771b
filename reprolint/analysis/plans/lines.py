"""The shell lines of a README, each as it would be typed at the top of the repository."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from reprolint.analysis.launching import in_folder
from reprolint.analysis.plans.variables import ASSIGNMENT, UNFILLED, Order, parted, rounds, with_environment
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, join
from reprolint.readers.text import line_at
from reprolint.support.patterns import deferred

_LINE = r"(?m)^[ \t]*(?:[$>] )?`?((?:PROGRAMS)\b[^`\n]*)`?(?:(?<=`)\\)?[ \t]*$"
_STARTERS = r"python3?|Rscript|julia|bash|sh|make|just|x?stata\S*|octave|quarto|jupyter|papermill|snakemake|\./\S+"
_LAUNCHER = r"(?:uv|poetry|pdm|pipenv|pixi) run (?:--(?:with|group|extra|python|package)[ =]\S+ |--[\w-]+ |-q )*"
_STARTED = rf"(?:{_LAUNCHER})?(?:{_STARTERS})|{_LAUNCHER}(?:-m|\S+\.py)"
_TYPED = deferred(_LINE.replace("PROGRAMS", rf"(?:cd [\w./-]+ *&& *)?(?:{ASSIGNMENT};? )*(?:{_STARTED})"))
_SET_APART = deferred(rf"^({ASSIGNMENT}); ")
_SCRIPT = deferred(r"(?i)[\w./-]+\.(py|r|jl|sh|do)\b")
_SIDE_WORDS = deferred(r"(?i)(--|\b(?=\w+=))(quick|smoke|debug|demo)\b|\bmy_\w+\.\w+")
SIDE_USE = deferred(
    r"(?i)\b(smoke|demo|debug|test run|(quick|fast) (test|check|run|look|version)|own (data\w*|files?|inputs?))\b"
)
"""Prose about a trial, or about a use of the code for something else than the study."""
_ENTERING = deferred(r"(?m)^[ \t]*(?:[$>] )?cd ([\w./-]+)[ \t]*(?:#.*)?$")
COPIERS = ("cp", "unzip", "gunzip", "tar")
_PREPARING = deferred(_LINE.replace("PROGRAMS", "|".join(("mkdir", *COPIERS))))
CHORE = deferred(r"(?i)\b(install|test|venv|pip|lint)\b(?!\.(?!py|sh|r\b|jl)\w)|\bclean\b(?![\w-]*(/|\.(?!sh)\w))")
"""`make clean` is one. `clean.py` cleans data, and `test.csv` holds some."""
MOST_TYPED = 30


class _Typed(Struct, frozen=True):
    line: str
    """Without its comment and its launcher."""
    comment: str
    before: str
    """The README up to its block."""
    block: str
    """Up to the line."""

    @property
    def script(self) -> str:
        return found[0] if (found := _SCRIPT.search(self.line)) else ""

    @property
    def is_a_side_use(self) -> bool:
        """By its own words, a comment beside or above it, or the line that leads to its block."""
        above, lead = (text.rstrip("` \n").rpartition("\n")[2].strip() for text in (self.block, self.before))
        prose = (self.comment, above if above.startswith("#") else "", lead if lead.endswith(":") else "")
        return bool(_SIDE_WORDS.search(self.line.replace(self.script, ""))) or any(map(SIDE_USE.search, prose))


@derived
def lines_of(project: Project, path: str) -> dict[str, Location]:
    text = project.text(path) or ""
    found = [each for pattern in (_TYPED, _PREPARING) for each in islice(pattern.finditer(text), MOST_TYPED)]
    home = "" if any(_starts_at_the_top(project, each[1], folder_of(path)) for each in found) else folder_of(path)
    typed = {each.start(1): _typed(each) for each in found}
    whole = {start: lines for start, each in typed.items() if (lines := list(_in_full(project, each, home)))}
    earnest = [typed[start] for start in whole if not typed[start].is_a_side_use]
    steps = [
        (order, start, line)
        for start, lines in whole.items()
        if not _is_a_variant(typed[start], earnest)
        for order, line in lines
    ]
    places: dict[str, Location] = {}
    for _, start, line in sorted(steps):
        places.setdefault(line, Location(path, line_at(text, start)))
    return places


def _typed(found: re.Match[str]) -> _Typed:
    """A launcher is left out, since the run takes place in the lock's environment anyway."""
    above = found.string[: found.start()]
    block = above.rpartition("```" if above.count("```") % 2 else "\n\n")[2]
    before = above.removesuffix(block)
    line = re.sub(rf"{_LAUNCHER}(-m|\S+\.py\b)?", lambda each: f"python {each[1]}" if each[1] else "", found[1])
    line, *comment = re.split(r"\s+#", line, maxsplit=1)
    while setting := _SET_APART.match(line):
        line, block = line[setting.end() :], f"{block}{setting[1]}\n"
    return _Typed(line.strip().rstrip("&; "), "".join(comment), before, block)


def _in_full(project: Project, typed: _Typed, home: str) -> Iterator[tuple[Order, str]]:
    for order, filled in () if CHORE.search(typed.line) else rounds(typed.line, typed.block, len(typed.before)):
        if not UNFILLED.search(filled):
            yield order, _in_its_folder(project, filled, typed, home)


def _is_a_variant(typed: _Typed, earnest: Sequence[_Typed]) -> bool:
    """Another way to start a script: a side use, or a line of another block again with variables before it."""
    others = [each for each in earnest if each is not typed]
    if typed.script and typed.is_a_side_use and any(each.script == typed.script for each in others):
        return True
    assignments, command = parted(typed.line)
    return bool(assignments) and any(each.line == command and each.before != typed.before for each in others)


def _in_its_folder(project: Project, line: str, typed: _Typed, home: str) -> str:
    """A `cd` holds for the rest of its block, unless it leads into the fresh clone or away from the script."""
    if line.startswith("cd "):
        return f"({line})"
    has_moved = bool(_ENTERING.search(typed.block))
    folder = _entered(project, typed.block) if has_moved else home

    def has_the_script(folder: str) -> bool:
        return project.exists(join(folder, typed.script) or "")

    # That of an earlier block holds for a script that is found only there.
    earlier = _entered(project, typed.before + typed.block)
    if has_the_script(earlier) and not (has_the_script(folder) or has_the_script("")):
        folder = earlier
    line = with_environment(line, typed.block, has_moved=has_moved)
    return line if _starts_at_the_top(project, line, folder) else in_folder(line, folder)


def _entered(project: Project, text: str) -> str:
    """READMEs often leave out the way back to the top."""
    folder = ""
    for written in _ENTERING.findall(text):
        folder = next((each for start in (folder, "") if (each := join(start, written) or "") in project.folders), "")
    return folder


def _starts_at_the_top(project: Project, line: str, folder: str) -> bool:
    words = parted(line)[1].split()[:2]
    return any(project.exists(word) and not project.exists(f"{folder}/{word}") for word in words)
