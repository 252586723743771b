"""Jupyter notebooks of any kernel, in formats 3 and 4."""

import codecs
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from reprolint.facts.code import Cell, Program, Snippet
from reprolint.languages import read_snippets
from reprolint.languages.notebook_json import Cursor
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.support.patterns import deferred

_SHELL = "shell"
_LANGUAGES = {
    **dict.fromkeys(("python", "ipython", "pyspark", "pypy", "xpython"), "python"),
    **dict.fromkeys(("r", "ir", "xr", "rscript"), "r"),
    **dict.fromkeys(("bash", "sh", "zsh", "shell", "system", "sx", "!"), _SHELL),
    **{name: name for name in ("julia", "octave", "matlab", "stata", "sas", "perl", "ruby")},
}
_NOT_PROGRAMS = frozenset(
    {"sql", "bigquery", "html", "javascript", "js", "latex", "markdown", "md", "svg", "cmd", "powershell", "cython"}
    | {"script", "writefile", "file", "dot", "tikz", "skip", "fortran"}
)
_CELL_MAGIC = deferred(r"(?:[ \t]*(?:#[^\n]*)?\n)*[ \t]*%%([\w!]+)([^\n]*)\n?")
_WRITES_A_FILE = deferred(r"\s*%%(?:write)?file +(?:-a +)?(.+)")
_BINDS_A_NAME = deferred(r"\s*%%(capture .*\b[a-z]|.*--(out|err)\b)")
_BARE_MAGIC = deferred(
    r"(ls|pwd|whos?|history|(mkdir|rmdir|rm|cp|mv|cat|run|matplotlib|load_ext|autoreload) +"
    r"(?!(is|in|if|and|or|not|-|/)\s)[\w./~\"'-][^=\n]*)\s*"
)
"""Alone in its cell, a magic needs no `%`."""
_STEM = deferred(r"[a-z+#!]*")


@dataclass(slots=True)
class _Source:
    number: int
    is_code: bool = False
    text: str = ""
    lines: list[int] = field(default_factory=list)
    execution_count: int | None = None
    metadata: Any = None


def read(path: str, data: bytes) -> tuple[Program, ...]:
    return _programs(path, *_contents(data))


def read_myst(path: str, data: bytes) -> tuple[Program, ...]:
    """A notebook kept as Markdown."""
    from reprolint.languages.literate.header import read_header
    from reprolint.languages.myst import code_cells

    text = decode(data)
    header = read_header(text)
    kernel = {key: value.text for key, value in (header["jupyter"] or header)["kernelspec"].items()}
    fenced = kernel.get("language", "python").lower() if header["jupyter"] else ""
    sources = [
        _Source(number, True, "\n".join(lines), [*range(first, first + len(lines))], metadata={"tags": tags})
        for number, (first, lines, tags) in enumerate(code_cells(text, fenced), 1)
    ]
    # Its lines are the file's own, and it keeps no record of a run.
    return tuple(replace(each, kind="document", cells=()) for each in _programs(path, sources, {"kernelspec": kernel}))


def _programs(path: str, sources: list[_Source], metadata: Any) -> tuple[Program, ...]:
    sources = [source for source in sources if source.is_code and source.text.strip()]
    cells = _cells(sources)
    kernel = _kernel_language(metadata)
    snippets: dict[str, list[Snippet]] = defaultdict(list, {kernel: []})
    for source in sources:
        language, snippet = _after_magics(kernel, _snippet(source, kernel))
        if language and (language != _SHELL or kernel == _SHELL):
            snippets[language].append(replace(snippet, runs_as="<shell>" * (language == _SHELL)))
        if kernel == "python" and (found := _WRITES_A_FILE.match(source.text)):
            snippets[kernel].append(Snippet(found[1].strip(" \"'"), source.lines[0], runs_as="<write>"))
            continue
        if kernel == "python" and _BINDS_A_NAME.match(source.text):
            snippets[kernel].append(replace(snippet, runs_as="<defines-names>"))
        if language != kernel:
            snippets[kernel].append(replace(snippet, runs_as="<shell>" if language == _SHELL else "<defines-names>"))
    programs = [
        replace(read_snippets(language, path, pieces), kind="notebook", cells=cells)
        for language, pieces in snippets.items()
    ]
    return tuple(programs) if sources else ()


def code_of_cells(data: bytes) -> dict[int, tuple[str, list[int]]]:
    """By a cell's number, its code and the line of the file on which each line of that code starts."""
    return {each.number: (each.text, each.lines) for each in _contents(data)[0] if each.is_code and each.text.strip()}


def _contents(data: bytes) -> tuple[list[_Source], Any]:
    if data.startswith(b"version https://git-lfs"):
        raise UnreadableError("is a Git LFS pointer, and the notebook itself is not here")
    # Outputs can be very large, so UTF-8 is read where it lies.
    if b"\0" in data[:64]:
        data = decode(data).encode(errors="replace")
    cursor = Cursor(data, len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0)
    if not cursor.peek():
        raise MalformedError("is empty", 1)
    if cursor.peek() not in (b"{", b"["):
        raise cursor.fault("expecting '{'")
    sources: list[_Source] = []
    found = _sheet(cursor, sources)
    if cursor.peek():
        raise cursor.fault("more follows the end of the notebook")
    if "cells" not in found and "worksheets" not in found:
        raise MalformedError("is not a notebook: it has no list of cells", 1)
    return sources, found.get("metadata")


def _sheet(cursor: Cursor, sources: list[_Source]) -> dict[str, Any]:
    """Format 4 has its cells at the top, and format 3 has them in worksheets."""
    found: dict[str, Any] = {}
    for key in cursor.members():
        if key == "cells" and cursor.peek() == b"[":
            found[key] = True
            for _ in cursor.items():
                sources.append(_source(cursor, len(sources) + 1))
        elif key == "worksheets":
            found[key] = [_sheet(cursor, sources) for _ in cursor.items()]
        elif key == "metadata":
            found[key] = _chosen(cursor, "kernelspec", "language_info", "language")
        else:
            cursor.skip()
    return found


def _chosen(cursor: Cursor, *keys: str) -> dict[str, Any]:
    chosen = {}
    for key in cursor.members():
        if key in keys:
            chosen[key] = cursor.take()
        else:
            cursor.skip()
    return chosen


def _source(cursor: Cursor, number: int) -> _Source:
    source = _Source(number)
    for key in cursor.members():
        if key in ("source", "input"):
            source.text, source.lines = _text(cursor)
        elif key == "cell_type":
            source.is_code = cursor.take() == "code"
        elif key in ("execution_count", "prompt_number"):
            count = cursor.take()
            source.execution_count = count if type(count) is int else None
        elif key == "metadata":
            source.metadata = _chosen(cursor, "tags")
        else:
            cursor.skip()
    return source


def _text(cursor: Cursor) -> tuple[str, list[int]]:
    """The text, and the line of the JSON on which each of its lines starts."""
    pieces: list[str] = []
    lines: list[int] = []
    for _ in cursor.items() if cursor.peek() == b"[" else (None,):
        line, piece = cursor.line, cursor.take()
        if piece and isinstance(piece, str):
            piece = piece.replace("\r\n", "\n").replace("\r", "\n")
            starts_a_line = not pieces or pieces[-1].endswith("\n")
            lines += [line] * (starts_a_line + piece.count("\n", 0, -1))
            pieces.append(piece)
    return "".join(pieces), lines


def _cells(sources: list[_Source]) -> tuple[Cell, ...]:
    """Where cells share a line, their lines are numbered afresh so that each fact still has its own cell."""
    shared = any(one.lines[-1] == following.lines[0] for one, following in pairwise(sources))
    cells, free = [], 1
    for source in sources:
        stored = source.lines[0] if shared else None
        if shared:
            source.lines = list(range(free, free + len(source.lines)))
            free += len(source.lines)
        cells.append(Cell(source.number, source.lines[0], source.execution_count, stored))
    return tuple(cells)


def _get(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _stem(name: Any) -> str:
    """`python3` is `python`, and `Julia 1.9` is `julia`."""
    match = _STEM.match(name.strip().lower()) if isinstance(name, str) else None
    return match[0] if match else ""


def _kernel_language(metadata: Any) -> str:
    for keys in (("kernelspec", "language"), ("language_info", "name"), ("language",)):
        if stem := _stem(_get(metadata, *keys)):
            return _LANGUAGES.get(stem, stem)
    # A kernel's name is its user's choice, so it counts only if we know it.
    return _LANGUAGES.get(_stem(_get(metadata, "kernelspec", "name")), "python")


def _snippet(source: _Source, kernel: str) -> Snippet:
    tags = _get(source.metadata, "tags")
    tags = tags if isinstance(tags, list) else []
    text = f"%{source.text.strip()}" if kernel == "python" and _BARE_MAGIC.fullmatch(source.text) else source.text
    snippet = Snippet(text, source.lines[0], tuple(source.lines), caught="raises-exception" in tags)
    return replace(snippet, use="unevaluated") if "skip-execution" in tags else snippet


def _after_magics(language: str, snippet: Snippet) -> tuple[str | None, Snippet]:
    """The language of a cell, if it is a program at all, and its code. Most magics only wrap the kernel's code."""
    start = 0
    while language == "python" and (match := _CELL_MAGIC.match(snippet.text, start)):
        start, magic, words = match.end(), match[1].lower(), match[2].split()
        if magic == "script" and words:
            magic = next((stem for word in words if (stem := _stem(word.rpartition("/")[2])) in _LANGUAGES), magic)
        if magic in ("writefile", "file") and match[2].rstrip().endswith(".py"):
            snippet = replace(snippet, use="conditional")
        elif magic in _NOT_PROGRAMS:
            return None, snippet
        language = _LANGUAGES.get(magic, language)
    lines = snippet.lines[snippet.text.count("\n", 0, start) :] or snippet.lines[-1:]
    return language, replace(snippet, text=snippet.text[start:], line=lines[0], lines=lines)
