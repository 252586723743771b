"""The four gates of L3 that a job's definition decides."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from reprolint.checks.environment.choice import defining_files, is_the_environment
from reprolint.checks.environment.edits import rewrites
from reprolint.checks.profiles import profiles
from reprolint.checks.verification.comparison import Comparison
from reprolint.checks.verification.executions import Outcome
from reprolint.checks.verification.files import Maker
from reprolint.checks.verification.logs import log_search
from reprolint.checks.verification.replay import Replay
from reprolint.commands.model import Cause, Command
from reprolint.commands.wrappers import AS_SCRIPT
from reprolint.facts.ci import AUTOMATIC, Job, Step
from reprolint.model.holes import HOLE
from reprolint.model.results import Finding, Verdict
from reprolint.model.wording import listed
from reprolint.project import Project
from reprolint.readers.locks import SCRIPT_HEADER

Ruling = Finding | Verdict

_EVENTS = {"push": "a push", "pull_request": "a pull request", "schedule": "a schedule"}


class Candidate(Struct, frozen=True, dict=True):
    """A job, with one of its comparisons."""

    project: Project
    job: Job
    seen: Replay
    comparison: Comparison | None

    @cached_property
    def makers(self) -> tuple[Maker, ...]:
        return (self.comparison.makers if self.comparison else ()) or tuple(self.seen.makers)

    @property
    def commands(self) -> list[Command]:
        """Those that regenerate, then the one that compares."""
        return [*(maker.command for maker in self.makers), *([self.comparison.command] if self.comparison else [])]

    @property
    def steps(self) -> list[Step]:
        return [self.seen.steps[id(command)] for command in self.commands]

    def rulings(self, run: Outcome | None = None) -> tuple[Ruling, ...]:
        """`run` is a successful one, which can show that a conditional step was carried out."""
        doubts = {gate: _unknown(gate, Cause(caveat.reason, caveat.location)) for gate, caveat in self.job.doubts[::-1]}
        can_fail = self._can_fail(run)
        # A mask that is written down stands, whatever else is unknown.
        is_masked = isinstance(can_fail, Finding) and can_fail.rule == "failure-masked"
        return (
            doubts.get("automatic") or self._automatic(),
            doubts.get("in-environment") or self._in_environment,
            self._compares(),
            can_fail if is_masked else doubts.get("can-fail") or can_fail,
        )

    def _finding(self, rule: str, cause: Cause) -> Finding:
        related = () if cause.location == self.job.location else (self.job.location,)
        return Finding(rule, cause.reason, cause.location, cause.remedy, self.job.name, related=related)

    def _automatic(self) -> Ruling:
        job, place = self.job, self.job.trigger or self.job.location
        if job.is_automatic:
            events = listed([_EVENTS[event] for event in AUTOMATIC if event in job.events], conjunction="or")
            return Verdict("automatic", "pass", f'the job "{job.name}" is started by {events}', (place,))
        only = f", only by {listed(job.events, conjunction='or')}" if any(job.events) else ""
        reason = f'the job "{job.name}" is not started by a push, a pull request or a schedule{only}'
        return self._finding("job-not-automatic", Cause(reason, place))

    @cached_property
    def _in_environment(self) -> Ruling:
        if not self.makers:
            if self.seen.unfollowed:
                return _unknown("in-environment", self.seen.unfollowed[0])
            return self._finding(
                "analysis-not-run", Cause(f'the job "{self.job.name}" runs no analysis code', self.job.location)
            )
        for maker in self.makers:
            if _brings_its_own_packages(self.project, maker):
                reason = f"`uv run` solves the packages in the header of {maker.path} afresh, and ignores the lock"
                return self._finding("analysis-outside-environment", Cause(reason, maker.command.location))
        outside = [
            maker for maker in self.makers if not (maker.enters or is_the_environment(self.project, maker.command))
        ]
        # Until the outputs are traced, any part of the analysis that runs there will do.
        if not outside or (len(outside) < len(self.makers) and not (self.comparison and self.comparison.makers)):
            inside = next(maker for maker in self.makers if maker not in outside)
            if doubt := self._substitute(inside.command):
                return _unknown("in-environment", doubt)
            return Verdict(
                "in-environment", "pass", f"{inside.path} runs in the environment", (inside.command.location,)
            )
        command = outside[0].command
        if command.shell and command.shell.profile is None and profiles(self.project):
            reason = f"{outside[0].path} runs in a Nix or Guix environment that the repository does not show"
            return _unknown("in-environment", Cause(reason, command.shell.location))
        where = (
            "in a Nix or Guix shell that is not the project's pinned environment"
            if command.shell
            else "in a container that is not the project's environment"
            if command.container
            else "directly on the CI machine"
        )
        return self._finding("analysis-outside-environment", Cause(f"{outside[0].path} runs {where}", command.location))

    def _substitute(self, analysis: Command) -> Cause | None:
        """Why the environment that the job makes may not be the one that the committed files describe."""
        image = analysis.container.image if analysis.container else None
        earlier = list(takewhile(lambda each: each is not analysis, self.seen.trace))
        having = [at for at, each in enumerate(earlier) if image in each.images]
        # Compose builds an image when it first starts it.
        builds = [at for at in having if "build" in earlier[at].words] or having[:1]
        starts = [at for at, each in enumerate(earlier) if analysis.shell and each.enters is analysis.shell]
        if not (made := builds if image and image.recipe else starts):
            return None
        paths = defining_files(self.project, analysis)
        for at, command in enumerate(earlier[: made[-1]]):
            is_on_the_host = not command.container
            for path in paths:
                if self.seen.redefined.get(path) == at or (is_on_the_host and rewrites(command, path)):
                    return Cause(f"the job changes {path} before it makes the environment", command.location)
            tag = command.words[-1] if "pull" in command.words and is_on_the_host else ""
            names_the_inputs = "this-commit" in tag or HOLE in tag
            if image and tag in image.tags and not names_the_inputs and earlier[made[-1]].skippable:
                return Cause("the job may pull the image by a tag in place of building it", command.location)
        return None

    def _compares(self) -> Ruling:
        comparison = self.comparison
        if comparison is None:
            if self.seen.unfollowed:
                return self._finding("verification-not-followed", self.seen.unfollowed[0])
            reason = f'the job "{self.job.name}" compares no outputs with a committed baseline'
            return self._finding("no-comparison", Cause(reason, self.job.location))
        if comparison.fault:
            # A command out of sight may make the comparison that this one does not.
            if self.seen.unfollowed and not comparison.makers and comparison.fault[0] == "difference-not-tested":
                return self._finding("verification-not-followed", self.seen.unfollowed[0])
            return self._finding(*comparison.fault)
        if comparison.doubt:
            return self._finding("verification-not-followed", comparison.doubt)
        does = comparison.stands_for or f"compares new outputs with {listed(comparison.baselines, 2)}"
        return Verdict("compares", "pass", f"{comparison.what} {does}", (comparison.location,))

    def _can_fail(self, run: Outcome | None) -> Ruling:
        comparison = self.comparison
        searches = {maker: log_search(self.seen.trace, maker) for maker in self.makers}
        masks = [None if search else maker.masked for maker, search in searches.items()]
        if comparison and not comparison.makers and not comparison.masked and any(masks) and not all(masks):
            return Verdict("can-fail", "unknown", "the code whose failure is lost may not make the compared outputs")
        masks.append(comparison.masked if comparison else None)
        if (mask := next(filter(None, masks), None)) and comparison:
            return self._finding("failure-masked", mask)
        if comparison is None or (comparison.fault and comparison.fault[0] == "difference-not-tested"):
            return Verdict("can-fail", "unknown", "there is no comparison that could fail")
        if not self.makers or (
            comparison.doubt and not comparison.makers and comparison.location != comparison.command.location
        ):
            return Verdict("can-fail", "unknown", "no regenerated output was seen to be compared")
        if doubt := next(self._conditions(comparison, run), None):
            return self._finding("comparison-may-be-skipped", doubt)
        if unsure := next((each for each in searches.values() if each and not each.is_shown_to_fail), None):
            reason = "this was not shown to fail the job when the analysis's log holds an error"
            return _unknown("can-fail", Cause(reason, unsure.command.location))
        if unfollowed := next(filter(None, (command.unfollowed for command in self.commands)), None):
            return _unknown("can-fail", unfollowed)
        return Verdict(
            "can-fail",
            "pass",
            "a failure of either the analysis or the comparison fails the job",
            (comparison.location,),
        )

    def _conditions(self, comparison: Comparison, run: Outcome | None) -> Iterator[Cause]:
        for step in self.steps:
            if (caveat := step.conditional) and not (caveat.shown_by_run and run and run.step_ran(step.name)):
                yield Cause(caveat.reason, caveat.location)
        own = self.steps[-1].conditional
        if comparison.skippable and not (own and own.location == comparison.skippable.location):
            yield comparison.skippable


def _brings_its_own_packages(project: Project, maker: Maker) -> bool:
    as_script = any(AS_SCRIPT in words for words in maker.command.launchers)
    is_given = (
        as_script and maker.path.endswith(".py") and any(each.path == maker.path for each in maker.command.programs)
    )
    header = project.read(maker.path, SCRIPT_HEADER) if is_given else None
    return bool(header and header.entries) and not project.exists(f"{maker.path}.lock")


def _unknown(gate: str, cause: Cause) -> Verdict:
    return Verdict(gate, "unknown", cause.reason, (cause.location,))
