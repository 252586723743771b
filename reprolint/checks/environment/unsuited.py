"""The lock is handed to an installer that takes nothing from it, or the analysis installs another project."""

import re
from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition, short_name
from reprolint.checks.environment.stock import stock_of
from reprolint.commands.installs import Installation
from reprolint.facts.locks import Lock
from reprolint.model.results import Finding
from reprolint.model.wording import listed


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
