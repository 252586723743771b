"""Finds the locks that could govern the code of a language."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.ecosystems import tool_that_writes
from reprolint.checks.packages.includes import merged, unread
from reprolint.checks.packages.manifests import manifests_in
from reprolint.checks.packages.profiles import profile_candidates
from reprolint.checks.packages.scope import governed_folder
from reprolint.checks.packages.snapshots import snapshots
from reprolint.checks.packages.stata import stata_candidates
from reprolint.facts.locks import Entry, Lock, Manifest
from reprolint.model.location import Location
from reprolint.project import Problem, Project
from reprolint.project.modules import included_files
from reprolint.project.paths import folder_of, is_within, join, name_of, parents
from reprolint.readers.locks import LOCKS_OF, REQUIREMENTS


def candidates(project: Project, language: str, code_paths: frozenset[str]) -> tuple[Candidate, ...]:
    """Only files that stand above some of the code are read."""
    if language == "stata":
        return tuple(stata_candidates(project))
    if language not in LOCKS_OF:
        return ()
    above_code = {folder for path in code_paths for folder in parents(path)}
    formats = LOCKS_OF[language]
    found: list[Candidate] = []
    parts: set[str] = set()
    for path in project.matching(formats):
        folder = governed_folder(project, path)
        activating = _activating(project, path) if language == "julia" else frozenset()
        if folder is None or (folder not in above_code and not activating):
            continue
        if candidate := candidate_at(project, path, language, folder):
            held = _own_packages(project, candidate, code_paths) if language == "julia" else ()
            found.append(replace(candidate, also_for=candidate.also_for.union(activating, held)))
            parts.update(candidate.parts)
    return (
        *(each for each in found if each.path not in parts),
        *snapshots(project, language),
        *profile_candidates(project, language),
    )


def _own_packages(project: Project, candidate: Candidate, code_paths: frozenset[str]) -> list[str]:
    """The source of the packages that a manifest takes by their paths. It holds what they depend on."""
    homes = (local_source(project, entry) for entry in candidate.lock.entries)
    folders = [join(home, name) or "" for home in homes if home is not None for name in ("src", "ext")]
    return [path for path in code_paths if any(is_within(path, folder) for folder in folders)]


def _activating(project: Project, path: str) -> frozenset[str]:
    """The Julia files that activate the folder of a manifest, and those that they include."""
    programs = (each for each in codebase(project).analysis if each.search_paths and path.endswith(".toml"))
    return frozenset(
        file
        for program in programs
        if any(join(start, to) == folder_of(path) for to, _ in program.search_paths for start in parents(program.path))
        for file in (program.path, *(included for included, _ in included_files(project, program)))
    )


def candidate_at(project: Project, path: str, language: str, folder: str) -> Candidate | None:
    """One file as a lock for a folder. None if it is no lock, or holds nothing for the language."""
    # A file of this name may be something else, whose own reader has found it broken.
    noted = project.problems.pop(path, None)
    lock = project.read_all(LOCKS_OF.get(language, ()), [path]).get(path)
    problem = project.problems.pop(path, None)
    if problem and not problem.malformed and _may_be_anything(path):
        problem = None
    if kept := noted or problem:
        project.problems[path] = kept
    if lock is None or language not in lock.languages:
        return _unreadable(problem, language, folder) if problem else None
    lock, whole = merged(project, lock)
    manifests = tuple(_manifests(project, language, lock, folder))
    parts = {part for part, constrains in whole.paths.items() if constrains}
    parts.update(each.location.path for each in manifests if each.location.path != path)
    faults = tuple(whole.faults)
    return Candidate(
        lock, language, tuple(whole.paths), folder, manifests=manifests, faults=faults, parts=frozenset(parts)
    )


def _may_be_anything(path: str) -> bool:
    """Whether only its contents could have shown that it is a lock."""
    if path.lower().endswith((".yml", ".yaml")):
        return not name_of(path).lower().startswith(("environment.", "conda-lock."))
    return path.lower().endswith((".txt", ".conda", "environment", ".jl")) and not REQUIREMENTS.matches(path)


def _unreadable(problem: Problem, language: str, folder: str) -> Candidate:
    path = problem.location.path
    lock = Lock(Location(path), "lockfile", tool_that_writes(path, language), (language,))
    if path.endswith(".py.lock"):
        lock = replace(lock, writer="uv script", only_for=(path.removesuffix(".lock"),))
    candidate = Candidate(lock, language, (path,), folder, readable=False)
    fault = unread(problem, f"Mend this line, or write the file anew. {candidate.how_to_write()}")
    return replace(candidate, faults=(fault,))


def _manifests(project: Project, language: str, lock: Lock, governed: str) -> Iterator[Manifest]:
    """The one that the lock is made from, and those of the repository's own projects that it installs."""
    path = lock.location.path
    nearby = (
        manifest
        for folder in dict.fromkeys((folder_of(path), governed))
        for manifest in manifests_in(project, language, folder, lock)
        if (manifest.entries or manifest.members) and manifest.location.path != path
    )
    # conda-lock records its sources, and solves them all together.
    found = list(islice(nearby, None if lock.writer == "conda-lock" else 1))
    members = [join(folder_of(each.location.path), member) for each in found for member in each.members]
    for folder in (*members, *(local_source(project, entry) for entry in lock.entries)):
        found += () if folder is None else manifests_in(project, language, folder, lock)
    yield from {manifest.location.path: manifest for manifest in found}.values()


def local_source(project: Project, entry: Entry) -> str | None:
    """The repository's folder or archive that an entry installs."""
    if entry.local_path is None:
        return None
    # Most tools start from the lock's folder. pip starts from where it is run, which may be any folder above.
    for start in parents(entry.location.path):
        path = join(start, entry.local_path)
        if path is not None and (path in project.folders or project.exists(path)):
            return path
    return None
