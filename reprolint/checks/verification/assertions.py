"""The comparisons that the assertions of one command's code make."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache

from msgspec.structs import replace

from reprolint.checks.verification.agreement import Senses
from reprolint.checks.verification.comparison import Comparison, made_by, of_pairs
from reprolint.checks.verification.dependence import MOST_FILES, NOTHING, Data
from reprolint.checks.verification.doubts import (
    caught,
    doubt_of_a_test,
    doubt_of_a_value,
    leaves_names_out,
    takes_numbers,
)
from reprolint.checks.verification.excerpts import Excerpt, as_read
from reprolint.checks.verification.files import Content, Files, Place
from reprolint.checks.verification.frames import labels_rows
from reprolint.checks.verification.process import Process, is_analysis
from reprolint.commands.model import Cause, Command
from reprolint.interpreter import events
from reprolint.interpreter.rounds import SOME_ROWS, is_unmatched
from reprolint.interpreter.values import Source, Sources, Value, made_from, worked_out
from reprolint.languages import semantics_of
from reprolint.model.wording import called
from reprolint.project import Project
from reprolint.project.paths import name_of
from reprolint.readers.formats import Format

_R_OBJECT: Format[str] = Format("readers.r_objects:read_words", ("*.rds",))
_NOT_EVERY_ROUND = {
    "first-round": "the loop may end after its first round, before the other rows are compared",
    "last-round": "only the loop's last round was seen to count, and not the other rows",
    SOME_ROWS: "the positions that the loop goes through were not seen to reach every row",
}


class Assertions:
    def __init__(self, project: Project, files: Files, command: Command, of_sources: Callable[[Sources], Data]) -> None:
        self._project, self._files, self._command = project, files, command
        self._texts = cache(self._text_of)
        self._senses = Senses(of_sources, self._texts, self._as_read, self._has_labels)
        self._labelled: set[Source] = set()
        self._readings: dict[Source, Callable[[], list[Excerpt]]] = {}
        self.comparisons: list[Comparison] = []
        self._unasserted: Comparison | None = None
        self._last_assertion: Comparison | None = None
        self._open_failure: Cause | None = None
        """The last place at which the code may fail for a reason that was not worked out."""
        self._caught: set[int] = set()
        """By their positions, the comparisons whose failure the code itself goes on after."""
        self._of_sources = of_sources
        self._rounds: dict[int, Sources] = {}
        """By their positions, the comparisons that are made row by row."""

    def _text_of(self, content: Content) -> str | None:
        if _R_OBJECT.matches(path := content.committed or ""):
            return words if isinstance(words := self._project.peek(path, _R_OBJECT), str) else None
        text = self._project.text(path)
        return None if text is None or "\0" in text else text

    def reads(self, event: events.Read, source: Source, contents: Collection[Content], process: Process) -> None:
        def excerpts() -> list[Excerpt]:
            semantics = semantics_of(process.program.language)
            baselines = sorted((each for each in contents if each.is_baseline), key=lambda each: each.committed or "")
            first = semantics.first_index if semantics else 0
            return [
                as_read(self._texts(each), event.function, event.arguments, first) for each in baselines[:MOST_FILES]
            ]

        self._readings[source] = cache(excerpts)
        if labels_rows(event.arguments):
            self._labelled.add(source)

    def _has_labels(self, value: Value) -> bool:
        return not self._labelled.isdisjoint(value.sources)

    def _as_read(self, value: Value) -> tuple[Excerpt, ...]:
        return tuple(each for source in made_from(value, "file") for each in self._readings.get(source, list)())

    def compares(self, event: events.Mark, process: Process) -> None:
        """The code compares two values, and may or may not act on the result."""
        if (data := self._senses(event.arguments.positional[0])).pairs and not self._unasserted:
            self._unasserted = self._comparison(data, "the comparison", event, process)

    def add(self, comparison: Comparison, process: Process) -> None:
        if comparison.masked and not (self._command.masked or process.masked):
            self._caught.add(len(self.comparisons))
        self.comparisons.append(comparison)

    def may_fail(self, event: events.Event) -> None:
        """The failure may come of any comparison before it, so none of those is shown to go unheeded."""
        if caught(event) or event.under("other-settings") or is_analysis(self._project, event.place.path):
            return
        self._open_failure = Cause("whether a difference makes the program fail here cannot be worked out", event.place)
        for at in self._caught:
            self.comparisons[at] = replace(self.comparisons[at], masked=None, skippable=self._open_failure)
        self._caught.clear()

    def snapshot(self, event: events.Mark, process: Process, read: list[Content]) -> None:
        """The test tool keeps the baseline, in a place that goes by the test's file and name."""
        folder, file = posixpath.split(process.program.path)
        stem = posixpath.splitext(file)[0]
        name = next(iter([*event.texts("name"), *map(name_of, event.texts("file"))]), process.test)
        kept = event.says("kept").format(
            folder=folder or ".", stem=stem, topic=re.sub(r"^test[-_]?", "", stem), name=name
        )
        here = self._command.file(".")
        baselines: list[Content | None] = list(
            self._files.within(Place(kept.removeprefix("./"), here.private_to if here else None)).values()
        ) or [None]
        fresh = read if (value := event.get("value")) is None else self._senses(value).fresh
        made = self._comparison(NOTHING, called(event.function.removeprefix("<fixture>.")), event, process)
        self.comparisons.append(of_pairs(made, [(baseline, new) for baseline in baselines for new in fresh]))

    def asserts(self, event: events.Assert | events.Exit, process: Process) -> None:
        tests = [
            each for each in event.conditions if each.kind in ("branch", "handler") and self._senses(each.test).pairs
        ]
        failure = events.failure_of(event)
        if type(event) is events.Exit and failure and tests and not _fails_for_another_reason(event, tests[-1]):
            failure = tests[-1].test if tests[-1].holds else worked_out("not", (tests[-1].test,))
        is_a_failure = isinstance(event, events.Assert) or (event.fails and event.under("branch"))
        if is_a_failure and not (failure and made_from(failure, "file") and not self._senses(failure).files):
            self.may_fail(event)
        if failure is None:
            return
        # A list of the files that differ may have lost its tie to the comparison on the way.
        may_tell = self._unasserted and not made_from(failure, "file")
        if not ((data := self._senses(failure)).files or may_tell):
            return
        what = called(event.function.rpartition(".")[2]) if type(event) is events.Assert else "the assertion"
        own = [*tests, *filter(None, [events.deciding(event)] * (not tests))]
        own += [each for each in event.doubts if takes_numbers(each) or leaves_names_out(each, event, failure)]
        comparison = self._comparison(data, what, event, process, own)
        doubt = data.doubt or doubt_of_a_value(failure)
        if data.pairs and (doubt or data.alike is None):
            reason = doubt or f"{what} was not seen to fail on every difference"
            comparison = replace(comparison, doubt=comparison.doubt or Cause(reason, event.place))
        elif data.pairs and data.alike and tests and tests[-1] is not event.conditions[-1]:
            # It fails for another reason, and only comes after the comparison.
            return
        elif data.pairs and data.alike:
            reason = f"{what} fails when the outputs match the baseline, and not when they differ"
            self.comparisons.append(replace(comparison, fault=("difference-not-tested", Cause(reason, event.place))))
            return
        # An analysis asserts many things of its own data that were never meant as a comparison with a baseline.
        is_meant = data.holds_old_output or not is_analysis(self._project, event.place.path)
        self._last_assertion = comparison if is_meant else self._last_assertion
        if data.pairs and (is_meant or comparison.makers):
            self._rounds[len(self.comparisons)] = self._rounds_compared(failure, data)
            self.add(comparison, process)

    def _rounds_compared(self, failure: Value, data: Data) -> Sources:
        """Of the loops over the files that are compared. An analysis may go through its own data as it likes."""
        compared = {content for pair in data.pairs for content in pair}
        reads = made_from(failure, "file")
        paths = {each.subject for each in reads if not compared.isdisjoint(self._of_sources(frozenset({each})).files)}
        return frozenset(each for each in made_from(failure, *_NOT_EVERY_ROUND) if each.subject in paths)

    def doubt_the_unfinished_loops(self) -> None:
        """A comparison in one round counts if the other round is compared as surely."""
        noticed: dict[object, set[Source]] = defaultdict(set)
        for at, rounds in self._rounds.items():
            noticed[_sureness(self.comparisons[at])] |= rounds
        for at, rounds in self._rounds.items():
            made = self.comparisons[at]
            if unmatched := {each.kind for each in rounds if is_unmatched(each, noticed[_sureness(made)])}:
                self.comparisons[at] = replace(
                    made, doubt=made.doubt or Cause(_NOT_EVERY_ROUND[min(unmatched)], made.location)
                )
        self._rounds.clear()

    def _comparison(
        self, data: Data, what: str, event: events.Event, process: Process, own: Sequence[events.Condition] = ()
    ) -> Comparison:
        made = made_by(self._command, what)
        lenient = Cause("another condition can let a difference through", event.place) if data.is_lenient else None
        optimised = _without_asserts(self._command) if getattr(event, "is_assertion", False) else None
        made = replace(
            made,
            location=event.place,
            masked=made.masked or process.masked or caught(event) or optimised,
            skippable=doubt_of_a_test(event, own) or lenient or process.skipped or process.skippable or made.skippable,
            doubt=process.stored,
        )
        return of_pairs(made, sorted(data.pairs, key=lambda pair: (pair[0].committed or "", pair[1].makers[0].path)))

    def unsettled(self, read: Data, *, has_makers: bool) -> Comparison | None:
        """What to say of code that compares or asserts, but was not seen to assert a comparison."""
        if self.comparisons:
            return None
        if self._last_assertion and (self._unasserted or (read.holds_old_output and (read.fresh or has_makers))):
            reason = "it is not clear that this assertion compares a new output with a committed file"
            return replace(self._last_assertion, doubt=Cause(reason, self._last_assertion.location))
        if self._open_failure and (self._unasserted or (read.holds_old_output and read.fresh)):
            return replace(made_by(self._command, "the check"), doubt=self._open_failure)
        if self._unasserted and self._unasserted.is_sound:
            reason = "the outputs are compared here, but a difference does not make the program fail"
            return replace(self._unasserted, fault=("difference-not-tested", Cause(reason, self._unasserted.location)))
        return None


def _fails_for_another_reason(event: events.Event, comparison: events.Condition) -> bool:
    """Code that has returned early for equal files may go on to test something else of them, such as their size."""
    later = event.conditions[event.conditions.index(comparison) + 1 :]
    return comparison.until is not None and any(
        each.kind == "branch" and made_from(each.test, "file") for each in later
    )


def _sureness(made: Comparison) -> tuple[bool, ...]:
    return made.is_sound, not made.masked, not made.skippable


def _without_asserts(command: Command) -> Cause | None:
    is_optimised = {"-O", "-OO"} & set(command.words[1:2]) or command.variables.get("PYTHONOPTIMIZE")
    return Cause("Python is told to leave assertions out", command.location) if is_optimised else None
