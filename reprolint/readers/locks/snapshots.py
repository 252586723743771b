"""Dated copies of CRAN and Debian, as addresses and files name them."""

import re
from datetime import date

from reprolint.facts.locks import Lock
from reprolint.model.location import Location
from reprolint.readers.text import decode
from reprolint.support.patterns import deferred

MRAN_CLOSED = "MRAN, which closed in 2023"

_ADDRESS = deferred(r"""https?://([^\s/"']+)(/[^\s"']*?)?/(\d{4}-\d\d-\d\d)(?:\+\w+)?/?(?![\w/.-])""")
_CRAN = deferred(r"cran|packagemanager|p3m\.dev|rspm|\bppm\b|mran", re.IGNORECASE)
_LIVE_CRAN = deferred(r"//(cran|cloud)\.[\w.-]+/?$|/(cran|latest)/?$", re.IGNORECASE)
_MRAN_HOST = deferred(r"\bmran\.|cran\.microsoft\.com|revolutionanalytics\.com", re.IGNORECASE)
_DEBIAN = deferred(r"snapshot\.(?:debian\.org/archive/[\w-]+|ubuntu\.com/ubuntu)/(\d{4})(\d\d)(\d\d)")
_BINDER = deferred(r"r-(?:(\d+\.\d+(?:\.\d+)?)-)?(\d{4}-\d\d-\d\d)")


def is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def dated_snapshot(day: str, location: Location, closed: str | None = None) -> Lock:
    return Lock(location, "dated CRAN snapshot", "cran-snapshot", ("r",), (), "solved", day, closed=closed)


def dated_mirror(text: str, location: Location) -> Lock | None:
    """The snapshot that an address in the text names."""
    for address in _ADDRESS.finditer(text):
        if _CRAN.search(address[0]) and is_date(address[3]):
            return dated_snapshot(address[3], location, MRAN_CLOSED if _MRAN_HOST.search(address[1]) else None)
    return None


def is_undated(address: str) -> bool:
    return "://" in address and not _ADDRESS.search(address)


def is_live_cran(address: str) -> bool:
    """Whether it is a mirror that always has CRAN's newest versions."""
    return is_undated(address) and bool(_LIVE_CRAN.search(address))


def debian_snapshot_date(text: str) -> str | None:
    address = _DEBIAN.search(text)
    return day if address and is_date(day := "-".join(address.groups())) else None


def read_site_profile(path: str, data: bytes) -> Lock | None:
    lines = enumerate(decode(data).split("\n"), 1)
    return next(filter(None, (dated_mirror(line.partition("#")[0], Location(path, n)) for n, line in lines)), None)


def read_binder(path: str, data: bytes) -> Lock | None:
    match = _BINDER.fullmatch(decode(data).strip())
    if not match or not is_date(match[2]):
        return None
    runtimes = (("r", match[1]),) if match[1] else ()
    return Lock(
        Location(path, 1), "Binder's dated snapshot", "binder", ("r",), (), "solved", match[2], runtimes=runtimes
    )
