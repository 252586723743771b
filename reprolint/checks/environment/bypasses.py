"""Ways in which the analysis can miss a lock that was installed: it is removed again, or another Python is started."""

import posixpath
import re
from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.stages import is_under
from reprolint.checks.environment.stock import is_lock_tool, stock_of
from reprolint.checks.packages.foreign import supplied
from reprolint.commands.installs import Installation
from reprolint.commands.installs.model import absolute
from reprolint.commands.model import Command
from reprolint.facts.images import parse_reference
from reprolint.facts.locks import Lock
from reprolint.model.holes import HOLE
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table
from reprolint.tables.spelling import folded

_R_REMOVAL = deferred(r"\b(?:remove\.packages|renv::remove|pak::pkg_remove)\((c\([^)]*|[^,)]*)")
_OWN_ENVIRONMENT = ("uv", "poetry", "pdm", "pipenv", "hatch", "rye", "pixi", "conda", "mamba", "micromamba")
_NO_VIRTUAL = deferred(
    r"virtualenvs[._]create|\bcreate *=|--system|PIPENV_SYSTEM|VIRTUAL_ENV|activate|env info|--venv|site-packages"
)
_START_UP_FILE = deferred(r"rc$|profile|sitecustomize|\.pth$|/etc/environment")
_ENTERS = deferred(r"%environment[^%]*((conda|mamba)[^%]*activate|activate +\w)|(APPTAINER|SINGULARITY)_ENVIRONMENT")
_OF_A_SHELL = deferred(r"(bash|zsh)rc$|/\.(bash_)?profile$")
_READS_START_UP_FILE = deferred(r"(?mi)^\s*SHELL\b|BASH_ENV|^#!.* -")


def removals(definition: Definition, restore: Installation, found: list[Installation], lock: Lock) -> Iterator[Finding]:
    last = definition.analysis[-1] if definition.analysis else None
    later = definition.between(restore.command, last)
    locked = {folded(name) for entry in lock.entries for name in (entry.name, *supplied(entry, "pypi"))}
    for index, command in enumerate(later):
        is_wiped = command.name == "rm" and restore.folder in [absolute(command, word) for word in command.words[1:]]
        removed = [entry.name for entry in lock.entries] if is_wiped else _removed(command, lock)
        names = [name for name in removed if folded(name) in locked and not is_lock_tool(name)]
        if not names:
            continue
        # A package that is put back is judged as an installation over the lock.
        again = (each for each in found if any(each.command is step for step in later[index:]))
        back = {folded(package.name or "") for each in again for package in each.packages if package.exact}
        if gone := [name for name in names if folded(name) not in back]:
            message = f"{listed(gone, 3)} from {lock.location.path} {'is' if len(gone) == 1 else 'are'} removed here"
            remedy = "Take this step out. If the analysis does not need the package, take it out of the lock."
            yield Finding("lock-overridden", message, command.location, remedy, gone[0], related=(restore.location,))


def left_out(restores: list[Installation], found: list[Installation], lock: Lock) -> Iterator[Finding]:
    """The restore is told to pass some packages over, or it is one arm of a choice whose other arm ignores the lock."""
    path = lock.location.path
    locked = {folded(entry.name) for entry in lock.entries if entry.local_path is None and not is_lock_tool(entry.name)}
    locked -= {folded(package.name or "") for each in found for package in each.packages if package.exact}
    omitted = [[name for name in each.omits if folded(name) in locked] for each in restores]
    if all(omitted):
        message = f"{listed(omitted[-1], 3)} from {path} may be missing, or come from elsewhere: this line skips it"
        yield Finding("restore-not-followed", message, restores[-1].location, "Install the whole lock.", path)
    elif all(
        each.command.skippable and each.command.container and each.command.container.building for each in restores
    ):
        for each in found:
            names = [package.written for package in each.packages if folded(package.name or "") in locked]
            if names and each.command.skippable and not (each.files or each.constraints):
                message = f"a condition decides whether {path} is installed, or {listed(names, 3)} without it"
                yield Finding("restore-not-followed", message, each.location, "Install the lock in every case.", path)
                return


def _removed(command: Command, lock: Lock) -> list[str]:
    if command.name in ("R", "Rscript"):
        lists = _R_REMOVAL.findall(" ".join(command.words))
        return [name for written in lists for name in re.findall(r"[\"']([\w.]+)[\"']", written)]
    operands = [word for word in command.words[1:] if word[:1] != "-"]
    line = " ".join((re.sub(r"[\d.]+$", "", command.name), *operands, ""))
    for start in library_table("installers.yaml")["removers"]:
        if line.startswith(f"{start} "):
            is_whole = any((file := command.file(word)) and file.path == lock.location.path for word in operands)
            return [entry.name for entry in lock.entries] if is_whole else operands[start.count(" ") :]
    return []


def other_interpreters(definition: Definition, restores: list[Installation], lock: Lock) -> Iterator[Finding]:
    """For Python, whose packages belong to one environment."""
    if any(each.ecosystem != "pypi" for each in restores) or may_activate(definition):
        return
    for command in definition.analysis:
        is_python = any(program.language == "python" for program in command.programs)
        if not is_python or any(posixpath.basename(words[0]) in _OWN_ENVIRONMENT for words in command.launchers):
            continue
        used = _environment_of(command)
        if used != HOLE and not any(_reaches(definition, command, used, each) for each in restores):
            where = f"the environment in {used}" if used else "the system's own Python"
            into = restores[-1].folder or (f"an environment of {restores[-1].tool}'s own" if not used else "another")
            message = f"the analysis runs with {where}, but {lock.location.path} was installed into {into}"
            related = (restores[-1].location,)
            tool = restores[-1].tool
            remedy = f"Start the analysis with `{tool} run`." if tool in _OWN_ENVIRONMENT else None
            yield Finding("analysis-in-other-interpreter", message, command.location, remedy, into, related=related)
            return


def _environment_of(command: Command) -> str | None:
    """The virtual environment whose Python a command starts. None for the system's own."""
    program = command.interpreter or command.words[0]
    if "/bin/" in program:
        folders = [program.rpartition("/bin/")[0] or "/usr"]
    else:
        on_path = (each.rstrip("/") for each in command.variables.get("PATH", "").split(":"))
        folders = [command.variables.get("VIRTUAL_ENV", "")]
        folders += [each.removesuffix("/bin") for each in on_path if "env" in each and each.endswith("/bin")]
    folder = next(filter(None, folders), "/usr")
    if HOLE in folder or "$" in folder:
        return HOLE
    return None if folder in ("/usr", "/usr/local") else absolute(command, folder)


def _reaches(definition: Definition, command: Command, used: str | None, restore: Installation) -> bool:
    folder = restore.folder
    if folder is None and used is None and restore.tool in ("poetry", "pipenv"):
        return not makes_its_own(definition, command, restore)
    if folder is None:
        # Poetry and Pipenv choose a place of their own, and an environment that is not made here came with the image.
        return used is None or restore.tool not in ("pip", "uv") or not _is_made_apart(definition, used)
    search = ":".join(command.variables.get(name, "") for name in ("PYTHONPATH", *(() if used else ("PATH",))))
    is_bare = "/" not in (command.interpreter or command.words[0])
    if HOLE in folder or "$" in folder or (used and is_under(folder, used)):
        return True
    if is_bare and any(is_under(absolute(command, each), folder) for each in search.split(":") if each):
        return True
    # An image that we do not know may have put the folder on its PATH.
    is_system = folder.endswith("/.local") or folder in ("/usr", "/usr/local")
    return used is None and (is_system or (is_bare and not all(map(stock_of, definition.images))))


def _is_plain_image(definition: Definition) -> bool:
    """One that starts as root, with no environment active."""
    references = [parse_reference(image.resolved) for image in definition.images]
    return all(each and each.path.startswith("library/") for each in references)


def makes_its_own(definition: Definition, command: Command, restore: Installation) -> bool:
    """Poetry and Pipenv make a virtual environment, unless something here tells them otherwise or enters it."""
    settings = restore.command.file("poetry.toml")
    said = [word for each in definition.commands for word in each.words]
    said += [
        *restore.command.variables,
        *command.variables,
        (settings and definition.project.text(settings.path)) or "",
    ]
    is_told = _NO_VIRTUAL.search(" ".join(said)) or "POETRY_VIRTUALENVS_CREATE" in said
    has_new_path = command.variables.get("PATH") not in (None, restore.command.variables.get("PATH"))
    return _is_plain_image(definition) and not is_told and not has_new_path


def _is_made_apart(definition: Definition, folder: str) -> bool:
    return any(
        {"venv", "virtualenv"} & set(command.words[:2])
        and "--system-site-packages" not in command.words
        and folder in (absolute(command, word) for word in command.words[1:])
        for command in definition.commands
    )


def may_activate(definition: Definition) -> bool:
    """A start-up file, a link, a Nix hook or conda in Apptainer's `%environment` can switch environments unseen."""
    links = (command for command in definition.commands if command.name == "ln")
    return (
        definition.profile is not None
        or writes_start_up_file(definition)
        or bool(definition.recipe and _ENTERS.search(definition.project.text(definition.recipe.path) or ""))
        or any("python" in " ".join(command.words) for command in links)
    )


def writes_start_up_file(definition: Definition) -> bool:
    """One that may be read. What a recipe starts by itself is no login shell, unless it says so."""
    written = [each.stdout for each in definition.commands if each.stdout and _START_UP_FILE.search(each.stdout)]
    if not (written and definition.recipe and definition.container is None and all(map(stock_of, definition.images))):
        return bool(written)
    may_read = _READS_START_UP_FILE.search(definition.project.text(definition.recipe.path) or "") or any(
        each.name in ("bash", "zsh", ".", "source") or each.unfollowed for each in definition.session
    )
    return bool(may_read) or not all(map(_OF_A_SHELL.search, written))
