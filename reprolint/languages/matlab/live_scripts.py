"""A live script is a zip file, whose document has its code in paragraphs of one style."""

import io
import re
import zipfile
import zlib
from html import unescape

from reprolint.readers.formats import MEGABYTE
from reprolint.support.errors import LimitError, MalformedError

_DOCUMENT = "matlab/document.xml"
_LARGEST = 16 * MEGABYTE
_TEXT = re.compile(r"<w:t[^>]*>(?:<!\[CDATA\[(.*?)\]\]>|([^<]*))</w:t>", re.DOTALL)


def code_of(data: bytes) -> str:
    """Its lines are numbered as MATLAB's editor numbers them, which counts only code."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(_DOCUMENT) as file:
            document = file.read(_LARGEST + 1)
    except (zipfile.BadZipFile, KeyError, zlib.error, NotImplementedError, RuntimeError, EOFError):
        raise MalformedError("is not a live script that MATLAB has saved", 1) from None
    if len(document) > _LARGEST:
        raise LimitError(f"holds more than the limit of {_LARGEST // MEGABYTE} MB of text")
    paragraphs = (each for each in document.decode(errors="replace").split("</w:p>") if 'w:val="code"' in each)
    return "\n".join("".join(raw or unescape(escaped) for raw, escaped in _TEXT.findall(each)) for each in paragraphs)
