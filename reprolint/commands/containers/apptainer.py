"""`apptainer` and `singularity`, which mount the working folder and keep the caller's variables by default."""

from __future__ import annotations

import re

from msgspec.structs import replace

from reprolint.commands.containers import images, running
from reprolint.commands.model import Command, Container, Image, Link
from reprolint.commands.options import Options, pairs, read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import absolute
from reprolint.commands.session import Session, image_key
from reprolint.project.paths import name_of
from reprolint.readers.environments import APPTAINER
from reprolint.support.resources import library_table


def run(session: Session, command: Command) -> Outcome:
    action, *arguments = read_options(command.words[1:], ()).operands or ("",)
    options = read_options(arguments, library_table("container-options.yaml")["apptainer"])
    if action in ("build", "pull") and options.operands:
        return _build(session, command, options)
    if action in ("exec", "run", "shell") and options.operands:
        return _start(session, command, action, options)
    return session.record(command)


def _image(session: Session, command: Command, word: str) -> Image:
    name = re.sub(r"^(docker|oras|library|shub|docker-daemon):(//)?", "", word).replace(":sha256.", "@sha256:")
    return session.images.get(image_key(name_of(word))) or running.named_image(session, command, name)


def _build(session: Session, command: Command, options: Options) -> Outcome:
    source = options.operands[-1]
    default = name_of(source if ":" in name_of(source) else f"{source}:latest").replace(":", "_") + ".sif"
    target = name_of(options.operands[0] if len(options.operands) > 1 else options.last("--name") or default)
    index = len(session.ledger.commands)
    outcome = session.record(command)
    image: Image | None = _image(session, command, source)
    if path := session.find(command, source):
        folder = command.file(".")
        arguments = pairs(options.all("--build-arg"))
        request = images.Build(path, folder.path if folder else None, (target,), None, arguments, APPTAINER)
        image, built = images.build(session, command, request)
        outcome = outcome.then(built)
    if image is None:
        session.ledger.give_up(index, "its definition file cannot be read")
    else:
        session.images[image_key(target)] = image
        session.ledger.amend(index, replace(command, images=(image,)))
    return outcome


def _start(session: Session, command: Command, action: str, options: Options) -> Outcome:
    name, *words = options.operands
    image = _image(session, command, name)
    if action == "run":
        words = [*image.entrypoint, *(words or image.command)]
    mounts = running.mounts_of(command, options) + tuple(_binds(command, options))
    container = Container(
        image, command.location, mounts, action == "shell" or (bool(words) and running.is_interactive(words))
    )
    inherited = {} if options.has("-e", "--cleanenv", "-C", "--containall") else command.variables
    variables = {**inherited, **image.variables, **pairs(options.all("--env"))}
    setting = running.setting_in(command, container, options.last("--pwd", "--cwd") or command.cwd, variables)
    reason = (
        None if words or action == "shell" else "it runs the image's own command, which the repository does not show"
    )
    own = session.record(replace(command, images=(image,), started=(container,)), reason)
    return own.then(running.run_inside(session, setting, words))


def _binds(command: Command, options: Options) -> list[Link]:
    links = [running.bind(command, "/tmp", "/tmp")]
    if not options.has("-c", "--contain", "-C", "--containall"):
        links.append(running.bind(command, ".", command.cwd))
    for written in options.all("-B", "--bind"):
        for source, *rest in (entry.split(":") for entry in written.split(",")):
            links.append(running.bind(command, source, rest[0] if rest else absolute(source, command.cwd)))
    return links
