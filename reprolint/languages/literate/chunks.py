"""Cuts a document into its chunks and its inline code, as knitr does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from reprolint.languages.literate.options import Options, in_comments, in_header, unquoted
from reprolint.readers.syntax import parse

_FENCE = re.compile(r"([\t >]*)(`{3,}|~{3,})(.*)")
_ENGINE = re.compile(r"\s*\{(\w+)([ ,].*)?\}\s*")
_NOWEB = re.compile(r"(\s*)<<(.*)>>=.*")
_NOWEB_END = re.compile(r"\s*@(\s.*|%.*)?")
_REFERENCE = re.compile(r"\s*<<(.+)>>\s*")
_INLINE = re.compile(r"(?<!`)`(?:r[ #]|\{(?P<engine>r|python|julia)\} )(?P<code>[^`]+)`")
_SEXPR = re.compile(r"\\Sexpr\{(?P<code>[^}]+)\}")
_TEX_COMMENT = re.compile(r"\s*%.*")


@dataclass(slots=True)
class Chunk:
    engine: str
    line: int
    """The line of its header."""
    options: Options = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    """The labels of the chunks whose code it runs as its own."""
    quoted: bool = False
    """It stands inside a plain block of code, where it may be meant only to be shown."""


class Inline(Struct, frozen=True):
    engine: str
    line: int
    code: str


def split_markdown(text: str) -> tuple[list[Chunk], str]:
    """The chunks, and the prose with their lines left blank. An HTML comment hides nothing from knitr."""
    lines, chunks = text.split("\n"), []
    index, plain = 0, ""
    while index < len(lines):
        fence = _FENCE.fullmatch(lines[index])
        index += 1
        if fence is None:
            continue
        prefix, ticks, rest = fence.groups()
        if ticks[0] == "`" and (header := _ENGINE.fullmatch(rest)):
            end = _end_of_fence(lines, index, prefix, ticks)
            quoted = plain.startswith("~") or len(plain) > len(ticks)
            chunks.append(_chunk(header[1], header[2] or "", lines, index, end, prefix, quoted))
            index = end + (end < len(lines) and "{" not in lines[end])
        elif not plain and "`" not in rest:
            plain = ticks
        elif plain and ticks.startswith(plain) and not rest.strip():
            plain = ""
    return chunks, "\n".join(lines)


def _end_of_fence(lines: list[str], start: int, prefix: str, ticks: str) -> int:
    """Where the chunk is closed, or where the next one opens if it never is."""
    loose = None
    for index in range(start, len(lines)):
        fence = _FENCE.fullmatch(lines[index])
        if fence is None or fence[2][0] != "`":
            continue
        closes, same = not fence[3].strip(), (fence[1], fence[2]) == (prefix, ticks)
        if same and closes:
            return index
        if same and _ENGINE.fullmatch(fence[3]):
            return loose or index
        if closes:
            loose = loose or index
    return loose or len(lines)


def split_noweb(text: str) -> tuple[list[Chunk], str]:
    lines, chunks = text.split("\n"), []
    index = 0
    while index < len(lines):
        header = _NOWEB.fullmatch(lines[index])
        index += 1
        if header is not None:
            ends = (i for i in range(index, len(lines)) if _NOWEB_END.fullmatch(lines[i]) or _NOWEB.fullmatch(lines[i]))
            end = next(ends, len(lines))
            chunks.append(_chunk("r", header[2], lines, index, end, header[1]))
            index = end
    return chunks, "\n".join("" if _TEX_COMMENT.fullmatch(line) else line for line in lines)


def _chunk(
    engine: str, header: str, lines: list[str], start: int, end: int, prefix: str, quoted: bool = False
) -> Chunk:
    """Take the chunk's code out of the document's lines."""
    code = [line.removeprefix(prefix if line.startswith(prefix) else prefix.rstrip()) for line in lines[start:end]]
    lines[start - 1 : end] = [""] * (end - start + 1)
    options = in_header(header) | in_comments(code)
    chunk = Chunk(unquoted(options.get("engine", engine)).lower(), start, options, quoted=quoted)
    chunk.references = re.findall(r"""["']([^"']+)["']""", options.get("ref.label", options.get("ref-label", "")))
    for line in code:
        reference = _REFERENCE.fullmatch(line)
        chunk.references += [reference[1]] if reference else []
        chunk.lines.append("" if reference else line)
    return chunk


def inline_code(prose: str, is_tex: bool) -> Iterator[Inline]:
    line, offset = 1, 0
    for found in (_SEXPR if is_tex else _INLINE).finditer(prose):
        line, offset = line + prose.count("\n", offset, found.start()), found.start()
        engine, code = found.groupdict().get("engine") or "r", found["code"].strip()
        # Prose between two spans of code can look like one, and is then seldom valid R.
        if engine != "r" or not parse("r", code).has_error:
            yield Inline(engine, line, code)
