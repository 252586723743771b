"""The command lines by which Docker, Podman and Apptainer build a study's image and run in it."""

import os
import re
from pathlib import Path

from msgspec import Struct

from reprolint.checks.environment.choice import best_judgements
from reprolint.project import Project
from reprolint.project.paths import folder_of
from reprolint.records.container import mount_field
from reprolint.rerun.model import Request
from reprolint.rerun.process import Launch, answer
from reprolint.rerun.programs import installed
from reprolint.support.errors import UsageError

STUDY = "/reprolint/study"
"""Apart from the image's own folders, so that the copy hides no library."""


class Image(Struct, frozen=True):
    name: str = ""
    recipe: str = ""
    context: str = "."

    @property
    def is_apptainers(self) -> bool:
        return bool(re.search(r"(?i)\.def$|singularity|apptainer", self.recipe))


def image_of(project: Project) -> Image | None:
    for definition in (judgement.definition for judgement in best_judgements(project)):
        if definition.recipe and definition.built and not definition.pulled:
            home = folder_of(definition.recipe.path)
            is_own = home and all((link.source or home).startswith(home) for link in definition.built.copies)
            return Image(recipe=definition.recipe.path, context=home if is_own else ".")
        if definition.name and re.fullmatch(r"\w[\w./:@-]*", definition.name.resolved or ""):
            return Image(definition.name.resolved or "")
    return None


def chosen_engine(asked: str, image: Image | None) -> str:
    if asked in ("auto", "local"):
        fitting = (
            ("apptainer",)
            if image and image.is_apptainers
            else ("docker", "podman", *["apptainer"] * bool(image and image.name))
        )
        return next(filter(_works, fitting), "local") if image and asked == "auto" else "local"
    if image is None:
        raise UsageError(f"The study has no image or recipe for {asked} to use; give --engine local.")
    if image.recipe and image.is_apptainers != (asked == "apptainer"):
        raise UsageError(f"{asked} cannot build {image.recipe}; give another --engine.")
    return asked


def _works(engine: str) -> bool:
    program, question = installed(engine), "version" if engine == "apptainer" else "info"
    return bool(program) and answer(Launch([program or "", question], dict(os.environ))) is not None


class Container(Struct, frozen=True):
    engine: str
    image: Image
    copy: Path
    scratch: Path

    @property
    def _name(self) -> str:
        return re.sub(r"[^a-z0-9]+", "-", self.scratch.name.lower()).strip("-")

    @property
    def _built(self) -> str:
        return str(self.scratch / "image.sif") if self.engine == "apptainer" else self.image.name or self._name

    def building(self) -> Launch:
        image = self.image
        if self.engine == "apptainer":
            words = ["build", self._built, f"./{image.recipe}" if image.recipe else f"docker://{image.name}"]
        elif image.recipe:
            words = ["build", "--tag", self._built, "--file", f"./{image.recipe}", f"./{image.context}"]
        else:
            words = ["pull", image.name]
        return Launch([self.engine, *words], dict(os.environ), self.copy)

    def running(self, words: list[str], request: Request) -> Launch:
        mounts = [(self.copy, STUDY, False), *((source, f"{STUDY}/{place}", True) for source, place in request.data)]
        if self.engine == "apptainer":
            options = ["exec", "--containall", "--cleanenv", "--no-home", "--pwd", STUDY]
            options += [] if request.network else ["--net", "--network", "none"]
        else:
            options = ["run", "--rm", "--init", "--name", self._name, "--workdir", STUDY, "--env", "HOME=/tmp"]
            options += ["--cap-drop", "ALL", "--security-opt", "no-new-privileges", "--entrypoint", ""]
            options += [] if request.network else ["--network", "none"]
            options += ["--memory", f"{request.limits.megabytes}m"] * bool(request.limits.megabytes)
            # Without capabilities, root could not write to the copy. Podman's root is the user already.
            is_needed = self.engine == "docker" and hasattr(os, "getuid")
            options += ["--user", f"{os.getuid()}:{os.getgid()}"] if is_needed else []
        for source, target, is_kept in mounts:
            fields = ("type=bind", mount_field(f"src={source}"), mount_field(f"dst={target}"), *["readonly"] * is_kept)
            options += ["--mount", ",".join(fields)]
        stop = () if self.engine == "apptainer" else (self.engine, "kill", self._name)
        return Launch([self.engine, *options, self._built, *words], dict(os.environ), None, stop)

    def discard(self) -> None:
        """The tag alone. The engine keeps the layers for the next build."""
        if self.image.recipe and self.engine != "apptainer":
            answer(Launch([self.engine, "rmi", "--no-prune", self._built], dict(os.environ)))
