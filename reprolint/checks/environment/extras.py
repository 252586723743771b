"""Whether the restore asks for the extras and groups that hold what the code loads."""

import re
from collections.abc import Iterator

from reprolint.checks.packages.coverage import Covered
from reprolint.checks.packages.uses import loaded_by
from reprolint.commands.installs import Installation
from reprolint.facts.locks import Lock
from reprolint.model.results import Finding
from reprolint.project import Project
from reprolint.tables.spelling import folded


def extras_left_out(project: Project, restores: list[Installation], code: Covered, lock: Lock) -> Iterator[Finding]:
    optional = {folded(entry.name): entry.only_with for entry in lock.entries if entry.only_with}
    lines = [" ".join(each.command.words) for each in restores]
    settings = project.text(lock.location.path.replace("uv.lock", "pyproject.toml")) or ""
    # What an exported list holds, or a setting adds, is not seen on these lines.
    if (
        not optional
        or "default-groups" in settings
        or any(not line.startswith("uv ") or " pip " in line for line in lines)
    ):
        return
    for loaded in (each for program in code.programs for each in loaded_by(project, program)):
        parts = optional.get(folded(loaded.name), ()) if loaded.use == "required" else ()
        if parts and not any(_installs(line, part) for line in lines for part in parts):
            message = f"this line leaves out `{parts[0]}`, which holds the {loaded.name} that {loaded.location} needs"
            remedy = f"Ask for `{parts[0]}` with `--extra` or `--group`, or make {loaded.name} a plain dependency."
            yield Finding("lock-not-restored", message, restores[-1].location, remedy, lock.location.path)
            return


def _installs(line: str, part: str) -> bool:
    is_default = part == "dev" and not re.search(r"--no-(dev|default-groups)", line)
    return is_default or bool(re.search(rf"--all-(extras|groups)|--(extra|group)[ =]{re.escape(part)}(?!\S)", line))
