"""The files that `docker build --output` takes out of a build, and `docker cp` out of a container."""

import posixpath

from msgspec.structs import replace

from reprolint.commands.model import Command, Container, File, Image, resolve
from reprolint.commands.options import Options
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import absolute
from reprolint.commands.session import Session
from reprolint.facts.environments import Copy, Workdir
from reprolint.project.paths import name_of


def exported(
    session: Session, command: Command, image: Image, folder: str
) -> tuple[Image, tuple[tuple[File, File], ...]]:
    """The stage that made the files, and (from, to) for each. A stage that only gathers files is no environment."""
    assert image.recipe
    last = image.recipe.stages[image.stage or 0]
    copied, makers, workdir = [], set[int](), "/"
    for step in last.instructions:
        workdir = absolute(step.path, workdir) if isinstance(step, Workdir) else workdir
        if not isinstance(step, Copy) or step.stage is None or step.stage not in image.stages:
            continue
        makers.add(step.stage)
        inside = Container(image.stages[step.stage], image.recipe.stages[step.stage].location)
        for word in step.sources:
            source = resolve(word, "/", inside) or File(absolute(word, "/"), inside)
            target = folder + absolute(step.target, workdir)
            is_file = session.project.exists(source.path) or bool(posixpath.splitext(word)[1])
            if is_file and "*" not in word and name_of(step.target) in ("", "."):
                target += f"/{name_of(word)}"
            copied.append((source, command.file(target) or File(absolute(target, command.cwd), command.container)))
    if last.image or last.parent is not None or len(makers) != 1:
        return image, tuple(copied)
    maker = image.stages[makers.pop()]
    return replace(maker, name=image.name, draws_on=image.draws_on, build=image.build), tuple(copied)


def copy(session: Session, command: Command, options: Options) -> Outcome:
    if len(options.operands) != 2:
        return session.record(command)
    source, target = (_file(session, command, word) for word in options.operands)
    if source and target and target.path in session.project.folders and not options.operands[0].endswith("/."):
        target = _file(
            session, command, f"{options.operands[1]}/{name_of(options.operands[0].rpartition(':')[2].rstrip('/'))}"
        )
    return session.record(replace(command, copied=((source, target),) if source and target else ()))


def _file(session: Session, command: Command, word: str) -> File | None:
    name, colon, path = word.partition(":")
    if not colon:
        return command.file(word)
    setting = session.containers.get(name)
    return resolve(path, "/", setting.container) if setting else None
