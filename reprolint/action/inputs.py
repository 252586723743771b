"""The Action's inputs, which action.yml hands over as INPUT_ variables."""

import os

from msgspec import Struct

from reprolint.support.errors import UsageError

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Inputs(Struct, frozen=True):
    path: str
    min_level: str | None
    require_preflight: bool
    strict: bool
    policy: str | None
    compare: bool
    online: bool
    sarif: str | bool
    """A file's name, or whether to write one of our own naming."""
    comment: bool


def read_inputs() -> Inputs:
    """An empty input, as an expression with no value gives, is the default."""
    sarif = _text("sarif")
    return Inputs(
        path=_text("path") or ".",
        min_level=_text("min-level").upper() or None,
        require_preflight=_flag("require-preflight", default=False),
        strict=_flag("strict", default=False),
        policy=_text("policy") or None,
        compare=_flag("compare", default=True),
        online=_flag("online", default=True),
        sarif=_TRUTHS.get(sarif.lower(), sarif or False),
        comment=_flag("comment", default=False),
    )


def _text(name: str) -> str:
    text = os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()
    if "\n" in text or "\r" in text:
        raise UsageError(f"The input {name} has several lines; it takes one value.")
    return text


def _flag(name: str, *, default: bool) -> bool:
    text = _text(name)
    if text and text.lower() not in _TRUTHS:
        raise UsageError(f'The input {name} is "{text}"; it must be true or false.')
    return _TRUTHS.get(text.lower(), default)
