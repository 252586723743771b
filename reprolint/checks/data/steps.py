"""What the steps of a workflow say that they read and write, and what their commands fetch."""

from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.analysis.codebase.steps import analysis_pipelines, analysis_steps
from reprolint.checks.data.commands import in_trace
from reprolint.checks.data.model import Download, Event, Read, Write
from reprolint.checks.data.names import is_url
from reprolint.model.holes import HOLE
from reprolint.project import Project


def in_steps(project: Project) -> Iterator[Event]:
    for step in (step for pipeline in analysis_pipelines(project) for step in pipeline.steps):
        yield from (Write(file.pattern, file.location) for file in step.outputs if file.pattern != HOLE)
        for file in step.inputs:
            yield Download(file.pattern, file.location) if is_url(file.pattern) else Read(file.pattern, file.location)
    for traced in analysis_steps(project):
        outputs = tuple(file.pattern for file in traced.step.outputs)
        for event in in_trace(project, traced.trace):
            if isinstance(event, Download):
                # What a step fetches is what it makes its outputs of.
                yield replace(event, targets=(*event.targets, *outputs))
            elif not isinstance(event, Read) or (traced.pipeline.system == "snakemake" and not traced.step.inputs):
                yield event
