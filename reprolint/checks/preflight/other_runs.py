"""The files that would be there, or could be started, had the run been guessed otherwise."""

import re
from collections.abc import Iterator

from reprolint.analysis.codebase import codebase
from reprolint.analysis.inline import is_script_of_the_analysis
from reprolint.analysis.plans.told import setting_up
from reprolint.analysis.runs import study
from reprolint.analysis.settings_files import SETTINGS_SUFFIXES
from reprolint.commands import make
from reprolint.commands.entry import local_traces, makefile_at, start_of
from reprolint.commands.paths import CHECKOUT, absolute, on_host
from reprolint.interpreter.events import MakeDir, Write
from reprolint.interpreter.files import may_fit
from reprolint.model.holes import HOLE
from reprolint.project import Project, derived
from reprolint.project.code_files import is_code_name
from reprolint.project.paths import folder_of, name_of, parents
from reprolint.support.wildcards import Patterns

_ONE_GOAL = re.compile(r"make( -C .+)? (results|analysis|run)")
_MAY_GIVE_COMMANDS = re.compile(r"(?i)\.(md|rst|sh|bash|mk|ya?ml|toml)$|(readme|install|(make|just|docker)file)[^/]*$")
_CHMOD = re.compile(r"\bchmod\b(?:\\\n|.)*")
# Also where code or prose gives the files in a way that is not read.
_NAMES_MANY = re.compile(r"[*${<(]| -\w*R| --recursive|^chmod( \S+)?\s*$|^chmod\W*`")
_EXPORT = re.compile(r"\bTO\s+'([^'\n]+)'")
_OUTPUT_SETTING = re.compile(
    r"""(?im)^\W{0,40}\w{0,40}(?:out|save|result|dest|processed)\w{0,40}"?\s?[:=]\s*["']?([^\s"',]+)"""
)
_FIXED_PART = re.compile(r"[A-Za-z]{4}")


def may_be_made(project: Project, path: str, *, is_written: bool) -> bool:
    """`is_written` says that a later step of the run writes it, so that the order is at fault."""
    plan = study(project).plan
    is_made = path in _made(project) or bool(plan and plan.job and plan.job.hides_files)
    is_made = is_made or bool(not plan and _of_shell_scripts(project).fitted_by(path))
    is_made = is_made or name_of(path) in _written_unseen(project)
    return (is_made and not is_written) or bool(_half_names(project).fitted_by(name_of(path)))


def may_be_set_up(project: Project, path: str) -> bool:
    """A file or folder that the README's step for setting up may make, though the run leaves that step out."""
    return bool(_set_up(project).fitted_by(path))


@derived
def _set_up(project: Project) -> Patterns:
    found, made = study(project), list[str]()
    is_told = found.plan and (found.plan.origin == "setting" or found.plan.job)
    for plan in () if is_told else setting_up(project):
        commands = [] if plan.command in (found.command or "").split(" && ") else plan.trace
        scripts = {program.path for each in commands for program in each.programs}
        events = (event for step in found.asides if step.path in scripts for event in step.events)
        made += [each.path.absolute for each in events if isinstance(each, (Write, MakeDir))]
        made += [absolute(word, each.cwd) for each in commands if each.name == "mkdir" for word in each.words[1:]]
        made += [path for each in commands if each.products for path in each.products.outputs]
        made += found.made_by(tuple(commands))
    made += ["/" + folder for path in made for folder in parents(path.lstrip("/"))]
    return Patterns((path for path in made if path.removeprefix(CHECKOUT).strip(f"/{HOLE}")), HOLE)


def may_be_made_executable(project: Project, path: str) -> bool:
    """A `chmod` in the README, a CI job or a set-up script is no part of the run, and may come before it."""
    return any(name_of(path) in line or _NAMES_MANY.search(line) for line in _mode_changes(project))


@derived
def _mode_changes(project: Project) -> list[str]:
    paths = (path for path in project.paths if is_code_name(path) or _MAY_GIVE_COMMANDS.search(path))
    return [line for path in paths for line in _CHMOD.findall(project.text(path) or "")]


@derived
def _made(project: Project) -> set[str]:
    found = study(project)
    outside = (each.path.foreign for each in found.run_events if type(each) is Write)
    return {
        *outside,
        *_from_other_starts(project),
        *(() if found.plan else _targets(project)),
    }


def _from_other_starts(project: Project) -> Iterator[str]:
    """With another of make's goals first, or with a script started in its own folder."""
    found = study(project)
    is_one_goal = found.plan and found.plan.origin != "setting" and _ONE_GOAL.fullmatch(found.plan.command)
    for step in found.asides if is_one_goal else () if found.plan else found.run:
        own = on_host(folder_of(step.path))
        for event in (each for each in step.events if type(each) is Write):
            if is_one_goal:
                yield event.path.absolute
            elif step.folder != folder_of(step.path):
                yield absolute(event.path.written, own)


@derived
def _of_shell_scripts(project: Project) -> Patterns:
    """A guessed run holds none, though one may fetch or unpack the data."""
    own = (each for each in local_traces(project) if is_script_of_the_analysis(project, start_of(each)))
    paths = (
        path for trace in own if start_of(trace).endswith((".sh", ".bash")) for path in study(project).made_by(trace)
    )
    return Patterns((path for path in paths if path.removeprefix(CHECKOUT).strip(f"/{HOLE}")), HOLE)


def _targets(project: Project) -> Iterator[str]:
    for path in project.paths:
        if name_of(path) in make.NAMES and codebase(project).role(path) == "analysis":
            rules = makefile_at(project, path).rules
            made = (target for target in rules if any(rule.steps for rule in rules[target]))
            yield from (absolute(target, on_host(folder_of(path))) for target in made)


@derived
def _written_unseen(project: Project) -> set[str]:
    """The names of the files that SQL exports, and that settings call outputs where some write has no known name."""
    has_nameless = any(name_of(path) == HOLE for path in study(project).written)
    names: set[str] = set()
    for path in project.paths:
        is_settings = has_nameless and path.endswith(SETTINGS_SUFFIXES)
        if is_settings or path.lower().endswith((".py", ".r", ".sql")):
            text = project.text(path) or ""
            found = _OUTPUT_SETTING.findall(text) if is_settings else _EXPORT.findall(text) if "COPY" in text else ()
            names.update(map(name_of, found))
    return names


@derived
def _half_names(project: Project) -> Patterns:
    """The order of the steps cannot be told from these."""
    names = set(map(name_of, study(project).written))
    return Patterns((name for name in names if HOLE in name and _FIXED_PART.search(name.rpartition(".")[0])), HOLE)


def may_come_of_a_blank_line(project: Project, path: str) -> bool:
    """From a step that the run lacks, since the README leaves a part of its line to the reader."""
    found = study(project)
    events = (each for step in found.asides if step.path in found.unfilled for each in step.events)
    return any(isinstance(each, (Write, MakeDir)) and may_fit(path, each.path.absolute) for each in events)
