"""The packages that R code installs, and the dated snapshots that it draws on.

A snapshot that covers the whole session has no name, and one on a mirror that has closed is named by its address.
"""

import re
import shlex
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.facts.code import Install, ShellLine, Use, weakest
from reprolint.interpreter import events
from reprolint.interpreter.table import table_for
from reprolint.interpreter.values import NOTHING, Scalar, made_from
from reprolint.languages.outline import line_of, use_of
from reprolint.model.git import COMMIT
from reprolint.model.holes import HOLE

PACKAGE = re.compile(r"[A-Za-z][A-Za-z0-9.]*(?<!\.)")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_VERSION = re.compile(r"\d+([.-]\d+)+")
_ARCHIVE = re.compile(r"(?<![A-Za-z])([A-Za-z][\w.]*)_(\d[\d.-]*)\.(?:tar\.gz|tgz|zip)$")
_LOCAL = re.compile(r"(local|deps)::|[.~/]|[A-Za-z]:[\\/]|[^:]*\.(tar\.gz|tgz|zip)$")
_LOGIN = re.compile(r"(?<=://)[^/]*@")
_REFERENCE = re.compile(r"(?:(?P<alias>[\w.]+)=)?(?:\w+::)?(?P<path>.*?)(?:[@#](?P<ref>[^@#:?]*))?(?:\?.*)?", re.S)


def installs_among(found: Sequence[events.Event]) -> Iterator[Install]:
    for event in found:
        if isinstance(event, events.Mark) and event.mark == "mirror":
            yield from filter(None, [_mirror(event, event.texts("text"))])
        elif type(event) is events.Install:
            yield from _snapshots(event) if event.says("dated") else _installed(event)


def pip_lines(found: Sequence[events.Event]) -> Iterator[ShellLine]:
    """What reticulate has pip do."""
    for event in found:
        if type(event) is events.Mark and event.mark == "pip":
            names = [] if type(event.get("packages")) is Scalar else event.texts("packages")
            words = [*names, *(f"--requirement={path}" for path in event.texts("list"))]
            # Names that are not known are mostly read from the lock.
            start = ["pip", "install", *["--upgrade"] * (HOLE not in names)]
            if words:
                yield ShellLine(shlex.join((*start, *words)), line_of(event), use_of(event))


def _installed(event: events.Install) -> Iterator[Install]:
    line, tests = line_of(event), (each.test for each in event.doubts)
    asks = any(made_from(value, "installed") for value in (*tests, *event.arguments.values))
    if_absent = event.says("if-absent") or asks or event.under("handler")
    use: Use = weakest(use_of(event), "guarded" if if_absent else "required")
    if event.says("everything"):
        yield Install(None, line, over_lock=True, use="conditional" if asks and use == "guarded" else use)
        return
    addresses, pins = event.texts("repos"), event.texts("pin")
    mirror = _mirror(event, addresses)
    repository = event.says("repository") or (addresses[0] if len(addresses) == 1 and not mirror else "")
    for text in event.names:
        if (event.get("repos") == NOTHING and "://" not in text) or _LOCAL.match(text):
            continue
        install = _reference(text, line, bool(event.says("remote")), pins[0] if len(pins) == 1 else None)
        if mirror is not None and install.source == "registry" and (mirror.name or install.name):
            install = replace(mirror, name=mirror.name or install.name)
        yield replace(install, over_lock=not if_absent, use=use, repository=repository.replace(HOLE, "*"))


def _reference(text: str, line: int, is_remote: bool, stated: str | None) -> Install:
    """`dplyr`, `dplyr@1.1.4`, `owner/repository@commit`, `bioc::limma`, or the address of an archive."""
    if archive := _ARCHIVE.search(text):
        return Install(archive[1], line, "registry" if "/src/contrib/" in text else "remote", archive[2])
    parts = _REFERENCE.fullmatch(_LOGIN.sub("", text))
    assert parts is not None, "every part of the pattern is optional"
    last = parts["path"].rstrip("/").rpartition("/")[2].removesuffix(".git")
    name = parts["alias"] or (last if last and HOLE not in last else None)
    pin = (parts["ref"] or stated or "").removeprefix("==").strip()
    if is_remote or "/" in parts["path"]:
        return Install(name, line, "remote", pin if COMMIT.fullmatch(pin) else None)
    name = name if name and PACKAGE.fullmatch(name) else None
    return Install(name, line, "registry", pin if _VERSION.fullmatch(pin) else None)


def _mirror(event: events.Mark, addresses: list[str]) -> Install | None:
    for address in addresses:
        for mirror in table_for("r").facts["mirrors"]:
            if found := re.search(mirror["pattern"].replace("<date>", f"({_DATE.pattern}|{HOLE})"), address):
                pin = None if found[1] == HOLE else found[1]
                return Install(mirror.get("closed"), line_of(event), "snapshot", pin, use=use_of(event))
    return None


def _snapshots(event: events.Install) -> Iterator[Install]:
    dates = event.texts("date")
    pin = dates[0] if len(dates) == 1 and _DATE.fullmatch(dates[0]) else None
    snapshot = Install(event.says("closed"), line_of(event), "snapshot", pin, use=use_of(event))
    if event.says("package") is None:
        yield snapshot
    # A name of None would claim the whole session.
    yield from (replace(snapshot, name=name.rpartition("/")[2]) for name in event.names if HOLE not in name)
