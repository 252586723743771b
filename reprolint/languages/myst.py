"""The code cells of a MyST notebook, which is a Markdown file whose header names Jupytext or a kernel."""

import re
from collections.abc import Iterator

from reprolint.readers.text import decode
from reprolint.support.patterns import deferred

_HEADER = deferred(r"---[ \t]*\n(?:(?!---).*\n)*?(?:jupytext|kernelspec|jupyter(?=:\s+(?:jupytext|kernelspec):)):")
_FENCE = deferred(r"( *)(`{3,}|~{3,})(.*)")
_OPTIONS = deferred(r"---[ \t]*\n(?:.*\n)*?---[ \t]*\n|(?::[\w-]+:.*\n)*")
_HEAD = 4096


def is_myst(start: bytes) -> bool:
    return bool(_HEADER.match(decode(start[:_HEAD])))


def code_cells(text: str, language: str = "") -> Iterator[tuple[int, list[str], list[str]]]:
    """Each cell's first line, its code, and the words of its options. One inside a plain block is only shown.

    With a language, the cells are the blocks that name it, as in Jupytext's own Markdown.
    """
    lines = text.split("\n")
    opened, start = None, 0
    for index, line in enumerate(lines):
        if (fence := _FENCE.fullmatch(line)) is None:
            continue
        if opened is None:
            opened, start = (None if "`" in fence[3] else fence), index + 1
        elif fence[2].startswith(opened[2]) and not fence[3].strip():
            kind, *words = opened[3].lower().split() or [""]
            if kind.startswith("{code-cell}") or (language and kind == language and ".noeval" not in words):
                body = "".join(f"{each.removeprefix(opened[1])}\n" for each in lines[start:index])
                options = found[0] if (found := _OPTIONS.match(body)) else ""
                code = body[len(options) :].split("\n")[:-1]
                yield start + 1 + options.count("\n"), code, re.findall(r"[\w-]+", options)
            opened = None
