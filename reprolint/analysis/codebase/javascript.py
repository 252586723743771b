"""The JavaScript that is part of a study: scripts that run on their own, and the modules that these import."""

import re
from collections.abc import Iterator
from contextlib import suppress

from reprolint.analysis.codebase.roles import PathRoles, table
from reprolint.commands.entry import local_traces
from reprolint.facts.code import Program
from reprolint.project import Project
from reprolint.project.paths import folder_of, join
from reprolint.readers.formats import Format
from reprolint.support.errors import UnreadableError

_SUFFIXES = (".js", ".mjs", ".cjs", ".ts", ".mts")
_RUNTIMES = frozenset({"node", "nodejs", "deno", "bun", "tsx", "ts-node", "npx"})

JAVASCRIPT: Format[tuple[Program, ...]] = Format("languages.javascript:read", tuple(f"*{each}" for each in _SUFFIXES))


def node_scripts(project: Project, roles: PathRoles) -> list[str]:
    """Files that their path puts in a web page are not opened, unless a script runs or imports them."""
    own = {
        path
        for path in project.matching([JAVASCRIPT])
        if project.snapshot.entries[path].kind == "file" and roles(path) == "analysis"
    }
    if not own:
        return []
    from reprolint.languages.javascript import modules_in

    run = set(_run_by_commands(project, roles))
    found = [path for path in sorted(own) if path in run or (not _is_for_a_page(path) and _is_script(project, path))]
    own.difference_update(found)
    for path in found:
        for written in modules_in(project.text(path) or ""):
            stem = (join(folder_of(path), written) or "").removesuffix(".js")
            files = (f"{stem}{name}{suffix}" for name in ("", "/index") for suffix in ("", *_SUFFIXES))
            if module := next(filter(own.__contains__, files), None):
                own.remove(module)
                found.append(module)
    return found


def _is_for_a_page(path: str) -> bool:
    return bool(re.search(table()["web-scripts"], path, re.VERBOSE | re.IGNORECASE))


def _is_script(project: Project, path: str) -> bool:
    from reprolint.languages.javascript import is_script

    with suppress(UnreadableError):
        return project.remembered("is a script", path, lambda: is_script(next(project.snapshot.chunks(path), b"")))
    return False


def _run_by_commands(project: Project, roles: PathRoles) -> Iterator[str]:
    for command in (command for trace in local_traces(project) for command in trace):
        if command.name in _RUNTIMES and roles(command.location.path) == "analysis":
            script = next((word for word in command.words[1:] if word.endswith(_SUFFIXES)), None)
            if script and (file := command.file(script)):
                yield file.path
