"""What a language does before a program's first line: its file of variables, its profile and its first packages."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from reprolint.facts.code import Program
from reprolint.interpreter.host import Start
from reprolint.interpreter.table import Table, table_for
from reprolint.model.holes import HOLE
from reprolint.project import Project
from reprolint.project.modules import programs_at
from reprolint.project.paths import join, parents
from reprolint.support.patterns import deferred

_SETTING = deferred(r"(?m)^[ \t]*(\w+)[ \t]*=(.*)")


def with_start_up(
    project: Project, program: Program, start: Start, folder: str | None, options: Sequence[str] = ()
) -> Start:
    """`folder` is where it starts, from the top of the repository. `options` are those of the language's program."""
    if not program.code:
        return start
    table, variables = table_for(program.language), dict(start.variables)
    if (name := table.facts.get("variables-file")) and table.words("skip-variables").isdisjoint(options):
        variables |= _variables_in(project, None if folder is None else join(folder, name))
    name = table.facts.get("profile") if table.words("skip-profile").isdisjoint(options) else None
    preloads = _nearest(project, name, folder or "", program) if name else ()
    return replace(start, variables=variables, preloads=preloads, attached=_packages(table, options, variables))


def _variables_in(project: Project, path: str | None) -> dict[str, str]:
    settings = _SETTING.findall((path and project.text(path)) or "")
    return {key: HOLE if "$" in value else value.strip().strip("\"'") for key, value in settings}


def _nearest(project: Project, name: str, folder: str, program: Program) -> tuple[Program, ...]:
    paths = (join(above, name) or "" for above in (folder, *parents(folder)))
    return next((programs_at(project, path) for path in paths if project.exists(path) and path != program.path), ())


def _packages(table: Table, options: Sequence[str], variables: Mapping[str, str]) -> tuple[str, ...]:
    option, variable = table.facts.get("start-packages", ("", ""))
    given = (word.partition("=")[2] for word in options if option and word.startswith(f"{option}="))
    return tuple(filter(None, map(str.strip, next(given, variables.get(variable, "")).split(","))))
