"""The locks that the steps of a workflow declare for themselves."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.steps import analysis_pipelines, analysis_steps, steps_running
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.includes import merged, unread
from reprolint.commands.workflow_steps import TracedStep
from reprolint.facts.code import Program
from reprolint.facts.locks import Lock, Manifest
from reprolint.facts.pipelines import Packages
from reprolint.model.results import Finding
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of
from reprolint.project.pipelines import installed_file
from reprolint.readers.formats import Format
from reprolint.readers.locks.matchspec import specification

_DECLARED: Format[Lock] = Format("readers.locks.conda:read_declared")
_CONDA_LANGUAGES = ("python", "r")


def governing_locks(
    project: Project, program: Program, language: str, locks: Sequence[Candidate]
) -> Iterator[tuple[Candidate, ...]]:
    """For each way in which a program is run, the locks of which one must pass."""
    of_folder = tuple(each for each in locks if each.governs(program.path))
    if not of_folder and not codebase(project).is_own_code(program.path):
        # A Makefile at the top often works in a folder that has a lock of its own.
        of_folder = tuple(each for each in locks if not each.lock.only_for)
    is_engines = any(program.path in pipeline.files for pipeline in analysis_pipelines(project))
    ways: list[tuple[Candidate, ...]] = []
    for traced in steps_running(project, program):
        if traced and language in _CONDA_LANGUAGES and (own := declared_by(project, traced, language)):
            ways.append((own,))
        else:
            ways.append(without_steps_own(project, of_folder) if traced or is_engines else of_folder)
    return iter(dict.fromkeys(ways))


def without_steps_own(project: Project, locks: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """One step's environment is not there for another step."""
    return tuple(each for each in locks if each.path not in declared_paths(project))


@derived
def declared_paths(project: Project) -> frozenset[str]:
    """A file at the workflow's top may also be the environment that the engine itself runs in."""
    return frozenset(
        path
        for traced in analysis_steps(project)
        if (packages := traced.step.packages) and folder_of(packages.path or "") not in ("", traced.pipeline.folder)
        for path in (packages.path, installed_file(project, traced.pipeline.system, packages))
        if path
    )


@derived
def _known(_: Project) -> dict[object, Candidate]:
    return {}


def declared_by(project: Project, traced: TracedStep, language: str) -> Candidate | None:
    if (packages := traced.step.packages) is None:
        return None
    key, known = (packages.path or packages, language), _known(project)
    if key not in known:
        known[key] = _candidate(project, traced.pipeline.system, packages, language)
    return known[key]


def _candidate(project: Project, system: str, packages: Packages, language: str) -> Candidate:
    place, path = packages.location, installed_file(project, system, packages)
    lock = Lock(place, "list of conda packages", "conda", (language,), closure="requested", writer=system)
    blank = Candidate(lock, language, (path or place.path,), folder_of(place.path))
    if path is None and packages.specifications:
        entries = tuple(filter(None, (specification(text, place) for text in packages.specifications)))
        return replace(blank, lock=replace(lock, entries=entries))
    if path is None:
        fault = Finding(
            "step-packages-unknown", "which environment this step asks for is only known when it runs", place
        )
    elif found := _read(project, path, blank):
        asked = project.read(packages.path, _DECLARED) if packages.path and packages.path != path else None
        # A list of pins holds none of what pip is to add.
        wanted = tuple(each for each in asked.entries if each.ecosystem == "conda") if asked else ()
        manifest = Manifest(asked.location, language, entries=wanted) if asked else None
        writer = system if system == "snakemake" or found.lock.closure == "requested" else found.lock.writer
        return replace(found, lock=replace(found.lock, writer=writer), manifests=(manifest,) if manifest else ())
    elif problem := project.problems.get(path):
        fault = unread(problem, "Mend this line.")
    else:
        state = "lists no conda packages" if project.exists(path) else "is not in the repository"
        remedy = "Commit the environment file, or correct the path."
        fault = Finding("step-not-locked", f"the step's environment, {path}, {state}", place, remedy, path)
    return replace(blank, faults=(fault,), readable=False)


def _read(project: Project, path: str, blank: Candidate) -> Candidate | None:
    """A step can name a file of any name, and one that holds nothing for its language."""
    if (lock := project.read(path, _DECLARED)) is None:
        return None
    lock, whole = merged(project, lock)
    return replace(blank, lock=lock, paths=tuple(whole.paths), faults=tuple(whole.faults))
