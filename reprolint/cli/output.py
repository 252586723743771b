"""The report goes to standard output or a file, and all else to standard error."""

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from reprolint.model.secrets import without_secrets
from reprolint.model.wording import listed, printable
from reprolint.render import Style
from reprolint.render.escaping import defused
from reprolint.support.errors import UsageError

_PLAIN_MARKS = str.maketrans({"✓": "+", "✗": "x", "·": "-", "→": ">"})
_WIDEST = 100
_BY_SUFFIX = {"md": "markdown", "tex": "latex", "txt": "text", "htm": "html"}
_NEVER_WRITTEN = ("pdf", "png", "jpg", "doc", "docx", "xlsx")


def style_for(destination: str | None, *, verbose: bool = False) -> Style:
    if destination is not None or not sys.stdout.isatty():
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


def refuse_to_overwrite(output: str | None, what: str, inputs: Iterable[str]) -> None:
    if output and os.path.realpath(output) in map(os.path.realpath, inputs):
        raise UsageError(f"The {what} would overwrite {output}; name another file.")


def emit(text: str, destination: str | None = None, format: str = "text") -> None:
    """Text is for the console, in its encoding. Any other format is a document, and stays UTF-8 in a pipe."""
    if destination in (None, "-"):
        if format == "text" or text.isascii() or sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
            _write(sys.stdout, text)
        else:
            emit_bytes(text.encode(errors="replace"))
        return
    save(text.encode(errors="replace"), str(destination))


def save(data: bytes, destination: str) -> None:
    path = Path(destination)
    try:
        path.write_bytes(data)
    except OSError as error:
        causes = {
            f"the folder {path.parent} does not exist": not os.path.isdir(path.parent),  # noqa: PTH112
            "it is a folder; name a file": os.path.isdir(path),  # noqa: PTH112
        }
        cause = next((cause for cause, applies in causes.items() if applies), error.strerror)
        raise UsageError(f"{destination} cannot be written: {cause}.") from None
    if sys.stderr.isatty():
        complain(f"Wrote {destination}.")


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
