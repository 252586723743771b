"""Files of commands that are not shell scripts: justfiles, Taskfiles, pixi's tasks, batch files and PowerShell.

Each plain line is traced as a shell line. Their own conditions and variables are not followed.
"""

import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress

from reprolint.commands.model import Trace
from reprolint.commands.paths import on_host
from reprolint.commands.tasks import pixi_tasks
from reprolint.commands.tracer import Tracer
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of
from reprolint.readers.formats import Format
from reprolint.support.errors import MalformedError, UnreadableError
from reprolint.support.patterns import deferred

_Lines = Iterator[tuple[int, str]]

_MOST_LINES = 500
"""Over all such files."""
_HERE = deferred(
    r"(?i)\{\{\s*(?:(?:justfile|invocation)_directory\(\)|\.(?:ROOT|TASKFILE)_DIR)\s*\}\}|%cd%|\$\{?pwd\}?"
)
_EXPRESSION = deferred(r"\{\{[^{}]*\}\}|%\w+%")
_PROGRAM = deferred(r"(?i)(?:call +|& +)?((?:docker|podman|python[\d.]*|Rscript|julia)(?:\.exe)? .*)")


def _just(text: str) -> _Lines:
    return ((number, line.strip().lstrip("@-")) for number, line in _joined(text, "\\") if line[:1] in (" ", "\t"))


def _task(text: str) -> _Lines:
    from reprolint.readers.yaml_tree import read_yaml

    with suppress(MalformedError, UnreadableError):
        for _, task in read_yaml(text)["tasks"].items():
            for each in task["cmds"] or task["cmd"] or task:
                if script := each["cmd"].text or each.text:
                    yield each.line or 1, script


def _pixi(text: str) -> _Lines:
    return ((1, f"pixi run {shlex.quote(name)}") for name in pixi_tasks(text))


def _windows(text: str) -> _Lines:
    for number, line in _joined(text, "^`"):
        if found := _PROGRAM.fullmatch(line.strip()):
            yield number, found[1].replace("\\", "/").replace(".exe ", " ", 1)


def _joined(text: str, marks: str) -> _Lines:
    parts: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.endswith(tuple(marks)):
            parts.append(line[:-1])
        else:
            yield number - len(parts), " ".join((*parts, line))
            parts = []


_KINDS: tuple[tuple[tuple[str, ...], Callable[[str], _Lines]], ...] = (
    (("justfile", ".justfile"), _just),
    (("taskfile.yml", "taskfile.yaml"), _task),
    (("pixi.toml", "pyproject.toml"), _pixi),
    (("*.bat", "*.cmd", "*.ps1"), _windows),
)


@derived
def runner_traces(project: Project) -> tuple[Trace, ...]:
    found: list[Trace] = []
    for names, lines_of in _KINDS:
        for path in sorted(project.matching([Format[None]("", names)]), key=lambda path: path.count("/")):
            # One tracer, so that a line finds the image that an earlier one has built.
            tracer = Tracer(project)
            for number, line in lines_of(project.text(path) or "") if len(found) < _MOST_LINES else ():
                script = _EXPRESSION.sub(HOLE, _HERE.sub("${PWD}", line))
                found.append(tracer.run(script, Location(path, number), cwd=on_host(folder_of(path))))
                if len(found) == _MOST_LINES:
                    break
    return tuple(filter(None, found))
