"""Code that no lock speaks for: it has none, is shelved, cannot be read, or is in a language that we cannot analyse."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.inline import inline_asides
from reprolint.checks.packages.coverage import (
    Judged,
    calls_for_lock,
    hidden_needs,
    judge,
    judged,
    likely_languages,
    locks_of,
)
from reprolint.checks.packages.ecosystems import ECOSYSTEMS, FIND_COMMAND, TOOLS, sentence, unknown_command
from reprolint.checks.packages.manifests import all_manifests
from reprolint.checks.packages.scope import governed_folder
from reprolint.checks.packages.uses import Loaded
from reprolint.checks.profiles import holds_runtime, profiles
from reprolint.facts.code import Program
from reprolint.facts.locks import Manifest
from reprolint.facts.pipelines import SYSTEMS
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.terms import language_name
from reprolint.model.wording import counted, listed
from reprolint.project import Project
from reprolint.project.paths import folder_of, is_within
from reprolint.readers.locks import SCRIPT_HEADER


def check_unlocked(project: Project, groups: Sequence[Judged]) -> Iterator[Finding]:
    for group in groups:
        if group.candidate is not None or group.nothing_to_pin:
            continue
        language = language_name(group.language)
        names, places = _needs(project, group)
        if not places:
            first, *rest = (place for program in group.programs for place in hidden_needs(program))
            message = f"the {language} code has no lock, and what it loads here cannot be worked out"
            yield Finding("needs-unknown", message, first, None, group.language, group.language, repeats=tuple(rest))
            continue
        if group.language in FIND_COMMAND and (doubts := _unknown_commands(project, group)):
            yield from doubts
            continue
        elsewhere = bool(locks_of(project)[group.language])
        lack = f"no lock governs {places[0].path}, which" if elsewhere else f"the {language} code has no lock and"
        message = f"{lack} uses {listed(_needs(project, group, elsewhere)[0], 3) if names else 'packages'}"
        remedy = _first_lock(project, group.language, places[0].path)
        yield Finding("lock-missing", message, places[0], remedy, group.language, group.language, repeats=places[1:])


def _unknown_commands(project: Project, group: Judged) -> list[Finding]:
    """When no need is sure to be a package, our list of official commands may be what is lacking."""
    installed = {each.name for program in codebase(project).setup for each in program.installs}
    language, found = group.language, dict[str, Finding]()
    for sign in (each for program in group.programs for each in calls_for_lock(project, language, program)):
        if not isinstance(sign, Loaded) or sign.providers or (name := sign.name) in installed:
            return []
        message, remedy = unknown_command(name, language), FIND_COMMAND[language].format(name=name)
        found.setdefault(name, Finding("needs-unknown", message, sign.location, remedy, name, language))
    return list(found.values())


def _needs(project: Project, group: Judged, first_file_only: bool = False) -> tuple[list[str], tuple[Location, ...]]:
    """The packages that the code needs, the most used first, and the first such line of each file."""
    by_file = [signs for program in group.programs if (signs := calls_for_lock(project, group.language, program))]
    if locks_of(project)[group.language]:
        # One file then stands for all, and the uppermost shows best where a lock is missing.
        by_file.sort(key=lambda signs: signs[0].location.path.count("/"))
    counts = Counter(sign.name for signs in by_file[: 1 if first_file_only else None] for sign in signs if sign.name)
    places = tuple(min((sign.location for sign in signs), key=lambda place: place.order) for signs in by_file)
    return [name for name, _ in counts.most_common()], places


def _first_lock(project: Project, language: str, code_path: str) -> str:
    if SCRIPT_HEADER.matches(code_path) and (header := project.read(code_path, SCRIPT_HEADER)) and header.entries:
        return sentence(TOOLS["uv script"].write + ", and commit {script}.lock", script=code_path)
    for profile in profiles(project):
        folder = governed_folder(project, profile.location.path)
        if folder is not None and is_within(code_path, folder) and holds_runtime(profile, language):
            return sentence(TOOLS[profile.tool].write, lock=profile.location.path)
    manifests = all_manifests(project, language)
    above = (
        each for path, each in manifests.items() if _is_for(each, language) and is_within(code_path, folder_of(path))
    )
    manifest = max(above, key=lambda each: len(folder_of(each.location.path)), default=None)
    tool = TOOLS[manifest.tool if manifest and manifest.tool else ECOSYSTEMS[language].tool]
    advice = f"{tool.start or tool.write}, and commit {{lock}}"
    others = [each.path for each in locks_of(project)[language] if not (each.lock.is_dated or each.lock.only_for)]
    if others:
        advice += "; or move {other} to a folder that holds this file, since a lock covers only its own folder"
    elif tool is TOOLS["pip"]:
        advice += ". If that environment is gone, `reprolint fix` reconstructs a lock"
    return sentence(
        advice, other=next(iter(others), ""), lock=tool.lock_name, source=manifest.location.path if manifest else ""
    )


def _is_for(manifest: Manifest, language: str) -> bool:
    """pixi.toml and spack.yaml can be for any language."""
    return bool(manifest.tool and manifest.entries) and manifest.language == language


def check_unreadable(project: Project) -> Iterator[Finding]:
    """An unreadable file adds `incomplete-scan` anyway. With no lock above it, it also leaves the gates unknown."""
    for path in codebase(project).unreadable:
        languages = likely_languages(path)
        locks = (lock for language in languages for lock in locks_of(project)[language])
        in_force = {group.candidate for group in judged(project)}
        if not any(lock.governs(path) and lock in in_force for lock in locks):
            message = f"{path} cannot be read and has no lock, so it may need packages that are not pinned"
            language = languages[0] if len(languages) == 1 else None
            yield Finding("needs-unknown", message, Location(path), subject=path, language=language)


def check_unanalysed(project: Project) -> Iterator[Finding]:
    code = codebase(project)
    by_language: dict[str, list[Program]] = defaultdict(list)
    lines: Counter[str] = Counter()
    for program in (each for each in code.analysis if each.language not in SYSTEMS):
        lines[program.language] += program.size
        if program.size and (not program.analysed or program.language not in ECOSYSTEMS):
            by_language[program.language].append(program)
    for language, programs in by_language.items():
        first, *rest = (Location(program.path) for program in programs)
        amount = f"{counted(lines[language], 'line')} in {counted(len(programs), 'file')}"
        name = language_name(language)
        if lines[language] >= max(lines.values()):
            message = f"most of the code is {name} ({amount}), whose packages cannot be checked yet"
            yield Finding("main-language-not-analysed", message, first, None, language, language, repeats=tuple(rest))
        else:
            message = f"the packages of the {name} code ({amount}) cannot be checked yet"
            yield Finding("language-not-analysed", message, first, None, language, language, repeats=tuple(rest))


def check_side_code(project: Project) -> Iterator[Finding]:
    """What shelved code and code inside shell scripts lack, beyond what is reported for the analysis already."""
    yield from _lacks(project, codebase(project).shelved, "shelved-code-not-locked", "shelved")
    yield from _lacks(project, inline_asides(project), "inline-code-not-locked", "inline")


def _lacks(project: Project, programs: Sequence[Program], rule: str, kind: str) -> Iterator[Finding]:
    reported = {(each.rule, each.language, each.subject) for group in judged(project) for each in group.findings}
    unlocked = {group.language for group in judged(project) if not group.candidate and not group.nothing_to_pin}
    for group in judge(project, programs):
        language = group.language
        if group.candidate is None and language not in unlocked:
            names, places = _needs(project, group)
            if places:
                message = f"{kind} {language_name(language)} code has no lock and uses {listed(names, 3) or 'packages'}"
                yield Finding(rule, message, places[0], None, language, language, repeats=places[1:])
        for finding in group.findings:
            if finding.blocked_gates and (finding.rule, finding.language, finding.subject) not in reported:
                yield replace(finding, rule=rule, message=f"for {kind} code, {finding.message}", remedy=None)
