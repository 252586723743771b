"""What L2 must know of conda: where it installs, and which lines of its lists it passes over."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from reprolint.checks.environment.bypasses import may_activate
from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.stock import stock_of
from reprolint.commands.installs import Installation
from reprolint.commands.model import Command
from reprolint.facts.locks import Lock
from reprolint.model.holes import HOLE
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.project.paths import folder_of, join
from reprolint.support.patterns import deferred

_FOR_TOOLS = deferred(r" (?:-e|--environment)[ =](docs?|lint|format|style|build|release)(?: |$)")
_NAME_IN_FILE = deferred(r"(?m)^name: *[\"']?([\w.-]+)")
_USUAL_ROOT = "/opt/conda"
_ROOT = deferred(r"(/[^:]*?(?:conda|mamba|forge)[^/:]*)/(?:conda)?bin(?:/|:|$)")


def library_of(installation: Installation) -> str:
    """For an environment that is not given by its path."""
    command = installation.command
    variables, words = command.variables, command.words
    on_path = _ROOT.search(f"{words[0]}:{variables.get('PATH', '')}")
    root = variables.get("MAMBA_ROOT_PREFIX") or variables.get("CONDA_DIR") or (on_path[1] if on_path else _USUAL_ROOT)
    if (named := _named(words)) and named != "base":
        return posixpath.join(root, "envs", named)
    return posixpath.join(root, "envs" if "create" in words else "lib")


def other_environments(definition: Definition, restores: list[Installation], lock: Lock) -> Iterator[Finding]:
    """The analysis starts in a conda environment other than the named one that the lock went into."""
    in_image = all(each.command.container and each.command.container.building for each in restores)
    is_plain = in_image and all(map(stock_of, definition.images)) and not may_activate(definition)
    inside = dict(_environments(definition, "base" if is_plain else None))
    filled = {_filled(definition.project, each, lock, inside) for each in restores}
    for command in () if None in filled else definition.analysis:
        used = inside[id(command)] if command.programs or command.launchers else None
        if used and used not in filled and HOLE not in used and "$" not in used:
            path, into = lock.location.path, listed(sorted(filter(None, filled)))
            message = f"the analysis runs in the conda environment {used}, but {path} was installed into {into}"
            by_pip = f"Install it with `conda run -n {used} pip install`."
            remedy = by_pip if into == "base" else f"Start the analysis with `conda run -n {into}`."
            related = (restores[-1].location,)
            yield Finding("analysis-in-other-interpreter", message, command.location, remedy, into, related=related)
            return


def _environments(definition: Definition, usual: str | None) -> Iterator[tuple[int, str | None]]:
    """The one that each command runs in, by the command's id. What a step of the build activates ends with it."""
    container, active = None, usual
    for command in definition.commands:
        if command.container is not container:
            container, active = command.container, usual
        if command.words[1:2] and command.words[1].rpartition("/")[2] == "activate":
            bare = "base" if command.words[1] == "activate" else None
            active = posixpath.basename(command.words[-1]) if command.words[2:] else bare
        elif command.unfollowed or command.name in (".", "source"):
            active = None
        yield id(command), _used(command, active)


def tools_only(project: Project, restores: list[Installation], lock: Lock) -> Iterator[Finding]:
    """pixi installs only an environment for docs or linting, which the manifest keeps apart from the default one."""
    if lock.tool != "pixi":
        return
    manifests = (join(folder_of(lock.location.path), name) or "" for name in ("pixi.toml", "pyproject.toml"))
    text = "\n".join(project.text(path) or "" for path in manifests if project.exists(path))
    chosen = [_FOR_TOOLS.search(" ".join(each.command.words)) for each in restores]
    names = [each[1] for each in chosen if each]
    apart = r"^({0} *=.*|\[.*environments\.{0}\][^#]*?)no-default-feature *= *true"
    if all(chosen) and all(re.search(apart.format(name), text, re.MULTILINE) for name in names):
        path = lock.location.path
        message = f"only the environment {names[-1]} of {path} is installed, and it leaves the default packages out"
        yield Finding("restore-not-followed", message, restores[-1].location, "Add `pixi install --locked`.", path)


def _filled(project: Project, restore: Installation, lock: Lock, inside: Mapping[int, str | None]) -> str | None:
    """The environment that conda is told, or else the one that its file names. pip fills the one that it runs in."""
    words = restore.command.words
    if restore.tool != "conda":
        return inside[id(restore.command)] if restore.tool == "pip" and not restore.folder else None
    if restore.folder or {"-n", "--name"} & {word.partition("=")[0] for word in words} or "create" not in words:
        return _named(words)
    given = _NAME_IN_FILE.search(project.text(lock.location.path) or "")
    return given[1] if given else None


def _named(words: tuple[str, ...]) -> str | None:
    named = re.search(r" (?:-n|--name)[ =](\S+)", " ".join(words))
    return named[1] if named and HOLE not in named[1] and "$" not in named[1] else None


def _used(command: Command, active: str | None) -> str | None:
    if command.launchers:
        return _named(command.launchers[-1])
    program = command.interpreter or command.words[0]
    if on_path := re.search(r"/envs/([^/:]+)/bin", program if "/" in program else command.variables.get("PATH", "")):
        return on_path[1] if active in (None, "base") else active
    is_chosen = "/" in program or {"ENV_NAME", "BASH_ENV"} & command.variables.keys()
    return None if is_chosen else active


def pip_lines_lost(restore: Installation, found: list[Installation], lock: Lock) -> Finding | None:
    """Conda hands packages to pip only from an environment file."""
    if lock.kind not in ("conda package list", "explicit conda list") or restore.command.name == "conda-lock":
        return None
    lost = [entry for entry in lock.entries if entry.ecosystem == "pypi"]
    by_pip = [each for each in found if each.ecosystem == "pypi"]
    named = {(package.name or "").lower() for each in by_pip for package in each.packages if package.exact}
    lost = [entry for entry in lost if entry.name.lower() not in named]
    if not lost:
        return None
    path = lock.location.path
    message = f"conda cannot install the lines of {path} that are for pip: {listed((each.name for each in lost), 3)}"
    remedy = "Commit the output of `conda env export`, and install it with `conda env create --file`."
    rule = "restore-not-followed" if any(each.paths for each in by_pip) else "lock-not-restored"
    return Finding(rule, message, restore.location, remedy, path, related=(lost[0].location,))
