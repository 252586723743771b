"""Whether R and Julia, as the analysis starts them, look where the lock was installed."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from reprolint.checks.environment.bypasses import may_activate
from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.edits import rewrites
from reprolint.checks.packages.coverage import Covered
from reprolint.commands.installs import Installation
from reprolint.commands.installs.julia import started_in
from reprolint.commands.installs.model import files_at
from reprolint.commands.installs.r import activates_renv
from reprolint.commands.model import Command
from reprolint.model.holes import HOLE
from reprolint.model.results import Finding
from reprolint.project import Project, derived
from reprolint.support.patterns import deferred

_SETS_LIBRARY = deferred(
    r"\.libPaths\(|R_LIBS|R_PROFILE|R_ENVIRON|renv::(load|run|activate|use)\b|Renviron|RENV_CONFIG_(EXTERNAL|SANDBOX)"
)
_STARTS_RENV = deferred(r"activate\.R|\.Rprofile|renv::restore")
_ALWAYS_ACTIVATES = deferred(r"""(?m)^source\(["']renv/activate\.R""")
_OWN_LIBRARY = deferred(r"/lib(64)?/R/|/R/[^/]*-library")
_SETS_PROJECT = deferred(r"activate|LOAD_PATH|--sysimage| -J|startup\.jl")


class _Miss(NamedTuple):
    why: str
    remedy: str | None
    rule: str = "analysis-in-other-interpreter"


_COPIED_TOO_LATE = _Miss(
    "the lock is restored before .Rprofile is copied, and .Rprofile then switches R to an empty library",
    "Copy .Rprofile and renv/activate.R before the restore, or list .Rprofile in .dockerignore.",
)
_MOUNTED = _Miss("the mounted .Rprofile switches R to an empty library", None, "mount-switches-library")


def other_libraries(definition: Definition, restores: list[Installation], code: Covered) -> Iterator[Finding]:
    assert code.lock
    judge = {"renv": _missed_by_r, "Pkg": _missed_by_julia}.get(code.lock.tool)
    if not judge or may_activate(definition):
        return
    for command in definition.analysis:
        is_direct = command.name in ("R", "Rscript", "julia") and HOLE not in command.cwd
        is_own = is_direct and any(program.language == code.language for program in command.programs)
        if is_own and (miss := judge(definition, command, restores, code)):
            path = code.lock.location.path
            message = f"{miss.why}, so the analysis may not find the packages of {path}"
            yield Finding(miss.rule, message, command.location, miss.remedy, path, related=(restores[-1].location,))
            return


def _said(definition: Definition, command: Command) -> str:
    """The words and variables that could point the language elsewhere."""
    commands = definition.commands
    words = (word for each in commands for word in (*each.words, each.stdout or ""))
    copied = (link.target for link in (definition.built.copies if definition.built else ()))
    return " ".join((*words, *copied, *command.variables))


def _written(definition: Definition, code: Covered) -> str:
    return _joined(definition.project, tuple(program.path for program in code.programs))


@derived
def _joined(project: Project, paths: tuple[str, ...]) -> str:
    return "\n".join(project.text(path) or "" for path in paths)


def _missed_by_r(definition: Definition, command: Command, restores: list[Installation], code: Covered) -> _Miss | None:
    project, folders = definition.project, [each.folder for each in restores]
    profiles = files_at(command, [".Rprofile"], project)
    profile = "".join(project.text(file.path) or "" for file in profiles)
    if all(folders) and (undone := _deactivation(definition, command, restores[-1])):
        why = f"{undone.location} switches renv off"
        return _Miss(why, "Take that step out, or restore the lock into R's own library.")
    is_active = activates_renv(project, command)
    if is_active and not any(folders):
        is_sure = bool(_ALWAYS_ACTIVATES.search(profile)) and "RENV_PATHS_LIBRARY" not in command.variables
        miss = _COPIED_TOO_LATE if all(file.private_to for file in profiles) else _MOUNTED
    else:
        is_sure = not is_active and all(each and not _OWN_LIBRARY.search(each) for each in folders)
        is_sure = is_sure and not any(map(_STARTS_RENV.search, (" ".join(command.words), _written(definition, code))))
        is_sure = is_sure and not files_at(command, ["~/.Rprofile"], project)
        remedy = "Start R in the project's folder and without `--vanilla`, or name that library in `R_LIBS`."
        miss = _Miss(f"R is started here without the library in {folders[-1]}", remedy)
    if not is_sure or any(each.command is command for each in restores):
        return None
    environ = "".join(project.text(file.path) or "" for file in files_at(command, [".Renviron"], project))
    texts = (_said(definition, command), profile, environ, _written(definition, code))
    return None if any(map(_SETS_LIBRARY.search, texts)) else miss


def _deactivation(definition: Definition, start: Command, restore: Installation) -> Command | None:
    """A step after the restore that takes renv out of .Rprofile, where nothing else points R to the library."""
    is_kept = "R_LIBS" in " ".join(start.variables) or _OWN_LIBRARY.search(restore.folder or "")
    for each in () if is_kept else definition.between(restore.command, start):
        is_removed = each.name == "rm" and rewrites(each, ".Rprofile")
        if is_removed or any(program.marked("leaves-lock") for program in each.programs):
            return each
    return None


def _missed_by_julia(
    definition: Definition, command: Command, restores: list[Installation], code: Covered
) -> _Miss | None:
    folders = [posixpath.dirname(path) for each in restores for path in each.paths]
    if started_in(command) or any("/environments/" in folder for folder in folders):
        return None
    is_given = "JULIA_PROJECT" in command.variables or any(word.startswith("--project") for word in command.words)
    said = " ".join((*command.words, *command.variables))
    if is_given or _SETS_PROJECT.search(said) or _SETS_PROJECT.search(_written(definition, code)):
        return None
    if any("startup.jl" in (each.stdout or "") for each in definition.commands):
        return None
    remedy = f"Start it with `--project={folders[-1]}`, or set `JULIA_PROJECT`."
    return _Miss("Julia is started here with no project", remedy)
