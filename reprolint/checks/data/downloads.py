"""Downloads in code: addresses, hubs, data packages and databases."""

import re
from collections.abc import Iterator

from reprolint.analysis.processes import Process
from reprolint.checks.data.model import Download, Event, Unpacking
from reprolint.checks.data.names import is_url, is_vague, shown, tail
from reprolint.checks.data.places import named, uncalled_function
from reprolint.checks.data.sums import files_meant
from reprolint.checks.packages.fetched import REMEDY, is_an_installer, script_name
from reprolint.commands.paths import CHECKOUT
from reprolint.facts.data import Checksum
from reprolint.interpreter import events
from reprolint.interpreter.values import NOTHING, Record, made_from
from reprolint.model.git import COMMIT
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.records.manifests import is_placeholder
from reprolint.support.patterns import deferred

_HASH = deferred("[0-9a-fA-F]{8}|^True$")
_WHOLE_HASH = deferred("(?:sha256:)?(?P<sha256>[0-9a-f]{64})|sha1:(?P<sha1>[0-9a-f]{40})|md5:(?P<md5>[0-9a-f]{32})")


def downloads_in(project: Project, process: Process) -> Iterator[Event]:
    marks = [event for event in process.events if type(event) is events.Mark]
    unread = _replies(marks, "asks-status") - _replies(marks, "takes-body")
    has_registry = any(mark.mark == "loads-registry" for mark in marks)
    for event in (each for each in process.events if type(each) is events.Download and each.place not in unread):
        if _is_spared(project, event):
            continue
        if event.is_run:
            yield from _sourced(event)
        elif event.says("from") or event.name != HOLE or not event.under("uncalled"):
            yield _download(event, _checksum(project, event, has_registry))
            yield from _of_the_copy(project, event)
            yield from (
                Unpacking(HOLE, named(folder), event.place) for folder in event.targets if event.says("unpacks")
            )


def _is_spared(project: Project, event: events.Download) -> bool:
    """It would happen only if a file that is committed were absent."""
    tests = (each.test for each in event.doubts if each.kind == "other-settings")
    asked = (each.subject.removeprefix(f"{CHECKOUT}/") for test in tests for each in made_from(test, "exists"))
    return not event.targets and any(map(project.is_committed, asked))


def _replies(marks: list[events.Mark], name: str) -> set[Location | None]:
    replies = (mark.get("reply") or NOTHING for mark in marks if mark.mark == name)
    return {source.place for reply in replies for source in made_from(reply, "address")}


def _sourced(event: events.Download) -> Iterator[Download]:
    """Code that is run straight from the web. An installer is a matter for the packages."""
    if not is_an_installer(event.name):
        host = event.name.split("/")[2].rpartition("@")[2]
        checksum = "a hash in the code" if any(map(_HASH.search, event.texts("hash"))) else None
        checksum = "a commit in its address" if COMMIT.search(event.name) else checksum
        yield Download(f"{shown(script_name(event.name))} ({shown(host)})", event.place, (), checksum, REMEDY)


def download_name(event: events.Download) -> str:
    name = HOLE if event.says("private") else event.name
    if event.says("from") and not is_url(name):
        function = event.function.rpartition("::")[2].lstrip(".")
        name = f"{f'the data of {function}()' if is_vague(tail(name)) else shown(name)} ({event.says('from')})"
    return name


def _download(event: events.Download, checksum: str | None) -> Download:
    is_conditional = bool(event.under("branch", "other-settings", "handler"))
    targets = tuple(map(named, event.targets))
    return Download(
        download_name(event),
        event.place,
        targets,
        checksum,
        event.says("remedy"),
        is_conditional,
        uncalled=uncalled_function(event),
        is_minor=bool(event.says("backdrop")),
    )


def _checksum(project: Project, event: events.Download, has_registry: bool) -> str | None:
    def all_fit(field: str, form: re.Pattern[str]) -> bool:
        """One that cannot be worked out is taken to come from a table, if the file holds any."""
        given = event.texts(field)
        return bool(given) and all(form.search(text) or (HOLE in text and holds_a_hash()) for text in given)

    def holds_a_hash() -> bool:
        return not all(map(is_placeholder, re.findall("[0-9a-f]{32}", project.text(event.place.path) or "")))

    if "registry" in (event.says("notes") or ()):
        listed = registry.entries if type(registry := event.get("registry")) is Record else ()
        if all(entry != NOTHING for _, entry in listed) if listed else has_registry or holds_a_hash():
            return "a hash in the code"
    if all_fit("hash", _HASH) and not any(is_placeholder(text) for text in event.texts("hash") if HOLE not in text):
        return "a hash in the code"
    if all_fit("revision", COMMIT) or (event.says("from") and COMMIT.search(event.name)):
        return "a commit as its revision"
    return event.says("checked") or None


def _of_the_copy(project: Project, event: events.Download) -> Iterator[Checksum]:
    match event.texts("kept-in"), event.texts("kept-as"), event.texts("hash"):
        case (folder,), (name,), (given,) if found := _WHOLE_HASH.fullmatch(given.lower()):
            algorithm, path = found.lastgroup or "", f"{folder}/{name}".removeprefix(f"{CHECKOUT}/")
            checksum = Checksum(path, event.place, "a hash in the code", algorithm, found[algorithm])
            yield from [checksum] if files_meant(project, checksum) else ()
