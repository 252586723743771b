"""Runs commands in an environment that Nix or Guix provides."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.commands.containers import running
from reprolint.commands.model import Cause, Command, Container, Entered, Image, Link
from reprolint.commands.outcome import Outcome
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.facts.environments import Run
from reprolint.facts.profiles import Profile
from reprolint.project.paths import folder_of


def _inside(session: Session, command: Command, profile: Profile | None) -> tuple[Outcome, Command]:
    entered = Entered(profile, command.location, command.container)
    own = session.record(replace(command, enters=entered))
    variables = {**command.variables, **dict(profile.variables if profile else ())}
    return own, replace(command, variables=variables, launchers=(*command.launchers, command.words), within=entered)


def enter(
    session: Session, command: Command, profile: Profile | None, words: Sequence[str], with_hooks: bool = True
) -> Outcome:
    """`profile` is None where it cannot be worked out."""
    cut = len(command.words) - len(words)
    launcher = command.words[:cut] if command.words[cut:] == tuple(words) else command.words
    outcome, setting = _inside(session, replace(command, words=launcher), profile)
    if profile and with_hooks and profile.hooks and session.spend():
        hooks = _run(session, replace(setting, stdout=None), profile.hooks, ("bash",))
        cause = Cause("a shell hook's failure does not stop the shell", profile.hooks[0].location)
        outcome = outcome.then(session.ledger.ignored(hooks, cause))
    return outcome.then(session.execute(replace(setting, words=tuple(words)))) if words else outcome


def export(session: Session, command: Command, profile: Profile | None) -> Outcome:
    """Enter a shell for the rest of a CI job."""
    index = len(session.ledger.commands)
    outcome = enter(session, command, profile, ())
    session.entered = session.ledger.commands[index].enters
    return outcome


def run_program(session: Session, command: Command, profile: Profile, arguments: Sequence[str]) -> Outcome:
    outcome, setting = _inside(session, command, profile)
    return outcome.then(_run(session, setting, profile.script, ("bash",), ("program", *arguments)))


def build(session: Session, command: Command, profile: Profile | None, link: str) -> Outcome:
    """A build works on its own copy of the repository. Only what it puts in `$out` comes back, under `link`."""
    if profile is None or profile.is_program or not profile.script:
        return session.record(command, None if profile else "what Nix builds here cannot be worked out")
    at = command.location
    image = Image(copies=(Link(folder_of(profile.location.path), "/build", at),))
    sandbox = Container(image, at, (running.bind(command, link, "/out"),))
    outcome, setting = _inside(session, command, profile)
    variables = {**dict(profile.variables), "out": "/out", "src": "/build"}
    setting = replace(
        setting, cwd="/build", container=sandbox, within=Entered(profile, at, sandbox), variables=variables
    )
    return outcome.then(_run(session, setting, profile.script, ("bash", "-e", "-o", "pipefail")))


def _run(
    session: Session, setting: Command, runs: Sequence[Run], shell: Sequence[str], arguments: Sequence[str] = ()
) -> Outcome:
    outcome = Outcome()
    for run in runs:
        inside = scripts.inside(setting, run.location)
        outcome = outcome.then(scripts.run_text(session, inside, run.script, shell, arguments))
    return outcome
