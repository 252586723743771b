"""An environment that lacks the language or the lock of the code, or is for another system or project."""

import re
from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition, short_name
from reprolint.checks.environment.purpose import can_run
from reprolint.checks.environment.stock import stock_of
from reprolint.checks.packages.coverage import Covered
from reprolint.commands.containers.dockerignore import left_out_by
from reprolint.commands.installs import Installation
from reprolint.commands.model import Container, File
from reprolint.facts.locks import Lock
from reprolint.model.results import Finding
from reprolint.model.terms import language_name
from reprolint.model.wording import listed
from reprolint.project.paths import folder_of, is_within


def without_the_language(definition: Definition, code: Covered) -> Finding | None:
    """A step that is not understood may bring it, as the repository's own use of the image would show."""
    is_run_there = any(each.language == code.language for command in definition.analysis for each in command.programs)
    if is_run_there or can_run(definition, code.language):
        return None
    name = language_name(code.language)
    message = f"{definition.label} was not seen to have {name}, which {code.programs[0].path} is written in"
    remedy = f"Install {name} in the image, or add a second recipe that starts from an image of {name}."
    return Finding("restore-not-followed", message, definition.location, remedy, code.language)


def copied_without(definition: Definition, code: Covered, lock: Lock) -> Finding | None:
    """For packages that are committed beside the code, where the image takes the code and leaves them."""
    image, mounts = definition.built, definition.container.mounts if definition.container else ()
    if image is None:
        return None

    def has(path: str) -> bool:
        links = [link for link in (*mounts, *image.copies) if link.source is not None and is_within(path, link.source)]
        copy = File(path, Container(image, definition.location))
        return bool(links) and (links[0] in mounts or not left_out_by(definition.project, copy))

    path = next((each.location.path for each in lock.entries if not has(each.location.path)), None)
    if path is None or not any(has(program.path) for program in code.programs if program.needs):
        return None
    remedy = f"Copy {folder_of(path) or path} into the image too, and keep it out of .dockerignore."
    return Finding("lock-not-restored", f"the image takes the code without {path}", definition.location, remedy, path)


def for_another_platform(restores: list[Installation], lock: Lock) -> Iterator[Finding]:
    """Conda's packages are built for one system, and a container's is Linux."""
    is_foreign = lock.platforms and all(each.startswith(("osx", "win")) for each in lock.platforms)
    if lock.tool in ("conda", "pixi") and is_foreign and all(each.command.container for each in restores):
        path = lock.location.path
        message = f"{path} holds packages only for {listed(lock.platforms, 2)}, and the container runs Linux"
        yield Finding("lock-not-restored", message, restores[-1].location, "Write the lock for linux-64 too.", path)


def for_another_julia(definition: Definition, lock: Lock) -> Iterator[Finding]:
    """Julia reads a manifest with a version in its name only if that is its own."""
    path = lock.location.path
    named = re.search(r"Manifest-v(\d+\.\d+)\.toml$", path)
    for image in definition.images:
        stock = stock_of(image)
        own = re.match(r"\d+\.\d+", stock.version or "") if stock and stock.languages[:1] == ("julia",) else None
        if named and own and own[0] != named[1]:
            message = f"{short_name(image)} has Julia {own[0]}, which does not read {path}"
            yield Finding("lock-not-restored", message, image.location, f"Start from Julia {named[1]}.", path)
            return


def other_projects(definition: Definition, found: list[Installation], lock: Lock) -> Iterator[Finding]:
    for each in found:
        is_by_the_analysis = any(each.command is command for command in definition.analysis)
        has_a_manifest = any(definition.project.exists(file.path) for file in each.files)
        if each.tool == "Pkg" and each.paths and not has_a_manifest and is_by_the_analysis:
            path = lock.location.path
            message = f"the analysis installs a Julia project that has no manifest, and so does not use {path}"
            remedy = "Commit that project's Manifest.toml, or run the analysis in the project that has one."
            yield Finding("analysis-in-other-interpreter", message, each.location, remedy, path)
            return
