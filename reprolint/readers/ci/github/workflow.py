"""Reads a workflow's jobs: once for each event and matrix leg, then folding those that run the same commands."""

import posixpath
import re
from collections.abc import Iterator
from itertools import count, islice

from msgspec.structs import replace

from reprolint.facts.ci import AUTOMATIC, WORKSPACE, Caveat, Job
from reprolint.facts.environments import ImageName, Volume
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.ci import Load, Repository
from reprolint.readers.ci.github.expressions import UNKNOWN, Open, StandIn
from reprolint.readers.ci.github.matrix import MOST_LEGS, legs, plain
from reprolint.readers.ci.github.scope import Scope
from reprolint.readers.ci.github.steps import MOST_NESTED, MOST_STEPS, read_steps
from reprolint.readers.tree import Tree

KIND = "GitHub Actions job"
MOST_INCLUDES = 2000

_COMMIT, _BRANCH, _REPOSITORY = StandIn("this-commit"), StandIn("this-branch"), StandIn("this-owner/this-repository")
_SYSTEMS = {"ubuntu": "Linux", "linux": "Linux", "windows": "Windows", "macos": "macOS"}
_VOLUME_OPTION = re.compile(r"(?:^|\s)(?:-v|--volume)[\s=]+['\"]?([^\s'\"]+)")


def read_jobs(path: str, load: Load, repository: Repository) -> Iterator[Job]:
    workflow = load(path) or Tree()
    load = _rationed(load)
    trigger = Location(path, workflow["on"].key_line)
    for key, job in workflow["jobs"].items():
        ways: dict[Job, list[str]] = {}
        for event in _events(workflow["on"]):
            scope = _within(workflow, Scope(path, load, _contexts(event, repository.name), repository=repository))
            for way in islice(_ways(key, workflow["jobs"], scope), MOST_LEGS):
                ways.setdefault(replace(way, location=Location(path, job.key_line)), []).append(event)
        yield from (replace(way, trigger=way.trigger or trigger) for way in _folded(ways))


def _rationed(load: Load) -> Load:
    """Actions that use one another many times over multiply. Past the limit they count as not followed."""
    used = count(1)
    return lambda path: load(path) if next(used) <= MOST_INCLUDES else None


def _events(on: Tree) -> list[str]:
    events = [name for name, filters in on.items() if not _never_fires(filters)] or list(on.texts)
    # A workflow that others call is read through its callers.
    return sorted(
        (event for event in events or [""] if event != "workflow_call"), key=lambda event: event not in AUTOMATIC
    )


def _never_fires(filters: Tree) -> bool:
    return "**" in filters["paths-ignore"].texts or (
        "**" in filters["branches-ignore"].texts and "tags" not in filters and "tags-ignore" not in filters
    )


def _contexts(event: str, repository: str | None) -> dict[str, object]:
    # Whoever starts a workflow by hand chooses its inputs. On any other event it has none.
    inputs = Open() if event == "workflow_dispatch" else {}
    pull_request = Open(head=Open(sha=_COMMIT, ref=_BRANCH, repo=Open(full_name=_REPOSITORY)))
    github = Open(
        event_name=event,
        event=Open(inputs=inputs, pull_request=pull_request if event.startswith("pull_request") else None),
        workspace=WORKSPACE,
        repository=StandIn(repository or _REPOSITORY),
        repository_owner=StandIn((repository or _REPOSITORY).partition("/")[0]),
        sha=_COMMIT,
        **dict.fromkeys(("ref", "ref_name", "head_ref"), _BRANCH),
        **dict.fromkeys(("run_id", "run_number"), StandIn("this-run")),
    )
    return {"github": github, "inputs": inputs, "env": Open(), "runner": Open(temp="/tmp/runner")}


def _within(workflow: Tree, scope: Scope) -> Scope:
    return scope.with_variables(workflow["env"]).with_defaults(workflow["defaults"])


def _ways(key: str, jobs: Tree, scope: Scope) -> Iterator[Job]:
    """A job for each leg. One that its own `if` keeps from this event has that line as its trigger."""
    job = jobs[key]
    stopper = _stopper(key, jobs, scope, set())
    if stopper and _stopper(key, jobs, scope.knowing(github=UNKNOWN, inputs=UNKNOWN), set()):
        reason = f"the job is switched off by `if: {' '.join(stopper.text.split())}`"
        scope, stopper = replace(scope, disabled=Caveat(reason, scope.at(stopper))), None
    for leg in legs(job["strategy"]["matrix"], scope.context):
        inner = scope.knowing(matrix=leg.values).tolerating(job, "job")
        # A stand-in is no part of the name that GitHub shows.
        name = leg.display_name(job["name"].text or key, inner.knowing(github=UNKNOWN).context)
        for way in _called(key, job, inner) if job["uses"] else [_own(key, job, inner)]:
            shown = " / ".join([name, *way.display_names])
            yield replace(way, display_names=(shown,), trigger=scope.at(stopper) if stopper else way.trigger)


def _stopper(key: str, jobs: Tree, scope: Scope, seen: set[str]) -> Tree | None:
    """The condition that keeps a job from running: its own, or that of a job which it waits for."""
    seen.add(key)
    condition = jobs[key]["if"]
    if scope.holds(condition) is False:
        return condition
    if re.search(r"\b(always|cancelled|failure)\(", condition.text):
        return None
    stoppers = (_stopper(needed, jobs, scope, seen) for needed in jobs[key]["needs"].texts if needed not in seen)
    return next(filter(None, stoppers), None)


def _called(key: str, job: Tree, scope: Scope) -> Iterator[Job]:
    uses, location = job["uses"].text, scope.at(job["uses"])
    path = posixpath.normpath(uses.removeprefix("$/"))
    nested = len(scope.via) >= MOST_NESTED or path in {place.path for place in (*scope.via, location)}
    workflow = scope.load(path) if uses.startswith(("./", "$/")) and not nested else None
    if not workflow:
        step = scope.opaque(uses, f"the workflow {uses} is not among the audited files", location)
        yield Job(KIND, key, location, (HOLE,), steps=(step,))
        return
    declared = workflow["on"]["workflow_call"]["inputs"].items()
    inputs = {name: plain(item["default"], scope.context) for name, item in declared}
    inputs |= {name: plain(value, scope.context) for name, value in job["with"].items()}
    # The caller's variables and defaults do not reach a workflow that it calls.
    inner = replace(scope, path=path, shell="", folder="", variables={}, via=(*scope.via, location))
    inner = _within(workflow, inner.knowing(inputs=inputs, env=Open(), matrix={}))
    for inner_key, _ in workflow["jobs"].items():
        for way in _ways(inner_key, workflow["jobs"], inner):
            yield replace(way, name=f"{key} / {way.name}")


def _own(key: str, job: Tree, scope: Scope) -> Job:
    container = job["container"]
    scope = scope.with_variables(container["env"]).with_variables(job["env"]).with_defaults(job["defaults"])
    image = _image(container["image"] or container, scope)
    labels = " ".join(map(scope.text, job["runs-on"])).lower()
    on_windows = "windows" in labels
    if system := next((name for label, name in _SYSTEMS.items() if label in labels), None):
        scope = scope.knowing(runner=Open(scope.context["runner"], os=system))
    scope = replace(scope, shell=scope.shell or ("pwsh" if on_windows else "sh" if image else "bash -e {0}"))
    handed_on = "\n".join(value.text for _, value in job["outputs"].items())
    folder, elsewhere = _checkout(job["steps"], scope)
    return Job(
        KIND,
        key,
        scope.at(job),
        image=image,
        volumes=tuple(_volumes(container, scope)),
        steps=tuple(islice(read_steps(job["steps"], scope, handed_on), MOST_STEPS)),
        checkout_folder=folder,
        elsewhere=elsewhere,
        after=tuple(job["needs"].texts),
    )


def _image(tree: Tree, scope: Scope) -> ImageName | None:
    name = scope.text(tree).strip().removeprefix("docker://")
    return ImageName(tree.text, scope.at(tree), None if HOLE in name else name) if name else None


def _volumes(container: Tree, scope: Scope) -> Iterator[Volume]:
    written = [(scope.text(volume), volume) for volume in container["volumes"]]
    written += [(text, container["options"]) for text in _VOLUME_OPTION.findall(scope.text(container["options"]))]
    for text, tree in written:
        source, _, target = text.partition(":")
        is_bind = bool(target) and source.startswith(("/", WORKSPACE))
        yield Volume(source if is_bind else None, target.partition(":")[0] or source, scope.at(tree))


def _checkout(steps: Tree, scope: Scope) -> tuple[str, Caveat | None]:
    """Where the job puts the repository, and why what lies there may be another commit."""
    ours, others = [], []
    for step in steps:
        if step["uses"].text.lower().startswith("actions/checkout@") and scope.holds(step["if"]) is not False:
            options = step["with"]
            folder = posixpath.normpath(scope.text(options["path"]).replace(WORKSPACE, ".")).strip("/")
            folder = "" if folder == "." else folder
            repository = scope.text(options["repository"]).lower()
            own = ("", _REPOSITORY, scope.context["github"]["repository"].lower())
            if repository not in own:
                others.append((folder, Caveat("it checks out another repository", scope.at(options["repository"]))))
            elif scope.text(options["ref"]) not in ("", _COMMIT, _BRANCH):
                reason = f"it checks out {options['ref'].text}, which may not be the commit that started it"
                others.append((folder, Caveat(reason, scope.at(options["ref"]))))
            else:
                ours.append(folder)
    home = ours[0] if ours else others[0][0] if others else ""
    return home, next((caveat for folder, caveat in others if folder == home), None)


def _folded(ways: dict[Job, list[str]]) -> Iterator[Job]:
    """Joins the legs and events that run the same commands. Every leg must pass, but for those allowed to fail."""
    running = {way: events for way, events in ways.items() if not way.trigger}
    folded: dict[Job, Job] = {}
    for way, events in ways.items():
        required = [
            other.display_names[0]
            for other, other_events in running.items()
            if other.name == way.name and events[0] in other_events and not all(step.masked for step in other.steps)
        ]
        same = replace(way, display_names=(), steps=tuple(replace(step, name="") for step in way.steps))
        job = folded.setdefault(same, replace(way, display_names=()))
        folded[same] = replace(
            job,
            display_names=tuple(dict.fromkeys([*job.display_names, *way.display_names, *required])),
            events=tuple(dict.fromkeys([*job.events, *running.get(way, ())])),
        )
    jobs = list(folded.values())
    yield from (job for job in jobs if job.events or not any(other.events for other in jobs if other.name == job.name))
