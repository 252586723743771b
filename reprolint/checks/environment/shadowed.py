"""The gate `not-shadowed`: no bind mount hides the packages that the image installed."""

import posixpath
from collections.abc import Iterable, Iterator

from reprolint.checks.environment.conda import library_of
from reprolint.checks.environment.definition import Definition
from reprolint.checks.environment.out_of_reach import user_site
from reprolint.checks.environment.stages import is_under
from reprolint.checks.environment.stock import known
from reprolint.commands.installs import Installation
from reprolint.commands.installs.model import absolute
from reprolint.commands.model import Container, Link
from reprolint.model.results import Finding, Verdict

_OWN_LIBRARY = {"cran": "/usr/local/lib/R/site-library", "spack": "/opt/spack", "pypi": "/usr/local/lib/python"}
_MOVE_IT = {
    "renv": "Put `ENV RENV_PATHS_LIBRARY=/opt/renv/library RENV_PATHS_CACHE=/opt/renv/cache` before the restore",
    "uv": "Put `ENV UV_PROJECT_ENVIRONMENT=/opt/venv` before `uv sync`",
    "pixi": "Keep the image's `.pixi` in view with a volume of its own (`-v FOLDER/.pixi`)",
}


def judge_shadowed(
    definition: Definition, restores: Iterable[Installation], starts: Iterable[Definition]
) -> Iterator[Finding | Verdict]:
    """`starts` are all the ways in which the repository starts this image."""
    places = {place: restore for restore in restores for place in _places(definition, restore)}
    for start in starts:
        for (folder, what), restore in places.items():
            if start.container and (mount := _hiding(start.container, folder)):
                yield _hidden(start, mount, what if folder == mount.target else f"{what} in {folder}", restore)
                break
        else:
            yield from _searched_first(start)
    yield Verdict("not-shadowed", "pass", "no mount hides the image's packages while the analysis runs")


def _searched_first(start: Definition) -> Iterator[Finding]:
    """What a folder from outside the repository holds cannot be seen."""
    for command in start.analysis:
        names = [name for program in command.programs for name in known("searched-first").get(program.language, ())]
        searched = [(name, each) for name in names for each in command.variables.get(name, "").split(":")]
        for name, folder in searched:
            mount = _hiding(start.container, absolute(command, folder)) if folder and start.container else None
            if mount and mount.source is None:
                message = f"{name} puts the folder mounted on {mount.target} before the image's packages"
                yield Finding("mount-searched-first", message, mount.location, subject=mount.target)
                return


def _places(definition: Definition, restore: Installation) -> Iterator[tuple[str, str]]:
    folder = restore.folder or _configured_folder(definition, restore) or _OWN_LIBRARY[restore.ecosystem]
    yield folder, "the image's packages"
    if restore.cache and not any("renv::isolate" in word for command in definition.build for word in command.words):
        yield restore.cache, "the image's package cache"


def _configured_folder(definition: Definition, restore: Installation) -> str | None:
    """Poetry can be told by a command or a file to keep its packages in the project."""
    if restore.ecosystem == "conda":
        return library_of(restore)
    if restore.tool != "poetry":
        return user_site(definition, restore)
    settings = restore.command.file("poetry.toml")
    text = (settings and definition.project.text(settings.path)) or ""
    by_command = any(
        command.name == "poetry" and "virtualenvs.in-project" in command.words and "true" in command.words
        for command in definition.build
    )
    return absolute(restore.command, ".venv") if by_command or "in-project=true" in text.replace(" ", "") else None


def _hiding(container: Container, folder: str) -> Link | None:
    """Of the mounts above a folder the deepest decides, so a volume on the folder itself protects it."""
    mounts = [(posixpath.normpath(mount.target), mount) for mount in container.mounts]
    above = [(target, mount) for target, mount in mounts if is_under(folder, target)]
    deepest = max(above, key=lambda pair: len(pair[0]))[1] if above else None
    if deepest and deepest.bind:
        return deepest
    versioned = folder == _OWN_LIBRARY["pypi"]
    inside = (
        mount for target, mount in mounts if is_under(target, folder) or (versioned and target.startswith(folder))
    )
    return next((mount for mount in inside if mount.bind), None)


def _hidden(start: Definition, mount: Link, what: str, restore: Installation) -> Finding:
    message = f"the folder mounted on {mount.target} hides {what}"
    move = _MOVE_IT.get(restore.tool, "Install the packages outside the mounted folder")
    remedy = f"{move}, or mount only the folders of data and results."
    by_hand = start.editor or bool(start.container and start.container.interactive)
    unknown = [c.unfollowed for c in start.session if c.unfollowed and c.name not in known("editors")]
    if start.analysis and not start.editor:
        rule = "library-hidden-by-mount"
    elif unknown and not by_hand:
        rule, message = "mounted-command-not-followed", f"{message}, in a command that may run the analysis"
    else:
        rule, message = "library-hidden-in-session", f"{message} from work done in this container"
    return Finding(rule, message, mount.location, remedy, mount.target, related=(restore.location,))
