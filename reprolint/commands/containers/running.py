"""Starts containers and runs commands in them, for every container engine."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from reprolint.commands.containers.services import dotenv
from reprolint.commands.model import Cause, Command, Container, Image, Link
from reprolint.commands.options import Options, pairs
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import absolute
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.facts.environments import ImageName
from reprolint.model.holes import HOLE
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred

_EDITORS = deferred(
    r"jupyter[- ](lab|notebook|server)|rserver|rstudio|code-server|start-notebook|start-singleuser|^/init$"
    r"|^(\S*/)?(n?vim?|emacs|nano|sleep|tail)\b"
)
_PROMPTS = deferred(r"R|radian|julia|i?python[\d.]*|fish|" + "|".join(scripts.SHELLS))


def is_interactive(words: Sequence[str]) -> bool:
    """Whether these words open a prompt or an editor, or merely keep the container alive."""
    if not words or _EDITORS.search(" ".join(words)):
        return True
    return bool(_PROMPTS.fullmatch(name_of(words[0]))) and all(re.fullmatch(r"-[-a-z]+", word) for word in words[1:])


def named_image(session: Session, command: Command, word: str) -> Image:
    image = session.image(ImageName(word, command.location, word))
    if image.recipe is None and HOLE in word:
        return Image(ImageName(word.replace(HOLE, "…"), command.location, None))
    return image


def bind(command: Command, source: str, target: str) -> Link:
    file = command.file(source)
    return Link(file.path if file else None, absolute(target, "/"), command.location)


def mounts_of(command: Command, options: Options) -> tuple[Link, ...]:
    links = []
    for volume in options.all("-v", "--volume"):
        source, _, target = volume.partition(":")
        if target and (source.startswith((".", "~", HOLE)) or "/" in source):
            links.append(bind(command, source, target.partition(":")[0]))
        else:
            links.append(Link(None, absolute(target.partition(":")[0] or source, "/"), command.location, bind=False))
    for mount in options.all("--mount"):
        fields = pairs(mount.split(","))
        target = fields.get("target") or fields.get("dst") or fields.get("destination") or HOLE
        if fields.get("type") == "bind":
            links.append(bind(command, fields.get("source") or fields.get("src") or HOLE, target))
        else:
            links.append(Link(None, absolute(target, "/"), command.location, bind=False))
    return tuple(links)


def variables_of(session: Session, command: Command, options: Options) -> dict[str, str]:
    variables: dict[str, str] = {}
    for word in options.all("--env-file"):
        variables |= dotenv(session.project, session.find(command, word) or "")
    given = options.all("-e", "--env")
    return variables | {name: command.variables.get(name, HOLE) for name in given if "=" not in name} | pairs(given)


def setting_in(
    command: Command, container: Container, workdir: str | None, variables: Mapping[str, str], user: str | None = None
) -> Command:
    image = container.image
    return replace(
        scripts.inside(command),
        cwd=absolute(workdir or ".", image.workdir),
        variables={**image.variables, **variables},
        container=container,
        user=user or image.user,
        launchers=(),
    )


def as_attached(command: Command, options: Options) -> Command:
    """Without `-i`, Docker passes no input on."""
    return (
        command
        if options.has("-i", "--interactive")
        else replace(command, stdin=None, input_text=None, piped_from=None)
    )


def run_inside(session: Session, setting: Command, words: Sequence[str]) -> Outcome:
    return session.execute(replace(setting, words=tuple(words))) if words else Outcome()


def run_in_started(session: Session, command: Command, options: Options) -> Outcome:
    """`exec`: the first operand names a container that is running."""
    name, *words = options.operands or (HOLE,)
    if (running := session.containers.get(name)) is None:
        return session.record(command, "it runs in a container that was not seen to start")
    if running.container and running.container.interactive and not is_interactive(words):
        # It was only kept alive for this.
        container = replace(running.container, interactive=False)
        running = session.containers[name] = replace(running, container=container)
        command = replace(command, images=(container.image,), started=(container,))
    setting = replace(
        scripts.inside(command),
        cwd=absolute(options.last("-w", "--workdir") or ".", running.cwd),
        variables={**running.variables, **variables_of(session, command, options)},
        container=running.container,
        user=options.last("-u", "--user") or running.user,
        launchers=(),
    )
    own = session.record(command)
    return own.then(detached(session, command, options, run_inside(session, setting, words)))


def detached(session: Session, command: Command, options: Options, outcome: Outcome) -> Outcome:
    if not options.has("-d", "--detach"):
        return outcome
    reason = "the container runs detached (`-d`), so its exit status is lost"
    return session.ledger.ignored(outcome, Cause(reason, command.location, "Take out `-d`."))
