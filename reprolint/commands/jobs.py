"""Follows each CI job through its steps, in one session of the tracer."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from reprolint.commands.containers.docker import is_kaniko
from reprolint.commands.entry import local_traces
from reprolint.commands.model import Cause, Command, Container, Image, Link, Trace
from reprolint.commands.paths import CHECKOUT
from reprolint.commands.tracer import Tracer
from reprolint.facts.ci import WORKSPACE, Caveat, Job, Step
from reprolint.model.git import parse_remote
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.readers.ci import DEFINITION, SYSTEMS, UNREAD, Repository, System

_OUTSIDE = "/tmp/runner/workspace"


class TracedJob(Struct, frozen=True, eq=False):
    job: Job
    steps: tuple[tuple[Step, Trace], ...]

    @property
    def trace(self) -> Trace:
        return tuple(command for _, trace in self.steps for command in trace)


def repository_name(project: Project) -> str | None:
    """`owner/name` of the remote."""
    remote = parse_remote(project.snapshot.origin.remote)
    return remote.slug if remote else None


def definition_paths(project: Project) -> dict[str, System]:
    """A forge reads definitions at the repository's root alone, so a folder inside a repository has none."""
    if project.snapshot.origin.prefix:
        return {}
    return {
        path: system for system in SYSTEMS for path in filter(re.compile(system.entry_points).fullmatch, project.paths)
    }


def unread_service(project: Project) -> Cause | None:
    paths = [path for path in project.paths if path[0] == "." or "/" not in path]
    found = ((name, path) for name, pattern in UNREAD.items() for path in paths if re.fullmatch(pattern, path))
    return next((Cause(f"the jobs of {name} are not read", Location(path, 1)) for name, path in found), None)


@derived
def jobs(project: Project) -> tuple[Job, ...]:
    load = partial(project.read, format=DEFINITION)
    repository = Repository(parse_remote(project.snapshot.origin.remote), project.paths)
    return tuple(
        job for path, system in definition_paths(project).items() for job in system.read_jobs(path, load, repository)
    )


@derived
def traced_jobs(project: Project) -> tuple[TracedJob, ...]:
    traced: list[TracedJob] = []
    pushed: dict[tuple[str, str], dict[str, Image]] = {}
    for job in jobs(project):
        tracer = Tracer(project)
        earlier = {tag: image for name in job.after for tag, image in pushed.get((job.workflow, name), {}).items()}
        for tag, image in earlier.items():
            tracer.load(tag, image)
        traced.append(TracedJob(job, tuple(_follow(job, tracer))))
        pushed[job.workflow, job.name] = earlier | dict(_pushed(traced[-1]))
    return tuple(traced)


def _pushed(traced: TracedJob) -> Iterator[tuple[str, Image]]:
    """The images that a job builds and publishes. Under a tag that other commits share, only if it always does."""
    for command in traced.trace:
        if (
            command.masked
            or command.skippable
            or (not {"push", "--push"} & set(command.words) and not is_kaniko(command))
        ):
            continue
        for image in (image for image in command.images if image.recipe and "--no-push" not in command.words):
            tags = command.words[-1:] if "push" in command.words else image.tags
            yield from ((tag, image) for tag in tags if traced.job.always or re.search("this-(commit|run)", tag))


@derived
def job_traces(project: Project) -> tuple[tuple[Job, Trace], ...]:
    """Without the steps that are switched off, unless the whole job is."""
    return tuple(
        (traced.job, tuple(each for step, trace in traced.steps if not step.disabled for each in trace) or traced.trace)
        for traced in traced_jobs(project)
    )


def all_traces(project: Project) -> tuple[Trace, ...]:
    """What the repository's own scripts and `make` targets run, and then its CI jobs."""
    return (*local_traces(project), *(trace for _, trace in job_traces(project)))


def _follow(job: Job, tracer: Tracer) -> Iterator[tuple[Step, Trace]]:
    container = _container(job, tracer)
    workspace = _OUTSIDE if job.checkout_folder else CHECKOUT
    inherited = {"CI": "true", "GITHUB_WORKSPACE": workspace}
    inherited |= {"GITHUB_ACTIONS": "true"} if job.kind.startswith("GitHub") else {}
    inherited |= {"GITHUB_SHA": "this-commit", "RUNNER_TEMP": "/tmp/runner", "CHECKOUT": CHECKOUT}
    for step in job.steps:
        if step.unfollowed:
            unfollowed = _cause(step.unfollowed)
            yield step, (Command((step.script,), step.location, step.via, container=container, unfollowed=unfollowed),)
            continue
        trace = tracer.run(
            _rebased(step.script, job, "${CHECKOUT}"),
            step.location,
            shell=step.shell,
            cwd=_on_host(step.folder, job),
            variables=inherited | {name: _expanded(value, job) for name, value in step.variables},
            container=container,
            via=step.via,
            lines=step.lines,
            signals=step.signals,
            masked=_cause(step.disabled or step.masked),
            skippable=_cause(step.disabled or step.conditional),
        )
        yield step, trace


def _container(job: Job, tracer: Tracer) -> Container | None:
    if job.image is None:
        return None
    mounts = [Link("", CHECKOUT, job.image.location)]
    for volume in job.volumes:
        seen = Command((), volume.location).file(_expanded(volume.source, job)) if volume.source else None
        mounts.append(Link(seen.path if seen else None, volume.target, volume.location, bool(volume.source)))
    return Container(tracer.image(job.image), job.image.location, tuple(mounts))


def _on_host(folder: str, job: Job) -> str:
    return posixpath.normpath(_expanded(posixpath.join(WORKSPACE, folder.replace(WORKSPACE, ".")), job))


def _expanded(text: str, job: Job) -> str:
    text = _rebased(text.replace(f"{WORKSPACE}/./", f"{WORKSPACE}/"), job, CHECKOUT)
    return text.replace(WORKSPACE, _OUTSIDE if job.checkout_folder else CHECKOUT)


def _rebased(text: str, job: Job, checkout: str) -> str:
    return text.replace(f"{WORKSPACE}/{job.checkout_folder}", checkout) if job.checkout_folder else text


def _cause(caveat: Caveat | None) -> Cause | None:
    return Cause(caveat.reason, caveat.location) if caveat else None
