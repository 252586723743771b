"""Which lock stands for which analysis code."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.inline import inline_analysis, inline_programs
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.declared import governing_locks
from reprolint.checks.packages.discovery import candidates, local_source
from reprolint.checks.packages.ecosystems import ECOSYSTEMS
from reprolint.checks.packages.elsewhere import check_elsewhere
from reprolint.checks.packages.in_step import check_in_step
from reprolint.checks.packages.installs import Installed, installed_by
from reprolint.checks.packages.pins import check_lock, outside_entries
from reprolint.checks.packages.uses import Loaded, loaded_by
from reprolint.facts.code import Program
from reprolint.facts.locks import Lock
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project, derived

_WEIGHTS = {
    "package-not-locked": 3,
    "import-unknown": 3,
    "package-may-be-absent": 3,
    "lock-broken": 4,
    "dependency-not-locked": 0,
}
"""A list that lacks what the code loads is for something else, however well it is pinned."""


class Covered(Struct, frozen=True):
    """Analysis code of one language that has the same lock. A language can have several of these."""

    language: str
    programs: tuple[Program, ...]
    lock: Lock | None
    """The lock that L1 reports for them, passing or not, with its includes merged. A dated snapshot is a lock too."""
    lock_paths: tuple[str, ...]
    """The lock and what it includes."""
    nothing_to_pin: bool
    equals: tuple["Covered", ...] = ()
    """The same code under each other lock that passes all three gates, such as a list exported from the lock."""


class Judged(Struct, frozen=True):
    """Code with the lock that is nearest to passing for it."""

    language: str
    programs: tuple[Program, ...]
    candidate: Candidate | None
    findings: tuple[Finding, ...]
    nothing_to_pin: bool
    others: tuple["Judged", ...] = ()
    """The same code under each other lock that governs it."""

    @property
    def passes(self) -> bool:
        blocked = any(finding.blocked_gates for finding in self.findings)
        return not blocked and (self.candidate is not None or self.nothing_to_pin)


@derived
def coverage(project: Project) -> tuple[Covered, ...]:
    return tuple(map(_covered, judged(project)))


def _covered(each: Judged) -> Covered:
    lock, paths = (each.candidate.lock, each.candidate.paths) if each.candidate else (None, ())
    governing_all = (other for other in each.others if len(other.programs) == len(each.programs))
    equals = tuple(_covered(other) for other in governing_all if other.passes)
    return Covered(each.language, each.programs, lock, paths, each.nothing_to_pin, equals)


@derived
def judged(project: Project) -> tuple[Judged, ...]:
    programs = codebase(project).analysis
    inline = (each for each in inline_analysis(project) if calls_for_lock(project, each.language, each))
    return tuple(judge(project, (*programs, *inline))) if any(program.size for program in programs) else ()


def judge(project: Project, programs: Sequence[Program]) -> Iterator[Judged]:
    for language, written_in_it in _by_language(project, programs).items():
        alike = defaultdict(list)
        for program in written_in_it:
            for locks in governing_locks(project, program, language, locks_of(project)[language]):
                alike[locks].append(program)
        by_lock = defaultdict(list)
        for governing, group in alike.items():
            best = _choose(project, language, group, governing)
            by_lock[best.candidate, best.candidate is None and best.nothing_to_pin].append(best)
        for parts in by_lock.values():
            yield _joined(project, parts)


def _by_language(project: Project, programs: Sequence[Program]) -> dict[str, list[Program]]:
    """A program counts for its own language, and for any other whose packages it loads or installs."""
    found = defaultdict(list)
    for program in programs:
        if program.analysed:
            for language in ECOSYSTEMS:
                if language == program.language or calls_for_lock(project, language, program):
                    found[language].append(program)
    return dict(sorted(found.items()))


@derived
def locks_of(project: Project) -> dict[str, tuple[Candidate, ...]]:
    """The locks of each language that has code."""
    code = codebase(project)
    paths: dict[str, set[str]] = defaultdict(set)
    for language, programs in _by_language(project, (*code.analysis, *code.shelved, *inline_programs(project))).items():
        paths[language].update(program.path for program in programs)
    for path in code.unreadable:
        for language in likely_languages(path):
            paths[language].add(path)
    return {language: candidates(project, language, frozenset(paths[language])) for language in paths}


def likely_languages(path: str) -> list[str]:
    """For a file that could not be read. A notebook may hold any language."""
    named = [language for language, ecosystem in ECOSYSTEMS.items() if path.lower().endswith(ecosystem.suffixes)]
    return named or list(ECOSYSTEMS)


def calls_for_lock(project: Project, language: str, program: Program) -> list[Loaded | Installed]:
    """What shows that a program needs packages of a language."""
    signs: list[Loaded | Installed] = [*loaded_by(project, program), *installed_by(project, program)]
    return [each for each in signs if each.language == language and each.calls_for_lock]


def hidden_needs(program: Program) -> list[Location]:
    """The lines that keep us from proving that a program needs no package."""
    fetched = (line for path, line in program.includes if "://" in path)
    return [program.at(line) for line in (*program.unnamed_needs, *fetched, program.unparsed_line) if line is not None]


def _choose(project: Project, language: str, programs: list[Program], governing: Sequence[Candidate]) -> Judged:
    needs_lock = any(calls_for_lock(project, language, each) or hidden_needs(each) for each in programs)
    bare = Judged(language, tuple(programs), None, (), not needs_lock)
    ranked = sorted((_under(project, bare, candidate) for candidate in governing), key=_distance)
    if not needs_lock:
        # A loose list does no harm to code that needs nothing. A lock that cannot be read may hide a need.
        pinning = [each for each in ranked if each.passes and each.candidate and _pins_any(project, each.candidate)]
        unread = [each for each in ranked if each.candidate and not each.candidate.readable]
        best = [*pinning, *(replace(each, nothing_to_pin=False) for each in unread), bare][0]
    else:
        best = [*ranked, bare][0]
    return replace(best, others=tuple(each for each in ranked if each.candidate is not best.candidate))


def _pins_any(project: Project, candidate: Candidate) -> bool:
    lock = candidate.lock
    archives = (project.exists(local_source(project, entry) or "") for entry in lock.entries)
    return bool(lock.snapshot or lock.profile or outside_entries(project, candidate) or any(archives))


@derived
def _own_findings(project: Project, candidate: Candidate) -> tuple[Finding, ...]:
    return tuple(check_lock(project, candidate))


def _under(project: Project, code: Judged, candidate: Candidate) -> Judged:
    findings = list(_own_findings(project, candidate))
    if not candidate.faults and not code.nothing_to_pin and not _pins_any(project, candidate):
        path, lock = candidate.path, candidate.lock
        lists = "only the project itself, and pins nothing that it needs" if lock.entries else "no package"
        findings.append(Finding("lock-empty", f"{path} lists {lists}", lock.location, candidate.how_to_write(), path))
    elif not candidate.faults:
        findings += check_in_step(project, candidate, code.programs)
        findings += check_elsewhere(project, candidate, code.programs)
    return replace(
        code, candidate=candidate, findings=tuple(replace(each, language=code.language) for each in findings)
    )


def _distance(each: Judged) -> tuple[object, ...]:
    """How far a lock is from passing. Among equals the nearest counts, and a tool's lock before a list."""
    assert each.candidate is not None
    lock = each.candidate.lock
    blocking = [finding for finding in each.findings if finding.blocked_gates]
    rules = [finding.rule for finding in blocking]
    # A lock that only lags behind its manifest is still the one for this code.
    manifests = {manifest.location.path for manifest in each.candidate.manifests}
    lagging = [finding.rule for finding in blocking if finding.location and finding.location.path in manifests]
    return (
        bool(rules),
        # A tool's lock that is broken was meant to count, and mending it may be all that is needed.
        each.candidate.readable or lock.tool == "pip",
        "lock-empty" in rules,
        sum(_WEIGHTS.get(rule, 1) for rule in rules) - 2 * lagging.count("package-not-locked"),
        len(rules),
        not lock.only_for,
        -len(each.candidate.folder),
        lock.is_dated,
        lock.tool == "pip",
        len(lock.location.path),
        lock.location.path,
    )


def _joined(project: Project, parts: list[Judged]) -> Judged:
    """Groups of code that came to the same lock, judged as one, so that each package is reported once."""
    if len(parts) == 1:
        return parts[0]
    programs = tuple(sorted((program for part in parts for program in part.programs), key=lambda each: each.path))
    whole = Judged(parts[0].language, programs, None, (), all(part.nothing_to_pin for part in parts))
    others = tuple(other for part in parts for other in part.others)
    candidate = parts[0].candidate
    return replace(_under(project, whole, candidate) if candidate else whole, others=others)
