"""Code that takes its packages from somewhere else than the lock that governs it."""

from collections.abc import Iterator, Mapping, Sequence

from reprolint.analysis.codebase.usage import files_used_by, pipeline_traces, recipe_commands
from reprolint.analysis.readme import readme
from reprolint.analysis.runs import study
from reprolint.checks.packages.candidate import Candidate
from reprolint.commands.jobs import job_traces
from reprolint.commands.shell.scripts import shebang
from reprolint.commands.wrappers import AS_SCRIPT, launcher_is
from reprolint.facts.code import Program
from reprolint.interpreter.events import GaveUp, Mark, SearchPath
from reprolint.interpreter.survey import TOP
from reprolint.model.holes import HOLE, TEMPORARY
from reprolint.model.results import Finding
from reprolint.project import Project, derived
from reprolint.project.paths import name_of
from reprolint.readers.environments import RECIPES
from reprolint.readers.locks import SCRIPT_HEADER
from reprolint.support.patterns import deferred

_OUTSIDE = deferred(r"[/~]|[A-Za-z]:")
_OF_PACKAGES = deferred(r"(site|dist)-packages")
_STARTED = deferred(r"\b(?:((?:uv|pdm|pipx) run)|python[\d.]*) (?:-\S+ +)*(?:\S*/)?([\w.-]+\.py)\b")


def check_elsewhere(project: Project, candidate: Candidate, programs: Sequence[Program]) -> Iterator[Finding]:
    for program in (each for each in programs if each.language == candidate.language):
        yield from _left(project, program, candidate)
        yield from _outside_libraries(project, program, candidate)
        yield from _own_list(project, program, candidate, programs)


def _left(project: Project, program: Program, candidate: Candidate) -> Iterator[Finding]:
    temporary = (line for path, line in program.search_paths if path.startswith(TEMPORARY))
    lines = [*(line for _, line in program.marked("leaves-lock")), *(temporary if program.language == "julia" else ())]
    events = study(project).events_in(program.path) if lines else ()
    reached = {
        each.place.line
        for each in events
        if type(each) in (Mark, SearchPath) and not each.under("uncalled", "other-settings")
    }
    is_followed = bool(events) and not any(type(each) is GaveUp for each in events)
    if (lines := [line for line in lines if line in reached or not is_followed]) and not candidate.lock.is_dated:
        message = f"this line leaves the environment that {candidate.title} is for"
        yield Finding("lock-passed-by", message, program.at(min(lines)), subject=program.path)


def _outside_libraries(project: Project, program: Program, candidate: Candidate) -> Iterator[Finding]:
    searched = (each for each in program.search_paths if _OF_PACKAGES.search(each[0]))
    for folder, line in (*program.marked("library"), *searched):
        is_outside = _OUTSIDE.match(folder) and not folder.startswith((TEMPORARY, TOP))
        if is_outside and not any(folder in (project.text(path) or "") for path in project.matching(RECIPES)):
            message = f"packages in {folder.replace(HOLE, '*')} may take the place of those in {candidate.title}"
            yield Finding("outside-library", message, program.at(line), subject=folder)
            return


def _own_list(project: Project, program: Program, candidate: Candidate, others: Sequence[Program]) -> Iterator[Finding]:
    path = program.path
    header = project.read(path, SCRIPT_HEADER) if SCRIPT_HEADER.matches(path) and not candidate.lock.only_for else None
    if header and header.entries and _goes_by_its_header(project, path, candidate, others):
        message = f"`uv run` takes this script's packages from its own list, and not from {candidate.title}"
        remedy = f"Run `uv lock --script {path}` and commit {path}.lock, or take the list out."
        yield Finding("lock-passed-by", message, header.entries[0].location, remedy, path)


def _goes_by_its_header(project: Project, path: str, candidate: Candidate, others: Sequence[Program]) -> bool:
    """With no word on how it is started, a script in uv's project is taken to be started by `uv run`."""
    if path in _started_by_header(project):
        return _started_by_header(project)[path]
    first_line, prose = shebang(project.text(path) or ""), readme(project)
    if told := [launcher for launcher, name in _STARTED.findall(prose.text if prose else "") if name == name_of(path)]:
        return any(told)
    if first_line and launcher_is(first_line, "headers"):
        return True
    return candidate.lock.tool == "uv" and not any(path in files_used_by(project, each) for each in others)


@derived
def _started_by_header(project: Project) -> Mapping[str, bool]:
    """For each file that a script, a recipe or a job starts, whether any start goes by the file's header."""
    started: dict[str, bool] = {}
    traces = (*pipeline_traces(project), *recipe_commands(project, bool), *(trace for _, trace in job_traces(project)))
    for command in (command for trace in traces for command in trace):
        for program in command.programs:
            started[program.path] = started.get(program.path) or any(AS_SCRIPT in each for each in command.launchers)
    return started
