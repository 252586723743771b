"""Whether a file's name promises code, and whether its bytes keep the promise."""

import bz2
import lzma
import re
import zlib
from contextlib import suppress

from reprolint.languages import FORMATS
from reprolint.languages.unanalysed import LANGUAGES
from reprolint.support.encodings import encoding_of

SHELL = (".sh", ".bash", ".bat", ".ps1", ".slurm", ".sbatch")
_ALSO_OF_OTHER_FILES = tuple(
    {f".{suffix}" for language in LANGUAGES for suffix in language.suffixes}
    - {f".{suffix}" for language in LANGUAGES if not language.sign for suffix in language.suffixes}
    - {".m"}
)
"""As `.mod` is of Dynare's models and of what a Fortran compiler writes."""
_SAVED_BY_R = re.compile(rb"RD[ABX][23]\n|[ABX]\n\0\0\0[\2\3]")
_HEAD = 2**16


def is_code_name(path: str) -> bool:
    return path.lower().endswith(SHELL) or any(format.matches(path) for format in FORMATS)


def is_junk(path: str, data: bytes) -> bool:
    """Named as code, and not text. A MATLAB live script is a zip file."""
    lowered = path.lower()
    if not is_code_name(path) or lowered.endswith(_ALSO_OF_OTHER_FILES):
        return False
    if lowered.endswith(".mlx"):
        return not data.startswith(b"PK")
    encoding = encoding_of(head := data[:_HEAD])
    if encoding is None:
        return True
    # Many bytes spell something in some encoding, but the syntax of every language is ASCII.
    text = head.decode(encoding, "replace")
    return 100 * len(text.encode("ascii", "ignore")) < len(text)


def is_saved_by_r(data: bytes) -> bool:
    """What `save()` or `saveRDS()` wrote, which people also name `fit.R`."""
    for decompressor in (zlib.decompressobj(wbits=31), bz2.BZ2Decompressor(), lzma.LZMADecompressor()):
        with suppress(zlib.error, OSError, lzma.LZMAError):
            return bool(_SAVED_BY_R.match(decompressor.decompress(data, 8)))
    return bool(_SAVED_BY_R.match(data))
