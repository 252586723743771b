"""The tracer's front door: one session on one host."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from msgspec.structs import replace

from reprolint.commands import dispatch
from reprolint.commands.containers import compose, images
from reprolint.commands.effects import GITHUB_ENV, exported_by
from reprolint.commands.model import Cause, Command, Container, Image, Trace
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import CHECKOUT
from reprolint.commands.session import Session, Supposed, image_key
from reprolint.commands.shell import scripts
from reprolint.facts.ci import Signal
from reprolint.facts.code import Snippet
from reprolint.facts.environments import ImageName, Service
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import name_of

_NONE: Mapping[str, str] = MappingProxyType({})


class Tracer:
    """Remembers images, containers, removed files and what was written to $GITHUB_ENV from one call to the next."""

    def __init__(self, project: Project, supposed: Supposed | None = None) -> None:
        self._session = Session(project, dispatch.execute, supposed)

    @property
    def exported(self) -> dict[str, str]:
        """What was written to $GITHUB_ENV. Every later `run` starts with these variables."""
        return self._session.exported

    @property
    def steps(self) -> int:
        """The work done so far, in commands and targets."""
        return self._session.earlier_steps + self._session.steps

    def run(
        self,
        script: str,
        location: Location,
        *,
        shell: Sequence[str] = ("sh",),
        cwd: str = CHECKOUT,
        variables: Mapping[str, str] = _NONE,
        container: Container | None = None,
        via: tuple[Location, ...] = (),
        masked: Cause | None = None,
        skippable: Cause | None = None,
        lines: Sequence[Location] = (),
        signals: Sequence[Signal] = (),
    ) -> Trace:
        """The script starts on the location's line. The shell may be an interpreter too, such as `Rscript`."""
        location = replace(location)
        self._session.spliced = location, lines
        inherited = container.image.variables if container else {}
        variables = {"GITHUB_ENV": GITHUB_ENV, **inherited, **self.exported, **variables}
        setting = Command((), location, via, cwd, variables, container, within=self._session.entered)
        if name_of(shell[0]) in scripts.SHELLS:
            trace = self._trace(setting, lambda: scripts.run_step(self._session, setting, script, shell, signals))
        else:
            command = replace(setting, words=tuple(shell), input_text=Snippet(script, location.line or 1))
            trace = self._trace(setting, lambda: dispatch.execute(self._session, command))
        for each in filter(lambda each: each.skippable, trace):
            self.exported.update(dict.fromkeys(exported_by(self._session, each), HOLE))
        if masked or skippable:
            return tuple(replace(c, masked=c.masked or masked, skippable=c.skippable or skippable) for c in trace)
        return trace

    def start(self, service: Service) -> Trace:
        """Build and start a Compose service or a devcontainer. The first command stands for the start itself."""
        command = Command(("docker", "compose", "run", service.name), service.location)
        return self._trace(command, lambda: compose.run_services(self._session, command, [service], "run"))

    def build(
        self,
        recipe_path: str,
        location: Location,
        *,
        context: str,
        tags: Sequence[str] = (),
        target: str | None = None,
        arguments: Mapping[str, str] = _NONE,
    ) -> Image | None:
        """Both paths are relative to the repository. None when the recipe or its target cannot be had."""
        self._session.begin()
        request = images.Build(recipe_path, context, tags, target, arguments)
        try:
            return images.build(self._session, Command((), location), request)[0]
        except RecursionError:
            return None

    def image(self, name: ImageName) -> Image:
        """The image that was built or tagged under this name, or else an outside one."""
        return self._session.image(name)

    def load(self, name: str, image: Image) -> None:
        """Make an image known under a name, as when an earlier job has pushed it."""
        self._session.images[image_key(name)] = image

    def _trace(self, setting: Command, follow: Callable[[], Outcome]) -> Trace:
        self._session.begin()
        try:
            outcome = follow()
        except RecursionError:
            return (replace(setting, words=(HOLE,), unfollowed=Cause("it is nested too deeply", setting.location)),)
        return self._session.ledger.settle(outcome)
