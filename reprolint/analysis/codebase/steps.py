"""The steps of the analysis's workflows, and the code that each runs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.usage import files_used_by
from reprolint.commands.model import Trace
from reprolint.commands.pipelines.steps import is_tool
from reprolint.commands.workflow_steps import TracedStep, traced_steps
from reprolint.facts.code import Program
from reprolint.facts.pipelines import Pipeline
from reprolint.model.holes import HOLE
from reprolint.project import Project, derived
from reprolint.project.pipelines import pipelines
from reprolint.tables.names import is_standard


def identity(program: Program) -> object:
    """One Nextflow file can hold several scripts of one language."""
    return program.path, program.language, program.needs[:1]


@derived
def analysis_pipelines(project: Project) -> tuple[Pipeline, ...]:
    return tuple(each for each in pipelines(project) if codebase(project).role(each.path) == "analysis")


@derived
def analysis_steps(project: Project) -> tuple[TracedStep, ...]:
    return tuple(each for each in traced_steps(project) if each.pipeline in analysis_pipelines(project))


def steps_running(project: Project, program: Program) -> Sequence[TracedStep | None]:
    """None stands for a use outside any step."""
    return _runners(project).get(identity(program), (None,))


def programs_of(project: Project, traced: TracedStep) -> list[Program]:
    return _programs(project)[traced]


def tools_of(traced: TracedStep) -> list[str]:
    """The outside programs that a step runs. An interpreter is one when code in its words loads a package."""
    names = (
        command.name.replace(HOLE, "...")
        for command in traced.trace
        if is_tool(command)
        or any(
            not is_standard(need.name, program.language)
            for program in command.programs
            if command.words[1:] and program.path == command.location.path
            for need in program.needs
        )
    )
    return list(dict.fromkeys(names))


@derived
def _by_path(project: Project) -> Mapping[str, list[Program]]:
    found = defaultdict(list)
    for program in codebase(project).analysis:
        found[program.path].append(program)
    return found


@derived
def _uses(_: Project) -> dict[int, list[Program]]:
    return {}


def _with_what_they_use(project: Project, programs: Iterable[Program]) -> list[Program]:
    found, uses = {id(program): program for program in programs}, _uses(project)
    pending = list(found.values())
    while pending:
        program = pending.pop()
        if id(program) not in uses:
            paths = dict.fromkeys(files_used_by(project, program))
            uses[id(program)] = [other for path in paths for other in _by_path(project).get(path, ())]
        pending += [found.setdefault(id(other), other) for other in uses[id(program)] if id(other) not in found]
    return list(found.values())


@derived
def _programs(project: Project) -> Mapping[TracedStep, list[Program]]:
    found = {}
    for traced in analysis_steps(project):
        # The Python of a Snakefile runs in the engine, whatever its rules declare.
        own = traced.pipeline.files if traced.pipeline.system == "snakemake" else ()
        run = [program for command in traced.trace for program in command.programs if program.path not in own]
        known = (
            other for each in run for other in _by_path(project).get(each.path, ()) if identity(other) == identity(each)
        )
        found[traced] = _with_what_they_use(project, known)
    return found


@derived
def _runners(project: Project) -> Mapping[object, list[TracedStep | None]]:
    runners: dict[object, list[TracedStep | None]] = defaultdict(list)
    for traced, programs in _programs(project).items():
        for program in programs:
            runners[identity(program)].append(traced)
    others = [program for program in codebase(project).analysis if identity(program) not in runners] if runners else []
    for program in _with_what_they_use(project, others):
        runners[identity(program)].append(None)
    return runners


def analysis_in(project: Project, trace: Trace) -> list[str]:
    """The analysis files that it runs, and the files that hold its inline code."""
    code = codebase(project)
    return list(
        dict.fromkeys(each.path for command in trace for each in command.programs if code.role(each.path) == "analysis")
    )
