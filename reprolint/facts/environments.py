"""Environment definitions: recipes that build an image, and services that run one."""

from msgspec import Struct

from reprolint.model.location import Location


class ImageName(Struct, frozen=True):
    written: str
    location: Location
    resolved: str | None
    """After defaults are substituted. None when a variable has no value."""
    unpinnable: str = ""
    """Why no digest could fix it, as a clause."""


class Run(Struct, frozen=True):
    script: str
    """Shell text that starts on the line of `location`. An exec form is quoted into one."""
    location: Location
    shell: tuple[str, ...] = ("sh", "-c")
    binds: tuple[tuple[str, str], ...] = ()
    """(path in the build context, path in the image) for the duration of this step."""
    caches: tuple[str, ...] = ()
    """Folders of the image whose contents go with the step: `--mount=type=cache` and `tmpfs`."""


class Copy(Struct, frozen=True):
    sources: tuple[str, ...]
    target: str
    location: Location
    stage: int | None = None
    """The stage that it copies from."""
    image: ImageName | None = None
    """The outside image that it copies from."""
    checksum: str | None = None


class Variable(Struct, frozen=True):
    name: str
    value: str
    location: Location
    build_only: bool = False


class User(Struct, frozen=True):
    name: str
    """Or a number."""
    location: Location


class Workdir(Struct, frozen=True):
    path: str
    location: Location


Instruction = Run | Copy | User | Variable | Workdir


class Stage(Struct, frozen=True):
    location: Location
    name: str | None = None
    image: ImageName | None = None
    """The outside image that it starts from. None for `scratch` or an earlier stage."""
    parent: int | None = None
    platform: str | None = None
    instructions: tuple[Instruction, ...] = ()
    """With variables substituted wherever the builder, and not the shell, substitutes them.

    A variable that only the outside image could define stays as `${NAME}`.
    """
    mounted_images: tuple[ImageName, ...] = ()
    entrypoint: tuple[str, ...] | None = None
    command: tuple[str, ...] | None = None
    mounted_stages: tuple[int, ...] = ()
    start: Location | None = None
    """The last line that says what a container runs."""


class Recipe(Struct, frozen=True):
    path: str
    kind: str
    """ "Dockerfile", "Apptainer definition"."""
    stages: tuple[Stage, ...]


class Volume(Struct, frozen=True):
    source: str | None
    """The host's path as written, for a bind mount. None for a named or anonymous volume."""
    target: str
    location: Location


class Service(Struct, frozen=True):
    """A Compose service or a devcontainer. Its paths are relative to the folder of its file."""

    name: str
    kind: str
    """ "Compose service", "devcontainer"."""
    location: Location
    image: ImageName | None = None
    context: str | None = None
    recipe: str | None = None
    target: str | None = None
    build_arguments: tuple[tuple[str, str], ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    workdir: str | None = None
    user: str | None = None
    entrypoint: tuple[str, ...] | None = None
    command: tuple[str, ...] | None = None
    setup: tuple[Run, ...] = ()
    """What runs once in a new container, such as `postCreateCommand`."""
    volumes: tuple[Volume, ...] = ()
    interactive: bool = False
    extends: tuple[tuple[str, str], ...] = ()
    """(file, service) of the Compose services that it is made from, where they lie in other files."""
    features: tuple[ImageName, ...] = ()
    """The devcontainer features that are installed on top of the image."""
    inline: Recipe | None = None
    """Its recipe, where that is written out in its own file."""
