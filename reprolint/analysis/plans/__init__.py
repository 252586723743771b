"""The commands that a repository gives for running its study, likeliest first."""

import re
import shlex
from collections.abc import Collection, Iterator
from itertools import chain

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.scripts import MASTER
from reprolint.analysis.codebase.steps import analysis_in, analysis_pipelines
from reprolint.analysis.job_commands import commands_of
from reprolint.analysis.plans.model import ENGINES, Plan, starts_a_workflow, traced
from reprolint.analysis.plans.told import of_the_prompt, of_the_readme
from reprolint.analysis.plans.words import CHORE, SIDE_USE, TRIAL_NAME
from reprolint.analysis.readme import readme_text
from reprolint.commands import make
from reprolint.commands.jobs import traced_jobs
from reprolint.commands.model import Trace
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, name_of
from reprolint.support.patterns import deferred

_WHOLE_GOALS, _OTHER_GOALS = ("", "all", "reproduce"), ("results", "analysis", "run")
"""One of the others may be only a part of what the README lists."""
_CLUSTER = deferred(r"(?i)\b(on (\w+ ){0,2}cluster|slurm|hpc|sbatch|qsub)\b")
_SENTENCE_END = deferred(r"[.!?]\s|\n\s*[-*|#\n]")
_MOST_NAMED = 5


def plans(project: Project) -> Iterator[Plan]:
    if project.settings.command:
        yield traced(project, project.settings.command, project.settings.source or Location(""), "setting")
        return
    yield from _of_ci(project)
    yield from _of_makefiles(project, _WHOLE_GOALS)
    yield from (replace(plan, origin="workflow") for plan in _of_workflows(project))
    if project.exists("dvc.yaml"):
        yield traced(project, "dvc repro --force", Location("dvc.yaml", 1))
    if project.exists("_targets.R"):
        yield traced(project, "Rscript -e 'targets::tar_make()'", Location("_targets.R", 1))
    yield from of_the_readme(project)
    yield from of_the_prompt(project)
    yield from _of_makefiles(project, _OTHER_GOALS)
    yield from _of_scripts(project)
    yield from _of_named_scripts(project)


def _of_ci(project: Project) -> Iterator[Plan]:
    jobs = filter(None, (commands_of(project, each) for each in traced_jobs(project)))
    lines = [(line, job) for job in jobs if (line := job.line())]
    for line, job in sorted(lines, key=lambda each: bool(TRIAL_NAME.search(each[0]))):
        yield replace(traced(project, line, job.location), job=job)


def prepared(project: Project, plan: Plan, outputs: Collection[str]) -> Plan | None:
    """A CI job's plan, with the steps too that make the files and folders of the analysis."""
    line = plan.job.prepared_line(outputs) if plan.job else None
    return replace(traced(project, line, plan.source), job=plan.job) if line and line != plan.command else None


@derived
def rendered_into_images(project: Project) -> set[str]:
    """The documents that a CI job renders as it builds an image. A script that is run so may only prepare the data."""
    commands = (
        each for job in traced_jobs(project) for each in job.trace if each.container and each.container.building
    )
    found = set()
    for command, program in ((each, program) for each in commands for program in each.programs):
        included = filter(None, (command.file(written) for written, _ in program.includes))
        found |= {program.path, *(each.path for each in included)}
    return {each.path for each in codebase(project).analysis if each.path in found and each.kind == "document"}


def _of_makefiles(project: Project, wanted: tuple[str, ...]) -> Iterator[Plan]:
    paths = [path for path in project.paths if name_of(path) in make.NAMES and path.count("/") < 2]
    for path in sorted(paths, key=lambda path: path.count("/")):
        goals = re.findall(r"^([\w-]+) *:", project.text(path) or "", re.MULTILINE)
        start = ["make", *(["-C", folder_of(path)] if folder_of(path) else ())]
        for goal in wanted if codebase(project).role(path) == "analysis" else ():
            if goal in ("", *goals):
                yield traced(project, shlex.join([*start, *filter(None, [goal])]), Location(path, 1))


def _of_workflows(project: Project) -> Iterator[Plan]:
    """As the authors start them, unless that is only a part of a workflow that lacks nothing."""
    for at, pipeline in enumerate(analysis_pipelines(project)):
        start = "snakemake --cores all --snakefile" if pipeline.system == "snakemake" else "nextflow run"
        whole = _from_either_folder(project, start, pipeline.path)[0]
        steps = set() if any(each.requires for each in whole.trace) else _steps_of(whole.trace)
        told = () if at else chain(of_the_readme(project), _of_scripts(project))
        yield from (plan for plan in told if starts_a_workflow(plan.trace) and not _steps_of(plan.trace) < steps)
        yield whole


def _steps_of(trace: Trace) -> set[Location]:
    return {each.location for each in trace if each.name not in (*ENGINES, "mkdir", "cd") or each.products}


def _of_scripts(project: Project) -> Iterator[Plan]:
    for path in sorted(project.paths, key=lambda path: path.count("/")):
        if (
            path.endswith((".sh", ".bash"))
            and MASTER.search(name_of(path))
            and path.count("/") < 2
            and codebase(project).role(path) == "analysis"
        ):
            yield from _from_either_folder(project, "bash", path)


def _of_named_scripts(project: Project) -> Iterator[Plan]:
    text = readme_text(project)
    scripts = (path for path in project.paths if path.endswith((".sh", ".bash")) and path.count("/") < 2)
    named = [each for each in scripts if name_of(each) in text and not _is_for_another_use(project, each, text)]
    found = [_from_either_folder(project, "bash", path)[0] for path in named[:_MOST_NAMED]]
    # Of several that start analysis code, each may be a part.
    if len(found := [each for each in found if analysis_in(project, each.trace)]) == 1:
        yield replace(found[0], origin="named")


def _is_for_another_use(project: Project, path: str, told: str) -> bool:
    said = " ".join(each for each in _SENTENCE_END.split(told) if name_of(path) in each)
    is_a_job = _CLUSTER.search(said) or re.search(r"(?m)^#(SBATCH|PBS|BSUB)\b", project.text(path) or "")
    return bool(CHORE.search(name_of(path)) or TRIAL_NAME.search(name_of(path)) or SIDE_USE.search(said) or is_a_job)


def _from_either_folder(project: Project, start: str, path: str) -> list[Plan]:
    """From the top and from its own folder. The one of which more can be followed comes first."""
    lines = [f"{start} {shlex.quote(path)}"]
    lines += [f"cd {shlex.quote(folder_of(path))} && {start} {shlex.quote(name_of(path))}"] * ("/" in path)
    found = [traced(project, line, Location(path, 1)) for line in lines]
    return sorted(found, key=lambda plan: sum(bool(each.unfollowed) + len(each.requires) for each in plan.trace))
