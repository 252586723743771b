"""Reads the jobs of .gitlab-ci.yml: once for each kind of pipeline, then folding those that run the same commands."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from reprolint.facts.ci import AUTOMATIC, Caveat, Job, Step
from reprolint.facts.environments import ImageName
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.ci import Load, Repository
from reprolint.readers.ci.gitlab.configuration import Configuration, at
from reprolint.readers.ci.gitlab.events import BY_HAND, STAND_INS, pipelines, predefined
from reprolint.readers.ci.gitlab.rules import Variables, expanded, is_selected, possible_rules
from reprolint.readers.ci.gitlab.scripts import is_true, steps_of
from reprolint.readers.tree import ABSENT, Tree

KIND = "GitLab CI job"
MOST_LEGS = 200
MOST_FOLLOWED_LEGS = 8

_GLOBAL = frozenset(
    [
        "default",
        "include",
        "stages",
        "variables",
        "workflow",
        "spec",
        "image",
        "services",
        "cache",
        "before_script",
        "after_script",
    ]
)
_STAGES = ("build", "test", "deploy")
_FAILING = {"1", "2"}
"""The statuses with which interpreters, `diff` and `make` fail."""


class _Start(Struct, frozen=True):
    """How one kind of pipeline starts a job."""

    event: str
    variables: Mapping[str, str]
    rules: Sequence[Tree]
    """Those that may be the one to start it."""


def read_jobs(path: str, load: Load, repository: Repository) -> Iterator[Job]:
    configuration = Configuration(path, load, repository, Variables({}, from_settings=True))
    reader = _Reader(path, configuration, repository)
    for name in reader.names:
        yield from reader.ways(name)
    for caveat in configuration.unread[:1]:
        step = Step("include", caveat.location, unfollowed=caveat)
        yield Job(KIND, "include", caveat.location, steps=(step,), doubts=(("automatic", caveat),))


class _Reader:
    def __init__(self, path: str, configuration: Configuration, repository: Repository) -> None:
        self._path, self._configuration, self._repository = path, configuration, repository
        self._root = root = configuration.root
        self._stages = [".pre", *([each.text for each in configuration.flattened(root["stages"])] or _STAGES), ".post"]
        names = [name for name, job in root.items() if job.items() and name not in _GLOBAL and name[:1] != "."]
        self.names = sorted(names, key=self._stage)

    def _stage(self, name: str) -> int:
        stage = self._configuration.job(name)["stage"].text or "test"
        return self._stages.index(stage) if stage in self._stages else len(self._stages)

    def _setting(self, job: Tree, key: str) -> Tree:
        """The job's own, or else the default."""
        if key not in job and _inherits(job, "default", key):
            return self._configuration.resolved(self._root["default"][key] or self._root[key])
        return self._configuration.resolved(job[key])

    def _values(self, tree: Tree) -> dict[str, str]:
        items = (
            (name, self._configuration.resolved(item)) for name, item in self._configuration.resolved(tree).items()
        )
        return {name: HOLE if item.tag == "!reference" else (item["value"] or item).text for name, item in items}

    def _possible(self, rules: Tree, variables: Variables) -> list[Tree]:
        if not rules:
            return [ABSENT]
        possible = possible_rules(self._configuration.flattened(rules), variables, self._repository)
        return [rule for rule in possible if rule["when"].text != "never"]

    def _agreed(self, values: Mapping[str, str], rules: Sequence[Tree]) -> dict[str, str]:
        """With the variables that the rules set. Where it matters which rule matches, the value is unknown."""
        ways = [{**values, **self._values(rule["variables"])} for rule in rules]
        options = {name: {way.get(name, "") for way in ways} for way in ways for name in way}
        return {name: found.pop() if len(found) == 1 else HOLE for name, found in options.items()}

    def _starts(self, job: Tree, leg: Mapping[str, str], from_settings: bool) -> Iterator[_Start]:
        workflow = self._root["workflow"]["rules"]
        for event, variables in pipelines(from_settings):
            values = self._values(self._root["variables"])
            if not (opening := self._possible(workflow, variables.adding(values))):
                continue
            values = {
                name: value
                for name, value in self._agreed(values, opening).items()
                if _inherits(job, "variables", name)
            }
            values |= {**self._values(job["variables"]), **leg}
            variables = variables.adding(values)
            names_refs = job["only"]["refs"] or job["only"].texts
            if event == "pull_request" and not (job["rules"] or workflow or names_refs):
                continue
            rules = self._possible(job["rules"], variables)
            if not rules or is_selected(job["only"], job["except"], variables) is False:
                continue
            unasked = [rule for rule in rules if _when(job, rule) not in ("manual", "never", "on_failure")]
            if not unasked:
                event = "the failure of another job" if _when(job, rules[0]) == "on_failure" else BY_HAND
            yield _Start(event, self._agreed(values, unasked or rules), unasked or rules)

    def _earlier(self, name: str) -> list[str]:
        """The jobs that it waits for."""
        job = self._configuration.job(name)
        if "needs" not in job:
            return [other for other in self.names if self._stage(other) < self._stage(name)]
        return [(need["job"] or need).text for need in self._configuration.flattened(job["needs"])]

    def _artifacts(self, name: str) -> Iterator[tuple[str, Location]]:
        job = self._configuration.job(name)
        declined = {need["job"].text for need in job["needs"] if need["artifacts"].text == "false"}
        for other in job["dependencies"].texts if "dependencies" in job else self._earlier(name):
            paths = self._setting(self._configuration.job(other), "artifacts")["paths"]
            yield from ((path.text, at(path)) for path in paths if path.text and other not in declined)

    def _holdup(self, name: str) -> Tree | None:
        """The `when: manual` of a job that this one cannot start without."""
        by_name = "needs" in self._configuration.job(name)
        for other in map(self._configuration.job, self._earlier(name)):
            is_unconditional = not (other["rules"] or other["only"] or other["except"])
            if (
                other["when"].text == "manual"
                and is_unconditional
                and (by_name or other["allow_failure"].text == "false")
            ):
                return other["when"]
        return None

    def ways(self, name: str) -> Iterator[Job]:
        job, holdup = self._configuration.job(name), self._holdup(name)
        legs = dict(islice(_legs(name, self._configuration.resolved(job["parallel"])), MOST_LEGS))
        trigger = (
            holdup or job["rules"] or job["when"] or job["only"] or job["except"] or self._root["workflow"]["rules"]
        )
        base = Job(KIND, name, at(job, key=True), after=tuple(self._earlier(name)), listed_under=self._path)
        base = replace(base, trigger=at(trigger, key=True) if trigger else None)
        base = replace(base, always=not any(job[key] for key in ("rules", "only", "except", "when")))
        base = replace(base, receives=tuple(self._artifacts(name)))
        found: dict[Job, list[str]] = {}
        for leg in islice({tuple(leg.items()): leg for leg in legs.values()}.values(), MOST_FOLLOWED_LEGS):
            starts, doubts = list(self._starts(job, leg, False)), list(self._doubts(job))
            if not _is_automatic(starts) and _is_automatic(hoped := list(self._starts(job, leg, True))):
                reason = "whether the job starts depends on a variable that the repository does not set"
                starts, doubts = hoped, [("automatic", Caveat(reason, base.trigger or base.location)), *doubts]
            for start in starts or [
                _Start("", {**self._values(self._root["variables"]), **self._values(job["variables"])}, [ABSENT])
            ]:
                way = self._way(replace(base, display_names=tuple(legs), doubts=tuple(doubts)), job, start)
                found.setdefault(way, []).append(BY_HAND if holdup else start.event)
        return (replace(way, events=tuple(filter(None, dict.fromkeys(events)))) for way, events in found.items())

    def _doubts(self, job: Tree) -> Iterator[tuple[str, Caveat]]:
        """What a file that is not read could change: whatever the repository's own files leave unsaid."""
        lost = [Caveat(f"the job extends {each.text}, which cannot be read", at(each)) for each in job["extends"]]
        for caveat in [*self._configuration.unread, *lost][:1]:
            said = {key for key, _ in (*job.items(), *(() if lost else self._root["default"].items()))}
            said |= {"workflow"} if self._root["workflow"]["rules"] else set()
            for gate, keys in (("automatic", ("rules", "workflow")), ("can-fail", ("allow_failure", "before_script"))):
                if unsaid := [key for key in keys if key not in said]:
                    yield gate, replace(caveat, reason=f"{caveat.reason}, and may set `{unsaid[0]}` for the job")
            if "image" not in said and not self._root["image"]:
                yield "in-environment", replace(caveat, reason=f"{caveat.reason}, and may set the job's image")

    def _way(self, base: Job, job: Tree, start: _Start) -> Job:
        variables = Variables(predefined(self._repository) | STAND_INS).adding(start.variables)
        masks = [_tolerance(job, rule) for rule in start.rules]
        mask = next(filter(None, masks), None)
        doubts = base.doubts
        if mask and not all(masks):
            doubts = (*doubts, ("can-fail", replace(mask, reason=f"under one of its rules, {mask.reason}")))
        scripts = {
            key: self._configuration.flattened(self._setting(job, key)) for key in ("before_script", "after_script")
        }
        scripts["script"] = self._configuration.flattened(job["script"])
        steps = steps_of(job, scripts, variables, mask if all(masks) else None)
        image = self._setting(job, "image")
        return replace(
            base,
            image=_image(self._configuration.resolved(image["name"]) or image, variables),
            steps=tuple(steps),
            elsewhere=_elsewhere(variables, base.location),
            doubts=doubts,
        )


def _is_automatic(starts: Sequence[_Start]) -> bool:
    return any(start.event in AUTOMATIC for start in starts)


def _when(job: Tree, rule: Tree) -> str:
    return (rule["when"] or job["when"]).text


def _inherits(job: Tree, kind: str, name: str) -> bool:
    choice = job["inherit"][kind]
    return name in choice.texts if isinstance(choice.value, list) else not choice or is_true(choice.text)


def _tolerance(job: Tree, rule: Tree) -> Caveat | None:
    setting = rule["allow_failure"] or job["allow_failure"]
    if is_true(setting.text) or HOLE in setting.text or _FAILING.intersection(setting["exit_codes"].texts):
        return Caveat("`allow_failure` lets the pipeline pass when the job fails", at(setting, key=True))
    if not setting and job["when"].text == "manual" and not job["rules"]:
        return Caveat("a manual job may fail without failing the pipeline", at(job["when"]))
    return None


def _legs(name: str, parallel: Tree) -> Iterator[tuple[str, Mapping[str, str]]]:
    """Each under the name that GitLab shows."""
    if parallel.text.isdecimal() and 0 < len(parallel.text) < 4 and (total := int(parallel.text)):
        yield from ((f"{name} {index}/{total}", {}) for index in range(1, total + 1))
    elif axes := [each.items() for each in parallel["matrix"] if each.items()]:
        for items in axes:
            for values in product(*(axis.texts or ("",) for _, axis in items)):
                yield f"{name}: [{', '.join(values)}]", dict(zip(dict(items), values, strict=True))
    else:
        yield name, {}


def _image(tree: Tree, variables: Variables) -> ImageName | None:
    name = HOLE if tree.tag == "!reference" else expanded(tree.text, variables).strip()
    return ImageName(tree.text or "!reference", at(tree), None if HOLE in name else name) if name else None


def _elsewhere(variables: Variables, location: Location) -> Caveat | None:
    for name, values in (("GIT_STRATEGY", ("none", "empty")), ("GIT_CHECKOUT", ("false",))):
        if (value := variables.known.get(name)) in values:
            return Caveat(f"`{name}: {value}` keeps the job from checking out its commit", location)
    return None
