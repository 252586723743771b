"""Stata has no lock. The commands that the code uses are copied in, and Stata is told to look there first."""

import posixpath
from collections.abc import Mapping
from functools import partial

from reprolint.analysis.runs import study
from reprolint.checks.packages.coverage import Judged
from reprolint.checks.packages.uses import loaded_by
from reprolint.commands.paths import CHECKOUT
from reprolint.fix.lines import after_preamble, inserted, lines_of
from reprolint.fix.locks import at_hand
from reprolint.fix.locks.common import passes_in, unlocked_at
from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.interpreter.events import Begin
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.project.ado import ado_files, stem_of
from reprolint.tables.stata import dependencies, package_named, package_of

_FOLDER = "ado/plus"


def write(plan: Plan, _: Options, group: Judged) -> None:
    project, packages = plan.project, dict(at_hand.stata_packages())
    homes = {
        stem_of(path): name for name, files in packages.items() for path in files if path.endswith((".ado", ".scheme"))
    }
    loaded = (each for program in group.programs for each in loaded_by(project, program) if each.language == "stata")
    commands = {each.module for each in loaded if each.calls_for_lock} - ado_files(project).keys()
    names = _with_their_needs({homes[command] for command in commands if command in homes}, packages)
    if lacking := sorted(command for command in commands if command not in homes and package_of(command)):
        how = "Run `reprolint fix` on the computer that ran the analysis, or install them first with `ssc install`."
        what = f"no Stata commands are copied in, because this computer lacks {listed(lacking, 3)}"
        plan.leave(what, how, unlocked_at(plan, "stata"), "lock-missing", language="stata")
        return
    # A package's own do-files are examples, and would count as analysis code.
    copies = {
        f"{_FOLDER}/{path}": file.read_bytes()
        for name in names
        for path, file in packages[name].items()
        if not path.endswith(".do") and not plan.is_taken(f"{_FOLDER}/{path}")
    }
    if not copies:
        return
    files = dict(copies)
    for path, folder in _started(project).items():
        lines = [f'adopath ++ "`c(pwd)\'/{posixpath.relpath(f"{CHECKOUT}/{_FOLDER}", folder)}"']
        lines += ["mata: mata mlib index"] * any(each.endswith(".mlib") for each in copies)
        files |= plan.edited(path, partial(_with_lines, lines)) if lines[0] not in (project.text(path) or "") else {}
    change = f"{_FOLDER}/: {listed(sorted(names), 4)} as installed here, and a line that has Stata look there first"
    if plan.propose(files, change, partial(passes_in, group)):
        plan.cautions.append(f"{_FOLDER}/ holds other people's code. See that its licences let you pass it on.")


def _with_their_needs(names: set[str], packages: Mapping[str, object]) -> set[str]:
    more = {need for name in names for need in dependencies(package_named(name), of_any_version=True)} & packages.keys()
    return names if more <= names else _with_their_needs(names | more, packages)


def _started(project: Project) -> dict[str, str]:
    """The do-files with which Stata is started, and the folder of each start."""
    begun = (event for step in study(project).own_steps for event in step.events if type(event) is Begin)
    return {each.program.path: each.folder for each in begun if each.program.path.endswith(".do")}


def _with_lines(lines: list[str], text: str, end: str) -> str:
    return inserted(text, after_preamble(lines_of(text)), lines, end)
