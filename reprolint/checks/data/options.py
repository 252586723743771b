"""Defaults of command-line options that every documented command replaces."""

import re

from reprolint.project import Project, derived
from reprolint.support.patterns import deferred

_HOLDS_COMMANDS = deferred(r"\.(md|rst|sh|slurm|sbatch)$|(^|/)(makefile|readme[^/]*)$", re.IGNORECASE)
_PLAIN_PATH = deferred(r"(?!.*(?:path|your))[\w./-]+", re.IGNORECASE)


def instead_of(project: Project, script: str, option: str, default: str) -> list[str]:
    """The paths that are given in its place. There are none if a command leaves it, or only shows a placeholder."""
    runs = re.compile(rf"(python[\d.]*|Rscript|torchrun|launch)\b.*[\s/]{re.escape(script)}\s")
    flag = re.compile(rf"""--{re.escape(option).replace("_", "[-_]")}[= ] *["']?([^\s"'`]*)""")
    found = [flag.search(line) for line in _lines(project) if script in line and runs.search(f"{line} ")]
    given = [match[1] for match in found if match and _PLAIN_PATH.fullmatch(match[1])]
    is_kept = len(given) < len(found) or any(default.startswith(path.removeprefix("./")) for path in given)
    return [] if is_kept else list(dict.fromkeys(given))


@derived
def _lines(project: Project) -> list[str]:
    texts = (project.text(path) or "" for path in filter(_HOLDS_COMMANDS.search, project.paths))
    return [line for text in texts for line in re.sub(r"\\\s*\n", " ", text).splitlines()]
