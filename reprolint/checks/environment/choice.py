"""Judges every definition, and chooses the one that counts for each body of analysis code."""

from functools import cached_property

from msgspec import Struct

from reprolint.checks.environment.bodies import bodies
from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.nearness import near
from reprolint.checks.environment.pinned import judge_pinned
from reprolint.checks.environment.purpose import could_count
from reprolint.checks.environment.restores import judge_restores
from reprolint.checks.environment.restoring import is_after_the_restore
from reprolint.checks.environment.shadowed import judge_shadowed
from reprolint.checks.environment.sources import definitions, starts_of
from reprolint.checks.packages.coverage import Covered
from reprolint.commands.model import Command, Container
from reprolint.facts.images import is_pinned, parse_reference
from reprolint.model.results import Finding, Verdict
from reprolint.model.terms import gates_of
from reprolint.model.wording import did_you_mean
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, join
from reprolint.support.errors import UsageError

_MOST_PAIRS = 400
"""Of code and definition. Past it, code is held only against the definitions that are near it."""


class Judgement(Struct, frozen=True, dict=True):
    definition: Definition
    code: Covered | None
    """None in a repository with no analysis code."""
    results: tuple[Finding | Verdict, ...]

    def against(self, gate: str) -> list[Finding]:
        return [result for result in self.results if isinstance(result, Finding) and gate in result.blocked_gates]

    @cached_property
    def standing(self) -> tuple[int, ...]:
        """For each gate of L2: 2 when it passes, 1 when it is unknown and 0 when it fails."""
        return tuple(map(self._mark, gates_of("L2")))

    def _mark(self, gate: str) -> int:
        waived = "image-contents-unknown" if self.definition.project.settings.environment else None
        blocks = {finding.entry.blocks for finding in self.against(gate) if finding.rule != waived}
        doubted = any(
            isinstance(each, Verdict) and each.gate == gate and each.status == "unknown" for each in self.results
        )
        return 0 if "fail" in blocks else 1 if blocks or doubted else 2

    @property
    def rank(self) -> tuple[int, ...]:
        """Short of a pass, the definition that is most evidently meant for the analysis is the one to report."""
        definition, (pinned, restores, shadowed) = self.definition, self.standing
        is_meant = restores == 2 or bool(definition.analysis)
        is_own = definition.recipe is not None or definition.profile is not None
        depth = definition.location.path.count("/")
        return (
            *(min(self.standing) == 2, is_meant, not definition.editor, restores == 2, pinned + shadowed),
            *(is_own, -depth, restores, -len(definition.label), not definition.session),
        )


class Choice(Struct, frozen=True):
    code: Covered | None
    judgements: tuple[Judgement, ...]
    """The definitions that could count for this code, the best first."""
    idle: tuple[Judgement, ...] = ()
    """Those that do not, since the code is seen to run elsewhere."""


def best_judgements(project: Project) -> list[Judgement]:
    """The definition that counts for each body of code that has one."""
    return [choice.judgements[0] for choice in choices(project) if choice.judgements]


@derived
def choices(project: Project) -> tuple[Choice, ...]:
    named = _named_by_setting(project)
    found = []
    every = bodies(project)
    is_crowded = len(every) * len(definitions(project)) > _MOST_PAIRS
    for body in every:
        code = body.code
        rivals = near(project, code) if is_crowded and code and not body.image else definitions(project)
        holding = filter(body.is_held_by, rivals)
        counting = named or [each for each in holding if body.image or could_count(each, code)]
        judged = sorted((_judge(each, code) for each in counting), key=lambda each: each.rank, reverse=True)
        idle = _idle_among(counting, code)
        in_use = tuple(each for each in judged if each.definition not in idle)
        found.append(Choice(code, in_use, tuple(each for each in judged if each.definition in idle)))
    return tuple(found)


def _idle_among(rivals: list[Definition], code: Covered | None) -> set[Definition]:
    """Where the code is run in an image, neither another use of its recipe nor another job's image stands in for it."""
    running = [each for each in rivals if code and each.runs(code.language) and not each.editor]
    # A build on another base is often a trial of newer versions.
    own = (each for each in running if not each.pulled and all(is_pinned(image.resolved) for image in each.images))
    used = {each.recipe.path for each in own if each.recipe}

    def is_idle(each: Definition) -> bool:
        if each.recipe:
            return each.recipe.path in used
        is_followed = not any(command.unfollowed for command in each.session)
        return bool(running) and each.pulled and is_followed and not (each.declared or each.analysis)

    return set(filter(is_idle, rivals)).difference(running)


def is_the_environment(project: Project, command: Command) -> bool:
    """Whether the command runs in the definition that counts, or in one that passes the gates as well as that."""
    if command.container is None and command.shell is None:
        return False
    languages = {program.language for program in command.programs}
    relevant = [choice for choice in choices(project) if choice.code and choice.code.language in languages]
    return any(
        _is_in(command, judgement) and _is_as_good(judgement, choice.judgements[0])
        for choice in relevant or choices(project)
        for judgement in (*choice.judgements, *choice.idle)
    )


def _is_in(command: Command, judgement: Judgement) -> bool:
    definition = judgement.definition
    if command.shell or definition.profile:
        return definition.profile is not None and any(command is step for step in definition.session)
    if command.container and command.container.building:
        return not definition.pulled and is_after_the_restore(command.container, definition, judgement.code)
    if command.container and command.container not in _defining_containers(definition.project):
        # A step that is switched off defines nothing, and is reported for being off.
        recipe = command.container.image.recipe
        return bool(recipe and definition.recipe and recipe.path == definition.recipe.path)
    return command.container is definition.container


@derived
def _defining_containers(project: Project) -> frozenset[Container | None]:
    return frozenset(each.container for each in definitions(project))


def _is_as_good(judgement: Judgement, best: Judgement) -> bool:
    ours, theirs = judgement.definition, best.definition
    is_same = ours.label == theirs.label or (ours.recipe and theirs.recipe and ours.recipe.path == theirs.recipe.path)
    is_equal = all(mark >= other for mark, other in zip(judgement.standing, best.standing, strict=True))
    return is_equal and bool(is_same or judgement.standing[1] == 2)


def _judge(definition: Definition, code: Covered | None) -> Judgement:
    results = list(judge_pinned(definition))
    if code is None:
        results += [Verdict(gate, "unknown", "there is no analysis code") for gate in ("restores", "not-shadowed")]
        return Judgement(definition, None, tuple(results))
    # Where several locks pass L1 alike, installing any of them will do.
    restorations = [judge_restores(definition, each) for each in (code, *code.equals)]
    restoration = max(restorations, key=lambda each: (each.holds, each.installs_lock))
    results += [*restoration.results, *judge_shadowed(definition, restoration.in_image, starts_of(definition))]
    return Judgement(definition, code, tuple(results))


def _named_by_setting(project: Project) -> list[Definition]:
    setting = project.settings.environment
    if not setting:
        return []
    path, everything = join("", setting), definitions(project)
    named = [each for each in everything if path in each.paths or _is_called(each, setting)]
    named = named or [each for each in everything if any(folder_of(own) == path for own in each.paths)]
    if named or path in project.problems:
        return named
    names = {name for each in everything for name in (*each.paths, each.label)}
    hint = did_you_mean(setting, names) or "."
    raise UsageError(
        f'The setting "environment" names "{setting}", which is no environment definition or image here{hint}'
    )


def _is_called(definition: Definition, setting: str) -> bool:
    """A name with no tag or digest stands for any, and a digest makes the tag irrelevant."""
    wanted = parse_reference(setting)
    images = (definition.name,) if definition.name else definition.images
    for found in (parse_reference(image.resolved) for image in images):
        if wanted and found and wanted.repository == found.repository:
            return wanted.digest == found.digest if wanted.digest else wanted.tag in (None, found.tag)
    return False


def defining_files(project: Project, command: Command) -> list[str]:
    """The recipe or the Nix or Guix files of what a command runs in, and the locks that an environment installs."""
    recipe = command.container.image.recipe if command.container else None
    profile = command.shell.profile if command.shell else None
    if not (recipe or profile):
        return []
    locks = (each.code.lock.location.path for each in choices(project) if each.code and each.code.lock)
    return [*([recipe.path] if recipe else ()), *(profile.paths if profile else ()), *locks]
