"""The gate `in-step`: the lock holds what the code loads and installs, and what its manifest asks for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.in_context import still_unnamed
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.clones import clone_behind
from reprolint.checks.packages.ecosystems import FIND_COMMAND, NOT_INSTALLABLE, unknown_command
from reprolint.checks.packages.installs import Installed, installed_by, installed_for_snapshot, named_in_recipes
from reprolint.checks.packages.manifests import all_manifests, own_names
from reprolint.checks.packages.mirrors import OWN_MIRROR, without_the_mirror
from reprolint.checks.packages.profiles import why_it_may_supply
from reprolint.checks.packages.uses import Loaded, loaded_by
from reprolint.checks.packages.versions import difference, satisfies
from reprolint.facts.code import Program
from reprolint.facts.locks import Entry
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project
from reprolint.readers.locks.matchspec import selects
from reprolint.tables.dependencies import is_from_bioconductor, required_by_extras

_WHY_OPTIONAL = {
    "guarded": "the code can go on without it",
    "conditional": "it is loaded only under a condition",
    "type-only": "it serves only type annotations",
    "unevaluated": "the code that loads it is switched off",
    "render": "it serves only to render a document",
}
_SET_IT_FIRST = "Write the dated mirror into R's `Rprofile.site` before anything is installed."
_UNNAMED = "unnamed packages"
_SOLVERS = ("uv", "poetry", "pdm", "Pkg")
_WORST_FIRST = (
    "import-from-clone",
    "package-not-locked",
    "install-overrides-lock",
    "lock-out-of-date",
    "import-unknown",
    "package-may-be-absent",
    "optional-package-not-locked",
)


class _Gap(Struct, frozen=True):
    rule: str
    name: str
    message: str
    location: Location
    remedy: str | None
    related: tuple[Location, ...] = ()


def check_in_step(project: Project, candidate: Candidate, programs: Sequence[Program]) -> Iterator[Finding]:
    """One finding for each package, under the worst rule that applies to it."""
    by_package = defaultdict(list)
    for gap in (*_code_gaps(project, candidate, programs), *_manifest_gaps(project, candidate)):
        by_package[candidate.ecosystem.key(gap.name)].append(gap)
    for gaps in by_package.values():
        first = min(gaps, key=lambda gap: _WORST_FIRST.index(gap.rule))
        places = dict.fromkeys(
            gap.location for gap in gaps if gap.rule == first.rule and gap.location != first.location
        )
        finding = Finding(
            first.rule,
            first.message,
            first.location,
            first.remedy,
            first.name,
            related=first.related,
            repeats=tuple(places),
        )
        yield replace(finding, is_minor=first.name == _UNNAMED)


def _code_gaps(project: Project, candidate: Candidate, programs: Sequence[Program]) -> Iterator[_Gap]:
    language = candidate.language
    loaded = [
        (program, each) for program in programs for each in loaded_by(project, program) if each.language == language
    ]
    installs = [each for program in programs for each in installed_by(project, program) if each.language == language]
    if candidate.lock.snapshot:
        used = {each.name.lower() for _, each in loaded}
        made = (*installed_for_snapshot(project, candidate), *without_the_mirror(project, candidate.lock))
        installs += [each for each in made if (each.name or "").lower() in used]
        yield from filter(None, (_beside_snapshot(candidate, each) for each in installs))
        yield from _not_on_cran(project, candidate, [each for _, each in loaded], installs)
        return
    yield from filter(None, (_load_gap(project, candidate, program, each) for program, each in loaded))
    if any(entry.environments for entry in candidate.lock.entries):
        yield from (gap for program in programs for gap in _split_gaps(project, candidate, program))
    yield from filter(None, (_install_gap(candidate, each) for each in installs))
    unnamed = (each.at(line) for each in programs if each.language == language for line in still_unnamed(project, each))
    message = f"this line loads a package whose name is worked out as it runs, so it may not be in {candidate.title}"
    remedy = "Write the package's name here."
    if language == "stata":
        message = "this line runs a command that a macro names, which may come from a package that is not committed"
        remedy = "Write the command's name here, or see that its package is in the repository."
    for location in unnamed:
        yield _Gap("optional-package-not-locked", _UNNAMED, message, location, remedy)


def _load_gap(project: Project, candidate: Candidate, program: Program, loaded: Loaded) -> _Gap | None:
    library, _, first = loaded.since.partition(" ")
    is_too_old = library and not any(
        satisfies(each.version, (f">={first}",), "pypi") for each in candidate.entries(library)
    )
    if candidate.supplier(loaded) or is_too_old:
        return None
    name, location = loaded.name, loaded.location
    clone = clone_behind(project, program, loaded)
    if clone and clone.pinned:
        return None
    is_plain = name.lower().startswith(candidate.ecosystem.key(loaded.top).lower()) or not loaded.providers
    how = "used" if loaded.language == "stata" else "imported"
    absent = f"{name if is_plain else f'{name} ({how} as {loaded.top})'} is not in {candidate.title}"
    remedy = NOT_INSTALLABLE.get(name) or candidate.how_to_add(name)
    if loaded.is_engine and loaded.use == "required":
        absent += ", and this call needs it"
        # renv records only what the code names.
        remedy = f"Add `library({name})` to the code. {remedy}" if candidate.lock.tool == "renv" else remedy
    if loaded.use != "required":
        return _Gap("optional-package-not-locked", name, f"{absent}; {_WHY_OPTIONAL[loaded.use]}", location, remedy)
    if candidate.ecosystem.is_bundled(name):
        return _Gap("optional-package-not-locked", name, f"{absent}; it usually comes with R", location, remedy)
    if clone:
        message = f"{loaded.top} is imported from a clone of {clone.folder} that is not at a fixed commit"
        return _Gap("import-from-clone", loaded.top, message, location, None, (clone.location,))
    if not loaded.providers and loaded.language == "python":
        install = named_in_recipes(project).get(candidate.ecosystem.key(name))
        if install:
            return _Gap("package-not-locked", name, absent, location, remedy, (install.location,))
    if not loaded.providers:
        message = f"nothing in {candidate.title} or the repository is known to supply {name}"
        if loaded.language == "stata":
            return _Gap(
                "import-unknown",
                name,
                unknown_command(name, "stata"),
                location,
                FIND_COMMAND["stata"].format(name=name),
            )
        return _Gap("import-unknown", name, message, location, None)
    if why := why_it_may_supply(candidate, loaded.providers):
        return _Gap("package-may-be-absent", name, f"{absent}, and {why}", location, remedy)
    return _Gap("package-not-locked", name, absent, location, remedy)


def _split_gaps(project: Project, candidate: Candidate, program: Program) -> Iterator[_Gap]:
    """A program runs in one of the lock's environments, which must hold all that it loads."""
    possible: set[str] = set()
    for loaded in loaded_by(project, program):
        entry = candidate.supplier(loaded) if loaded.language == candidate.language else None
        if entry is None or loaded.use != "required" or candidate.ecosystem.is_bundled(loaded.name):
            continue
        alike = (entry, *(each for name in (*loaded.providers, entry.name) for each in candidate.entries(name)))
        holding = {name for each in alike for name in each.environments}
        if possible and holding and possible.isdisjoint(holding):
            message = f"no environment of {candidate.title} holds both {loaded.name} and the rest that this file loads"
            yield _Gap("package-not-locked", loaded.name, message, loaded.location, candidate.how_to_add(loaded.name))
        else:
            possible = possible & holding or possible or holding


def _install_gap(candidate: Candidate, install: Installed) -> _Gap | None:
    name, location = install.name, install.location
    if install.listed_in in candidate.paths or (install.from_snapshot and candidate.lock.is_dated):
        return None
    runs = install.use in ("required", "guarded")
    if name is None:
        if install.over_lock and runs:
            message = f"this line updates packages past the versions in {candidate.title}"
            return _Gap("install-overrides-lock", "all packages", message, location, None)
        message = f"this line may install packages that are not in {candidate.title}"
        return _Gap("optional-package-not-locked", _UNNAMED, message, location, candidate.how_to_write())
    entries = candidate.entries(name)
    if not entries:
        harmless = install.use == "unevaluated" or (candidate.ecosystem.is_bundled(name) and install.use != "required")
        message = f"{name} is installed here but is not in {candidate.title}"
        rule = "optional-package-not-locked" if harmless else "package-not-locked"
        return _Gap(rule, name, message, location, candidate.how_to_add(name))
    if install.use == "required" and not any(_leaves_in_place(install, entry) for entry in entries):
        message = f"this line installs {name} over the version in {candidate.title}"
        return _Gap("install-overrides-lock", name, message, location, None, (entries[0].location,))
    return None


def _leaves_in_place(install: Installed, entry: Entry) -> bool:
    if install.pin:
        exact = (f"=={install.pin}",)
        same_version = (
            entry.version is not None and not install.remote and satisfies(entry.version, exact, entry.ecosystem)
        )
        return entry.pin is None or install.pin == entry.pin or same_version
    return not install.over_lock and not install.remote and satisfies(entry.version, install.allows, entry.ecosystem)


def _beside_snapshot(candidate: Candidate, install: Installed) -> _Gap | None:
    if install.pin or install.use == "unevaluated":
        return None
    name = install.name or "a package"
    if install.live_mirror and install.use == "required":
        message = f"{name} is installed from {install.live_mirror}, and not from {candidate.title}"
        remedy = _SET_IT_FIRST if install.live_mirror == OWN_MIRROR else "Leave out `repos`, or name the snapshot."
        return _Gap("package-not-locked", name, message, install.location, remedy)
    if not (install.remote or install.by_bioconductor):
        return None
    if not install.remote:
        # Bioconductor's installer also installs from CRAN, and the name does not tell which it will be.
        message = f"{name} is installed through Bioconductor, which {candidate.title} may not cover"
        return _Gap("import-unknown", name, message, install.location, "Record its version with `renv::snapshot()`.")
    message = f"{name} is installed from outside {candidate.title}, with no full commit id"
    return _Gap("package-not-locked", name, message, install.location, candidate.how_to_add(name))


def _not_on_cran(
    project: Project, candidate: Candidate, loaded: Sequence[Loaded], installs: Sequence[Installed]
) -> Iterator[_Gap]:
    """What a CRAN snapshot cannot supply, where no line of code says how it is installed."""
    installed = {each.name for each in installs if each.pin or each.remote}
    required = {each.name: each for each in reversed(loaded) if each.use == "required" and each.name not in installed}
    manifests = (each for path, each in all_manifests(project, "r").items() if candidate.governs(path))
    remotes = {entry.name: entry for manifest in manifests for entry in manifest.entries if entry.remote}
    remedy = "Record its version with `renv::snapshot()`."
    for name, each in required.items():
        if name in remotes and not remotes[name].pin:
            message = f"{name} comes from outside {candidate.title}, with no full commit id"
            yield _Gap("package-not-locked", name, message, remotes[name].location, remedy)
        elif name not in remotes and is_from_bioconductor(name):
            message = f"{name} comes from Bioconductor, which {candidate.title} may not cover"
            yield _Gap("import-unknown", name, message, each.location, remedy)


def _manifest_gaps(project: Project, candidate: Candidate) -> Iterator[_Gap]:
    ecosystem = candidate.ecosystem
    exempt = ecosystem.tooling | own_names(project, candidate.language)
    for wanted in (entry for manifest in candidate.manifests for entry in manifest.entries):
        name, location = wanted.name, wanted.location
        if ecosystem.key(name) in exempt or ecosystem.is_part_of_runtime(name):
            continue
        entries = candidate.matching(wanted)
        # Only the tools that solve a manifest record the folders in it.
        if wanted.local_path is not None and not (entries and candidate.lock.tool in _SOLVERS):
            continue
        if not entries:
            rule, message = "package-not-locked", f"{location.path} asks for {name}, which is not in {candidate.title}"
        elif None not in (differences := [difference(each, wanted) for each in entries]) and (unlike := differences[0]):
            rule = "lock-out-of-date"
            message = f"{location.path} asks for {name} {unlike[0]}, but {candidate.title} has {unlike[1]}"
        elif lacking := _lacking_for_extras(candidate, wanted):
            asked, name = wanted.with_extras, lacking[0]
            rule = "package-not-locked"
            message = f"{location.path} asks for {asked}, which needs {name}, and that is not in {candidate.title}"
        else:
            continue
        is_selected = wanted.only_on and any(selects(wanted.only_on, each) for each in candidate.lock.platforms)
        if (wanted.optional and not is_selected) or (ecosystem.is_bundled(name) and not entries):
            rule = "optional-package-not-locked"
        remedy = candidate.how_to_add(name) if wanted.ecosystem == "cran" else candidate.how_to_write(name)
        yield _Gap(rule, name, message, location, remedy, tuple(entry.location for entry in entries))


def _lacking_for_extras(candidate: Candidate, wanted: Entry) -> list[str]:
    """Conda's packages are divided otherwise than PyPI's, so only a lock of Python's own tools can tell."""
    is_comparable = wanted.extras and candidate.lock.tool not in ("conda", "pixi", "spack")
    needs = required_by_extras(wanted.name, wanted.extras) if is_comparable else ()
    return sorted(need for need in needs if not candidate.entries(need))
