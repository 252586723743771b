"""Follows one program: through its wrappers, and into the script, Makefile or container that it runs."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from reprolint.commands import effects
from reprolint.commands.model import Command
from reprolint.commands.outcome import Outcome
from reprolint.commands.session import DEEPEST, Session
from reprolint.model.holes import HOLE
from reprolint.support.resources import library_table
from reprolint.tables.programs import is_scientific


@cache
def _followers() -> dict[str, Callable[[Session, Command], Outcome]]:
    # Each of these comes back to `execute` for the commands that it runs.
    from reprolint.commands import dvc, just, make, quarto
    from reprolint.commands.containers import apptainer, compose, devcontainer, docker
    from reprolint.commands.pipelines import nextflow, snakemake
    from reprolint.commands.profiles import guix, nix
    from reprolint.commands.shell import scripts

    return {
        **dict.fromkeys(scripts.SHELLS, scripts.run_shell),
        **dict.fromkeys(("make", "gmake"), make.run),
        **dict.fromkeys(("docker", "podman", "nerdctl", "buildah", "executor"), docker.run),
        **dict.fromkeys(("docker-compose", "podman-compose"), compose.run),
        **dict.fromkeys(("apptainer", "singularity"), apptainer.run),
        **dict.fromkeys(("nix-shell", "nix-build"), nix.run_classic),
        "mktemp": effects.make_temporary,
        "just": just.run,
        "dvc": dvc.run,
        "quarto": quarto.run,
        "nix": nix.run,
        "devenv": nix.run_devenv,
        "guix": guix.run,
        "snakemake": snakemake.run,
        "nextflow": nextflow.run,
        "devcontainer": devcontainer.run,
    }


def execute(session: Session, command: Command) -> Outcome:
    from reprolint.commands import interpreters, tasks, wrappers

    if len(command.via) + len(command.launchers) >= DEEPEST:
        return session.stop_at_limit(command, f"commands are nested more than {DEEPEST} deep")
    if HOLE in command.name:
        return session.record(command, "the name of the program is only known when it runs")
    if (outcome := _run_script(session, command)) is not None:
        return outcome
    if (outcome := wrappers.run(session, command)) is not None:
        return outcome
    if follow := _followers().get(command.name):
        return follow(session, command)
    if (outcome := interpreters.run(session, command)) is not None:
        return outcome
    if code := tasks.entry_point(session, command):
        return interpreters.run_entry_point(session, command, code)
    effects.apply(session, command)
    return session.record(command, _why_unknown(command))


def _run_script(session: Session, command: Command) -> Outcome | None:
    """Run a file of the repository by its path, or by its name from a folder on PATH."""
    from reprolint.commands import interpreters, wrappers
    from reprolint.commands.shell import scripts

    word = command.words[0]
    folders = command.variables.get("PATH", "").split(":")
    if command.container:
        folders += ["/usr/local/bin", "/usr/bin"]
    candidates = [word] if "/" in word else [f"{folder}/{word}" for folder in folders if folder]
    for candidate in candidates:
        path = session.find(command, candidate)
        if path is None or (text := session.project.text(path)) is None or "\0" in text:
            continue
        command = replace(command, started_file=path if "/" in word else None)
        interpreter = scripts.shebang(text) or ("sh",)
        arguments = (candidate, *command.words[1:])
        if interpreter[0] in scripts.SHELLS:
            return scripts.run_file(session, command, arguments, interpreter)
        if wrappers.launcher_is(interpreter, "runs-files"):
            return execute(session, replace(command, words=(*interpreter, *arguments)))
        started = replace(command, interpreter=scripts.started_with(text)[0])
        return interpreters.run_by_shebang(session, started, path, interpreter)
    return None


def _why_unknown(command: Command) -> str | None:
    from reprolint.commands.shell.scripts import missing

    if command.name in library_table("command-wrappers.yaml")["opaque"]:
        return f"what `{command.name}` runs cannot be followed"
    source = command.piped_from
    if command.name == "tar" and source and (source.container is not command.container or source.name == "docker"):
        return "what `tar` takes out of a container cannot be followed"
    word = command.words[0]
    if command.container and any(_makes_a_script(each, command.name) for each in command.container.image.build):
        return f"it runs {command.name}, which the recipe writes as it builds the image"
    is_local = "/" in word and not word.startswith(("/", "~", HOLE)) and "bin/" not in word
    is_a_script = re.search(r"\.(sh|bash|py|R)$", word) and not is_scientific(word)
    return missing(word) if is_local or is_a_script else None


def _makes_a_script(step: Command, name: str) -> bool:
    is_a_link = step.name == "ln" and len(step.words) > 2 and step.file(step.words[-2]) is not None
    return (step.words[-1] if is_a_link else step.stdout or "").endswith(f"bin/{name}")
