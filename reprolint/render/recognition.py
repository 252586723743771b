"""Knows a report of this or an earlier release by how it begins and ends, so that one with additions is no report."""

import re

_LEVEL = r"(?:L[0-3]|no level)\b"
_TALLY = r"[\d,]+\serrors?,\s[\d,]+\swarnings?,\s[\d,]+\snotes?"
_TOOL = r'"tool": \{\s*(?:"driver": \{\s*)?"name": "reprolint"'
_END = 2000
"""How many characters at each end are looked at."""

_BEGINNINGS_AND_ENDS = {
    "check": (
        rf"[^\n]*    {_LEVEL}",
        rf"\n{_TALLY}\.(?: --verbose[\w\s,]+\.)?(?:\nThe change passes: [\w\s]+\.)?",
    ),
    "validate": (r"[\d,]+ records? in |[^\n]* is not a record|[^\n]*\s+\[[\w-]+\]\n", rf"files?: {_TALLY}"),
    "history": (r"[^\n]*    [\d,]+ changes? in ", r"so the highest level here is L2\."),
    "json and sarif": (rf"\{{[^{{]*(?:\{{\s*)?{_TOOL}", r"\}"),
    "markdown": (r"## reprolint: ", r"(?:· reprolint \S+</sub>|has all of it\.\*)"),
    "html": (r"<!doctype html>", r"<footer>\s*<p>Made by reprolint [^<]*</p>\s*</footer>\s*</body>\s*</html>"),
    "gitlab": (r'\[(?:\]$|\s*\{\s*"check_name": "[\w-]+",\s*"description")', r"\]"),
    "badge": (r'<svg [^>]*aria-label="reprolint: ', r"</svg>"),
    "endpoint": (r'\{\s*"schemaVersion": 1,\s*"label": "reprolint"', r"\}"),
}
_ANNOTATION = r"::(?:error|warning|notice) [^\n]*title=reprolint "


def is_report(text: str) -> bool:
    """What `check`, `validate`, `history` or `badge` wrote, in any format."""
    text = text.strip()
    return all(re.match(_ANNOTATION, line) for line in text.split("\n")) or any(
        re.match(beginning, text[:_END]) and re.search(rf"{end}\Z", text[-_END:])
        for beginning, end in _BEGINNINGS_AND_ENDS.values()
    )
