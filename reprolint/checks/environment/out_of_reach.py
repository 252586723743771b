"""Packages that were installed where the analysis cannot get at them."""

import posixpath
import re
from collections.abc import Iterator

from msgspec.structs import replace

from reprolint.checks.environment.bypasses import makes_its_own
from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.stages import as_finished, bases_crossed, is_under
from reprolint.checks.environment.stock import known, stock_of
from reprolint.checks.packages.discovery import local_source
from reprolint.commands.installs import Installation
from reprolint.commands.installs.model import absolute, files_at
from reprolint.commands.model import Command
from reprolint.facts.environments import ImageName, Run
from reprolint.facts.images import parse_reference
from reprolint.facts.locks import Entry, Lock
from reprolint.model.holes import HOLE
from reprolint.model.results import Finding
from reprolint.project import Project, derived
from reprolint.support.patterns import deferred

_OWN_PLACES = {"poetry": "~/.cache/pypoetry", "pipenv": "~/.local/share/virtualenvs"}
_SAY_WHERE = ("PYTHONPATH", "PYTHONUSERBASE", "JULIA_DEPOT_PATH")
_COPIES_PACKAGES = deferred(r"(?i)isolate\(|use\.cache\W+false|cache[._](symlinks|enabled)|RENV_PATHS")


def left_behind(definition: Definition, restores: list[Installation], lock: Lock) -> Iterator[Finding]:
    """The packages, or the cache that the library only links to, are there only while the image is built."""
    lost = [_lost_folder(definition, each) for each in restores]
    if all(lost):
        path = lock.location.path
        message = f"the packages of {path} need {lost[-1]}, which is not part of the finished image"
        remedy = "Install into a folder that stays in the image, or copy this one too."
        if restores[-1].cache == lost[-1]:
            remedy = "Put `ENV RENV_CONFIG_CACHE_SYMLINKS=FALSE` before the restore, so that renv copies the packages."
        yield Finding("restore-not-followed", message, restores[-1].location, remedy, path)


def sources_left_out(project: Project, restores: list[Installation], lock: Lock) -> Iterator[Finding]:
    """Julia looks for a package that the manifest gives by its path from the place where the manifest now lies."""
    own = [each for each in lock.entries if lock.tool == "Pkg" and local_source(project, each) is not None]
    for entry in own:
        if not any(_sees_source(project, each, entry) for each in restores):
            path = lock.location.path
            message = f"{path} takes {entry.name} from {entry.local_path}, which is not beside it when it is installed"
            remedy = (
                f"Copy {entry.local_path} into the image too, before this line and at the same distance from {path}."
            )
            yield Finding("lock-not-restored", message, restores[-1].location, remedy, entry.name)
            return


def _sees_source(project: Project, restore: Installation, entry: Entry) -> bool:
    folders = (posixpath.join(posixpath.dirname(path), entry.local_path or "") for path in restore.paths)
    names = [f"{folder}/{name}" for folder in folders for name in ("Project.toml", "JuliaProject.toml", "src")]
    files = files_at(restore.command, names, project)
    return any(project.exists(each.path) or each.path in project.folders for each in files)


def _lost_folder(definition: Definition, restore: Installation) -> str | None:
    image, recipe, command = definition.built, definition.recipe, restore.command
    if not (image and recipe and command.container and command.container.building):
        return None
    steps = (step for stage in recipe.stages for step in stage.instructions if isinstance(step, Run))
    lines = [place.line or 0 for place in (*command.via, command.location) if place.path == recipe.path]
    begun = [step for step in steps if lines and (step.location.line or 0) <= lines[-1]]
    mounted = [absolute(command, target) for step in begun[-1:] for target in step.caches]
    cache = _kept_in(definition, restore)
    if folder := next(
        (each for each in (restore.folder, cache) if each and any(is_under(each, m) for m in mounted)), None
    ):
        return folder
    return cache if cache and not as_finished(replace(restore, folder=cache), image) else None


def in_roots_home(definition: Definition, restores: list[Installation], lock: Lock) -> Iterator[Finding]:
    """Root installs the packages below its home folder, which no other user may enter."""
    is_confined = definition.recipe is not None and definition.recipe.kind.startswith("Apptainer")
    by_others = (each for each in definition.analysis if is_confined or each.is_unprivileged or _has_a_users_home(each))
    command = next(by_others, None)
    if command is None or not all(root_base(definition, each) for each in restores):
        return
    kept = [_kept_in(definition, each) or each.folder or _own_place(definition, each) for each in restores]
    is_opened = re.search(r"\b(chmod(?! (-R )?0?[0-7]00 )|chown|setfacl)\b[^&;]* (/root|~)", _said(definition))
    if not is_opened and all(is_under(each, "/root") for each in kept):
        path = lock.location.path
        message = f"the packages of {path} need {kept[-1]}, and the analysis is not run as root"
        remedy = "Install them outside /root, as under /opt, or as the user who runs the analysis."
        related = (restores[-1].location,)
        yield Finding("analysis-in-other-interpreter", message, command.location, remedy, path, related=related)


def _has_a_users_home(command: Command) -> bool:
    return absolute(command, "~").startswith("/home/")


def in_anothers_home(definition: Definition, restores: list[Installation], lock: Lock) -> Iterator[Finding]:
    """Python and Julia look below the home folder of whoever runs them, and root's is not the installing user's."""
    kept = [each.folder or user_site(definition, each) or "" for each in restores]
    if not all(each.startswith("/home/") and each.endswith(("/.local", "/.julia")) for each in kept):
        return
    for command in definition.analysis:
        is_told = not command.variables.keys().isdisjoint(_SAY_WHERE)
        if not (command.is_unprivileged or is_told) and absolute(command, "~") == "/root":
            path = lock.location.path
            message = f"the packages of {path} are in {kept[-1].replace(HOLE, '*')}, where root does not look"
            remedy = "Run the analysis as the user who installed them, as by a last `USER` line."
            related = (restores[-1].location,)
            yield Finding("analysis-in-other-interpreter", message, command.location, remedy, path, related=related)
            return


def user_site(definition: Definition, restore: Installation) -> str | None:
    """Where pip falls back on, when its user may not write to the image's own Python."""
    command, base = restore.command, root_base(definition, restore)
    has_python = base and (stock := stock_of(base)) and stock.languages == ("python",)
    is_barred = has_python and command.is_unprivileged and "/usr/local" not in _said(definition)
    if not is_barred or restore.tool != "pip" or restore.folder:
        return None
    return absolute(command, command.variables.get("PYTHONUSERBASE", "~/.local"))


def _said(definition: Definition) -> str:
    return " ".join(word for each in definition.build for word in each.words)


def _own_place(definition: Definition, restore: Installation) -> str:
    """Where Poetry and Pipenv make an environment, unless they are told otherwise."""
    folder = _OWN_PLACES.get(restore.tool)
    is_moved = any(
        name.startswith(("POETRY_", "PIPENV_", "WORKON_", "XDG_")) and name.endswith(("DIR", "PATH", "HOME"))
        for name in restore.command.variables
    )
    is_own = (
        folder
        and not is_moved
        and "virtualenvs." not in _said(definition)
        and makes_its_own(definition, restore.command, restore)
    )
    return absolute(restore.command, folder) if folder and is_own else ""


def root_base(definition: Definition, restore: Installation) -> ImageName | None:
    """The image that the restore's stage starts from, if its steps are known to run as root."""
    base = next(iter(bases_crossed(restore, definition.built)), None) if definition.built else None
    reference = parse_reference(base.resolved) if base else None
    return base if reference and re.match(known("as-root"), reference.path) else None


def _lacks_python(definition: Definition, restore: Installation) -> bool:
    stock = stock_of(base) if (base := root_base(definition, restore)) else None
    is_added = any(each.system and "python" in " ".join(each.command.words) for each in definition.building)
    return stock is not None and not stock.languages and not is_added


def _kept_in(definition: Definition, restore: Installation) -> str | None:
    """What its library only links to: a cache, or the Python that uv downloads where the image has none."""
    command = restore.command
    if restore.tool == "uv" and _lacks_python(definition, restore):
        return absolute(command, command.variables.get("UV_PYTHON_INSTALL_DIR", "~/.local/share/uv/python"))
    is_copied = _COPIES_PACKAGES.search(_said(definition)) or _has_own_renv_settings(definition.project)
    return None if is_copied else restore.cache


@derived
def _has_own_renv_settings(project: Project) -> bool:
    paths = (path for path in project.paths if path.endswith(("renv/settings.json", "renv/settings.dcf", ".Rprofile")))
    return any(_COPIES_PACKAGES.search(project.text(path) or "") for path in paths)
