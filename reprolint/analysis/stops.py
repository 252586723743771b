"""The events at which a run stops, each traced to its cause."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from reprolint.interpreter.events import (
    ChangeDir,
    Denied,
    Event,
    Exit,
    FileEvent,
    Include,
    MakeDir,
    Path,
    Probe,
    Prompt,
    Read,
    Refused,
    Shell,
    Undefined,
    Write,
)
from reprolint.interpreter.files import Files
from reprolint.interpreter.literals import PLACEHOLDER
from reprolint.interpreter.values import Source, Sources, made_from
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project.paths import parents
from reprolint.support.patterns import deferred

_HARMLESS = ("handler", "other-settings", "namesake")
_FILE_ERRORS = frozenset(
    {"OSError", "IOError", "FileNotFoundError", "EnvironmentError", "NameError", "EOFError", "CalledProcessError"}
)
_PROGRAM = deferred(r"""\"?(?:/(?:Applications|Users|home)/|[A-Za-z]:[\\/])""")
_ABSOLUTE = deferred(r"""(?:^|["'\s=])(?:/\w|~|[A-Za-z]:[\\/]|\\\\\w)""")


class Stop(Struct, frozen=True):
    rule: str
    """Empty where the program ends by its own choice."""
    location: Location
    subject: str
    event: Event
    detail: str = ""
    """The path that is there in another letter case, or the folder that is missing."""
    is_sure: bool = False

    @property
    def cause(self) -> object:
        """What is to be mended: a line, a macro to set, or a file or folder to supply or change."""
        if self.rule == "not-executable" or (self.rule == "undefined-name" and isinstance(self.event, FileEvent)):
            return self.rule, self.subject
        return self.rule, self.detail or self.subject if self.rule.startswith("missing") else self.location


class _Trail(Struct):
    """What earlier events tell of a path on another machine."""

    homemade: list[str] = []
    """The folders that the run has made in the home folder."""
    entered: tuple[Sources, list[Stop]] | None = None
    """What the working folder was made from, and the stops of its root."""
    outside: set[str] = set()
    """The paths that it has made out of the repository."""
    commands: dict[Location, Sources] = {}
    """What each command line was put together from."""

    def root_of(self, event: FileEvent) -> list[Stop]:
        if more := self.commands.get(event.place):
            own = frozenset(each for each in event.path.sources if each.place != event.place)
            event = replace(event, path=replace(event.path, sources=own | more))
        path = event.path
        has_own_root = _ABSOLUTE.match(path.written.replace("\\", "/")) or PLACEHOLDER.match(path.written)
        if self.entered and not has_own_root and self.entered[0] <= path.sources:
            return [replace(stop, event=event) for stop in self.entered[1]]
        root = list(_of_root(event))
        if isinstance(event, ChangeDir):
            self.entered = (path.sources, root) if root and path.sources else None
        return root


def stops_in(events: Iterable[Event], files: Files) -> list[Stop]:
    """Each cause once. `files` are as the events have left them."""
    stops: list[Stop] = []
    trail = _Trail()
    passed: set[object] = set()
    """The calls of which some alternative gets through."""
    for event in events:
        if type(event) is Shell:
            trail.commands[event.place] = event.sources
        may_stop = isinstance(event, (FileEvent, Undefined, Refused, Denied, Prompt, Shell))
        if (may_stop or (type(event) is Exit and event.fails and event.always)) and not _is_harmless(event):
            own = list(_of_path(event, files, trail) if isinstance(event, FileEvent) else _of_code(event, files))
            stops += own
            passed.update([] if own else [(type(event), event.place, event.via)])
    found: dict[object, Stop] = {}
    supplied: set[str] = set()
    """Whoever supplies a missing input makes its folders."""
    for stop in stops:
        if stop.rule == "missing-output-folder" and stop.detail in supplied:
            continue
        event = stop.event
        allowed: tuple[str, ...] = ("try",) if (type(event), event.place, event.via) in passed else ("try", "choice")
        # A loop over a study's data goes round, unless the data are missing as well.
        allowed += ("loop",) * (stop.rule == "absolute-path")
        is_guess = isinstance(event, Read) and event.is_guess and stop.rule != "absolute-path"
        is_guess |= (isinstance(event, Undefined) and not event.is_sure) or is_caught(event)
        is_guess |= stop.rule.startswith("missing") and isinstance(event, FileEvent) and _comes_back(event)
        # Where a function that nothing calls would be started is not known, so only its own root counts against it.
        is_own_root = stop.rule == "absolute-path" and stop.location.line != event.via[-1].line if event.via else False
        is_sure = not is_guess and all(
            each.kind in allowed or (is_own_root and each.kind == "uncalled") for each in event.doubts
        )
        if is_sure and stop.rule == "missing-input":
            folder = stop.subject if isinstance(event, Probe) else posixpath.dirname(stop.subject)
            supplied.update((folder, *parents(folder)))
        # make looks for a prerequisite before it starts the script that would read it.
        is_first = event.function == "<prerequisite>"
        if stop.cause not in found or (is_sure and (is_first or not found[stop.cause].is_sure)):
            found[stop.cause] = replace(stop, is_sure=is_sure)
    return list(found.values())


def silent_misses(events: Iterable[Event], files: Files) -> Iterator[Stop]:
    """Tests for a shipped input that find it only on its author's machine. Elsewhere the run goes on without it."""
    by_path: dict[str, list[FileEvent]] = defaultdict(list)
    for use in (each for each in events if isinstance(each, FileEvent)):
        by_path[use.path.written].append(use)
    for test, *later in by_path.values():
        is_missed = type(test) is Probe and not test.is_needed and test.found == "absent"
        other = files.in_another_case(test.path.absolute) if is_missed else None
        is_shipped = other and files.kind(other) == "file" and files.presence(other) == "shipped"
        if not (other and is_shipped and all(type(each) in (Probe, Read) for each in later)):
            continue
        if not test.path.foreign:
            yield from (Stop("data-path-case", each.place, each.path.written, each, other) for each in (test, *later))
        # A test for what is never read may be asking which machine this is.
        elif any(type(each) is Read for each in later):
            yield from (stop for each in (test, *later) for stop in _of_root(each))


def is_caught(event: Event, *errors: str) -> bool:
    """Whether the program goes on after one of these errors here, or after one about a file."""
    tries = (each for each in event.doubts if each.kind == "try")
    return any(each.catches is None or not set(errors or _FILE_ERRORS).isdisjoint(each.catches) for each in tries)


def _is_harmless(event: Event) -> bool:
    if isinstance(event, Undefined) and event.under("callback"):
        # By the time of the call, later lines may have defined it.
        return True
    # A document that prints its errors is rendered without its data, and then holds no results.
    is_only_printed = type(event) is Read and all(each.tag == "chunk" for each in event.doubts if each.kind == "try")
    is_handled = is_caught(event) and not is_only_printed
    return is_handled or any(each.kind in _HARMLESS or made_from(each.test, "exists") for each in event.doubts)


def _of_code(event: Event, files: Files) -> Iterator[Stop]:
    if isinstance(event, Undefined):
        yield Stop("undefined-name", event.place, event.name, event)
    elif isinstance(event, Shell):
        programs = (each for each in event.sources if each.kind == "literal" and _PROGRAM.match(each.subject))
        for each in programs:
            if event.text.lstrip("'\"").startswith(each.subject.lstrip('"')) and each.place:
                yield Stop("absolute-path", each.place, each.subject, event)
    elif isinstance(event, Refused):
        yield Stop("syntax-error", event.place, event.place.path, event)
    elif isinstance(event, Denied):
        yield Stop("not-executable", event.place, event.script, event)
    elif isinstance(event, Prompt):
        yield Stop("needs-a-person", event.place, f"{event.place} {event.function}", event)
    elif isinstance(event, Exit):
        wanted = [each for each in made_from(event.settled_by, "exists") if files.kind(each.subject) == "absent"]
        for each in wanted[:1]:
            yield Stop("missing-input", each.place or event.place, each.subject, event)
        if made_from(event.settled_by, "machine") and not wanted:
            yield Stop("absolute-path", event.place, "", event)
        elif not wanted:
            yield Stop("", event.place, str(event.place), event)


def _sources(path: Path, kind: str) -> list[Source]:
    return sorted(
        (each for each in path.sources if each.kind == kind), key=lambda each: (each.place or Location("")).order
    )


def _of_path(event: FileEvent, files: Files, trail: _Trail) -> Iterator[Stop]:
    path = event.path
    is_used = isinstance(event, (Include, ChangeDir)) or (isinstance(event, Probe) and event.is_needed)
    is_used |= isinstance(event, (Read, Write, MakeDir)) and not event.is_optional
    if path.foreign.startswith("~") and not _sources(path, "lost") and _lies_in_a_new_home(event, trail.homemade):
        return
    is_listed = isinstance(event, Probe) and "*" in path.absolute
    if is_listed or (isinstance(event, Write) and event.is_guess):
        yield from trail.root_of(event) if path.foreign else _of_backslashes(event, []) if is_listed else ()
        return
    if not is_used:
        return
    # In a folder that is not there, nothing more can be said of where a path leads.
    is_lost = bool(
        _sources(path, "lost") or (path.foreign and path.written[:2] != ".." and _is_relative_and_outside(path))
    )
    root = trail.root_of(event) if path.foreign and not is_lost else []
    yield from root
    is_a_folder = isinstance(event, ChangeDir) or (
        isinstance(event, Include) and "." not in posixpath.basename(path.absolute)
    )
    is_found_elsewhere = is_lost or (
        root and (is_a_folder or files.may_lie_elsewhere(path, is_written=isinstance(event, Write)))
    )
    yield from _of_backslashes(event, root)
    needed = posixpath.dirname(path.foreign) if isinstance(event, (Write, MakeDir)) else path.foreign
    if not is_found_elsewhere and needed not in trail.outside:
        yield from _of_absence(event, files, bool(root))
    trail.outside.update([path.foreign] if path.foreign and not root and isinstance(event, (Write, MakeDir)) else ())


def _of_backslashes(event: FileEvent, root: list[Stop]) -> Iterator[Stop]:
    path = event.path
    if "\\" in (path.written.partition(":")[2] or path.written) and path.written != HOLE:
        blamed = [
            each for each in _sources(path, "literal") if "\\" in each.subject and not _ABSOLUTE.search(each.subject)
        ]
        place = (blamed and blamed[0].place) or event.place
        if (blamed or not path.foreign) and all(each.location != place for each in root):
            yield Stop("backslash-path", place, path.written, event)


def _lies_in_a_new_home(event: FileEvent, homemade: list[str]) -> bool:
    """Everybody has a home folder, and may make things in it. That does not put the repository's scripts there."""
    if isinstance(event, Include) and event.found == "shipped":
        return False
    place = event.path.foreign
    is_made = isinstance(event, MakeDir) and (event.folder_found == "made" or place.count("/") == 1)
    if is_made or (isinstance(event, Write) and place.count("/") == 1):
        homemade.append(place)
    return place == "~" or place.startswith("~/.") or any(f"{place}/".startswith(f"{made}/") for made in homemade)


def _of_root(event: FileEvent) -> Iterator[Stop]:
    """Nothing for a relative path that merely leads out of the repository."""
    path = event.path
    starts = [each for each in _sources(path, "literal") if _is_start_of(each.subject, path.foreign)]
    empty = [*_sources(path, "unset"), *_sources(path, "blank")]
    unset = empty if path.written.startswith(("/", "\\")) else []
    # The root of a path is more often a global macro than a local one.
    unset.sort(key=lambda each: each.subject.startswith("`"))
    if unset and not any(each.subject.rstrip("/\\") and not each.subject.startswith(("/", "\\")) for each in starts):
        rule, subject = ("undefined-name", unset[0].subject) if unset[0].kind == "unset" else ("absolute-path", " ")
        yield Stop(rule, unset[0].place or event.place, subject, event)
    elif starts and not _sources(path, "home"):
        first = max(
            starts,
            key=lambda each: (
                not each.subject.startswith("/") or path.foreign.startswith(each.subject.rstrip("/")),
                -len(each.subject),
            ),
        )
        yield Stop("absolute-path", first.place or event.place, path.foreign, event)
    elif not _is_relative_and_outside(path):
        below = [each for each in _sources(path, "literal") if path.foreign.startswith(f"~{each.subject}")]
        home = [*below, *_sources(path, "home"), *_sources(path, "machine")]
        yield Stop("absolute-path", (home and home[0].place) or event.place, path.foreign, event)


def _is_relative_and_outside(path: Path) -> bool:
    """It climbs out by itself, or from a working folder that did."""
    is_rooted = _ABSOLUTE.match(path.written) or any(
        _sources(path, each) for each in ("literal", "home", "machine", "unset", "blank")
    )
    return path.written.startswith("..") or not is_rooted


def _comes_back(event: FileEvent) -> bool:
    """As `../study/fit.R` does, in a clone that has that name."""
    path = event.path
    return (
        path.written.startswith("..") and event.found == "shipped" and path.foreign.split("/", 2)[2:] == [path.inside]
    )


def _is_start_of(literal: str, path: str) -> bool:
    if literal.isspace():
        return literal in path.split("/")
    first = next(iter(re.findall(r"~|[A-Za-z]:|/[^/]+", path)), "")
    return bool(PLACEHOLDER.search(literal) or (_ABSOLUTE.search(literal) and first in literal.replace("\\", "/")))


def _of_absence(event: FileEvent, files: Files, is_behind_a_root: bool) -> Iterator[Stop]:
    path = event.path
    is_outside = bool(path.foreign) and not is_behind_a_root
    if isinstance(event, (Write, MakeDir)):
        folder = posixpath.dirname(path.foreign if is_outside else path.absolute)
        if (
            event.folder_found == "absent" or (is_outside and folder != "/" and isinstance(event, Write))
        ) and HOLE not in folder:
            other = files.in_another_case(folder)
            is_case = other is not None and other != folder
            yield Stop(
                "data-path-case" if is_case else "missing-output-folder",
                event.place,
                path.written,
                event,
                other if is_case and other else folder,
            )
    elif event.found == "absent" or (is_outside and HOLE not in path.written):
        other = files.in_another_case(path.absolute)
        if other is not None and other != path.absolute:
            yield Stop("data-path-case", event.place, path.written, event, other)
        else:
            rule = "missing-script" if isinstance(event, Include) else "missing-input"
            yield Stop(rule, event.place, path.foreign if is_outside else path.absolute, event)
