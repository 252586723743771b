"""What a README has its reader do, in a shell or at a language's own prompt."""

import re
import shlex
from collections.abc import Iterator
from itertools import islice

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.scripts import MASTER
from reprolint.analysis.codebase.steps import analysis_in
from reprolint.analysis.launching import in_folder
from reprolint.analysis.plans.lines import COPIERS, MOST_TYPED, lines_of
from reprolint.analysis.plans.model import ENGINES, Origin, Plan, starts_a_workflow, traced
from reprolint.analysis.readme import readme
from reprolint.commands.fetchers import downloads_files
from reprolint.commands.model import Command, Trace
from reprolint.commands.shell.scripts import SHELLS
from reprolint.ir.listing import functions_named, names_called
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, is_within, join, name_of
from reprolint.readers.text import line_at
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

_SETS_UP = deferred(r"(?i)\bsetup\b(?!\.(?!py|sh|r\b|jl)\w)")
"""That may install packages, prepare the data, or both."""
_REMOVES, _READS = deferred(r"\b(rmtree|rmdir|unlink|remove|rm)\b"), deferred(r"(?i)read|load|open|source|import")
_WHOLE = deferred(r"(?i)\b(one|single)[- ]command\b")
_EXAMPLE = deferred(r"(?i)\b(for example|for instance|e\.g\.),?:")
_LEAD = 4
"""The lines up to a command in which a README says what it does."""
_SOURCED = r"""(?:source|include)\(["']([^"'\n]+)["']"""
_SOURCED_IN_A_LINE = deferred(rf"(?mi)^[ \t]*(?:(?:julia)?> *)?{_SOURCED}(?!.*optional)")
_AT_JULIAS_PROMPT = deferred(r"(?m)^[ \t]*julia> *([^#\n]*?);?[ \t]*(?:#.*)?$")
_ONLY_MOVES = deferred(r"$|\]|.*\bPkg\b|(cd|pwd|exit)\(")
_LOADS = deferred(r'using [\w, ]+|include\("[^"]+"\)')
_CALLS = deferred(r'(?:\w+\.)?(\w+)\((?:[\d., ]|"[^"]*")*\)')


@derived
def of_the_readme(project: Project) -> tuple[Plan, ...]:
    return tuple(filter(None, (_of_lines(project, path) for path in _readmes(project))))


def setting_up(project: Project) -> Iterator[Plan]:
    """The README's lines that are named for setting up. One that may install packages is no part of the run."""
    for path in _readmes(project):
        lines = lines_of(project, path).whole.items()
        yield from (traced(project, line, place) for line, place in lines if _SETS_UP.search(line))


def _readmes(project: Project) -> list[str]:
    """Those at the top that give any commands, or else that of a folder which holds all the code."""
    named = [
        path for path in project.paths if path.count("/") < 3 and name_of(path).lower().partition(".")[0] == "readme"
    ]
    with_lines = [path for path in named if lines_of(project, path).whole]
    if (at_the_top := [path for path in with_lines if "/" not in path]) or not with_lines:
        return at_the_top
    code = [each.path for each in codebase(project).analysis]
    code += [path for path in project.paths if path.endswith((".sh", ".bash")) and MASTER.search(name_of(path))]
    return [path for path in with_lines if all(is_within(each, folder_of(path)) for each in code)]


def _of_lines(project: Project, path: str) -> Plan | None:
    steps: list[Plan] = []
    waiting: list[Plan] = []
    for line, place in lines_of(project, path).whole.items():
        trace = (plan := traced(project, line, place)).trace
        is_work = any(map(downloads_files, trace)) or starts_a_workflow(trace) or bool(analysis_in(project, trace))
        if is_work and not _only_removes(trace) and not _SETS_UP.search(line):
            steps, waiting = [*steps, *waiting, plan], []
        elif _only_puts_files_in_place(project, trace):
            # After the last piece of work it prepares nothing.
            waiting.append(plan)
    trace = tuple(command for each in steps for command in each.trace)
    if not steps:
        return None
    lead = (project.text(path) or "").split("\n")[: steps[0].source.line][-_LEAD:]
    said = " ".join(lead) if len(steps) == 1 else ""
    # A guessed run starts a script that takes no arguments just as well.
    is_an_example = _EXAMPLE.search(said) and len(steps[0].command.split()) == 2 and len(trace) == 1
    origin: Origin = "one-command" if _WHOLE.search(said) else "named" if is_an_example else "readme"
    return Plan(" && ".join(each.command for each in steps), steps[0].source, trace, origin)


def _prepares(project: Project, command: Command) -> bool:
    """It makes a folder in the repository, or copies or unpacks one of its files."""
    files = [command.file(word) for word in command.words[1:] if not word.startswith("-")]
    if command.programs or command.unfollowed or None in files:
        return False
    is_own = any(file and project.exists(file.path) for file in files[: 1 + (command.name == "tar")])
    return command.name == "mkdir" or (command.name in COPIERS and is_own)


def _only_puts_files_in_place(project: Project, trace: Trace) -> bool:
    """It runs no code, and installs and removes nothing, and so can be part of any run."""
    plain = {*library_table("pipelines.yaml")["preparing"].split(), *COPIERS, *SHELLS, *ENGINES}
    is_plain = all(
        (each.name in plain or each.started_file) and not (each.programs or each.unfollowed) for each in trace
    )
    takes_from_outside = any(each.name in COPIERS and not _prepares(project, each) for each in trace)
    return (
        is_plain and not takes_from_outside and any(_prepares(project, each) or downloads_files(each) for each in trace)
    )


def _only_removes(trace: Trace) -> bool:
    """A script that clears results away is for starting afresh, and is no step."""
    if not any("clean" in name_of(each.path).lower() for command in trace[:1] for each in command.programs):
        return False
    calls = " ".join(name for command in trace for each in command.programs for name in names_called(each.code))
    return bool(_REMOVES.search(calls)) and not _READS.search(calls)


def of_the_prompt(project: Project) -> Iterator[Plan]:
    """A README that has the reader load Julia code and call its functions, and nothing else."""
    found = readme(project)
    typed = list(islice(_AT_JULIAS_PROMPT.finditer(found.text), MOST_TYPED)) if found else []
    lines = list(dict.fromkeys(each[1] for each in typed if not _ONLY_MOVES.match(each[1])))
    calls = [_CALLS.fullmatch(line) for line in lines if not _LOADS.fullmatch(line)]
    own = {name for each in codebase(project).analysis for name in functions_named(each.code)} if calls else set()
    if found and calls and all(each and each[1] in own for each in calls):
        line = in_folder(shlex.join(("julia", "--project", "-e", "; ".join(lines))), folder_of(found.path))
        yield traced(project, line, Location(found.path, line_at(found.text, typed[0].start())), "readme")


def is_sourced_by(project: Project, plan: Plan, path: str) -> bool:
    """What gives the plan also has the script started from its language's own prompt."""
    return path in re.findall(_SOURCED, project.text(plan.source.path) or "")


def blocks_of_the_readme(project: Project) -> Iterator[list[str]]:
    """For each block of code, the scripts that its lines start from a language's own prompt."""
    if found := readme(project):
        for block in re.split(r"```|\n\s*\n", found.text):
            yield list(filter(None, (join(folder_of(found.path), each) for each in _SOURCED_IN_A_LINE.findall(block))))
