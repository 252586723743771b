"""What the caller asks of `reprolint fix`, and the table that the fixes share."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from reprolint.fix.source import Source
from reprolint.support.resources import library_table

UNDATED = "none"


class Options(Struct, frozen=True):
    only: tuple[str, ...] = ()
    online: bool = False
    offline: bool = False
    unsafe: bool = False
    as_of: str | None = None
    """A date, or UNDATED."""
    python: str | None = None
    image: str | None = None
    hub_mirror: str | None = None
    cran_snapshots: str | None = None
    refresh: tuple[str, ...] = ()
    command: str | None = None
    outputs: tuple[str, ...] = ()
    source: Source | None = None
    notify: Callable[[str], None] = lambda remark: None


def known(section: str) -> Any:
    return library_table("fixes.yaml")[section]
