"""L0, and what is known of the audit's own inputs: whether they are committed, and whether they could be read."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.submodules import imported_from, is_material
from reprolint.model.git import short_remote
from reprolint.model.location import Location
from reprolint.model.results import Finding, Result, Verdict
from reprolint.model.wording import counted
from reprolint.project import Problem, Project
from reprolint.project.archives import is_named_as_data
from reprolint.project.code_files import SHELL, is_code_name
from reprolint.project.limits import limits_reached
from reprolint.readers.formats import Format
from reprolint.support.errors import REPORT_FAULT

_ASIDE = frozenset({"docs", "test", "ci", "web", "output"})
_SETTINGS = (".dockerignore", ".Renviron", "poetry.toml")
"""Files that are read as plain text, and can change what an image holds."""
_SHELL_SCRIPT: Format[bool] = Format("readers.text:names_reprolint", tuple(f"*{suffix}" for suffix in SHELL))
"""Any reader would do, since junk is found before it is called."""


def check_versioned(project: Project) -> Iterator[Result]:
    origin, locator = project.snapshot.origin, project.evidence.locator
    if origin.versioned:
        yield Verdict("versioned", "pass", f"git, {short_remote(origin.remote) if origin.remote else 'no remote'}")
        if not origin.remote and not locator:
            yield Finding("no-remote", "the repository has no remote, so a reader cannot be told where it is")
    elif locator:
        yield Verdict("versioned", "pass", f"deposited at {locator}")
    elif origin.kind in ("folder", "archive"):
        yield Finding("not-versioned", f"this {origin.kind} is not under git, and no deposit is named")
    else:
        yield Finding("not-versioned", "the git repository has no commit yet", remedy="Commit the files.")


def uncommitted(project: Project) -> tuple[str, ...]:
    """The files by which the audited ones differ from the commit. An untracked file counts if the audit rests on it."""
    origin = project.snapshot.origin
    changed = (
        _outermost(project, path)
        for path, entry in project.snapshot.entries.items()
        if (entry.state in ("modified", "staged") and not entry.archive)
        or (entry.state == "untracked" and _is_input(project, path))
    )
    return tuple(sorted({*changed, *origin.deleted}))


def _outermost(project: Project, path: str) -> str:
    archive = project.snapshot.entries[path].archive
    return _outermost(project, archive) if archive else path


def _is_input(project: Project, path: str) -> bool:
    return path in project.consulted or codebase(project).is_own_code(path) or path.endswith(_SETTINGS)


def check_uncommitted(project: Project) -> Iterator[Result]:
    origin = project.snapshot.origin
    if origin.kind == "work tree" and origin.versioned and (paths := uncommitted(project)):
        first, *others = (Location(path) for path in paths)
        message = f"the work tree differs from the last commit in {counted(len(paths), 'file')}"
        yield Finding("dirty-tree", message, first, repeats=tuple(others))


def _could_matter(project: Project, path: str, malformed: bool = False) -> bool:
    """A CI definition bears on L3, unless it is so broken that the forge would not run it."""
    role = codebase(project).role(path)
    if role == "ci":
        return not malformed and not codebase(project).is_own_code(path)
    return role not in {*_ASIDE, "shelved", "vendored"}


def _unopened_archives(project: Project) -> Iterator[Result]:
    audited = set(project.paths) if project.snapshot.origin.unopened else ()
    for path, reason in project.snapshot.origin.unopened:
        if path not in audited or codebase(project).role(path) == "vendored":
            continue
        place, message = Location(path), f"the file {reason}"
        remedy = "If it holds code, add the code unpacked or as a zip file."
        if is_named_as_data(path) or not _could_matter(project, f"{path}/"):
            yield Finding("file-skipped", message, place, remedy, subject=path)
        else:
            yield Finding("file-unreadable", message, place, remedy, subject=path)
            yield Verdict("in-step", "unknown", f"{path} may hold code, and was not opened", (place,))


def check_unread(project: Project) -> Iterator[Result]:
    code = codebase(project)
    for path in project.matching([_SHELL_SCRIPT]):
        facts = project.peek(path, _SHELL_SCRIPT) if code.role(path) == "analysis" else None
        if isinstance(facts, Problem) and facts.malformed:
            project.problems[path] = facts
    for path, problem in sorted(project.problems.items()):
        rule = "file-unreadable" if _could_matter(project, path, problem.malformed) else "file-skipped"
        remedy = REPORT_FAULT if problem.is_our_fault else None
        yield Finding(rule, f"the file {problem.message}", problem.location, remedy, subject=path)
        if path in code.unreadable or (is_code_name(path) and code.role(path) == "analysis"):
            yield Verdict("in-step", "unknown", f"{path} {problem.message}", (problem.location,))
    for clause, place in limits_reached(project).items():
        if _could_matter(project, place.path):
            yield Finding("audit-cut-short", f"{clause}, which is the limit", place, subject=clause)
    for program in code.analysis:
        if program.unparsed_line is not None:
            message = "a syntax error here may hide the code that follows"
            yield Finding("file-unreadable", message, program.at(program.unparsed_line), "Mend the syntax.")
    for name in project.snapshot.origin.left_out:
        message = f'"{name}" cannot be listed or lies outside the target, and is left out'
        yield Finding("file-unreadable", message, remedy="Make it readable, and keep it inside the folder.")
        if (name.endswith("/") or is_code_name(name)) and _could_matter(project, name):
            yield Verdict("in-step", "unknown", message)
    yield from _unopened_archives(project)
    yield from _submodules(project)


def _submodules(project: Project) -> Iterator[Result]:
    code = codebase(project)
    listed = re.findall(r"(?m)^\s*path *= *(.*\S)", project.text(".gitmodules") or "")
    # A forge's zip keeps the list of submodules and drops them. In git, such a line is only left over.
    dropped = [path for path in listed if path not in project.folders and not project.snapshot.origin.versioned]
    held = [path for path, entry in project.snapshot.entries.items() if entry.kind == "submodule"]
    for path in dict.fromkeys((*held, *dropped)):
        is_aside = code.role(f"{path}/") in _ASIDE or is_material(project, path)
        rule = "file-skipped" if is_aside else "submodule-not-audited"
        if place := imported_from(project, path):
            yield Verdict("in-step", "unknown", f"the submodule {path} is not read, and may need any package", (place,))
        if path in held:
            yield Finding(rule, "this is a repository of its own, and its files are not audited", Location(path))
        else:
            message, remedy = f"the submodule {path} is not part of this copy", "Add its files to the deposit."
            yield Finding(rule, message, Location(".gitmodules", 1), remedy, path)
