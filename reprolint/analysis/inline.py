"""Code that is written inside the scripts and Makefiles of the analysis: `python -c`, `Rscript -e`, a here-document."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.attached import attached_by_settings
from reprolint.analysis.codebase.roles import table
from reprolint.analysis.codebase.usage import pipeline_traces
from reprolint.analysis.in_context import shell_lines_in_runs
from reprolint.commands.entry import trace_shell_lines
from reprolint.commands.installs import installations
from reprolint.commands.model import Command, Trace
from reprolint.facts.code import Install, Need, Program, Use
from reprolint.ir.listing import names_called
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import name_of
from reprolint.readers.locks import REQUIREMENTS
from reprolint.support.patterns import deferred
from reprolint.tables.names import distributions_of
from reprolint.tables.spelling import folded

_FEWEST_LINES = 3
"""Shorter code that does no part of the analysis is not worth a warning."""
_RENDERERS = frozenset({"rmarkdown", "knitr", "bookdown", "blogdown", "quarto", "workflowr", "nbconvert", "nbformat"})
_HEADING = deferred(r"(?:function +)?([\w./%$(){} -]+?) *(?::(?!=)|\(\))")
_TESTED = deferred(r"\|\||`if`|`!`|condition")
_WORKFLOWS = ("snakefile", ".smk", ".nf", "dockerfile")


def inline_analysis(project: Project) -> tuple[Program, ...]:
    """The code that does a part of the analysis: one program for each file and language, with its needs alone."""
    return _sorted_out(project)[True]


def inline_asides(project: Project) -> tuple[Program, ...]:
    """Longer code that may as well be a chore."""
    return _sorted_out(project)[False]


def inline_programs(project: Project) -> tuple[Program, ...]:
    return *inline_analysis(project), *inline_asides(project)


@derived
def _sorted_out(project: Project) -> dict[bool, tuple[Program, ...]]:
    needs: dict[tuple[str, str, bool], dict[Need, None]] = defaultdict(dict)
    installs: dict[str, dict[Install, None]] = defaultdict(dict)
    for trace in pipeline_traces(project):
        for path, install in _installs_before_the_analysis(project, trace):
            installs[path][install] = None
            needs.setdefault((path, "python", True), {})
        for command, program in _inline_in(project, trace):
            if _is_analysis(project, trace, command, program):
                needs[program.path, program.language, True] |= dict.fromkeys(_needs(command, program))
            elif program.size >= _FEWEST_LINES and program.path.endswith((".sh", ".bash")):
                needs[program.path, program.language, False] |= dict.fromkeys(program.needs)
    for host, trace in _started_by_code(project):
        for command, program in ((each, program) for each in trace for program in each.programs):
            is_foreign = program.path == host.path and program.language != host.language and program.needs
            if is_foreign and _is_analysis(project, trace, command, program):
                needs[program.path, program.language, True] |= dict.fromkeys(_needs(command, program))
    found: dict[bool, list[Program]] = {True: [], False: []}
    for (path, language, counts), own in sorted(needs.items()):
        # A script can be reached in several ways, of which one is a chore.
        own = own if counts else {need: None for need in own if need not in needs.get((path, language, True), ())}
        installed = tuple(installs[path]) if counts and language == "python" else ()
        if own or installed:
            found[counts].append(Program(path, language, needs=tuple(own), installs=installed))
    found[True] += attached_by_settings(project)
    return {counts: tuple(programs) for counts, programs in found.items()}


def _started_by_code(project: Project) -> Iterator[tuple[Program, Trace]]:
    for host in codebase(project).analysis:
        if host.shell:
            yield host, trace_shell_lines(project, host)
        yield from ((host, trace) for _, trace in shell_lines_in_runs(project, host))


def _inline_in(project: Project, trace: Trace) -> Iterator[tuple[Command, Program]]:
    for command in trace:
        for program in command.programs:
            if (
                program.path == command.location.path
                and program.needs
                and is_script_of_the_analysis(project, program.path)
            ):
                yield command, program


def is_script_of_the_analysis(project: Project, path: str) -> bool:
    """One of the analysis's files of commands. The steps of a workflow answer for their own code."""
    code = codebase(project)
    return not (code.is_own_code(path) or path.lower().endswith(_WORKFLOWS)) and code.role(path) == "analysis"


def _is_analysis(project: Project, trace: Trace, command: Command, program: Program) -> bool:
    container = command.container
    if container and (container.building or container.image.recipe is None):
        # A ready-made image brings packages of its own.
        return False
    if program.installs or any(is_in_a_chore(project, place) for place in (*command.via[-1:], command.location)):
        return False
    calls = names_called(program.code)
    if program.unparsed_line or not all(
        re.fullmatch(rf"(.*[.:])?{table()['probes']}", name, re.VERBOSE) for name in calls
    ):
        return True
    # A look at what is installed counts where its failure stops the analysis.
    return not (command.masked or command.skippable) and any(_runs_a_file(project, each) for each in trace)


def _runs_a_file(project: Project, command: Command) -> bool:
    code = codebase(project)
    return any(code.is_own_code(each.path) and code.role(each.path) == "analysis" for each in command.programs)


def is_in_a_chore(project: Project, place: Location) -> bool:
    """By the name of the script, or of the target or function that holds the line."""
    lines = (project.text(place.path) or "").split("\n")[: place.line or 0]
    outermost = next((line for line in reversed(lines) if line[:1] not in " \t#{"), "")
    heading = _HEADING.match(outermost)
    # A target with a folder or a suffix is a file that the command makes.
    names = (name_of(place.path), heading[1] if heading and not re.search("[./]", heading[1]) else "")
    return any(re.search(table()["chore-names"], name.lower(), re.VERBOSE) for name in names)


def _needs(command: Command, program: Program) -> Iterator[Need]:
    use = _use(command)
    for need in program.needs:
        package = need.name.partition(".")[0] if program.language == "python" else need.name
        if package in _RENDERERS:
            yield replace(need, use="render")
        elif package not in table()["chore-packages"]:
            yield replace(need, use=use) if need.use == "required" else need


def _use(command: Command) -> Use:
    if command.inverted or (command.masked and _TESTED.search(command.masked.reason)):
        return "guarded"
    return "conditional" if command.skippable and "on a condition" in command.skippable.reason else "required"


def _installs_before_the_analysis(project: Project, trace: Trace) -> Iterator[tuple[str, Install]]:
    """Where a script that runs the analysis first upgrades, or picks a version of, a package that the code imports."""
    pips = [(at, each) for at, each in enumerate(trace) if each.name.startswith("pip") and each.container is None]
    last_runs = {each.location.path: at for at, each in enumerate(trace if pips else ()) if _runs_a_file(project, each)}
    for at, command in pips:
        # It may stand in a helper that the script has sourced.
        place = next((each for each in (*command.via, command.location) if last_runs.get(each.path, 0) > at), None)
        path = command.location.path
        if place is None or not is_script_of_the_analysis(project, path):
            continue
        is_a_chore = is_in_a_chore(project, command.location if place.path == path else place)
        for each in () if is_a_chore else installations(command):
            lists = filter(None, (project.read(file.path, REQUIREMENTS) for file in each.constraints))
            held = {folded(entry.name) for listing in lists for entry in listing.entries if entry.pin}
            for package in (p for p in each.packages if not each.exported_to and folded(p.name or "") not in held):
                pin = package.specifier[2:] if package.exact and package.specifier.startswith("==") else None
                if (pin or each.upgrades) and folded(package.name or "") in _imported(project):
                    line = command.location.line or 1
                    yield path, Install(package.name, line, pin=pin, over_lock=each.upgrades, use=_use(command))


@derived
def _imported(project: Project) -> frozenset[str]:
    programs = (each for each in codebase(project).analysis if each.language == "python")
    modules = {need.name for program in programs for need in program.needs if need.use == "required"}
    return frozenset(folded(name) for module in modules for name in distributions_of(module)[:1])
