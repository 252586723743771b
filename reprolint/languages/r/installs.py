"""The packages that R code installs, and the dated snapshots that it draws on.

A snapshot that covers the whole session has no name, and one on a mirror that has closed is named by its address.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.facts.code import Constant, Install, Use
from reprolint.languages.r.needs import PACKAGE, named_by
from reprolint.languages.r.resolve import UNKNOWN, Resolver
from reprolint.languages.r.sites import Site, weakest
from reprolint.languages.r.table import Entry, section
from reprolint.model.git import COMMIT

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_VERSION = re.compile(r"\d+([.-]\d+)+")
_ARCHIVE = re.compile(r"(?<![A-Za-z])([A-Za-z][\w.]*)_(\d[\d.-]*)\.(?:tar\.gz|tgz|zip)$")
_LOCAL = re.compile(r"(local|deps)::|[.~/]|[A-Za-z]:[\\/]|[^:]*\.(tar\.gz|tgz|zip)$")
_LOGIN = re.compile(r"(?<=://)[^/]*@")
_REFERENCE = re.compile(r"(?:(?P<alias>[\w.]+)=)?(?:\w+::)?(?P<path>.*?)(?:[@#](?P<ref>[^@#:?]*))?(?:\?.*)?", re.S)


def installs_of(site: Site, resolver: Resolver) -> Iterator[Install]:
    if (entry := resolver.entry("installers", site)) is not None:
        yield from _installed(site, entry, resolver)
    if (entry := resolver.entry("snapshots", site)) is not None:
        yield from _snapshots(site, entry, resolver)


def _installed(site: Site, entry: Entry, resolver: Resolver) -> Iterator[Install]:
    call = site.call
    deciding = (*site.context.tests, *call.given)
    if_absent = entry.get("if-absent") or any(resolver.asks_what_is_installed(value, site) for value in deciding)
    use: Use = weakest(site.context.use, "guarded" if if_absent else "required")
    if entry.get("everything"):
        yield Install(None, call.line, over_lock=True, use=use)
        return
    mirror = _mirror(site, resolver)
    pin = entry.get("pin")
    stated = pin and resolver.text(call.argument(pin.get("position"), *pin["names"]), site)
    for text in named_by(site, entry, resolver):
        from_file = call.argument(None, "repos") == Constant(None) and "://" not in text.text
        if from_file or _LOCAL.match(text.text):
            continue
        install = _reference(text.text, text.line or call.line, entry, stated)
        if mirror is not None and install.source == "registry" and (mirror.name or install.name):
            install = replace(mirror, name=mirror.name or install.name, line=install.line)
        yield replace(install, over_lock=not if_absent, use=weakest(use, text.use))


def _reference(text: str, line: int, entry: Entry, stated: str | None) -> Install:
    """`dplyr`, `dplyr@1.1.4`, `owner/repository@commit`, `bioc::limma`, or the address of an archive."""
    if archive := _ARCHIVE.search(text):
        return Install(archive[1], line, "registry" if "/src/contrib/" in text else "remote", archive[2])
    parts = _REFERENCE.fullmatch(_LOGIN.sub("", text))
    assert parts is not None, "every part of the pattern is optional"
    last = parts["path"].rstrip("/").rpartition("/")[2].removesuffix(".git")
    name = parts["alias"] or (last if last and UNKNOWN not in last else None)
    pin = (parts["ref"] or stated or "").removeprefix("==").strip()
    if entry.get("remote") or "/" in parts["path"]:
        return Install(name, line, "remote", pin if COMMIT.fullmatch(pin) else None)
    name = name if name and PACKAGE.fullmatch(name) else None
    return Install(name, line, "registry", pin if _VERSION.fullmatch(pin) else None)


def _mirror(site: Site, resolver: Resolver) -> Install | None:
    """The snapshot that the call's `repos` names."""
    for text in resolver.texts(site.call.argument(None, "repos", "CRAN"), site):
        for mirror in section("mirrors"):
            if found := re.search(mirror["pattern"].replace("<date>", f"({_DATE.pattern}|{UNKNOWN})"), text.text):
                pin = None if found[1] == UNKNOWN else found[1]
                return Install(mirror.get("closed"), site.call.line, "snapshot", pin, use=site.context.use)
    return None


def _snapshots(site: Site, entry: Entry, resolver: Resolver) -> Iterator[Install]:
    call = site.call
    if "date" not in entry:
        yield from filter(None, [_mirror(site, resolver)])
        return
    position = entry["date"]["position"] - sum(key in entry.get("names", ()) for key, _ in call.keywords)
    date = resolver.text(call.argument(position, *entry["date"]["names"]), site)
    pin = date if date and _DATE.fullmatch(date) else None
    snapshot = Install(entry.get("closed"), call.line, "snapshot", pin, use=site.context.use)
    if "names" not in entry:
        yield snapshot
        return
    for text in named_by(site, entry, resolver):
        name = None if UNKNOWN in text.text else text.text.rpartition("/")[2]
        # A name of None would claim the whole session.
        if name:
            yield replace(snapshot, name=name, line=text.line or call.line, use=weakest(snapshot.use, text.use))
