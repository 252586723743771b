"""The shell lines of a README, each as it would be typed at the top of the repository."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from msgspec import Struct

from reprolint.analysis.launching import in_folder
from reprolint.analysis.plans.variables import ASSIGNMENT, PROMPT, UNFILLED, filled_in, parted, with_environment
from reprolint.analysis.plans.words import ANOTHER_WAY, CHORE, SIDE_USE, TRIAL_ARGUMENT
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, join
from reprolint.readers.text import line_at
from reprolint.support.patterns import deferred

_LINE = rf"{PROMPT}`?((?:PROGRAMS)\b[^`\n]*)`?(?:(?<=`) ?\\)?[ \t]*$"
_STARTERS = r"python3?|Rscript|julia|bash|sh|make|just|x?stata\S*|octave|quarto|jupyter|papermill|snakemake|\./\S+"
_LAUNCHER = (
    r"(?:uv|poetry|pdm|pipenv|pixi|conda|(?:micro)?mamba) run "
    r"(?:(?:--(?:with|group|extra|python|package|name)|-n)[ =]\S+ |--[\w-]+ |-q )*"
)
_WRAPPER = r"(?:time|nohup) "
_STARTED = rf"(?:{_LAUNCHER})?(?:{_STARTERS})|{_LAUNCHER}(?:-m|\S+\.py)"
_LEAD = rf"(?:cd [\w./-]+ *&& *)?(?:{ASSIGNMENT} +)*"
_HEAD = rf"{_LEAD}(?:{_WRAPPER})?(?:{_STARTED})"
_TYPED = deferred(_LINE.replace("PROGRAMS", _HEAD))
COPIERS = ("cp", "unzip", "gunzip", "tar")
_PREPARERS = "|".join(("mkdir", *COPIERS))
_PREPARING = deferred(_LINE.replace("PROGRAMS", _PREPARERS))
_WRAPPED = deferred(rf"^({_LEAD}){_WRAPPER}")
_QUOTED = r"""("[^"\n]*"|'[^'\n]*')"""
_GAP = deferred(rf"{_QUOTED}|[ \t]+")
_BREAK = deferred(rf"(?<!\|) \\(?=\n(?:(?:{_STARTERS}) |[ \t]*[A-Z][a-z]* [a-z]))")
"""Markdown's way to end a line, where the next one starts a command of its own, or a sentence."""
_GOES_ON = r"(?:[^#`\n]|(?<! )#)*(?: \\\n|\\\n(?=[ \t]*-[\w-]))"
_CONTINUED = deferred(rf"{PROMPT}(?:{_HEAD}|{_PREPARERS})\b(?:{_GOES_ON})+")
_SEVERAL = deferred(rf"{PROMPT}`?(?:for \w+ in .*|(?:(?:export )?{ASSIGNMENT}; )+)")
_BETWEEN = deferred(rf"{_QUOTED}|; (?!do\b)|(?<=[; ])do ")
_SCRIPT = deferred(r"(?i)[\w./-]+\.(py|r|jl|sh|do)\b")
_ENTERING = deferred(rf"{PROMPT}cd ([\w./-]+)[ \t]*(?:#.*)?$")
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
    def start(self) -> int:
        return len(self.before) + len(self.block)

    @property
    def script(self) -> str:
        return found[0] if (found := _SCRIPT.search(self.line)) else ""

    @property
    def is_a_side_use(self) -> bool:
        """By its own words, a comment beside or above it, or the line that leads to its block."""
        above, lead = (text.rstrip("` \n").rpartition("\n")[2].strip() for text in (self.block, self.before))
        prose = (self.comment, above if above.startswith("#") else "", lead if lead.endswith(":") else "")
        return bool(TRIAL_ARGUMENT.search(self.line.replace(self.script, ""))) or any(
            SIDE_USE.search(each) or ANOTHER_WAY.search(each) for each in prose
        )


class Lines(Struct, frozen=True):
    whole: dict[str, Location]
    """In the order in which they would run."""
    unfilled: dict[str, Location]
    """The scripts whose lines leave something for the reader to fill in, as they are written there."""


@derived
def lines_of(project: Project, path: str) -> Lines:
    written = project.text(path) or ""
    text = _one_statement_a_line(written)
    found = [each for pattern in (_TYPED, _PREPARING) for each in islice(pattern.finditer(text), MOST_TYPED)]
    home = "" if any(_starts_at_the_top(project, each[1], folder_of(path)) for each in found) else folder_of(path)
    typed = [each for each in map(_typed, sorted(found, key=re.Match.start)) if not CHORE.search(each.line)]
    steps = [
        step for _, block in groupby(typed, lambda each: each.before) for step in _in_turn(project, list(block), home)
    ]
    unfilled = {each for each, line in steps if UNFILLED.search(line)}
    earnest = [each for each in typed if not (each in unfilled or each.is_a_side_use)]
    lines = Lines({}, {})
    for each, line in steps:
        place = Location(path, line_at(written, each.start))
        if each not in unfilled and not _is_a_variant(each, earnest):
            lines.whole.setdefault(_in_its_folder(project, line, each, home), place)
        elif each in unfilled and _is_among_the_steps(each, earnest):
            lines.unfilled.setdefault(each.script, place)
    return lines


def _is_among_the_steps(typed: _Typed, steps: Sequence[_Typed]) -> bool:
    """A line that stands apart after the last of them tells how a tool is used."""
    is_placed = any(each.before == typed.before or each.start > typed.start for each in steps)
    return is_placed and bool(typed.script) and not (typed.is_a_side_use or "--help" in typed.line)


def _one_statement_a_line(text: str) -> str:
    """Each character keeps its place."""
    text = _CONTINUED.sub(lambda each: each[0].replace("\\\n", "  "), _BREAK.sub("  ", text))
    return _SEVERAL.sub(lambda each: _BETWEEN.sub(lambda part: part[1] or f"{part[0][:-1]}\n", each[0]), text)


def _typed(found: re.Match[str]) -> _Typed:
    """A launcher is left out, since the run takes place in the lock's environment anyway."""
    above = found.string[: found.start()]
    block = above.rpartition("```" if above.count("```") % 2 else "\n\n")[2]
    line = re.sub(rf"{_LAUNCHER}(-m|\S+\.py\b)?", lambda each: f"python {each[1]}" if each[1] else "", found[1])
    line, *comment = re.split(r"\s+#", _WRAPPED.sub(r"\1", line), maxsplit=1)
    line = _GAP.sub(lambda each: each[1] or " ", line).strip().rstrip("&; ")
    return _Typed(line, "".join(comment), above.removesuffix(block), block)


def _in_turn(project: Project, block: Sequence[_Typed], home: str) -> Iterator[tuple[_Typed, str]]:
    """Each line with its variables filled in, once for each round of the loops around it."""
    places = {len(each.block): each for each in block}
    lines = {at: each.line for at, each in places.items()}
    last = block[-1]
    found = filled_in(project, lines, last.block, last.before, _entered(project, last.block) or home)
    return ((places[at], line) for at, line in found)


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
