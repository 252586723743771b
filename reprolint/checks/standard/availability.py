"""A README to its statements of which data are withheld, and which are included."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from reprolint.analysis.readme import sign
from reprolint.model.availability import ANY_FOLDER, Availability, Statement

_BULLET = r"(?:[-*+•]\s|\d+[.)]\s|\\item\b)"
_ITEM = re.compile(rf"{_BULLET}|\[.?\]\s|[☐□☒☑]")
_UNTICKED = re.compile(rf"{_BULLET}?\s*(?:\\?\[\s?\\?\]|[☐□]|\[?\$\\square)")
_RULE = re.compile(r"[-=|:+\s]*")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Za-z\d]\.)(?<!\bal\.)\s+|(?=[☐□☒☑])")
_CLAUSE_END = re.compile(r"(;\s|,\s|\s(?:and|but|while|whereas|(?:al)?though)\s)")
_FOLDER = re.compile(r"(?<![\w-])([\w-]+)/(?![\w/*])")
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+")
_REACH = 200
"""Characters before a sign that are searched for what changes its meaning."""


def availability(text: str) -> Availability:
    return Availability(tuple(replace(each, is_general=_is_general(each)) for each in _under_leads(_blocks(text))))


def _blocks(text: str) -> list[str]:
    """Paragraphs, items, headings and rows, each on one line."""
    blocks: list[list[str]] = [[]]
    for line in (" ".join(each.split()) for each in text.replace("**", "").split("\n")):
        last = blocks[-1][-1] if blocks[-1] else ""
        lists_files = all(sign("data-file").search(each.partition(" ")[0]) for each in (last, line))
        if _RULE.fullmatch(line):
            blocks.append([])
        elif lists_files or _ITEM.match(line) or line[0] in "#|" or last.startswith(("#", "|")):
            blocks.append([line])
        else:
            blocks[-1].append(line)
    return [" ".join(lines) for lines in blocks if lines]


def _under_leads(blocks: list[str]) -> Iterator[Statement]:
    """A heading, or a sentence that ends in a colon, also speaks of whatever follows and says nothing itself."""
    groups: list[list[Statement]] = []
    heading: list[Statement] | None = None
    opener: list[Statement] | None = None
    depth = 0
    columns: list[str] = []
    for block in blocks:
        level = len(block) - len(block.lstrip("#"))
        heading = None if 0 < level <= depth else heading
        opener = opener if _ITEM.match(block) or block[0] in "|`" else None
        cells = [each.strip() for each in block.strip("|").split("|")] if block[0] == "|" else []
        found = [_row(cells, columns)] if cells and columns else [Statement(block)] if cells else _prose(block)
        columns = (columns or cells) if cells else []
        for each in found:
            if each.withholds is None and (lead := opener or heading):
                lead.append(each)
            else:
                groups.append([each])
        if found and found[-1].withholds is not None:
            if level:
                heading, depth = groups[-1], level
            elif block.endswith(":"):
                opener = groups[-1]
    return (replace(group[0], text=" ".join(each.text for each in group)) for group in groups)


def _row(cells: list[str], columns: list[str]) -> Statement:
    """A Yes in the column "Provided" reads as "is provided"."""
    said = (
        f"is {column}"
        if sign("affirms").fullmatch(cell)
        else f"is not {column}"
        if sign("denies").fullmatch(cell)
        else cell
        for cell, column in zip_longest(cells, columns, fillvalue="")
    )
    # A file that is provided is not withheld, whatever the row says of its source.
    stances = [stance for stance in map(_stance, said) if stance is not None]
    return Statement(" ".join(cells), all(stances) if stances else None)


def _prose(block: str) -> list[Statement]:
    found: list[Statement] = []
    sentences = (each for each in _SENTENCE_END.split(block) if each and not _UNTICKED.match(each))
    for clause in (clause for sentence in sentences for clause in _clauses(sentence)):
        stance = _stance(clause)
        if found and stance is not None and sign("refers-back").match(clause) and not _names_files(clause):
            found[-1] = Statement(f"{found[-1].text[-_REACH * 5 :]} {clause}", stance)
        else:
            found.append(Statement(clause, stance))
    return found


def _clauses(sentence: str) -> Iterator[str]:
    """A sentence is cut only if it says both that something is withheld and that something is included."""
    if not (_withholds(sentence) and _includes(sentence)):
        yield sentence
        return
    parts = _CLAUSE_END.split(sentence)
    clause = ""
    for part, end in zip_longest(parts[::2], parts[1::2], fillvalue=""):
        clause += part + end
        if not end or _stance(part) is not None:
            yield clause
            clause = ""


def _stance(text: str) -> bool | None:
    return True if _withholds(text) else False if _includes(text) else None


def _withholds(text: str) -> bool:
    return bool(sign("left-out").search(text)) or _is_said("restricted", text, unless="negation")


def _includes(text: str) -> bool:
    return _is_said("included", text, unless="not-the-data")


def _is_said(name: str, text: str, unless: str) -> bool:
    """`unless` is the sign that takes it back, when that stands before it."""
    starts = (each.start() for each in sign(name).finditer(text))
    return any(not sign(unless).search(text, max(start - _REACH, 0), start) for start in starts)


def _names_files(text: str) -> bool:
    text = _ADDRESS.sub("", text)
    return bool(sign("data-file").search(text)) or any(each.lower() not in ANY_FOLDER for each in _FOLDER.findall(text))


def _is_general(statement: Statement) -> bool:
    if not statement.withholds or _names_files(statement.text):
        return False
    return bool(sign("data").search(statement.text) or not sign("other-things").search(statement.text))
