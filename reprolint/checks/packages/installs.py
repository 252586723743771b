"""What analysis code installs as it runs."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.in_context import shell_lines_in_runs
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.ecosystems import ECOSYSTEMS
from reprolint.checks.packages.foreign import supplied
from reprolint.checks.packages.includes import merged
from reprolint.checks.packages.manifests import own_names
from reprolint.commands.entry import local_traces, recipe_image, trace_shell_lines
from reprolint.commands.installs import Installation, Requested, installations
from reprolint.commands.model import Command, Trace
from reprolint.facts.code import Program, Use
from reprolint.facts.locks import Entry
from reprolint.languages.outline import use_of
from reprolint.model.git import COMMIT
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.binder import binder_file
from reprolint.project.paths import is_within, join, name_of, parents
from reprolint.readers.environments import RECIPES
from reprolint.readers.locks import CONDA_FILE, REQUIREMENTS
from reprolint.readers.locks.pep508 import requirement
from reprolint.readers.locks.snapshots import is_undated
from reprolint.tables.names import provided_by_conda

_LANGUAGE_OF = {ecosystem.id: language for language, ecosystem in ECOSYSTEMS.items()}


class Installed(Struct, frozen=True):
    name: str | None
    """None when it cannot be worked out."""
    language: str
    location: Location
    use: Use = "required"
    pin: str | None = None
    allows: tuple[str, ...] = ()
    over_lock: bool = False
    remote: bool = False
    from_snapshot: bool = False
    listed_in: str | None = None
    """The list that it is installed from."""
    by_bioconductor: bool = False
    live_mirror: str | None = None
    """The undated repository that the call names."""

    @property
    def calls_for_lock(self) -> bool:
        return self.use != "unevaluated"


def installed_by(project: Project, program: Program) -> tuple[Installed, ...]:
    known, key = _installed(project), (program.path, program.language)
    if key not in known:
        found = (*_by_calls(program), *_by_shell(project, program))
        known[key] = tuple(each for each in found if each.language in ECOSYSTEMS and not _needs_no_entry(project, each))
    return known[key]


def installed_for_snapshot(project: Project, candidate: Candidate) -> Iterator[Installed]:
    """What the scripts and recipes that make the environment install beside a snapshot."""
    for path in project.matching(RECIPES):
        if is_within(path, candidate.folder):
            yield from (each for each in _by_recipe(project, path) if each.language == candidate.language)
    if script := binder_file(project, "postBuild"):
        traced = (command for trace in local_traces(project) for command in trace)
        own = tuple(each for each in traced if (*each.via, each.location)[-1].path == script)
        yield from (each for each in _by_commands(project, own) if each.language == candidate.language)
    for program in codebase(project).setup:
        if is_within(program.path, candidate.folder):
            yield from (each for each in installed_by(project, program) if each.language == candidate.language)


def _by_recipe(project: Project, path: str) -> Iterator[Installed]:
    image = recipe_image(project, path)
    return _by_commands(project, image.build if image else ())


@derived
def named_in_recipes(project: Project) -> dict[str, Installed]:
    """The Python packages that a recipe installs by name, which shows that they are packages."""
    recipes = project.matching(RECIPES)
    installs = (
        each for path in recipes if codebase(project).role(path) != "vendored" for each in _by_recipe(project, path)
    )
    return {ECOSYSTEMS["python"].key(each.name): each for each in installs if each.name and each.language == "python"}


def _by_commands(project: Project, commands: Trace) -> Iterator[Installed]:
    for command in commands:
        for program in command.programs:
            yield from _by_calls(program)
        for installation in () if command.programs else installations(command):
            yield from _of_installation(project, installation, installation.location)


@derived
def _installed(_: Project) -> dict[tuple[str, str], tuple[Installed, ...]]:
    return {}


def _needs_no_entry(project: Project, install: Installed) -> bool:
    ecosystem, name = ECOSYSTEMS[install.language], install.name or ""
    exempt = ecosystem.tooling | own_names(project, install.language)
    return ecosystem.key(name) in exempt or ecosystem.is_part_of_runtime(name)


def _by_calls(program: Program) -> Iterator[Installed]:
    for each in program.installs:
        dated = each.source == "snapshot"
        if not dated or (each.name and "://" not in each.name):
            location = program.at(each.line)
            remote = each.source == "remote"
            pin = None if dated else each.pin
            install = Installed(each.name, program.language, location, each.use, pin, (), each.over_lock, remote, dated)
            live = each.repository if is_undated(each.repository) else None
            yield replace(install, by_bioconductor=each.repository == "Bioconductor", live_mirror=live)


def _by_shell(project: Project, program: Program) -> Iterator[Installed]:
    commands = [(each, *origin_of(program, each)) for each in commands_of(project, program)]
    for line, trace in shell_lines_in_runs(project, program):
        commands += [(each, line.place, use_of(line)) for each in trace if not each.container]
    for command, location, use in commands:
        for installation in installations(command):
            if installation.system or installation.apart or installation.exported_to:
                continue
            for each in _of_installation(project, installation, location):
                yield replace(each, use=use, over_lock=installation.upgrades and not each.listed_in)


def commands_of(project: Project, program: Program) -> Trace:
    """Those that act on the program's own environment, and not in a container."""
    return tuple(each for each in trace_shell_lines(project, program) if not each.container)


def origin_of(program: Program, command: Command) -> tuple[Location, Use]:
    """The line of the program that leads to a command, and how surely that line runs."""
    line = next((each.line for each in (*command.via, command.location) if each.path == program.path), None)
    shell = max((each for each in program.shell if each.line <= (line or 0)), key=lambda each: each.line, default=None)
    shell = shell or program.shell[0]
    return program.at(line or shell.line), shell.use


def _of_installation(project: Project, installation: Installation, location: Location) -> Iterator[Installed]:
    for requested in installation.packages:
        if installation.ecosystem == "conda":
            provided = provided_by_conda(requested.name or "")[:1] if requested.name else ()
            pin = requested.specifier.lstrip("=").partition("=")[0] if requested.exact else None
            yield from (Installed(name, _LANGUAGE_OF[ecosystem], location, pin=pin) for ecosystem, name in provided)
        elif installation.ecosystem in _LANGUAGE_OF:
            yield _of_request(requested, _LANGUAGE_OF[installation.ecosystem], location)
    if installation.tool in ("pip", "uv") and installation.paths:
        yield from _of_lists(project, installation, location)
    elif installation.tool == "conda":
        yield from _of_conda_lists(project, installation, location)


def _of_conda_lists(project: Project, installation: Installation, location: Location) -> Iterator[Installed]:
    # `create` makes another environment than the one that the code runs in.
    for file in () if "create" in installation.command.words else installation.files:
        listing = project.read(file.path, CONDA_FILE)
        for entry in listing.entries if listing and listing.closure == "requested" else ():
            for language in ("python", "r"):
                for name in supplied(entry, ECOSYSTEMS[language].id)[:1]:
                    yield Installed(name, language, location, pin=entry.pin, allows=entry.allows, listed_in=file.path)


def _of_request(requested: Requested, language: str, location: Location) -> Installed:
    if language == "python" and requested.name and (entry := requirement(requested.written, location)):
        return _of_entry(entry, location)
    remote = requested.specifier.startswith("@") and not requested.specifier[1:2].isdigit()
    commit = COMMIT.search(requested.specifier)
    pin = commit[0] if commit else requested.specifier.lstrip("=@ ") if requested.exact else None
    return Installed(requested.name, language, location, pin=pin, remote=remote or "/" in requested.written)


def _of_entry(entry: Entry, location: Location) -> Installed:
    return Installed(entry.name, "python", location, pin=entry.pin, allows=entry.allows, remote=entry.remote)


def _of_lists(project: Project, installation: Installation, location: Location) -> Iterator[Installed]:
    # The code may have changed to a folder above its own.
    places = ((join(folder, name_of(file.path)) or "" for folder in parents(file.path)) for file in installation.files)
    paths = [path for each in places if (path := next(filter(project.exists, each), None))]
    if len(paths) < len(installation.paths):
        yield Installed(None, "python", location)
    for path in paths:
        if path.endswith((".txt", ".in")) and (listing := project.read(path, REQUIREMENTS)):
            for entry in merged(project, listing)[0].entries:
                if entry.local_path is None:
                    yield replace(_of_entry(entry, location), listed_in=entry.location.path)
