"""Readers of environment definitions."""

from reprolint.facts.environments import Recipe, Service
from reprolint.readers.formats import Format

DOCKERFILE: Format[Recipe] = Format(
    "readers.environments.dockerfile:read",
    tuple(
        pattern.format(name)
        for name in ("dockerfile", "containerfile")
        for pattern in ("{}", "{}.*", "{}-*", "{}_*", "*.{}", "*-{}", "*_{}")
    ),
)
APPTAINER: Format[Recipe] = Format(
    "readers.environments.apptainer:read",
    (
        "*.def",
        *(pattern.format(name) for name in ("singularity", "apptainer") for pattern in ("{}*", "*.{}")),
        "*.recipe",
    ),
)
COMPOSE: Format[tuple[Service, ...]] = Format(
    "readers.environments.compose:read",
    tuple(
        f"{name}.{suffix}"
        for name in ("compose", "compose.*", "compose-*", "docker-compose*", "podman-compose*")
        for suffix in ("yml", "yaml")
    ),
)
DEVCONTAINER: Format[tuple[Service, ...]] = Format(
    "readers.environments.devcontainer:read", ("devcontainer.json", ".devcontainer.json")
)

RECIPES: tuple[Format[Recipe], ...] = (DOCKERFILE, APPTAINER)
SERVICES: tuple[Format[tuple[Service, ...]], ...] = (COMPOSE, DEVCONTAINER)
