"""Finds the command that runs the analysis, and the committed files that it writes."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence

from msgspec import Struct

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.steps import analysis_pipelines
from reprolint.analysis.launching import launch_in
from reprolint.analysis.runs import study
from reprolint.checks.data.inputs import inputs
from reprolint.checks.environment.sources import definitions
from reprolint.checks.records.found import manifests
from reprolint.checks.verification.files import fits
from reprolint.checks.verification.replay import Replay, replay
from reprolint.commands import make
from reprolint.commands.jobs import traced_jobs
from reprolint.fix.options import Options, known
from reprolint.fix.plan import Plan
from reprolint.interpreter.events import Begin
from reprolint.model.holes import HOLE
from reprolint.project import Project
from reprolint.project.paths import is_within, join, name_of
from reprolint.snapshot.overlay import Overlay
from reprolint.support.errors import UsageError

_PROBE = ".github/workflows/reprolint-probe.yml"
_MAKE_GOALS = ("", "all", "reproduce", "results", "analysis", "run")


class Analysis(Struct, frozen=True):
    command: str
    programs: frozenset[str]
    outputs: tuple[str, ...]
    """Committed, and fit to be compared."""
    others: tuple[str, ...]
    """Committed outputs such as figures."""

    @property
    def words(self) -> list[str]:
        """For `docker run` or CMD."""
        is_plain = not re.search(r"[;&|<>$`*?(\[{~#\\]|^\w+=", re.sub("'[^']*'", "", self.command))
        return shlex.split(self.command) if is_plain else ["sh", "-c", self.command]


def find_analysis(plan: Plan, options: Options) -> Analysis | None:
    """The first command that regenerates a baseline, or else the first that runs analysis code."""
    found = []
    for command in [options.command] if options.command else dict.fromkeys(_commands(plan.project)):
        if not is_one_line(command):
            continue
        seen = _rehearse(plan, command)
        # A command that starts a container or a Nix shell itself cannot be run inside the image.
        is_direct = seen.makers and not any(each.command.container or each.command.shell for each in seen.makers)
        if is_direct or options.command:
            found.append(_analysis(plan.project, command, seen, options.outputs))
            if found[-1].outputs:
                return found[-1]
    return next(iter(found), None)


def is_one_line(text: str) -> bool:
    """Whether a workflow can hold it as a line of shell. GitHub would evaluate `${{` even inside quotes."""
    try:
        return bool(shlex.split(text)) and text.isprintable() and "${{" not in text
    except ValueError:
        return False


def _rehearse(plan: Plan, command: str) -> Replay:
    """What the audit would see if a CI job ran the command. Nothing is run."""
    job = {"runs-on": "ubuntu-24.04", "steps": [{"run": command}]}
    probe = json.dumps({"on": "push", "jobs": {"probe": job}}, ensure_ascii=False).encode()
    files = Overlay(plan.project.snapshot, {_PROBE: probe}, as_root=True)
    project = Project(files, plan.project.settings, plan.project.evidence, plan.store)
    return next((replay(project, each) for each in traced_jobs(project) if each.job.location.path == _PROBE), Replay())


def _commands(project: Project) -> Iterator[str]:
    """Likeliest first. Each is made to redo work that looks up to date."""
    if makefile := next(filter(project.exists, make.NAMES), None):
        goals = re.findall(r"^([\w-]+) *:", project.text(makefile) or "", re.MULTILINE)
        yield from (f"make -B {goal}".strip() for goal in _MAKE_GOALS if goal in ("", *goals))
    for pipeline in analysis_pipelines(project):
        if pipeline.system == "snakemake":
            yield shlex.join(("snakemake", "--cores", "all", "--forceall", "--snakefile", pipeline.path))
        else:
            yield shlex.join(("nextflow", "run", pipeline.path))
    if project.exists("_targets.R"):
        yield "Rscript -e 'targets::tar_make()'"
    yield from _of_manifests(project)
    for image in (each.built for each in definitions(project) if each.built and each.analysis):
        yield shlex.join((*image.entrypoint, *image.command))
    yield from filter(None, [study(project).command])
    # The run may start a container itself, around scripts that can be run directly.
    begun = (each for each in study(project).run_events if type(each) is Begin)
    scripts = (each.program for each in begun if each.program in codebase(project).analysis)
    yield " && ".join(dict.fromkeys(launch_in(project, each, "") for each in scripts))


def _of_manifests(project: Project) -> Iterator[str]:
    for root in (manifest.root for manifest in manifests(project)):
        command, seed = root["entrypoint"]["command"].text, root["environment"]["seed"].number
        if command and not join("", root["entrypoint"]["working_dir"].text or ""):
            values = {"DATA_DIR": "data", "OUT_DIR": "results", **({} if seed is None else {"SEED": int(seed)})}
            variables = (f"{prefix}_{key}={text}" for prefix in ("DOTLAB", "DOTSCI") for key, text in values.items())
            yield shlex.join(("env", *variables, "sh", "-c", command))


def _analysis(project: Project, command: str, seen: Replay, named: Sequence[str]) -> Analysis:
    entries, read = project.snapshot.entries, inputs(project).present
    held = [path for path in entries if entries[path].kind == "file" and project.is_committed(path)]
    held = [path for path in held if is_one_line(shlex.quote(path)) and not codebase(project).is_own_code(path)]
    programs = frozenset(maker.path for maker in seen.makers if codebase(project).is_own_code(maker.path))
    if named:
        return Analysis(command, programs, tuple(path for word in named for path in _named(word, held)), ())
    in_folders = re.compile(known("output-folders"), re.IGNORECASE).fullmatch
    # A name that is only partly known fits inputs too, unless it lies in a folder of outputs.
    written = [
        path
        for path in held
        if path not in read
        and not name_of(path).lower().startswith(("readme", "."))
        and any(fits(path, each) and (HOLE not in each or in_folders(path)) for each in seen.regenerated)
    ]
    texts = [path for path in written if path.lower().endswith(tuple(known("comparable")))]
    return Analysis(command, programs, tuple(texts), tuple(path for path in written if path not in texts))


def _named(word: str, held: Sequence[str]) -> list[str]:
    wanted = join("", word)
    if not wanted or not (paths := [path for path in held if is_within(path, wanted)]):
        raise UsageError(f"--outputs names {word}, where the repository has no committed output.")
    return paths
