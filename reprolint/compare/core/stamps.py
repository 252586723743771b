"""The lines that count: without those that the user ignores, and without what known writers stamp on their output."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from reprolint.compare.core.judge import Judge

STAMP, IGNORED = "time stamp", "ignored line"

_CLOCK = r"\d\d?:\d\d:\d\d"
_GAP = r"(?:[\s&,}]|</?t[hd]>)*"
# For each writer: a text by which it is known, in how many lines from there its stamps stand, and their pattern, whose
# group is kept. Anywhere else a date is data.
_WRITERS = (
    # statsmodels' summary() and summary2(), as text, LaTeX, HTML or CSV
    ("Dep. Variable:", 16, rf"(\bDate:{_GAP})\w+\.?, \d\d \w+\.? \d{{4}}|(\bTime:{_GAP}){_CLOCK}"),
    ("Dependent Variable:", 8, rf"(\bDate:{_GAP})\d{{4}}-\d\d-\d\d \d\d:\d\d"),
    ("% Date and time: ", 1, rf"^(% Date and time: ).* - {_CLOCK}(?: [AP]M)?"),  # stargazer
    (" by xtable ", 2, rf"^((?:%|<!--) )\w{{3}} \w{{3}} +\d+ {_CLOCK} \d{{4}}"),
    # The head and foot of a Stata log, and the timings of `set rmsg on`
    ("ed on:  ", 1, rf"^((?: |\{{txt\}})*(?:opened|closed|paused|resumed) on:  (?:\{{res\}})?) ?\d+ \w+ \d+, {_CLOCK}"),
    (" log:  ", 1, r"^((?: |\{txt\})+log:  (?:\{res\})?).*[/\\](?=[^/\\]+\.(?:log|smcl|txt)$)"),
    ("}log:  {res}", 1, r"^( +\{txt\}log:  \{res\}).*[/\\]"),
    ("r; t=", 1, rf"^((?:\{{\w+\}})*r; t=)[\d.]+ {_CLOCK}$"),
    ("{\\creatim", 1, r"(\{\\creatim)(?:\\[a-z]+\d+)+"),  # RTF, as esttab writes it
    ("> proc.time()\n", 3, r"^() *(?:[\d.]+ +){2}[\d.]+ *$"),  # The foot of R CMD BATCH
    ("%%CreationDate:", 1, r"^(%%CreationDate:).*"),  # PostScript
    ("# Created by Octave ", 1, r"^(# Created by Octave ).*"),
)


def counted_lines(lines: Iterable[str], judge: Judge, *, tally: bool) -> Iterator[tuple[int, str]]:
    """Each with its number. Only one side of a comparison should `tally` what is passed over."""
    pattern, last = "", 0
    for number, written in enumerate(lines, 1):
        line = written.rstrip("\n")
        if judge.options.ignore and judge.ignores(line):
            judge.passed_over[IGNORED] += tally
            continue
        for sign, reach, stamps in _WRITERS:
            if sign in written:
                pattern, last = stamps, number + reach
        if number < last:
            line, count = re.subn(pattern, lambda match: f"{match[match.lastindex or 0]}...", line)
            judge.passed_over[STAMP] += count * tally
        yield number, line
