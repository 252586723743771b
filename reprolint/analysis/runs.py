"""What the study does when it is run from a clean copy, and what each script that the run leaves aside would do."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.left_over import steps_among
from reprolint.analysis.codebase.scripts import (
    MASTER,
    does_something,
    functions_in,
    has_a_main_block,
    only_sets_up,
    own_function,
)
from reprolint.analysis.codebase.usage import files_used_by
from reprolint.analysis.host import Checkout
from reprolint.analysis.launching import launch_in, launch_together
from reprolint.analysis.plans import plans, prepared, rendered_into_images
from reprolint.analysis.plans.fitting import is_the_run, left_unfilled, passed_by
from reprolint.analysis.plans.model import Plan
from reprolint.analysis.plans.told import blocks_of_the_readme
from reprolint.analysis.processes import Process, processes
from reprolint.analysis.runner import Runner
from reprolint.analysis.start_up import with_start_up
from reprolint.analysis.steps import Step, by_needs, depends_on_the_folder, may_find_no_steps, misses, name_order, wants
from reprolint.analysis.stops import stops_in
from reprolint.commands.model import Command, Trace
from reprolint.commands.paths import on_host
from reprolint.facts.code import Program
from reprolint.interpreter.events import (
    Event,
    Exit,
    Include,
    LoadPackage,
    Mark,
    Read,
    Undefined,
    Write,
)
from reprolint.interpreter.host import Start
from reprolint.interpreter.table import table_for
from reprolint.ir.listing import names_bound
from reprolint.languages import SNAKEMAKE
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.modules import programs_at
from reprolint.project.paths import folder_of, name_of, parents
from reprolint.project.quarto import folder_of_document
from reprolint.support.patterns import deferred

STEPS_FOR_A_PROGRAM = 40_000
STEPS_FOR_A_STUDY = 100_000
"""Once they are spent, each further program still gets its own few."""
_FEW_STEPS = 1_000
_STEPS_FOR_THE_UNCALLED = 20_000
_MOST_SHELVED = 60
_TELLING = deferred(
    r"""["'](?:[^"'\s]*\.[a-zA-Z]\w{1,6}|(?:[A-Za-z]:|~|https?:)?[\\/]+\w[^"']*)["']|(?:read|load|open|download|pretrained)\w*\("""
)
_WORTH_LOOKING_FOR = ("gpu", "linear-algebra")


class Study:
    def __init__(self, project: Project, without: str | None = None) -> None:
        """`without` is a file that is taken to be deleted first. Only the run is then followed."""
        self._project, self._code = project, codebase(project)
        self.machine = Runner(project, Checkout(project))
        if without:
            self.machine.files.remove(on_host(without))
        self._programs = {program.path: program for program in reversed(self._code.analysis) if program.code}
        self.plan: Plan | None = None
        self.run: list[Step] = []
        """In order."""
        self.left_out: set[str] = set()
        """The scripts that the run leaves out on a mere sign, such as that they seem left over."""
        self.unfilled: dict[str, Location] = {}
        """The scripts that it leaves out since the README's line for each holds a blank."""
        self._follow_the_run()
        self.asides = [] if without else list(self._follow_the_rest())
        self.calls_functions = any(node.name for node in self.machine.followed)
        self.asides += [] if without else list(self._follow_the_uncalled())

    @property
    def steps(self) -> list[Step]:
        return [*self.run, *self.asides]

    @property
    def own_steps(self) -> list[Step]:
        """Without shelved code, and the functions that nothing calls."""
        asides = (step for step in self.asides if step.program and self._code.role(step.path) == "analysis")
        return [*self.run, *asides]

    @property
    def run_events(self) -> Iterator[Event]:
        return (event for step in self.run for event in step.events)

    @cached_property
    def places(self) -> dict[str, int]:
        """Of the run's steps, by their paths."""
        return {step.path: at for at, step in enumerate(self.run)}

    @cached_property
    def written(self) -> set[str]:
        """The absolute paths that any step writes, in the run or aside from it."""
        return {event.path.absolute for step in self.steps for event in step.events if type(event) is Write}

    def is_aside(self, step: Step) -> bool:
        return step.path not in self.places or self.run[self.places[step.path]] is not step

    @cached_property
    def processes(self) -> list[tuple[Step, Process]]:
        """Those of analysis code, and of code that a command gives in place."""
        found = ((step, process) for step in self.steps for process in processes(step.events))
        return [(step, each) for step, each in found if self._code.role(each.program.path) not in ("shelved", "test")]

    def alone(self, command: Command, program: Program) -> Iterator[Process]:
        """What code that a command gives in place would do."""
        restore, self.machine.fuel = self.machine.files.checkpoint(), _FEW_STEPS
        events = self.machine.start(program, self.machine.start_of(command, program))
        restore()
        return processes(events)

    def made_by(self, trace: Trace) -> list[str]:
        """The paths that a trace's utilities would write. They may have holes."""
        machine, files = self.machine, self.machine.files
        restore, first, vague = files.checkpoint(), len(machine.events), len(files.maybe_made)
        machine.carry_out(tuple(each for each in trace if not (each.programs or each.unfollowed)))
        restore()
        written = (each.path.absolute for each in machine.events[first:] if type(each) is Write)
        return [*written, *files.maybe_made[vague:]]

    def events_in(self, path: str) -> list[Event]:
        """Those of one file's lines, with what other files have told it."""
        return self._by_file.get(path, [])

    @cached_property
    def _by_file(self) -> dict[str, list[Event]]:
        found = defaultdict(list)
        for event in (event for step in self.steps for event in step.events):
            found[event.place.path].append(event)
        return found

    @cached_property
    def command(self) -> str | None:
        if self.plan or not self.run:
            return self.plan.command if self.plan else None
        steps = [(step.program, step.folder) for step in self.run if step.program]
        # One script's `quit()` would end the others too.
        quits = any(type(each) is Exit and not each.fails for step in self.run[:-1] for each in step.events)
        together = launch_together(steps) if self.shares_a_session() and not quits else None
        return together or " && ".join(launch_in(self._project, *each) for each in steps)

    def shares_a_session(self) -> bool:
        """Whether a script uses a name that only an earlier one sets, or calls one that only its packages can have."""
        wanted: set[str] = set()
        lacks_a_package = False
        for step in reversed(self.run):
            if wanted and step.program and not wanted.isdisjoint(names_bound(step.program.code)):
                return True
            if lacks_a_package and any(type(each) is LoadPackage for each in step.events):
                return True
            # A line is reported once, and may lack several names.
            lines = {stop.location for stop in step.stops if stop.rule == "undefined-name"}
            undefined = [each for each in step.events if type(each) is Undefined and each.place in lines]
            wanted.update(each.name for each in undefined)
            lacks_a_package |= any(each.is_called and each.always and not each.attached for each in undefined)
        return False

    def _follow_the_run(self) -> None:
        scripts = self._entries()
        candidates = steps_among(self._project, scripts)
        for given in plans(self._project):
            restore, (plan, step) = self.machine.files.checkpoint(), self._with_what_it_needs(given)
            if is_the_run(self._project, plan, step, candidates, self._programs):
                self.plan, self.run = plan, [step]
                self.left_out = set(passed_by(plan, step, candidates))
                self.unfilled = left_unfilled(self._project, plan, step, candidates)
                return
            restore()
        restore = self.machine.files.checkpoint()
        masters = self._in_turn(path for path in candidates if MASTER.search(name_of(path)))
        self.run = [step for step in masters if self._starts_others(step) or len(candidates) == 1]
        if not self.run:
            restore()
            steps = [path for path in candidates if path in rendered_into_images(self._project)] or candidates
            self._guess_the_run(steps, set(scripts).difference(steps))
        elif (told := self._with_the_readmes_steps(candidates)) != [step.path for step in masters]:
            restore()
            self.run = self._in_turn(told)
        if (order := by_needs(self.run)) != [step.path for step in self.run]:
            restore()
            self.run = self._in_turn(order)

    def _with_the_readmes_steps(self, candidates: list[str]) -> list[str]:
        """The master scripts, and the others that a README starts together with one of them."""
        masters = [step.path for step in self.run]
        told = next((block for block in blocks_of_the_readme(self._project) if set(block) & set(masters)), ())
        return list(dict.fromkeys([*(path for path in told if path in candidates), *masters]))

    def _with_what_it_needs(self, plan: Plan) -> tuple[Plan, Step]:
        """A CI job's other steps and settings belong to the run only where the analysis stops for want of them."""
        restore, step = self.machine.files.checkpoint(), self._carried_out(plan)
        written = {each.path.inside or "" for each in step.events if type(each) is Write}
        if not (wants(step) and (fuller := prepared(self._project, plan, written - {""}))):
            return plan, step
        restore()
        if wants(other := self._carried_out(fuller)) < wants(step):
            return fuller, other
        restore()
        return plan, self._carried_out(plan)

    def _guess_the_run(self, steps: list[str], others: set[str]) -> None:
        """A script that seems left over is a step after all if it writes what the steps lack."""
        restore = self.machine.files.checkpoint()
        self.run = self._in_turn(steps)
        wanted = {stop.subject for step in self.run for stop in step.stops if stop.rule == "missing-input"}
        makers = [path for path in sorted(others) if wanted and self._writes_any(path, wanted)]
        if makers:
            restore()
            self.run = self._in_turn(sorted([*steps, *makers], key=name_order))
        self.left_out = others.difference(makers)

    def _writes_any(self, path: str, wanted: set[str]) -> bool:
        text = self._project.text(path) or ""
        if not any(name_of(each).partition(".")[0] in text for each in wanted):
            return False
        restore, step = self.machine.files.checkpoint(), self._started(self._programs[path])
        restore()
        return any(type(each) is Write and each.path.absolute in wanted for each in step.events)

    def _starts_others(self, step: Step) -> bool:
        """Other scripts, which do more than define functions."""
        others = [path for path in step.loaded if path != step.path and path in self._programs]
        started = {event.path.inside for event in step.events if type(event) is Include}
        if step.program and any(type(each.event) is Exit for each in step.stops):
            # A master that refuses to go on still names its steps.
            named = (self._programs.get(path) for path in files_used_by(self._project, step.program))
            started |= {each.path for each in named if each and self._is_script(each)}
        acting = {event.place.path for event in step.events if isinstance(event, (Read, Write))}
        # Any notebook imports helpers that read.
        others = [path for path in others if path in started or not step.path.endswith(".ipynb")]
        return len(started) > 1 or any(path in acting for path in others) or len(others) >= len(self._programs) // 2

    def _is_script(self, program: Program) -> bool:
        """In a package, a file that only defines things and gives names values is there to be imported."""
        marker = table_for(program.language).facts.get("package-file") if program.code else None
        is_in_a_package = marker and self._project.exists(posixpath.join(folder_of(program.path), marker))
        is_a_command = bool(own_function(program) and MASTER.match(name_of(program.path)))
        return (does_something(program) or is_a_command) and not (is_in_a_package and only_sets_up(program.code))

    def _entries(self) -> list[str]:
        """The files that no other is seen to run, in the order of their names."""
        used = {
            path for each in self._code.analysis for path in files_used_by(self._project, each) if path != each.path
        }
        scripts = [
            path for path, each in self._programs.items() if self._is_script(each) and not _is_read_by_a_tool(path)
        ]
        return sorted([path for path in scripts if path not in used] or scripts, key=name_order)

    def _in_turn(self, paths: Iterable[str]) -> list[Step]:
        """Without those that another of them turns out to run."""
        steps: list[Step] = []
        restore, reached = self.machine.files.checkpoint(), set()
        for path in paths:
            if path not in reached:
                steps.append(self._started(self._programs[path]))
                reached.update(steps[-1].loaded)
        parts = {path for step in steps for path in step.loaded if path != step.path}
        if (kept := [step.path for step in steps if step.path not in parts]) and len(kept) < len(steps):
            restore()
            return self._in_turn(kept)
        return steps

    def _follow_the_rest(self) -> Iterator[Step]:
        reached = {path for step in self.run for path in step.loaded}
        started = {step.path for step in self.run}
        entries = self._entries()
        shelved = [each.path for each in self._code.shelved[:_MOST_SHELVED]]
        self.machine.files.vague.discard(HOLE)
        for path in sorted(
            self._programs, key=lambda path: (path not in entries, not MASTER.search(name_of(path)), name_order(path))
        ):
            program = self._programs[path]
            if self._is_script(program) and (
                path not in reached or (path not in started and has_a_main_block(program))
            ):
                yield (step := self._started(program))
                reached.update(step.loaded)
        for program in (each for path in shelved for each in programs_at(self._project, path)[:1]):
            if program.code and program.path not in reached and self._is_script(program):
                yield (step := self._started(program))
                reached.update(step.loaded)

    def _follow_the_uncalled(self) -> Iterator[Step]:
        """Only those functions that name a file, an address or a sign that no run has shown are worth lowering."""
        machine = self.machine
        last_step = min(machine.steps + _STEPS_FOR_THE_UNCALLED, 1.5 * STEPS_FOR_A_STUDY)
        unseen = set(_WORTH_LOOKING_FOR) - {
            each.mark for step in self.steps for each in step.events if type(each) is Mark
        }
        for path, program in reversed(self._programs.items()):
            if machine.steps > last_step:
                return
            telling = _telling(program.language, frozenset(unseen))
            rows = (self._project.text(path) or "").split("\n") if program.kind == "script" else []
            waiting = [
                node
                for node in functions_in(program.code)
                if node not in machine.followed
                and (not rows or any(map(telling.search, rows[node.line - 1 : node.end_line])))
            ]
            if waiting:
                self._refuel()
                restore = machine.files.checkpoint()
                first, *inner, last = machine.sweep(program, waiting)
                events = [first, *(each for each in inner if each.under("uncalled")), last]
                yield Step(path, events, stops_in(events, machine.files), folder_of(path))
                unseen -= {each.mark for each in events if type(each) is Mark}
                restore()

    def _refuel(self) -> None:
        left = STEPS_FOR_A_STUDY - self.machine.steps
        few = _FEW_STEPS if left > -STEPS_FOR_A_STUDY // 2 else _FEW_STEPS // 4
        self.machine.fuel = max(min(STEPS_FOR_A_PROGRAM, left), few)

    def _carried_out(self, plan: Plan) -> Step:
        machine, first = self.machine, len(self.machine.events)
        self._refuel()
        machine.carry_out(plan.trace)
        events = machine.events[first:]
        return Step(plan.source.path, events, stops_in(events, machine.files))

    def _started(self, program: Program) -> Step:
        """A script may be meant to start at the top, in its own folder or between. The best counts."""
        own = folder_of(program.path)
        is_used_to_its_own = table_for(program.language).facts.get("starts-in-its-folder")
        folders = (
            [folder_of_document(self._project, program.path)]
            if program.kind != "script"
            else [own, *parents(own)]
            if is_used_to_its_own
            else ["", own, *parents(own)]
        )
        tried: list[Step] = []
        for folder in dict.fromkeys(folders):
            restore = self.machine.files.checkpoint()
            tried.append(step := self._started_in(program, folder))
            is_settled = not (any(misses(step)) or may_find_no_steps(step))
            if is_settled or not depends_on_the_folder(step) or len(set(folders)) == 1:
                return step
            restore()
        return self._started_in(program, min(tried, key=lambda each: (misses(each), -len(each.loaded))).folder)

    def _started_in(self, program: Program, folder: str) -> Step:
        machine, events = self.machine, []
        self._refuel()
        for each in programs_at(self._project, program.path) or [program]:
            if each.code:
                events += machine.start(each, with_start_up(self._project, each, Start(on_host(folder)), folder))
        return Step(program.path, events, stops_in(events, machine.files), folder, program)


def _is_read_by_a_tool(path: str) -> bool:
    return SNAKEMAKE.matches(path) or name_of(path).startswith(".")


@cache
def _telling(language: str, marks: frozenset[str]) -> re.Pattern[str]:
    names = (name for name, row in table_for(language).every_row() if row["mark"] in marks)
    words = {re.escape(name.removesuffix(".*").rpartition(".")[2].removeprefix("<operator>")) for name in names}
    return re.compile("|".join([_TELLING.pattern, *(rf"(?<!\w){word}(?!\w)" for word in sorted(words))]))


@derived
def study(project: Project) -> Study:
    return Study(project)
