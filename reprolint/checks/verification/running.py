"""Has the interpreter follow the code that a job's command runs, among the files as the job has left them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.host import packages_of
from reprolint.analysis.runner import Runner
from reprolint.analysis.settings_files import settings_in
from reprolint.checks.verification.dependence import is_named_like_a_baseline
from reprolint.checks.verification.files import Files, Place, place_of
from reprolint.commands.model import Command, Trace
from reprolint.commands.tracer import Tracer
from reprolint.commands.view import View, file_of
from reprolint.facts.code import Program
from reprolint.interpreter.events import Event
from reprolint.interpreter.host import Kind, Start
from reprolint.interpreter.values import Arguments, Library
from reprolint.languages import read_snippets
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of

SHARED_STEPS = 60_000
"""For all the jobs of an audit together. Once they are spent, each program still gets its own few."""
BARE_SUITE_STEPS = 6_000
"""In their place, for the test suites of jobs that enter no environment. No level can rest on such a job."""
OWN_STEPS = 4_000
_SET_BY_THE_SERVICE = dict.fromkeys(("CI", "GITHUB_ACTIONS", "GITLAB_CI", "GITHUB_EVENT_NAME", "GITHUB_REF"), HOLE)


@dataclass(slots=True)
class _Budget:
    steps: int


@derived
def _budget(project: Project, steps: int) -> _Budget:
    return _Budget(steps)


@derived
def _emptied(project: Project, path: str, language: str) -> Program:
    return read_snippets(language, path, [])


class _JobView(View):
    follows_comparisons = True

    def __init__(self, project: Project, command: Command, files: Files) -> None:
        super().__init__(project, command)
        self._own, self._files = project, files
        self.forget()

    def forget(self) -> None:
        """The job's files change between its programs, and never while one is followed."""
        self._kinds, self._listings = cache(self._kind), cache(self._listing)

    def kind(self, path: str) -> Kind:
        return self._kinds(path)

    def listing(self, folder: str) -> Sequence[str]:
        return self._listings(folder)

    def _kind(self, path: str) -> Kind:
        if (place := place_of(self.command, path)) is None:
            return "unknown"
        if self._files.is_folder(place):
            return "folder"
        if content := self._files.at(place):
            return "unknown" if content.doubt and not content.committed else "file"
        is_seen = self._files.is_all_known(place) and (not place.path.startswith("/") or path.startswith("/tmp/"))
        return "absent" if is_seen else "unknown"

    def _listing(self, folder: str) -> Sequence[str]:
        place = place_of(self.command, folder or "/")
        if place is None or not folder:
            return ()
        return sorted(
            {each.path.removeprefix(place.path).lstrip("/").partition("/")[0] for each in self._files.within(place)}
            - {""}
        )

    def programs(self, path: str, language: str) -> Sequence[Program]:
        """What a tool has installed is not followed."""
        found = super().programs(path, language)
        is_installed = found and codebase(self._own).is_installed(found[0].path)
        return (_emptied(self._own, found[0].path, found[0].language),) if is_installed else found

    def settings(self, path: str) -> object:
        """What a baseline holds must stay unknown, or a comparison with it would be settled here."""
        content = self._files.at(place_of(self.command, path) or Place(HOLE))
        is_settings = content and content.is_baseline and not is_named_like_a_baseline(content)
        return settings_in(self._own, content.committed or "") if content and is_settings else None

    def packages(self, language: str) -> Collection[str]:
        return packages_of(self._own, language)


class JobRunner(Runner):
    def __init__(self, project: Project, command: Command, files: Files, *, is_bare_suite: bool = False) -> None:
        self._view = _JobView(project, command, files)
        super().__init__(project, self._view)
        self._outer = command
        self._budget = _budget(project, BARE_SUITE_STEPS if is_bare_suite else SHARED_STEPS)

    def traced(self, text: str, folder: str, place: Location, variables: dict[str, str]) -> Trace:
        return Tracer(self.project).run(text, place, cwd=folder, variables=variables, container=self._outer.container)

    def folder_of(self, command: Command) -> str:
        return command.cwd

    def file_of(self, command: Command, program: Program) -> str:
        return file_of(command, program)

    def script(self, program: Program) -> list[Event]:
        return self._spent(program, self.start_of(self._outer, program), runs_tests=False)

    def test(self, program: Program, helpers: Sequence[Program]) -> list[Event]:
        """R's test files run in their own folder, from top to bottom."""
        in_python = program.language == "python"
        folder = self._outer.cwd if in_python else f"{self.host.top}/{folder_of(program.path)}".rstrip("/")
        start = Start(folder, variables=self._outer.variables, preloads=tuple(helpers))
        return self._spent(program, start, runs_tests=in_python)

    def _spent(self, program: Program, start: Start, *, runs_tests: bool) -> list[Event]:
        self._view.forget()
        before, self.fuel = self.steps, max(self._budget.steps, 0) + OWN_STEPS
        start = replace(start, variables={**_SET_BY_THE_SERVICE, **start.variables})
        then = (lambda: self.call(Library("<tests>"), Arguments(), 1)) if runs_tests else None
        events = self.run(program, start, self.fuel, then)
        self._budget.steps -= max(self.steps - before - OWN_STEPS // 8, 0)
        return events
