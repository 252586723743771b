"""Where traces start when no CI job gives the line: code, recipes, Makefiles, scripts and services."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import filterfalse

from reprolint.commands import dispatch, make
from reprolint.commands.containers.images import read_recipe
from reprolint.commands.containers.services import all_services, as_started
from reprolint.commands.installs import installations
from reprolint.commands.make.rules import Makefile, read_makefile
from reprolint.commands.model import Cause, Command, Container, Image, Trace, resolve
from reprolint.commands.paths import on_host
from reprolint.commands.session import Session, image_key
from reprolint.commands.shell.scripts import SHELLS, shebang
from reprolint.commands.tracer import Tracer
from reprolint.facts.code import Program, ShellLine
from reprolint.facts.environments import Copy
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, binder, derived
from reprolint.project.paths import folder_of, is_within, join, name_of, parents
from reprolint.readers.environments import SERVICES
from reprolint.readers.formats import MEGABYTE
from reprolint.readers.text import decode
from reprolint.support.errors import UnreadableError
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

_Entry = Callable[[Tracer], Trace]

_MOST_STEPS = 6000
"""Over all the entry points of a repository."""
_MOST_TARGETS = 60
_SCRIPT_SUFFIXES = (".sh", ".bash", ".slurm", ".sbatch", ".pbs")
_SCRIPT_FOLDERS = ("bin", "script", "scripts", "tools", "ci", "binder", "docker", "code")
"""Besides the root, where a file with no suffix is opened to see whether it is a script."""
_ENGINES = deferred("docker|podman|apptainer|singularity")
_ENTERING = deferred(
    rf"({_ENGINES.pattern}|nix)(-\w+)?|nerdctl|buildah|executor|devcontainer|devenv|guix|snakemake|nextflow"
)
_WORD = deferred(r"\w[\w.-]*")
_FILE_NAME = deferred(r"[\w./-]+\.(txt|ya?ml|toml|lock)")


def trace_shell_lines(project: Project, program: Program) -> Trace:
    """The commands that a program's `!` lines, bash chunks and `system()` calls run, from the program's folder."""
    return _trace_lines(project, tuple((program.at(each.line), each) for each in program.shell))


@derived
def _trace_lines(project: Project, lines: tuple[tuple[Location, ShellLine], ...]) -> Trace:
    tracer = Tracer(project)
    trace: Trace = ()
    for place, line in lines:
        skippable = None if line.use == "required" else Cause("it runs only on a condition", place)
        trace += tracer.run(line.text, place, shell=("bash",), cwd=on_host(folder_of(place.path)), skippable=skippable)
    return trace


@derived
def recipe_image(project: Project, path: str) -> Image | None:
    """A recipe, built in the folder that holds most of what it copies: its own, or the nearest above it."""
    recipe = read_recipe(project, path, {})
    if recipe is None:
        return None
    if folder_of(path) in binder.FOLDERS:
        return Tracer(project).build(path, Location(path), context="")
    steps = [step for stage in recipe.stages for step in stage.instructions if isinstance(step, Copy)]
    sources = [source.lstrip("/") for step in steps if step.stage is None and not step.image for source in step.sources]

    def held(folder: str) -> int:
        paths = (join(folder, source) for source in sources)
        return sum(path is not None and (project.exists(path) or path in project.folders) for path in paths)

    folders = list(parents(path))
    most = max(map(held, folders))
    fitting = [folder for folder in folders if held(folder) == most]
    # `COPY . .` fits any folder, so the files that the steps then name decide.
    contexts = dict.fromkeys((fitting[0], fitting[-1]))
    images = [Tracer(project).build(path, Location(path), context=context) for context in contexts]
    return max(images, key=lambda image: _files_named(project, image))


def _files_named(project: Project, image: Image | None) -> tuple[int, int]:
    """How many of the steps' words name a file, and how many files the image's working folder holds."""
    if image is None:
        return 0, 0
    files = [command.file(word) for command in image.build for word in command.words]
    # `pixi install` and `uv sync` do not name the lock that they read.
    files += [file for command in image.build for each in installations(command) for file in each.files]
    home = resolve(".", image.workdir, Container(image, Location("")))
    held = sum(is_within(path, home.path) for path in project.paths) if home else 0
    return sum(file is not None and project.exists(file.path) for file in files), held


@derived
def local_traces(project: Project) -> tuple[Trace, ...]:
    """Each service, Makefile target and shell script, as if someone started it in a fresh checkout."""
    traced: list[tuple[_Entry, Trace]] = []
    steps = 0
    for entry in _entries(project):
        tracer = Tracer(project)
        traced.append((entry, entry(tracer)))
        steps += tracer.steps + 1
        if steps >= _MOST_STEPS and traced[-1][1]:
            cause = Cause(f"the repository's scripts hold more than {_MOST_STEPS} commands", traced[-1][1][0].location)
            traced.append((entry, (Command((HOLE,), cause.location, unfollowed=cause),)))
            break
    images = [image for _, trace in traced for command in trace for image in command.images]
    built = {image_key(tag): image for image in reversed(images) for tag in image.tags}
    return tuple(_with_images(project, entry, trace, built) for entry, trace in traced if trace)


def start_of(trace: Trace) -> str:
    """The file in which a local trace begins."""
    return (*trace[0].via, trace[0].location)[0].path


def _with_images(project: Project, entry: _Entry, trace: Trace, built: Mapping[str, Image]) -> Trace:
    """One entry point often runs the image that another builds."""
    names = (started.image.name for command in trace for started in command.started if not started.image.recipe)
    wanted = {image_key(name.resolved) for name in names if name and name.resolved} & built.keys()
    if not wanted:
        return trace
    tracer = Tracer(project)
    for name in wanted:
        tracer.load(name, built[name])
    return entry(tracer)


def _entries(project: Project) -> Iterator[_Entry]:
    """In case the limit is reached, files that name a container engine come first, then those nearest the root."""
    table = library_table("roles.yaml")
    foreign = re.compile(table["installed"].replace(" ", "") + "|" + table["roles"]["vendored"], re.IGNORECASE)

    def own(paths: Iterable[str]) -> list[str]:
        return sorted(filterfalse(foreign.search, paths), key=lambda path: path.count("/"))

    for service in all_services(project, own(project.matching(SERVICES))):
        yield partial(Tracer.start, service=as_started(project, service))
    likely = own(
        path for path in project.paths if path.endswith((*_SCRIPT_SUFFIXES, *make.NAMES)) or "." not in name_of(path)
    )
    paths = [path for path in likely if name_of(path) in make.NAMES or _is_script(project, path)]
    texts = {path: project.text(path) or "" for path in paths}
    idle = _idle_on_the_shelf(texts)
    for path in sorted(paths, key=lambda path: not _ENGINES.search(texts[path])):
        if name_of(path) in make.NAMES:
            yield from _targets(project, path)
        elif path not in idle:
            yield partial(_trace_script, project, path)


def _idle_on_the_shelf(texts: Mapping[str, str]) -> set[str]:
    """A shelved script matters only if it can enter an environment, by itself or through a script that it names."""
    is_shelved = re.compile(library_table("roles.yaml")["roles"]["shelved"], re.IGNORECASE).search
    idle = set(filter(is_shelved, texts))
    naming = defaultdict(list)
    for path, text in texts.items() if idle else ():
        for word in set(_WORD.findall(text)):
            naming[word].append(path)
    telling = list(filter(_ENTERING.fullmatch, naming))
    while telling:
        paths = naming.pop(telling.pop(), [])
        idle.difference_update(paths)
        telling += ("make" if name in make.NAMES else name for name in map(name_of, paths))
    return idle


def makefile_at(project: Project, path: str) -> Makefile:
    return read_makefile(Session(project, dispatch.execute), path)


def _targets(project: Project, path: str) -> Iterator[_Entry]:
    cwd = on_host(folder_of(path))
    makefile = makefile_at(project, path)
    needed = {
        name
        for target, rules in makefile.rules.items()
        if target[0] != "."
        for rule in rules
        for name in rule.prerequisites
    }
    targets = [target for target in makefile.rules if target[0] != "." and HOLE not in target]
    # What another target needs is traced with it, so it is the first to be left out.
    for target in sorted(targets, key=needed.__contains__)[:_MOST_TARGETS]:
        script = shlex.join(("make", target))
        yield partial(Tracer.run, script=script, location=makefile.rules[target][0].location, cwd=cwd)


def _is_script(project: Project, path: str) -> bool:
    name = name_of(path)
    if "." in name:
        return name.endswith(_SCRIPT_SUFFIXES)
    if project.snapshot.entries[path].kind != "file":
        return False
    if folder_of(path) and name_of(folder_of(path)).lstrip(".") not in _SCRIPT_FOLDERS:
        return False
    try:
        words = project.remembered("shebang", path, lambda: shebang(decode(project.data(path, MEGABYTE))))
        return "".join(words[:1]) in SHELLS
    except UnreadableError:
        return False


def _trace_script(project: Project, path: str, tracer: Tracer) -> Trace:
    """From the root or from its own folder, whichever lets more of it be followed. Its arguments are unknown."""
    shell = shebang(project.text(path) or "")
    shell = shell if shell and shell[0] in SHELLS else ("bash",)
    trace = tracer.run(shlex.join((*shell, f"./{path}", HOLE)), Location(path, 1))
    if not folder_of(path) or not _lost(project, trace):
        return trace
    script = shlex.join((*shell, f"./{name_of(path)}", HOLE))
    nearby = tracer.run(script, Location(path, 1), cwd=on_host(folder_of(path)))
    return min(trace, nearby, key=partial(_lost, project))


def _lost(project: Project, trace: Trace) -> int:
    """How many commands lead nowhere, or name a file that is not there."""
    named = (command.file(word) for command in trace for word in command.words if _FILE_NAME.fullmatch(word))
    absent = sum(file is None or not project.exists(file.path) for file in named)
    return absent + sum(command.unfollowed is not None for command in trace)
