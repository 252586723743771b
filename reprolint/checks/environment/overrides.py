"""Installations that undo a lock by replacing what it pins."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from reprolint.checks.environment.restoring import as_list, with_includes
from reprolint.checks.environment.stock import is_lock_tool
from reprolint.checks.packages.foreign import supplied
from reprolint.commands.installs import Installation, Requested
from reprolint.facts.locks import Entry, Lock
from reprolint.model.holes import HOLE
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.support.patterns import deferred
from reprolint.tables.spelling import folded, release_of

_UPPER_BOUND = deferred(r"(<=?|~=|(?<![>!])=|@)\s*(\d{1,4})([\d.]*)")
_RELOCKING_TOOLS = ("spack", "uv", "poetry", "pdm", "pipenv", "pixi", "rv")


def overrides(project: Project, found: list[Installation], restore: Installation, lock: Lock) -> Iterator[Finding]:
    """`found` is in the order of execution and holds `restore`."""
    path, after = lock.location.path, False
    for installation in found:
        after = after or installation is restore
        # A tool that keeps the lock rewrites it when it adds or upgrades, so it does harm before the restore too.
        relocks = installation.tool == lock.tool and lock.tool in _RELOCKING_TOOLS
        relocks = relocks or installation.tool == lock.writer == "conda-lock"
        counts = after or installation.is_passing or (relocks and "pip" not in installation.command.words)
        if not counts or (after and installation.folder and restore.folder not in (None, installation.folder)):
            continue
        if installation.resolves or _is_too_old(installation, found):
            command = " ".join(installation.command.words[:2]) if not installation.command.programs else ""
            message = f"every package is updated here, whatever {path} says"
            remedy = command and f"Take out `{command}`, and install the lock as it stands."
            yield Finding(
                "lock-overridden", message, installation.location, remedy or None, path, related=(restore.location,)
            )
        elif _upgrades_unseen(installation) and not _is_constrained(installation, lock):
            message = f"this line upgrades packages that are named only when it runs, and may include those of {path}"
            yield Finding("restore-not-followed", message, installation.location, "Take this step out.", path)
        elif names := list(_replaced(project, installation, lock)):
            message = f"{listed(names, 3)} from {path} may be replaced here by another version"
            yield Finding(
                "lock-overridden", message, installation.location, subject=names[0], related=(restore.location,)
            )


def _is_too_old(installation: Installation, found: Iterable[Installation]) -> bool:
    """By the version of the tool that a line installs, or that its own installer is given in a variable."""
    tool, major = installation.tool, installation.resolves_before
    if not major:
        return False
    asked = [each.specifier for other in found for each in other.packages if each.name == tool]
    given = installation.command.variables.get(f"{tool.upper()}_VERSION", "")
    version = asked[-1] if asked else f"=={given}"
    bounds = _UPPER_BOUND.findall(version or "")
    return any(int(first) - (sign == "<" and not rest.strip(".0")) < major for sign, first, rest in bounds)


def _upgrades_unseen(installation: Installation) -> bool:
    has_outside_list = len(installation.paths) > len(installation.files)
    is_unnamed = any(each.written == HOLE for each in installation.packages)
    return installation.upgrades and (has_outside_list or is_unnamed)


def _is_constrained(installation: Installation, lock: Lock) -> bool:
    return any(file.path == lock.location.path for file in installation.constraints)


def _replaced(project: Project, installation: Installation, lock: Lock) -> Iterator[str]:
    if _is_constrained(installation, lock):
        return
    requests = [*installation.packages, *_listed_in(project, installation)]
    locked: dict[str, list[Entry]] = defaultdict(list)
    for entry in lock.entries if requests else ():
        for name in supplied(entry, installation.ecosystem) or supplied(entry, "pypi"):
            locked[folded(name)].append(entry)
    # A lock can hold several versions of a package, for different platforms.
    differing = (
        entries[0].name
        for request in requests
        if (entries := locked.get(folded(request.name or "")))
        and all(_differs(request, entry, installation.upgrades) for entry in entries)
    )
    yield from (name for name in dict.fromkeys(differing) if not is_lock_tool(name))


def _listed_in(project: Project, installation: Installation) -> Iterator[Requested]:
    for path in with_includes(project, installation.files, installation.ecosystem):
        listing = as_list(project, path, installation.ecosystem)
        for entry in listing.entries if listing else ():
            if not entry.optional and listing and listing.closure != "solved":
                yield Requested(entry.name, entry.name, entry.constraint, bool(entry.pin))


def _differs(request: Requested, entry: Entry, upgrades: bool) -> bool:
    specifier = request.specifier
    if not specifier:
        return upgrades
    if entry.pin and entry.pin in specifier and specifier.startswith("@"):
        return False
    if request.exact and release_of(specifier.lstrip("=@ ")) is not None:
        return release_of(specifier.lstrip("=@ ")) != release_of(entry.version or entry.pin or "")
    return specifier.startswith("@") or upgrades or not _allows(specifier, entry.version)


def _allows(specifier: str, version: str | None) -> bool:
    from packaging.specifiers import SpecifierSet

    try:
        return version is None or SpecifierSet(specifier).contains(version, prereleases=True)
    except ValueError:
        # conda's `=1.26` means any 1.26.
        return (version or "").startswith(specifier.strip("=.*"))
