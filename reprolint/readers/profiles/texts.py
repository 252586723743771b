"""The text of a Nix or Guix file, once it is known to parse."""

import re

from reprolint.readers.documents import read_json
from reprolint.readers.syntax import parse
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError

# Guix extends Scheme with marks for staged code, which the grammar does not know. Strings are matched to be kept.
_STAGING = re.compile(r'("(?:\\.|[^"\\])*"|;.*|#\\.)|#~|#[$+]@?|#\{|\}#')


def read_nix(path: str, data: bytes) -> str:
    return _parsed("nix", "Nix", decode(data))


def read_scheme(path: str, data: bytes) -> str:
    return _parsed("scheme", "Scheme", _STAGING.sub(lambda match: match[1] or " ", decode(data)))


def read_pins(path: str, data: bytes) -> str:
    text = decode(data)
    read_json(text)
    return text


def _parsed(grammar: str, language: str, text: str) -> str:
    node = parse(grammar, text)
    if not node.has_error:
        return text
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    raise MalformedError(f"is not valid {language}", node.start_point[0] + 1)
