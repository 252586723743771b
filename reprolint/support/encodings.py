"""Which encoding a file, or a name in an archive, was saved in."""

import codecs
from collections.abc import Sequence
from contextlib import suppress

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_EAST_ASIAN = ("cp932", "gb18030", "cp949", "big5hkscs")
# Each rare candidate makes a short text in a common one likelier to be misread.
OF_EDITORS = (*UNICODE, *_EAST_ASIAN, "euc_jis_2004", "cp874", *(f"cp{page}" for page in range(1250, 1259)))
OF_SPREADSHEETS = (*OF_EDITORS, "cp850", "cp866", "mac-roman")
OF_ZIP_NAMES = ("utf-8", *_EAST_ASIAN, "cp437", "cp737", "cp850", "cp852", "cp857", "cp862", "cp866", "cp874")

_NOT_CONTROLS = b"\t\n\v\f\r\x1a\x1b" + bytes(range(0x20, 0x100))


def encoding_of(data: bytes, among: Sequence[str] = OF_EDITORS) -> str | None:
    """The name of a codec, or None for bytes that are not text. Any but those of UNICODE is a guess."""
    # chardet takes longer to start than a small audit takes to run.
    if not data.translate(None, _NOT_CONTROLS):
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    return chardet.detect(
        data, max_bytes=len(data), include_encodings=among, no_match_encoding=None, compat_names=False
    )["encoding"]
