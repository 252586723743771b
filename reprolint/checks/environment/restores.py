"""The gate `restores`: the environment installs the lock that L1 reports."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from reprolint.checks.environment.bypasses import left_out, other_interpreters, removals
from reprolint.checks.environment.conda import other_environments, pip_lines_lost, tools_only
from reprolint.checks.environment.dated import beside_the_snapshot
from reprolint.checks.environment.definition import JOB_CONTAINER, Definition
from reprolint.checks.environment.edits import rewrites
from reprolint.checks.environment.extras import extras_left_out
from reprolint.checks.environment.launchers import other_launchers
from reprolint.checks.environment.libraries import other_libraries
from reprolint.checks.environment.out_of_reach import in_anothers_home, in_roots_home, left_behind, sources_left_out
from reprolint.checks.environment.overrides import overrides
from reprolint.checks.environment.profiles import supplies, unlocked_installs
from reprolint.checks.environment.pythons import other_stages_pythons, other_system_pythons
from reprolint.checks.environment.restoring import for_language, installs_lock, kept, with_exports
from reprolint.checks.environment.stock import is_lock_tool
from reprolint.checks.environment.unrestored import (
    not_restored,
    through_copy,
    what_it_holds,
)
from reprolint.checks.environment.unsuited import (
    copied_without,
    for_another_julia,
    for_another_platform,
    other_projects,
    without_the_language,
)
from reprolint.checks.packages.coverage import Covered
from reprolint.checks.profiles import holds_runtime
from reprolint.commands.installs import Installation
from reprolint.commands.model import Cause, Command
from reprolint.facts.locks import Lock
from reprolint.facts.pipelines import SYSTEMS
from reprolint.model.results import Finding, Verdict
from reprolint.model.terms import language_name


class Restoration(Struct, frozen=True):
    results: tuple[Finding | Verdict, ...]
    in_image: tuple[Installation, ...] = ()
    """The installations of the lock that are part of the image, which a mount could hide."""
    installs_lock: bool = False

    @property
    def holds(self) -> bool:
        return all(isinstance(result, Verdict) and result.status == "pass" for result in self.results)


def judge_restores(definition: Definition, code: Covered) -> Restoration:
    language, lock = language_name(code.language), code.lock
    if (code.nothing_to_pin or (lock and lock.tool == "ado")) and (unfit := without_the_language(definition, code)):
        return Restoration((unfit,))
    if code.nothing_to_pin:
        return Restoration((Verdict("restores", "pass", f"the {language} code needs no package"),))
    if not any(program.analysed for program in code.programs):
        return Restoration((Verdict("restores", "unknown", f"what {language} code needs cannot be worked out yet"),))
    if lock is None:
        what = "the steps' programs" if code.language in SYSTEMS else f"the {language} packages"
        message = f"there is no lock of {what} for {definition.description} to install"
        return Restoration((Finding("no-lock-to-restore", message, definition.location, subject=code.language),))
    if lock.tool in ("ado", "Pluto") and not lock.is_dated:
        reason = f"the {language} code brings its packages with it: {lock.kind}"
        brought = Verdict("restores", "pass", reason, (lock.location,))
        return Restoration((copied_without(definition, code, lock) or brought,))
    built = [through_copy(definition, each, lock) for each in for_language(kept(definition), code.language)]
    found = [*built, *for_language(with_exports(_before_the_analysis(definition)), code.language)]
    restores = [each for each in found if installs_lock(definition.project, each, lock)]
    if lock.tool == "spack" and not any("install" in each.command.words for each in found if each.tool == "spack"):
        # `spack env create` only copies the lock.
        found, restores = [each for each in found if each.tool != "spack"], []
    if definition.profile and (results := tuple(_in_shell(definition, code, lock, found, restores))):
        return Restoration(results, installs_lock=bool(restores) or supplies(definition.profile, lock))
    if built_here := _builds_profile(definition, lock):
        reason = f"{built_here.location} builds {lock.location.path}"
        return Restoration((Verdict("restores", "pass", reason, (built_here.location,)),), installs_lock=True)
    if restores:
        in_image = tuple(each for each in built if installs_lock(definition.project, each, lock))
        return Restoration(tuple(_restored(definition, found, restores, code, lock)), in_image, installs_lock=True)
    if lock.is_dated and any(program.path == lock.location.path for program in code.programs):
        reason = f"the code installs its own packages from a {lock.kind}"
        return Restoration((Verdict("restores", "pass", reason, (lock.location,)),))
    return Restoration((not_restored(definition, found, lock),))


def _in_shell(
    definition: Definition, code: Covered, lock: Lock, found: list[Installation], restores: list[Installation]
) -> Iterator[Finding | Verdict]:
    """For Nix and Guix. Nothing where the shell's commands are to be judged like those of a container."""
    assert definition.profile
    profile, label, path = definition.profile, definition.label, lock.location.path
    is_loose = any(
        entry.pin is None and entry.local_path is None and not is_lock_tool(entry.name) for entry in lock.entries
    )
    others = [each for each in found if is_loose or all(each is not restore for restore in restores)]
    # A package of another language counts too, when the shell itself installs it by name.
    others += [
        replace(each, files=(), paths=())
        for each in definition.starting
        if each.location.path.endswith(".nix") and not (each.system or for_language([each], code.language))
    ]
    if not lock.is_dated and (unlocked := list(unlocked_installs(others, lock, label))):
        yield from unlocked
    elif supplies(profile, lock) and not holds_runtime(profile, code.language):
        name = language_name(code.language)
        message = f"{label} lists {name} packages but not {name}, so the machine's own may run without them"
        yield Finding("restore-not-followed", message, profile.location, f"Add {name} to its packages.", path)
    elif supplies(profile, lock) and (hidden := _lost_in_hook(definition)):
        message = f"the hook of {label} may install packages that {path} does not fix: {hidden.reason}"
        yield Finding("restore-not-followed", message, hidden.location, "Commit what the hook runs.", path)
    elif supplies(profile, lock):
        reason = f"{label} supplies the packages itself" if lock.profile else f"{label} builds {path}"
        yield Verdict("restores", "pass", reason, (profile.location,))
    elif not restores and profile.unread and not lock.profile:
        message = f"{label} may or may not install {what_it_holds(lock)}: part of it cannot be worked out"
        yield Finding("restore-not-followed", message, profile.unread, subject=path)


def _lost_in_hook(definition: Definition) -> Cause | None:
    """Only a file that the hook names. A tool's own set-up or a downloaded installer leaves the gate standing."""
    for command in definition.session:
        in_hook = any(place.path.endswith(".nix") for place in (*command.via, command.location))
        script = command.words[1:2] if command.name in (".", "source", "sh", "bash") else command.words[:1]
        # A script that the hook first looks for is the user's own, and need not be there.
        is_optional = any(
            each.name in ("[", "[[", "test") and each.location == command.location for each in definition.session
        )
        if (
            command.unfollowed
            and in_hook
            and not (command.skippable or is_optional)
            and any(_is_script(command, w) for w in script)
        ):
            return command.unfollowed
    return None


def _is_script(command: Command, word: str) -> bool:
    return word.endswith((".sh", ".bash")) and command.file(word) is not None


def _builds_profile(definition: Definition, lock: Lock) -> Command | None:
    """The step by which an image or a container has Nix or Guix build the lock."""
    entering = (
        each
        for each in definition.commands
        if each.enters and each.enters.profile and supplies(each.enters.profile, lock)
    )
    return None if definition.profile else next(entering, None)


def _before_the_analysis(definition: Definition) -> list[Installation]:
    """What is installed after the analysis has run can neither supply nor spoil it."""
    if not definition.analysis:
        return [each for each in definition.starting if _is_put_to_use(definition, each)]
    last = definition.analysis[-1]
    count = next(index for index, command in enumerate(definition.session, 1) if command is last)
    earlier = set(map(id, definition.session[:count]))
    return [each for each in definition.starting if id(each.command) in earlier]


def _is_put_to_use(definition: Definition, installation: Installation) -> bool:
    """What a one-off container installs as its last act goes with it, unless it lands in a mounted folder."""
    if definition.declared or installation.command is not definition.session[-1]:
        return True
    library = installation.command.file(installation.folder or "")
    return definition.kind == JOB_CONTAINER or bool(library and library.private_to is None)


def _restored(
    definition: Definition, found: list[Installation], restores: list[Installation], code: Covered, lock: Lock
) -> Iterator[Finding | Verdict]:
    path = lock.location.path
    sure = [each for each in restores if not _ignored_failure(each)]
    if not sure and (cause := _ignored_failure(restores[-1])):
        message = f"the environment is made even if installing {path} fails: {cause.reason}"
        yield Finding(
            "restore-failure-ignored", message, cause.location, subject=path, related=(restores[-1].location,)
        )
    elif edit := _edit_before(definition, sure[-1], path):
        message = f"{path} is changed or removed here before it is installed"
        yield Finding("restore-not-followed", message, edit.location, "Commit the lock as it is to be installed.", path)
    elif lost := pip_lines_lost(sure[-1], found, lock):
        yield lost
    elif spoiled := [
        *overrides(definition.project, found, sure[-1], lock),
        *removals(definition, sure[-1], found, lock),
        *other_launchers(definition, sure, code),
        *other_interpreters(definition, sure, lock),
        *other_system_pythons(definition, sure, lock),
        *other_stages_pythons(definition, sure, lock),
        *other_libraries(definition, sure, code),
        *beside_the_snapshot(definition, found, code),
        *sources_left_out(definition.project, sure, lock),
        *left_behind(definition, sure, lock),
        *in_roots_home(definition, sure, lock),
        *in_anothers_home(definition, sure, lock),
        *other_environments(definition, sure, lock),
        *for_another_platform(sure, lock),
        *for_another_julia(definition, lock),
        *other_projects(definition, found, lock),
        *tools_only(definition.project, sure, lock),
        *left_out(sure, found, lock),
        *extras_left_out(definition.project, sure, code, lock),
    ]:
        yield from spoiled
    else:
        yield Verdict("restores", "pass", f"{sure[0].location} installs {path}", (sure[0].location,))


def _edit_before(definition: Definition, restore: Installation, path: str) -> Command | None:
    earlier = takewhile(lambda command: command is not restore.command, definition.commands)
    own = restore.command if restore.follows_an_edit else None
    return next((command for command in earlier if rewrites(command, path)), own)


def _ignored_failure(installation: Installation) -> Cause | None:
    """Only a fallback that is written for it. A `;` or a pipe loses the status too, but nobody means it to."""
    masked = installation.command.masked
    building = installation.command.container and installation.command.container.building
    is_own = masked and (building or masked.location == installation.command.location)
    return installation.caught or (masked if masked and is_own and "||" in masked.reason else None)
