"""Loads the file given with `--policy`."""

import os
from pathlib import Path

from reprolint.model.policy import Policy
from reprolint.snapshot.suggestions import unopened
from reprolint.support.errors import MalformedError, UnreadableError, UsageError

_BUILT_IN = {"dcas": b"{version: 1, name: Data and Code Availability Standard 1.0, extends: dcas}"}
_WORD_PROCESSORS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load_policy(path: str | os.PathLike[str]) -> Policy:
    from reprolint.readers.policy import read_policy

    try:
        data = _BUILT_IN.get(str(path).lower()) or Path(path).read_bytes()
        if data.startswith(_WORD_PROCESSORS):
            raise UnreadableError("is a word processor's file; save it as plain text")
        return read_policy(data)
    except OSError as error:
        raise UsageError(f"The policy {path} {unopened(path, error)}") from None
    except MalformedError as error:
        place = f"{path}:{error.line}" if error.line else path
        raise UsageError(f"{place}: the policy {error.message}{'' if error.message[-1] == '?' else '.'}") from None
    except UnreadableError as error:
        raise UsageError(f"The policy {path} {error}.") from None
