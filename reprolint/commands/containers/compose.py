"""`docker compose`, and the services of Compose files and devcontainers."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.commands.containers import exports, images, running
from reprolint.commands.containers.services import compose_services, extended, included, overridden
from reprolint.commands.model import Cause, Command, Container, Image, Link
from reprolint.commands.options import Options, read_options
from reprolint.commands.outcome import Outcome, in_turn
from reprolint.commands.paths import absolute
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.facts.environments import Service
from reprolint.model.holes import HOLE
from reprolint.project.paths import folder_of, join
from reprolint.support.resources import library_table

_NAMES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
_NO_OPTIONS = Options((), ())


def run(session: Session, command: Command) -> Outcome:
    table = library_table("container-options.yaml")
    start = command.words.index("compose") + 1 if "compose" in command.words[:4] else 1
    common = read_options(command.words[start:], table["compose"]["global"])
    action, *arguments = common.operands or ("",)
    is_listing = action in ("up", "build")
    options = read_options(arguments, table["compose"]["up"] if is_listing else table["docker"]["run"], is_listing)
    if action in ("exec", "cp"):
        return (running.run_in_started if action == "exec" else exports.copy)(session, command, options)
    if action not in ("up", "build", "run"):
        return session.record(command)
    services = _services(session, command, common)
    names = (options.operands or tuple(services)) if is_listing else options.operands[:1]
    if not names or any(name not in services for name in names):
        return session.record(command, "its Compose file or service is not in the repository, or cannot be read")
    return run_services(session, command, [services[name] for name in names], action, options)


def _services(session: Session, command: Command, options: Options) -> dict[str, Service]:
    words = options.all("-f", "--file") or command.variables.get("COMPOSE_FILE", "").split(":")
    if words == [""]:
        folders = (options.last("--project-directory") or ".", "..", "../..")
        found = (word for folder in folders for name in _NAMES if session.find(command, word := f"{folder}/{name}"))
        stem, _, suffix = next(found, "").rpartition(".")
        words = [f"{stem}.{suffix}", f"{stem}.override.{suffix}"]
    services: dict[str, Service] = {}
    for path in filter(None, (session.find(command, word) for word in words)):
        taken = included(session.project, path, command.variables)
        for service in (*taken, *compose_services(session.project, path, command.variables)):
            earlier = services.get(service.name)
            services[service.name] = overridden(earlier, service) if earlier else service
    return services


def run_services(
    session: Session, command: Command, services: Sequence[Service], action: str, options: Options = _NO_OPTIONS
) -> Outcome:
    """Record the command, then build each service and, unless the action is `build`, start it."""
    index = len(session.ledger.commands)
    outcomes, found, started = [session.record(command)], [], []
    for service in (extended(session.project, service) for service in services):
        image, built = _image(session, command, service)
        outcomes.append(built)
        found += [image] if image else []
        if image and action != "build":
            container, outcome = _start(session, command, service, image, options if action == "run" else _NO_OPTIONS)
            started.append(container)
            outcomes.append(_waited_for(session, command, service, outcome, options) if action == "up" else outcome)
    session.ledger.amend(index, replace(command, images=tuple(found), started=tuple(started)))
    if len(found) < len(services):
        session.ledger.give_up(index, "the recipe of its service is not in the repository, or cannot be read")
    return in_turn(outcomes)


def _waited_for(session: Session, command: Command, service: Service, outcome: Outcome, options: Options) -> Outcome:
    if options.last("--exit-code-from") == service.name or options.has("--abort-on-container-failure"):
        return outcome
    if options.has("--abort-on-container-exit") and not options.has("--exit-code-from"):
        # Versions of Compose differ in whether this passes the container's status on.
        return replace(outcome, passes=outcome.passes | outcome.fails)
    reason, remedy = "`compose up` succeeds whatever the container's exit status", "Add `--exit-code-from SERVICE`."
    return session.ledger.ignored(outcome, Cause(reason, command.location, remedy))


def _image(session: Session, command: Command, service: Service) -> tuple[Image | None, Outcome]:
    if service.context is None and service.recipe is None:
        return session.image(service.image) if service.image else None, Outcome()
    if service in session.services:
        return session.services[service], Outcome()
    folder = folder_of(service.location.path)
    recipe = join(folder, service.recipe or f"{service.context}/Dockerfile")
    tags = [service.image.resolved] if service.image and service.image.resolved else []
    context = join(folder, service.context or ".")
    request = images.Build(
        recipe or "", context, tags, service.target, dict(service.build_arguments), inline=service.inline
    )
    session.services[service], outcome = images.build(session, command, request)
    return session.services[service], outcome


def _start(
    session: Session, command: Command, service: Service, image: Image, options: Options
) -> tuple[Container, Outcome]:
    folder = folder_of(service.location.path)
    mounts = tuple(
        Link(
            None if volume.source is None else join(folder, volume.source),
            absolute(volume.target, "/"),
            volume.location,
            bind=volume.source is not None,
        )
        for volume in service.volumes
    )
    entrypoint = service.entrypoint if (given := options.last("--entrypoint")) is None else tuple(given.split())
    own = options.operands[1:] or service.command or (image.command if entrypoint is None else ())
    words = (*(image.entrypoint if entrypoint is None else entrypoint), *own)
    interactive = running.is_interactive(own or words) and bool(words or image.recipe or service.interactive)
    is_editor = service.kind == "devcontainer"
    container = Container(
        image,
        service.location,
        mounts + running.mounts_of(command, options),
        service.interactive if is_editor else interactive,
    )
    variables = {**dict(service.variables), **running.variables_of(session, command, options)}
    workdir, user = options.last("-w", "--workdir") or service.workdir, options.last("-u", "--user") or service.user
    setting = running.setting_in(command, container, workdir, variables, user)
    session.containers[options.last("--name") or service.name] = setting
    if is_editor:
        words = ()
    elif not options.operands[1:]:
        setting = replace(setting, location=service.location)
    steps = [
        scripts.run_text(session, replace(setting, location=step.location), step.script, step.shell)
        for step in service.setup
    ]
    if not (words or container.interactive or is_editor):
        reason = "it runs the image's own command, which the repository does not show"
        steps.append(session.record(replace(setting, words=(HOLE,)), reason))
    steps.append(running.run_inside(session, setting, words))
    return container, running.detached(session, command, options, in_turn(steps))
