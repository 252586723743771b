"""Divides the analysis by the environment that must hold it. A workflow's step that names an image is held by that."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.codebase.steps import analysis_pipelines, analysis_steps, identity, programs_of, steps_running
from reprolint.checks.environment.definition import Definition
from reprolint.checks.packages.coverage import Covered, calls_for_lock, coverage
from reprolint.checks.packages.declared import declared_by
from reprolint.checks.packages.steps import supplies
from reprolint.commands.workflow_steps import TracedStep
from reprolint.facts.code import Program
from reprolint.facts.environments import ImageName
from reprolint.model.location import Location
from reprolint.project import Project, derived


class Body(Struct, frozen=True):
    code: Covered | None
    """None in a repository with no analysis code."""
    image: ImageName | None = None
    """The one that its steps name."""
    barred: frozenset[Location] = frozenset()
    """The images of steps that it is no part of."""

    def is_held_by(self, definition: Definition) -> bool:
        place = definition.container.location if definition.container else None
        if self.image is None:
            return place not in self.barred
        # Several profiles can name the same image.
        is_same = self.image.resolved and definition.name and definition.name.resolved == self.image.resolved
        is_for_steps = place not in self.barred and any(command.products for command in definition.session)
        return place == self.image.location or bool(is_same and is_for_steps)


def bodies(project: Project) -> list[Body]:
    covered = [code for code in coverage(project) if any(program.analysed for program in code.programs)]
    covered = covered or list(coverage(project))
    steps = analysis_steps(project)
    images = frozenset(traced.step.image.location for traced in steps if traced.step.image)
    defaults = {pipeline.image.location for pipeline in analysis_pipelines(project) if pipeline.image}
    own = {path for pipeline in analysis_pipelines(project) for path in pipeline.files}
    found: dict[object, Body] = {}
    for index, code in enumerate(covered):
        loose = tuple(program for program in code.programs if not steps or _runs_outside_images(project, program))
        if loose:
            # Code that no step is seen to run may still be meant for the image of the whole workflow.
            in_steps = any(each.path in own or any(steps_running(project, each)) for each in loose)
            found[index] = Body(replace(code, programs=loose), None, images if in_steps else images - defaults)
    lone = {_key(body) for body in found.values()}
    for traced in steps:
        for code in _code_of(project, traced, covered):
            if _key(body := Body(code, traced.step.image, images)) not in lone:
                found.setdefault(_key(body), body)
    return list(found.values()) or [Body(code) for code in covered] or [Body(None)]


def _key(body: Body) -> object:
    code = body.code
    return body.image, code and (code.lock.location if code.lock else (code.language, code.nothing_to_pin))


def _runs_outside_images(project: Project, program: Program) -> bool:
    if program.language == "python" and program.path in _only_orchestrating(project):
        return bool(calls_for_lock(project, "python", program))
    return any(traced is None or traced.step.image is None for traced in steps_running(project, program))


@derived
def _only_orchestrating(project: Project) -> frozenset[str]:
    """The Snakefiles that have no `run` block."""
    snakemake = [pipeline for pipeline in analysis_pipelines(project) if pipeline.system == "snakemake"]
    working = {
        code.location.path for each in snakemake for step in each.steps for code in step.code if code.kind == "python"
    }
    return frozenset(path for pipeline in snakemake for path in pipeline.files) - working


def _code_of(project: Project, traced: TracedStep, covered: list[Covered]) -> Iterator[Covered]:
    programs, path = {identity(each) for each in programs_of(project, traced)}, traced.step.location.path
    supply, system = supplies(project).get(traced), traced.pipeline.system
    for code in covered if traced.step.image else ():
        own = declared_by(project, traced, code.language) if code.language in ("python", "r") else None
        is_another = own and code.lock and own.lock.location != code.lock.location
        if not is_another and (run := tuple(each for each in code.programs if identity(each) in programs)):
            yield replace(code, programs=run)
    if supply and (candidate := supply.candidate):
        yield Covered(candidate.language, (Program(path, system),), candidate.lock, candidate.paths, False)
    elif supply or (traced.step.image and not programs):
        is_seen = not (supply and all(finding.entry.blocks == "unknown" for finding in supply.findings))
        yield Covered(system, (Program(path, system, analysed=is_seen),), None, (), supply is None)
