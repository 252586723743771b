"""The report goes to standard output or a file, and all else to standard error."""

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from reprolint.auditing.destination import Destination
from reprolint.model.secrets import without_secrets
from reprolint.model.wording import listed, printable
from reprolint.render import Style
from reprolint.render.escaping import defused
from reprolint.render.recognition import is_report
from reprolint.support.errors import UsageError

_PLAIN_MARKS = str.maketrans({"✓": "+", "✗": "x", "·": "-", "→": ">"})
_WIDEST = 100
_BY_SUFFIX = {"md": "markdown", "tex": "latex", "txt": "text", "htm": "html"}
_NEVER_WRITTEN = ("pdf", "png", "jpg", "doc", "docx", "xlsx")


def style_for(output: str | None, *, verbose: bool = False) -> Style:
    if output is not None or not sys.stdout.isatty():
        return Style(verbose)
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(verbose, colour, min(max(shutil.get_terminal_size().columns, 60), _WIDEST))


def format_name(word: str) -> str:
    """A format may also be given by its files' suffix."""
    return _BY_SUFFIX.get(word.lower(), word.lower())


def chosen_format(arguments: Namespace, formats: Collection[str], default: str = "text") -> str:
    """--format, or else the format that the name of the output file promises."""
    if arguments.format:
        return str(arguments.format)
    promised = format_name(Path(arguments.output or "").suffix[1:])
    if promised in _NEVER_WRITTEN:
        raise UsageError(f"reprolint writes no {promised.upper()} file; the formats are {listed(formats)}.")
    return promised if promised in formats else default


def destination(
    name: str | None, audited: str | None = None, kind: str = "report", is_earlier: Callable[[str], bool] = is_report
) -> Destination | None:
    """None is standard output."""
    return None if name is None or name == "-" else Destination(name, kind, is_earlier, audited or ".")


def emit(text: str, file: Destination | None = None, format: str = "text") -> None:
    """Text is for the console, in its encoding. Any other format is a document, and stays UTF-8 in a pipe."""
    if file:
        save(text.encode(errors="replace"), file)
    elif format == "text" or text.isascii() or sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
        _write(sys.stdout, text)
    else:
        emit_bytes(text.encode(errors="replace"))


def save(data: bytes, file: Destination) -> None:
    file.write(data)
    if sys.stderr.isatty():
        complain(f"Wrote {file.name}.")


def emit_bytes(data: bytes) -> None:
    """For a patch, whose encodings and line ends must arrive as they are."""
    with _unless_unread(sys.stdout):
        sys.stdout.buffer.write(data)


def tell(text: str) -> None:
    _write(sys.stderr, text)


def complain(message: str) -> None:
    _write(sys.stderr, f"reprolint: {defused(printable(without_secrets(message)))}\n")


def _write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_PLAIN_MARKS).encode(encoding, "replace").decode(encoding)
    with _unless_unread(stream):
        stream.write(text)


@contextmanager
def _unless_unread(stream: TextIO) -> Iterator[None]:
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        # The reader has seen enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
