"""One re-run from end to end: copy, restore, delete, run, compare."""

import os
import platform
import re
import shlex
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TextIO

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.launching import launch, launch_in_place
from reprolint.analysis.plans import plans
from reprolint.analysis.regeneration import Regeneration, regeneration
from reprolint.analysis.runner import Ran
from reprolint.analysis.runs import study
from reprolint.analysis.shortcuts import is_a_program
from reprolint.checks import preflight
from reprolint.commands.session import TOO_LONG
from reprolint.model.preflight import Preflight
from reprolint.model.results import Finding
from reprolint.model.secrets import without_secrets
from reprolint.model.settings import Settings
from reprolint.model.wording import listed
from reprolint.project import Evidence, Project
from reprolint.project.archives import with_inner_archives
from reprolint.project.paths import is_within
from reprolint.project.settings import find_settings
from reprolint.rerun import copies, outcome
from reprolint.rerun.containers import Container, chosen_engine, image_of
from reprolint.rerun.environments import restore
from reprolint.rerun.failures import PROGRESS, failure_in_logs, failure_of, tail_of
from reprolint.rerun.model import Failure, Output, Request, Result, SetupError
from reprolint.rerun.modes import allow_execution, started_by
from reprolint.rerun.process import Launch, execute
from reprolint.rerun.programs import Tools, add_installed, how_to_get, installed
from reprolint.rerun.restoring import Restorer
from reprolint.rerun.sandbox import View, find_bubblewrap, launched
from reprolint.snapshot import Snapshot
from reprolint.support.errors import UsageError
from reprolint.support.signals import uninterrupted

_SHOWING_PROGRESS = f"""set -T -o pipefail
trap '[[ $BASH_COMMAND = "cd "* ]] || echo "{PROGRESS}$BASH_COMMAND" >&3' DEBUG"""
_UNATTENDED = {"PYTHONDONTWRITEBYTECODE": "1", "GKSwstype": "100"}


class Rerun:
    def __init__(self, snapshot: Snapshot, original: Path | None, request: Request) -> None:
        """Works out what would be done, and does none of it. Raises UsageError."""
        self._snapshot, self._original, self._request = snapshot, original, request
        bare = Project(snapshot, Settings(), Evidence())
        settings = find_settings(bare)
        command, outputs = request.command or settings.command, request.outputs or settings.outputs
        self._project = bare.under(replace(settings, command=command, outputs=outputs, exclude=()))
        if not study(self._project).command and (plan := next(plans(self._project), None)):
            # A study may be all shell, or in a language that is not followed.
            self._project = bare.under(replace(self._project.settings, command=plan.command))
        if not (command := study(self._project).command):
            raise UsageError(_why_no_command(snapshot))
        data = [place for _, place in request.data]
        self.plan = _around(regeneration(self._project, data), data)
        for notebook in (each for each in self.plan.notebooks if each.path in self.plan.outputs):
            command = command.replace(launch(notebook, ""), launch_in_place(notebook))
        self.command = command
        if outputs and not self.plan.outputs:
            raise UsageError(
                f"No committed output fits {', '.join(outputs)}; write the pattern from the top of the study."
            )
        results = list(preflight.check(self._project))
        self._preflight = next(each for each in results if isinstance(each, Preflight))
        findings = (each for each in results if isinstance(each, Finding))
        self.blockers = [each for each in findings if self._preflight.stops_at(each.rule, each.location)]
        self._image = image_of(self._project) if request.engine != "local" else None
        self.engine = chosen_engine(request.engine, self._image)

    def carry_out(self, tell: Callable[[str], None], screen: TextIO | None) -> Result:
        request, origin = self._request, self._snapshot.origin
        is_local = self.engine == "local"
        self._bubblewrap = find_bubblewrap() if is_local and request.sandbox else None
        is_confined = request.sandbox or not is_local
        result = Result(
            origin.name, origin.commit, self.command, self.engine, is_confined, request.network or not is_confined
        )
        result.os = platform.platform()
        if origin.deleted or any(each.state != "committed" for each in self._snapshot.entries.values()):
            result.notes.append("the copy has uncommitted changes")
        with copies.scratch_folder() as scratch:
            self._scratch, self._copy, self._screen = scratch, scratch / "study", screen
            copies.make_copy(self._snapshot, self._copy, self._original)
            if allowed := allow_execution(self._project, self._copy, [each.command for each in self._commands]):
                result.notes.append(f"the copy made {listed(allowed, 3)} executable, as a reader may have to")
            try:
                with self._environment(result, tell) as started:
                    self._run_and_compare(result, started)
            except SetupError as error:
                message, *words = map(without_secrets, error.args)
                result.outcome, result.failure = "setup-failed", Failure(message, last_words="".join(words))
            if request.keep:
                shutil.copytree(self._copy, request.keep, symlinks=True, dirs_exist_ok=True, ignore=_unusual)
        return result

    @contextmanager
    def _environment(self, result: Result, tell: Callable[[str], None]) -> Iterator[Launch]:
        if self._image is None or self.engine == "local":
            yield self._on_this_machine(result, tell)
            return
        if not installed(self.engine):
            raise SetupError(how_to_get(self.engine))
        container = Container(self.engine, self._image, self._copy, self._scratch)
        tell(f"Getting the image of {self._image.recipe or self._image.name} ...")
        try:
            if execute(container.building(), self._spools, str(self._scratch), screens=(None, None)).status != 0:
                raise SetupError(f"{self.engine} could not get the image", tail_of(self._spools[1])[-1000:])
            result.os = f"the image of {self._image.recipe}" if self._image.recipe else self._image.name
            yield container.running(["sh", "-c", self.command], self._request)
        finally:
            with uninterrupted():
                container.discard()

    def _on_this_machine(self, result: Result, tell: Callable[[str], None]) -> Launch:
        request, found = self._request, study(self._project)
        tools = Tools(self._scratch, (Path.home(), self._scratch, *filter(None, [self._original])))
        reached = {path for step in found.run for path in step.loaded}
        programs = [each for each in codebase(self._project).analysis if each.path in reached or not reached]
        commands = [each.command for each in self._commands]
        sure = (each.command for each in self._commands if each.always)
        starters = [each.name for each in sure if each.programs and each.words[0] == each.name]
        scripts = (step.program for step in found.run if step.program)
        starters += [shlex.split(launch(each, ""))[0] for each in scripts]
        restorer = Restorer(self._project, self._copy, tools, self._bubblewrap, request.limits, tell, result.notes)
        restore(restorer, reached, has_notebooks=(has_notebooks := any(each.kind == "notebook" for each in programs)))
        languages = {each.language for each in programs} | {
            each.language for command in commands for each in command.programs
        }
        languages |= {"python"} if "python" in self.command else set()
        add_installed(tools, sorted(languages), (*starters, *(each.name for each in commands)))
        for name in starters:
            if not tools.has(name) and not (self._bubblewrap is None and installed(name)):
                raise SetupError(how_to_get(name))
        result.languages, result.packages = tools.languages, dict(sorted(tools.packages.items()))
        result.notes += ["Octave stood in for MATLAB"] * ("octave" in tools.languages)
        path = (
            tools.search_path if self._bubblewrap else os.pathsep.join((tools.search_path, os.environ.get("PATH", "")))
        )
        data = [(source, self._copy / place) for source, place in request.data]
        # A kernel puts figures into its notebook only where no other way to show them is set.
        variables = {**_UNATTENDED, **({} if has_notebooks else {"MPLBACKEND": "Agg"}), **tools.variables, "PATH": path}
        view = View(self._copy, self._scratch / "tmp", [self._copy], tools.readable, data, variables, request.network)
        if not (shell := shutil.which("bash", path=path)):
            raise SetupError(how_to_get("bash"))
        return launched([shell, "-c", f"exec 3>&2; {_SHOWING_PROGRESS}\n{self.command}"], view, self._bubblewrap)

    @cached_property
    def _commands(self) -> list[Ran]:
        events = study(self._project).run_events
        return [each for each in events if type(each) is Ran and not each.command.container]

    @property
    def _spools(self) -> list[Path]:
        return [self._scratch / "run.out", self._scratch / "run.err"]

    @cached_property
    def _caches(self) -> list[str]:
        return copies.caches_in(self._snapshot)

    def _run_and_compare(self, result: Result, started: Launch) -> None:
        request, copy, first = self._request, self._copy, self._scratch / "first"
        self._lay_in_data()
        code = {each.path for each in codebase(self._project).analysis if each.kind == "notebook"}
        stored = {*self.plan.outputs, *self.plan.made_if_absent, *self.plan.aids, *self._caches}
        copies.clear(copy, stored - code, self.plan.awaited_folders)
        if request.twice:
            shutil.copytree(copy, self._scratch / "second", symlinks=True, ignore=_unusual)
        written = self._run(result, started)
        if result.failure is None:
            self._compare(result, set(written))
        if request.twice and result.failure is None:
            # Both runs have the same path, which outputs often hold.
            copy.rename(first)
            (self._scratch / "second").rename(copy)
            copies.remove(self._scratch / "tmp")
            (self._scratch / "tmp/home").mkdir(parents=True)
            self._run(result, started)
            result.outputs = list(outcome.with_variation(result.outputs, first, copy, request.comparing))
        result.outcome = "failed" if result.failure else outcome.outcome_of(result.outputs)
        if result.outcome != "reproduced" and (deleted := self.plan.made_if_absent):
            result.advice.append(
                f"The copy began without {listed(deleted, 3)}, which the run would otherwise not have made again. "
                "If that is an input, lay it in with --data FILE:PATH."
            )
        result.outputs = [] if result.failure else result.outputs

    def _compare(self, result: Result, written: set[str]) -> None:
        project, plan, options = self._project, self.plan, self._request.comparing
        cached = {name for name in written if any(re.fullmatch(each, name) for each in plan.caches)}
        others = () if project.settings.outputs else written.difference(plan.aids, cached)
        chosen = {*written.intersection(plan.outputs), *(name for name in others if not is_a_program(project, name))}
        found = list(outcome.judged_outputs(self._snapshot, self._copy, plan, chosen, self._scratch, options))
        copied = outcome.only_copied(self._snapshot, plan, written) & {e.path for e in found if e.status == "same"}
        result.outputs = [Output(each.path, "not-run") if each.path in copied else each for each in found]
        if copied:
            result.notes.append(f"the run only copied {listed(sorted(copied), 3)} from what is committed")
        started = started_by(project, [each.command for each in self._commands])
        if unbuilt := [name for name in started if name not in written and is_a_program(project, name)]:
            result.notes.append(f"it ran the committed program {listed(unbuilt, 3)}, which it did not build")
        if any(each.command.unfollowed and each.command.unfollowed.reason == TOO_LONG for each in self._commands):
            result.notes.append("the run is too long to follow, and may have taken stored results as they were")
        result.notes += outcome.leniencies(plan, written, options)

    def _lay_in_data(self) -> None:
        """Only now, so that nothing which runs with the network has seen them."""
        for source, place in self._request.data:
            target = self._copy / place
            if not copies.is_inside(target, self._copy):
                raise UsageError(f"The study's {place} is a link that leads out of it, so no data can be laid there.")
            target.parent.mkdir(parents=True, exist_ok=True)
            is_mounted = self._bubblewrap or self.engine != "local"
            if source.is_dir():
                target.mkdir(exist_ok=True) if is_mounted else shutil.copytree(source, target, dirs_exist_ok=True)
            else:
                target.touch() if is_mounted else shutil.copy(source, target)

    def _run(self, result: Result, started: Launch) -> list[str]:
        """Gives the files that it wrote."""
        before, start = copies.stamps(self._copy), time.monotonic()
        ending = execute(started, self._spools, str(self._scratch), self._request.limits, (self._screen, self._screen))
        result.seconds = result.seconds or time.monotonic() - start
        written = outcome.written_in(self._copy, before, set(self._caches))
        if ending.status != 0:
            printed = tail_of(self._spools[0]), tail_of(self._spools[1])
            result.failure = failure_of(ending, printed, self._project.paths, self._preflight)
        else:
            result.failure = failure_in_logs(self._copy, written)
        return written


def _around(plan: Regeneration, data: Sequence[str]) -> Regeneration:
    """What is laid in as data is not deleted, and so is not made again."""
    stored = (*plan.outputs, *plan.made_if_absent, *plan.aids)
    given = {path for path in stored if any(is_within(path, place) for place in data)}
    return replace(
        plan,
        outputs=tuple(each for each in plan.outputs if each not in given),
        not_run=tuple(sorted({*plan.not_run, *given.intersection(plan.outputs)})),
        made_if_absent=tuple(each for each in plan.made_if_absent if each not in given),
        aids=tuple(each for each in plan.aids if each not in given),
    )


def _why_no_command(snapshot: Snapshot) -> str:
    unpacked = Project(with_inner_archives(snapshot), Settings(), Evidence())
    if packed := next(
        filter(None, (unpacked.snapshot.entries[each.path].archive for each in study(unpacked).run)), None
    ):
        return f"The scripts lie in {packed}, an archive within the study; unpack it, and run what it holds."
    return "No script was found to run; say what runs the study with --command."


def _unusual(folder: str, names: list[str]) -> list[str]:
    """Pipes and sockets, which cannot be copied."""
    paths = (Path(folder, name) for name in names)
    return [path.name for path in paths if not (path.is_symlink() or path.is_file() or path.is_dir())]
