"""The steps that a run passes over because a committed file is there: by a test in a script, or as make's targets."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from posixpath import splitext
from typing import Literal

from msgspec import Struct

from reprolint.analysis.codebase import codebase
from reprolint.analysis.outputs import committed_like
from reprolint.analysis.runner import Ran
from reprolint.analysis.runs import study
from reprolint.analysis.skipped import Skipped, is_idle
from reprolint.analysis.stores import may_be_raw
from reprolint.commands.model import Command, Trace
from reprolint.commands.paths import CHECKOUT, below
from reprolint.commands.tracer import Tracer
from reprolint.interpreter.events import Begin, Condition, Denied, End, Event, GaveUp, Lacking, Shell
from reprolint.interpreter.files import may_fit
from reprolint.interpreter.values import made_from
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import is_within
from reprolint.readers.compiled import is_compiled
from reprolint.support.errors import UnreadableError

_MOST_STEPS = 100_000
"""For tracing one command again, once for each file that it asks about."""

Kind = Literal["result", "aid", "out-of-reach", "fetched"]
"""
result        the step makes it again
aid           so too, but it is a program or the mark of a finished step, which nobody expects to come back the same
out-of-reach  the step works on something that a clean copy with no network lacks, or is not seen to make these raw data
fetched       the step only downloads or installs
"""


class Shortcut(Struct, frozen=True):
    path: str
    """A committed file or folder."""
    kind: Kind
    events: Sequence[Event] = ()
    """Those of the step."""


def shortcuts(project: Project, events: Sequence[Event]) -> Iterator[Shortcut]:
    """`events` are those of the whole run, which hold the steps that it would skip too."""
    run = _Run(project, events)
    yield from run.of_make()
    yield from run.of_code()
    if plan := study(project).plan:
        yield from run.of_shell(plan.command, CHECKOUT, plan.source)
    for text, folder, place in dict.fromkeys((e.text, e.folder, e.place) for e in events if type(e) is Shell):
        yield from run.of_shell(text, folder, place)


def files_at(project: Project, path: str) -> list[str]:
    if path in project.folders:
        return [each for each in project.paths if is_within(each, path)]
    return [path] * project.exists(path)


def _meant_by(project: Project, path: str) -> list[str]:
    """The committed files and folders. A path with holes must show more than a folder of unknown name."""
    if HOLE not in path:
        return [path] if project.exists(path) or (path and path in project.folders) else []
    folders = (each for each in project.folders if each.count("/") == path.count("/") and may_fit(each, path))
    return [*committed_like(project, path), *sorted(folders if path.strip(f"{HOLE}/") else ())]


def is_a_program(project: Project, path: str) -> bool:
    return is_compiled(path, _start_of(project, path) or b"")


def _start_of(project: Project, path: str) -> bytes | None:
    with suppress(UnreadableError):
        return next(project.snapshot.chunks(path), b"")
    return None


class _Run:
    def __init__(self, project: Project, events: Sequence[Event]) -> None:
        self._project, self._events = project, events
        self._commands = {at: each for at, each in enumerate(events) if type(each) is Ran}
        self._by_index = {(id(each.trace), each.index): at for at, each in self._commands.items()}
        self._by_words = {_key(each.command): at for at, each in self._commands.items()}
        self._seen_until = next((at for at, each in enumerate(events) if type(each) is GaveUp), len(events))
        """What was not followed may have made any file."""

    def of_make(self) -> Iterator[Shortcut]:
        for make in self._commands.values():
            for target in make.command.targets:
                if not self._project.exists(target.path):
                    continue
                places = [self._by_index.get((id(make.trace), make.index + each)) for each in target.recipe]
                if places:
                    yield from self._judged(target.path, self._of_commands(places), make.conditions)
                elif is_a_program(self._project, target.path):
                    yield Shortcut(target.path, "aid")

    def of_code(self) -> Iterator[Shortcut]:
        """Where code starts the step as a command. What it does by itself is a matter for `stores`."""
        guarded: dict[Condition, list[int]] = defaultdict(list)
        for at, event in enumerate(self._events):
            for test in (each for each in event.doubts if each.kind == "other-settings"):
                guarded[test].append(at)
        for test, places in guarded.items():
            if ran := next((self._commands[at] for at in places if at in self._commands), None):
                for asked in sorted({below(each.subject, CHECKOUT) or "" for each in made_from(test.test, "exists")}):
                    yield from self._judged(asked, places, ran.conditions)

    def of_shell(self, text: str, folder: str, place: Location) -> Iterator[Shortcut]:
        """Takes away each file that is asked about in turn, and sees which commands come to run."""
        asked: list[str] = []
        absent: set[str] = set()
        steps = 0

        def is_there(absolute: str) -> bool | None:
            path = below(absolute, CHECKOUT)
            if path and path.endswith(HOLE):
                # The later rounds of a long loop are followed as one, and ask about files like those of the first.
                path += next(
                    (splitext(each)[1] for each in asked if may_fit(each, path) and self._project.exists(each)), ""
                )
            if not path or not (path in asked or _meant_by(self._project, path)):
                return None
            asked.extend([path] * (path not in asked))
            return not any(is_within(path, each) for each in absent)

        def traced() -> Trace:
            nonlocal steps
            tracer = Tracer(self._project, is_there)
            trace = tracer.run(text, place, shell=("bash",), cwd=folder)
            steps += tracer.steps
            return trace

        before = traced()
        # The list grows, as a step that is no longer skipped may ask about other files.
        for path in asked:
            if steps > _MOST_STEPS:
                return
            absent.add(path)
            after = traced()
            added = [self._by_words.get(_key(each)) for each in _only_in(after, before)]
            given = [each for at in added if at is not None for each in self._events[at].conditions]
            has_another_way = not all(map(is_idle, _only_in(before, after)))
            found = list(self._judged(path, self._of_commands(added), given, must_be_seen=has_another_way))
            if any(each.kind in ("result", "aid") for each in found):
                before = after
            else:
                absent.remove(path)
            yield from found

    def _of_commands(self, places: Iterable[int | None]) -> list[int]:
        """The places of these commands' events."""
        found = []
        for start in (each for each in places if each is not None):
            found.append(start)
            depth = 0
            for at in range(start + 1, len(self._events)):
                kind = type(self._events[at])
                if not depth and kind not in (Begin, Denied, GaveUp, Lacking):
                    break
                depth += (kind is Begin) - (kind is End)
                found.append(at)
        return found

    def _judged(
        self, path: str, places: Sequence[int], given: Iterable[Condition], *, must_be_seen: bool = False
    ) -> Iterator[Shortcut]:
        """`given` are the conditions that hold once the file is absent."""
        project, step = self._project, Skipped(self._project, [self._events[at] for at in places], frozenset(given))
        for meant in _meant_by(project, path) if step.works else ():
            if any(map(codebase(project).is_own_code, files_at(project, meant))):
                continue
            if step.fetches or (step.lacks_an_input and max(places) < self._seen_until):
                yield Shortcut(meant, "out-of-reach" if step.reads or not step.fetches else "fetched", step.events)
            elif step.needs(meant) or not (step.writes(path) or (not must_be_seen and step.may_write_unseen(path))):
                continue
            elif may_be_raw(project, meant) and not step.writes(path):
                yield Shortcut(meant, "out-of-reach")
            else:
                is_aid = is_a_program(project, meant) or _start_of(project, meant) == b"" or step.only_marks(path)
                yield Shortcut(meant, "aid" if is_aid else "result", step.events)


def _key(command: Command) -> tuple[object, ...]:
    return command.words, command.stdout, command.location


def _only_in(one: Trace, other: Trace) -> list[Command]:
    more = Counter(map(_key, one)) - Counter(map(_key, other))
    return [each for each in one if _key(each) in more]
