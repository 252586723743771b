"""Rewrites a Snakefile as Python, line for line.

`rule a:` becomes `with rule_("a"):`, `run:` becomes `with run_():`, and `input: x, y=z` becomes `input_(x, y=z)`.
"""

import re
import sys
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.code import Program, Snippet
from reprolint.languages import read_snippets
from reprolint.readers.text import decode

_PIECE = re.compile(
    r'''"""(?:\\.|[^\\])*?"""|\'\'\'(?:\\.|[^\\])*?\'\'\'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*|\\\n|\w+|\S|\n''',
    re.DOTALL,
)
_BLOCK = re.compile(r"(rule|checkpoint|module|subworkflow)(?:\s+(\w+))?\s*:")
_USE = re.compile(r"use\s+rule\s+([^:]+?)(\s+with\s*:)?$", re.DOTALL)
_HANDLER = re.compile(r"(run|onstart|onsuccess|onerror)\s*:")
_DIRECTIVE = re.compile(r"(\w+)\s*:")
_TOP_LEVEL = re.compile(
    "include|configfile|workdir|container|containerized|singularity|conda|report|localrules|ruleorder|envvars|pepfile"
    "|pepschema|wildcard_constraints|scattergather|resource_scopes|inputflags|outputflags|pathvars"
)
_REWRITTEN = re.compile(r"(with )?\w+_\(")
_STORAGE = re.compile(r"storage(\s+\w+)?\s*:")


class _Line(Struct, frozen=True):
    """A logical line, without the comment at its end."""

    start: int
    end: int
    indent: int


def _lines(text: str) -> Iterator[_Line]:
    start, end, depth = None, 0, 0
    for match in _PIECE.finditer(text + "\n"):
        piece = match[0]
        if piece == "\n" and not depth and start is not None:
            yield _Line(start, end, len(text[text.rfind("\n", 0, start) + 1 : start].expandtabs()))
            start = None
        elif piece[0] not in "#\n\\":
            start, end = match.start() if start is None else start, match.end()
            depth = max(0, depth + (piece in ("(", "[", "{")) - (piece in (")", "]", "}")))


def as_python(text: str) -> str:
    lines, edits = list(_lines(text)), list[tuple[int, int, str]]()
    block: _Line | None = None
    index = 0
    while index < len(lines):
        line = lines[index]
        code, index, last = text[line.start : line.end], index + 1, index + 1
        block = block if block and line.indent > block.indent else None
        if match := _BLOCK.fullmatch(code):
            is_empty = index == len(lines) or lines[index].indent <= line.indent
            kind = "rule" if match[1] == "checkpoint" else match[1]
            edits.append((line.start, line.end, f"with {kind}_({match[2] or ''!r}):{' pass' * is_empty}"))
            block = line
            continue
        if match := _USE.match(code):
            words, gap = " ".join(match[1].replace("\\", " ").split()), "\n" * code.count("\n")
            edits.append((line.start, line.end, f"with use_({words!r}{gap}):{'' if match[2] else ' pass'}"))
            block = line
            continue
        match = _STORAGE.match(code) or _DIRECTIVE.match(code)
        is_handler = _HANDLER.match(code)
        if not match or not (block or is_handler or match.re is _STORAGE or _TOP_LEVEL.fullmatch(match[1])):
            continue
        while last < len(lines) and lines[last].indent > line.indent:
            last += 1
        name = "storage" if match.re is _STORAGE else match[1]
        if is_handler:
            edits.append((line.start, line.start + match.end(), f"with {name}_():"))
        else:
            edits += [
                (line.start, line.start + match.end(), f"{name}_("),
                (lines[last - 1].end, lines[last - 1].end, ")"),
            ]
        index = last
    pieces, position = [], 0
    for start, end, new in edits:
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])


def is_snakefile(text: str) -> bool:
    return bool(
        re.search(
            r"^[ \t]*((rule|checkpoint|module)\b.*|(include|configfile)[ \t]*):|^[ \t]*use rule ", text, re.MULTILINE
        )
    )


def read_program(path: str, data: bytes) -> tuple[Program, ...]:
    text = decode(data)
    if not (path.lower().endswith((".smk", "snakefile")) or is_snakefile(text)):
        return ()
    text = as_python(text)
    program = in_the_engine(path, Snippet(text))
    # Rules are not Python, and must not outweigh the language that they run.
    size = sum(not _REWRITTEN.match(text, line.start) for line in _lines(text))
    return (replace(program, size=size or min(program.size, 1)),)


def in_the_engine(path: str, code: Snippet, given: Sequence[str] | None = None) -> Program:
    """The engine supplies its own modules, and to a `run` block the names of its rule and of the whole workflow."""
    names = ["*"] if given is None else given
    lines = (f"import {name}" if name in sys.stdlib_module_names else f"from snakemake import {name}" for name in names)
    program = read_snippets("python", path, [replace(code, text="; ".join(lines)), code])
    return replace(program, needs=tuple(each for each in program.needs if each.name.partition(".")[0] != "snakemake"))
