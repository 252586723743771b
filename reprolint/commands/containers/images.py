"""Builds an image from a recipe: follows its steps, and notes what is copied in."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from reprolint.commands.model import Command, Container, Image, Link
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import absolute, below
from reprolint.commands.session import Session, image_key
from reprolint.commands.shell import scripts
from reprolint.facts.environments import Copy, ImageName, Recipe, Run, Stage, User, Variable, Workdir
from reprolint.model.holes import HOLE
from reprolint.project import Project
from reprolint.project.paths import join, name_of
from reprolint.readers.environments import DOCKERFILE, RECIPES
from reprolint.readers.formats import Format
from reprolint.support.errors import MalformedError, UnreadableError


class Build(Struct, frozen=True):
    recipe: str
    context: str | None
    """None when it lies outside the repository."""
    tags: Sequence[str] = ()
    target: str | None = None
    arguments: Mapping[str, str] = field(default_factory=dict)
    format: Format[Recipe] | None = None
    """None where the recipe's name tells."""
    inline: Recipe | None = None
    """Takes the place of the file."""


def read_recipe(
    project: Project, path: str, arguments: Mapping[str, str], format: Format[Recipe] | None = None
) -> Recipe | None:
    format = format or next((format for format in RECIPES if format.matches(path)), DOCKERFILE)
    recipe = project.read(path, format)
    if recipe is None or not arguments:
        return recipe
    from reprolint.readers.environments import apptainer, dockerfile

    try:
        parse = dockerfile.parse if format is DOCKERFILE else apptainer.parse
        return parse(path, project.text(path) or "", arguments)
    except (MalformedError, UnreadableError):
        return None


def build(session: Session, command: Command, request: Build) -> tuple[Image | None, Outcome]:
    """The commands of the build join the trace. The image is None when the recipe or its target cannot be had."""
    recipe = request.inline or read_recipe(session.project, request.recipe, request.arguments, request.format)
    if recipe is None or not recipe.stages:
        return None, Outcome()
    names = [(stage.name or "").lower() for stage in recipe.stages]
    if request.target and request.target.lower() not in names:
        return None, Outcome()
    start = len(session.ledger.commands)
    builder = _Builder(session, command, recipe, request.context)
    image = builder.stage(names.index(request.target.lower()) if request.target else len(names) - 1)
    image = replace(
        image,
        name=ImageName(request.tags[0], command.location, request.tags[0]) if request.tags else None,
        tags=tuple(request.tags),
        draws_on=tuple(dict.fromkeys(builder.draws_on)),
        stages=builder.stages,
        build=(*builder.inherited, *session.ledger.settle(builder.outcome, start)),
    )
    session.images.update({image_key(tag): image for tag in request.tags})
    return image, builder.outcome


def _placed(path: str, image: Image) -> str:
    """A variable of the outside image, such as `${HOME}`, is taken for a folder of that name under the root."""
    return absolute(path, "/" if path.startswith("${") else image.workdir)


class _Builder:
    def __init__(self, session: Session, command: Command, recipe: Recipe, context: str | None) -> None:
        self._session = session
        self._command = command
        self._recipe = recipe
        self._context = context
        self.stages: dict[int, Image] = {}
        self.outcome = Outcome()
        self.draws_on: list[ImageName] = []
        self.inherited: list[Command] = []
        """The steps of base images that were built earlier in the session."""

    def stage(self, index: int) -> Image:
        if index not in self.stages:
            self.stages[index] = Image()
            self.stages[index] = replace(self._walk(self._recipe.stages[index]), stage=index)
        return self.stages[index]

    def _outside(self, name: ImageName) -> Image:
        image = self._session.image(name)
        self.draws_on += image.draws_on if image.recipe else (name,)
        self.inherited += image.build
        return image

    def _walk(self, stage: Stage) -> Image:
        base = self._outside(stage.image) if stage.image else Image()
        base = base if stage.parent is None else self.stage(stage.parent)
        for name in stage.mounted_images:
            self._outside(name)
        for index in stage.mounted_stages:
            self.stage(index)
        image = replace(base, name=None, recipe=self._recipe, context_files=self._session.project.snapshot.entries)
        arguments: dict[str, str] = {}
        for step in stage.instructions:
            match step:
                case Variable(build_only=True):
                    arguments[step.name] = step.value
                case Variable():
                    image = replace(image, variables={**image.variables, step.name: step.value})
                case Workdir():
                    image = replace(image, workdir=_placed(step.path, image))
                case User():
                    image = replace(image, user=step.name)
                case Copy():
                    image = replace(image, copies=(*image.copies, *self._links(step, image))[-2000:])
                case Run():
                    self._run(step, stage, image, arguments)
        if stage.entrypoint is not None:
            image = replace(image, entrypoint=stage.entrypoint, command=())
        return image if stage.command is None else replace(image, command=stage.command)

    def _run(self, step: Run, stage: Stage, image: Image, arguments: Mapping[str, str]) -> None:
        mounts = tuple(
            Link(self._in_context(source), absolute(target, image.workdir), step.location)
            for source, target in step.binds
        )
        setting = Command(
            (),
            step.location,
            (*self._command.via, self._command.location),
            image.workdir,
            {"HOME": "/root", **arguments, **image.variables},
            Container(image, stage.location, mounts, building=True),
            image.user,
        )
        shell = step.shell or ("sh",)
        if shell[0].endswith(".sh"):
            # A base image's own wrapper, which activates an environment and then starts bash.
            shell = ("bash",)
        if name_of(shell[0]) in scripts.SHELLS:
            outcome = scripts.run_text(self._session, setting, step.script, shell)
        else:
            outcome = self._session.execute(replace(setting, words=(*shell, step.script)))
        self.outcome = self.outcome.then(outcome)

    def _in_context(self, source: str) -> str | None:
        if self._context is None or "://" in source or HOLE in source:
            return None
        return join(self._context, posixpath.normpath("/" + source.lstrip("/")).lstrip("/"))

    def _links(self, step: Copy, image: Image) -> list[Link]:
        target = _placed(step.target, image)
        into_folder = name_of(step.target) in ("", ".") or len(step.sources) > 1 or target == image.workdir
        if step.image or step.stage is not None:
            other = self._outside(step.image) if step.image else self.stage(step.stage or 0)
            return [link for source in step.sources for link in self._carried(other, source, step, target, into_folder)]
        project, links = self._session.project, []
        for source in step.sources:
            if (path := self._in_context(source)) is None:
                continue
            matches = self._session.glob(Command((), step.location), path) if set(path) & set("*?[") else [path]
            for match in matches:
                is_inside = match not in project.folders and (into_folder or len(matches) > 1)
                place = absolute(name_of(match), target) if is_inside else target
                links.append(Link(match, place, step.location, by_pattern=match != path))
        return links

    def _carried(self, other: Image, source: str, step: Copy, target: str, into_folder: bool) -> list[Link]:
        """The repository's files among what is copied from another stage."""
        source = absolute(source, "/")
        file = Command((), step.location, container=Container(other, step.location)).file(source)
        if file and self._session.project.exists(file.path):
            return [Link(file.path, absolute(name_of(source), target) if into_folder else target, step.location)]
        links = [Link(file.path, target, step.location)] if file and file.path in self._session.project.folders else []
        for link in other.copies:
            if rest := below(link.target, source):
                links.append(Link(link.source, absolute(rest, target), step.location))
        return links
