"""Looks for near misses where no installation restores the lock, and says how one could."""

import re
from itertools import dropwhile, pairwise

from msgspec.structs import replace

from reprolint.checks.environment.definition import Definition, short_name
from reprolint.checks.environment.out_of_reach import root_base
from reprolint.checks.environment.restoring import installs_lock, with_exports
from reprolint.checks.environment.stages import is_under
from reprolint.checks.environment.stock import is_lock_tool, stock_of
from reprolint.commands.containers.dockerignore import left_out_by
from reprolint.commands.installs import Installation
from reprolint.commands.installs.model import absolute
from reprolint.commands.model import Cause, Command
from reprolint.facts.environments import ImageName, Workdir
from reprolint.facts.locks import Lock
from reprolint.model.holes import HOLE
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project.paths import folder_of, is_within, join, name_of


def what_it_holds(lock: Lock) -> str:
    """A snapshot's file is a recipe or a script, which nobody would speak of installing."""
    return f"packages from the {lock.kind} in {lock.location.path}" if lock.is_dated else lock.location.path


def not_restored(definition: Definition, found: list[Installation], lock: Lock) -> Finding:
    path, label = lock.location.path, definition.description
    if missed := _near_miss(definition, found, lock):
        return missed
    hidden = [
        command.unfollowed for command in definition.commands if command.unfollowed and _could_install(command, path)
    ]
    hidden += [Cause("what this line installs is only known when it runs", e.location) for e in found if _is_obscure(e)]
    others = [each for each in found if each.paths or each.projects or _named(each)]
    if not others and (opaque := _opaque_image(definition)):
        message = f"nothing in the repository shows that {short_name(opaque)} holds the packages of {path}"
        # Naming the recipe in the settings does not vouch for its base.
        is_recipe_named = (
            definition.recipe and join("", definition.project.settings.environment or "") in definition.paths
        )
        rule = "restore-not-followed" if is_recipe_named else "image-contents-unknown"
        return Finding(rule, message, opaque.location, subject=opaque.resolved or opaque.written)
    if hidden:
        message = f"{label} may or may not install {what_it_holds(lock)}: {hidden[0].reason}"
        return Finding("restore-not-followed", message, hidden[0].location, subject=path)
    if not others:
        return Finding(
            "lock-not-restored",
            f"{label} never installs {what_it_holds(lock)}",
            definition.location,
            _how(definition, lock),
            path,
        )
    other = next((each for each in others if each.paths), others[0])
    what = listed(
        [file.path for file in other.files]
        or [name_of(name) for name in other.paths]
        or _named(other)
        or ["the project's own list of packages"],
        3,
    )
    return Finding(
        "lock-not-restored", f"{label} installs {what}, not {path}", other.location, _how(definition, lock), path
    )


def _is_obscure(installation: Installation) -> bool:
    unnamed = any(package.written == HOLE for package in installation.packages)
    return unnamed or any(HOLE in path for path in installation.paths)


def _could_install(command: Command, lock: str) -> bool:
    """Not the image's own set-up scripts or a downloaded installer, nor anything that cannot see the lock."""
    is_set_up = command.name in (".", "source") and command.file("".join(command.words[1:2])) is None
    if is_set_up or (command.piped_from and command.piped_from.name in ("curl", "wget")):
        return False
    links = (*command.container.mounts, *command.container.image.copies) if command.container else ()
    return any(link.source is not None and is_within(lock, link.source) for link in links)


def _near_miss(definition: Definition, found: list[Installation], lock: Lock) -> Finding | None:
    path, project = lock.location.path, definition.project
    for each in with_exports(definition.building):
        if installs_lock(project, each, lock):
            if moved := _moved_after(definition, each):
                message = f"the packages of {path} may reach the finished image in what this line packs or copies"
                remedy = "Copy their folder itself with `COPY --from`."
                return Finding("restore-not-followed", message, moved.location, remedy, path)
            message = f"{path} is installed in a build stage whose packages do not reach the finished image"
            remedy = "Copy that stage's library into the last stage, or install the lock there."
            return Finding("lock-not-restored", message, each.location, remedy, path)
    for each in found:
        if each.resolves and any(file.path == path for file in each.files):
            message = f"versions are chosen afresh here, whatever {path} says"
            return Finding("lock-not-restored", message, each.location, _how(definition, lock), path)
        if copy := _copied_by_a_command(definition, each, path):
            message = f"this line installs a file that may be the copy of {path} made at {copy.location}"
            remedy = "Install the lock from the place that `COPY` put it in."
            return Finding("restore-not-followed", message, each.location, remedy, path)
        if each.tool == "Pkg" and each.paths and not each.files and "/environments/v" in each.paths[0]:
            message = f"Julia is started here with no project, so it does not install {path}"
            remedy = f"Start it with `--project={folder_of(path) or '.'}`, or set `JULIA_PROJECT`."
            return Finding("lock-not-restored", message, each.location, remedy, path)
        seen = (file for word in each.paths if (file := each.command.file(word)) and file.path == path)
        if line := next(filter(None, (left_out_by(project, file) for file in seen)), None):
            message = f"this line keeps {path} out of the image, so it cannot be installed there"
            return Finding("lock-not-restored", message, line, f"Add `!{path}` at the end of this file.", path)
        if definition.built and not each.files and any(name_of(name) == name_of(path) for name in each.paths):
            if _may_start_beside(definition, each, path):
                message = f"this line finds {path} only if the base image starts in the folder that it was copied to"
                return Finding("restore-not-followed", message, each.location, "Name that folder with `WORKDIR`.", path)
            message = f"{path} has not been copied into the image where this line looks for it"
            remedy = f"Add `COPY {path} .` before this line."
            if definition.recipe and definition.recipe.kind != "Dockerfile":
                remedy = f"List {path} under `%files`, with the place where this line looks for it."
            return Finding("lock-not-restored", message, each.location, remedy, path)
    return None


def _may_start_beside(definition: Definition, installation: Installation, path: str) -> bool:
    """The recipe names no working folder, and that of its base is not known."""
    container, recipe = installation.command.container, definition.recipe
    if not (container and recipe and recipe.kind == "Dockerfile") or root_base(definition, installation):
        return False
    is_named = any(isinstance(step, Workdir) for stage in recipe.stages for step in stage.instructions)
    is_relative = any(is_under(each, container.image.workdir) for each in installation.paths)
    is_copied = any(link.source is not None and is_within(path, link.source) for link in container.image.copies)
    return is_copied and is_relative and not is_named and installation.command.cwd == container.image.workdir


def _moved_after(definition: Definition, restore: Installation) -> Command | None:
    """A later command of the same stage that packs or copies its packages."""
    stage = restore.command.container and restore.command.container.location
    for command in dropwhile(lambda each: each is not restore.command, definition.build):
        is_named = any(is_under(restore.folder or HOLE, absolute(command, word)) for word in command.words[1:])
        packs = re.match(r"(conda|venv|pixi)[- ]pack\b", " ".join((command.name, *command.words[1:2])))
        is_there = command.container and command.container.location == stage
        if is_there and (packs or (is_named and command.name in ("tar", "cp", "mv", "rsync"))):
            return command
    return None


def through_copy(definition: Definition, installation: Installation, lock: Lock) -> Installation:
    """Installing what the same build step has just copied from the lock is installing the lock."""
    copy = (
        None
        if installation.files or lock.includes
        else _copied_by_a_command(definition, installation, lock.location.path)
    )
    if copy and copy.name == "cp" and not copy.skippable and copy.container == installation.command.container:
        is_next = any(one is copy and other is installation.command for one, other in pairwise(definition.build))
        if is_next and len(installation.paths) == 1 and (source := copy.file(copy.words[-2])):
            return replace(installation, files=(source,))
    return installation


def _copied_by_a_command(definition: Definition, installation: Installation, path: str) -> Command | None:
    for command in definition.build if installation.paths else ():
        if command.name in ("cp", "mv", "ln") and len(command.words) > 2:
            source, target = command.file(command.words[-2]), absolute(command, command.words[-1])
            if source and source.path == path and {target, f"{target}/{name_of(path)}"} & set(installation.paths):
                return command
    return None


def _named(installation: Installation) -> list[str]:
    return [package.written.replace(HOLE, "...") for package in installation.packages if not is_lock_tool(package.name)]


def _opaque_image(definition: Definition) -> ImageName | None:
    """An image that could hold the lock's packages already."""
    if definition.built is None:
        return definition.name
    return next((image for image in definition.built.draws_on if stock_of(image) is None), None)


def _how(definition: Definition, lock: Lock) -> str | None:
    name = name_of(lock.location.path)
    command = {
        "pip": f"pip install -r {name}",
        "uv": "uv sync --locked",
        "poetry": "poetry install",
        "pdm": "pdm sync",
        "pipenv": "pipenv sync",
        "renv": 'Rscript -e "renv::restore()"',
        "packrat": 'Rscript -e "packrat::restore()"',
        "pak": 'Rscript -e "pak::lockfile_install()"',
        "rv": "rv sync",
        "Pkg": "julia --project=. -e 'using Pkg; Pkg.instantiate()'",
        "pixi": "pixi install --locked",
        "spack": "spack --env . install",
        "conda": f"conda env create --file {name}" if name.endswith("ml") else f"conda create -n study --file {name}",
        "conda-lock": f"conda-lock install {name}",
    }.get("conda-lock" if lock.writer == "conda-lock" else lock.tool)
    if definition.profile:
        return f"Run `{command}` in the shell's hook, or list the packages in {definition.label}." if command else None
    if definition.pulled and definition.session:
        return command and f"Run `{command}` in the container, before the analysis."
    if definition.recipe and definition.recipe.kind != "Dockerfile":
        return command and f"List {lock.location.path} under `%files`, and run `{command}` under `%post`."
    return command and f"Copy {lock.location.path} into the image and run `{command}` there."
