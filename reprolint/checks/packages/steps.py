"""L1 for the steps of a workflow that run outside programs. Their scripts are judged with their language."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.codebase.steps import analysis_pipelines, analysis_steps, programs_of, tools_of
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.coverage import Judged
from reprolint.checks.packages.declared import declared_by, without_steps_own
from reprolint.checks.packages.discovery import candidates
from reprolint.checks.packages.ecosystems import ECOSYSTEMS
from reprolint.checks.packages.in_step import check_in_step
from reprolint.checks.packages.pins import check_lock
from reprolint.checks.packages.uses import loaded_by
from reprolint.commands.workflow_steps import TracedStep
from reprolint.model.location import Location
from reprolint.model.results import Finding, Verdict
from reprolint.model.terms import gates_of, language_name
from reprolint.model.wording import counted, listed
from reprolint.project import Project, derived
from reprolint.support.patterns import deferred
from reprolint.tables.programs import may_hold_program, packages_with_program

_OF_ONE_LANGUAGE = frozenset({"pypi", "cran"})
_INTERPRETERS = {"python": ("python",), "r": ("r-base", "r", "mro-base")}
_ENVIRONMENT_NAME = deferred(r"""^name: *["']?([^\s"'#]+)""", re.MULTILINE)


class Supply(Struct, frozen=True):
    """Where the programs of a step come from."""

    candidate: Candidate | None
    findings: tuple[Finding, ...]


@derived
def supplies(project: Project) -> Mapping[TracedStep, Supply]:
    found, judged = {}, dict[Candidate, tuple[Finding, ...]]()
    for traced in analysis_steps(project):
        tools, own = tools_of(traced), declared_by(project, traced, "python")
        if not tools and (own is None or programs_of(project, traced)):
            continue
        if own is None and (wrapper := _of_wrapper(traced)):
            found[traced] = Supply(None, (wrapper,))
            continue
        locks = [own] if own else [each for each in _folder_locks(project) if each.governs(traced.step.location.path)]
        judged |= {each: tuple(_faults(project, each, each is own)) for each in locks if each not in judged}
        ways = (Supply(each, (*judged[each], *_unlisted(traced, tools, each))) for each in locks)
        best = min(ways, key=lambda way: sum(bool(each.blocked_gates) for each in way.findings), default=None)
        found[traced] = best or Supply(None, (_unlocked(traced, tools),))
    return found


def _faults(project: Project, candidate: Candidate, is_own: bool) -> Iterator[Finding]:
    yield from check_lock(project, candidate)
    if candidate.faults:
        return
    if not _lists_any(candidate):
        path = candidate.path
        yield Finding("lock-empty", f"{path} lists no package", candidate.lock.location, candidate.how_to_write(), path)
    elif is_own:
        yield from check_in_step(project, candidate, ())


def _lists_any(candidate: Candidate) -> bool:
    return bool(candidate.lock.entries or candidate.lock.snapshot or candidate.lock.profile)


@derived
def _folder_locks(project: Project) -> tuple[Candidate, ...]:
    paths = frozenset(traced.step.location.path for traced in analysis_steps(project))
    return without_steps_own(
        project, [each for language in ("python", "r") for each in candidates(project, language, paths)]
    )


def _of_wrapper(traced: TracedStep) -> Finding | None:
    code = next((code for code in traced.step.code if code.kind == "wrapper"), None)
    if code is None:
        return None
    remedy = "Copy the wrapper's environment.yaml into the repository, pin it, and name it under `conda:` in the rule."
    if code.text.startswith(("master/", "main/", "latest/")):
        return Finding(
            "step-not-locked", f"the wrapper {code.text} follows a branch", code.location, remedy, "wrappers"
        )
    message = f"the packages of the wrapper {code.text} are listed outside the repository"
    return Finding("step-packages-unknown", message, code.location, remedy, "wrappers")


def _unlocked(traced: TracedStep, tools: Sequence[str]) -> Finding:
    lack = "no lock lists what its image holds" if traced.step.image else "declares no packages"
    message = f"the step {traced.step.name} runs {_named(tools)}, and {lack}"
    return Finding("step-not-locked", message, traced.step.location, subject="steps")


def _unlisted(traced: TracedStep, tools: Sequence[str], candidate: Candidate) -> Iterator[Finding]:
    lock, step = candidate.lock, traced.step
    if not _lists_any(candidate) or lock.profile:
        return
    absent = [name for name in tools if not candidate.entries(name)]
    if all(each.ecosystem in _OF_ONE_LANGUAGE for each in lock.entries):
        absent = absent if step.packages is None else []
    else:
        names = [each.name for each in lock.entries]
        absent = [tool for tool in absent if "..." not in tool and not may_hold_program(names, tool)]
        for tool in filter(packages_with_program, absent):
            package = packages_with_program(tool)[0]
            message = f"the step {step.name} runs {tool}, and {package} is not in {candidate.title}"
            yield Finding("package-not-locked", message, step.location, candidate.how_to_add(package), package)
        absent = [tool for tool in absent if not packages_with_program(tool)]
    if absent:
        message = f"the step {step.name} runs {_named(absent)}, which {candidate.title} is not seen to supply"
        yield Finding("step-packages-unknown", message, step.location, subject="steps")


def _named(tools: Sequence[str]) -> str:
    return listed([name for name in tools if "..." not in name], 3) or "a program that is named only when it runs"


def _lacks_interpreter(project: Project, traced: TracedStep) -> Iterator[Finding]:
    """The machine's own interpreter then runs the code, with the machine's own packages."""
    step = traced.step
    programs = programs_of(project, traced)
    loaded = (each for program in programs for each in loaded_by(project, program) if each.use == "required")
    # Code that needs a package is already told that the environment lacks it.
    told = {each.language for each in loaded if not ECOSYSTEMS[each.language].is_bundled(each.name)}
    for language in sorted({each.language for each in programs} & _INTERPRETERS.keys() - told):
        own = None if step.image else declared_by(project, traced, language)
        # A typed list fails anyway, and may pull the interpreter in.
        is_whole = own and own.lock.closure in ("recorded", "solved")
        if own and is_whole and not any(each.name in _INTERPRETERS[language] for each in own.lock.entries):
            name, package = language_name(language), _INTERPRETERS[language][0]
            message = f"the step {step.name} runs {name} code, and {own.title} holds no {name}"
            yield Finding("step-packages-unknown", message, step.location, own.how_to_add(package), package)


def _undefined_environment(project: Project, traced: TracedStep) -> Iterator[Finding]:
    step, name = traced.step, traced.step.existing_environment
    locks = [each for each in _folder_locks(project) if each.governs(step.location.path)] if name else []
    if name and locks and not step.image and not any(_may_define(project, each, name) for each in locks):
        message = f"the step {step.name} runs in the conda environment {name}, which no lock is seen to define"
        remedy = "Export that environment to a file, commit it, and name the file under `conda:` in the rule."
        yield Finding("step-packages-unknown", message, step.location, remedy, "steps")


def _may_define(project: Project, candidate: Candidate, name: str) -> bool:
    """A conda lock that gives no name can be installed under any."""
    if candidate.lock.tool not in ("conda", "conda-lock", "pixi"):
        return False
    given = _ENVIRONMENT_NAME.search(project.text(candidate.path) or "")
    return given is None or given[1] == name


def check_steps(project: Project, groups: Sequence[Judged]) -> Iterator[Finding]:
    """A lock's own faults are reported once, and steps with the same lack together."""
    reported = {(finding.rule, finding.location, finding.subject) for group in groups for finding in group.findings}
    alike: dict[object, list[Finding]] = defaultdict(list)
    for traced in analysis_steps(project):
        supply = supplies(project).get(traced, Supply(None, ()))
        for finding in (
            *supply.findings,
            *_lacks_interpreter(project, traced),
            *_undefined_environment(project, traced),
        ):
            if (key := (finding.rule, finding.location, finding.subject)) not in reported:
                reported.add(key)
                group = (finding.rule, finding.subject) if finding.subject in ("steps", "wrappers") else key
                alike[group].append(replace(finding, language=traced.pipeline.system))
    for first, *rest in alike.values():
        yield replace(first, repeats=(*first.repeats, *(each.location for each in rest if each.location)))
    for pipeline in analysis_pipelines(project):
        for gap in pipeline.gaps:
            remedy = "Commit those steps, or give their file a fixed path."
            yield Finding("step-packages-unknown", gap.reason, gap.location, remedy, gap.reason, pipeline.system)


def step_verdicts(project: Project) -> Iterator[Verdict]:
    for system in dict.fromkeys(pipeline.system for pipeline in analysis_pipelines(project)):
        steps = [traced for traced in analysis_steps(project) if traced.pipeline.system == system]
        own = [supply for traced in steps if (supply := supplies(project).get(traced))]
        locks: list[Location] = list(dict.fromkeys(each.candidate.lock.location for each in own if each.candidate))
        if locks:
            paths = listed(dict.fromkeys(each.path for each in locks), 2)
            reason = f"the programs of {counted(len(own), 'step')} come from {paths}"
            # Where the fault of a shared lock is reported for a language, these steps do not pass either.
            blocked = {gate for each in own for finding in each.findings for gate in finding.blocked_gates}
            yield from (
                Verdict(gate, "pass", reason, tuple(locks), system) for gate in gates_of("L1") if gate not in blocked
            )
        elif steps and not own and system == "nextflow":
            yield from (
                Verdict(gate, "pass", "its steps run no outside program", (), system) for gate in gates_of("L1")
            )
