"""The text of Word, Writer, Excel, HTML and PDF files."""

import html
import io
import re
import zlib
from collections.abc import Callable

from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError, UnreadableError

_LARGEST_PART = 2**23
_MOST_PAGES = 40


def word_text(data: bytes) -> str:
    return _paragraphs(data, "word/document.xml", "</w:p>")


def writer_text(data: bytes) -> str:
    return _paragraphs(data, "content.xml", "</text:[ph]>")


def workbook_texts(data: bytes) -> list[str]:
    """In the order in which they were first entered, so a sheet's headings come early."""
    return _paragraphs(data, "xl/sharedStrings.xml", "</si>").splitlines()


def _paragraphs(data: bytes, part: str, end: str) -> str:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package, package.open(part) as file:
            markup = file.read(_LARGEST_PART).decode(errors="replace")
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, OSError, ValueError):
        raise MalformedError("is damaged") from None
    return html.unescape(re.sub(r"<[^<>]*>", "", re.sub(end, "\n", markup)))


def page_text(data: bytes) -> str:
    markup = re.sub(r"(?is)<(script|style)\b.*?(</\1>|\Z)", "", decode(data))
    return html.unescape(re.sub(r"<[^<>]*>", " ", markup))


def pdf_text(data: bytes, most_pages: int | None = _MOST_PAGES) -> str:
    import logging

    try:
        import pypdf
    except ImportError:
        raise UnreadableError("is a PDF file, which takes reprolint's extra `editors` to read") from None
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    try:
        text = "\n".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(data)).pages[:most_pages])
    except Exception:
        # A damaged file makes pypdf raise errors of any kind.
        raise MalformedError("is damaged") from None
    if not text.strip():
        raise UnreadableError("holds no text that can be read, as is usual for a scan")
    return text


def _unread(_: bytes) -> str:
    raise UnreadableError("is in a format that reprolint does not read; save it as .docx, PDF or plain text")


TEXT_READERS: dict[str, Callable[[bytes], str]] = {
    ".docx": word_text,
    ".odt": writer_text,
    ".doc": _unread,
    ".rtf": _unread,
    ".pdf": pdf_text,
    ".html": page_text,
    ".htm": page_text,
}
"""For the files whose text has no lines that a finding could point at."""
