"""Nix and Guix as locks: they supply what they list, and what that is known to need."""

from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.ecosystems import ECOSYSTEMS
from reprolint.checks.packages.includes import unread
from reprolint.checks.packages.scope import governed_folder
from reprolint.checks.profiles import holds_runtime, moving_sources, profiles
from reprolint.facts.locks import Entry, Lock
from reprolint.facts.profiles import Package, Profile
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.support.resources import library_table
from reprolint.tables.dependencies import is_known, possibly_required_by, required_by

_TABLE = "nix-guix.yaml"


def profile_candidates(project: Project, language: str) -> Iterator[Candidate]:
    for profile in profiles(project):
        folder = governed_folder(project, profile.location.path)
        # One that builds another tool's lock is an environment for that lock.
        if folder is None or profile.builds:
            continue
        entries = tuple(_entries(project, profile, language))
        if entries or (profile.unread and holds_runtime(profile, language)):
            lock = Lock(profile.location, profile.kind, profile.tool, (language,), entries, "solved", profile=profile)
            pins = profile.location.path.removesuffix(".nix") + ".lock"
            problem = project.problems.get(pins)
            faults = (unread(problem, "Restore it from git's history, or have Nix write it anew."),) if problem else ()
            yield Candidate(lock, language, profile.paths, folder, faults=faults)


def _entries(project: Project, profile: Profile, language: str) -> Iterator[Entry]:
    ecosystem, pin = ECOSYSTEMS[language], profile.sources[0].pin
    # Guix writes names in lower case.
    spelled = {need.name.lower(): need.name for each in codebase(project).analysis for need in each.needs}
    ignored = ecosystem.tooling | set(library_table(_TABLE)["no-library"].split())
    found = {
        ecosystem.key(name): (name, package)
        for package in profile.packages
        if package.certain
        for name in _names(package, ecosystem.id)
        if name.lower() not in ignored
    }
    queue = [(name, package, False) for name, package in found.values()]
    for name, package, indirect in queue:
        name = spelled.get(name.lower(), name) if ecosystem.id != "pypi" else name
        own = None if indirect else package.pin
        yield Entry(name, ecosystem.id, package.location, own or pin, indirect=indirect)
        for need in (
            () if package.defined_here and not indirect else sorted(required_by(name, None, ecosystem.id) or ())
        ):
            if ecosystem.key(need) not in found:
                found[ecosystem.key(need)] = need, package
                queue.append((need, package, True))


def _names(package: Package, ecosystem: str) -> list[str]:
    """As its own registry spells it."""
    table, name = library_table(_TABLE), package.name
    if package.ecosystem == "system":
        return str(table["programs"].get(name, {}).get(ecosystem, "")).split()
    if package.ecosystem != ecosystem:
        return []
    if ecosystem == "cran":
        return [name.removeprefix("r_").replace("_", ".").replace("-", ".")]
    if ecosystem == "pypi" and name not in table["pypi"] and not is_known(name, "pypi"):
        return [f"python-{name}" if is_known(f"python-{name}", "pypi") else name]
    return str(table["pypi"].get(name, name)).split()


def check_sources(profile: Profile) -> Iterator[Finding]:
    yield from moving_sources(profile, "package-source-not-pinned")
    for source in profile.sources:
        if source.dated:
            message = f"nixpkgs is taken from the branch {source.pin}, which only its name ties to that date"
            yield Finding("nixpkgs-dated-branch", message, source.location, subject=source.name)


def why_it_may_supply(candidate: Candidate, names: tuple[str, ...]) -> str | None:
    """For a package that it neither lists nor is known to bring along. None when it surely lacks it."""
    profile, ecosystem = candidate.lock.profile, candidate.ecosystem
    if profile is None:
        return None
    wanted = {ecosystem.key(name).lower() for name in names}
    for package in profile.packages:
        if not package.certain and wanted & {ecosystem.key(name).lower() for name in _names(package, ecosystem.id)}:
            return f"{package.location} lists it in a way that cannot be worked out"
    for entry in candidate.lock.entries:
        if wanted & {ecosystem.key(name).lower() for name in possibly_required_by(entry.name, entry.ecosystem)}:
            return f"only some versions of {entry.name} bring it along"
    spelled_out = {package.location for package in profile.packages if package.defined_here}
    strangers = [
        entry.name
        for entry in candidate.lock.entries
        if not (entry.indirect or entry.location in spelled_out or is_known(entry.name, entry.ecosystem))
        and not ecosystem.is_bundled(entry.name)
    ]
    if strangers:
        return f"what {listed(strangers, 2)} {'brings' if len(strangers) == 1 else 'bring'} along is not known"
    return f"part of the list at {profile.unread} cannot be worked out" if profile.unread else None
