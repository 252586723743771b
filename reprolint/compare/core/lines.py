"""Text, line by line. The width of spaces does not count, unless it puts a value in another column."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from reprolint.compare.core.judge import NUMERAL, Judge, changed
from reprolint.compare.core.stamps import counted_lines

_WORD = re.compile(r"[^ \t]+")
_PADDING = re.compile(r"(?<=[^\w .+-]) | (?=[^\w .+-])")
_RULE = re.compile(r"(?:\| ?:?-{3,}:? ?)+\|")
"""Under the headings of a Markdown table. It is as wide as their cells."""
_LINES_ABOVE = 40


def line_differences(old: Iterable[str], new: Iterable[str], judge: Judge) -> Iterator[str]:
    above: deque[tuple[str, str]] = deque(maxlen=_LINES_ABOVE)
    sides = counted_lines(old, judge, tally=False), counted_lines(new, judge, tally=True)
    for before, after in zip_longest(*sides):
        if before is None or after is None:
            number, line = before or after
            if line.strip():
                yield changed(f"line {number}", before and line, after and line)
            continue
        (number, was), (_, now) = before, after
        if was != now and not (_RULE.fullmatch(was) and _RULE.fullmatch(now) and was.count("|") == now.count("|")):
            yield from _in_line(f"line {number}", was, now, above, judge)
        if not was.strip():
            above.clear()
        elif re.search(r"[^\W_]", was):
            above.appendleft((was, now))


def _in_line(place: str, old: str, new: str, above: Sequence[tuple[str, str]], judge: Judge) -> Iterator[str]:
    if "\t" in old or "\t" in new:
        for column, (was, now) in enumerate(zip_longest(old.split("\t"), new.split("\t"), fillvalue=""), 1):
            if not judge.same_text(_squeezed(was), _squeezed(now)):
                yield changed(f"{place}, column {column}", was, now)
    elif not judge.same_text(_squeezed(old), _squeezed(new)):
        yield changed(place, *(re.sub("  +", "  ", line) for line in (old, new)))
    elif word := _moved_word(old, new, above):
        yield f'{place}: "{word}" stands in another column'


def _squeezed(text: str) -> str:
    """Padding also comes and goes beside brackets and bars, as in `[ 1.5]`."""
    return _PADDING.sub("", re.sub("  +", " ", text).strip(" "))


def _moved_word(old: str, new: str, above: Sequence[tuple[str, str]]) -> str | None:
    """For lines with the same words. A table may be laid out anew, but then the lines above move along."""
    was, now = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    if len(was) != len(now):
        return None
    is_delimited = old.count(" ") == new.count(" ") and any(
        line.count(" ") == old.count(" ") and "  " not in line for line, _ in above
    )
    for at, word in enumerate(was):
        other = now[at]
        if is_delimited and old.count(" ", 0, word.start()) != new.count(" ", 0, other.start()):
            return word[0]
        if not _overlap(word, other) and _is_under_another(word, other, above):
            return word[0]
    return None


def _is_under_another(old: re.Match[str], new: re.Match[str], above: Sequence[tuple[str, str]]) -> bool:
    is_doubtful = False
    for before, after in above:
        # A title stays where it is when the headings below it move.
        if "  " in before or NUMERAL.search(old[0]):
            was, now = _word_over(old, before), _word_over(new, after)
            if was and now:
                return not was & now
            is_doubtful = is_doubtful or bool(was or now)
    return is_doubtful


def _word_over(word: re.Match[str], line: str) -> set[int]:
    return {at for at, other in enumerate(_WORD.finditer(line)) if _overlap(word, other)}


def _overlap(one: re.Match[str], other: re.Match[str]) -> bool:
    return one.start() < other.end() and other.start() < one.end()
