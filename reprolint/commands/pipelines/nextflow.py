"""Follows `nextflow run` to the processes that its workflow calls."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from reprolint.commands.model import Cause, Command
from reprolint.commands.outcome import Outcome, in_turn
from reprolint.commands.pipelines.steps import launched
from reprolint.commands.session import Session
from reprolint.facts.environments import ImageName
from reprolint.facts.pipelines import Launch
from reprolint.languages.pipelines import read_pipeline
from reprolint.model.holes import HOLE

_IDLE = frozenset({"-preview", "-stub", "-stub-run", "-h", "-help", "--help"})
_WITH_ENGINE = ("-with-docker", "-with-podman", "-with-singularity", "-with-apptainer")
_SWITCHES = ("run", "-resume", "-latest", "-offline", "-q", "-quiet", "-bg")


def run(session: Session, command: Command) -> Outcome:
    index = len(session.ledger.commands)
    own = session.record(command)
    words = command.words[1:]
    if not (_IDLE.isdisjoint(words) and ("run" in words or any(word.endswith(".nf") for word in words[:1]))):
        return own
    given = [
        (name, "" if value.startswith("-") else value) for name, value in pairwise((*words, "")) if name[:1] == "-"
    ]
    options = dict(given)
    operands = [
        word
        for before, word in pairwise(("run", *words))
        if word != "run" and word[:1] != "-" and (before[:1] != "-" or before in _SWITCHES)
    ]
    target = operands[0] if operands else "."
    path = session.find(command, target) or session.find(command, f"{target}/{options.get('-main-script', 'main.nf')}")
    here = command.file(".")
    if path is None or here is None or "-entry" in options or "-r" in options:
        session.ledger.give_up(
            index, f"which workflow `{target}` stands for cannot be told from the repository's files"
        )
        return own
    files = (command.file(value) for name, value in given if name in ("-c", "-config", "-C", "-params-file"))
    launch = Launch(
        path,
        here.path,
        {name[2:]: value or "true" for name, value in given if name.startswith("--")},
        tuple(file.path if file else HOLE for file in files),
        tuple(filter(None, options.get("-profile", "").split(","))),
    )
    pipeline = read_pipeline("nextflow", launch, session.project)
    engines = [options[name] for name in _WITH_ENGINE if name in options]
    uses = {*pipeline.enables, *(["containers"] if engines else ()), *(["conda"] if "-with-conda" in options else ())}
    uses -= {name for name, word in (("containers", "-without-docker"), ("conda", "-without-conda")) if word in options}
    if HOLE in options.get("-profile", ""):
        session.ledger.give_up(index, "its profile is only known when it runs")
    if (engine := launched(session, command, pipeline, uses, index)) is None:
        return own
    image = next((ImageName(name, command.location, name) for name in engines if name), None)
    outcome = in_turn(engine.run(replace(step, image=step.image or image), {}) for step in pipeline.steps)
    if "-resume" in options:
        outcome = session.ledger.optional(outcome, Cause("`-resume` may take results from a cache", command.location))
    if "-bg" in options:
        outcome = session.ledger.ignored(outcome, Cause("`-bg` does not wait for the workflow", command.location))
    return engine.closed(index, own.then(outcome))
