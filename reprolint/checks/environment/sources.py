"""Gathers the environment definitions of a repository. A new kind of definition is one more entry of SOURCES."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.steps import analysis_steps
from reprolint.checks.environment.definition import JOB_CONTAINER, Definition
from reprolint.checks.environment.profiles import profile_definitions
from reprolint.checks.environment.stock import stock_of
from reprolint.checks.records.found import manifests
from reprolint.commands.containers.services import all_services
from reprolint.commands.entry import recipe_image
from reprolint.commands.jobs import all_traces, job_traces
from reprolint.commands.model import Command, Container, Image, Trace
from reprolint.commands.tracer import Tracer
from reprolint.facts.environments import ImageName, Service
from reprolint.facts.images import is_pinned, parse_reference
from reprolint.project import Project, derived
from reprolint.readers.environments import RECIPES, SERVICES
from reprolint.readers.formats import Format

T = TypeVar("T")

_STAND_IN = "image"


def _recipes(project: Project) -> Iterator[Definition]:
    """Each recipe as a plain `docker build` and `docker run` would use it, and as the repository builds it."""
    images = [recipe_image(project, path) for path in _own_files(project, RECIPES)]
    variants = {_identity(image): image for image in (*_built(project), *filter(None, images))}
    # A job's own build is kept, so that what runs during it is seen to run in this definition.
    variants |= {_identity(image): image for image in _built(project)}
    for image in variants.values():
        if recipe := image.recipe:
            stage = recipe.stages[-1 if image.stage is None else image.stage]
            engine = "docker" if recipe.kind == "Dockerfile" else "apptainer"
            start = Command((engine, "run", _STAND_IN), stage.start or stage.location)
            session = _session_in(project, image, start, _STAND_IN) if image.entrypoint or image.command else ()
            yield _of_recipe(project, image, session=session, declared=True)


def _containers(project: Project) -> Iterator[Definition]:
    """What Compose, a devcontainer, a script, `make` or a CI job starts."""
    paths = project.matching(SERVICES)
    found = all_services(project, (path for path in paths if codebase(project).role(path) != "vendored"))
    services = {service.location: service for service in found}
    jobs = {job.image.location for job, _ in job_traces(project) if job.image}
    for trace in _traces(project):
        starters = {container: command for command in trace for container in command.started}
        sessions: dict[Container, list[Command]] = {container: [] for container in starters}
        for command in trace:
            if command.container and not command.container.building:
                sessions.setdefault(command.container, []).append(command)
        for container, session in sessions.items():
            kind = JOB_CONTAINER if container.location in jobs else "container image"
            for definition in _started(project, container, tuple(session), starters.get(container), kind):
                service = services.get(container.location)
                yield _of_service(definition, service) if service else definition


def _manifest_images(project: Project) -> Iterator[Definition]:
    if manifests(project):
        from reprolint.checks.environment.manifests import images

        yield from images(project)


SOURCES: tuple[Callable[[Project], Iterable[Definition]], ...] = (
    _recipes,
    _containers,
    _manifest_images,
    profile_definitions,
)


@derived
def definitions(project: Project) -> tuple[Definition, ...]:
    return tuple(definition for source in SOURCES for definition in source(project))


def starts_of(definition: Definition) -> list[Definition]:
    """Every container that is, or can only be taken to be, made from the same recipe."""
    starts = _starts_by_recipe(definition.project)
    return [*starts.get(definition.recipe.path, ()), *starts.get(None, ())] if definition.recipe else []


@derived
def _starts_by_recipe(project: Project) -> Mapping[str | None, list[Definition]]:
    """Under None are the images that may be ours, though nothing is seen to build them."""
    starts: dict[str | None, list[Definition]] = defaultdict(list)
    for each in definitions(project):
        if not (each.container and each.container.mounts):
            continue
        if each.recipe:
            starts[each.recipe.path].append(each)
        elif each.may_be_our_own or (each.name and not is_pinned(each.name.resolved) and not stock_of(each.name)):
            starts[None].append(each)
    return starts


def _own_files(project: Project, formats: Sequence[Format[T]]) -> dict[str, T]:
    paths = project.matching(formats)
    return project.read_all(formats, (path for path in paths if codebase(project).role(path) != "vendored"))


def _traces(project: Project) -> tuple[Trace, ...]:
    steps = (traced.trace for traced in analysis_steps(project))
    return (*all_traces(project), *steps)


@derived
def _built(project: Project) -> tuple[Image, ...]:
    commands = (command for trace in _traces(project) for command in trace)
    return tuple(dict.fromkeys(image for command in commands for image in command.images if image.recipe))


@derived
def _built_by_name(project: Project) -> Mapping[str, dict[object, Image]]:
    builders: dict[str, dict[object, Image]] = defaultdict(dict)
    for image in _built(project):
        for repository in filter(None, map(_repository, image.tags)):
            builders[repository][_identity(image)] = image
    return builders


def _repository(name: str | None) -> str | None:
    """The tag is left out before parsing, because it is often a variable."""
    folder, slash, last = (name or "").partition("@")[0].rpartition("/")
    bare = f"{folder}{slash}{last.partition(':')[0]}".lower()
    reference = parse_reference(bare)
    return reference.repository if reference else bare or None


def _builders(project: Project, name: ImageName) -> list[Image]:
    return list(_built_by_name(project).get(_repository(name.resolved) or "", {}).values())


def _identity(image: Image) -> object:
    steps = tuple((command.location, command.words) for command in image.build)
    return image.recipe and image.recipe.path, image.stage, image.draws_on, image.copies, steps


def _of_recipe(project: Project, image: Image, session: Trace, declared: bool = False) -> Definition:
    assert image.recipe
    recipe = image.recipe
    # A base that the repository publishes holds what its own recipe installs.
    bases = [name for name in image.draws_on if any(stage.image == name for stage in recipe.stages)]
    inherited = [step for name in bases for base in _builders(project, name)[:1] for step in base.build]
    own = any(base.recipe and base.recipe.path == recipe.path for name in bases for base in _builders(project, name))
    return Definition(
        project,
        recipe.kind,
        recipe.stages[0].location,
        image.draws_on,
        name=image.name,
        built=image if own else replace(image, build=(*inherited, *image.build)),
        session=session,
        paths=(recipe.path,),
        declared=declared,
        editor=_is_for_an_editor(recipe.path),
    )


def _started(
    project: Project, container: Container, session: Trace, starter: Command | None, kind: str
) -> Iterator[Definition]:
    image, name, path = container.image, container.image.name, container.location.path
    if image.recipe and not (name and is_pinned(name.resolved)):
        definition = _of_recipe(project, image, session)
        yield replace(definition, container=container, paths=(*definition.paths, path))
    elif name:
        pulled = Definition(project, kind, name.location, (name,), name, None, True, container, session, (path,))
        builders = [image] if image.recipe else _builders(project, name)
        if not builders:
            yield pulled
        for builder in builders:
            seen = _session_in(project, builder, starter, name.written) if starter and _is_one_off(starter) else session
            if "/" in (name.resolved or "") or is_pinned(name.resolved):
                yield replace(pulled, built=builder, session=seen)
            else:
                yield replace(_of_recipe(project, builder, seen), container=container)


def _is_one_off(starter: Command) -> bool:
    """It alone decides what runs in the container."""
    return "run" in starter.words[1:3] and not {"compose", "-d", "--detach"} & set(starter.words)


def _session_in(project: Project, image: Image, starter: Command, name: str) -> Trace:
    """What a `docker run` line comes to run, now that its image is known."""
    tracer = Tracer(project)
    tracer.load(name, image)
    line = shlex.join(starter.words)
    trace = tracer.run(line, starter.location, cwd=starter.cwd, variables=starter.variables, via=starter.via)
    return tuple(command for command in trace if command.container)


def _of_service(definition: Definition, service: Service) -> Definition:
    editor = service.kind == "devcontainer" or _is_for_an_editor(service.location.path)
    kind = service.kind if definition.pulled else definition.kind
    return replace(definition, kind=kind, declared=True, editor=editor, features=service.features)


def _is_for_an_editor(path: str) -> bool:
    return any(part.startswith((".devcontainer", ".gitpod")) for part in path.split("/"))
