"""What L1 puts in the report besides findings: verdicts, the packages in use, the locks and the `packages` layer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.steps import analysis_steps
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.coverage import Judged
from reprolint.checks.packages.installs import installed_by
from reprolint.checks.packages.pins import outside_entries
from reprolint.checks.packages.steps import supplies
from reprolint.checks.packages.uses import Loaded, loaded_by
from reprolint.checks.profiles import pinned_at
from reprolint.model.location import Location
from reprolint.model.results import Artifact, Finding, Layer, PackageUse, Verdict
from reprolint.model.terms import gates_of, language_name
from reprolint.model.wording import counted, listed
from reprolint.project import Project
from reprolint.project.modules import local_modules
from reprolint.tables.toolboxes import LANGUAGES as TOOLBOX_LANGUAGES
from reprolint.tables.toolboxes import supplier_of

_NO_CODE = "no analysis code was found"
_MOST_EVIDENCE = 10


def verdicts(project: Project, groups: Sequence[Judged]) -> Iterator[Verdict]:
    code = codebase(project)
    if not any(program.size for program in code.analysis) and not code.unreadable:
        yield from (Verdict(gate, "unknown", _NO_CODE) for gate in gates_of("L1"))
    with_lock = {group.language for group in groups if group.candidate}
    for group in groups:
        if candidate := group.candidate:
            yield from _of_lock(project, group, candidate)
        elif group.nothing_to_pin and group.language not in with_lock:
            reason = f"nothing to pin: the {language_name(group.language)} code uses only the standard library"
            if boxes := _toolboxes(project, group):
                reason += f", and the {listed(boxes, 4)}"
            evidence = tuple(Location(program.path) for program in group.programs[:_MOST_EVIDENCE])
            yield from (Verdict(gate, "pass", reason, evidence, group.language) for gate in gates_of("L1"))


def _toolboxes(project: Project, group: Judged) -> dict[str, list[Location]]:
    found = defaultdict(list)
    for program in group.programs if group.language in TOOLBOX_LANGUAGES else ():
        for need in program.needs:
            if (toolbox := supplier_of(need.name, group.language)) and local_modules(project, program, need) is None:
                found[toolbox].append(program.at(need.line))
    return dict(sorted(found.items()))


def _of_lock(project: Project, group: Judged, candidate: Candidate) -> Iterator[Verdict]:
    evidence = (candidate.lock.location,)
    held = _holdings(project, candidate)
    platforms = f" for {listed(candidate.lock.platforms, 4)}" if candidate.lock.platforms else ""
    files = counted(len({program.path for program in group.programs}), "file")
    reasons = {
        "locked": f"{candidate.path}: {held}{platforms}",
        "complete": f"{candidate.path}: no dependency is missing",
        "in-step": f"{candidate.path}: {held}, in step with {files}",
    }
    yield from (Verdict(gate, "pass", reason, evidence, group.language) for gate, reason in reasons.items())


def _holdings(project: Project, candidate: Candidate) -> str:
    lock = candidate.lock
    if lock.profile:
        return f"{counted(_count(project, candidate), 'package')} from {pinned_at(lock.profile)}"
    if lock.is_dated:
        dates = sorted({lock.snapshot} if lock.snapshot else {entry.pin for entry in lock.entries if entry.pin})
        return f"packages as of {listed(dates, 2)}"
    return counted(_count(project, candidate), "package")


def _count(project: Project, candidate: Candidate) -> int:
    # What Nix and Guix bring along is only partly known, so only what they list is counted.
    entries = (each for each in outside_entries(project, candidate) if not (candidate.lock.profile and each.indirect))
    return len({candidate.ecosystem.key(entry.name) for entry in entries})


def artifacts(project: Project, groups: Sequence[Judged]) -> Iterator[Artifact]:
    languages = {supply.candidate: traced.pipeline.system for traced, supply in supplies(project).items()}
    for candidate, language in (languages | {group.candidate: group.language for group in groups}).items():
        if candidate and candidate.readable:
            lock = candidate.lock
            yield Artifact(
                "lock",
                lock.kind,
                lock.location,
                lock.snapshot or "",
                language,
                dict(lock.runtimes).get(language),
                None if lock.is_dated else _count(project, candidate),
                lock.platforms,
            )


def package_uses(project: Project, groups: Sequence[Judged]) -> Iterator[PackageUse]:
    seen: dict[tuple[str, str], list[tuple[Loaded, str | None]]] = defaultdict(list)
    for group in groups:
        for toolbox, uses_of_it in _toolboxes(project, group).items():
            yield PackageUse(toolbox, group.language, "required", None, tuple(uses_of_it[:_MOST_EVIDENCE]))
        remote = {
            each.name: each.pin for program in group.programs for each in installed_by(project, program) if each.remote
        }
        for loaded in (each for program in group.programs for each in loaded_by(project, program)):
            if loaded.language != group.language:
                continue
            candidate = group.candidate
            entry = candidate.supplier(loaded) if candidate else None
            is_native = candidate and entry and entry.ecosystem == candidate.ecosystem.id
            name = candidate.ecosystem.key(entry.name) if candidate and entry and is_native else loaded.name
            dated = remote.get(name, candidate.lock.snapshot) if candidate and candidate.lock.snapshot else None
            seen[group.language, name].append((loaded, entry.pin if entry else dated))
    for (language, name), uses in seen.items():
        required = any(loaded.use == "required" for loaded, _ in uses)
        pins = dict.fromkeys(pin for _, pin in uses)
        places = sorted({loaded.location for loaded, _ in uses}, key=lambda place: place.order)
        locked = None if None in pins else next(iter(pins))
        yield PackageUse(name, language, "required" if required else "optional", locked, tuple(places[:_MOST_EVIDENCE]))


def layer(project: Project, groups: Sequence[Judged], findings: Sequence[Finding]) -> Layer:
    of_steps = [supply.candidate for supply in supplies(project).values()]
    locks = list(filter(None, dict.fromkeys([*(group.candidate for group in groups), *of_steps])))
    blocking = sorted((each for each in findings if each.blocked_gates), key=lambda each: each.entry.blocks != "fail")
    if blocking:
        first = blocking[0]
        evidence = (first.location,) if first.location else ()
        if any(_pins_some(project, lock) for lock in locks):
            return Layer("packages", "partial", first.message, evidence)
        return Layer("packages", "exposed" if first.entry.blocks == "fail" else "unknown", first.message, evidence)
    if not groups and not analysis_steps(project):
        return Layer("packages", "unknown", _NO_CODE)
    if not locks:
        return Layer("packages", "inert", "the code uses only the standard library")
    reason = "; ".join(f"{lock.path}: {_holdings(project, lock)}" for lock in locks)
    return Layer("packages", "pinned", reason, tuple(lock.lock.location for lock in locks))


def _pins_some(project: Project, candidate: Candidate) -> bool:
    return bool(candidate.lock.snapshot) or any(entry.pin for entry in outside_entries(project, candidate))
