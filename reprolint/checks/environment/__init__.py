"""L2: a pinned environment restores the lock, and nothing hides it."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from reprolint.checks.environment.choice import Choice, Judgement, best_judgements, choices
from reprolint.checks.environment.host import run_on_the_host
from reprolint.checks.environment.layers import runtime_layer, system_layer
from reprolint.checks.environment.pinned import judge_pinned
from reprolint.checks.environment.rebuild import loose_ends
from reprolint.checks.environment.sources import definitions
from reprolint.checks.environment.templates import template_for
from reprolint.model.results import Artifact, Finding, Result, Verdict
from reprolint.model.terms import language_name
from reprolint.project import Project
from reprolint.readers.environments import RECIPES, SERVICES
from reprolint.readers.formats import Format
from reprolint.readers.profiles import NIX, SCHEME

_BY_HAND = "Add a Dockerfile that starts from an image named by digest, copies the lock and installs it."
_ONLY_AN_IMAGE = "Add a Dockerfile that starts from an image of the program, named by digest, and copies the code."
_WITHOUT_LOCK_FILES = ("stata", "matlab", "sas")
_DEFINING: tuple[Format[Any], ...] = (*RECIPES, *SERVICES, NIX, SCHEME)


def check(project: Project) -> Iterator[Result]:
    chosen = best_judgements(project)
    loose = list(dict.fromkeys(_loose_ends(chosen)))
    counted = dict.fromkeys(result for choice in choices(project) for result in _results(project, choice, bool(chosen)))
    yield from counted
    yield from loose
    yield from run_on_the_host(project, chosen)
    yield from _others(project, {result for result in counted if isinstance(result, Finding)})
    yield system_layer(project, chosen if len(chosen) == len(choices(project)) else (), loose)
    yield from dict.fromkeys(runtime_layer(project, chosen))


def _results(project: Project, choice: Choice, others_have_one: bool) -> Iterator[Result]:
    language = choice.code.language if choice.code else None
    if not choice.judgements:
        whose = f"the {language_name(language)} code" if language and others_have_one else "the analysis"
        yield _no_environment(project, choice, whose)
        for gate in ("restores", "not-shadowed"):
            yield Verdict(gate, "unknown", f"there is no environment for {whose} to judge")
        return
    best = choice.judgements[0]
    yield from best.results
    definition = best.definition
    named = definition.name if definition.pulled else next(iter(definition.images), None)
    name = (named.resolved or named.written) if named else ""
    yield Artifact("environment", definition.kind, definition.location, name, language)


def _no_environment(project: Project, choice: Choice, whose: str) -> Finding:
    for path, problem in project.problems.items():
        if any(format.matches(path) for format in _DEFINING):
            message = f"{path} cannot serve as the environment, because it {problem.message}"
            return Finding("no-environment", message, problem.location, "Mend this file.", whose)
    message = f"no container image or recipe is defined for {whose}"
    if others := [each.label for each in definitions(project) if each.declared]:
        message += f"; {others[0]} is for something else"
    has_a_lock_file = not choice.code or choice.code.language not in _WITHOUT_LOCK_FILES
    remedy = None if choice.code and template_for(choice.code) else _BY_HAND if has_a_lock_file else _ONLY_AN_IMAGE
    return Finding("no-environment", message, None, remedy, whose)


def _loose_ends(chosen: Sequence[Judgement]) -> Iterator[Finding]:
    locks = [each.code.lock for each in chosen if each.code and each.code.lock]
    explained = {finding.location for each in chosen for finding in each.against("restores")}
    locked = frozenset(entry.name.lower() for lock in locks for entry in lock.entries)
    is_dated = any(lock.is_dated for lock in locks)
    for judgement in chosen:
        # Where packages have no lock, or a dated one, naming them with no version is no news.
        lists_packages = is_dated or (judgement.standing[1] < 2 and not locks)
        for finding in loose_ends(judgement.definition, locked):
            if finding.rule != "tool-not-pinned" or not (lists_packages or finding.location in explained):
                yield finding


def _others(project: Project, counted: set[Finding]) -> Iterator[Finding]:
    """The definitions that do not count only warn: of a moving image, and of a lock that they do not install."""
    candidates = [judgement for choice in choices(project) for judgement in (*choice.judgements, *choice.idle)]
    found = [
        result
        for each in definitions(project)
        if each.declared and not each.may_be_our_own
        for result in judge_pinned(each)
    ]
    found += [finding for judgement in candidates for finding in judgement.against("pinned")]
    found += [finding for judgement in candidates for finding in judgement.against("not-shadowed")]
    restoring = {judgement.definition.label for judgement in candidates if judgement.standing[1] == 2}
    for judgement in candidates:
        is_excused = judgement.definition.label in restoring and not judgement.definition.analysis
        found += [
            finding
            for finding in judgement.against("restores")
            if finding.rule == "lock-overridden"
            or (finding.rule == "lock-not-restored" and not is_excused and _is_alone(project))
        ]
    seen = {(finding.rule, finding.location) for finding in counted}
    for finding in found:
        if isinstance(finding, Finding) and (finding.rule, finding.location) not in seen:
            seen.add((finding.rule, finding.location))
            yield replace(finding, advisory=True)


def _is_alone(project: Project) -> bool:
    """With several locks, a second definition is usually meant for another of them."""
    return len(choices(project)) == 1
