"""Which of the repository's files the analysis, or a pipeline, puts to use."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from reprolint.analysis.codebase.roles import table
from reprolint.commands.entry import local_traces, recipe_image, trace_shell_lines
from reprolint.commands.model import Trace
from reprolint.commands.paths import on_host
from reprolint.commands.runners import runner_traces
from reprolint.commands.tracer import Tracer
from reprolint.commands.workflow_steps import traced_steps
from reprolint.facts.code import Program
from reprolint.ir.listing import names_called
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.modules import included_files, local_modules
from reprolint.project.paths import folder_of, join, name_of
from reprolint.readers.environments import RECIPES
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.support.patterns import deferred

_NAMED_FOR_INSTALLING = deferred(r"(?i)[\d_-]*(install|restore)([_-]?(r|packages|pkgs|deps|dependencies|libs))*\.")
_DOES_MORE = deferred(r"(?i)download|retrieve|write|save|unzip|source|include")


def files_used_by(project: Project, program: Program) -> Iterator[str]:
    for need in program.needs:
        if need.use not in ("type-only", "unevaluated"):
            yield from local_modules(project, program, need) or ()
    yield from (path for path, _ in included_files(project, program))
    if program.shell:
        yield from (run.path for command in trace_shell_lines(project, program) for run in command.programs)


def _files_in_prose(project: Project, path: str) -> Iterator[str]:
    """What a document includes. One with no code of its own is no program, and may still bring some in."""
    if path.lower().endswith((".qmd", ".rnw")):
        from reprolint.languages.literate import includes_in

        document = Program(path, "r", includes=includes_in(project.text(path) or ""))
        yield from (file for file, _ in included_files(project, document))


def files_run_by_pipelines(project: Project, is_pipeline: Callable[[str], bool]) -> set[str]:
    """What the Makefiles, scripts, services and documents run, leaving out those that are themselves set aside."""
    included = {file for path in project.paths for file in _files_in_prose(project, path) if is_pipeline(path)}
    return included | {
        program.path
        for trace in (
            *pipeline_traces(project),
            *recipe_commands(project, is_pipeline),
            *(traced.trace for traced in traced_steps(project)),
        )
        for command in trace
        if command.programs and is_pipeline((*command.via, command.location)[0].path)
        for program in command.programs
    }


def run_by_builds(project: Project, programs: Iterable[Program]) -> set[str]:
    """The scripts that are named for installing, do install, and are run while an image is built."""
    named = (each for each in programs if each.installs and _NAMED_FOR_INSTALLING.match(name_of(each.path)))
    paths = {each.path for each in named if _only_installs(each)}
    images = filter(None, (recipe_image(project, path) for path in project.matching(RECIPES) if paths))
    return paths.intersection(each.path for image in images for command in image.build for each in command.programs)


def _only_installs(program: Program) -> bool:
    own = {*table()["environment"]["tools"], *(each.name for each in program.installs)}
    does_more = any(map(_DOES_MORE.search, names_called(program.code)))
    return not does_more and all(each.name in own for each in program.needs)


@derived
def pipeline_traces(project: Project) -> tuple[Trace, ...]:
    """What someone can start by hand."""
    return *local_traces(project), *runner_traces(project), *_dvc_stages(project)


def recipe_commands(project: Project, is_pipeline: Callable[[str], bool]) -> Iterator[Trace]:
    """What an image runs when it is given no command."""
    for path in project.matching(RECIPES):
        recipe = project.read_any(path, RECIPES) if is_pipeline(path) else None
        has_command = recipe and any(stage.command or stage.entrypoint for stage in recipe.stages)
        if has_command and (image := recipe_image(project, path)):
            tracer = Tracer(project)
            tracer.load("image", image)
            yield tracer.run("docker run image", Location(path, 1))


def _dvc_stages(project: Project) -> Iterator[Trace]:
    for path in (path for path in project.paths if name_of(path) == "dvc.yaml"):
        from reprolint.readers.yaml_tree import read_yaml

        # The data check reports a file that is broken.
        with suppress(MalformedError, UnreadableError):
            for stage in (each["do"] or each for _, each in read_yaml(project.text(path) or "")["stages"].items()):
                script = stage["cmd"].text or "\n".join(stage["cmd"].texts)
                folder = join(folder_of(path), stage["wdir"].text) or ""
                yield Tracer(project).run(script, Location(path, stage["cmd"].line or 1), cwd=on_host(folder))
