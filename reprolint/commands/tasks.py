"""The named commands that `pixi run`, `pdm run` and `pipenv run` take from the project's manifest."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping
from typing import Any

from reprolint.commands.model import Command
from reprolint.commands.paths import absolute
from reprolint.commands.session import Session
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.readers.documents import table
from reprolint.readers.text import line_at

_TEMPLATE = re.compile(r"\{\{.*?\}\}")


def task_named(session: Session, command: Command, tables: Mapping[str, str]) -> tuple[str, Location, str] | None:
    """(shell text, its place, its folder). `tables` gives the dotted key of the tasks in each manifest."""
    for manifest, key in tables.items():
        path = session.find(command, manifest)
        text = session.project.text(path) if path else None
        if path and text and (task := _tasks(text, key).get(command.words[0])):
            runner = shlex.join(command.launchers[-1])
            start = text.find(f"\n{command.words[0]} ")
            location = Location(path, line_at(text, start + 1))
            folder = task.get("cwd", ".") if isinstance(task, dict) else "."
            return _script(task, runner), location, absolute(str(folder), command.cwd)
    return None


def pixi_tasks(text: str) -> list[str]:
    return [name for key in ("tasks", "tool.pixi.tasks") if "tasks" in text for name in _tasks(text, key)]


def entry_point(session: Session, command: Command) -> str | None:
    """The Python that a program of the project's own `[project.scripts]` stands for."""
    if target := _entry_points(session.project).get(command.words[0]):
        module, _, function = target.partition(":")
        return f"import sys; from {module} import {function.partition('.')[0]}; sys.exit({function}())"
    return None


@derived
def _entry_points(project: Project) -> dict[str, str]:
    text = project.text("pyproject.toml") or ""
    keys = ("project.scripts", "tool.poetry.scripts") if "scripts" in text else ()
    found = {name: str(target) for key in keys for name, target in _tasks(text, key).items()}
    return {name: target for name, target in found.items() if re.fullmatch(r"[\w.]+:[\w.]+", target)}


def _tasks(text: str, key: str) -> dict[str, Any]:
    """pixi also keeps tasks under each feature and platform."""
    import tomli

    try:
        document = tomli.loads(text)
    except (tomli.TOMLDecodeError, RecursionError):
        return {}
    *above, name = key.split(".")
    root = table(document, *above)
    scopes = [*table(root, "feature").values(), root, table(root, "target", "linux-64")]
    return {task: value for scope in scopes for task, value in table(scope, name).items()}


def _script(task: Any, runner: str) -> str:
    fields = task if isinstance(task, dict) else {"cmd": task}
    earlier = fields.get("depends-on") or fields.get("depends_on") or fields.get("composite") or []
    steps = [f"{runner} {name}" for name in (earlier if isinstance(earlier, list) else [earlier])]
    if own := fields.get("cmd") or fields.get("shell"):
        text = _TEMPLATE.sub(HOLE, " ".join(map(str, own)) if isinstance(own, list) else str(own).strip())
        # pixi stops at a line that fails, but goes on after a semicolon.
        goes_on = "shell" in fields or "\n" not in text
        steps.append(f'{"set +e; " * goes_on}{text} "$@"')
    return "; ".join(steps)
