"""What the analysis code reads, writes and unpacks."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from reprolint.checks.codebase import codebase
from reprolint.checks.data.callers import callers
from reprolint.checks.data.compared import compared_hashes
from reprolint.checks.data.guessed import guessed_reads
from reprolint.checks.data.loaders import downloads_in, sourced_addresses
from reprolint.checks.data.model import Download, Event, Read, Unpacking, Write
from reprolint.checks.data.names import is_url, is_vague, pattern, suffix_of, tail
from reprolint.facts.code import Call, Constant, Joined, Name, Program
from reprolint.facts.texts import UNRESOLVED
from reprolint.project import Project
from reprolint.project.accesses import Access, accesses, calls_of, listed_calls
from reprolint.project.paths import join, name_of, parents
from reprolint.project.values import texts
from reprolint.support.resources import library_table


def in_code(project: Project) -> Iterator[Event]:
    for program in codebase(project).analysis:
        if program.analysed:
            yield from in_program(project, program)


def in_program(project: Project, program: Program) -> Iterator[Event]:
    loaded = list(downloads_in(project, program))
    for call, event in loaded:
        if isinstance(event, Download | Read):
            scope = next(scope for scope, other in calls_of(project, program)[call.function] if other is call)
            event = replace(event, site=(program, scope, call))
        yield event
    yield from compared_hashes(project, program)
    yield from sourced_addresses(program)
    # A call that the table of downloads knows says all that there is to say of its arguments.
    known = {id(call) for call, _ in loaded}
    found = [access for access in _accesses(project, program) if id(access.call) not in known]
    if not found:
        return
    folders = _working_folders(project, program)
    tested = {tail(text) for text in _arguments(project, program, "tests")}
    copies = {id(access.call) for access in found if access.kind == "write"}
    for access in found:
        call, location, site = access.call, access.location, (program, access.definition, access.call)
        at_top = access.definition is None and not call.conditional
        for path in access.paths:
            if access.kind == "write":
                yield Write(path, location, at_top)
            elif is_url(path):
                yield Download(path, location, site=site)
            else:
                optional = (
                    call.caught
                    or (call.conditional and tail(path) in tested)
                    # Files of any kind are copied, so a copy says that it is of data only by its name.
                    or (id(call) in copies and is_vague(name_of(tail(path))))
                    or _is_unused_default(project, program, access, path)
                )
                path = (
                    _with_kind(project, program, access) if path.endswith(UNRESOLVED) and is_vague(tail(path)) else path
                )
                yield Read(path, location, folders, optional, at_top, call.conditional, site)
    yield from _unpackings(project, program, found)


def _accesses(project: Project, program: Program) -> tuple[Access, ...]:
    return (*accesses(project, program, callers(project)), *guessed_reads(project, program))


def _is_unused_default(project: Project, program: Program, access: Access, path: str) -> bool:
    defaults = (default for _, default in access.definition.parameters) if access.definition else ()
    given = (str(default.value).rstrip("/") for default in defaults if isinstance(default, Constant) and default.value)
    is_default = any(f"{path}/".startswith(f"{text}/") for text in given)
    return is_default and callers(project).never_called(program, access.definition)


def _with_kind(project: Project, program: Program, access: Access) -> str:
    """A path of which nothing is known, with the suffix that its reader implies."""
    function = re.split(r"::|^pandas\.|^pyreadstat\.", access.call.function)[-1]
    suffix = library_table("files.yaml")["implies"].get(function)
    return (
        f"{UNRESOLVED}.{suffix}"
        if suffix and not callers(project).never_called(program, access.definition)
        else UNRESOLVED
    )


@cache
def _functions(language: str, kind: str) -> dict[str, list[str]]:
    return {name: [name] for name in library_table("files.yaml")[kind].get(language, "").split()}


def _arguments(project: Project, program: Program, kind: str) -> Iterator[str]:
    for definition, call, name in listed_calls(project, program, _functions(program.language, kind)):
        owner = call.receiver or Name(call.function.rpartition(".")[0])
        value = owner if name.startswith(".") else call.argument(0, "dir", "path", "root.dir")
        yield from texts(project, program, value, definition, call.line) if value else ()


def _working_folders(project: Project, program: Program) -> tuple[str, ...]:
    above = tuple(parents(program.path))
    moved = (join(folder, path) for path in _arguments(project, program, "moves") for folder in above)
    return tuple(dict.fromkeys((*(folder for folder in moved if folder and folder in project.folders), *above)))


def _unpackings(project: Project, program: Program, found: list[Access]) -> Iterator[Unpacking]:
    for definition, call, _ in listed_calls(project, program, _functions(program.language, "unpacks")):
        own = [access for access in found if access.call is call]
        folders = [path for access in own if access.kind == "write" for path in access.paths] or ["."]
        archives = [path for access in own if access.kind == "read" for path in access.paths]
        if not archives:
            # A method of an archive that was opened earlier.
            opened = (each for each in found if each.definition is definition and each.call.line <= call.line)
            last = [each for each in opened if each.kind == "read" and re.search("zip|tar", each.call.function)][-1:]
            archives = [path for access in last for path in access.paths] or [UNRESOLVED]
        yield from (Unpacking(archive, folder, program.at(call.line)) for archive in archives for folder in folders)


def likely_writes(project: Project) -> Iterator[Write]:
    """Paths given to functions that no table knows, whose name or keyword says that they save."""
    code = codebase(project)
    for program in (*code.analysis, *code.setup):
        reads = {id(each.call) for each in _accesses(project, program) if each.kind == "read"}
        for function, calls in calls_of(project, program).items():
            is_saving = _fits("saving-function", function)
            for definition, call in calls:
                # A reader takes `file =` too.
                if not is_saving and (not call.keywords or id(call) in reads):
                    continue
                values = [value for key, value in call.keywords if is_saving or _fits("saving-keyword", key)]
                for value in (*values, *call.arguments) if is_saving else values:
                    if isinstance(value, Constant | Joined | Name | Call):
                        paths = texts(project, program, value, definition, call.line, callers(project))
                        yield from (Write(path, program.at(call.line)) for path in paths if _is_path(path))


@cache
def _fits(key: str, name: str) -> bool:
    return bool(pattern(key).search(name))


def _is_path(text: str) -> bool:
    return ("/" in text or bool(suffix_of(text))) and "\n" not in text and ": " not in text
