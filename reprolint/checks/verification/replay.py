"""Goes through a job's commands in order, and collects what it regenerates and what it compares."""

from dataclasses import dataclass, field
from itertools import takewhile

from msgspec.structs import astuple, replace

from reprolint.analysis.codebase import codebase
from reprolint.checks.environment.choice import defining_files
from reprolint.checks.verification.comparer import comparer_arguments
from reprolint.checks.verification.comparison import Comparison, made_by, of_pairs
from reprolint.checks.verification.doubts import not_written_again
from reprolint.checks.verification.execution import Execution
from reprolint.checks.verification.files import Content, Files, Maker, Place, place_of
from reprolint.checks.verification.rerun import is_rerun, rerun_comparison
from reprolint.checks.verification.running import JobRunner
from reprolint.checks.verification.shell import Shell
from reprolint.checks.verification.stored import as_an_ingredient
from reprolint.checks.verification.suites import (
    Suite,
    helpers_of,
    may_use_stored_results,
    stands_for,
    suite_called,
    suite_of,
)
from reprolint.checks.verification.tables import is_idle, names, table
from reprolint.commands.jobs import TracedJob
from reprolint.commands.model import Cause, Command, Products, Trace
from reprolint.facts.ci import Step
from reprolint.facts.code import Program
from reprolint.interpreter.events import Event, Mark
from reprolint.model.holes import HOLE
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.project.paths import folder_of, is_within, join, name_of

_MOST_SUITES = 8


@dataclass(slots=True)
class Replay:
    makers: list[Maker] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    unfollowed: list[Cause] = field(default_factory=list)
    """Commands that may do anything."""
    blind: dict[Maker, Cause] = field(default_factory=dict)
    """Analysis code whose outputs are not all known."""
    trace: Trace = ()
    steps: dict[int, Step] = field(default_factory=dict)
    """By the id of each command."""
    touched: set[str] = field(default_factory=set)
    """The paths that the job names, reads or writes."""
    regenerated: list[str] = field(default_factory=list)
    """The paths that analysis code has written by the end. They may hold wildcards."""
    redefined: dict[str, int] = field(default_factory=dict)
    """The locks, recipes and Nix or Guix files that code writes, each with the position of the first such command."""


def replay(project: Project, traced: TracedJob) -> Replay:
    return _Player(project, traced).play()


class _Player:
    def __init__(self, project: Project, traced: TracedJob) -> None:
        self._project = project
        self._traced = traced
        self._files = Files(project)
        self._trace = traced.trace
        self._shell = Shell(project, self._files, self._trace)
        self._seen = Replay(trace=self._trace)
        self._read: set[str] = set()
        self._since_regeneration: Cause | None = None
        """The first command that could not be followed since analysis code last ran."""

    def play(self) -> Replay:
        self._seen.steps = {id(command): step for step, trace in self._traced.steps for command in trace}
        for path, location in self._traced.job.receives:
            if inside := join("", path):
                self._files.overwrite(Place(inside), Content(written=Cause("an earlier job's artifact", location)))
        defining = {path for command in self._trace for path in defining_files(self._project, command)}
        for index, command in enumerate(self._trace):
            step = self._seen.steps[id(command)]
            before = {path: self._files.changed.get(Place(path)) for path in defining}
            self._files.note_layer(command.container)
            self._seen.touched.update(file.path for word in command.words[1:] if (file := command.file(word)))
            suite = None if is_idle(command) else suite_of(self._project, command)
            is_comparer = comparer_arguments(self._project, command) is not None
            if command.products:
                self._finish_step(command, command.products, step)
            elif is_rerun(command) and not is_idle(command):
                self._note(found := rerun_comparison(self._project, self._files, command))
                self._seen.makers += found.makers
            elif (command.programs or suite) and not is_idle(command) and not is_comparer:
                self._run_code(command, step, suite)
            elif comparison := self._shell.run(index, changes=not step.disabled):
                self._note(comparison)
            if not step.disabled and (cause := _unfollowed(command)):
                self._lose_track(command, _worded(cause))
            for path in defining:
                if (
                    (content := self._files.changed.get(Place(path)))
                    and command.programs
                    and content is not before[path]
                ):
                    self._seen.redefined.setdefault(path, index)
        self._seen.touched.update(place.path for place in self._files.changed)
        self._seen.regenerated = [place.path for place, content in self._files.changed.items() if content.makers]
        self._seen.comparisons = [each for each in self._seen.comparisons if not self._only_checks_inputs(each)]
        return self._seen

    def _only_checks_inputs(self, comparison: Comparison) -> bool:
        contents = [self._files.at(place) for place in comparison.checked]
        is_read = all(place.path in self._read for place in comparison.checked)
        return bool(contents) and is_read and not any(each and each.makers for each in contents)

    def _lose_track(self, command: Command, cause: Cause) -> None:
        self._since_regeneration, self._files.is_blurred = self._since_regeneration or cause, True
        # `curl ... | sh` installs a tool. It does not run or check this repository's analysis.
        if not (command.piped_from and command.piped_from.name in table("commands")["fetches"]):
            self._seen.unfollowed.append(cause)

    def _finish_step(self, command: Command, products: Products, step: Step) -> None:
        """A workflow's engine sees to it that a step which succeeds has written the outputs that it declares."""
        # Nextflow has ways to publish files that its processes do not show.
        is_unseen = not products.outputs and command.name == "nextflow"
        if not (products.outputs or is_unseen) or codebase(self._project).role(command.location.path) != "analysis":
            return
        own = [maker for maker in self._seen.makers if command.location in maker.command.via]
        maker = Maker(command, f"the step {command.words[-1]}", command.masked)
        inputs, outputs = (filter(None, (place_of(command, path) for path in side)) for side in astuple(products))
        read = [content for place in inputs for content in self._files.within(place).values()]
        makers = tuple(dict.fromkeys([*own, maker, *(each for content in read for each in content.makers)]))
        doubt = not_written_again(_skippable(command, step))
        baselines = frozenset(content.committed for content in read if content.is_baseline and content.committed)
        stale = next(filter(None, (as_an_ingredient(self._project, each, command.location) for each in read)), None)
        content = Content(None, makers, baselines, doubt, Cause(maker.path, command.location), stale)
        for place in outputs:
            for target in (self._files.within(place) if self._files.is_folder(place) else ()) or (place,):
                before = self._files.at(target)
                # What the step was seen to copy or fetch there is not regenerated.
                if not (before and before.written and not before.makers):
                    self._files.write(target, content)
        if is_unseen or any(HOLE in folder_of(path) for path in products.outputs):
            self._seen.blind[maker] = Cause(f"where {maker.path} writes cannot be worked out", command.location)
            self._refill(command, content)
        self._seen.makers.append(maker)

    def _run_code(self, command: Command, step: Step, suite: Suite | None) -> None:
        effects, suites = (
            Execution(self._project, self._shell, command, _skippable(command, step)),
            [suite] if suite else [],
        )

        def run_called(call: Mark, masked: Cause | None) -> None:
            if len(suites) < _MOST_SUITES:
                suites.append(suite_called(self._project, command, call, masked))
                self._run_suite(suites[-1], command, effects)

        effects.on_suite = run_called
        for program in () if suite and suite.language == "python" else command.programs:
            effects.play(JobRunner(self._project, command, self._files).script(program))
        if suite:
            self._run_suite(suite, command, effects)
        printed = effects.printed()
        self._shell.prints(command, printed)
        if effects.makers and not effects.comparisons:
            self._since_regeneration = None
        for comparison in filter(None, (*effects.comparisons, effects.unsettled())):
            self._note(comparison)
        self._seen.makers += effects.makers
        self._seen.unfollowed += [_worded(effects.unfinished)] if effects.unfinished else []
        self._seen.touched |= effects.files_read
        self._read |= effects.files_read
        if effects.makers and (effects.blind or not (effects.writes or command.stdout or suites)):
            unseen = Cause(f"{effects.makers[0].path} was not seen to write a file", command.location)
            self._seen.blind[effects.makers[0]] = effects.blind or unseen
            self._refill(command, effects.printed())
        self._files.is_blurred |= effects.blind is not None

    def _refill(self, command: Command, content: Content) -> None:
        """Outputs that were deleted pass a comparison only if the analysis writes them again, wherever it writes."""
        container = command.container
        for place in self._files.removed():
            mounted = (
                (is_within(place.path, link.source) for link in container.mounts if link.source is not None)
                if container
                else ()
            )
            if place.owner is container or (place.owner is None and any(mounted)):
                self._files.write(place, content)

    def _run_suite(self, suite: Suite, command: Command, effects: Execution) -> None:
        is_bare = not any(each.container or each.shell for each in self._trace)
        runner = JobRunner(self._project, command, self._files, is_bare_suite=is_bare)
        does = stands_for(self._project, suite)
        for test in takewhile(lambda _: not effects.unfinished, () if does else suite.tests):
            if suite.kind == "notebooks":
                self._rerun_notebook(runner.script(test), test, command, effects)
            else:
                effects.play(runner.test(test, list(helpers_of(self._project, test))), suite.masked, suite.selection)
        if does:
            masked = command.masked or suite.masked
            maker = Maker(command, suite.folder or "the package", masked)
            doubt = may_use_stored_results(self._project, self._files, command, suite) if suite.kind == "site" else None
            effects.makers.append(maker)
            effects.comparisons.append(
                replace(made_by(command, suite.what), makers=(maker,), masked=masked, doubt=doubt, stands_for=does)
            )

    def _rerun_notebook(self, events: list[Event], notebook: Program, command: Command, effects: Execution) -> None:
        """nbval holds what each cell gives against what the notebook has stored."""
        effects.play(events)
        has_outputs = '"output_type"' in (self._project.text(notebook.path) or "")
        baseline = self._files.original(Place(notebook.path)) if has_outputs else None
        fresh = replace(effects.printed(), makers=tuple(each for each in effects.makers if each.path == notebook.path))
        is_lenient = "NBVAL_" in (self._project.text(notebook.path) or "") or "sanitize" in " ".join(command.words)
        doubt = Cause("nbval is told to overlook some differences", command.location) if is_lenient else None
        effects.comparisons.append(of_pairs(replace(made_by(command, "nbval"), doubt=doubt), [(baseline, fresh)]))

    def _note(self, comparison: Comparison) -> None:
        git, seen = self._shell.git, self._seen
        self_contained = all(maker.command is comparison.command for maker in comparison.makers)
        if comparison.makers:
            # Analysis code that writes out of sight may have made these outputs too.
            masked_too = [maker for maker in seen.blind if maker.masked and not comparison.stands_for]
            between = None if self_contained else self._since_regeneration
            doubt = comparison.doubt or git.moved or between or comparison.command.unfollowed
            comparison = replace(comparison, makers=(*comparison.makers, *masked_too), doubt=doubt)
        elif git.discarded and not comparison.fault:
            reason = f"{git.discarded.reason} throws the new outputs away before {comparison.what} looks at them"
            comparison = replace(comparison, fault=("baseline-overwritten", replace(git.discarded, reason=reason)))
        elif not comparison.fault and not comparison.doubt:
            doubt = next(iter([*seen.blind.values(), *seen.unfollowed]), None)
            comparison = replace(comparison, doubt=doubt, fault=None if doubt else self._nothing_new(comparison))
        seen.comparisons.append(comparison)

    def _nothing_new(self, comparison: Comparison) -> tuple[str, Cause]:
        fresh = [(place, content) for place, content in self._files.changed.items() if content.makers]
        if not self._seen.makers:
            reason = f"no analysis code runs before {comparison.what}, so it compares nothing new"
            return "nothing-regenerated", Cause(reason, comparison.location)
        here = comparison.command.container
        for place, content in fresh:
            if place.owner and place.owner is not here:
                mounts = [each.target for each in place.owner.mounts if each.source is not None]
                reason = f"the new {name_of(place.path)} stays in the container, out of sight of {comparison.what}"
                reason += f": it is not written below {listed(mounts, 2)}, which is mounted" if mounts else ""
                return "outputs-stay-in-container", Cause(_readable(reason), content.makers[0].command.location)
        written = f": it writes {fresh[0][0].path}" if fresh else ""
        reason = f"{comparison.what} looks at no file that the analysis has written before it{written}"
        return "nothing-regenerated", Cause(_readable(reason), comparison.location)


def _skippable(command: Command, step: Step) -> Cause | None:
    """The step's own condition is a matter for `can-fail`, and casts no doubt on what the command writes."""
    condition = step.disabled or step.conditional
    is_own = condition and command.skippable and command.skippable.location == condition.location
    return None if is_own else command.skippable


def _worded(cause: Cause) -> Cause:
    return replace(cause, reason=f"a step of the job cannot be followed: {cause.reason}")


def _readable(text: str) -> str:
    return text.replace(HOLE, "*")


def _unfollowed(command: Command) -> Cause | None:
    if command.container and command.container.building:
        return None
    if command.name in names("commands", "opaque") and not is_idle(command):
        return command.unfollowed or Cause(
            f"the rules by which `{command.name}` runs commands are not read", command.location
        )
    return command.unfollowed
