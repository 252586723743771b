"""Runs one step of a workflow: in its image, with its packages installed, and then notes what it has made."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from reprolint.commands.model import Cause, Command, Container, Link, Products
from reprolint.commands.outcome import Outcome, in_turn
from reprolint.commands.paths import absolute
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.facts.code import Snippet
from reprolint.facts.pipelines import ROOT, Code, Pipeline, Step, StepFile, filled, marked
from reprolint.languages import read_snippets
from reprolint.languages.pipelines.snakemake.syntax import in_the_engine
from reprolint.model.holes import HOLE
from reprolint.project.paths import folder_of, name_of
from reprolint.project.pipelines import installed_file
from reprolint.support.resources import library_table

_SHELLS = {"snakemake": ("bash", "-e", "-o", "pipefail"), "nextflow": ("bash", "-e")}
_TASK_FOLDER = "/tmp/nextflow-task"


def is_tool(command: Command) -> bool:
    """Whether a step's command is a program from outside the repository that does part of the analysis."""
    table = library_table("pipelines.yaml")
    if command.programs or command.products or not command.words or command.name in table["utilities"]:
        return False
    return bool(command.unfollowed) or not (command.name in scripts.SHELLS or command.name.endswith((".sh", ".bash")))


def root_of(command: Command) -> str | None:
    """The absolute path at which the command sees the repository."""
    here = command.file(".")
    return absolute(posixpath.relpath("/", f"/{here.path}"), command.cwd) if here else None


class Engine(Struct, frozen=True):
    session: Session
    command: Command
    """What started the workflow."""
    pipeline: Pipeline
    root: str
    uses: Collection[str]
    """Which of `conda` and `containers` are switched on."""

    def run(self, step: Step, wildcards: Mapping[str, str]) -> Outcome:
        ledger, setting = self.session.ledger, self._setting(step)
        installing = self.install(step, setting)
        if step.prepared:
            folders = dict.fromkeys(posixpath.dirname(self.path_of(file, wildcards)) for file in step.prepared)
            self.session.record(replace(setting, words=("mkdir", "-p", *folders)))
        if setting.cwd == _TASK_FOLDER:
            # The inputs are linked into it, under names that only a run shows.
            self.session.record(replace(setting, words=("mkdir", "-p", _TASK_FOLDER)))
            self.session.record(replace(setting, words=("touch", f"{_TASK_FOLDER}/{HOLE}")))
        start = len(ledger.commands)
        outcome = in_turn(self._run_code(code, setting, wildcards) for code in step.code)
        if any(each.programs or is_tool(each) for each in ledger.commands[start:]):
            files = (tuple(self.path_of(file, wildcards) for file in side) for side in (step.inputs, step.outputs))
            closing = replace(setting, words=(self.pipeline.system, step.name), products=Products(*files))
            outcome = outcome.then(self.session.record(closing))
        if step.masked:
            outcome = ledger.ignored(outcome, Cause(step.masked.reason, step.masked.location))
        if step.conditional:
            outcome = ledger.optional(outcome, Cause(step.conditional.reason, step.conditional.location))
        return installing.then(outcome)

    def closed(self, index: int, outcome: Outcome) -> Outcome:
        """What could not be followed of the command at this index may also run after the steps that were."""
        cause = self.session.ledger.commands[index].unfollowed
        return outcome.then(self.session.record(self.command, cause.reason)) if cause else outcome

    def path_of(self, file: StepFile, wildcards: Mapping[str, str]) -> str:
        return absolute(filled(marked(file.path), wildcards), self.root)

    def _setting(self, step: Step) -> Command:
        is_nextflow = self.pipeline.system == "nextflow"
        setting = replace(
            scripts.inside(self.command, step.location),
            cwd=_TASK_FOLDER if is_nextflow else absolute(self.pipeline.folder, self.root),
            stdout=None,
            input_text=None,
            piped_from=None,
        )
        if is_nextflow:
            folders = (folder_of(self.pipeline.path), f"{folder_of(step.location.path)}/resources/usr".lstrip("/"))
            path = ":".join(absolute(f"{folder or '.'}/bin", self.root) for folder in folders)
            setting = replace(setting, variables={**setting.variables, "PATH": path})
        if step.image is None or "containers" not in self.uses:
            return setting
        place = step.image.location
        container = Container(self.session.image(step.image), place, (Link("", self.root, place),))
        return replace(setting, container=container, launchers=())

    def install(self, step: Step, setting: Command) -> Outcome:
        path = step.packages and installed_file(self.session.project, self.pipeline.system, step.packages)
        is_contained = step.image and "containers" in self.uses
        if not (step.packages and path and "conda" in self.uses) or (is_contained and not step.installs_in_image):
            return Outcome()
        action = ("env", "create") if path.endswith((".yml", ".yaml")) else ("create",)
        words = ("conda", *action, "--prefix", f"/tmp/environments/{path}", "--file", absolute(path, self.root))
        return self.session.record(replace(setting, words=words, location=step.packages.location))

    def _run_code(self, code: Code, setting: Command, wildcards: Mapping[str, str]) -> Outcome:
        session, text = self.session, filled(code.text, wildcards).replace(ROOT, self.root)
        setting = scripts.inside(setting, code.location)
        if code.kind == "shell":
            outcome = scripts.run_text(session, setting, text, _SHELLS[self.pipeline.system])
        elif code.kind == "file":
            outcome = self._run_file(text, setting)
        elif code.kind == "wrapper":
            outcome = session.record(replace(setting, words=(name_of(text) or HOLE,)))
        else:
            path, snippet = code.location.path, Snippet(text, code.location.line or 1)
            is_a_block = self.pipeline.system == "snakemake"
            program = (
                in_the_engine(path, snippet, code.given) if is_a_block else read_snippets(code.kind, path, [snippet])
            )
            outcome = session.record(replace(setting, words=(code.kind,), programs=(program,)))
        cause = Cause("it runs only on a condition", code.location)
        return session.ledger.optional(outcome, cause) if code.conditional else outcome

    def _run_file(self, path: str, setting: Command) -> Outcome:
        project = self.session.project
        shared = posixpath.join(folder_of(self.pipeline.path), "templates", name_of(path))
        path = (
            shared
            if self.pipeline.system == "nextflow" and not project.exists(path) and project.exists(shared)
            else path
        )
        if not project.exists(path):
            return self.session.record(replace(setting, words=(path or HOLE,)), scripts.missing(path))
        program = library_table("pipelines.yaml")["scripts"].get(posixpath.splitext(path)[1].lower(), "")
        words = (*program.split(), absolute(path, self.root))
        return self.session.execute(replace(setting, words=words))


def launched(
    session: Session, command: Command, pipeline: Pipeline, uses: Collection[str], index: int
) -> Engine | None:
    """None, with the reason noted at the command's index in the ledger, when its steps cannot be followed."""
    here, root = command.file("."), root_of(command)
    if pipeline.gaps:
        session.ledger.give_up(index, pipeline.gaps[0].reason)
    if here is None or root is None or HOLE in pipeline.folder:
        session.ledger.give_up(index, "the folder that it works in is only known when it runs")
    elif here.private_to and "containers" in uses and any(step.image for step in pipeline.steps):
        session.ledger.give_up(index, "it starts containers from within a container")
    else:
        return Engine(session, command, pipeline, root, uses)
    return None
