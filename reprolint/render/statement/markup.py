"""A few kinds of block, written as plain text, Markdown or LaTeX. All text is escaped here and nowhere else."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from reprolint.model.wording import printable
from reprolint.render.escaping import markdown_code, markdown_text


class Code(str):
    """A path, name or address from the repository, shown as it is."""


class Blank(str):
    """What only the author knows."""


Line = Sequence[str]


class Heading(Struct, frozen=True):
    text: str
    depth: int = 1


class Bullets(Struct, frozen=True):
    items: Sequence[Line]


Block = Heading | Bullets | Line


def series(items: Iterable[Line]) -> list[str]:
    """The items as "a, b and c"."""
    lines = list(items)
    joints = ["", *[", "] * (len(lines) - 2), " and "]
    return [span for joint, line in zip(joints, lines, strict=False) for span in (joint, *line)]


class _Format(Struct, frozen=True):
    text: Callable[[str], str]
    code: Callable[[str], str]
    blank: str
    heading: Callable[[str, int], str]
    bullet: str = "- {}"
    bullets: str = "{}"


_TEX_SYMBOLS = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "`": "{`}", "[": "{[}", "]": "{]}"},
    **{"ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}", "Æ": r"\AE{}", "ł": r"\l{}", "Ł": r"\L{}"},
}
_TEX_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))


def _tex_character(char: str) -> str:
    """Needs no package and no particular engine. A character that plain LaTeX cannot set is given by its number."""
    if char in _TEX_SYMBOLS or char.isascii():
        return _TEX_SYMBOLS.get(char, char)
    parts = unicodedata.normalize("NFD", char)
    if parts[0].isascii() and parts[1:] in _TEX_ACCENTS:
        return f"\\{_TEX_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    return f"(U+{ord(char):04X})"


def _tex_text(text: str) -> str:
    return "".join(map(_tex_character, text))


def _tex_code(text: str) -> str:
    pieces = re.findall(r"[^/]{1,12}/?|/", text)
    return r"\texttt{" + r"\allowbreak{}".join(map(_tex_text, pieces)) + "}"


FORMATS = {
    "text": _Format(str, str, "[TO FILL IN: {}]", lambda text, depth: f"{text}\n{'=-~'[depth - 1] * len(text)}"),
    "markdown": _Format(
        markdown_text, markdown_code, "**[TO FILL IN: {}]**", lambda text, depth: f"{'#' * (depth + 1)} {text}"
    ),
    "latex": _Format(
        _tex_text,
        _tex_code,
        r"\textbf{{[TO FILL IN: {}]}}",
        lambda text, depth: f"\\{'sub' * (depth - 1)}section*{{{text}}}",
        r"\item {}",
        "\\begin{{itemize}}\n{}\n\\end{{itemize}}",
    ),
}


def write(blocks: Iterable[Block], format: str) -> str:
    return "\n\n".join(_block(block, FORMATS[format]) for block in blocks) + "\n"


def _block(block: Block, format: _Format) -> str:
    if isinstance(block, Heading):
        return format.heading(format.text(block.text), block.depth)
    if isinstance(block, Bullets):
        return format.bullets.format("\n".join(format.bullet.format(_block(item, format)) for item in block.items))
    return "".join(_span(span, format) for span in block)


def _span(span: str, format: _Format) -> str:
    if isinstance(span, Blank):
        return format.blank.format(format.text(span))
    return (format.code if isinstance(span, Code) else format.text)(printable(span))
