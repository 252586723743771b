"""What cutting, searching and substituting leave of a baseline that is read as text."""

from msgspec.structs import replace

from reprolint.checks.verification.excerpts import Excerpt, split_up
from reprolint.checks.verification.masks import (
    LONGEST_MATCHED,
    compiled,
)
from reprolint.checks.verification.operations import name_of
from reprolint.interpreter.operators import listed
from reprolint.interpreter.values import Made, Term, keywords_of, known_text
from reprolint.support.patterns import deferred

_ANY_NUMBER = deferred(r"(?=.*(\\d|0-9|digit))(\\[d.]|\[[-\d\\d.,:eE+]+\]|\[\[:digit:\]\]|[+*?()-])+")
_CAPTURED = deferred(r"\((?!\?)[^()]*\)")
_WORD = deferred(r"\\.|\[[^\]]*\]|\(\?\w*(?:<\w+>)?|([A-Za-z]{2,})")


def substituted(term: Term, whole: Excerpt) -> Excerpt | None:
    """What a plain pattern matches is taken out, whatever is put in its place."""
    if (pattern := _pattern_of(term)) is None:
        return None
    if whole.rows is None or not (plain_one := compiled(pattern)):
        return None if whole.has_numbers and _ANY_NUMBER.fullmatch(pattern) else whole
    count = int(term.operator == "sub")
    return replace(
        whole,
        rows=[
            [plain_one.sub("", cell[:LONGEST_MATCHED], count) + cell[LONGEST_MATCHED:] for cell in row]
            for row in whole.rows
        ],
    )


def _pattern_of(term: Term) -> str | None:
    given = term.operands[0]
    return known_text(next(iter(listed(given.about).values), None) if type(given) is Made else given)


def searched(term: Term, whole: Excerpt) -> Excerpt | None:
    """A stranger's pattern is not run. Its plain words must be in the text."""
    pattern, text = _pattern_of(term) or "", whole.text
    captured, rest = "".join(_CAPTURED.findall(pattern)), _CAPTURED.sub("", pattern)
    if captured and _ANY_NUMBER.fullmatch(captured) and "." not in captured and "\\." in rest:
        # It takes the whole part of each number.
        return None
    words = [word for word in _WORD.findall(pattern) if word]
    return whole.rearranged if not words or any(word in text for word in words) else None


def as_lines(term: Term, whole: Excerpt) -> Excerpt | None:
    """A text is cut into its lines, or each line into its fields."""
    separator, name = known_text(term.operands[1]) if len(term.operands) > 1 else None, name_of(term)
    if whole.axis == "letters" and (name == "splitlines" or (name, separator) == ("split", "\n")):
        return replace(whole, axis="rows")
    if (is_in_three := name == "partition") and separator == "\n":
        return None
    is_plain = len(term.operands) == 1 or (separator and len(term.operands) == 2)
    if whole.rows and whole.width == 1 and whole.axis in ("letters", "rows") and is_plain:
        texts = ["".join(row) for row in whole.rows]
        rows = [line.partition(separator) if separator and is_in_three else line.split(separator) for line in texts]
        return replace(whole, rows=rows, axis="columns" if len(set(map(len, rows))) == 1 else None)
    return whole.rearranged


def split(term: Term, whole: Excerpt) -> Excerpt:
    """By a separator that is not there, it leaves each line whole."""
    separator = _pattern_of(term)
    return whole if separator in ("\t", ",", ";", " ") and separator not in whole.text else whole.rearranged


def as_rows(term: Term, whole: Excerpt) -> Excerpt:
    if whole.rows is None or whole.axis != "rows" or whole.width != 1:
        return whole.rearranged
    rows = split_up(whole.text.splitlines(), known_text(keywords_of(term).get("delimiter")) or ",")
    header = rows[0] if rows and name_of(term) == "DictReader" else ()
    return replace(whole, rows=rows[bool(header) :], names=header)
