"""Follows `snakemake` from its targets to the rules that it runs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from posixpath import relpath

from msgspec.structs import replace

from reprolint.commands.model import Cause, Command, Reservations
from reprolint.commands.options import Options, pairs, read_options
from reprolint.commands.outcome import Outcome, in_turn
from reprolint.commands.paths import absolute
from reprolint.commands.pipelines.steps import Engine, launched
from reprolint.commands.session import TOO_LONG, Session
from reprolint.commands.shell import scripts
from reprolint.facts.pipelines import WILDCARD, Launch, Step, StepFile, filled, marked
from reprolint.languages.pipelines import read_pipeline
from reprolint.languages.pipelines.places import located
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project.paths import parents
from reprolint.readers.ci import DEFINITION
from reprolint.support.resources import library_table

_NAMES = ("Snakefile", "snakefile", "workflow/Snakefile", "workflow/snakefile")
_METHODS = ("--sdm", "--software-deployment-method", "--deployment-method", "--deployment")
_PATH_VARIABLE = re.compile(r"<\w+>")
_LONGEST_CHAIN = 60
_MOST_JOBS_OF_A_RULE = 40
"""Past this, its other jobs are taken together as one with unknown wildcards."""


def _known(kind: str) -> list[str]:
    words: list[str] = library_table("pipelines.yaml")["snakemake"][kind].split()
    return words


def run(session: Session, command: Command) -> Outcome:
    index = len(session.ledger.commands)
    own = session.record(command)
    options = _options(command.words[1:])
    paths = (session.find(command, word) for word in options.all("-s", "--snakefile") or _NAMES)
    path, folder = next(filter(None, paths), None), command.file(options.last("-d", "--directory") or ".")
    options = Options((*_of_profiles(session, command, options, path or ""), *options.given), options.operands)
    if options.has(*_known("idle")):
        return own
    if path is None or folder is None:
        session.ledger.give_up(index, "its Snakefile is not among the repository's files there")
        return own
    files = (command.file(word) for word in options.all("--configfile", "--configfiles"))
    settings = pairs(options.all("-C", "--config"))
    launch = Launch(path, folder.path, settings, tuple(file.path if file else HOLE for file in files))
    engine = launched(session, command, read_pipeline("snakemake", launch, session.project), _uses(options), index)
    if engine is None:
        return own
    plan = _Plan(engine, options)
    if doubt := next(iter(plan.doubts), None):
        session.ledger.give_up(index, doubt)
    unset = [(engine.path_of(file, {}), file.location) for file in engine.pipeline.absent_settings]
    requires = () if plan.doubts or engine.pipeline.gaps else tuple(unset or plan.unmade_inputs())
    started = replace(session.ledger.commands[index], requires=requires, reservations=plan.reservations())
    session.ledger.amend(index, started)
    return engine.closed(index, own.then(in_turn((*_start(engine, requires), *plan.carry_out()))))


def _start(engine: Engine, requires: Sequence[tuple[str, Location]]) -> Iterator[Outcome]:
    """Unlike make, it looks for its inputs before any step runs, so no program that is told of one can make it."""
    for folder in engine.pipeline.folders:
        setting = replace(scripts.inside(engine.command, folder.location), stdout=None)
        outcome = engine.session.record(replace(setting, words=("mkdir", "-p", engine.path_of(folder, {}))))
        yield engine.session.ledger.optional(outcome, Cause("it may run only on a condition", folder.location))
    for path, place in requires[:_MOST_JOBS_OF_A_RULE]:
        setting = scripts.inside(engine.command, place)
        yield engine.session.record(replace(setting, words=(":",), stdin=relpath(path, setting.cwd), stdout=None))


def _options(words: Sequence[str]) -> Options:
    """An option that takes a list takes every word up to the next option."""
    given: list[tuple[str, str]] = []
    operands: list[str] = []
    rest = list(words)
    while rest:
        word = rest.pop(0)
        if word == "--":
            return Options(tuple(given), (*operands, *rest))
        if not word.startswith("-"):
            operands.append(word)
            continue
        given += read_options([word], [*_known("valued"), *_known("lists")]).given
        name, value = given[-1] if given else ("", "")
        most = len(rest) if name in _known("lists") else 0 if name in _known("switches") else 1
        for _ in range(0 if value else most):
            if rest and not rest[0].startswith("-"):
                given.append((name, rest.pop(0)))
    return Options(tuple(given), tuple(operands))


def _of_profiles(session: Session, command: Command, options: Options, path: str) -> Iterator[tuple[str, str]]:
    usual = ("profiles/default", "workflow/profiles/default") if "workflow/" in path else ("profiles/default",)
    for folder in (*options.all("--profile"), *(options.all("--workflow-profile") or usual)):
        names = (session.find(command, f"{folder}/config{version}.yaml") for version in (".v9+", ".v8+", ""))
        tree = session.project.read(next(filter(None, names), ""), DEFINITION)
        for key, item in tree.items() if tree else ():
            values = item.texts or tuple(f"{name}={value.text}" for name, value in item.items())
            yield from ((f"--{key}", "false" if value == "False" else value) for value in values)


def _uses(options: Options) -> set[str]:
    methods = {
        *options.all(*_METHODS),
        *(name.removeprefix("--use-") for name, _ in options.given if options.has(name)),
    }
    return {"conda" if name == "conda" else "containers" for name in methods & {"conda", "apptainer", "singularity"}}


def _may_fit(path: str, pattern: str) -> bool:
    """A quick test, which spares a pattern of many wildcards the paths that it would take long to refuse."""
    return len(path) < 300 and fnmatchcase(path, pattern.replace("[", "[[]").replace(HOLE, "?*"))


@cache
def _pattern(path: str) -> re.Pattern[str]:
    """A wildcard's own constraint is not applied, since it could take any time to match."""
    seen: set[str] = set()
    parts = WILDCARD.split(path)
    pattern = re.escape(parts[0])
    for name, text in zip(parts[1::3], parts[3::3], strict=True):
        pattern += (f"(?P=w{name})" if name in seen else f"(?P<w{name}>.+)") + re.escape(text)
        seen.add(name)
    return re.compile(pattern.replace(HOLE, ".+") if len(seen) + path.count(HOLE) <= 10 else "(?!)")


@dataclass(eq=False, slots=True)
class _Job:
    step: Step
    wildcards: Mapping[str, str]
    needs: list[tuple[str, _Job]] = field(default_factory=list)
    """Each input that another job makes."""
    is_due: bool = False


def _size(wildcards: Mapping[str, str]) -> int:
    return sum(map(len, wildcards.values()))


class _Plan:
    def __init__(self, engine: Engine, options: Options) -> None:
        self._engine, self._options, self._steps = engine, options, engine.pipeline.steps
        self._jobs: dict[object, _Job] = {}
        self._order: list[_Job] = []
        self._targets: list[_Job] = []
        key = engine.pipeline.absent_key
        self._lack = Cause(key.reason, key.location) if key else None
        self._unclear: Cause | None = None
        """Why other rules may run too."""
        self.doubts = [f"`{name}` leaves rules out" for name, _ in options.given if name in _known("narrowing")]
        self.doubts += self._unknown_options()
        forced = list(filter(None, options.all("-R", "--forcerun")))
        for target in options.operands or (engine.pipeline.goal,):
            self._request(target, options.has("-f", "--force"))
        for job in self._order:
            made = {self._relative(file.path, job) for file in job.step.outputs}
            job.is_due |= options.has("-F", "--forceall") or bool({job.step.name, *made}.intersection(forced))
        self._spread()
        self._planned = set(self._order)
        self._taken = {path for job in self._order if job.step.code for path, _ in job.needs}
        self._unmade = self._unmade_by_job()
        self._spare = self._planned - self._needed()
        for step in engine.pipeline.steps:
            if self._unclear and step.code and all(job.step is not step for job in self._order):
                self._job(step, {}, ())
        # A rule with no outputs may compare those of any other.
        self._order.sort(key=lambda job: job in self._planned and not job.step.outputs)

    def _unknown_options(self) -> Iterator[str]:
        known = {word for kind in ("valued", "lists", "switches", "narrowing") for word in _known(kind)}
        for name, value in self._options.given:
            if name not in known and value in self._engine.command.words and value not in ("", "true"):
                yield f"it is not known whether {value} is a target or belongs to `{name}`"

    def _relative(self, path: str, job: _Job) -> str:
        return filled(marked(path), job.wildcards).removeprefix(f"{self._engine.pipeline.folder}/")

    def _request(self, target: str, is_forced: bool) -> None:
        if named := [step for step in self._steps if step.name == target]:
            if any(WILDCARD.search(file.path) for file in named[-1].prepared):
                reason = f"the rule {target} is the target, and Snakemake refuses one that has wildcards"
                self._lack = self._lack or Cause(reason, named[-1].location)
            self._targets.append(job := self._job(named[-1], {}, ()))
            job.is_due |= (
                is_forced or not job.step.outputs or not all(self._is_there(file.path) for file in job.step.outputs)
            )
        elif maker := self._maker(path := located(self._engine.pipeline.folder, target), ()):
            self._targets.append(maker)
            maker.is_due |= is_forced or not self._is_there(path)
        elif not self._unclear:
            self.doubts.append(f"its Snakefile has no rule for {target or 'a first target'}")

    def _is_there(self, path: str) -> bool:
        """Whether it may be. A path that is only partly known stands for any file that fits it."""
        engine = self._engine
        found = engine.session.glob(engine.command, absolute(path.replace(HOLE, "*"), engine.root))
        return path.startswith(HOLE) or any(engine.session.is_present(engine.command, each) for each in found)

    def _maker(self, path: str, chain: tuple[_Job, ...]) -> _Job | None:
        fitting = {
            step: {name[1:]: value for name, value in match.groupdict().items()}
            for step in self._steps
            for file in step.prepared
            if _may_fit(path, file.pattern) and (match := _pattern(file.path).fullmatch(path))
        }
        # A rule may make its own input, as long as that comes to an end.
        found = {
            step: wildcards
            for step, wildcards in fitting.items()
            if all(_size(wildcards) < _size(job.wildcards) for job in chain if job.step is step)
        }
        if path == HOLE or len(found) > 1 or (not found and HOLE in path):
            place = chain[-1].step.location if chain else self._engine.command.location
            self._unclear = self._unclear or Cause("which rules make the inputs here is only known when it runs", place)
            return None
        for step, wildcards in found.items():
            return self._job(step, wildcards, chain)
        return None

    def _job(self, step: Step, wildcards: Mapping[str, str], chain: tuple[_Job, ...]) -> _Job:
        key: object = step, tuple(wildcards.items())
        if key not in self._jobs and sum(job.step is step for job in self._order) >= _MOST_JOBS_OF_A_RULE:
            key, wildcards = (step, ()), {}
        if key not in self._jobs:
            job = self._jobs[key] = _Job(step, wildcards)
            if len(chain) > _LONGEST_CHAIN or not self._engine.session.spend():
                self.doubts.append(TOO_LONG)
                return job
            paths = dict.fromkeys(filled(marked(file.path), wildcards) for file in step.inputs)
            job.needs = [(path, maker) for path in paths if (maker := self._maker(path, (*chain, job)))]
            self._order.append(job)
        return self._jobs[key]

    def _spread(self) -> None:
        """A job runs if one that runs lacks its output, or if it takes the output of one that runs."""
        absent = {path for job in self._order for path, _ in job.needs if not self._is_there(path)}
        before = -1
        while before < (before := sum(job.is_due for job in self._order)):
            for job in reversed(self._order):
                for path, maker in job.needs:
                    maker.is_due |= job.is_due and path in absent
            for job in self._order:
                job.is_due |= any(maker.is_due for _, maker in job.needs)

    def _unmade_by_job(self) -> dict[_Job, list[StepFile]]:
        """The inputs that are not there, and that no rule could make."""
        made = {_PATH_VARIABLE.sub(HOLE, file.pattern) for step in self._steps for file in step.prepared}
        # Constraints, which are not applied, decide how a path is split between several wildcards.
        is_split = any(len(job.wildcards) > 1 for job in self._order)

        def is_unmade(file: StepFile, job: _Job) -> bool:
            path = filled(marked(file.path), job.wildcards)
            if HOLE in (file.pattern if is_split else path) or "://" in path or "<" in path or path in dict(job.needs):
                return False
            return not self._is_there(path) and not any(_may_fit(a, b) for a in (path, *parents(path)) for b in made)

        return {job: [file for file in job.step.inputs if is_unmade(file, job)] for job in self._order}

    def _needed(self) -> set[_Job]:
        """Snakemake takes a file as it finds it where the job that makes it lacks an input, even under `--forceall`."""
        stuck: set[_Job] = set()
        for job in self._order:
            if self._unmade[job] or any(maker in stuck and not self._is_there(path) for path, maker in job.needs):
                stuck.add(job)
        needed = set(self._targets)
        for job in filter(needed.__contains__, reversed(self._order)):
            needed.update(maker for path, maker in job.needs if maker not in stuck or not self._is_there(path))
        return needed

    def unmade_inputs(self) -> Iterator[tuple[str, Location]]:
        for job, files in self._unmade.items():
            if job not in self._spare and not job.step.conditional:
                yield from ((self._engine.path_of(file, job.wildcards), file.location) for file in files)

    def reservations(self) -> Reservations:
        engine, pipeline = self._engine, self._engine.pipeline
        running = (job for job in self._order if job.is_due and job not in self._spare and not job.step.conditional)
        outputs = ((file, job) for job in running for file in job.step.outputs if file not in job.step.touched)
        return Reservations(
            bool(pipeline.gaps),
            pipeline.files if pipeline.acts else frozenset(),
            self._lack,
            frozenset(job.step.location for job in self._spare),
            frozenset(engine.path_of(file, job.wildcards) for job in self._spare for file in self._unmade[job]),
            tuple((engine.path_of(file, job.wildcards), job.step.location) for file, job in outputs),
        )

    def _run(self, job: _Job, setting: Command) -> Outcome:
        """Of the files that the engine touches, only those matter that a later rule's code may read."""
        engine, outcome = self._engine, self._engine.run(job.step, job.wildcards)
        touched = (filled(marked(file.path), job.wildcards) for file in job.step.touched)
        wanted = [absolute(path, engine.root) for path in touched if path in self._taken]
        return outcome.then(engine.session.record(replace(setting, words=("touch", *wanted)))) if wanted else outcome

    def carry_out(self) -> Iterator[Outcome]:
        engine, session = self._engine, self._engine.session
        for job in self._order:
            setting = replace(scripts.inside(engine.command, job.step.location), stdout=None)
            outputs = [engine.path_of(file, job.wildcards) for file in job.step.outputs]
            if self._options.has("--delete-all-output"):
                outputs = outputs if job in self._planned else []
                found = [path for output in outputs for path in session.glob(setting, output.replace(HOLE, "*"))]
                yield session.execute(replace(setting, words=("rm", "-rf", *found)))
            elif self._options.has("--conda-create-envs-only"):
                yield engine.install(job.step, setting)
            elif job.is_due:
                yield self._run(job, setting)
            else:
                name = next((self._relative(file.path, job) for file in job.step.outputs), job.step.name)
                reason = f"Snakemake may find {name.replace(HOLE, '*')} up to date, because it is committed"
                reason = (
                    reason
                    if self._is_there(located(engine.pipeline.folder, name))
                    else f"Snakemake has no need of {name}"
                )
                with session.tentatively(True):
                    outcome = self._run(job, setting)
                cause = self._unclear if job not in self._planned else None
                yield session.ledger.optional(outcome, cause or Cause(reason, job.step.location))
