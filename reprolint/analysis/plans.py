"""The commands that a repository gives for running its study, likeliest first."""

import re
import shlex
from collections.abc import Collection, Iterator
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.scripts import MASTER
from reprolint.analysis.codebase.steps import analysis_in, analysis_pipelines
from reprolint.analysis.job_commands import JobCommands, commands_of
from reprolint.analysis.readme import readme
from reprolint.commands import make
from reprolint.commands.fetchers import downloads_files
from reprolint.commands.jobs import traced_jobs
from reprolint.commands.model import Command, Trace
from reprolint.commands.shell.scripts import SHELLS
from reprolint.commands.tracer import Tracer
from reprolint.ir.listing import names_called
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, is_within, join, name_of
from reprolint.readers.text import line_at
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

_WHOLE_GOALS, _OTHER_GOALS = ("", "all", "reproduce"), ("results", "analysis", "run")
"""One of the others may be only a part of what the README lists."""
_LINE = r"(?m)^[ \t]*(?:[$>] )?`?((?:PROGRAMS)\b[^`\n]*)`?(?:(?<=`)\\)?[ \t]*$"
_STARTERS = r"python3?|Rscript|julia|bash|sh|make|just|x?stata\S*|octave|quarto|jupyter|papermill|snakemake|\./\S+"
_LAUNCHER = r"(?:uv|poetry|pdm|pipenv|pixi) run (?:--(?:frozen|locked|no-sync|no-dev) )*"
_TYPED = deferred(
    _LINE.replace(
        "PROGRAMS", rf"(?:cd [\w./-]+ *&& *)?(?:\w+=\S* )*(?:(?:{_LAUNCHER})?(?:{_STARTERS})|{_LAUNCHER}(?:-m|\S+\.py))"
    )
)
_EXPORT = deferred(r"(?m)^[ \t]*(?:[$>] )?export (\w+=\S+)[ \t]*(?:#.*)?$")
_HERE, _ITSELF = deferred(r"\$(?:PWD|\{PWD\}|\(pwd\))"), deferred(r"\$\{?PYTHONPATH\}?:|:\$\{?PYTHONPATH\}?")
_ASSIGNED = deferred(r"^(\w+=\S* )+")
_ENTERING = deferred(r"(?m)^[ \t]*(?:[$>] )?cd ([\w./-]+)[ \t]*(?:#.*)?$")
_COPIERS = ("cp", "unzip", "gunzip", "tar")
_PREPARING = deferred(_LINE.replace("PROGRAMS", "|".join(("mkdir", *_COPIERS))))
_UNFILLED = deferred(r"[<\[{$]|\.\.\.|(?i:path[/_]to|your|--help)|\\$")
_CHORE = deferred(r"(?i)\b(install|test|venv|pip|lint)\b(?!\.(?!py|sh|r\b|jl)\w)|\bclean\b(?![\w-]*(/|\.(?!sh)\w))")
"""`make clean` is one. `clean.py` cleans data, and `test.csv` holds some."""
_SETS_UP = deferred(r"(?i)\bsetup\b(?!\.(?!py|sh|r\b|jl)\w)")
"""That may install packages, prepare the data, or both."""
_REMOVES, _READS = deferred(r"\b(rmtree|rmdir|unlink|remove|rm)\b"), deferred(r"(?i)read|load|open|source|import")
_TRIAL = deferred(r"(?i)(?<![a-z])(smoke|quick|demo|toy)(?![a-z])")
_WHOLE = deferred(r"(?i)\b(one|single)[- ]command\b")
_SOURCED = r"""(?:source|include)\(["']([^"'\n]+)["']"""
_SOURCED_IN_A_LINE = deferred(rf"(?mi)^[ \t]*(?:(?:julia)?> *)?{_SOURCED}(?!.*optional)")
_AT_JULIAS_PROMPT = deferred(r"(?m)^[ \t]*julia> *(using [\w, ]+?|[\w.]+\([^()\n]*\));?[ \t]*(?:#.*)?$")
_ENGINES = ("snakemake", "nextflow")
_MOST_TYPED, _MOST_NAMED = 30, 5
_LEAD = 4
"""The lines up to a command in which a README says what it does."""


class Plan(Struct, frozen=True):
    command: str
    """To be typed at the top of the repository."""
    source: Location
    """What gives it."""
    trace: Trace
    is_declared: bool = False
    is_workflow: bool = False
    is_typed: bool = False
    """It is made of a README's lines."""
    is_called_whole: bool = False
    """The README says that this one command does it all."""
    is_only_named: bool = False
    """The README names the script, which may be a side step."""
    job: JobCommands | None = None


def traced(project: Project, command: str, source: Location, *, is_declared: bool = False) -> Plan:
    return Plan(command, source, Tracer(project).run(command, source, shell=("bash", "-e")), is_declared)


def plans(project: Project) -> Iterator[Plan]:
    if project.settings.command:
        yield traced(project, project.settings.command, project.settings.source or Location(""), is_declared=True)
        return
    yield from _of_ci(project)
    yield from _of_makefiles(project, _WHOLE_GOALS)
    yield from (replace(plan, is_workflow=True) for plan in _of_workflows(project))
    if project.exists("dvc.yaml"):
        yield traced(project, "dvc repro --force", Location("dvc.yaml", 1))
    if project.exists("_targets.R"):
        yield traced(project, "Rscript -e 'targets::tar_make()'", Location("_targets.R", 1))
    yield from _of_the_readme(project)
    yield from _of_the_prompt(project)
    yield from _of_makefiles(project, _OTHER_GOALS)
    yield from _of_scripts(project)
    yield from _of_named_scripts(project)


def _of_workflows(project: Project) -> Iterator[Plan]:
    """As the authors start them, unless that is only a part of a workflow that lacks nothing."""
    for at, pipeline in enumerate(analysis_pipelines(project)):
        start = "snakemake --cores all --snakefile" if pipeline.system == "snakemake" else "nextflow run"
        whole = _from_either_folder(project, start, pipeline.path)[0]
        steps = set() if any(each.requires for each in whole.trace) else _steps_of(whole.trace)
        told = () if at else chain(_of_the_readme(project), _of_scripts(project))
        yield from (plan for plan in told if _starts_a_workflow(plan.trace) and not _steps_of(plan.trace) < steps)
        yield whole


def _steps_of(trace: Trace) -> set[Location]:
    return {each.location for each in trace if each.name not in (*_ENGINES, "mkdir", "cd") or each.products}


def _starts_a_workflow(trace: Trace) -> bool:
    """A dry run starts no step."""
    starts = {each.location for each in trace if each.name in _ENGINES}
    return any(each.requires or starts.intersection(each.via) for each in trace) and bool(starts)


def _of_scripts(project: Project) -> Iterator[Plan]:
    for path in sorted(project.paths, key=lambda path: path.count("/")):
        if (
            path.endswith((".sh", ".bash"))
            and MASTER.search(name_of(path))
            and path.count("/") < 2
            and codebase(project).role(path) == "analysis"
        ):
            yield from _from_either_folder(project, "bash", path)


def _of_named_scripts(project: Project) -> Iterator[Plan]:
    text = told.text if (told := readme(project)) else ""
    scripts = (path for path in project.paths if path.endswith((".sh", ".bash")) and path.count("/") < 2)
    named = [each for each in scripts if name_of(each) in text and not _CHORE.search(name_of(each))]
    found = [_from_either_folder(project, "bash", path)[0] for path in named[:_MOST_NAMED]]
    # Of several that start analysis code, each may be a part.
    if len(found := [each for each in found if analysis_in(project, each.trace)]) == 1:
        yield replace(found[0], is_only_named=True)


def _from_either_folder(project: Project, start: str, path: str) -> list[Plan]:
    """From the top and from its own folder. The one of which more can be followed comes first."""
    lines = [f"{start} {shlex.quote(path)}"]
    lines += [f"cd {shlex.quote(folder_of(path))} && {start} {shlex.quote(name_of(path))}"] * ("/" in path)
    found = [traced(project, line, Location(path, 1)) for line in lines]
    return sorted(found, key=lambda plan: sum(bool(each.unfollowed) + len(each.requires) for each in plan.trace))


def _of_ci(project: Project) -> Iterator[Plan]:
    jobs = filter(None, (commands_of(project, each) for each in traced_jobs(project)))
    lines = [(line, job) for job in jobs if (line := job.line())]
    for line, job in sorted(lines, key=lambda each: bool(_TRIAL.search(each[0]))):
        yield replace(traced(project, line, job.location), job=job)


def prepared(project: Project, plan: Plan, outputs: Collection[str]) -> Plan | None:
    """A CI job's plan, with the steps too that make the files and folders of the analysis."""
    line = plan.job.prepared_line(outputs) if plan.job else None
    return replace(traced(project, line, plan.source), job=plan.job) if line and line != plan.command else None


def _of_makefiles(project: Project, wanted: tuple[str, ...]) -> Iterator[Plan]:
    paths = [path for path in project.paths if name_of(path) in make.NAMES and path.count("/") < 2]
    for path in sorted(paths, key=lambda path: path.count("/")):
        goals = re.findall(r"^([\w-]+) *:", project.text(path) or "", re.MULTILINE)
        start = ["make", *(["-C", folder_of(path)] if folder_of(path) else ())]
        for goal in wanted if codebase(project).role(path) == "analysis" else ():
            if goal in ("", *goals):
                yield traced(project, shlex.join([*start, *filter(None, [goal])]), Location(path, 1))


def _prepares(project: Project, command: Command) -> bool:
    """It makes a folder in the repository, or copies or unpacks one of its files."""
    files = [command.file(word) for word in command.words[1:] if not word.startswith("-")]
    if command.programs or command.unfollowed or None in files:
        return False
    is_own = any(file and project.exists(file.path) for file in files[: 1 + (command.name == "tar")])
    return command.name == "mkdir" or (command.name in _COPIERS and is_own)


def _only_puts_files_in_place(project: Project, trace: Trace) -> bool:
    """It runs no code, and installs and removes nothing, and so can be part of any run."""
    plain = {*library_table("pipelines.yaml")["preparing"].split(), *_COPIERS, *SHELLS, *_ENGINES}
    is_plain = all(
        (each.name in plain or each.started_file) and not (each.programs or each.unfollowed) for each in trace
    )
    takes_from_outside = any(each.name in _COPIERS and not _prepares(project, each) for each in trace)
    return (
        is_plain and not takes_from_outside and any(_prepares(project, each) or downloads_files(each) for each in trace)
    )


def _only_removes(trace: Trace) -> bool:
    """A script that clears results away is for starting afresh, and is no step."""
    if not any("clean" in name_of(each.path).lower() for command in trace[:1] for each in command.programs):
        return False
    calls = " ".join(name for command in trace for each in command.programs for name in names_called(each.code))
    return bool(_REMOVES.search(calls)) and not _READS.search(calls)


def _in_its_folder(project: Project, line: str, above: str, home: str) -> str:
    """A `cd` holds for the rest of its block, unless it leads into the fresh clone or away from the script."""
    block = above.rpartition("```")[2] if above.count("```") % 2 else above.rpartition("\n\n")[2]
    line = line if line.startswith("cd ") else _exported(block) + line
    folder = "" if _ENTERING.search(block) or line.startswith("cd ") else home
    for written in _ENTERING.findall(block):
        folder = entered if (entered := join(folder, written) or "") in project.folders else ""
    if folder and not _starts_at_the_top(project, line, folder):
        line = f"cd {shlex.quote(folder)} && {line}"
    return f"({line})" if line.startswith("cd ") else line


def _starts_at_the_top(project: Project, line: str, folder: str) -> bool:
    return any(
        project.exists(word) and not project.exists(f"{folder}/{word}") for word in _ASSIGNED.sub("", line).split()[:2]
    )


def _readmes(project: Project) -> list[str]:
    """Those at the top that give any commands, or else that of a folder which holds all the code."""
    named = [
        path for path in project.paths if path.count("/") < 3 and name_of(path).lower().partition(".")[0] == "readme"
    ]
    with_lines = [path for path in named if _lines_of(project, path)]
    if (at_the_top := [path for path in with_lines if "/" not in path]) or not with_lines:
        return at_the_top
    code = [each.path for each in codebase(project).analysis]
    code += [path for path in project.paths if path.endswith((".sh", ".bash")) and MASTER.search(name_of(path))]
    return [path for path in with_lines if all(is_within(each, folder_of(path)) for each in code)]


@derived
def _of_the_readme(project: Project) -> tuple[Plan, ...]:
    return tuple(filter(None, (_of_lines(project, path) for path in _readmes(project))))


def _of_the_prompt(project: Project) -> Iterator[Plan]:
    """A README that has the reader load Julia code, and then call its functions."""
    found = readme(project)
    typed = list(islice(_AT_JULIAS_PROMPT.finditer(found.text), _MOST_TYPED)) if found else []
    lines = list(dict.fromkeys(each[1] for each in typed if "Pkg" not in each[1]))
    if found and any(re.match(r"(?!include|using)\w", line) for line in lines):
        line = shlex.join(("julia", "--project", "-e", "; ".join(lines)))
        line = f"(cd {shlex.quote(folder)} && {line})" if (folder := folder_of(found.path)) else line
        yield replace(traced(project, line, Location(found.path, line_at(found.text, typed[0].start()))), is_typed=True)


def setting_up(project: Project) -> Iterator[Plan]:
    """The README's lines that are named for setting up. One that may install packages is no part of the run."""
    for path in _readmes(project):
        lines = _lines_of(project, path).items()
        yield from (traced(project, line, place) for line, place in lines if _SETS_UP.search(line))


@derived
def _lines_of(project: Project, path: str) -> dict[str, Location]:
    text = project.text(path) or ""
    typed = [found for pattern in (_TYPED, _PREPARING) for found in islice(pattern.finditer(text), _MOST_TYPED)]
    home = "" if any(_starts_at_the_top(project, each[1], folder_of(path)) for each in typed) else folder_of(path)
    lines: dict[str, Location] = {}
    for found in sorted(typed, key=re.Match.start):
        line = _in_its_folder(project, _bare(found[1]), text[: found.start()], home)
        if not (_UNFILLED.search(line) or _CHORE.search(line)):
            lines.setdefault(line, Location(path, line_at(text, found.start(1))))
    return lines


def _bare(line: str) -> str:
    """Without its comment, and without a launcher, since the run takes place in the lock's environment anyway."""
    line = re.sub(rf"{_LAUNCHER}(-m|\S+\.py\b)?", lambda found: f"python {found[1]}" if found[1] else "", line)
    return re.sub(r"\s+#.*", "", line).strip().rstrip("&; ")


def _exported(block: str) -> str:
    """The variables that earlier lines of a block have set, but for places that the reader is to choose."""
    settings = (_HERE.sub(".", _ITSELF.sub("", found[1])) for found in _EXPORT.finditer(block))
    return "".join(
        f"{each} "
        for each in settings
        if not (_UNFILLED.search(each) or re.search(r"=\W?[~/]", each.replace("=./", "=")))
    )


def _of_lines(project: Project, path: str) -> Plan | None:
    steps: list[Plan] = []
    waiting: list[Plan] = []
    for line, place in _lines_of(project, path).items():
        trace = (plan := traced(project, line, place)).trace
        is_work = any(map(downloads_files, trace)) or _starts_a_workflow(trace) or bool(analysis_in(project, trace))
        if is_work and not _only_removes(trace) and not _SETS_UP.search(line):
            steps, waiting = [*steps, *waiting, plan], []
        elif _only_puts_files_in_place(project, trace):
            # After the last piece of work it prepares nothing.
            waiting.append(plan)
    trace = tuple(command for each in steps for command in each.trace)
    if not steps:
        return None
    lead = (project.text(path) or "").split("\n")[: steps[0].source.line][-_LEAD:]
    is_whole = len(steps) == 1 and bool(_WHOLE.search(" ".join(lead)))
    return Plan(
        " && ".join(each.command for each in steps), steps[0].source, trace, is_typed=True, is_called_whole=is_whole
    )


def is_sourced_by(project: Project, plan: Plan, path: str) -> bool:
    """What gives the plan also has the script started from its language's own prompt."""
    return path in re.findall(_SOURCED, project.text(plan.source.path) or "")


def blocks_of_the_readme(project: Project) -> Iterator[list[str]]:
    """For each block of code, the scripts that its lines start from a language's own prompt."""
    if found := readme(project):
        for block in re.split(r"```|\n\s*\n", found.text):
            yield list(filter(None, (join(folder_of(found.path), each) for each in _SOURCED_IN_A_LINE.findall(block))))


@derived
def rendered_into_images(project: Project) -> set[str]:
    """The documents that a CI job renders as it builds an image. A script that is run so may only prepare the data."""
    commands = (
        each for job in traced_jobs(project) for each in job.trace if each.container and each.container.building
    )
    found = set()
    for command, program in ((each, program) for each in commands for program in each.programs):
        included = filter(None, (command.file(written) for written, _ in program.includes))
        found |= {program.path, *(each.path for each in included)}
    return {each.path for each in codebase(project).analysis if each.path in found and each.kind == "document"}
