"""Hashes that code holds against those of its data. One that is only printed secures nothing."""

import re
from collections.abc import Iterator

from reprolint.analysis.processes import Process
from reprolint.analysis.stops import is_caught
from reprolint.checks.data.downloads import download_name
from reprolint.checks.data.model import Event, Guard
from reprolint.checks.data.names import is_vague, tail
from reprolint.checks.data.places import named
from reprolint.checks.data.sums import is_a_hash
from reprolint.commands.paths import CHECKOUT
from reprolint.facts.data import Checksum
from reprolint.interpreter.events import Download, Mark, Read, failure_of
from reprolint.interpreter.values import Unknown, Value, made_from, texts_in
from reprolint.project import Project, derived
from reprolint.readers.data.sums import digest_in

_SOURCE = "a hash in the code"
_ADD_ROWS = ("append", "merge", "joinby")


def hashes_in(project: Project, process: Process) -> Iterator[Event]:
    marks = [event for event in process.events if type(event) is Mark]
    for mark in (each for each in marks if each.mark == "compares"):
        result = mark.arguments.positional[0]
        sides = result.term.operands if type(result) is Unknown and result.term and made_from(result, "hash") else ()
        for actual, expected in (sides, sides[::-1]) if len(sides) == 2 else ():
            if made_from(actual, "hash") and not made_from(expected, "hash"):
                yield from _against(project, process, mark, actual, expected)
    if any(mark.mark.startswith("confirms-") for mark in marks):
        yield from _confirmed(process)


def _against(project: Project, process: Process, mark: Mark, actual: Value, expected: Value) -> Iterator[Event]:
    held = [text for text in texts_in(expected) if digest_in(text)]
    tables = {source.subject for source in made_from(expected, "file")}
    paths = {source.subject for source in made_from(actual, "file")} - tables
    paths = {path.removeprefix(f"{CHECKOUT}/") for path in paths if not is_vague(tail(path))}
    if not held:
        # It comes out of a table, or from the network, in which case no file holds any.
        files = {
            *(place.path for place in (*mark.via, mark.place)),
            *(path.removeprefix(f"{CHECKOUT}/") for path in tables),
        }
        words = {word for path in files for word in _digests_in(project, path)}
        held = [] if made_from(expected, "address") else sorted(words)
    # As in OpenAI's CLIP and Whisper, which take the hash from a folder of the address.
    addresses = (event.name for event in process.events if type(event) is Download)
    yield from (
        Checksum(url, mark.place, _SOURCE) for url in addresses if not set(held).isdisjoint(url.split("/")[3:-1])
    )
    if held and not paths:
        yield Guard(mark.place, sum(map(is_a_hash, held)))
    elif held:
        algorithm, digest = digest_in(next(filter(is_a_hash, held), held[0])) or (None, "")
        is_checkable = texts_in(expected) == held[:1] and len(paths) == 1 and _must_hold(process, actual)
        is_checkable = is_checkable and [each.subject for each in made_from(actual, "hash")] == [algorithm]
        yield from (
            Checksum(path, mark.place, _SOURCE, algorithm if is_checkable else None, digest) for path in sorted(paths)
        )


@derived
def _digests_in(project: Project, path: str) -> set[str]:
    return set(filter(digest_in, re.findall(r"\b[0-9a-fA-F]{32,128}\b", project.text(path) or "")))


def _must_hold(process: Process, actual: Value) -> bool:
    """Code may also compare hashes to learn whether to fetch the file anew."""
    failures = (failure_of(event) for event in process.events if not is_caught(event, "AssertionError"))
    is_as_given = type(actual) is Unknown and not actual.term
    return is_as_given and any(actual.sources <= failure.sources for failure in failures if failure)


def _confirmed(process: Process) -> Iterator[Checksum]:
    """Stata's own checks: `datasignature confirm`, and a signature or checksum that the code asserts."""
    in_memory: list[str] = []
    summed: list[str] = []
    for event in process.events:
        if isinstance(event, (Read, Download)):
            name = named(event.path) if isinstance(event, Read) else download_name(event)
            in_memory = [*in_memory, name] if event.function in _ADD_ROWS else [name]
        elif type(event) is Mark and event.mark == "signs-data":
            # A signature that was made a moment ago confirms whatever was loaded.
            in_memory = []
        elif type(event) is Mark and event.mark == "sums-file":
            summed = event.texts("path")
        elif type(event) is Mark and event.mark == "confirms-data" and not is_caught(event):
            yield from (Checksum(path, event.place, "datasignature") for path in in_memory)
        elif type(event) is Mark and event.mark == "confirms-sum" and not is_caught(event):
            yield from (Checksum(path, event.place, "a checksum in the code") for path in summed)
