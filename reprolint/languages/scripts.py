"""Files that are code from their first line to their last."""

import re
from functools import partial

from reprolint.facts.code import Program, Snippet
from reprolint.languages import read_snippets, unanalysed
from reprolint.languages.myst import is_myst
from reprolint.readers.text import decode
from reprolint.support.patterns import deferred

_NOT_STATA = deferred(r"\0|\A\s*<[!?h]|^(?:vsim|vlib|add wave) ", re.MULTILINE)


def _read(language: str, path: str, data: bytes) -> tuple[Program, ...]:
    return (read_snippets(language, path, [Snippet(decode(data))]),)


read_python = partial(_read, "python")
read_r = partial(_read, "r")
read_sas = partial(_read, "sas")


def read_matlab(path: str, data: bytes) -> tuple[Program, ...]:
    """Objective-C and Mathematica have the same suffix."""
    return unanalysed.read(path, data) or tuple(program for program in _read("matlab", path, data) if program.size)


def read_live_script(path: str, data: bytes) -> tuple[Program, ...]:
    from reprolint.languages.matlab.live_scripts import code_of

    return (read_snippets("matlab", path, [Snippet(code_of(data))]),)


def read_markdown(path: str, data: bytes) -> tuple[Program, ...] | None:
    from reprolint.languages.notebook import read_myst

    return read_myst(path, data) if is_myst(data) else None


def read_julia(path: str, data: bytes) -> tuple[Program, ...]:
    """JSON Lines has the same suffix."""
    return () if re.match(rb'\s*\{\s*"', data) else _read("julia", path, data)


def read_stata(path: str, data: bytes) -> tuple[Program, ...]:
    """Disk images, saved web pages and the scripts of hardware simulators have the suffix .do too."""
    text = decode(data)
    return () if _NOT_STATA.search(text) else (read_snippets("stata", path, [Snippet(text)]),)
