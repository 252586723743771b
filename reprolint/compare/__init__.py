"""Outputs against a baseline."""

from pathlib import Path

from reprolint.compare.core.files import Comparison, judged
from reprolint.compare.core.folders import is_litter
from reprolint.compare.core.judge import Judge, Options, Picture
from reprolint.compare.core.summary import remarks
from reprolint.compare.core.tolerance import Tolerance
from reprolint.compare.formats import FORMATS
from reprolint.support.encodings import encoding_of

__all__ = ["Comparison", "Options", "Picture", "Tolerance", "compare_file", "is_litter", "remarks"]

_DEFAULTS = Options()


def compare_file(name: str, baseline: Path, new: Path, options: Options = _DEFAULTS) -> Comparison:
    """Whether `new` holds the same results as `baseline`. `name` is shown in reports, and its suffix gives the format.

    It raises nothing: a file that cannot be read or compared differs, with the reason. Links are followed, and
    differences quote the files, so whoever compares a stranger's outputs must first see where their links lead.
    """
    return judged(name, baseline, new, Judge(options, FORMATS, encoding_of))
