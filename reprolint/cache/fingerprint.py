"""What tells this reprolint from any other that might read or judge a file differently."""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reprolint.support.resources import RULES, SCHEMAS

_PACKAGE = Path(__file__).parent.parent
_PARSERS = ("packaging", "tomli", "tree_sitter", "tree_sitter_language_pack", "yaml")


@cache
def fingerprint() -> bytes:
    """Of the code and tables themselves: a checkout keeps its version number from one commit to the next."""
    digest = hashlib.sha256(sys.version.encode())
    for root, suffixes in ((_PACKAGE, (".py",)), (RULES, ("",)), (SCHEMAS, ("",))):
        for folder, folders, names in os.walk(root):
            folders[:] = sorted(set(folders) - {"__pycache__", "rules", "schemas"})
            for name in sorted(name for name in names if name.endswith(suffixes)):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                    digest.update(os.fsencode(f"\0{name}\0") + file.read())
    # Looking up their versions would take longer than all the above. An upgrade writes these files anew.
    for spec in map(find_spec, _PARSERS):
        if spec and spec.origin:
            status = Path(spec.origin).stat()
            digest.update(os.fsencode(f"{spec.origin} {status.st_mtime_ns} {status.st_ctime_ns}"))
    return digest.digest()
