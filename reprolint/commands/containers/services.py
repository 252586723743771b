"""Finds Compose services and devcontainers, with what they take from other files."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce

from msgspec.structs import replace

from reprolint.commands.options import pairs
from reprolint.facts.environments import Service
from reprolint.project import Project
from reprolint.project.paths import folder_of, join
from reprolint.readers.environments import COMPOSE, SERVICES
from reprolint.support.errors import MalformedError, UnreadableError

_DEEPEST = 4


def compose_services(project: Project, path: str, variables: Mapping[str, str]) -> tuple[Service, ...]:
    """With the caller's variables, and those of the `.env` file beside it."""
    services = project.read(path, COMPOSE)
    text = project.text(path) or ""
    if not services or "$" not in text:
        return services or ()
    from reprolint.readers.environments import compose

    try:
        return compose.parse(path, text, {**dotenv(project, posixpath.join(folder_of(path), ".env")), **variables})
    except (MalformedError, UnreadableError):
        return services


def included(project: Project, path: str, variables: Mapping[str, str]) -> list[Service]:
    """The services that a Compose file takes in with `include`, at any depth."""
    from reprolint.readers.environments import compose

    paths = [path]
    for each in paths:
        text = project.text(each) or ""
        with suppress(MalformedError, UnreadableError):
            named = (
                join(folder_of(each), written) for written in (compose.included(text) if "include" in text else ())
            )
            paths += [other for other in dict.fromkeys(named) if other and other not in paths]
    found: dict[str, Service] = {}
    for service in (service for other in paths[1:] for service in compose_services(project, other, variables)):
        found[service.name] = overridden(found[service.name], service) if service.name in found else service
    return list(found.values())


def all_services(project: Project, paths: Iterable[str]) -> list[Service]:
    """Those of the files that are known by their names, and of the files that these include."""
    paths = [path for path in paths if any(format.matches(path) for format in SERVICES)]
    own = [service for services in project.read_all(SERVICES, paths).values() for service in services]
    taken = (each for path in paths if COMPOSE.matches(path) for each in included(project, path, {}))
    return list(dict.fromkeys((*own, *taken)))


def as_started(project: Project, service: Service) -> Service:
    """A service as plain `docker compose` sees it: with `.env`, and joined with its file's override or base."""
    stem, _, suffix = service.location.path.rpartition(".")
    stem = stem.removesuffix(".override")
    paths = (f"{stem}.{suffix}", f"{stem}.override.{suffix}") if service.kind != "devcontainer" else ()
    layers = [other for path in paths for other in compose_services(project, path, {}) if other.name == service.name]
    return reduce(overridden, layers) if layers else service


def dotenv(project: Project, path: str) -> dict[str, str]:
    lines = (project.text(path) or "").splitlines()
    return {name: value.strip("\"'") for name, value in pairs(lines).items() if name.isidentifier()}


def extended(project: Project, service: Service, depth: int = 0) -> Service:
    """The service laid over those of other files that it is made from."""
    for written, name in reversed(service.extends if depth < _DEEPEST else ()):
        path = join(folder_of(service.location.path), written) or ""
        for base in compose_services(project, path, {}):
            if base.name == name:
                service = overridden(extended(project, base, depth + 1), service)
    return service


def overridden(base: Service, later: Service) -> Service:
    """One service from two, with its paths relative to the later one's file."""
    step = posixpath.relpath("/" + folder_of(base.location.path), "/" + folder_of(later.location.path))

    def moved(path: str | None) -> str | None:
        return path and posixpath.join(step, path)

    volumes = tuple(replace(volume, source=moved(volume.source)) for volume in base.volumes)
    return replace(
        later,
        image=later.image or base.image,
        context=later.context or moved(base.context),
        recipe=later.recipe or moved(base.recipe),
        inline=later.inline or (None if later.recipe else base.inline),
        target=later.target or base.target,
        workdir=later.workdir or base.workdir,
        user=later.user or base.user,
        entrypoint=base.entrypoint if later.entrypoint is None else later.entrypoint,
        command=base.command if later.command is None else later.command,
        build_arguments=base.build_arguments + later.build_arguments,
        variables=base.variables + later.variables,
        volumes=volumes + later.volumes,
    )
