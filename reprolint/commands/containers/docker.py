"""`docker` and the engines that copy its commands."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from reprolint.commands.containers import compose, exports, images, running
from reprolint.commands.effects import image_id
from reprolint.commands.model import Command, Container
from reprolint.commands.options import Options, pairs, read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.session import Session, image_key
from reprolint.facts.environments import ImageName
from reprolint.model.holes import HOLE
from reprolint.support.resources import library_table

_GROUPS = ("image", "container", "buildx", "builder")


def run(session: Session, command: Command) -> Outcome:
    if command.name == "executor":
        return run_kaniko(session, command) if is_kaniko(command) else session.record(command)
    valued = library_table("container-options.yaml")["docker"]
    words = read_options(command.words[1:], valued["global"]).operands
    action, *arguments = (words[1:] if words and words[0] in _GROUPS else words) or ("",)
    if action == "compose":
        return compose.run(session, command)
    if action not in _ACTIONS:
        return session.record(command, "what it builds cannot be followed" if action == "bake" else None)
    kind, follow = _ACTIONS[action]
    return follow(session, command, read_options(arguments, valued.get(kind, ()), anywhere=kind == "build"))


def is_kaniko(command: Command) -> bool:
    return command.words[:1] == ("/kaniko/executor",) or (
        command.name == "executor" and "--context" in " ".join(command.words)
    )


def run_kaniko(session: Session, command: Command) -> Outcome:
    valued = ("-c", "--context", "-f", "--dockerfile", "-d", "--destination", "--target", "--build-arg")
    options = read_options(command.words[1:], valued, anywhere=True)
    context = (options.last("-c", "--context") or "/workspace").removeprefix("dir://")
    recipe = options.last("-f", "--dockerfile") or "Dockerfile"
    given = [("-f", recipe if session.find(command, recipe) else f"{context}/{recipe}")]
    given += [("-t", tag) for tag in options.all("-d", "--destination")]
    given += [option for option in options.given if option[0] in ("--target", "--build-arg")]
    return _build(session, command, Options(tuple(given), (context,)))


def _build(session: Session, command: Command, options: Options) -> Outcome:
    context = options.operands[-1] if options.operands else "."
    named = options.last("-f", "--file") or "-"
    default = [command.stdin or ""] if context == "-" else [f"{context}/Dockerfile", f"{context}/Containerfile"]
    words = default if named == "-" else [named]
    path = next(filter(None, (session.find(command, word) for word in words)), None)
    folder = command.file(context) if context != "-" else None
    given = options.all("--build-arg")
    arguments = {name: command.variables[name] for name in given if name in command.variables} | pairs(given)
    request = images.Build(
        path or "", folder.path if folder else None, options.all("-t", "--tag"), options.last("--target"), arguments
    )
    index = len(session.ledger.commands)
    own = session.record(command)
    image, outcome = images.build(session, command, request)
    if image is None:
        session.ledger.give_up(index, "its recipe is not in the repository, or cannot be read")
    else:
        session.images[image_key(image_id(command))] = image
        export = _export_folder(options)
        stage, copied = exports.exported(session, command, image, export) if export else (image, ())
        session.ledger.amend(index, replace(command, images=(stage,)))
        if copied:
            outcome = outcome.then(session.record(replace(command, words=(command.name, "cp"), copied=copied)))
    return own.then(outcome)


def _export_folder(options: Options) -> str | None:
    """Where `--output` puts the files of the last stage."""
    for output in options.all("-o", "--output"):
        fields = pairs(output.split(",")) or {"type": "local", "dest": output}
        if fields.get("type") == "local" and fields.get("dest", "-") != "-":
            return fields["dest"]
    return None


def _start(session: Session, command: Command, options: Options) -> Outcome:
    name, *words = options.operands or (HOLE,)
    image = running.named_image(session, command, name)
    if (entrypoint := options.last("--entrypoint")) is not None:
        words = [entrypoint, *words] if entrypoint else words
    else:
        words = [*image.entrypoint, *(words or image.command)]
    shown = words[len(image.entrypoint) :] if entrypoint is None and image.entrypoint != tuple(words) else words
    interactive = running.is_interactive(shown) and not command.is_fed
    if not words and image.recipe is None:
        interactive = options.has("-i", "--interactive", "-p", "--publish")
    container = Container(image, command.location, running.mounts_of(command, options), interactive)
    variables = running.variables_of(session, command, options)
    workdir, user = options.last("-w", "--workdir"), options.last("-u", "--user")
    setting = running.setting_in(running.as_attached(command, options), container, workdir, variables, user)
    session.containers[options.last("--name") or f"container-{len(session.containers)}"] = setting
    reason = None
    if name.startswith(HOLE) and image.recipe is None:
        reason = "the name of its image is only known when it runs"
    elif not words and not interactive:
        reason = "it runs the image's own command, which the repository does not show"
    is_started = "create" not in command.words[:3]
    own = session.record(replace(command, images=(image,), started=(container,)), reason if is_started else None)
    if not is_started:
        session.waiting[container] = tuple(words)
        return own
    return own.then(running.detached(session, command, options, running.run_inside(session, setting, words)))


def _execute(session: Session, command: Command, options: Options) -> Outcome:
    return running.run_in_started(session, running.as_attached(command, options), options)


def _start_created(session: Session, command: Command, options: Options) -> Outcome:
    setting = session.containers.get("".join(options.operands[:1]))
    own = session.record(command)
    if setting is None or setting.container not in session.waiting:
        return own
    outcome = running.run_inside(session, setting, session.waiting[setting.container])
    is_attached = options.has("-a", "--attach")
    return own.then(outcome if is_attached else running.detached(session, command, Options((("-d", ""),), ()), outcome))


def _tag(session: Session, command: Command, options: Options) -> Outcome:
    if len(options.operands) != 2:
        return session.record(command)
    old, new = options.operands
    image = running.named_image(session, command, old)
    session.images[image_key(new)] = image
    renamed = replace(image, name=ImageName(new, command.location, new), tags=(*image.tags, new))
    return session.record(replace(command, images=(renamed if image.recipe else image,)))


def _transfer(session: Session, command: Command, options: Options) -> Outcome:
    named = tuple(running.named_image(session, command, word) for word in options.operands[-1:])
    return session.record(replace(command, images=named))


_ACTIONS: dict[str, tuple[str, Callable[[Session, Command, Options], Outcome]]] = {
    **dict.fromkeys(("build", "bud"), ("build", _build)),
    **dict.fromkeys(("run", "create"), ("run", _start)),
    **dict.fromkeys(("pull", "push"), ("run", _transfer)),
    "exec": ("run", _execute),
    "start": ("", _start_created),
    "tag": ("", _tag),
    "cp": ("", exports.copy),
}
