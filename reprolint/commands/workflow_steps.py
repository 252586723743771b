"""Follows each step of each workflow by itself, with all that it declares switched on."""

from collections.abc import Iterator

from msgspec import Struct

from reprolint.commands import dispatch
from reprolint.commands.model import Cause, Command, Trace
from reprolint.commands.paths import CHECKOUT
from reprolint.commands.pipelines.steps import Engine
from reprolint.commands.session import Session
from reprolint.facts.pipelines import Pipeline, Step
from reprolint.model.holes import HOLE
from reprolint.project import Project, derived
from reprolint.project.pipelines import pipelines


class TracedStep(Struct, frozen=True, eq=False):
    pipeline: Pipeline
    step: Step
    trace: Trace


@derived
def traced_steps(project: Project) -> tuple[TracedStep, ...]:
    return tuple(traced for pipeline in pipelines(project) for traced in _follow(project, pipeline))


def _follow(project: Project, pipeline: Pipeline) -> Iterator[TracedStep]:
    for step in (step for step in pipeline.steps if step.code):
        session = Session(project, dispatch.execute)
        engine = Engine(session, Command((), step.location), pipeline, CHECKOUT, ("conda", "containers"))
        try:
            trace = session.ledger.settle(engine.run(step, {}))
        except RecursionError:
            trace = (Command((HOLE,), step.location, unfollowed=Cause("it is nested too deeply", step.location)),)
        yield TracedStep(pipeline, step, trace)
