"""The signs that recipes, scripts, CI jobs and `.Renviron` show: variables, the platform and compiler flags."""

from collections.abc import Iterator
from functools import partial

from reprolint.analysis.codebase import codebase
from reprolint.checks.environment.choice import best_judgements
from reprolint.checks.exposure.sightings import Sighting, sign_of_variable
from reprolint.commands.entry import local_traces, start_of
from reprolint.commands.jobs import job_traces
from reprolint.commands.model import Command
from reprolint.facts.environments import Recipe, Variable
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred

_NATIVE = deferred(r"-m(?:arch|cpu)=native|-xHost")
_BUILD_FILES = deferred(r"(?i)(gnu)?makefile|makevars(\.\w+)?|cmakelists\.txt|setup\.py|(docker|container)file")
_JOB_FILES = (".sh", ".slurm", ".sbatch", ".pbs")
_ASKS_FOR_GPU = deferred(r"#(?:SBATCH|PBS)\s.*?(--gres[= ]gpu|--gpus|ngpus)(?![\w-]*[=: ]0)")
_GPU_IMAGE = deferred(r"FROM +(?:--\S+ +)?(\S*(?:nvidia/|rocm/|cuda|[-:]gpu\b)\S*)")
_ASIDE = ("vendored", "shelved", "docs", "test")
_ASSIGNED = deferred(r"\s*(\w+)\s*=")


def surroundings(project: Project) -> Iterator[Sighting]:
    chosen = [judgement.definition for judgement in best_judgements(project)]
    for recipe in filter(None, (definition.recipe for definition in chosen)):
        yield from _of_recipe(recipe)
    local = (trace for trace in local_traces(project) if codebase(project).role(start_of(trace)) != "shelved")
    for trace in (*local, *(trace for _, trace in job_traces(project))):
        for command in trace:
            yield from _of_command(project, command)
    for path in project.paths:
        name = name_of(path)
        is_read = name == ".Renviron" or name.endswith(_JOB_FILES) or _BUILD_FILES.fullmatch(name)
        if is_read and codebase(project).role(path) not in _ASIDE:
            yield from project.remembered("sightings", path, partial(_of_file, project, path))


def _of_file(project: Project, path: str) -> tuple[Sighting, ...]:
    return tuple(_of_lines(path, project.text(path) or ""))


def _of_recipe(recipe: Recipe) -> Iterator[Sighting]:
    for stage in recipe.stages:
        if stage.platform and "$" not in stage.platform:
            yield Sighting("fixed-platform", stage.platform, stage.location)
        for step in stage.instructions:
            if isinstance(step, Variable) and not step.build_only and step.name in sign_of_variable():
                yield Sighting(sign_of_variable()[step.name], step.name, step.location)


def _of_command(project: Project, command: Command) -> Iterator[Sighting]:
    if any(codebase(project).role(program.path) == "analysis" for program in command.programs):
        for name in sorted(sign_of_variable().keys() & command.variables.keys()):
            yield Sighting(sign_of_variable()[name], name, command.location)
    for word, following in zip(command.words, (*command.words[1:], ""), strict=False):
        option, _, value = word.partition("=")
        if option == "--platform" and command.images and "," not in (value or following):
            yield Sighting("fixed-platform", value or following, command.location)
        elif option == "--gpus" and command.images:
            yield Sighting("gpu-offered", option, command.location)
        elif flag := _NATIVE.search(word):
            yield Sighting("native-build", flag[0], command.location)


def _of_lines(path: str, text: str) -> Iterator[Sighting]:
    for number, line in enumerate(text.splitlines(), 1):
        if flag := _NATIVE.search(line.partition("#")[0]):
            yield Sighting("native-build", flag[0], Location(path, number))
        elif asked := _ASKS_FOR_GPU.match(line) or _GPU_IMAGE.match(line):
            yield Sighting("gpu-offered", asked[1], Location(path, number))
        elif path.endswith(".Renviron") and (name := _ASSIGNED.match(line)) and name[1] in sign_of_variable():
            yield Sighting(sign_of_variable()[name[1]], name[1], Location(path, number))
