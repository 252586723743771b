"""Which folder a lock governs."""

from reprolint.analysis.codebase import codebase
from reprolint.facts.code import Program
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, parents

_KEEPS_TO_ITSELF = frozenset({"docs", "test", "output", "shelved", "web"})


def governed_folder(project: Project, path: str) -> str | None:
    """The lock's own folder, or else the nearest one above that holds analysis code. None if it governs nothing."""
    folder, with_code = folder_of(path), folders_with_code(project)
    if folder in with_code:
        return folder
    role = codebase(project).role(path)
    if role == "vendored":
        return None
    if role in _KEEPS_TO_ITSELF:
        return folder
    return next((parent for parent in parents(folder) if parent in with_code), folder)


@derived
def folders_with_code(project: Project) -> frozenset[str]:
    code = codebase(project)
    paths = {*(program.path for program in code.analysis if not _only_installs(program)), *code.unreadable}
    return frozenset(folder for path in paths for folder in parents(path))


def _only_installs(program: Program) -> bool:
    """A script that installs from a snapshot and loads nothing is a lock for the code above it."""
    return any(each.source == "snapshot" for each in program.installs) and not program.needs
