"""The packages that Stata code installs."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.facts.code import Install, Use
from reprolint.interpreter import events
from reprolint.languages.outline import line_of, use_of
from reprolint.model.holes import HOLE
from reprolint.readers.locks.snapshots import is_date
from reprolint.tables.stata import package_named

_DATED_MIRROR = re.compile(r"ssc-?mirror\S*?/(\d{4}-\d\d-\d\d)(?:/|$)", re.IGNORECASE)
_COMMIT = re.compile(r"/([0-9a-f]{40})(?:/|$)")


def _is_address(text: str) -> bool:
    return "://" in text or text.startswith("www.")


def _with_sources(found: Sequence[events.Event]) -> Iterator[tuple[events.Install, list[str]]]:
    """`net install` looks where the last `net from` pointed."""
    site = [""]
    for event in found:
        if type(event) is events.Mark and event.mark == "site":
            site = event.texts("address") or site
        elif type(event) is events.Install:
            yield event, event.texts("from") or (site if event.function == "net_install" else [""])


def _is_local(event: events.Install, sources: list[str]) -> bool:
    return event.function == "net_install" and not _is_address(sources[0]) and bool(sources[0].strip(f"{HOLE}/"))


def local_sources(found: Sequence[events.Event]) -> Iterator[tuple[str, int]]:
    """The folders from which it installs, which count as searched."""
    return ((sources[0], line_of(event)) for event, sources in _with_sources(found) if _is_local(event, sources))


def installs_among(found: Sequence[events.Event]) -> Iterator[Install]:
    for event, sources in _with_sources(found):
        # `capture` before an install only hides that it fails.
        use = use_of(replace(event, conditions=tuple(each for each in event.conditions if each.kind != "try")))
        if event.says("everything"):
            yield Install(None, line_of(event), over_lock=True, use=use)
        elif not _is_local(event, sources):
            yield from _installed(event, sources, use)


def _installed(event: events.Install, sources: list[str], use: Use) -> Iterator[Install]:
    line, replaces = line_of(event), bool(event.says("replaces")) or event.get("replace") is not None
    dates = set(event.texts("date")) or {found[1] if (found := _DATED_MIRROR.search(each)) else "" for each in sources}
    day = dates.pop() if len(dates) == 1 else ""
    for written in event.names if event.names and event.get("list") is None else [HOLE]:
        name = None if HOLE in written else package_named(written.rpartition("/")[2].removesuffix(".pkg"))
        address = written if _is_address(written) else sources[0]
        if is_date(day):
            yield Install(name, line, "snapshot", day, use=use)
        elif event.function.startswith("ssc") or (event.function == "require" and not address):
            yield Install(name, line, over_lock=replaces, use=use)
        else:
            commit = _COMMIT.search(address)
            yield Install(name, line, "remote", commit[1] if commit else None, replaces, use)
