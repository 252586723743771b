"""Reads a Nextflow script with the modules that it includes and its configuration."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from reprolint.facts.ci import Caveat
from reprolint.facts.images import is_pinned
from reprolint.facts.pipelines import Launch, Pipeline, Step
from reprolint.languages.pipelines import MOST_FILES, Source
from reprolint.languages.pipelines.nextflow.processes import Process, image_of, processes_in, step_of
from reprolint.languages.pipelines.nextflow.settings import Setting, Settings
from reprolint.languages.pipelines.nextflow.syntax import Statement, parse, unquoted, values_of
from reprolint.languages.pipelines.places import absent, located, rooted
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import MalformedError, UnreadableError

_ENGINES = ("docker", "podman", "singularity", "apptainer", "charliecloud", "shifter", "sarus")
_MOST_PROFILES = 40


def read(launch: Launch, source: Source) -> Pipeline:
    home = posixpath.dirname(launch.path)
    folder = home if launch.folder is None else launch.folder
    places = dict.fromkeys(("projectDir", "baseDir", "workflow.projectDir"), rooted(home)) | {
        "launchDir": rooted(folder)
    }
    scripts, settings = _Scripts(source, places), Settings(source, places)
    given = [path for path in launch.setting_files if path.endswith(".config")]
    try:
        scripts.include(launch.path, Location(launch.path, 1))
        for path in dict.fromkeys((located(home, "nextflow.config"), located(folder, "nextflow.config"), *given)):
            settings.read(path)
        called = scripts.called(launch.path)
    except RecursionError:
        return Pipeline(
            "nextflow", launch.path, folder, gaps=(Caveat("it is nested too deeply", Location(launch.path)),)
        )
    choices = [launch.profiles or ("standard",)]
    choices += [
        (name,) for name in settings.profiles[:_MOST_PROFILES] if launch.profiles is None and "test" not in name
    ]
    ways = [
        (chosen, places | _parameters(launch, source, [*scripts.parameters, *chosen], places))
        for chosen in map(settings.under, choices)
    ]
    steps = []
    for process in scripts.processes:
        aliases = [alias for alias, names in scripts.aliases.items() if process.name in names]
        step = _best([step_of(process, aliases, chosen, names, folder) for chosen, names in ways])
        if called is None or called.get(process.name):
            steps.append(step)
        elif process.name in called:
            steps.append(
                replace(step, conditional=Caveat("the process is called only under a condition", step.location))
            )
    general = {each.key: each for each in ways[0][0] if not each.selector}
    enabled = {
        key.removesuffix(".enabled")
        for key, each in general.items()
        if [token.text for token in each.tokens] == ["true"]
    }
    return Pipeline(
        "nextflow",
        launch.path,
        folder,
        tuple(steps),
        frozenset(scripts.files),
        image_of(general.get("process.container"), general.get("docker.registry"), ways[0][1]),
        gaps=(*scripts.gaps, *settings.gaps),
        enables=frozenset("conda" if name == "conda" else "containers" for name in enabled & {"conda", *_ENGINES}),
    )


def _best(steps: Sequence[Step]) -> Step:
    """A reader may choose any profile, so the step has the packages and the image that the best of them gives it."""
    images = [step.image for step in steps if step.image]
    image = max(images, key=lambda each: is_pinned(each.resolved), default=None)
    return replace(steps[0], image=image, packages=next((step.packages for step in steps if step.packages), None))


def _parameters(launch: Launch, source: Source, settings: Sequence[Setting], places: dict[str, str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for path in (path for path in launch.setting_files if not path.endswith(".config")):
        try:
            given |= {f"params.{key}": item.text for key, item in read_yaml(source.text(path) or "").items()}
        except (MalformedError, UnreadableError):
            return {}
    given |= {f"params.{key}": value for key, value in launch.settings.items()}
    names: dict[str, str] = {}
    for setting in (each for each in settings if each.key.startswith("params.")):
        values = values_of(setting.tokens, places | names | given)
        names[setting.key] = values[0][0] if len(values) == 1 else HOLE
    return names | given


class _Scripts:
    def __init__(self, source: Source, names: dict[str, str]) -> None:
        self._source, self._names = source, names
        self._workflows: dict[str, list[Statement]] = defaultdict(list)
        self.files: set[str] = set()
        self.processes: list[Process] = []
        self.parameters: list[Setting] = []
        self.aliases: dict[str, set[str]] = defaultdict(set)
        self.gaps: list[Caveat] = []

    def include(self, written: str, place: Location) -> None:
        path = next(filter(self._source.exists, (written, f"{written}.nf", f"{written}/main.nf")), written)
        if path in self.files:
            return
        text = self._source.text(path) if len(self.files) < MOST_FILES else None
        if text is None:
            self.gaps.append(absent(path, place))
            return
        self.files.add(path)
        try:
            statements = parse(text)
        except MalformedError as error:
            self.gaps.append(Caveat(f"{path} {error.message}", Location(path, error.line)))
            return
        for statement in (inner for each in statements for inner in each.walk()):
            self._note(statement, path)
        self.processes += processes_in(path, statements)

    def _note(self, statement: Statement, path: str) -> None:
        match statement.words:
            case ["include", "from", *_] | ["include", _, "from", *_]:
                for item in statement.body:
                    self.aliases[item.words[-1]].add(item.words[0])
                target = statement.tokens[statement.words.index("from") + 1 :][:1]
                for written, line in values_of(target, self._names | {"moduleDir": rooted(posixpath.dirname(path))}):
                    if not unquoted(target[0]).startswith("plugin/"):
                        self.include(located(posixpath.dirname(path), written), Location(path, line))
            case ["workflow", *name] if statement.body and len(name) < 2:
                self._workflows[name[0] if name else path] += statement.body
            case [key, "=", *_] if key.startswith("params."):
                self.parameters.append(Setting(key, statement.tokens[2:], path))

    def called(self, entry: str) -> dict[str, bool] | None:
        """What the entry workflow comes to call, and whether it always does. None when there is no such workflow."""
        if entry not in self._workflows:
            return None
        found = {entry: True}
        pending = [entry]
        while pending:
            caller = pending.pop()
            for name, is_sure in self._calls(self._workflows.get(caller, ())):
                if name not in found or found[name] < (is_sure and found[caller]):
                    found[name] = is_sure and found[caller]
                    pending.append(name)
        return found

    def _calls(self, body: Sequence[Statement]) -> Iterator[tuple[str, bool]]:
        for top in body:
            is_sure = {"if", "else", "switch", "?", "try"}.isdisjoint(top.words)
            for word in (token.text for token in top.everything if token.kind == "word"):
                yield from ((name, is_sure) for name in (word, *self.aliases.get(word, ())))
