"""The packages that Julia code installs."""

import re
from collections.abc import Iterator, Sequence

from reprolint.facts.code import Install, Use
from reprolint.interpreter import events
from reprolint.interpreter.operators import listed
from reprolint.interpreter.values import Record, Value, as_text, options, record
from reprolint.languages.outline import line_of, use_of
from reprolint.model.git import COMMIT

_VERSION = re.compile(r"\d+\.\d+\.\d+")
_WRITTEN_PACKAGE = re.compile(r"(.+?)(?:@([\d.]+))?(?:#(.+))?")


def installs_among(found: Sequence[events.Event]) -> Iterator[Install]:
    for event in (each for each in found if type(each) is events.Install):
        line, use = line_of(event), use_of(event)
        verb, *names = "".join(event.texts("typed")[:1]).replace(",", " ").split() or [""]
        if event.says("everything") or verb in ("up", "update"):
            yield Install(None, line, over_lock=True, use=use)
        for written in filter(None, map(_WRITTEN_PACKAGE.fullmatch, names if verb == "add" else ())):
            yield _request(written[1], written[2], written[3], line, use)
        if event.says("specifies"):
            wanted = event.get("wanted") or record(event.arguments.named)
            specifications = (each for option in options(wanted) for each in _each(option))
            yield from filter(None, (_specified(each, line, use) for each in specifications))


def _each(value: Value) -> tuple[Value, ...]:
    return (value,) if type(value) is Record else listed(value).values


def _specified(wanted: Value, line: int, use: Use) -> Install | None:
    """A name, or what `PackageSpec` was given."""
    if type(wanted) is not Record:
        return _request(as_text(wanted), None, None, line, use)
    given = {key: as_text(value) for key, value in wanted.entries}
    written = given.get("url") or given.get("name") or given.get(0, "")
    return None if "path" in given else _request(written, given.get("version"), given.get("rev"), line, use)


def _request(written: str, version: str | None, revision: str | None, line: int, use: Use) -> Install:
    """`Pkg.add` keeps the version that a manifest has, unless it is told another."""
    name = written.rstrip("/").rpartition("/")[2].removesuffix(".git").removesuffix(".jl")
    known = name if name.isidentifier() else None
    if revision or "/" in written:
        return Install(known, line, "remote", revision if COMMIT.fullmatch(revision or "") else None, use=use)
    return Install(known, line, pin=version if _VERSION.fullmatch(version or "") else None, use=use)
