"""`reprolint rerun` in a job, where it is both the regeneration and the comparison."""

from msgspec.structs import replace

from reprolint.analysis.regeneration import regeneration
from reprolint.analysis.runs import study
from reprolint.checks.environment.choice import best_judgements
from reprolint.checks.verification.comparison import Comparison, made_by, of_pairs
from reprolint.checks.verification.files import Content, Files, Maker, Place
from reprolint.commands.model import Cause, Command
from reprolint.commands.options import read_options
from reprolint.project import Project

_VALUED = (
    "--rev --command --outputs --engine --data --timeout --max-memory --keep --format --output "
    "--relative --absolute --ignore"
)


def is_rerun(command: Command) -> bool:
    return command.name == "reprolint" and command.words[1:2] == ("rerun",)


def rerun_comparison(project: Project, files: Files, command: Command) -> Comparison:
    options, made = (
        read_options(command.words[2:], _VALUED.split(), anywhere=True),
        made_by(command, "`reprolint rerun`"),
    )
    target = command.file("".join(options.operands[:1]) or ".")
    if target is None or target.path or options.has("--rev"):
        return replace(made, doubt=Cause("it re-runs something other than these very files", command.location))
    usual = project.settings
    given, outputs = options.last("--command") or usual.command, tuple(options.all("--outputs")) or usual.outputs
    if (given, outputs) != (usual.command, usual.outputs):
        project = project.under(replace(usual, command=given, outputs=outputs))
    engine = options.last("--engine") or ("local" if command.container or options.has("--no-sandbox") else "auto")
    has_image = any(each.definition.profile is None for each in best_judgements(project))
    scripts = [path for step in study(project).run for path in step.loaded]
    maker = Maker(command, next(iter(scripts), "the analysis"), command.masked, engine != "local" and has_image)
    plan = regeneration(project)
    if not (paths := plan.outputs):
        return replace(made, doubt=Cause("no committed output was seen for it to compare", command.location))
    for store in plan.filled[:1]:
        made = replace(
            made, doubt=Cause(f"the run may take its results from those stored in {store}", command.location)
        )
    if options.has("--ignore"):
        made = replace(made, doubt=Cause("it is told to overlook some differences", command.location))
    return of_pairs(
        made, [(files.at(Place(path, target.private_to)), Content(makers=(maker,), name=path)) for path in paths]
    )
