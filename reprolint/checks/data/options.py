"""Defaults of command-line options that every documented command replaces."""

import re
from collections import defaultdict
from functools import cached_property

from reprolint.checks.codebase import codebase
from reprolint.facts.code import Constant
from reprolint.project import Project, derived
from reprolint.project.index import index_of
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred

_HOLDS_COMMANDS = deferred(r"\.(md|rst|sh|slurm|sbatch)$|(^|/)(makefile|readme[^/]*)$", re.IGNORECASE)
_PLAIN_PATH = deferred(r"(?!.*(?:path|your))[\w./-]+", re.IGNORECASE)


class Options:
    def __init__(self, project: Project) -> None:
        self._project = project

    def instead_of(self, path: str) -> list[str]:
        """The paths that are given in its place. There are none if a command leaves it, or only shows a placeholder."""
        given: list[str] = []
        for script, name in self._by_default.get(path, ()):
            runs = re.compile(rf"(python[\d.]*|Rscript|torchrun|launch)\b.*[\s/]{re.escape(script)}\s")
            flag = re.compile(rf"""--{re.escape(name).replace("_", "[-_]")}[= ] *["']?([^\s"'`]*)""")
            found = [flag.search(line) for line in self._lines if script in line and runs.search(f"{line} ")]
            values = [match[1] for match in found if match and _PLAIN_PATH.fullmatch(match[1])]
            if not found or len(values) < len(found):
                return []
            given += values
        return [] if path in given else list(dict.fromkeys(given))

    @cached_property
    def _by_default(self) -> dict[str, list[tuple[str, str]]]:
        """Each script's name and option."""
        options = defaultdict(list)
        for program in codebase(self._project).analysis:
            for name, (_, default) in index_of(self._project, program).options.items():
                if isinstance(default, Constant) and isinstance(default.value, str):
                    options[default.value].append((name_of(program.path), name))
        return options

    @cached_property
    def _lines(self) -> list[str]:
        texts = (self._project.text(path) or "" for path in filter(_HOLDS_COMMANDS.search, self._project.paths))
        return [line for text in texts for line in re.sub(r"\\\s*\n", " ", text).splitlines()]


@derived
def options(project: Project) -> Options:
    return Options(project)
