"""The text of a GNU Makefile to its statements."""

import re
from collections.abc import Iterator
from functools import lru_cache

from reprolint.facts.makefile import Assignment, Directive, Recipe, Rule, Statement
from reprolint.support.patterns import deferred

_DIRECTIVE = deferred(r"(ifn?eq|ifn?def|else|endif|[-s]?include|(?:un)?export|vpath|undefine)(?![\w./-])\s*(.*)")
_MODIFIERS = r"((?:(?:export|override|private)\s+)*)"
_ASSIGNMENT = deferred(_MODIFIERS + r"([^\s:=]+?)\s*(:{1,3}=|[?+!]?=)\s*(.*)")
_DEFINE = deferred(_MODIFIERS + r"define\s+([^\s:=?+]+)\s*(\S*=)?")
_COMMENT = deferred(r"(?<!\\)#")


def outside_references(text: str) -> str:
    """The text with each `$(...)` blanked out, so that positions in it are positions in the text."""
    if "$" not in text:
        return text
    letters, depth = list(text), 0
    for index, letter in enumerate(text):
        depth += letter in "({" and (depth > 0 or text[index - 1 : index] == "$")
        if depth:
            letters[index] = "_"
            depth -= letter in ")}"
    return "".join(letters)


@lru_cache(maxsize=256)
def parse(text: str, first_line: int = 1) -> tuple[Statement, ...]:
    statements: list[Statement] = []
    lines = _logical_lines(text, first_line)
    prefix, in_rule = "\t", False
    for number, line in lines:
        if in_rule and line.startswith(prefix):
            statements.append(Recipe(number, line[1:].replace("\n" + prefix, "\n")))
            continue
        line = " ".join(piece.strip() for piece in line.split("\\\n"))
        comment = _COMMENT.search(outside_references(line))
        line = line[: comment.start() if comment else None].strip().replace("\\#", "#")
        if define := _DEFINE.match(line):
            statements.append(Assignment(number, define[2], define[3] or "=", _body(lines), tuple(define[1].split())))
        elif line:
            statements += _statements(number, line)
        if statements and not isinstance(last := statements[-1], Directive):
            in_rule = not isinstance(last, Assignment) or last.targets is not None
            if isinstance(last, Assignment) and last.name == ".RECIPEPREFIX":
                prefix = last.value[:1] or "\t"
    return tuple(statements)


def _logical_lines(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    for line in re.split(r"(?<!\\)\n", text):
        yield first_line, line
        first_line += line.count("\n") + 1


def _body(lines: Iterator[tuple[int, str]]) -> str:
    body, depth = [], 1
    for _, line in lines:
        depth += bool(_DEFINE.match(line.strip())) - (line.split()[:1] == ["endef"])
        if not depth:
            break
        body.append(line)
    return "\n".join(body)


def _assignment(number: int, line: str, targets: str | None = None) -> Assignment | None:
    if not (match := _ASSIGNMENT.fullmatch(outside_references(line))):
        return None
    name, value = line[match.start(2) : match.end(2)], line[match.start(4) :]
    return Assignment(number, name, match[3], value, tuple(match[1].split()), targets)


def _statements(number: int, line: str) -> list[Statement]:
    if assignment := _assignment(number, line):
        return [assignment]
    if directive := _DIRECTIVE.fullmatch(line):
        return [Directive(number, directive[1], directive[2])]
    blanked = outside_references(line)
    colon, semicolon = blanked.find(":"), blanked.find(";")
    if (
        colon > 0
        and (assignment := _assignment(number, line[colon + 1 :].strip(), line[:colon]))
        and ";" not in assignment.name
    ):
        return [assignment]
    if semicolon > colon > 0:
        return [Rule(number, line[:semicolon]), Recipe(number, line[semicolon + 1 :])]
    return [Rule(number, line)]
