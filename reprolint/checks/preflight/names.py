"""Whether a name that no line of the run has defined could not be defined anywhere else."""

from collections.abc import Collection
from typing import Literal

from reprolint.analysis.codebase import codebase
from reprolint.analysis.runs import study
from reprolint.analysis.steps import Step
from reprolint.analysis.stops import Stop
from reprolint.commands.model import Trace
from reprolint.interpreter.events import Undefined
from reprolint.interpreter.table import table_for
from reprolint.ir import nodes
from reprolint.ir.listing import descendants, functions_named, names_bound
from reprolint.project import Project, derived
from reprolint.project.modules import programs_at

Likelihood = Literal["no", "maybe", "likely"]


def name_is_set(project: Project, stop: Stop, step: Step, *, is_aside: bool) -> Likelihood:
    """By something that the run was not seen to do."""
    plan, event = study(project).plan, stop.event
    # Scripts that are run by hand often share one session.
    is_shared = (not plan or _saves_a_workspace(plan.trace)) and is_assigned_elsewhere(
        project, stop.subject, stop.location.path, () if plan else step.loaded
    )
    if is_shared:
        return "likely" if isinstance(event, Undefined) and _is_assigned_before(project, event, step) else "maybe"
    if not isinstance(event, Undefined):
        return "no"
    if _is_truly_undefined(project, event, is_by_hand=is_aside or not plan):
        # The language's own function of that name will do wherever the value is never used.
        return "maybe" if event.name in table_for(event.language).words("only-called") else "no"
    return "maybe" if plan and not is_aside and _is_never_loaded(project, event) else "likely"


def _is_truly_undefined(project: Project, event: Undefined, *, is_by_hand: bool) -> bool:
    homes = _assigned_in(project, event.language).get(event.name, set())
    # Scripts that are run by hand may share a session, and so may a document with whatever renders it.
    files = (each for place in (*event.via, event.place) for each in programs_at(project, place.path))
    may_share_a_session = is_by_hand or any(each.kind != "script" for each in files)
    # A package that is attached may have a function or a data set of that name.
    has_packages = event.attached or (may_share_a_session and _has_packages(project, event.language))
    is_alone = event.language == "python" or not has_packages or not event.is_sure
    return is_alone or (event.place.path in homes and not event.is_called)


def _is_assigned_before(project: Project, event: Undefined, step: Step) -> bool:
    """By an earlier script, or by one whose place is not known since the run leaves it aside."""
    places = study(project).places
    homes = _assigned_in(project, event.language).get(event.name, set()) - {event.place.path}
    if step.program and step.program.kind != "script" and not event.is_called:
        # A document is rendered in a new session, which only the other parts of a book may share.
        scripts = (each for path in homes for each in programs_at(project, path) if each.kind == "script")
        homes -= {each.path for each in scripts if event.name in names_bound(each.code)}
    return any(places.get(path, -1) < places.get(step.path, len(places)) for path in homes)


def _is_never_loaded(project: Project, event: Undefined) -> bool:
    """A script names a function that the study defines, and only in files that the run never comes to."""
    if any(each.kind != "script" for each in programs_at(project, event.place.path)):
        return False
    homes = homes_of(project, event.name, event.language)
    loaded = {path for step in study(project).run for path in step.loaded}
    programs = (each for path in homes for each in programs_at(project, path))
    return homes.isdisjoint(loaded) and any(event.name in functions_named(each.code) for each in programs)


def is_assigned_elsewhere(project: Project, name: str, path: str, followed: Collection[str] = ()) -> bool:
    """By a file whose effect is not known already. Python's scripts share no names."""
    languages = {each.language for each in programs_at(project, path)} - {"python"}
    return any(_assigned_in(project, language).get(name, set()) - {path, *followed} for language in languages)


def _saves_a_workspace(trace: Trace) -> bool:
    """R then hands its variables to the next script, in `.RData`."""
    starts = [set(each.words) for each in trace if each.name == "R" and each.programs]
    return any(words & {"BATCH", "--save"} and not words & {"--vanilla", "--no-save"} for words in starts[:-1])


def homes_of(project: Project, name: str, language: str) -> set[str]:
    """The files that set a name which scripts may share."""
    return set() if language == "python" else _assigned_in(project, language).get(name, set())


def name_like(project: Project, name: str, language: str) -> str | None:
    """One that the code sets, where it never sets this one, and that differs only in case, `_` or a final `s`."""

    def outline(each: str) -> str:
        return each.lower().replace("_", "").removesuffix("s")

    assigned, wanted = _assigned_in(project, language), outline(name)
    alike = (each for each in assigned if len(each) > 2 and outline(each) == wanted)
    return None if name in assigned else min(alike, default=None)


@derived
def _assigned_in(project: Project, language: str) -> dict[str, set[str]]:
    homes: dict[str, set[str]] = {}
    for program in codebase(project).analysis:
        for node in descendants(program.code) if program.code and program.language == language else ():
            if type(node) is nodes.Assign and type(node.target) is nodes.Name and not _only_changes(node):
                homes.setdefault(node.target.id, set()).add(program.path)
    return homes


def _only_changes(assignment: nodes.Assign) -> bool:
    """As `flights <- na.omit(flights)` does to a package's data."""
    name, used = getattr(assignment.target, "id", ""), descendants(assignment.value)
    return type(assignment.value) is nodes.Call and any(type(each) is nodes.Name and each.id == name for each in used)


@derived
def _has_packages(project: Project, language: str) -> bool:
    return any(each.needs for each in codebase(project).analysis if each.language == language)
