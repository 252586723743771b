"""Stata has no lock file. What locks its code is the commands that it finds in the repository, or installs by date."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from reprolint.analysis.codebase import codebase
from reprolint.analysis.runs import study
from reprolint.checks.packages.candidate import Candidate
from reprolint.checks.packages.scope import governed_folder
from reprolint.checks.packages.uses import loaded_by
from reprolint.commands.paths import CHECKOUT
from reprolint.facts.code import Program
from reprolint.facts.locks import Entry, Lock
from reprolint.interpreter.events import ChangeDir, SearchPath
from reprolint.languages.outline import line_of
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project import Project, derived
from reprolint.project.ado import ado_files, homes_of, is_installed, stem_of
from reprolint.project.modules import included_files, programs_at
from reprolint.project.paths import folder_of, is_within, join, parents
from reprolint.project.tails import by_tail
from reprolint.tables.stata import dependencies, files_behind, package_of

COMMITTED = "committed"
"""Stands where a version would: the repository's own history fixes the file."""


class _Source(Struct, frozen=True):
    """A folder that Stata is told to search, an ado file that it runs, or an install at a fixed date or commit."""

    location: Location
    folder: str | None = None
    entry: Entry | None = None
    file: str | None = None


def stata_candidates(project: Project) -> Iterator[Candidate]:
    alike: dict[tuple[tuple[_Source, ...], frozenset[str]], list[Program]] = defaultdict(list)
    for program, (sources, files) in _reaches(project):
        alike[sources, files | _kept_aside(project, program, files)].append(program)
    for (sources, files), programs in alike.items():
        entries = _committed(project, files, programs)
        held = {entry.name for entry in entries}
        entries += [source.entry for source in sources if source.entry and source.entry.name not in held]
        if not entries:
            continue
        homes = {home for path in files for home in homes_of(path)}
        places = [source.location for source in sources if source.entry or source.file or source.folder in homes]
        version = next(filter(None, map(recorded_version, programs)), None)
        lock = Lock(
            places[0] if places else entries[0].location,
            "committed ado files" if held else "dated SSC snapshot",
            "ado",
            ("stata",),
            tuple(entries),
            "recorded",
            runtimes=(("stata", version[0]),) if version else (),
            only_for=tuple(program.path for program in programs),
        )
        title = "the committed ado files that Stata finds" if held else ""
        yield Candidate(lock, "stata", (lock.location.path,), "", name=title)


def _kept_aside(project: Project, program: Program, found: frozenset[str]) -> frozenset[str]:
    """Committed commands that no line puts on the search path. They pin nothing where the code installs its own."""
    code, stems = codebase(project), set(map(stem_of, found))
    lacking = {each.module for each in loaded_by(project, program) if each.language == "stata"} - stems
    paths = [path for name in lacking for path in ado_files(project).get(name, ()) if is_installed(project, path)]
    if not paths or any(each.installs for each in (*code.analysis, *code.setup) if each.language == "stata"):
        return frozenset()
    with_code = {folder for each in code.analysis for folder in parents(each.path)}
    scopes = {homes_of(path)[-1]: next((each for each in parents(path) if each in with_code), "") for path in paths}
    homes = [home for home, scope in scopes.items() if is_within(program.path, scope)]
    files = (path for paths in ado_files(project).values() for path in paths if is_installed(project, path))
    return frozenset(path for path in files if any(is_within(path, home) for home in homes))


def recorded_version(program: Program) -> tuple[str, Location] | None:
    """What `version 17` asks for."""
    versions = (
        (text, program.at(line)) for text, line in program.marked("version") if re.fullmatch(r"\d+(\.\d+)?", text)
    )
    return next(versions, None)


def check_search_path(project: Project) -> Iterator[Finding]:
    """Commands that are committed where Stata would not look."""
    astray: dict[str, list[tuple[str, Location]]] = defaultdict(list)
    for program, (_, files) in _reaches(project):
        found = set(map(stem_of, files))
        for loaded in loaded_by(project, program):
            if loaded.language == "stata" and loaded.module not in found:
                for path in ado_files(project).get(loaded.module, ())[:1]:
                    astray[homes_of(path)[-1]].append((loaded.module, loaded.location))
    for folder, uses in astray.items():
        names = list(dict.fromkeys(name for name, _ in uses))
        message = f"{folder}/ holds {listed(names, 3)}, but no line tells Stata to look there"
        remedy = f'Put `adopath ++ "{folder}"` at the top of the main do-file.'
        yield Finding("ado-not-on-path", message, uses[0][1], remedy, folder, "stata")


@derived
def _reaches(project: Project) -> list[tuple[Program, tuple[tuple[_Source, ...], frozenset[str]]]]:
    """Each program with the lines that apply to it, and the installed files that it would find."""
    code = codebase(project)
    programs = [each for each in (*code.analysis, *code.shelved, *code.setup) if each.language == "stata"]
    if not programs:
        return []
    installed = defaultdict(list)
    for path in (path for paths in ado_files(project).values() for path in paths if is_installed(project, path)):
        for home in homes_of(path):
            installed[home].append(path)
    sessions = _sessions(project, programs)
    scoped = [(source, _scope(project, source)) for program in programs for source in _sources(project, program)]
    reaches = []
    for program in programs:
        session = sessions[program.path]
        # A document that only shows code needs no setup of its own.
        shows = program.kind == "document" and all(need.use == "unevaluated" for need in program.needs)
        sources = tuple(
            each for each, scope in scoped if shows or each.location.path in session or is_within(program.path, scope)
        )
        # The working folder is on the search path, and may be any above the file or one that runs it.
        working = {folder for path in session for folder in parents(path)} & installed.keys()
        folders = working | {source.folder for source in sources if source.folder is not None}
        files = {path for folder in folders for path in installed.get(folder, ())}
        files |= {source.file for source in sources if source.file}
        reaches.append((program, (sources, frozenset(files))))
    return reaches


def _sessions(project: Project, programs: Sequence[Program]) -> dict[str, set[str]]:
    """For each file, those that it is joined to by `do`, `run` and `include`."""
    sessions = {program.path: {program.path} for program in programs}
    for program in programs:
        for path, _ in included_files(project, program):
            session, other = sessions[program.path], sessions.get(path, {path})
            if other is not session:
                session |= other
                sessions.update(dict.fromkeys(other, session))
    return sessions


def _scope(project: Project, source: _Source) -> str:
    """Do-files are often run by hand after a setup file, so a line also counts for the folder around it."""
    path = source.location.path
    if codebase(project).role(path) == "shelved":
        return folder_of(path)
    around = governed_folder(project, path) or ""
    folders = (
        folder
        for folder in parents(f"{around}/_".lstrip("/"))
        if is_within(source.file or source.folder or around, folder)
    )
    return next(folders)


def _sources(project: Project, program: Program) -> Iterator[_Source]:
    for install in program.installs:
        if install.pin and install.name and install.use != "unevaluated":
            place, needs = program.at(install.line), tuple(dependencies(install.name))
            yield _Source(place, entry=Entry(install.name, "ssc", place, install.pin, needs=needs))
    for path, line in included_files(project, program):
        if is_installed(project, path):
            yield _Source(program.at(line), file=path)
    moves = (each for each in study(project).events_in(program.path) if isinstance(each, (SearchPath, ChangeDir)))
    written = [
        *program.search_paths,
        *((each.path.written.removeprefix(f"{CHECKOUT}/"), line_of(each)) for each in moves),
    ]
    for text, line in dict.fromkeys(written):
        yield from (_Source(program.at(line), folder) for folder in _folders(project, text, program.path))


def _folders(project: Project, written: str, near: str) -> list[str]:
    for start in parents(near) if HOLE not in written else ():
        if (folder := join(start, written)) in project.folders:
            return [folder]
    # `c:/ado/plus` and `~/ado/personal` are a machine's own, whatever the repository holds.
    if re.match(r"(?i)([a-z]:|~)[/\\]ado\b", written):
        return []
    return [path for path in by_tail(project, written, near) if path in project.folders]


def _committed(project: Project, files: frozenset[str], programs: Sequence[Program]) -> list[Entry]:
    """One entry for each package of which every command in use is there."""
    paths = {stem_of(path): path for path in sorted(files)}
    used = [each.module for program in programs for each in loaded_by(project, program) if each.language == "stata"]
    used = list(dict.fromkeys(used))
    paths = {name: path for name, path in paths.items() if name not in used or (project.text(path) or "").strip()}
    lacking = {package_of(name) for name in used if not all(map(paths.__contains__, files_behind(name)))}
    members = defaultdict(list)
    for name, path in paths.items():
        members[package_of(name) or name].append(path)
    needs: dict[str, set[str]] = {}
    pending = [package_of(name) or name for name in used]
    while pending:
        if (package := pending.pop()) in members and package not in needs:
            needs[package] = set(_needs(project, package, members[package]))
            pending += needs[package]
    return [
        Entry(package, "ssc", Location(found[0]), COMMITTED, needs=tuple(sorted(needs.get(package, ()))))
        for package, found in members.items()
        if package not in lacking and (package in needs or package_of(stem_of(found[0])))
    ]


def _needs(project: Project, package: str, paths: list[str]) -> Iterator[str]:
    """Packages call others for options that few use, so where the table knows one, it says which calls matter."""
    if package_of(stem_of(paths[0])):
        code = "\n".join(project.text(path) or "" for path in paths if path.endswith(".ado"))
        certain = dependencies(package)
        needs = (need for path in paths for each in programs_at(project, path) for need in each.needs)
        called = {package_of(need.name) for need in needs if need.use == "required"}
        for name in dependencies(package, of_any_version=True):
            if name in called or (name in certain and not _predates(package, code)):
                yield name
        return
    for program in programs_at(project, paths[0]):
        for need in program.needs:
            name = package_of(need.name) or need.name
            if need.use == "required" and (package_of(need.name) or name in ado_files(project)):
                yield name


def _predates(package: str, code: str) -> bool:
    """reghdfe stood alone before its version 4."""
    return package == "reghdfe" and bool(re.match(r"\*! (?:reghdfe|version) [123]\.", code))
