"""The `devcontainer` program."""

from __future__ import annotations

from msgspec.structs import replace

from reprolint.commands.containers import compose, running
from reprolint.commands.model import Command
from reprolint.commands.options import Options, read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.session import Session
from reprolint.readers.environments import DEVCONTAINER

_VALUED = ("--workspace-folder", "--config", "--remote-env", "--image-name", "--id-label", "--log-level")


def run(session: Session, command: Command) -> Outcome:
    action = "".join(command.words[1:2])
    if action not in ("up", "build", "exec"):
        return session.record(command)
    options = read_options(command.words[2:], _VALUED)
    folder = options.last("--workspace-folder") or "."
    words = options.all("--config") or [f"{folder}/.devcontainer/devcontainer.json", f"{folder}/.devcontainer.json"]
    path = next(filter(None, (session.find(command, word) for word in words)), "")
    services = [
        replace(service, name=path, interactive=action != "up")
        for service in session.project.read(path, DEVCONTAINER) or ()
    ]
    if not services:
        return session.record(command, "its devcontainer.json is not in the repository, or cannot be read")
    if action == "exec":
        return running.run_in_started(session, command, Options((), (path, *options.operands)))
    return compose.run_services(session, command, services, "build" if action == "build" else "run")
