"""Finds the programs that come with our own extras."""

import shutil
from pathlib import Path


def find_uv() -> str | None:
    try:
        from uv import find_uv_bin

        return find_uv_bin()
    except (ImportError, FileNotFoundError):
        found = shutil.which("uv")
        # Windows looks in the current folder first, which may be the audited one.
        return found if found and Path(found).is_absolute() else None
